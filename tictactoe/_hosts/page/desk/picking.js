// Get files from the teacher: dropped, or chosen in the browser's dialog.

import { button, element } from "../dom.js";

export const [MOST_BYTES, MOST_FILES] = [500e6, 20_000]; // as in unpacking.py

/** @param {Picked[]} picked */
export function refuseTooMuch(picked) {
  const size = picked.reduce((sum, { file }) => sum + file.size, 0);
  if (size > MOST_BYTES || picked.length > MOST_FILES)
    throw new Error(
      `That is too much at once. The limit is ${MOST_BYTES / 1e6} MB, and ` +
        `${MOST_FILES.toLocaleString("en")} files.`,
    );
}

/** @type {(transfer: DataTransfer) => Promise<Picked[]>} Folders are opened. */
export async function droppedIn(transfer) {
  /** @type {Picked[]} */
  const picked = [];
  /** @param {any} entry */
  const add = async (entry) => {
    if (picked.length > MOST_FILES) return;
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
      picked.push({ path: entry.fullPath.slice(1), file });
      return;
    }
    const reader = entry.createReader();
    for (;;) {
      const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (!some.length) return;
      for (const each of some) await add(each);
    }
  };
  // All at once, as the browser empties `transfer` after the first wait.
  const items = [...transfer.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  for (const [entry, file] of items) {
    if (entry) await add(entry);
    else if (file instanceof File) picked.push({ path: file.name, file });
  }
  return picked;
}

/**
 * A button that opens the browser's dialog.
 * @param {string} text
 * @param {Partial<HTMLInputElement>} options
 * @param {(picked: Picked[]) => unknown} take
 */
export const chooser = (text, options, take) =>
  button(text, () => {
    const input = element("input", { type: "file", ...options });
    input.onchange = () =>
      take(
        [...(input.files ?? [])].map((file) => ({
          path: file.webkitRelativePath || file.name,
          file,
        })),
      );
    input.click();
  });

/**
 * Number each file or folder whose name is taken, as a browser does, so that none replaces another.
 * @type {(paths: string[], taken: string[]) => string[]}
 */
export function renamed(paths, taken) {
  const top = (/** @type {string} */ path) => path.split("/")[0];
  const names = new Set(taken.map(top));
  /** @type {Map<string, string>} */
  const chosen = new Map();
  return paths.map((path) => {
    const [old, isFolder] = [top(path), path.includes("/")];
    let name = (isFolder && chosen.get(old)) || old;
    if (!isFolder || !chosen.has(old)) {
      const [, stem, ending] =
        old.match(isFolder ? /(.*)()/s : /(.+?)((?:\.[a-z]\w*){0,2})$/is) ?? [];
      for (let n = 2; names.has(name); n++) name = `${stem} (${n})${ending}`;
      names.add(name);
      chosen.set(old, name);
    }
    return name + path.slice(old.length);
  });
}
