// All of a student's work as one zip. It is a stored format: see docs/maintaining.md.

import { download } from "../dom.js";
import { signed } from "../notebook.js";
import { strFromU8, strToU8, unzipSync, zipSync } from "../vendor/fflate.js";
import { bytesOf, notebookIn } from "./models.js";
import { ownFiles, tidyName } from "./students.js";

const INDEX = ".course/work.json";
const FORMAT = 1;
const [MOST_BYTES, MOST_FILES] = [300e6, 5000];

/** @typedef {{student: string, files: {path: string, bytes: Uint8Array, edited: number}[]}} Backup */

/** @type {(work: import("./work.js").Work) => Promise<string>} Gives the zip's name. */
export async function downloadBackup(work) {
  const { name } = work.student;
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  /** @type {Record<string, string>} */
  const edited = {};
  for (const entry of await ownFiles(work)) {
    const model = await work.read(entry.path);
    if (!model) continue;
    const notebook = notebookIn(model);
    const isOwnLesson =
      notebook?.metadata.tictactoe?.lesson && !notebook.metadata.tictactoe.student;
    files[entry.path] = bytesOf(
      isOwnLesson ? { ...model, content: signed(notebook, name) } : model,
    );
    edited[entry.path] = new Date(entry.edited).toISOString();
  }
  files[INDEX] = strToU8(JSON.stringify({ format: FORMAT, student: name, edited }, null, 1));
  const day = new Date().toLocaleDateString("sv"); // Swedish writes 2008-12-31
  return download(`${name || "No name"} - all my work ${day}.zip`, new Uint8Array(zipSync(files)));
}

/** @type {(name: string) => boolean} */
const isIndex = (name) => `/${name}`.endsWith(`/${INDEX}`) && !name.startsWith("__MACOSX/");

/** @type {(zip: Uint8Array) => Backup | undefined} There is none in a zip of something else. */
export function readBackup(zip) {
  let [bytes, count] = [0, 0];
  /** @type {import("fflate").UnzipFileFilter} */
  const measure = ({ name, originalSize }) => {
    [bytes, count] = [bytes + originalSize, count + 1];
    return isIndex(name) && originalSize < 1e6;
  };
  const [found] = Object.entries(unzipSync(zip, { filter: measure }));
  if (!found) return undefined;
  if (bytes > MOST_BYTES || count > MOST_FILES) {
    throw new RangeError(
      `It holds more than ${MOST_BYTES / 1e6} MB, or more than ${MOST_FILES} files.`,
    );
  }
  const index = JSON.parse(strFromU8(found[1]));
  if (index.format !== FORMAT)
    throw new RangeError("It was saved by a newer version of this site.");
  const top = found[0].slice(0, -INDEX.length); // it may have been unpacked, and zipped again
  const files = Object.entries(unzipSync(zip))
    .filter(([name]) => name.startsWith(top) && !name.endsWith("/"))
    .map(([name, bytes]) => ({ path: name.slice(top.length).normalize("NFC"), bytes }))
    .filter(({ path }) => path in index.edited || !/(^|\/)(\.|__MACOSX)/.test(path))
    .filter(({ path }) => path.split("/").every((part) => !["", ".", ".."].includes(part)))
    .map((file) => ({ ...file, edited: Date.parse(index.edited[file.path]) || 1 }));
  return { student: tidyName(index.student), files };
}
