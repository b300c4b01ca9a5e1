// A printed test, with a different paper for each student.

import { button, element, plural } from "../dom.js";
import { hint, labelled, row } from "./parts.js";

/** @type {(context: import("./main.js").Context, overview: Overview) => HTMLElement[]} */
export function papersView({ course, jobs, open }, { students, owners }) {
  const drills = course.lessons.flatMap(({ number, exercises }) =>
    exercises.filter((each) => each.isADrill).map(({ title }) => ({ number, title })),
  );
  const boxes = drills.map(({ number }) =>
    element("input", {
      type: "checkbox",
      value: number,
      checked: open.week.lessons.includes(number),
    }),
  );
  const onCode = element("input", {
    type: "checkbox",
    disabled: !owners.length,
    checked: owners.length > 0,
  });
  const seed = element("input", { type: "number", min: "0", max: "999999999", required: true });
  seed.valueAsNumber = (Number.parseInt(open.week.id.slice(0, 8), 16) % 900_000) + 100_000;
  const write = () => {
    const lessons = boxes.filter((box) => box.checked).map((box) => box.value);
    const work = async () => {
      if (!lessons.length) throw new Error("Tick at least one kind of question.");
      await open.downloadPapers(lessons, seed.valueAsNumber, onCode.checked);
    };
    if (seed.reportValidity()) jobs.run("Setting the papers…", work, true);
  };
  const choices = drills.map(({ number, title }, n) =>
    element("div", {}, element("label", {}, boxes[n], ` Lesson ${number}. ${title}`)),
  );
  const action = students.length
    ? button(`Download ${plural(students.length, "paper")}, and the key`, write, "main")
    : element("p", { className: "trouble" }, "Under Hand-ins, add a class list first.");
  const parts = [
    element("h2", {}, "A different paper for each student"),
    ...choices,
    row(
      element(
        "label",
        {},
        onCode,
        " Also two questions on their own code, from this week's hand-ins",
      ),
    ),
    row(labelled("Seed", seed), action),
    hint(
      "The zip has the papers, the key, and worked answers to hand back. Open each, and print it. The same seed gives the same papers.",
    ),
  ];
  return [element("section", { className: "scrolls" }, ...parts)];
}
