// Bring in work that was stored before students had names, in JupyterLite's own database.

import { stamped } from "../lessons.js";
import { openDB } from "../vendor/idb.js";
import { notebookIn } from "./models.js";
import { studentCalled } from "./students.js";
import { Work } from "./work.js";

const OLD_DATABASE = "tictactoe-course";

/** @type {(table: string) => Promise<any[]>} It is only read, and never made or changed. */
async function oldRecords(table) {
  if (!(await indexedDB.databases()).some(({ name }) => name === OLD_DATABASE)) return [];
  const old = await openDB(OLD_DATABASE);
  const records = old.objectStoreNames.contains(table) ? await old.getAll(table) : [];
  old.close();
  return records;
}

/**
 * Each version is brought in once. A tab of the earlier site may still be saving there.
 * @type {(database: import("./database.js").Database, course: Course) => Promise<Work | undefined>}
 * The result holds what the browser had no room for, if there is such a thing.
 */
export async function migrate(database, course) {
  /** @type {Model[]} */
  const fresh = [];
  for (const model of await oldRecords("files")) {
    if ((await database.get("imported", model.path)) !== model.last_modified) fresh.push(model);
  }
  if (!fresh.length) return undefined;
  const work = new Work(database, await studentCalled(database, ""));
  /** @type {Model[]} */
  const checkpoints = (await oldRecords("checkpoints")).flat().filter(Boolean);
  /** @type {(model: Model) => Model} */
  const upgraded = (model) => {
    const notebook = notebookIn(model);
    return notebook ? { ...model, format: "json", content: stamped(course, notebook) } : model;
  };
  for (const model of fresh) {
    const { path, last_modified } = model;
    await work.write(path, {
      model: upgraded(model),
      cause: "other tab",
      edited: Date.parse(last_modified),
    });
    for (const checkpoint of checkpoints.filter((each) => each.path === path)) {
      await work.write(path, { model: upgraded(checkpoint), cause: "older", isOnlyHistory: true });
    }
    if (!work.failure) await database.put("imported", last_modified, path);
  }
  return work.failure ? work : undefined;
}
