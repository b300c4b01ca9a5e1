// Python has one week open, so the desk does one thing at a time. A bar says what.

import { button, element } from "../dom.js";
import { notify } from "../notices.js";
import { complain } from "./parts.js";

export class Jobs {
  #text = element("span");
  #meter = element("progress", { ariaLabel: "Progress" });
  #last = Promise.resolve();
  #waiting = 0;
  #isLong = false;

  /** @param {import("./python.js").Python} python */
  constructor(python) {
    this.stop = button("Stop", () => python.call("stop"));
    this.node = element(
      "div",
      { id: "job", role: "status", hidden: true },
      this.#meter,
      this.#text,
      this.stop,
    );
    python.on.progress = (text) => this.say(text);
  }

  /** @type {(text: string, share?: number) => void} */
  say(text, share) {
    this.#text.textContent = text;
    if (share !== undefined) this.#meter.value = share;
  }

  /**
   * Do this after what is already being done. During a long job, which can be stopped, it is refused.
   * @type {(text: string, work: () => Promise<unknown>, isLong?: boolean) => Promise<void>}
   */
  async run(text, work, isLong = false) {
    if (this.#isLong) return complain("Wait until the desk has finished, or press Stop.");
    this.#isLong = isLong;
    this.#waiting++;
    this.node.hidden = false;
    this.#last = this.#last.then(async () => {
      notify("error");
      notify("restored");
      this.#meter.removeAttribute("value");
      this.stop.hidden = !isLong;
      this.say(text);
      if (isLong) this.stop.focus();
      await work().catch(complain);
      if (isLong) this.#isLong = false;
      this.node.hidden = --this.#waiting === 0;
    });
    await this.#last;
  }
}
