// The people who work in this browser. A name keeps their work apart, and is no account.

import { atomically } from "./database.js";
import { forget } from "./history.js";
import { Work } from "./work.js";

/** @typedef {import("./database.js").Database | undefined} Database */

export const LONGEST_NAME = 60;
const IN_THIS_TAB = "tictactoe-student";

/** @type {(name: unknown) => string} */
export const tidyName = (name) =>
  String(name ?? "")
    .normalize("NFC")
    .replace(/[\s\p{Cc}\u200b\ufeff]+/gu, " ")
    .trim()
    .slice(0, LONGEST_NAME);

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSameName = (a, b) => tidyName(a).toLowerCase() === tidyName(b).toLowerCase();

/** @type {(database: Database) => Promise<Student[]>} */
export const everybody = async (database) => (await database?.getAll("students")) ?? [];

/** @type {(database: Database, name: string) => Promise<Student>} Found, or made. */
export async function studentCalled(database, name) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const fresh = { id, name: tidyName(name), lastSeen: 0 };
  if (!database) return fresh;
  const found = atomically(database, async (tables) => {
    const students = tables.objectStore("students");
    const known = (await students.getAll()).find((each) => isSameName(each.name, name));
    if (!known) await students.put(fresh);
    return known ?? fresh;
  });
  return found.catch(() => fresh); // storage is full, which the first save will say
}

/** @type {(database: Database) => Promise<Student | undefined>} Who has said that they are in this tab. */
export async function chosenHere(database) {
  const id = database && sessionStorage.getItem(IN_THIS_TAB);
  return id ? database?.get("students", id) : undefined;
}

/** @type {(database: Database, student: Student | undefined) => Promise<void>} */
export async function choose(database, student) {
  if (!database) return;
  sessionStorage.setItem(IN_THIS_TAB, student?.id ?? "");
  if (student) await database.put("students", { ...student, lastSeen: Date.now() }).catch(() => {});
}

/** @type {(database: Database) => Promise<Student>} Whom a link straight to a lesson opens for. */
export async function latestStudent(database) {
  const [latest] = (await everybody(database)).sort((a, b) => b.lastSeen - a.lastSeen);
  return latest ?? studentCalled(database, "");
}

/** @type {(work: Work) => Promise<Entry[]>} The files that they have written in. */
export const ownFiles = async (work) =>
  (await work.list()).filter((entry) => entry.edited && entry.model.type !== "directory");

/** @type {(work: Work, name: string) => Promise<Student>} Work with no name joins a namesake's. */
export async function rename(work, name) {
  const { database, student } = work;
  const namesake = (await everybody(database)).find(
    (each) => each.id !== student.id && isSameName(each.name, name),
  );
  if (!database || !namesake) {
    student.name = tidyName(name);
    await database?.put("students", student).catch(() => {});
    return student;
  }
  if (student.name) throw new Error(`${namesake.name} has work here already. Choose another name.`);
  const theirs = new Work(database, namesake);
  for (const { path, edited } of await work.list()) {
    await theirs.write(path, { model: await work.read(path), cause: "upload", edited });
  }
  if (theirs.failure) throw new Error("The browser's storage is full, so nothing was moved.");
  await atomically(database, async (tables) => {
    const versions = tables.objectStore("versions");
    for (const version of await versions.index("student").getAll(student.id)) {
      await versions.put({ ...version, student: namesake.id });
    }
  });
  await remove(work);
  return namesake;
}

/** @type {(work: Work) => Promise<void>} Erase a student, with their files and versions. */
export async function remove({ database, student: { id } }) {
  if (!database) return;
  await atomically(database, async (tables) => {
    const theirs = IDBKeyRange.bound([id], [id, []]);
    await forget(tables, await tables.objectStore("versions").index("student").getAll(id));
    await tables.objectStore("files").delete(theirs);
    await tables.objectStore("contents").delete(theirs);
    await tables.objectStore("students").delete(id);
  });
}
