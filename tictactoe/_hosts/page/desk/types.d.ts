// What the desk stores, and what its Python says. The stored shapes are a format: see export.js.

interface StoredFile {
  id: string;
  path: string;
}

/** Files that were dropped together. */
interface Drop {
  time: number;
  files: StoredFile[];
}

interface Ruling {
  verdicts: Record<string, boolean>; // whether each exercise is passed
  marks: Record<string, number>; // by lesson
  comment: string;
}

interface Total {
  mark: number | null;
  outOf: number;
  isRuled: boolean;
}

interface Tournament {
  board: string;
  seed: number;
  table: (string | number)[][];
  remarks: string[];
  names: string[]; // best first
  matches: { x: string; o: string; winner: 1 | 2 | null; games: number[][][] }[];
}

interface Week {
  id: string;
  name: string;
  drops: Drop[];
  sheet: StoredFile[]; // one at most
  column: string;
  exercises: StoredFile[];
  lessons: string[];
  seed: number | null; // of the climb, if it is the project
  settled: Record<string, string | null>; // whose a file or folder is, or that it is no hand-in
  rulings: Record<string, Ruling>; // by student
  totals: Record<string, Record<string, Total>>; // by student and lesson, for the gradebook
  tournament: Tournament | null;
}

interface SchoolClass {
  id: string;
  name: string;
  list: StoredFile[]; // one at most
  weeks: Week[];
  opened: number;
}

interface Owner {
  head: string;
  files: string[];
  student: string | null;
  doubt: string;
  candidates: string[];
}

interface Row {
  student: string;
  label: string;
  isAbsent: boolean;
  isWaiting: boolean;
  isNobodys: boolean;
  verdicts: Record<string, string>;
  totals: Record<string, Total>;
  notes: string;
  doubt: string; // why it takes a teacher to give the grade
}

interface Overview {
  owners: Owner[];
  students: string[];
  refusals: Record<string, string>;
  usualLessons: string[];
  sheetTrouble: string;
  samples: string[];
  waiting: number;
  exercises: { name: string; counts: boolean }[];
  rows: Row[];
  summary: Record<string, string[]>;
  rulings: Record<string, Ruling>;
}

type Bytes = Uint8Array<ArrayBuffer>;

/** A file that the teacher has just dropped or chosen. */
interface Picked {
  path: string;
  file: File;
}
