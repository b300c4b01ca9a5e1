// The week that is open: every change to it, and the work that Python does on it.

import { download } from "../dom.js";
import { refuseTooMuch, renamed } from "./picking.js";
import { newId } from "./vault.js";

const JOBS = 2; // sandboxes at once, at about 250 MB each

/** @type {(name: string, base64: string) => void} */
export const downloadBase64 = (name, base64) =>
  download(
    name,
    Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
  );

export class OpenWeek extends EventTarget {
  /** @type {Overview | undefined} */
  overview;

  /**
   * It sends "change" whenever there is a new overview.
   * @param {import("./term.js").Term} term
   * @param {import("./python.js").Python} python
   * @param {SchoolClass} schoolClass
   * @param {Week} week
   */
  constructor(term, python, schoolClass, week) {
    super();
    this.term = term;
    this.python = python;
    this.schoolClass = schoolClass;
    this.week = week;
  }

  /**
   * Have Python read the week with these changes. They are kept only if it can.
   * @param {Partial<Week> & {list?: StoredFile[]}} changes
   * @param {Map<StoredFile, Bytes>} fresh files that are not stored yet
   * @param {(overview: Overview) => void} [vet] throws, to refuse them
   */
  async read(
    { list = this.schoolClass.list, ...changes } = {},
    fresh = new Map(),
    vet = undefined,
  ) {
    const week = { ...this.week, ...changes };
    const { drops, sheet, exercises } = week;
    const folders = {
      "hand-ins": drops.flatMap((drop) => drop.files),
      class: list,
      sheet,
      exercises,
    };
    /** @type {[string, Bytes][]} */
    const files = [];
    for (const [folder, each] of Object.entries(folders))
      for (const file of each)
        files.push([`${folder}/${file.path}`, fresh.get(file) ?? (await this.term.read(file))]);
    let overview;
    try {
      overview = await this.python.call("open", [week, await this.term.results(week)], files);
      vet?.(overview);
    } catch (error) {
      if (list !== this.schoolClass.list || Object.keys(changes).length) await this.read();
      throw error;
    }
    for (const [file, bytes] of fresh) await this.term.write(file, bytes);
    Object.assign(this.week, changes);
    this.schoolClass.list = list;
    await this.#show(overview);
  }

  /** @param {Picked[]} picked */
  async addHandIns(picked) {
    const earlier = this.week.drops;
    const paths = picked.map(({ path }) => path);
    const taken = earlier.flatMap((drop) => drop.files.map(({ path }) => path));
    const fresh = await this.#contents(picked, renamed(paths, taken));
    const files = [...fresh.keys()];
    if (!files.length) throw new Error("There is no file in that.");
    await this.read({ drops: [...earlier, { time: Date.now(), files }] }, fresh, ({ refusals }) => {
      const why = files.length === 1 && refusals[files[0].path];
      if (why) throw new Error(`${paths[0]} was not added. ${why}`);
    });
    const lessons = this.overview?.usualLessons ?? [];
    if (!earlier.length && !this.week.lessons.length && lessons.length)
      await this.read({ lessons });
  }

  /** @type {(kind: "list" | "sheet" | "exercises", picked: Picked[]) => Promise<void>} */
  async setFiles(kind, picked) {
    const fresh = await this.#contents(
      picked,
      picked.map(({ path }) => path),
    );
    await this.read({ [kind]: [...fresh.keys()] }, fresh);
    const { term, python, schoolClass } = this;
    if (kind === "list" && schoolClass.weeks.length > 1) {
      // Every week's names in the gradebook follow the list.
      for (const week of schoolClass.weeks.filter((other) => other !== this.week))
        await new OpenWeek(term, python, schoolClass, week).read().catch(reportError);
      await this.read();
    }
    await this.term.sweep();
  }

  /** @param {Drop} drop */
  async removeDrop(drop) {
    const before = this.overview?.rows ?? [];
    await this.read({ drops: this.week.drops.filter((other) => other !== drop) });
    // A later file with the same name may be somebody else's.
    const { owners, rows } = /** @type {Overview} */ (this.overview);
    const { settled, rulings } = structuredClone(this.week);
    for (const head of Object.keys(settled))
      if (!owners.some((each) => each.head === head)) delete settled[head];
    for (const { student, isAbsent, isNobodys } of before) {
      if (isAbsent || rows.some((each) => each.student === student && !each.isAbsent)) continue;
      const comment = !isNobodys && rulings[student]?.comment;
      if (comment) rulings[student] = { verdicts: {}, marks: {}, comment };
      else delete rulings[student];
    }
    await this.read({ settled, rulings });
    await this.term.sweep();
  }

  /** @type {(student: string, change: (ruling: Ruling) => void) => Promise<void>} */
  async rule(student, change) {
    change(this.#rulingOn(student));
    const [overview] = await Promise.all([this.#sendRulings(), this.save()]);
    if (overview) await this.#show(overview);
  }

  /** @type {(student: string, text: string) => Promise<void>} Stored as it is typed. */
  comment(student, text) {
    this.#rulingOn(student).comment = text;
    return this.save();
  }

  /** @returns {Promise<Overview | null>} There is none if another week has been opened since. */
  #sendRulings = () => this.python.call("rule", [this.week.id, this.week.rulings]);

  /** @param {string} student */
  #rulingOn(student) {
    this.week.rulings = {
      [student]: { verdicts: {}, marks: {}, comment: "" },
      ...this.week.rulings,
    };
    return this.week.rulings[student];
  }

  async mark() {
    this.python.on.result = (key, result) => this.term.putResult(this.week, key, result);
    this.python.on.overview = (overview) => this.#show(overview);
    await this.#show(await this.python.call("mark", [JOBS]));
  }

  async markAgain() {
    await this.term.forgetResults(this.week);
    await this.read();
    await this.mark();
  }

  /** @type {(board: string, seed: number) => Promise<void>} */
  async playTournament(board, seed) {
    this.week.tournament =
      (await this.python.call("tournament", [board, seed])) ?? this.week.tournament;
    await this.save();
  }

  /** @type {(what: string) => Promise<string[]>} Gives what the teacher should know of it. */
  async download(what) {
    await this.#sendRulings();
    const { name, content, story } = await this.python.call("download", [what]);
    downloadBase64(name, content);
    return story;
  }

  /** @type {(lessons: string[], seed: number, onCode: boolean) => Promise<void>} */
  async downloadPapers(lessons, seed, onCode) {
    const content = await this.python.call("papers", [lessons, seed, onCode, JOBS]);
    if (content) downloadBase64(`papers ${seed}.zip`, content);
  }

  save = () => this.term.save(this.schoolClass);

  /** @type {(picked: Picked[], paths: string[]) => Promise<Map<StoredFile, Bytes>>} */
  async #contents(picked, paths) {
    refuseTooMuch(picked);
    const contents = new Map();
    for (const [n, { file }] of picked.entries())
      contents.set({ id: newId(), path: paths[n] }, new Uint8Array(await file.arrayBuffer()));
    return contents;
  }

  /** @param {Overview} overview */
  async #show(overview) {
    this.overview = overview;
    // Python's copy may be older than what has been typed since. Only its names are newer.
    const names = Object.keys(overview.rulings);
    if (names.some((name) => !Object.hasOwn(this.week.rulings, name)))
      this.week.rulings = overview.rulings;
    const rows = overview.rows.filter((row) => !row.isNobodys);
    this.week.totals = Object.fromEntries(rows.map((row) => [row.student, row.totals]));
    await this.save();
    this.dispatchEvent(new Event("change"));
  }
}
