// Take in files that a learner drops or uploads: lessons under any name, zips of all work, and the rest.

import { plural } from "../dom.js";
import { identify, lessonAt, nameOf, stamped } from "../lessons.js";
import { passedIn, signed } from "../notebook.js";
import { readBackup } from "./backup.js";
import { fileModel, notebookModel, parseNotebook } from "./models.js";
import { isSameName, studentCalled } from "./students.js";
import { Work } from "./work.js";

const MOST_BYTES = 100e6;

/**
 * @typedef {{file: File, folder?: string}} Upload
 * @typedef {object} Receipt
 * @property {string} text what became of it, for the learner
 * @property {string[]} written the paths, among `student`'s files
 * @property {Student} student
 * @property {number} [kept] the version that it displaced
 */

/** @type {(work: Work, course: Course, uploads: Upload[]) => Promise<Receipt[]>} */
export async function receive(work, course, uploads) {
  const arrivals = [];
  for (const { file, folder } of uploads) {
    const isTooBig = file.size > MOST_BYTES;
    const buffer = isTooBig ? undefined : await file.arrayBuffer().catch(() => undefined);
    const bytes = buffer && new Uint8Array(buffer);
    const notebook = bytes && parseNotebook(bytes);
    // In a folder it is somebody's entry or a spare copy, and not the lesson that links open.
    const lesson = notebook && !folder ? identify(course, notebook) : undefined;
    arrivals.push({ file, folder, isTooBig, bytes, notebook, lesson });
  }
  const receipts = [];
  for (const { file, folder, isTooBig, bytes, notebook, lesson } of arrivals) {
    const path = [folder, file.name.normalize("NFC")].filter(Boolean).join("/");
    const isAlone = arrivals.filter((each) => each.lesson === lesson).length === 1;
    try {
      if (isTooBig) throw new RangeError(`It is larger than ${MOST_BYTES / 1e6} MB.`);
      if (!bytes)
        throw new RangeError("It could not be read. If it is a folder, drop the files in it.");
      const backup = /\.zip$/i.test(path) ? readBackup(bytes) : undefined;
      if (backup) receipts.push(await restoreBackup(work, course, backup));
      else if (notebook)
        receipts.push(
          await storeNotebook(work, course, path, notebook, isAlone ? lesson : undefined),
        );
      else receipts.push(await storeFile(work, path, bytes));
    } catch (error) {
      const why = error instanceof RangeError ? error.message : "It is damaged.";
      receipts.push({
        text: `${file.name} was not taken. ${why}`,
        written: [],
        student: work.student,
      });
    }
  }
  return receipts;
}

/** @type {(work: Work, path: string, model: Model, text: string) => Promise<Receipt>} */
async function store(work, path, model, text) {
  const earlier = (await work.list()).find((entry) => entry.path === path);
  if (earlier?.model.type === "directory") throw new RangeError("A folder has that name.");
  const { kept } = await work.write(path, { model, cause: "upload" });
  const hadWork = kept && earlier?.edited;
  const passes = earlier?.passed.length
    ? `, with ${plural(earlier.passed.length, "exercise")} passed,`
    : "";
  const more = hadWork ? ` What was there${passes} is in Earlier versions.` : "";
  return {
    text: text + more,
    written: [path],
    student: work.student,
    kept: hadWork ? kept : undefined,
  };
}

/** @type {(work: Work, path: string, bytes: Uint8Array) => Promise<Receipt>} */
function storeFile(work, path, bytes) {
  if (/\.ipynb$/i.test(path)) {
    throw new RangeError("It is damaged, or was not saved as a Jupyter notebook in UTF-8.");
  }
  return store(work, path, fileModel(path, bytes), `${path} is among your files.`);
}

/** @type {(work: Work, course: Course, path: string, notebook: Notebook, lesson?: Lesson) => Promise<Receipt>} */
async function storeNotebook(work, course, path, notebook, lesson) {
  const author = notebook.metadata.tictactoe?.student;
  const isAnothers = author && work.student.name && !isSameName(author, work.student.name);
  if (lesson && !isAnothers) {
    const model = notebookModel(lesson.path, signed(stamped(course, notebook), ""));
    const passes = plural(passedIn(model.content).length, "exercise");
    return store(
      work,
      lesson.path,
      model,
      `${path} is now your ${nameOf(lesson)}, with ${passes} passed.`,
    );
  }
  let spare = /\.ipynb$/.test(path) ? path : `${path.replace(/\.ipynb.*$/i, "")}.ipynb`;
  const taken = lessonAt(course, spare);
  if (taken && (isAnothers || identify(course, notebook) !== taken)) {
    spare = spare.replace(/\.ipynb$/, " (uploaded).ipynb");
  }
  const whose = isAnothers
    ? ` It has the name ${author} in it, so your own lesson is as it was.`
    : "";
  return store(
    work,
    spare,
    notebookModel(spare, stamped(course, notebook)),
    `${spare} is among your files.${whose}`,
  );
}

/** @type {(here: Work, course: Course, backup: import("./backup.js").Backup) => Promise<Receipt>} */
async function restoreBackup(here, course, { student, files }) {
  const isTheirs = !student || !here.database || isSameName(student, here.student.name);
  const work = isTheirs
    ? here
    : new Work(here.database, await studentCalled(here.database, student));
  const [written, newerHere] = [/** @type {string[]} */ ([]), /** @type {string[]} */ ([])];
  for (const { path, bytes, edited } of files) {
    const notebook = path.endsWith(".ipynb") && parseNotebook(bytes);
    const isOwn = notebook && isSameName(notebook.metadata.tictactoe?.student, student);
    const model = notebook
      ? notebookModel(path, stamped(course, isOwn ? signed(notebook, "") : notebook))
      : fileModel(path, bytes);
    model.last_modified = new Date(edited).toISOString();
    const { isWritten, kept } = await work.writeInFolders(path, { model, cause: "upload", edited });
    if (isWritten) written.push(path);
    else if (kept) newerHere.push(path);
  }
  if (work.failure && !isTheirs) throw new RangeError("This browser's storage is full.");
  const whose = work.student.name ? ` of ${work.student.name}'s` : "";
  const left = newerHere.length
    ? ` This browser has a newer ${newerHere.join(", ")}, so the zip's is in Earlier versions.`
    : "";
  const text =
    written.length || left
      ? `Restored ${plural(written.length, "file")}${whose}.${left}`
      : "All that is in the zip is here already.";
  return { text, written, student: work.student };
}
