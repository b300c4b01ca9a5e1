// The documents that are open in this tab: save them, and keep them in step with what is stored.

import { isNotebookPanel, openDocuments, whenOpened, wrap } from "../jupyterlab/hooks.js";
import { notify, wordsOf } from "../notices.js";
import { newModel, notebookModel } from "../work/models.js";

const SAVE_EVERY = 1500; // milliseconds
const MOST_NOTEBOOKS = 2; // each has a Python, which a small computer has little room for

export class Documents {
  /** @type {Map<string, string | undefined>} for each save under way, the version that it began from */
  #saving = new Map();
  /** @type {DocumentPanel[]} the one that was in front last comes last */
  #recent = [];

  /**
   * @param {Lab} app
   * @param {import("../work/work.js").Work} work
   */
  constructor(app, work) {
    this.app = app;
    this.work = work;
    whenOpened(app, (panel) => this.#adopt(panel));
    app.shell.currentChanged.connect((_, { newValue }) => {
      const panel = openDocuments(app).find((each) => each === newValue);
      this.#recent = [
        ...this.#recent.filter((each) => each !== panel && !each.isDisposed),
        ...(panel ? [panel] : []),
      ];
    });
    work.onOpenElsewhere = (path) => this.#giveWay(path);
    work.onChangeElsewhere = (path) => this.reload(path);
    // JupyterLab's own autosave slows down after a slow save, and can be switched off.
    setInterval(() => this.saveAll(), SAVE_EVERY);
    document.addEventListener("visibilitychange", () => this.saveAll());
    addEventListener("blur", () => this.saveAll());
  }

  /** @type {(path: string) => DocumentPanel[]} */
  #showing = (path) => openDocuments(this.app).filter(({ context }) => context.path === path);

  /** @type {(path: string) => Promise<DocumentPanel | undefined>} */
  open = (path) => this.app.commands.execute("docmanager:open", { path });

  saveAll() {
    const contexts = new Set(openDocuments(this.app).map((panel) => panel.context));
    const changed = [...contexts].filter(
      (each) => each.isReady && each.model.dirty && each.canSave,
    );
    return Promise.allSettled(changed.map((context) => context.save()));
  }

  /** @type {(panel: DocumentPanel) => void} */
  #adopt(panel) {
    const context = /** @type {any} */ (panel.context);
    /** @type {Promise<unknown>} */
    let turn = Promise.resolve();
    wrap(context, "_save", (save) => {
      const saved = turn.then(() => context.isDisposed || save());
      turn = saved.catch(() => {});
      return saved;
    });
    // This is where "File Changed" would ask. `Work` keeps both versions instead.
    context._maybeSave = async (/** @type {Partial<Model>} */ options) => {
      const { path } = context;
      this.#saving.set(path, context.contentsModel?.last_modified);
      try {
        const { isOutrun, ...saved } = /** @type {any} */ (
          await this.app.serviceManager.contents.save(path, options)
        );
        return isOutrun ? context.contentsModel : saved;
      } finally {
        this.#saving.delete(path);
      }
    };
    notify(`elsewhere ${context.path}`);
    this.work.announceOpening(context.path);
    if (isNotebookPanel(panel)) this.#closeOldNotebooks(panel);
  }

  /** @type {(path: string, model: Model) => Promise<void>} For the drive. */
  async store(path, model) {
    const isFromEditor = this.#saving.has(path);
    const { isWritten } = await this.work.write(path, {
      model,
      cause: "edit",
      base: this.#saving.get(path),
    });
    if (!isWritten) Object.assign(model, { isOutrun: true });
    if (!isFromEditor) this.reload(path);
  }

  /** @type {(path: string) => Promise<void>} For the drive. */
  async remove(path) {
    const { kept } = await this.work.write(path, { cause: "delete" });
    if (kept) this.offerUndo(`${path} was deleted. It is in Earlier versions.`, kept);
  }

  /** @type {(text: string, version?: number) => void} */
  offerUndo(text, version) {
    notify("files", {
      text,
      actions: version ? { Undo: () => this.restore(version, "That is undone.") } : {},
    });
  }

  /** @type {(path: string, cause: Cause, text: string, make: () => Promise<Model>) => Promise<void>} */
  async replace(path, cause, text, make) {
    try {
      await this.saveAll();
      const { kept } = await this.work.writeInFolders(path, { model: await make(), cause });
      await this.reload(path);
      await this.open(path);
      this.offerUndo(kept ? `${text} What was there is in Earlier versions.` : text, kept);
    } catch (error) {
      notify("files", { text: `Nothing was changed. ${wordsOf(error)}` });
    }
  }

  /** @type {(version: number, text: string) => Promise<void>} */
  async restore(version, text) {
    const reading = this.work.readVersion(version);
    const path = await reading.then(
      (model) => model.path,
      () => "",
    );
    await this.replace(path, "restore", text, () => reading);
  }

  /** @type {(path: string) => Promise<void>} Show what is stored now. A notebook gets a new Python. */
  async reload(path) {
    const [panel] = this.#showing(path);
    this.app.commands.execute("filebrowser:refresh");
    if (!panel) return;
    const { context } = panel;
    await context.ready;
    if ((await this.work.read(path))?.last_modified === context.contentsModel?.last_modified)
      return;
    if (!isNotebookPanel(panel) && (await this.work.read(path))) {
      await this.#keepUnsaved(panel);
      await context.revert();
    } else if (await this.#close(panel, () => this.#keepUnsaved(panel))) {
      if (await this.app.serviceManager.contents.get(path).catch(() => null)) await this.open(path);
    }
  }

  /** @type {(panel: DocumentPanel) => Promise<unknown>} */
  async #keepUnsaved({ context }) {
    const { path, model: document } = context;
    if (!document.dirty) return;
    const isNotebook = context.contentsModel?.type === "notebook";
    const model = isNotebook
      ? notebookModel(path, /** @type {any} */ (document.toJSON()))
      : newModel(path, "text", document.toString());
    return this.work.write(path, { model, cause: "other tab", isOnlyHistory: true });
  }

  #closing = new WeakSet();

  /** @type {(panel: DocumentPanel, keep: () => Promise<unknown>) => Promise<boolean>} False if that has begun already. */
  async #close({ context }, keep) {
    if (this.#closing.has(context)) return false;
    this.#closing.add(context);
    const views = this.#showing(context.path);
    for (const view of views) view.node.inert = true; // nothing may be typed after the last save
    await context.ready;
    if (!context.sessionContext.hasNoKernel) await context.sessionContext.shutdown();
    await keep();
    for (const view of views) view.dispose();
    return true;
  }

  /** @type {(path: string) => Promise<void>} A file is edited in one tab at a time: the latest. */
  async #giveWay(path) {
    const [panel] = this.#showing(path);
    if (!panel || !(await this.#close(panel, () => this.saveAll()))) return;
    const text = `${path} is now open in another tab, with all your work. It can be in only one at a time.`;
    notify(`elsewhere ${path}`, { text, actions: { "Open it here": () => this.open(path) } });
  }

  /** @type {(newest: DocumentPanel) => void} One that is still running a cell is left alone. */
  #closeOldNotebooks(newest) {
    const others = openDocuments(this.app).filter(
      (each) => isNotebookPanel(each) && each.context !== newest.context,
    );
    others.sort((a, b) => this.#recent.indexOf(b) - this.#recent.indexOf(a));
    for (const panel of others.slice(MOST_NOTEBOOKS - 1)) {
      const isBusy = panel.context.sessionContext.session?.kernel?.status === "busy";
      if (!isBusy) this.#close(panel, () => this.saveAll());
    }
  }
}
