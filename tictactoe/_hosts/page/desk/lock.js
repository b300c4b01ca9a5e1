// What anybody sees first, so that the next person at this browser sees no marks.

import { button, element } from "../dom.js";
import { confirmFirst, hint, labelled, redraw, row } from "./parts.js";

/** @typedef {import("./vault.js").Vault} Vault */

/** @param {Vault} vault */
export const eraseButton = (vault) =>
  button("Erase everything", () =>
    confirmFirst(
      "Erase every class from this browser?",
      "All names, hand-ins, marks and comments go for good, unless you have an export. Students' own work on the lessons stays.",
      "Erase",
      () => vault.erase().then(() => location.reload()),
    ),
  );

/** @type {(vault: Vault, place: HTMLElement) => Promise<void>} Ends once the vault is open. */
export async function unlock(vault, place) {
  const lock = await vault.lock();
  if (lock && !lock.hasPassword) return void (await vault.unlock(""));
  const field = () => element("input", { type: "password", required: true, autocomplete: "off" });
  const [password, again, wrong] = [
    field(),
    field(),
    element("p", { className: "trouble", role: "alert" }),
  ];
  const submit = element("button", { className: "main" }, "Open the desk");
  const form = element("form", { className: "lock" });
  await new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (!lock && password.value !== again.value) wrong.textContent = "The two passwords differ.";
      else if (await vault.unlock(password.value)) resolve(null);
      else wrong.textContent = "That is not the password.";
    };
    const first = () => [
      element("h2", {}, "Mark a class's notebooks, with nothing to install"),
      element(
        "p",
        {},
        "Drop the hand-ins, and get marks, a feedback page for each student, and a gradebook. Everything stays in this browser.",
      ),
      element(
        "p",
        {},
        "Choose a password, so that nobody else who uses this browser can see the marks. It cannot be recovered.",
      ),
      row(labelled("Password", password), labelled("Once more", again), submit),
      wrong,
      button("Nobody else uses this browser: go on without one", () =>
        vault.unlock("").then(resolve),
      ),
    ];
    const later = () => [
      element("h2", {}, "The desk is locked"),
      row(labelled("Password", password), submit),
      wrong,
      hint("If you have forgotten it, erase the desk, and restore your last export."),
      eraseButton(vault),
    ];
    form.append(...(lock ? later() : first()));
    redraw(place, form);
    password.focus();
  });
}
