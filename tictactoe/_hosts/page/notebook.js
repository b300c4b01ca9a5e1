// Read a notebook's JSON: its text, its stamp, and the verdicts that its reports saved.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
export const VERDICT = "application/vnd.tictactoe.verdict+json";
export const MASTERED = "tictactoe_mastered"; // in a notebook's metadata: the names of drills

/** @type {(text: string | string[] | undefined) => string} A file may hold text line by line. */
export const joined = (text) => (Array.isArray(text) ? text.join("") : (text ?? ""));

/** @type {(cell: Cell) => string} */
export const sourceOf = (cell) => joined(cell.source);

/** @param {any} value @returns {value is Notebook} */
export const isNotebook = (value) =>
  value?.metadata instanceof Object &&
  Array.isArray(value.cells) &&
  value.cells.every(
    (/** @type {any} */ cell) =>
      (typeof cell?.source === "string" || Array.isArray(cell?.source)) &&
      Array.isArray(cell.outputs ?? []) &&
      (cell.outputs ?? []).every((/** @type {unknown} */ output) => output instanceof Object),
  );

/** @type {(source: string) => string | undefined} The exercise that this code checks. */
export const exerciseIn = (source) => /^[^#\n]*?\bcheck\(\s*["'](\w+)/m.exec(source)?.[1];

/** @type {(cell: Cell) => {exercise: string, status: string}[]} */
export const verdictsIn = (cell) =>
  (cell.outputs ?? []).map((output) => output.data?.[VERDICT]).filter(Boolean);

/** @type {(notebook: Notebook) => string[]} */
export function passedIn(notebook) {
  const passes = notebook.cells.flatMap(verdictsIn).filter(({ status }) => status === "passed");
  const drills = [notebook.metadata[MASTERED] ?? []].flat();
  return [...new Set([...passes.map(({ exercise }) => exercise), ...drills].map(String))];
}

const CRC_TABLE = Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @type {(cell: Cell) => string} The CRC-32 of its text, as in stamps.py. */
export function checksumOf(cell) {
  const bytes = new TextEncoder().encode(sourceOf(cell));
  const crc = bytes.reduce((sum, byte) => CRC_TABLE[(sum ^ byte) & 255] ^ (sum >>> 8), -1);
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

/** @type {(notebook: Notebook) => Set<string>} The checksums of its cells as handed out. */
export const issuedIn = (notebook) =>
  new Set(String(notebook.metadata.tictactoe?.cells ?? "").split(" "));

/** @type {(notebook: Notebook) => Cell[]} The cells that the learner wrote or changed. */
export function ownCells(notebook) {
  const issued = issuedIn(notebook);
  return notebook.cells.filter((cell) => sourceOf(cell).trim() && !issued.has(checksumOf(cell)));
}

/** @type {(notebook: Notebook) => Notebook} A widget's link dies with its kernel, and would hide its picture. */
export function withoutWidgetViews(notebook) {
  const copy = structuredClone(notebook);
  delete copy.metadata.widgets;
  for (const output of copy.cells.flatMap((cell) => cell.outputs ?? [])) {
    delete output.data?.[WIDGET_VIEW];
  }
  return copy;
}

/** @type {(notebook: Notebook, student: string) => Notebook} With no name, it takes one off. */
export function signed(notebook, student) {
  const { student: _earlier, ...stamp } = notebook.metadata.tictactoe ?? {};
  const tictactoe = student ? { ...stamp, student } : stamp;
  return { ...notebook, metadata: { ...notebook.metadata, tictactoe } };
}
