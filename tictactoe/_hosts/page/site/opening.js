// What the front page and a lesson's page both do first: find the stored work, and watch over it.

import { notify } from "../notices.js";
import { downloadBackup } from "../work/backup.js";
import { openDatabase } from "../work/database.js";
import { migrate } from "../work/migration.js";
import { Work } from "../work/work.js";

/** @type {(course: Course) => Promise<{database: Work["database"], workOf: (student: Student) => Work}>} */
export async function openStorage(course) {
  const database = await openDatabase();
  const unstored = database && (await migrate(database, course));
  navigator.storage?.persist?.().catch(() => {}); // ask the browser not to clear it to make room
  const works = new Map(unstored ? [[unstored.student.id, unstored]] : []);
  const workOf = (/** @type {Student} */ student) => {
    const work = works.get(student.id) ?? new Work(database, student);
    works.set(student.id, work);
    return work;
  };
  return { database, workOf };
}

/** @type {(work: Work, saveAll?: () => Promise<unknown>) => void} Say so, for as long as saving fails. */
export function reportStorage(work, saveAll) {
  const saveCopy = async () => {
    await saveAll?.();
    await downloadBackup(work);
  };
  work.onStorageChange = () => {
    const { failure, database } = work;
    const isFull = failure instanceof Error && failure.name === "QuotaExceededError";
    const cause = isFull
      ? "This browser's storage is full"
      : database
        ? "This browser's storage has failed"
        : "This browser blocks storage for this site";
    const text = `${cause}, so your work is not being saved. Download it before you leave this page.`;
    const actions = { "Save all my work": saveCopy };
    notify("storage", Boolean(failure || !database) && { text, actions, isUrgent: true });
  };
  work.onStorageChange();
  addEventListener("beforeunload", (event) => work.failure && event.preventDefault());
}

/** @type {(take: (files: File[]) => void, isOurs?: (target: EventTarget | null, files: File[]) => boolean) => void} */
export function acceptDrops(take, isOurs = () => true) {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  const drop = (/** @type {DragEvent} */ event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length || !isOurs(event.target, files)) return;
    event.preventDefault();
    event.stopPropagation();
    take(files);
  };
  addEventListener("drop", drop, true);
}
