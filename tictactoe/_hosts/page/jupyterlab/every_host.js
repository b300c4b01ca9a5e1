// What the course adds to JupyterLab, on its server and on the static site alike.

import { helpToCarryOn } from "./carry_on.js";
import { setDefaults } from "./defaults.js";
import { keepMastery } from "./drills.js";
import { improveSlides } from "./slides.js";

/** @type {(app: Lab) => void} On a tablet, custom.css hides the file list. Closing it frees its room. */
function makeRoom(app) {
  const narrow = matchMedia("(width <= 900px)");
  const close = () => {
    const inLesson = document.activeElement?.closest(".jp-NotebookPanel");
    if (narrow.matches && inLesson) app.shell.collapseLeft();
  };
  narrow.addEventListener("change", close);
  document.addEventListener("focusin", close);
}

/** @type {(app: Lab) => void} */
export function adaptLab(app) {
  setDefaults(app);
  improveSlides(app);
  makeRoom(app);
  keepMastery(app);
  helpToCarryOn(app);
}
