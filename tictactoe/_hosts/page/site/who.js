// Ask who is working.

import { button, element } from "../dom.js";
import {
  everybody,
  LONGEST_NAME,
  ownFiles,
  rename,
  studentCalled,
  tidyName,
} from "../work/students.js";

/** @typedef {Awaited<ReturnType<typeof import("./opening.js").openStorage>>} Storage */

/** @type {(label: string, action: string, take: (name: string) => unknown, value?: string) => HTMLFormElement} */
export function nameForm(label, action, take, value = "") {
  const input = element("input", {
    required: true,
    maxLength: LONGEST_NAME,
    autocomplete: "off",
    value,
  });
  const form = element(
    "form",
    { className: "ttt-row" },
    element("label", {}, `${label} `, input),
    element("button", {}, action),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    input.value = tidyName(input.value);
    if (input.reportValidity()) take(input.value);
  };
  return form;
}

/** @type {(storage: Storage, done: (student: Student) => unknown) => Promise<HTMLElement>} */
export async function whoIsWorking({ database, workOf }, done) {
  const students = await everybody(database);
  const named = students.filter(({ name }) => name).sort((a, b) => a.name.localeCompare(b.name));
  const unclaimed = students.filter(({ name }) => !name).map(workOf);
  const box = element("div", { className: "ttt-who" });

  /** @type {(name: string) => Promise<unknown>} */
  const take = async (name) => {
    const startOwn = async () => done(await studentCalled(database, name));
    for (const work of unclaimed) {
      const paths = (await ownFiles(work)).map(({ path }) => path);
      if (!paths.length) continue;
      const yes = button("Yes, it is mine", async () => done(await rename(work, name)));
      const question = `This browser has work with no name on it: ${paths.join(", ")}. Is it yours, ${name}?`;
      box.replaceChildren(
        element("p", {}, question),
        element(
          "div",
          { className: "ttt-row" },
          yes,
          button("No, it is somebody else's", startOwn),
        ),
      );
      return yes.focus();
    }
    return startOwn();
  };
  const buttons = named.map((student) => button(student.name, () => done(student)));
  for (const work of unclaimed) {
    if ((await ownFiles(work)).length)
      buttons.push(button("Work with no name", () => done(work.student)));
  }
  if (buttons.length) box.append(element("div", { className: "ttt-row" }, ...buttons));
  box.append(
    nameForm(
      buttons.length ? "Or a new name, first and last:" : "Your first and last name:",
      "That's me",
      take,
    ),
  );
  return box;
}
