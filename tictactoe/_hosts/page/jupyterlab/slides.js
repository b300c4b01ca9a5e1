// What a slide show needs beyond its extension: a clicker, and outputs that stay in view.

import { currentNotebook, wrap } from "./hooks.js";

const DECK_SETTINGS = "jupyterlab-slideshow:plugin";
const FORWARD = { direction: "down", alternate: "forward" };
const BACK = { direction: "up", alternate: "back" };
const SMALLEST = 0.6; // of a slide's usual size. Beyond that it scrolls.

const isPresenting = () => "jpDeckMode" in document.body.dataset;
const cellsOnSlide = () => [...document.querySelectorAll(".jp-Cell.jp-deck-mod-onscreen")];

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

/** @type {(app: Lab) => void} Shift+Enter in a slide's last cell shows its output. Again, it goes on. */
function showVerdictFirst(app) {
  let justRun = "";
  const run = (/** @type {KeyboardEvent} */ event) => {
    const cell = currentNotebook(app)?.content.activeCell;
    if (!isPresenting() || event.key !== "Enter" || !event.shiftKey) return;
    if (cell?.model.type !== "code" || cell.node !== cellsOnSlide().at(-1)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const state = cell.model.id + cell.model.sharedModel.getSource();
    const isAgain = state === justRun;
    justRun = isAgain ? "" : state;
    app.commands.execute(isAgain ? "deck:go" : "notebook:run-cell", isAgain ? FORWARD : {});
  };
  window.addEventListener("keydown", run, true);
}

/** @type {(app: Lab) => void} A solved exercise is longer than its starter, so its slide may have to shrink. */
function shrinkToFit(app) {
  let isClicked = false; // what a click opens is scrolled to, so that buttons stay where they are
  const fit = () => {
    const cells = cellsOnSlide();
    if (isClicked || !cells.length) return;
    const { style } = document.body;
    for (let scale = 1; scale >= SMALLEST; scale -= 0.025) {
      style.setProperty("--slide-scale", `${scale}`);
      const top = cells[0].getBoundingClientRect().top;
      if (cells[cells.length - 1].getBoundingClientRect().bottom - top <= innerHeight) return;
    }
  };
  const sizes = new ResizeObserver(() => requestAnimationFrame(fit));
  let first = cellsOnSlide()[0];
  const watchSlide = () => {
    if (first !== cellsOnSlide()[0]) {
      [first, isClicked] = [cellsOnSlide()[0], false];
      sizes.disconnect();
      for (const cell of cellsOnSlide()) sizes.observe(cell);
      fit();
    }
  };
  const turns = new MutationObserver(watchSlide);
  const startOrStop = () => {
    turns.disconnect();
    const node = isPresenting() && currentNotebook(app)?.content.node;
    if (node) turns.observe(node, { subtree: true, attributeFilter: ["class"] });
    watchSlide();
  };
  const isOnOutput = (/** @type {Event} */ { target }) =>
    target instanceof Element && Boolean(target.closest(".jp-OutputArea"));
  for (const kind of ["click", "keydown"]) {
    window.addEventListener(kind, (event) => (isClicked = isOnOutput(event)), true);
  }
  new MutationObserver(startOrStop).observe(document.body, {
    attributeFilter: ["data-jp-deck-mode"],
  });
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
  showVerdictFirst(app);
  shrinkToFit(app);
  revealOnSlides();
  startWithoutShow(app);
}
