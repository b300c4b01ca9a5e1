// The browser's database of everybody's work. Its layout is a stored format: see docs/maintaining.md.

import { openDB } from "../vendor/idb.js";

/**
 * @typedef {object} Tables
 * @property {{key: string, value: Student}} students
 * @property {{key: [string, string], value: Entry, indexes: {student: string}}} files
 * @property {{key: [string, string], value: unknown}} contents
 * @property {{key: number, value: Version, indexes: {student: string, file: [string, string]}}} versions
 * @property {{key: number, value: Uint8Array}} archive the content of each version
 * @property {{key: string, value: string}} imported
 * @typedef {import("idb").IDBPDatabase<Tables>} Database
 * @typedef {import("idb").IDBPTransaction<Tables, typeof WORK, "readwrite">} Transaction
 */

export const WORK = /** @type {const} */ (["students", "files", "contents", "versions", "archive"]);

/** @type {() => Promise<Database | undefined>} There is none if the browser blocks storage. */
export async function openDatabase() {
  /** @type {(database: Database) => void} */
  const upgrade = (database) => {
    database.createObjectStore("students", { keyPath: "id" });
    const files = database.createObjectStore("files", { keyPath: ["student", "path"] });
    files.createIndex("student", "student");
    const versions = database.createObjectStore("versions", { keyPath: "id", autoIncrement: true });
    versions.createIndex("student", "student");
    versions.createIndex("file", ["student", "path"]);
    database.createObjectStore("contents");
    database.createObjectStore("archive");
    database.createObjectStore("imported");
  };
  try {
    return await openDB("tictactoe-work", 1, { upgrade });
  } catch {
    return undefined;
  }
}

/** @type {<T>(database: Database, change: (tables: Transaction) => Promise<T>) => Promise<T>} All of it, or none. */
export async function atomically(database, change) {
  const tables = database.transaction(WORK, "readwrite");
  const changing = change(tables).catch((error) => {
    if (!tables.error) tables.abort();
    throw error;
  });
  const [ending, result] = await Promise.allSettled([tables.done, changing]);
  if (result.status === "rejected") throw tables.error ?? result.reason;
  if (ending.status === "rejected") throw ending.reason;
  return result.value;
}
