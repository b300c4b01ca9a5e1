// Small pieces that the desk's views share.

import { button, element, openDialog } from "../dom.js";
import { notify, wordsOf } from "../notices.js";

/** @typedef {Node | string | false | null | undefined} Child */

/** @type {(text: string, control: HTMLElement) => HTMLElement} */
export const labelled = (text, control) => element("label", {}, `${text} `, control);

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => element("div", { className: "ttt-row" }, ...children);

/** @type {(text: string) => HTMLElement} */
export const hint = (text) => element("p", { className: "hint" }, text);

/** @type {(lines: string[]) => HTMLElement} */
export const list = (lines) => element("ul", {}, ...lines.map((line) => element("li", {}, line)));

/** @type {(rows: (string | number)[][], className: string) => HTMLElement} The first row has the headings. */
export function table([headings, ...rows], className) {
  /** @type {(tag: "th" | "td", cells: (string | number)[]) => HTMLElement} */
  const line = (tag, cells) => element("tr", {}, ...cells.map((c) => element(tag, {}, String(c))));
  const body = element("tbody", {}, ...rows.map((cells) => line("td", cells)));
  return element("table", { className }, element("thead", {}, line("th", headings)), body);
}

/** @type {(label: string, choices: [string, string][], chosen: string, take: (value: string) => unknown) => HTMLSelectElement} */
export function menu(label, choices, chosen, take) {
  const options = choices.map(([value, text]) => new Option(text, value, false, value === chosen));
  const select = element("select", { ariaLabel: label }, ...options);
  select.onchange = () => take(select.value);
  return select;
}

/** @type {(node: HTMLElement, ...children: Child[]) => void} The focus and the scrolling stay. */
export function redraw(node, ...children) {
  const describe = (/** @type {Element} */ each) =>
    each.id ||
    `${each.tagName} ${each.ariaLabel ?? each.closest("label")?.textContent ?? each.textContent}`;
  const { activeElement } = document;
  const focused = activeElement && node.contains(activeElement) && describe(activeElement);
  const scrolled = [...node.querySelectorAll(".scrolls")].map((e) => [e.scrollLeft, e.scrollTop]);
  node.replaceChildren(...element("div", {}, ...children).childNodes);
  for (const [n, each] of [...node.querySelectorAll(".scrolls")].entries())
    each.scrollTo(scrolled[n]?.[0] ?? 0, scrolled[n]?.[1] ?? 0);
  const controls = /** @type {HTMLElement[]} */ ([
    ...node.querySelectorAll("button, input, select"),
  ]);
  if (focused) controls.find((each) => describe(each) === focused)?.focus({ preventScroll: true });
}

/** @type {(question: string, consequence: string, verb: string, act: () => unknown) => void} */
export function confirmFirst(question, consequence, verb, act) {
  const go = () => {
    dialog.close();
    act();
  };
  const dialog = openDialog(question, element("p", {}, consequence), button(verb, go, "danger"));
  /** @type {HTMLElement} */ (dialog.lastElementChild).focus();
}

/** @type {(title: string, label: string, value: string, take: (text: string) => unknown) => void} */
export function askForText(title, label, value, take) {
  const input = element("input", { value, required: true, maxLength: 100, pattern: ".*\\S.*" });
  const form = element("form", {}, row(labelled(label, input), element("button", {}, "OK")));
  const dialog = openDialog(title, form);
  input.select();
  form.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    take(input.value.trim());
  };
}

/** @type {<Key extends string>(question: string, choices: Partial<Record<Key, string>>) => Promise<Key | "">} */
export const choose = (question, choices) =>
  new Promise((resolve) => {
    const buttons = Object.entries(choices).map(([key, text]) =>
      button(String(text), () => dialog.close(key)),
    );
    const dialog = openDialog(question, row(...buttons));
    dialog.addEventListener("close", () => resolve(/** @type {any} */ (dialog.returnValue)));
  });

/** @param {unknown} error */
export const complain = (error) => notify("error", { text: wordsOf(error) });
