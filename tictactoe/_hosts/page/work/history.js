// Keep a version that is being displaced, and read it back.

import { passedIn, sourceOf, verdictsIn } from "../notebook.js";
import { gunzipSync, gzipSync, strFromU8, strToU8 } from "../vendor/fflate.js";
import { notebookIn, textOf } from "./models.js";
import { surplus } from "./thinning.js";

/** @typedef {import("./database.js").Transaction} Transaction */

const PICTURE = 1500; // characters of output; more is left out of a version that typing displaced
const OVERHEAD = 500; // bytes that a version's own record takes

/** @type {(text: string, other: string) => string} The lines of `text` that `other` lacks. */
function linesOnlyIn(text, other) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const line of other.split("\n")) counts.set(line, (counts.get(line) ?? 0) + 1);
  const isUnmatched = (/** @type {string} */ line) => {
    const left = counts.get(line) ?? 0;
    counts.set(line, left - 1);
    return left <= 0;
  };
  return text.split("\n").filter(isUnmatched).join("");
}

/** @type {(before: string, after: string) => {removed: number, added: number}} In characters. */
export function difference(before, after) {
  const [gone, come] = [linesOnlyIn(before, after), linesOnlyIn(after, before)];
  const shorter = Math.min(gone.length, come.length);
  let [start, end] = [0, 0];
  while (start < shorter && gone[start] === come[start]) start++;
  while (start + end < shorter && gone.at(-1 - end) === come.at(-1 - end)) end++;
  return { removed: gone.length - start - end, added: come.length - start - end };
}

/** @type {(old: Notebook, next: Notebook) => Notebook} Leave out the pictures that `next` still has. */
function withoutPictures(old, next) {
  const unchanged = new Set(next.cells.map(sourceOf));
  const isSpare = (/** @type {Cell} */ cell) =>
    unchanged.has(sourceOf(cell)) &&
    JSON.stringify(cell.outputs ?? "").length > PICTURE &&
    !verdictsIn(cell).some(({ status }) => status === "passed");
  return {
    ...old,
    cells: old.cells.map((cell) => (isSpare(cell) ? { ...cell, outputs: undefined } : cell)),
  };
}

/** @type {(version: Notebook, current: Notebook | undefined) => Notebook} */
export function withPictures(version, current) {
  const outputs = new Map(current?.cells.map((cell) => [sourceOf(cell), cell.outputs]));
  const filled = (/** @type {Cell} */ cell) =>
    cell.cell_type === "code"
      ? { ...cell, outputs: cell.outputs ?? outputs.get(sourceOf(cell)) ?? [] }
      : cell;
  return { ...version, cells: version.cells.map(filled) };
}

/**
 * Put `old` in the history. The result is the id of a version that holds all of it, if it has anything.
 * @type {(tables: Transaction, student: string, old: Model, next: Model | undefined, cause: Cause) => Promise<number | undefined>}
 */
export async function keep(tables, student, old, next, cause) {
  const [before, after] = [textOf(old), textOf(next)];
  const isRoutine = cause === "edit" || cause === "other tab" || cause === "older";
  if (!old.content || (isRoutine && before === after)) return undefined;
  const versions = tables.objectStore("versions");
  const previous = (await versions.index("file").openCursor([student, old.path], "prev"))?.value;
  const [notebook, nextNotebook] = [notebookIn(old), notebookIn(next)];
  const passed = notebook ? passedIn(notebook) : [];
  const hasNewPass = passed.some((name) => !previous?.passed.includes(name));
  const { removed, added } = difference(before, after);
  const follows = previous?.cause === "edit" && previous.successor === old.last_modified;
  const onlyShrank = follows && previous.removed > 0 && previous.added === 0;
  const successor = next?.last_modified;
  if (cause === "edit" && onlyShrank && removed > 0 && !hasNewPass) {
    // Somebody is holding Backspace down, and the version from before that has everything.
    return versions.put({ ...previous, removed: previous.removed + removed, added, successor });
  }
  const isSlim = cause === "edit" && notebook && nextNotebook;
  const model = isSlim
    ? { ...old, format: "json", content: withoutPictures(notebook, nextNotebook) }
    : old;
  const packed = gzipSync(strToU8(JSON.stringify(model))).slice(); // a view would store its whole buffer
  const time = Date.parse(old.last_modified);
  const facts = {
    student,
    path: old.path,
    time,
    cause,
    passed,
    hasNewPass,
    removed,
    added,
    successor,
  };
  const id = await versions.add(
    /** @type {Version} */ ({ ...facts, bytes: packed.length + OVERHEAD }),
  );
  await tables.objectStore("archive").put(packed, id);
  if (id % 20 === 0 || packed.length > 200_000) await thin(tables, student);
  return id;
}

/** @type {(tables: Transaction, student: string) => Promise<void>} */
async function thin(tables, student) {
  const versions = await tables.objectStore("versions").index("student").getAll(student);
  await forget(tables, surplus(versions, Date.now()));
}

/** @type {(tables: Transaction, versions: Version[]) => Promise<unknown>} */
export const forget = (tables, versions) =>
  Promise.all(
    versions.flatMap(({ id }) => [
      tables.objectStore("versions").delete(id),
      tables.objectStore("archive").delete(id),
    ]),
  );

/** @type {(packed: Uint8Array) => Model} */
export const unpack = (packed) => JSON.parse(strFromU8(gunzipSync(packed)));
