// Know a notebook as one of the site's lessons, and move a learner's work to a newer version.

import {
  checksumOf,
  exerciseIn,
  issuedIn,
  joined,
  MASTERED,
  ownCells,
  sourceOf,
  VERDICT,
} from "./notebook.js";

/** @type {(lesson: Lesson) => string} Such as "lesson 03". */
export function nameOf(lesson) {
  const number = /^\d+[a-z]?(?=-)/.exec(lesson.path);
  return number ? `lesson ${number[0]}` : `“${lesson.title}”`;
}

/** @type {(course: Course, path: string) => Lesson | undefined} */
export const lessonAt = (course, path) => course.lessons.find((lesson) => lesson.path === path);

/** @type {(course: Course, lesson: Lesson) => Promise<Notebook>} */
export async function cleanCopy(course, lesson) {
  const address = `${course.root}files/${encodeURIComponent(lesson.path)}`;
  const response = await fetch(address, { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) throw new Error("The lesson could not be fetched. Check your connection.");
  return response.json();
}

/**
 * Which lesson is this a copy of? Without a stamp, it has to have a third of that lesson's cells.
 * @type {(course: Course, notebook: Notebook) => Lesson | undefined}
 */
export function identify(course, notebook) {
  const declared = notebook.metadata.tictactoe?.lesson;
  if (declared) return course.lessons.find((lesson) => lesson.stamp.lesson === declared);
  const checksums = [...new Set(notebook.cells.map(checksumOf))];
  return course.lessons.find(({ stamp, unstamped }) => {
    const known = new Set(`${stamp.cells} ${unstamped}`.split(" "));
    return 3 * checksums.filter((each) => known.has(each)).length > stamp.cells.split(" ").length;
  });
}

/**
 * Give a lesson that was saved with no stamp what a later one has: a stamp, and verdicts as data.
 * @type {(course: Course, notebook: Notebook) => Notebook}
 */
export function stamped(course, notebook) {
  const lesson = identify(course, notebook);
  if (!lesson || notebook.metadata.tictactoe?.lesson) return notebook;
  const copy = structuredClone(notebook);
  const issued = new Set(lesson.unstamped.split(" "));
  const shared = copy.cells.map(checksumOf).filter((each) => lesson.stamp.cells.includes(each));
  const cells = [...new Set([...issued, ...shared])].join(" ");
  copy.metadata.tictactoe = { ...copy.metadata.tictactoe, ...lesson.stamp, version: 0, cells };
  for (const { data } of copy.cells.flatMap((cell) => cell.outputs ?? [])) {
    const exercise = /^(\w+): ✓ Passed\./.exec(joined(data?.["text/plain"]))?.[1];
    if (exercise && data?.["text/html"]) data[VERDICT] ??= { exercise, status: "passed" };
  }
  return copy;
}

/** @type {(stamp: Partial<Stamp> | undefined, lesson: Lesson) => boolean} */
export const isBehind = (stamp, lesson) =>
  stamp?.lesson === lesson.stamp.lesson &&
  stamp.cells !== lesson.stamp.cells &&
  Number(stamp.version) <= lesson.stamp.version;

/**
 * Put every cell that the learner wrote or changed into a newer version, each in its place.
 * @type {(old: Notebook, newer: Notebook) => Notebook}
 */
export function withWorkFrom(old, newer) {
  const [own, issued] = [new Set(ownCells(old)), issuedIn(old)];
  const oldIds = new Set(old.cells.map((cell) => cell.id));
  const places = newer.cells.map((cell) => ({ fresh: cell, cells: [cell] }));
  const top = { cells: /** @type {Cell[]} */ ([]) };
  let last = top;
  for (const cell of old.cells) {
    const place =
      places.find(({ fresh }) => fresh.id === cell.id) ??
      places.find(({ fresh }) => !oldIds.has(fresh.id) && isCounterpart(fresh, cell));
    last = place ?? last;
    const isFree = place && place.cells[0] === place.fresh;
    // Where both have changed a cell, both stay, unless it is an exercise.
    const replaces = own.has(cell)
      ? isFree && (exerciseIn(sourceOf(place.fresh)) || issued.has(checksumOf(place.fresh)))
      : isFree && sourceOf(place.fresh) === sourceOf(cell);
    if (place && replaces) {
      place.cells[0] = { ...cell, id: place.fresh.id, metadata: place.fresh.metadata };
    } else if (own.has(cell)) {
      last.cells.push({ ...cell, id: undefined }); // JupyterLab gives it a new one
    }
  }
  const metadata = { ...newer.metadata, [MASTERED]: old.metadata[MASTERED] ?? [] };
  return { ...newer, metadata, cells: [top, ...places].flatMap(({ cells }) => cells) };
}

/** @type {(a: Cell, b: Cell) => boolean} For files whose ids were lost on the way. */
function isCounterpart(a, b) {
  const exercise = a.cell_type === "code" && exerciseIn(sourceOf(a));
  return exercise ? exercise === exerciseIn(sourceOf(b)) : sourceOf(a) === sourceOf(b);
}
