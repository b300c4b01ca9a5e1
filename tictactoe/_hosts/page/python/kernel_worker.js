// A kernel's worker. It starts Python our way, and then leaves it to JupyterLite's own kernel.

import { PyodideComlinkKernel } from "../vendor/kernel.js";
import createPyodideModule from "../vendor/pyodide.asm.js";
import { loadPyodide } from "../vendor/pyodide.js";
import { Libraries } from "./libraries.js";
import { limitMemory, paceMessages, signals } from "./limits.js";

const SLOW_IMPORTS = ["numpy", "matplotlib", "matplotlib.font_manager", "tictactoe.plots"];

/** @typedef {Awaited<ReturnType<import("./pool.js").Pool["essentials"]>>} Essentials */

/** @type {(essentials: Essentials) => Promise<import("pyodide").PyodideAPI>} */
function startPyodide({ module, stdlib, python }) {
  // Pyodide would fetch and compile its module again, and would only log a failure.
  const { fetch } = self;
  self.fetch = (address, options) =>
    String(address).endsWith(".wasm") ? Promise.resolve(new Response()) : fetch(address, options);
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const starting = WebAssembly.instantiate(module, imports);
      starting.catch(reject);
      return { module, instance: await starting };
    };
    loadPyodide({
      createPyodideModule,
      indexURL: import.meta.resolve("./"),
      packageBaseUrl: import.meta.resolve("./"),
      stdLibURL: URL.createObjectURL(stdlib),
      lockFileContents: JSON.stringify(python.lock),
      env: { HOME: "/home/pyodide", PYTHONSTARTUP: python.startup },
      stdout: () => {}, // a cell's own output goes another way
      stderr: () => {},
    }).then(resolve, reject);
  });
}

/** @type {(essentials: Essentials) => Promise<void>} */
async function start(essentials) {
  const { first, python } = essentials;
  const pyodide = await startPyodide(essentials);
  const { FS, _api: internals } = /** @type {typeof pyodide & {_api: any}} */ (pyodide);
  const libraries = new Libraries(FS, internals.sitePackages, python.libraries);
  for (const archive of first) libraries.unpack(await archive.arrayBuffer());
  pyodide.registerJsModule("course_worker", { libraries, signals });
  pyodide.setInterruptBuffer(/** @type {any} */ (signals));
  pyodide.runPython("import importlib; importlib.invalidate_caches(); import pyodide_kernel");
  // Before the learner's folder is mounted, as each import would look there first, which is slow.
  pyodide.runPython("import tictactoe.exercises.reports.report_panel, tictactoe.widgets.game");

  // The page refuses to rename one file over another, and could not tell Python so.
  const { rename } = FS;
  FS.rename = (from, to) => {
    const { exists, object } = FS.analyzePath(to);
    const replaces = exists && FS.isFile(object.mode) && FS.lookupPath(from, {}).node !== object;
    if (replaces) FS.unlink(to);
    rename(from, to);
  };
  let isTaken = false;
  self.addEventListener("message", async ({ data }) => {
    for (const module of data.warmUp ? SLOW_IMPORTS : []) {
      if (!isTaken) pyodide.runPython(`__import__("${module}") and None`);
      await new Promise((resume) => setTimeout(resume)); // a lesson may want this Python now
    }
  });
  Object.assign(PyodideComlinkKernel.prototype, {
    /** @this {PyodideComlinkKernel} */
    async initRuntime(/** @type {{kernelId: string}} */ { kernelId }) {
      isTaken = true;
      this._pyodide = pyodide;
      internals.on_fatal = () => self.postMessage({ crashed: kernelId });
    },
    async initPackageManager() {},
  });
}

limitMemory();
paceMessages();
self.addEventListener("message", ({ data }) => {
  if (data.arrived) Libraries.arrived.set(data.arrived.url, data.arrived.blob);
  if (data.start) {
    start(data.start).then(
      () => self.postMessage({ started: true }),
      (error) => self.postMessage({ failed: String(error).trim().split("\n").at(-1) }),
    );
  }
});
