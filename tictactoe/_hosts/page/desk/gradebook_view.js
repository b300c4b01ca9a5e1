// A class's whole term.

import { button, element } from "../dom.js";
import { downloadBase64 } from "./open_week.js";
import { hint, row, table } from "./parts.js";

/** @type {(python: import("./python.js").Python, each: SchoolClass) => Promise<HTMLElement>} */
export async function gradebookView(python, { name, weeks }) {
  const totals = weeks.map(({ name, totals }) => ({ name, totals }));
  const book = await python.call("gradebook", [totals]);
  return element(
    "section",
    { className: "marks" },
    row(
      element("h2", {}, `The gradebook of ${name}`),
      button("Download gradebook.csv", () => downloadBase64("gradebook.csv", book.content), "far"),
    ),
    element("div", { className: "scrolls", tabIndex: 0 }, table(book.table, "gradebook")),
    hint(
      "A blank has no marked hand-in. If a lesson is in two weeks, your own mark counts, or else the better one.",
    ),
  );
}
