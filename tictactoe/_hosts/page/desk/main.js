// The teacher's desk: which class, week and step are shown.

import { button, download, element, plural } from "../dom.js";
import { notify } from "../notices.js";
import { exported, restore } from "./export.js";
import { gradebookView } from "./gradebook_view.js";
import { addHandIns, handInsView } from "./hand_ins_view.js";
import { Jobs } from "./jobs.js";
import { eraseButton, unlock } from "./lock.js";
import { MarksView } from "./marks_view.js";
import { OpenWeek } from "./open_week.js";
import { papersView } from "./papers_view.js";
import { askForText, complain, confirmFirst, hint, menu, redraw, row } from "./parts.js";
import { chooser, droppedIn } from "./picking.js";
import { Python } from "./python.js";
import { Term } from "./term.js";
import { tournamentView } from "./tournament_view.js";
import { Vault } from "./vault.js";

/**
 * @typedef {object} Context what a week's views need
 * @property {Course} course
 * @property {Jobs} jobs
 * @property {OpenWeek} open
 * @property {() => unknown} mark
 * @property {() => void} redraw
 */

const STEPS = ["Hand-ins", "Marks", "Tournament", "Papers"];
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Course} course */
export async function start(course) {
  addEventListener("unhandledrejection", ({ reason }) => complain(reason));
  addEventListener("pagehide", () => document.body.replaceChildren()); // or Back would show the marks
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  for (const kind of ["dragover", "drop"])
    addEventListener(kind, (event) => event.preventDefault());
  const [python, vault] = [new Python(course), await Vault.open()];
  await unlock(vault, byId("view"));
  keepToOneTab();
  navigator.storage?.persist?.();
  const term = new Term(vault);
  await term.load();
  await new Desk(course, python, term).openClass(
    term.classes[0] ?? (await term.addClass("My class")),
  );
}

/** Two tabs would write over each other's changes, so the older one leaves. */
function keepToOneTab() {
  const others = new BroadcastChannel("tictactoe-desk");
  others.postMessage("opened");
  others.onmessage = () => location.replace("elsewhere.html");
}

class Desk {
  /** @type {Context | undefined} none while the gradebook shows */
  context;
  /** @type {MarksView | undefined} */
  marks;
  step = STEPS[0];

  /**
   * @param {Course} course
   * @param {Python} python
   * @param {Term} term
   */
  constructor(course, python, term) {
    this.course = course;
    this.python = python;
    this.term = term;
    this.schoolClass = term.classes[0];
    this.jobs = new Jobs(python);
    document.body.append(this.jobs.node);
    addEventListener("drop", async ({ dataTransfer }) => {
      if (!dataTransfer?.types.includes("Files")) return;
      if (!this.context) return complain("Choose a week first, and then drop its hand-ins.");
      const { context } = this;
      const picked = await droppedIn(dataTransfer);
      this.step = STEPS[0];
      await addHandIns(context, picked);
    });
    this.drawTools();
  }

  /** @param {SchoolClass} each */
  openClass(each) {
    return this.jobs.run("Starting Python, and opening the class…", async () => {
      this.schoolClass = Object.assign(each, { opened: Date.now() });
      await this.#open(each.weeks.at(-1) ?? (await this.term.addWeek(each)));
    });
  }

  /** @param {Week} week */
  async #open(week) {
    const open = new OpenWeek(this.term, this.python, this.schoolClass, week);
    const mark = () => {
      this.show(STEPS[1]);
      return this.jobs.run("Marking…", () => open.mark(), true);
    };
    this.context = { course: this.course, jobs: this.jobs, open, mark, redraw: () => this.show() };
    this.marks = new MarksView(this.context);
    this.step = Object.values(week.totals).some((t) => Object.values(t)[0]?.mark)
      ? STEPS[1]
      : STEPS[0];
    open.addEventListener("change", () => {
      const { rows, waiting } = /** @type {Overview} */ (open.overview);
      const total = rows.filter((each) => !each.isAbsent).length;
      if (!this.jobs.stop.hidden)
        this.jobs.say(`Marked ${total - waiting} of ${total}…`, 1 - waiting / total);
      this.show();
    });
    this.show();
    await open.read();
  }

  show(step = this.step) {
    this.step = step;
    this.drawNavigation();
    const [view, { context, marks }] = [byId("view"), this];
    const overview = context?.open.overview;
    if (!context || !marks) return;
    if (!overview) redraw(view, hint("The first visit fetches about 25 MB."));
    else if (step === STEPS[0]) redraw(view, ...handInsView(context, overview));
    else if (step === STEPS[2]) redraw(view, ...tournamentView(context));
    else if (step === STEPS[3]) redraw(view, ...papersView(context, overview));
    else {
      if (!marks.nodes[0].isConnected) view.replaceChildren(...marks.nodes);
      marks.show(overview);
    }
  }

  drawNavigation() {
    const { term, jobs, schoolClass: each } = this;
    const week = this.context?.open.week;
    /** @type {(text: string, isCurrent: boolean, act: () => unknown) => HTMLElement} */
    const tab = (text, isCurrent, act) =>
      Object.assign(button(text, act, "tab"), { ariaCurrent: isCurrent ? "page" : null });
    const classes = menu(
      "Class",
      term.classes.map(({ id, name }) => [id, name]),
      each.id,
      (id) => {
        classes.value = each.id;
        this.openClass(term.classes.find((other) => other.id === id) ?? each);
      },
    );
    const gradebook = async () => {
      this.context = undefined;
      redraw(byId("view"), await gradebookView(this.python, each));
      this.show();
    };
    const newClass = () =>
      askForText("A new class", "Name", "", async (name) =>
        this.openClass(await term.addClass(name)),
      );
    redraw(
      byId("weeks"),
      classes,
      tab("Gradebook", !week, () => jobs.run("Adding up…", gradebook)),
      ...each.weeks.map((w) =>
        tab(w.name, w === week, () => jobs.run("Opening…", () => this.#open(w))),
      ),
      button("New week", () =>
        jobs.run("Opening…", async () => this.#open(await term.addWeek(each))),
      ),
      button("New class", newClass, "foot"),
      ...this.#renameAndRemove("class", each, () => term.removeClass(each)),
    );
    const removeWeek = async () => {
      each.weeks = each.weeks.filter((other) => other !== week);
      await term.save(each);
      await term.sweep();
    };
    redraw(
      byId("steps"),
      week &&
        row(
          ...STEPS.map((step) => tab(step, step === this.step, () => this.show(step))),
          element("span", { className: "far" }),
          ...this.#renameAndRemove("week", week, removeWeek),
        ),
    );
  }

  /** @type {(kind: string, thing: {name: string}, remove: () => Promise<void>) => HTMLElement[]} */
  #renameAndRemove(kind, thing, remove) {
    const { term, jobs } = this;
    const rename = async (/** @type {string} */ name) => {
      if (this.schoolClass.weeks.some((week) => week !== thing && week.name === name))
        return complain(`There is already a week called ${name}.`);
      thing.name = name;
      await term.save(this.schoolClass);
      this.drawNavigation();
    };
    const go = () =>
      jobs.run("Removing…", async () => {
        await remove();
        if (!term.classes.includes(this.schoolClass))
          this.schoolClass = term.classes[0] ?? (await term.addClass("My class"));
        await this.#open(this.schoolClass.weeks.at(-1) ?? (await term.addWeek(this.schoolClass)));
      });
    const consequence = "Its hand-ins, marks and comments go for good, unless you have an export.";
    return [
      button(
        `Rename ${kind}`,
        () => askForText(`Rename ${thing.name}`, "Name", thing.name, rename),
        "quiet",
      ),
      button(
        `Remove ${kind}`,
        () => confirmFirst(`Remove ${thing.name}?`, consequence, "Remove", go),
        "quiet",
      ),
    ];
  }

  async drawTools() {
    const { term, jobs } = this;
    const save = async () =>
      download(`desk ${new Date().toLocaleDateString("sv")}.zip`, await exported(term));
    const take = (/** @type {Picked[]} */ [{ file }]) =>
      jobs.run("Restoring…", async () => {
        const unused = term.classes.filter(
          (c) => !c.list.length && c.weeks.every((w) => !w.drops.length) && c.name === "My class",
        );
        const added = await restore(term, file);
        const count = added.length === 1 ? "1 class" : `${added.length} classes`;
        const weeks = plural(added.flatMap((each) => each.weeks).length, "week");
        notify("restored", {
          text: added.length ? `Restored ${count}, with ${weeks}.` : "All of that is here already.",
        });
        if (!added.length) return;
        for (const each of unused) await term.removeClass(each);
        this.schoolClass = added[0];
        await this.#open(added[0].weeks.at(-1) ?? (await term.addWeek(added[0])));
      });
    redraw(
      byId("tools"),
      button("Export", () => jobs.run("Packing every class…", save)),
      chooser("Restore", { accept: ".zip" }, take),
      (await term.vault.lock())?.hasPassword && button("Lock", () => location.reload()),
      eraseButton(term.vault),
    );
  }
}
