// The teacher's classes, with their weeks, files and results.

import { newId } from "./vault.js";

/** @type {(week: Week) => StoredFile[]} */
const filesOf = (week) => [...week.drops.flatMap((d) => d.files), ...week.sheet, ...week.exercises];

/** @type {(each: SchoolClass) => StoredFile[]} */
export const filesIn = (each) => [...each.list, ...each.weeks.flatMap(filesOf)];

export class Term {
  /** @type {SchoolClass[]} */
  classes = [];

  /** @param {import("./vault.js").Vault} vault */
  constructor(vault) {
    this.vault = vault;
  }

  async load() {
    this.classes = Object.values(await this.vault.all("class/"));
    this.classes.sort((a, b) => b.opened - a.opened);
    await this.sweep();
  }

  /** @param {SchoolClass} each */
  save = (each) => this.vault.put(`class/${each.id}`, each);

  /** @param {string} name */
  async addClass(name) {
    /** @type {SchoolClass} */
    const made = { id: newId(), name, list: [], weeks: [], opened: Date.now() };
    this.classes.push(made);
    await this.addWeek(made);
    return made;
  }

  /** @param {SchoolClass} each */
  async addWeek(each) {
    let number = each.weeks.length + 1;
    while (each.weeks.some(({ name }) => name === `Week ${number}`)) number++;
    /** @type {Week} */
    const week = {
      ...{ id: newId(), name: `Week ${number}`, drops: [], sheet: [], column: "", exercises: [] },
      ...{ lessons: [], seed: null, settled: {}, rulings: {}, totals: {}, tournament: null },
    };
    each.weeks.push(week);
    await this.save(each);
    return week;
  }

  /** @param {SchoolClass} each */
  async removeClass(each) {
    this.classes = this.classes.filter((other) => other !== each);
    await this.vault.delete(`class/${each.id}`);
    await this.sweep();
  }

  /** @type {(week: Week) => Promise<Record<string, unknown>>} */
  results = (week) => this.vault.all(`result/${week.id}/`);

  /** @type {(week: Week, key: string, result: unknown) => Promise<void>} */
  putResult = (week, key, result) => this.vault.put(`result/${week.id}/${key}`, result);

  /** @param {Week} week */
  async forgetResults(week) {
    for (const key of await this.vault.keys(`result/${week.id}/`)) await this.vault.delete(key);
  }

  /** @param {StoredFile} file */
  read = (file) => this.vault.bytes(`file/${file.id}`);

  /** @type {(file: StoredFile, bytes: Uint8Array) => Promise<void>} */
  write = (file, bytes) => this.vault.putBytes(`file/${file.id}`, bytes);

  /** Delete the files and results that no class has any more. */
  async sweep() {
    const things = this.classes.flatMap((each) => [...filesIn(each), ...each.weeks]);
    const used = new Set(things.map(({ id }) => id));
    for (const key of [...(await this.vault.keys("file/")), ...(await this.vault.keys("result/"))])
      if (!used.has(key.split("/")[1])) await this.vault.delete(key);
  }
}
