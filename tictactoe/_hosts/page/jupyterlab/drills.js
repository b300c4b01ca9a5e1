// Keep in a lesson's file which drills were mastered. Running their cells again cannot redo that.

import { MASTERED, VERDICT } from "../notebook.js";
import { isNotebookPanel, whenOpened } from "./hooks.js";

/** @type {(app: Lab) => void} */
export function keepMastery(app) {
  whenOpened(app, (panel) => {
    if (!isNotebookPanel(panel)) return;
    panel.sessionContext.iopubMessage.connect((_, { content }) => {
      const verdict = /** @type {any} */ (content).data?.[VERDICT];
      if (verdict?.status !== "mastered") return;
      const earlier = panel.model?.getMetadata(MASTERED) ?? [];
      panel.model?.setMetadata(MASTERED, [...new Set([...earlier, verdict.exercise])]);
    });
  });
}
