// Tell a learner that a lesson has a newer version, or that a notebook is a copy of a lesson.

import { currentNotebook, jsonOf, whenInFront } from "../jupyterlab/hooks.js";
import {
  cleanCopy,
  identify,
  isBehind,
  lessonAt,
  nameOf,
  stamped,
  withWorkFrom,
} from "../lessons.js";
import { ownCells, signed } from "../notebook.js";
import { notify } from "../notices.js";
import { notebookModel } from "../work/models.js";

/** @typedef {import("./documents.js").Documents} Documents */

/** @type {(documents: Documents, course: Course, panel: NotebookPanel) => import("../notices.js").Notice | undefined} */
function offerFor(documents, course, panel) {
  const lesson = identify(course, jsonOf(panel));
  if (!lesson) return undefined;
  const [{ path }, name, stamp] = [lesson, nameOf(lesson), jsonOf(panel).metadata.tictactoe];
  if (!lessonAt(course, panel.context.path)) {
    const adopt = async () => notebookModel(path, signed(stamped(course, jsonOf(panel)), ""));
    return {
      text: `This is ${stamp?.student ? `${stamp.student}'s` : "a"} copy of ${name}. The course's links do not lead here.`,
      actions: {
        [`Make it my ${name}`]: () =>
          documents.replace(path, "upload", `This is now your ${name}.`, adopt),
      },
    };
  }
  if (panel.context.path !== path || !isBehind(stamp, lesson)) return undefined;
  const update = async () => {
    const newer = await cleanCopy(course, lesson);
    return notebookModel(path, withWorkFrom(jsonOf(panel), newer));
  };
  const work = ownCells(jsonOf(panel)).length ? ", with what you wrote in it" : "";
  const done = `This is the newer version${work}.`;
  return {
    text: `There is a newer version of ${name}.${work && " What you wrote goes with you."}`,
    actions: { "Get the newer version": () => documents.replace(path, "update", done, update) },
  };
}

/** @type {(documents: Documents, course: Course) => void} */
export function offerUpdates(documents, course) {
  const declined = new WeakSet();
  whenInFront(documents.app, () => {
    const panel = currentNotebook(documents.app);
    const offer =
      panel?.context.isReady && !declined.has(panel) && offerFor(documents, course, panel);
    notify("update", offer && { ...offer, onDismiss: () => declined.add(panel) });
  });
}
