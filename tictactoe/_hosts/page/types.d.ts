// The shapes of the data that the page's scripts share.

type Lab = import("@jupyterlab/application").JupyterLab;
type NotebookPanel = import("@jupyterlab/notebook").NotebookPanel;
type DocumentPanel = import("@jupyterlab/docregistry").IDocumentWidget;
type Kernel = import("@jupyterlab/services").Kernel.IKernelConnection;

interface Output {
  output_type: string;
  data?: Record<string, any>;
  ename?: string;
  text?: string | string[];
}

interface Cell {
  id?: string;
  cell_type: string;
  source: string | string[];
  metadata: Record<string, unknown>;
  outputs?: Output[];
}

/** What a lesson's file says of itself. See _lesson_files/stamps.py. */
interface Stamp {
  lesson: string;
  version: number;
  cells: string;
  student?: string;
}

interface Notebook {
  cells: Cell[];
  metadata: { tictactoe?: Partial<Stamp>; [key: string]: unknown };
}

/** A file or a folder, as Jupyter's contents service gives it. */
interface Model {
  name: string;
  path: string;
  type: string;
  format: "json" | "text" | "base64";
  content: any;
  mimetype: string;
  size: number;
  writable: boolean;
  created: string;
  last_modified: string;
}

interface Student {
  id: string;
  name: string; // empty for work that nobody has claimed
  lastSeen: number;
}

/** What is known of a stored file without reading it. */
interface Entry {
  student: string;
  path: string;
  model: Model; // with no content
  edited: number; // when its text last changed, or 0 if it is as it was handed out
  passed: string[];
}

/** What displaced a version. */
type Cause =
  "edit" | "upload" | "delete" | "rename" | "restore" | "clean" | "update" | "other tab" | "older";

interface Version {
  id: number;
  student: string;
  path: string;
  time: number;
  cause: Cause;
  passed: string[];
  hasNewPass: boolean;
  removed: number; // characters of it that the next version lacks
  added: number;
  successor?: string; // the `last_modified` of that next version
  bytes: number;
}

/** A lesson that the site publishes. */
interface Lesson {
  path: string;
  number: string; // as --lesson takes it
  title: string;
  stamp: Stamp;
  unstamped: string; // the checksums of its cells in the releases that had no stamps
  exercises: { name: string; title: string; optional: boolean; isADrill?: boolean }[];
}

interface Download {
  url: string;
  bytes: number;
}

interface Library extends Download {
  name: string;
  modules: string[];
  needs: string[];
  when: "first" | "soon" | "if asked";
}

/** course.json, which site/__main__.py writes. */
interface Course {
  root: string;
  lessons: Lesson[];
  python: { wasm: Download; stdlib: Download; libraries: Library[]; lock: object; startup: string };
  desk: Record<string, Download>;
}
