// The class by the exercises, with the summary or one student beside it.

import { button, element, openDialog, plural } from "../dom.js";
import { grid } from "./grid.js";
import { confirmFirst, hint, list, redraw, row } from "./parts.js";
import { studentPanel } from "./student_panel.js";

/** @typedef {import("./main.js").Context} Context */

/** @type {Record<string, string>} */
const SIGNS = { passed: "✓", failed: "✗", borrowed: "B", error: "!", "not attempted": "·" };

export class MarksView {
  #table = element("section", { className: "marks" });
  #side = element("aside", { className: "scrolls", ariaLabel: "Details", tabIndex: 0 });
  /** @type {{student: string, exercise: string} | undefined} */
  #chosen;
  /** @type {(() => void) | undefined} */
  #refreshPanel;
  nodes = [this.#table, this.#side];

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  /** @param {Overview} overview */
  show(overview) {
    const { rows, exercises, summary } = overview;
    if (!rows.some((each) => each.student === this.#chosen?.student)) this.#chosen = undefined;
    const isAClimb = this.context.open.week.seed !== null;
    const names = exercises.map(({ name, counts }) =>
      counts ? name : element("i", {}, `(${name})`),
    );
    const headings = ["Student", isAClimb ? "Rungs" : "Mark", ...names, "Notes"];
    const key = Object.entries(SIGNS).map(([status, sign]) =>
      element(
        "span",
        {},
        element("b", { className: status.replace(" ", "-") }, sign),
        ` ${status}`,
      ),
    );
    redraw(
      this.#table,
      this.#tools(overview),
      element(
        "div",
        { className: "scrolls" },
        grid(
          "verdicts",
          headings,
          rows.map((each) => this.#line(each, overview)),
        ),
      ),
      element("p", { className: "hint grid key" }, ...key, "(In brackets: optional)"),
    );
    if (this.#chosen) return this.#refreshPanel?.();
    const orphans = Object.entries(overview.rulings)
      .filter(([name]) => !rows.some((each) => each.student === name))
      .map(([name, { marks, comment }]) =>
        [`${name}:`, ...Object.values(marks), comment].join(" "),
      );
    const parts = { ...summary, "Your comments or marks are kept, but have no row": orphans };
    const sections = Object.entries(parts).filter(([, lines]) => lines.length);
    redraw(
      this.#side,
      ...sections.flatMap(([heading, lines]) => [element("h2", {}, heading), list(lines)]),
      !sections.length && hint("The commonest mistakes, and who is stuck where, will show here."),
    );
  }

  /** @type {(each: Row, overview: Overview) => (string | Node)[]} */
  #line({ student, label, totals, verdicts, isAbsent, isWaiting, notes, doubt }, { exercises }) {
    const { rulings, seed } = this.context.open.week;
    /** @type {(text: string, exercise: string, words: string, className?: string) => HTMLElement} */
    const cell = (text, exercise, words, className = "") => {
      const made = button(text, () => this.#choose({ student, exercise }), className);
      const isChosen = this.#chosen?.student === student && this.#chosen.exercise === exercise;
      return Object.assign(made, {
        ariaLabel: words,
        title: words,
        ariaCurrent: isChosen ? "true" : null,
      });
    };
    const all = Object.values(totals);
    const sum = (/** @type {"mark" | "outOf"} */ key) =>
      Number(all.reduce((total, each) => total + (each[key] ?? 0), 0).toFixed(2));
    const state = isWaiting ? "waiting" : isAbsent ? "absent" : "no mark";
    const mark =
      !isWaiting && all.some((each) => each.mark !== null)
        ? `${sum("mark")} of ${sum("outOf")}`
        : state;
    const overall = seed === null ? "" : "climb";
    return [
      cell(label, overall, label, "name"),
      element("span", { className: all.some((each) => each.isRuled) ? "ruled" : "" }, mark),
      ...exercises.map(({ name }) => {
        const status = verdicts[name];
        const look = `${status?.replace(" ", "-")} ${rulings[student]?.verdicts?.[name] === undefined ? "" : "ruled"}`;
        return status ? cell(SIGNS[status], name, `${label}, ${name}: ${status}`, look) : "";
      }),
      doubt || (notes && !isAbsent)
        ? cell(
            doubt ? "Mark by hand" : "Note",
            overall,
            `Notes on ${label}`,
            doubt ? "note trouble" : "note",
          )
        : "",
    ];
  }

  /** @param {{student: string, exercise: string}} [chosen] */
  #choose(chosen) {
    this.#chosen = chosen;
    this.#refreshPanel = undefined;
    if (chosen) {
      const back = button("Back to the summary", () => this.#choose());
      const { nodes, refresh } = studentPanel(this.context, chosen.student, chosen.exercise, back);
      this.#refreshPanel = refresh;
      this.#side.replaceChildren(...nodes);
      this.#side.scrollTop = 0;
    }
    this.show(/** @type {Overview} */ (this.context.open.overview));
  }

  /** @param {Overview} overview */
  #tools({ waiting, rows, owners, sheetTrouble }) {
    const { jobs, open, mark } = this.context;
    /** @type {(text: string, what: string) => HTMLElement} */
    const download = (text, what) =>
      button(text, () =>
        jobs.run("Writing it…", async () => {
          const [story, ...left] = await open.download(what);
          if (story) tellOfTheSheet(story, left);
        }),
      );
    const again = () =>
      confirmFirst(
        "Mark everything again?",
        "Your own marks and comments stay.",
        "Mark again",
        () => jobs.run("Marking…", () => open.markAgain(), true),
      );
    const unsettled = owners.filter((each) => each.doubt).length;
    return element(
      "div",
      {},
      row(
        waiting > 0 && button(`Mark ${plural(waiting, "hand-in")}`, mark, "main"),
        element("span", {}, "Download"),
        download("marks.csv", (1.5).toLocaleString().includes(",") ? "semicolons" : "marks"),
        download("Feedback pages", "pages"),
        open.week.sheet.length > 0 && !sheetTrouble && download("Filled-in sheet", "sheet"),
        !waiting && rows.length > 0 && button("Mark again", again, "far"),
      ),
      unsettled > 0 &&
        element(
          "p",
          { className: "trouble" },
          `Under Hand-ins, there is still a doubt about whose ${plural(unsettled, "file")} ${unsettled > 1 ? "are" : "is"}.`,
        ),
    );
  }
}

/** @type {(story: string, left: string[]) => void} */
function tellOfTheSheet(story, left) {
  openDialog(
    "The filled-in sheet",
    element("p", {}, story),
    left.length > 0 && element("strong", {}, "Not filled in:"),
    list(left),
    hint("In Moodle, upload the grades before the feedback pages. Otherwise it skips every grade."),
  );
}
