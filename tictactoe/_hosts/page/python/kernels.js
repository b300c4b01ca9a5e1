// The page's side of each kernel: interrupt it, and say why it is not answering.

import { currentNotebook, whenInFront, wrap } from "../jupyterlab/hooks.js";
import { notify } from "../notices.js";
import { hasFailed } from "./downloads.js";

const LOADING = "Python is loading. You can read meanwhile: a cell that you run will wait for it.";
const RESTART = "Restart Kernel ends it, and keeps what you wrote.";
const NOT_STOPPED = `The cell has not stopped yet. ${RESTART}`;
const CRASHED =
  "Python has crashed, which a recursion with no end can cause. " +
  "Restart Kernel starts it again, and keeps what you wrote.";

/** @type {(kernel: Kernel, lifelines: Map<string, string>) => void} See limits.js for the other half. */
function allowInterrupts(kernel, lifelines) {
  const renew = () => lifelines.set(kernel.id, URL.createObjectURL(new Blob()));
  if (!lifelines.has(kernel.id)) renew();
  wrap(kernel, "sendShellMessage", (send, message, ...rest) => {
    message.metadata = { ...message.metadata, lifeline: String(lifelines.get(kernel.id)) };
    return send(message, ...rest);
  });
  wrap(kernel, "interrupt", (interrupt) => {
    URL.revokeObjectURL(String(lifelines.get(kernel.id)));
    renew();
    return interrupt();
  });
}

/** @type {(app: Lab, pool: import("./pool.js").Pool) => void} */
export function superviseKernels(app, pool) {
  /** @type {Map<string, string>} */
  const lifelines = new Map();
  /** @type {Map<string, string>} what to say, by the kernel's id */
  const troubles = new Map();
  let said = "";
  const refresh = () => {
    const session = currentNotebook(app)?.sessionContext;
    const id = session?.session?.kernel?.id;
    const trouble = id ? troubles.get(id) : session && !session.isReady ? LOADING : "";
    const text = (trouble === LOADING && hasFailed() ? "" : trouble) ?? "";
    if (text === said) return;
    said = text;
    const restart = { "Restart Kernel": () => session?.restartKernel() };
    notify(
      "kernel",
      Boolean(text) && { text, isUrgent: true, actions: text === LOADING ? {} : restart },
    );
  };
  whenInFront(app, refresh);
  setInterval(refresh, 250);
  pool.onCrash = (id) => troubles.set(id, CRASHED);

  wrap(app.serviceManager.kernels, "connectTo", (connectTo, options) => {
    const kernel = connectTo(options);
    let timer = 0;
    if (!troubles.has(kernel.id)) troubles.set(kernel.id, LOADING);
    allowInterrupts(kernel, lifelines);
    kernel.statusChanged.connect((_, status) => {
      if (status === "busy") return;
      clearTimeout(timer);
      troubles.set(kernel.id, status === "restarting" ? LOADING : "");
      if (status === "idle") pool.prepareSpare();
    });
    wrap(kernel, "interrupt", (interrupt) => {
      clearTimeout(timer);
      if (kernel.status === "busy")
        timer = window.setTimeout(() => troubles.set(kernel.id, NOT_STOPPED), 4000);
      return interrupt();
    });
    return kernel;
  });
}
