// One student's verdict with its code, and the teacher's own mark and comment.

import { element } from "../dom.js";
import { notify } from "../notices.js";
import { complain, hint, labelled, menu, redraw, row } from "./parts.js";

/**
 * @param {import("./main.js").Context} context
 * @param {string} student
 * @param {string} exercise or "climb", or empty for the student as a whole
 * @param {HTMLElement} back
 */
export function studentPanel({ open }, student, exercise, back) {
  const rowNow = () => /** @type {Row} */ (open.overview?.rows.find((r) => r.student === student));
  const rule = (/** @type {(ruling: Ruling) => void} */ change) =>
    open.rule(student, change).catch(complain);
  /** @type {Partial<Ruling>} */
  const { verdicts = {}, marks = {}, comment = "" } = open.week.rulings[student] ?? {};
  const isAnExercise = exercise !== "" && exercise !== "climb";

  const choices = /** @type {[string, string][]} */ ([
    ["undefined", "as the checker says"],
    ["true", "as passed"],
    ["false", "as failed"],
  ]);
  const verdict = menu("Count this exercise", choices, String(verdicts[exercise]), (value) =>
    rule((ruling) => {
      if (value === "undefined") delete ruling.verdicts[exercise];
      else ruling.verdicts[exercise] = value === "true";
    }),
  );
  const markFields = Object.entries(rowNow().totals).map(([lesson, { outOf }]) => {
    const input = element("input", {
      inputMode: "decimal",
      size: 4,
      value: `${marks[lesson] ?? ""}`,
    });
    input.onchange = () => {
      const text = input.value.trim();
      const mark = /^\d*[.,]?\d+$/.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
      if (text && !(mark <= outOf))
        return complain(`“${text}” was not saved for ${student}. Give a mark from 0 to ${outOf}.`);
      notify("error");
      rule((ruling) => {
        if (text) ruling.marks[lesson] = mark;
        else delete ruling.marks[lesson];
      });
    };
    const what = { own: "your exercises", climb: "the climb" }[lesson] ?? `lesson ${lesson}`;
    return row(labelled(`Your own mark for ${what}`, input), `of ${outOf}`);
  });
  const words = element("textarea", { value: comment, rows: 3 });
  words.oninput = () => open.comment(student, words.value);
  words.onchange = () => rule(() => {});

  const [heading, report, notes] = [
    element("h2"),
    element("div", { className: "report" }),
    element("div"),
  ];
  let shown = "";
  const refresh = async () => {
    const { label, verdicts, doubt, notes: text } = rowNow();
    heading.textContent = isAnExercise
      ? `${label}, ${exercise}: ${verdicts[exercise] ?? "waiting"}`
      : label;
    const why =
      doubt &&
      element(
        "p",
        { className: "trouble" },
        `No grade is filled in until you give your own mark. ${doubt}`,
      );
    redraw(notes, why, text && text !== doubt && hint(text));
    const html = exercise && (await open.python.call("detail", [student, exercise]));
    // Python has escaped the student's text, and the page's policy would run no script anyway.
    if (html !== shown) report.innerHTML = shown = html;
  };
  const nodes = [
    element("div", { className: "file" }, heading, back),
    report,
    notes,
    ...(isAnExercise ? [row(labelled("Count this exercise", verdict))] : []),
    ...markFields,
    labelled("Comment, for the student's page", words),
  ];
  return { nodes, refresh: () => void refresh().catch(complain) };
}
