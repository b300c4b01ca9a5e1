// A table whose buttons are one stop for Tab, and are reached by the arrow keys.

import { element } from "../dom.js";

/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {string} className
 * @param {(string | Node)[]} headings
 * @param {(string | Node)[][]} rows each starts with its own heading
 */
export function grid(className, headings, rows) {
  const head = headings.map((text) => element("th", { scope: "col" }, element("span", {}, text)));
  const lines = rows.map(([first, ...cells]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, first),
      ...cells.map((c) => element("td", {}, c)),
    ),
  );
  const body = element("tbody", {}, ...lines);
  const buttons = [...body.querySelectorAll("button")];
  const stopAt = (/** @type {EventTarget | null} */ chosen) => {
    for (const each of buttons) each.tabIndex = each === chosen ? 0 : -1;
  };
  stopAt(buttons.find((each) => each.ariaCurrent) ?? buttons[0]);
  body.addEventListener("focusin", ({ target }) => stopAt(target));
  body.onkeydown = (event) => {
    const cell = /** @type {HTMLElement} */ (event.target).closest("td, th");
    const step = STEPS[event.key];
    if (!step || !(cell instanceof HTMLTableCellElement)) return;
    event.preventDefault();
    let [i, j] = [lines.findIndex((line) => line.contains(cell)), cell.cellIndex];
    do [i, j] = [i + step[0], j + step[1]];
    while (lines[i]?.cells[j] && !lines[i].cells[j].querySelector("button"));
    lines[i]?.cells[j]?.querySelector("button")?.focus();
  };
  return element(
    "table",
    { className: `grid ${className}` },
    element("thead", {}, element("tr", {}, ...head)),
    body,
  );
}
