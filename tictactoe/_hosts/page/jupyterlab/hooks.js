// Ways into JupyterLab, which the course adds to without being one of its extensions.

/**
 * Run `replacement(original, ...arguments)` in place of a method.
 * @template {Record<Name, (...args: any[]) => any>} Owner
 * @template {string} Name
 * @param {Owner} owner
 * @param {Name} name
 * @param {(original: Owner[Name], ...args: Parameters<Owner[Name]>) => unknown} replacement
 */
export function wrap(owner, name, replacement) {
  const original = /** @type {Owner[Name]} */ (owner[name].bind(owner));
  const wrapped = (/** @type {Parameters<Owner[Name]>} */ ...args) =>
    replacement(original, ...args);
  Object.assign(owner, { [name]: wrapped });
}

/** @type {(setUp: (app: Lab) => void) => void} JupyterLab shows itself before it opens anything. */
export function whenLabExists(setUp) {
  Object.defineProperty(window, "jupyterapp", {
    configurable: true,
    set(app) {
      Object.defineProperty(window, "jupyterapp", { value: app });
      setUp(app);
    },
  });
}

/** @param {any} widget @returns {widget is DocumentPanel} */
export const isDocument = (widget) => Boolean(widget?.context);

/** @param {any} widget @returns {widget is NotebookPanel} */
export const isNotebookPanel = (widget) =>
  Boolean(widget?.context?.model.cells && widget.sessionContext);

/** @type {(app: Lab) => DocumentPanel[]} */
export const openDocuments = (app) => [...app.shell.widgets("main")].filter(isDocument);

/** @type {(app: Lab) => NotebookPanel | undefined} */
export const currentNotebook = ({ shell }) =>
  isNotebookPanel(shell.currentWidget) ? shell.currentWidget : undefined;

/** @type {(panel: DocumentPanel) => Notebook} */
export const jsonOf = (panel) => /** @type {any} */ (panel.context.model.toJSON());

/** @type {(app: Lab, action: (panel: DocumentPanel) => void) => void} Once for each document. */
export function whenOpened(app, action) {
  const seen = new WeakSet();
  wrap(app.shell, "add", (add, widget, ...rest) => {
    add(widget, ...rest);
    if (isDocument(widget) && !seen.has(widget.context)) {
      seen.add(widget.context);
      action(widget);
    }
  });
}

/** @type {(app: Lab, action: () => void) => void} Now and whenever another tab comes to the front. */
export function whenInFront(app, action) {
  app.shell.currentChanged.connect(action);
  whenOpened(app, ({ context }) => {
    context.ready.then(action);
    context.pathChanged.connect(action);
  });
}
