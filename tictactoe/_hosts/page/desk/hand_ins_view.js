// The first step of a week: its files, whose each is, and what counts.

import { button, element, plural } from "../dom.js";
import { askForText, choose, confirmFirst, hint, labelled, menu, row } from "./parts.js";
import { chooser } from "./picking.js";

/** @typedef {import("./main.js").Context} Context */

const READING = "Reading the files…";
const [SOMEBODY_ELSE, LEFT_OUT] = ["\n1", "\n2"]; // which no name can be

/** @type {(context: Context, picked: Picked[]) => Promise<void>} The teacher's own files may be among them. */
export async function addHandIns({ jobs, open }, picked) {
  const loose = picked.filter(({ path }) => !path.includes("/"));
  const sheets = loose.filter(({ path }) => /\.(csv|tsv|xlsx?)$/i.test(path));
  const programs = loose.filter(({ path, file }) => /\.py$/i.test(path) && file.size < 1e6);
  const texts = await Promise.all(programs.map(({ file }) => file.text()));
  const exercises = programs.filter((_, n) => /^@exercise\b/m.test(texts[n]));
  const handIns = picked.filter((each) => ![...sheets, ...exercises].includes(each));
  if (handIns.length || !picked.length) await jobs.run(READING, () => open.addHandIns(handIns));
  for (const each of [...sheets, ...exercises]) {
    const kinds = sheets.includes(each)
      ? { list: "The class list", sheet: "The grading sheet" }
      : { exercises: "My exercise file" };
    const kind = await choose(`What is ${each.path}?`, { ...kinds, handIn: "A student's file" });
    if (kind === "handIn") await jobs.run(READING, () => open.addHandIns([each]));
    else if (kind) await jobs.run(READING, () => open.setFiles(kind, [each]));
  }
}

/** @type {(context: Context, changes: Partial<Week>) => Promise<void>} */
const change = ({ jobs, open }, changes) => jobs.run(READING, () => open.read(changes));

/** @type {(context: Context, overview: Overview) => HTMLElement[]} */
export function handInsView(context, overview) {
  const take = (/** @type {Picked[]} */ picked) => addHandIns(context, picked);
  const zone = element(
    "div",
    { className: "drop" },
    element("strong", {}, "Drop the hand-ins here"),
    hint("A zip as your school's system gave it, a folder, or loose files. Late ones too."),
    row(
      chooser("Choose files", { multiple: true }, take),
      chooser("Choose a folder", { webkitdirectory: true }, take),
    ),
  );
  const left = [zone, ...context.open.week.drops.map((drop) => dropLine(context, drop))];
  return [
    element("section", { className: "scrolls narrow" }, ...left, ...extras(context, overview)),
    element(
      "section",
      { className: "scrolls" },
      ...whatCounts(context, overview),
      ...owners(context, overview),
    ),
  ];
}

/** @type {(context: Context, drop: Drop) => HTMLElement} */
function dropLine({ jobs, open }, drop) {
  const [first, ...others] = new Set(drop.files.map(({ path }) => path.split("/")[0]));
  const name = others.length ? `${first} and ${others.length} more` : first;
  const remove = button("Remove", () =>
    confirmFirst(
      `Remove ${name}?`,
      "Its marks go with it, even those that you gave. Your comments stay.",
      "Remove",
      () => jobs.run(READING, () => open.removeDrop(drop)),
    ),
  );
  remove.ariaLabel = `Remove ${name}`;
  return element("div", { className: "file" }, element("span", {}, name), remove);
}

/** @type {(context: Context, overview: Overview) => HTMLElement[]} */
function extras(context, { sheetTrouble, samples }) {
  const { jobs, open } = context;
  /** @type {(kind: "list" | "sheet" | "exercises", title: string, files: StoredFile[], use: string) => HTMLElement[]} */
  const slot = (kind, title, files, use) => {
    const set = (/** @type {Picked[]} */ picked) =>
      jobs.run(READING, () => open.setFiles(kind, picked));
    const options = kind === "exercises" ? { multiple: true, accept: ".py,.txt" } : {};
    const control = files.length ? button("Remove", () => set([])) : chooser("Add", options, set);
    control.ariaLabel = `${control.textContent} ${title.toLowerCase()}`;
    const names = files.map(({ path }) => path).join(", ");
    const line = element(
      "div",
      { className: "file" },
      element("span", {}, element("strong", {}, title), names && `: ${names}`),
      control,
    );
    return files.length ? [line] : [line, hint(use)];
  };
  const column = element("input", { value: open.week.column, size: 16 });
  column.onchange = () => change(context, { column: column.value });
  const sample = (/** @type {string} */ stem) =>
    button(`Students' sample of ${stem}`, () => jobs.run("Writing it…", () => open.download(stem)));
  return [
    element("h2", {}, "If you have them"),
    ...slot(
      "list",
      "Class list",
      open.schoolClass.list,
      "A column of names, saved as CSV. It serves every week.",
    ),
    ...slot(
      "sheet",
      "Grading sheet",
      open.week.sheet,
      "Moodle's or Canvas's, to have the grades filled in.",
    ),
    ...(sheetTrouble ? [element("p", { className: "trouble" }, sheetTrouble)] : []),
    ...(sheetTrouble || open.week.column ? [row(labelled("Column", column))] : []),
    ...slot(
      "exercises",
      "Exercise file",
      open.week.exercises,
      "A .py file with exercises of your own.",
    ),
    row(...samples.map(sample)),
  ];
}

/** @type {(context: Context, overview: Overview) => HTMLElement[]} */
function whatCounts(context, { waiting }) {
  const { week } = context.open;
  const lessons = context.course.lessons.filter(({ exercises }) => exercises.length);
  const boxes = lessons.map(({ number: value, title }) => {
    const box = element("input", {
      type: "checkbox",
      value,
      checked: week.lessons.includes(value),
    });
    box.ariaLabel = `Lesson ${value}`;
    box.onchange = () =>
      change(context, { lessons: boxes.filter((b) => b.checked).map((b) => b.value) });
    return Object.assign(box, { title });
  });
  const isProject = element("input", { type: "checkbox", checked: week.seed !== null });
  isProject.onchange = () =>
    change(context, { seed: isProject.checked ? 1000 + Math.floor(Math.random() * 9000) : null });
  const seed = element("input", {
    type: "number",
    min: "0",
    max: "999999999",
    required: true,
    value: `${week.seed}`,
  });
  seed.onchange = () => seed.reportValidity() && change(context, { seed: seed.valueAsNumber });
  return [
    element("h2", {}, "Lessons that count"),
    element(
      "div",
      { className: "lessons" },
      ...boxes.map((b) => element("label", { title: b.title }, b, b.value)),
    ),
    row(
      element("label", {}, isProject, " It is the project: take each player up the ladder"),
      week.seed !== null && labelled("Seed", seed),
      waiting > 0 && button(`Mark ${plural(waiting, "hand-in")}`, context.mark, "main far"),
    ),
  ];
}

/** @type {(context: Context, overview: Overview) => HTMLElement[]} */
function owners(context, { owners, students, rows }) {
  if (!owners.length) return [];
  const { jobs, open } = context;
  const lines = owners.map(({ head, files, student, doubt, candidates }) => {
    const settle = (/** @type {string | null} */ name) =>
      jobs.run(READING, () => open.read({ settled: { ...open.week.settled, [head]: name } }));
    /** @type {[string, string][]} */
    const choices = students.map((name) => [name, name]);
    choices.unshift(["", doubt ? "Choose…" : "Let the desk decide"]);
    choices.push([SOMEBODY_ELSE, "Somebody else…"], [LEFT_OUT, "Not a hand-in"]);
    const choice = menu(`Owner of ${head}`, choices, student ?? LEFT_OUT, (name) => {
      choice.value = student ?? LEFT_OUT;
      if (name === SOMEBODY_ELSE) askForText(`Whose is ${head}?`, "Name", "", settle);
      else settle(name === LEFT_OUT ? null : name);
    });
    const shown =
      files.slice(0, 3).join("\n") + (files.length > 3 ? `\nand ${files.length - 3} more` : "");
    return element(
      "tr",
      { className: doubt && "doubt" },
      element("td", {}, shown, doubt && element("strong", {}, `\n${doubt}`)),
      element("td", {}, ...candidates.map((name) => button(name, () => settle(name))), choice),
    );
  });
  const absent = rows.filter((each) => each.isAbsent).map((each) => each.label);
  const doubts = owners.filter((each) => each.doubt).length;
  return [
    element(
      "h2",
      {},
      "Whose is each?",
      doubts > 0 && element("span", { className: "trouble" }, ` ${doubts} to settle`),
    ),
    element("table", { className: "owners" }, element("tbody", {}, ...lines)),
    ...(absent.length ? [hint(`Nothing from ${absent.join("; ")}.`)] : []),
  ];
}
