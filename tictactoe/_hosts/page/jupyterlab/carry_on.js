// A saved lesson looks as if it had run, but a new Python knows none of it. So run it again.

import { exerciseIn, joined, ownCells, passedIn } from "../notebook.js";
import { notify } from "../notices.js";
import {
  currentNotebook,
  isNotebookPanel,
  jsonOf,
  whenInFront,
  whenOpened,
  wrap,
} from "./hooks.js";

/** @typedef {import("@jupyterlab/cells").CodeCell} CodeCell */

const RUNS_SOME = /^(notebook:run-cell|notebook:run-all-below|runmenu:run$)/;
const RUNS_ANY = /^(notebook|runmenu):run/;
const RAN_AWAY = /KeyboardInterrupt|Interrupt|MemoryError|too much output/;

/** @type {WeakMap<NotebookPanel, Resumption>} */
const lessons = new WeakMap();

/** What one open lesson's Python has still to run. */
class Resumption {
  /** @type {Set<string>} the ids of cells that are from before this Python */
  stale = new Set();
  /** @type {Promise<boolean> | undefined} */
  running;
  isOffered = false;

  /**
   * @param {NotebookPanel} panel
   * @param {() => void} changed
   */
  constructor(panel, changed) {
    this.panel = panel;
    this.changed = changed;
    this.reset();
    const { sessionContext } = panel;
    sessionContext.statusChanged.connect(
      (_, status) => status.endsWith("restarting") && this.reset(),
    );
    sessionContext.kernelChanged.connect((_, { oldValue }) => oldValue && this.reset());
  }

  get cells() {
    const code = this.panel.content.widgets.filter((cell) => cell.model.type === "code");
    return /** @type {CodeCell[]} */ (code);
  }

  reset() {
    if (this.panel.isDisposed) return;
    const notebook = jsonOf(this.panel);
    const isStamped = Boolean(notebook.metadata.tictactoe?.lesson);
    // A cell with no count was never run, or never ended, unless all the outputs were cleared.
    const ended = this.cells.filter((cell) => cell.model.executionCount !== null);
    const wasCleared =
      !ended.length && notebook.cells.some((cell) => exerciseIn(joined(cell.source)));
    this.stale = new Set((wasCleared ? this.cells : ended).map((cell) => cell.model.id));
    const hasWork = passedIn(notebook).length > 0 || (isStamped && ownCells(notebook).length > 0);
    this.isOffered = hasWork && this.stale.size > 0;
    this.changed();
  }

  /** @type {(id: unknown) => void} */
  noteRun(id) {
    this.stale.delete(String(id));
    if (id && this.isOffered) {
      this.isOffered = false;
      this.changed();
    }
  }

  /** The exercise after the last one that has passed, or else the last cell. */
  nextExercise() {
    const passed = passedIn(jsonOf(this.panel));
    const names = this.cells.map((cell) => exerciseIn(cell.model.sharedModel.source));
    const last = names.findLastIndex((name) => name && passed.includes(name));
    const firstOpen = names.findIndex((name) => name && !passed.includes(name));
    const next = names.findIndex((name, n) => name && n > last);
    return this.cells[next >= 0 ? next : firstOpen] ?? this.cells.at(-1);
  }

  /** @type {(target: import("@jupyterlab/cells").Cell) => CodeCell[]} */
  staleAbove(target) {
    const { widgets } = this.panel.content;
    const above = new Set(widgets.slice(0, widgets.indexOf(target)));
    return this.cells.filter(
      (cell) => above.has(cell) && this.stale.has(cell.model.id) && !ranAway(cell),
    );
  }

  /** @type {(target: import("@jupyterlab/cells").Cell) => Promise<boolean>} False if interrupted. */
  catchUp(target) {
    this.running ??= this.runInTurn(this.staleAbove(target)).finally(() => {
      this.running = undefined;
      this.changed();
    });
    this.isOffered = false;
    this.changed();
    return this.running;
  }

  /** @type {(cells: CodeCell[]) => Promise<boolean>} One by one, as an error would end Run All. */
  async runInTurn(cells) {
    const { sessionContext } = this.panel;
    await sessionContext.ready;
    for (const cell of cells.filter((each) => !each.isDisposed)) {
      const kind = /** @type {typeof import("@jupyterlab/cells").CodeCell} */ (cell.constructor);
      const reply = await kind.execute(cell, sessionContext).catch(() => null);
      if (
        reply === null ||
        (reply && "ename" in reply.content && /Interrupt/.test(reply.content.ename))
      ) {
        return false;
      }
    }
    return true;
  }
}

/** @type {(cell: CodeCell) => boolean} A cell that had to be stopped is not run again unasked. */
const ranAway = (cell) =>
  /** @type {Output[]} */ (cell.model.outputs.toJSON()).some((output) =>
    RAN_AWAY.test(output.ename ?? joined(output.text).slice(-300)),
  );

/** @type {(panel: NotebookPanel, cell: import("@jupyterlab/cells").Cell) => Promise<void>} */
async function show({ content }, cell) {
  content.deselectAll();
  content.activeCellIndex = content.widgets.indexOf(cell);
  await content.scrollToCell(cell, "center");
}

/** @type {(panel: NotebookPanel, exercise?: string) => Promise<void>} */
export async function carryOn(panel, exercise) {
  await Promise.all([panel.context.ready, panel.revealed]);
  const lesson = lessons.get(panel);
  const named = lesson?.cells.find(
    (cell) => exercise && exerciseIn(cell.model.sharedModel.source) === exercise,
  );
  const target = named ?? lesson?.nextExercise();
  if (!lesson || !target) return;
  await show(panel, target);
  const isWhole = await lesson.catchUp(target);
  // The outputs above have changed their heights. A learner who has moved on is left there.
  if (isWhole && panel.content.activeCell === target) await show(panel, target);
}

/** @type {(app: Lab) => void} */
function showOffer(app) {
  const panel = currentNotebook(app);
  const lesson = panel && lessons.get(panel);
  const working = lesson?.running && {
    text: "Running the cells above first, so that Python knows them.",
  };
  const offer = panel &&
    lesson?.isOffered && {
      text: "Your work is here, but Python has yet to run it.",
      actions: { "Carry on": () => carryOn(panel) },
      onDismiss: () => Object.assign(lesson, { isOffered: false }),
    };
  notify("carry on", working || offer);
}

/** @type {(app: Lab) => void} */
export function helpToCarryOn(app) {
  whenInFront(app, () => showOffer(app));
  whenOpened(app, async (panel) => {
    await panel.context.ready;
    if (!isNotebookPanel(panel) || !isLesson(panel)) return;
    const lesson = new Resumption(panel, () => showOffer(app));
    lessons.set(panel, lesson);
    showOffer(app);
    lockExercises(panel);
    const listen = () =>
      panel.sessionContext.session?.kernel?.anyMessage.connect((_, { msg }) => {
        if (msg.header.msg_type === "execute_request") lesson.noteRun(msg.metadata.cellId);
      });
    listen();
    panel.sessionContext.kernelChanged.connect(listen);
  });
  let latest = {};
  wrap(app.commands, "execute", (execute, id, args) => {
    const panel = currentNotebook(app);
    if (!panel || !RUNS_ANY.test(id)) return execute(id, args);
    const [lesson, cell] = [lessons.get(panel), panel.content.activeCell];
    if (lesson && cell?.model.type === "code" && RUNS_SOME.test(id)) {
      if (lesson.running || lesson.staleAbove(cell).length) {
        const mine = {};
        latest = mine; // an impatient second Shift+Enter must not run the next cell too
        return lesson.catchUp(cell).then(async (isWhole) => {
          if (!isWhole || latest !== mine || panel !== currentNotebook(app)) return;
          await show(panel, cell);
          return app.commands.execute(id, args);
        });
      }
    }
    // A cell that is run before the lesson has a kernel would be passed over.
    const { sessionContext } = panel;
    return sessionContext.isReady
      ? execute(id, args)
      : sessionContext.ready.then(() => execute(id, args));
  });
}

/** @type {(panel: NotebookPanel) => boolean} Lessons have always ended with this call. */
function isLesson(panel) {
  const { metadata, cells } = jsonOf(panel);
  return (
    Boolean(metadata.tictactoe?.lesson) ||
    cells.some((cell) => /^passed_so_far\(/m.test(joined(cell.source)))
  );
}

/** @type {(panel: NotebookPanel) => void} A lesson from before stamps did not lock its exercises. */
function lockExercises(panel) {
  if (jsonOf(panel).metadata.tictactoe?.version) return;
  for (const { model } of panel.content.widgets) {
    const isExercise = model.type === "code" && exerciseIn(model.sharedModel.source);
    if (isExercise && model.getMetadata("deletable") === undefined)
      model.setMetadata("deletable", false);
  }
}
