// What a slide show needs beyond its extension: a clicker, and outputs that stay in view.

import { wrap } from "./hooks.js";

const DECK_SETTINGS = "jupyterlab-slideshow:plugin";
const FORWARD = { direction: "down", alternate: "forward" };
const BACK = { direction: "up", alternate: "back" };

const isPresenting = () => "jpDeckMode" in document.body.dataset;

/** @type {(app: Lab) => void} A clicker sends Page Down and Page Up. Space is the show's own key, unless focus is lost. */
function obeyClicker(app) {
  const move = (/** @type {KeyboardEvent} */ event) => {
    const lostSpace = event.key === " " && event.target === document.body;
    const isOurs = lostSpace || event.key === "PageDown" || event.key === "PageUp";
    if (!isPresenting() || !isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const goesBack = lostSpace ? event.shiftKey : event.key === "PageUp";
    app.commands.execute("deck:go", goesBack ? BACK : FORWARD);
  };
  window.addEventListener("keydown", move, true);
}

/** When a click makes an output grow past the foot of a slide, scroll to what is new. */
function revealOnSlides() {
  /** @type {ResizeObserver} */
  let watcher;
  const watch = (/** @type {MouseEvent} */ { target }) => {
    const output = target instanceof Element && target.closest(".jp-Deck .jp-OutputArea");
    watcher?.disconnect();
    if (!(output instanceof HTMLElement)) return;
    let before = output.offsetHeight;
    watcher = new ResizeObserver(() => {
      const growth = output.offsetHeight - before;
      const hidden = output.getBoundingClientRect().bottom - innerHeight;
      before = output.offsetHeight;
      if (!before) watcher.disconnect(); // the show has moved on
      if (growth <= 0 || hidden <= 0) return;
      const newTop = output.getBoundingClientRect().bottom - growth;
      const distance = Math.min(hidden, growth, newTop - 0.1 * innerHeight);
      output.closest(".jp-WindowedPanel-outer")?.scrollBy(0, Math.max(0, distance));
    });
    watcher.observe(output);
  };
  document.addEventListener("click", watch, true);
}

/** @type {(app: Lab) => void} The show is a stored setting, so one that was left running would start again. */
function startWithoutShow({ serviceManager: { settings } }) {
  const ended = settings.save(DECK_SETTINGS, "{}").catch(console.warn);
  wrap(settings, "fetch", (fetch, ...args) => ended.then(() => fetch(...args)));
  wrap(settings, "list", (list, ...args) => ended.then(() => list(...args)));
}

/** @type {(app: Lab) => void} */
export function improveSlides(app) {
  obeyClicker(app);
  revealOnSlides();
  startWithoutShow(app);
}
