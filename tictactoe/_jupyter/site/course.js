// What the course's server does for JupyterLab, done in the page: the static site has no server.
// It follows page.js, which has `wrap` and `setUps`.
"use strict";

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const LOADING = "Python is loading. You can read meanwhile: a cell that you run will wait for it.";
const NOT_LOADED =
  "Python has still not loaded. Check your connection, and reload the page. Your work is saved.";
const NOT_STOPPED =
  "The cell has not stopped yet. Kernel ▸ Restart Kernel ends it, and keeps what you wrote.";
const CRASHED =
  "Python has crashed, which a recursion with no end can cause. " +
  "Kernel ▸ Restart Kernel starts it again, and keeps what you wrote.";

/** As in server.py: a widget's link dies with its kernel, and would hide its picture. */
function dropWidgetViews(model) {
  if (Array.isArray(model?.content?.cells)) {
    delete model.content.metadata?.widgets;
    for (const cell of model.content.cells) {
      for (const output of cell.outputs ?? []) delete output.data?.[WIDGET_VIEW];
    }
  }
  return model;
}

function keepPictures(contents) {
  wrap(contents, "save", (save, path, model) => save(path, dropWidgetViews(structuredClone(model))));
  wrap(contents, "get", async (get, ...args) => dropWidgetViews(await get(...args))); // an upload
}

/** Save at once where the next autosave might be too late. */
function saveInTime(app) {
  const saveAll = () => {
    const contexts = [...app.shell.widgets("main")].map((panel) => panel.context);
    return Promise.all(contexts.filter((each) => each?.model.dirty).map((each) => each.save()));
  };
  document.addEventListener("visibilitychange", saveAll);
  wrap(app.commands, "execute", (execute, id, args) =>
    id.endsWith(":download") ? saveAll().then(() => execute(id, args)) : execute(id, args),
  );
  navigator.storage?.persist?.(); // ask the browser not to clear the work to make room
}

/** The page's half of kernel/browser.py: each request has a lifeline, which an interrupt cuts. */
function allowInterrupts(kernel, lifelines) {
  const renew = () => lifelines.set(kernel.id, URL.createObjectURL(new Blob()));
  if (!lifelines.has(kernel.id)) renew();
  wrap(kernel, "sendShellMessage", (send, message, ...rest) => {
    message.metadata = { ...message.metadata, lifeline: lifelines.get(kernel.id) };
    return send(message, ...rest);
  });
  wrap(kernel, "interrupt", (interrupt) => {
    URL.revokeObjectURL(lifelines.get(kernel.id));
    renew();
    return interrupt();
  });
}

/** Keep a line for the kernel in `notices` while it loads, or does not obey an interrupt. */
function explainWaits(kernel, notices) {
  let timer;
  const say = (text, later, seconds) => {
    clearTimeout(timer);
    notices.set(kernel, text);
    if (later) timer = setTimeout(() => notices.set(kernel, later), 1000 * seconds);
  };
  say(LOADING, NOT_LOADED, 180);
  kernel.statusChanged.connect((_, status) => {
    if (status === "restarting") say(LOADING, NOT_LOADED, 180);
    if (status === "idle" || status === "dead") say("");
  });
  wrap(kernel, "interrupt", (interrupt) => {
    if (kernel.status === "busy") say("", NOT_STOPPED, 4);
    return interrupt();
  });
}

/** A browser's stack can overflow before Python's does. Only the kernel's worker hears of it. */
function explainCrashes(app, notices) {
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => {
        const kernel = app.shell.currentWidget?.sessionContext?.session?.kernel;
        if (kernel && data?._logMessage?.data?.includes("fatal error")) notices.set(kernel, CRASHED);
      });
    }
  };
}

/** A cell that is run before the lesson has a kernel would be passed over. */
function waitForKernel(app) {
  wrap(app.commands, "execute", (execute, id, args) => {
    const session = app.shell.currentWidget?.sessionContext;
    const tooSoon = /^(notebook|runmenu):run/.test(id) && session && !session.isReady;
    return tooSoon ? session.ready.then(() => execute(id, args)) : execute(id, args);
  });
}

function showNotices(app, notices) {
  const line = Object.assign(document.createElement("div"), { id: "ttt-notice", role: "status" });
  document.body.append(line);
  setInterval(() => {
    const session = app.shell.currentWidget?.sessionContext;
    const starting = session && !session.isReady ? LOADING : "";
    const text = notices.get(session?.session?.kernel) ?? starting;
    if (line.textContent !== text) line.textContent = text;
  }, 250);
}

/** Keep the lesson in the address, so that a reload or a bookmark comes back to it. */
function followInAddress(app) {
  setInterval(() => {
    const path = app.shell.currentWidget?.context?.path;
    const query = `?path=${encodeURIComponent(path)}`;
    if (path && location.search !== query) history.replaceState(null, "", query);
  }, 500);
}

setUps.push((app) => {
  const { contents, kernels } = app.serviceManager;
  const [lifelines, notices] = [new Map(), new WeakMap()];
  keepPictures(contents);
  saveInTime(app);
  followInAddress(app);
  waitForKernel(app);
  explainCrashes(app, notices);
  showNotices(app, notices);
  wrap(kernels, "connectTo", (connectTo, options) => {
    const kernel = connectTo(options);
    allowInterrupts(kernel, lifelines);
    explainWaits(kernel, notices);
    return kernel;
  });
});
