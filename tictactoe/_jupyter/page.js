// What the course adds to JupyterLab's page, on its server and on the static site alike.
"use strict";

const DECK_SETTINGS = "jupyterlab-slideshow:plugin";
const FORWARD = { direction: "down", alternate: "forward" };
const BACK = { direction: "up", alternate: "back" };

/** Run `replacement(original, ...arguments)` in place of a method. */
function wrap(owner, name, replacement) {
  const original = owner[name].bind(owner);
  owner[name] = (...args) => replacement(original, ...args);
}

const isPresenting = () => "jpDeckMode" in document.body.dataset;

/** A clicker sends Page Down and Page Up. Space is the show's own key, unless focus is lost. */
function obeyClicker(app) {
  const move = (event) => {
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
  let watcher;
  const watch = ({ target }) => {
    const output = target.closest(".jp-Deck .jp-OutputArea");
    watcher?.disconnect();
    if (!output) return;
    let before = output.offsetHeight;
    watcher = new ResizeObserver(() => {
      const growth = output.offsetHeight - before;
      const hidden = output.getBoundingClientRect().bottom - innerHeight;
      before = output.offsetHeight;
      if (!before) watcher.disconnect(); // the show has moved on
      if (growth <= 0 || hidden <= 0) return;
      const newTop = output.getBoundingClientRect().bottom - growth;
      const distance = Math.min(hidden, growth, newTop - 0.1 * innerHeight);
      output.closest(".jp-WindowedPanel-outer").scrollBy(0, Math.max(0, distance));
    });
    watcher.observe(output);
  };
  document.addEventListener("click", watch, true);
}

/** The show is a stored setting, so one that was left running would start again. */
function startWithoutShow({ serviceManager: { settings } }) {
  const ended = settings.save(DECK_SETTINGS, "{}").catch(console.warn);
  for (const name of ["fetch", "list"]) {
    wrap(settings, name, (read, ...args) => ended.then(() => read(...args)));
  }
}

/** On a tablet, custom.css hides the file list. Closing it gives its room to the lesson. */
function makeRoom(app) {
  const narrow = matchMedia("(width <= 900px)");
  const close = () => {
    const inLesson = document.activeElement.closest(".jp-NotebookPanel");
    if (narrow.matches && inLesson) app.shell.collapseLeft();
  };
  narrow.addEventListener("change", close);
  document.addEventListener("focusin", close);
}

const setUps = [obeyClicker, revealOnSlides, startWithoutShow, makeRoom];

// JupyterLab sets this as it starts, before it opens a lesson.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    for (const setUp of setUps) setUp(app);
  },
});
