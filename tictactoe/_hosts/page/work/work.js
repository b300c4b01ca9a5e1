// One student's files. Every change goes through `Work.write`, which keeps what it displaces.

import { ownCells, passedIn, withoutWidgetViews } from "../notebook.js";
import { atomically } from "./database.js";
import { keep, unpack, withPictures } from "./history.js";
import { newModel, notebookIn, notebookModel, textOf } from "./models.js";

/**
 * @typedef {object} Change
 * @property {Model} [model] with none, the file is deleted
 * @property {Cause} cause
 * @property {string} [base] the `last_modified` of the version that an editor began from
 * @property {number} [edited] for a file from elsewhere, which replaces only an older one
 * @property {boolean} [isOnlyHistory]
 *
 * @typedef {{isWritten: boolean, kept?: number}} Result `kept` is the id of the version that lost
 */

const RETRY = 5000; // milliseconds

/** @type {(model: Model) => boolean} */
function isAsIssued(model) {
  const notebook = notebookIn(model);
  return Boolean(notebook?.metadata.tictactoe?.lesson && ownCells(notebook).length === 0);
}

export class Work {
  /** @type {{path: string, change: Change}[]} What the browser refused to store. It is read from here. */
  unsaved = [];
  /** @type {unknown} why it refused */
  failure;
  /** @type {(path: string) => void} Another tab has written this file. */
  onChangeElsewhere = () => {};
  /** @type {(path: string) => void} Another tab has opened it. */
  onOpenElsewhere = () => {};
  onStorageChange = () => {};

  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  #tabs;

  /**
   * @param {import("./database.js").Database | undefined} database
   * @param {Student} student
   */
  constructor(database, student) {
    this.database = database;
    this.student = student;
    this.#tabs = database && new BroadcastChannel(`tictactoe-work ${student.id}`);
    this.#tabs?.addEventListener("message", ({ data: { changed, opened } }) => {
      if (changed) this.onChangeElsewhere(changed);
      if (opened) this.onOpenElsewhere(opened);
    });
  }

  /** @type {(path: string) => void} */
  announceOpening(path) {
    this.#tabs?.postMessage({ opened: path });
  }

  /** @type {() => Promise<Entry[]>} */
  async list() {
    const stored =
      (await this.database?.getAllFromIndex("files", "student", this.student.id)) ?? [];
    const entries = new Map(stored.map((entry) => [entry.path, entry]));
    for (const { path, change } of this.unsaved.filter((each) => !each.change.isOnlyHistory)) {
      if (change.model) entries.set(path, this.#entryFor(change.model, Date.now()));
      else entries.delete(path);
    }
    return [...entries.values()];
  }

  /** @type {(path: string) => Promise<Model | undefined>} */
  async read(path) {
    const waiting = this.unsaved.findLast(
      (each) => each.path === path && !each.change.isOnlyHistory,
    );
    if (waiting || !this.database) return waiting?.change.model;
    /** @type {[string, string]} */
    const key = [this.student.id, path];
    const tables = this.database.transaction(["files", "contents"]);
    const [entry, content] = await Promise.all([
      tables.objectStore("files").get(key),
      tables.objectStore("contents").get(key),
    ]);
    return entry && { ...entry.model, content };
  }

  /** @type {(path: string, change: Change) => Promise<Result>} */
  write(path, change) {
    const notebook = notebookIn(change.model);
    const content = notebook && withoutWidgetViews(notebook);
    /** @type {Model | undefined} */
    const model =
      change.model && content ? { ...change.model, format: "json", content } : change.model;
    return this.#inTurn(async () => {
      this.#hold(path, { ...change, model });
      return this.#flush();
    });
  }

  /** @type {(path: string, change: Change) => Promise<Result>} As `write`, and make its folders. */
  async writeInFolders(path, change) {
    for (const { index } of path.matchAll(/\//g)) {
      const folder = path.slice(0, index);
      const model = newModel(folder, "json", null, "directory");
      if (!(await this.read(folder))) await this.write(folder, { model, cause: change.cause });
    }
    return this.write(path, change);
  }

  /** @type {() => Promise<Version[]>} */
  async versions() {
    return (await this.database?.getAllFromIndex("versions", "student", this.student.id)) ?? [];
  }

  /** @type {(id: number) => Promise<Model>} */
  async readVersion(id) {
    const packed = await this.database?.get("archive", id);
    if (!packed) throw new Error("That version is no longer kept. Choose another.");
    const model = { ...unpack(packed), last_modified: new Date().toISOString() };
    const notebook = notebookIn(model);
    if (!notebook) return model;
    return notebookModel(
      model.path,
      withPictures(notebook, notebookIn(await this.read(model.path))),
    );
  }

  /** @type {<T>(job: () => Promise<T>) => Promise<T>} */
  #inTurn(job) {
    const result = this.#turn.then(job);
    this.#turn = result.catch(() => {});
    return result;
  }

  /** @type {(path: string, change: Change) => void} A run of edits that has to wait becomes one. */
  #hold(path, change) {
    const last = this.unsaved.findLast((each) => each.path === path);
    if (last?.change.cause === "edit" && change.cause === "edit") last.change.model = change.model;
    else this.unsaved.push({ path, change });
  }

  /** @type {() => Promise<Result>} Store what is waiting, in order. The result is the last one's. */
  async #flush() {
    const hadFailed = Boolean(this.failure);
    /** @type {Result} */
    let result = { isWritten: true };
    try {
      while (this.unsaved.length) {
        if (!this.database) throw new DOMException("Storage is blocked.", "SecurityError");
        const [{ path, change }] = this.unsaved;
        result = await atomically(this.database, (tables) => this.#store(tables, path, change));
        this.unsaved.shift();
        if (result.isWritten) this.#tabs?.postMessage({ changed: path });
        else if (change.base && !change.isOnlyHistory) this.onChangeElsewhere(path);
      }
      this.failure = undefined;
    } catch (error) {
      this.failure = error;
      result = { isWritten: true };
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.#inTurn(() => this.#flush()), RETRY);
    }
    if (hadFailed !== Boolean(this.failure)) this.onStorageChange();
    return result;
  }

  /** @type {(tables: import("./database.js").Transaction, path: string, change: Change) => Promise<Result>} */
  async #store(tables, path, { model, cause, base, edited, isOnlyHistory }) {
    const { id } = this.student;
    const [files, contents] = [tables.objectStore("files"), tables.objectStore("contents")];
    const students = tables.objectStore("students");
    if (!(await students.get(id))) await students.put(this.student); // another tab removed them
    const entry = await files.get([id, path]);
    const old = entry && { ...entry.model, content: await contents.get([id, path]) };

    const isOutrun = Boolean(old && base && base !== old.last_modified);
    const isOlder =
      model && entry && edited !== undefined && (isAsIssued(model) || edited <= entry.edited);
    if (model && (isOnlyHistory || isOutrun || isOlder)) {
      const why = isOutrun ? "other tab" : isOlder ? "older" : cause;
      return {
        isWritten: false,
        kept: isAsIssued(model) ? undefined : await keep(tables, id, model, old, why),
      };
    }
    const isWorthless = old && cause === "edit" && isAsIssued(old);
    const kept = old && !isWorthless ? await keep(tables, id, old, model, cause) : undefined;
    if (model) {
      const isSameText = entry?.edited && textOf(old) === textOf(model);
      await files.put(this.#entryFor(model, edited ?? (isSameText ? entry.edited : Date.now())));
      await contents.put(model.content, [id, path]);
    } else {
      await files.delete([id, path]);
      await contents.delete([id, path]);
    }
    return { isWritten: true, kept };
  }

  /** @type {(model: Model, edited: number) => Entry} */
  #entryFor(model, edited) {
    const notebook = notebookIn(model);
    return {
      student: this.student.id,
      path: model.path,
      model: { ...model, content: null },
      edited: isAsIssued(model) ? 0 : edited,
      passed: notebook ? passedIn(notebook) : [],
    };
  }
}
