// Start each Python before it is needed: the first while JupyterLab loads, and then a spare.

import { wordsOf } from "../notices.js";
import { fetchWhole, offerRetry } from "./downloads.js";
import { Relay } from "./relay.js";

const RealWorker = Worker;
const TOO_OLD =
  "This browser may be too old, or short of memory, or have WebAssembly switched off.";

/** What JupyterLite takes for its kernel's worker. Messages wait until Python has started. */
class Python extends EventTarget {
  /** @type {Worker | undefined} */
  #worker;
  #hasEnded = false;

  /** @param {Pool} pool */
  constructor(pool) {
    super();
    this.started = this.#start(pool);
  }

  /** @type {(pool: Pool) => Promise<Worker>} */
  async #start(pool) {
    for (;;) {
      try {
        return await this.#boot(pool);
      } catch (error) {
        this.#worker?.terminate();
        await offerRetry(wordsOf(error));
      }
    }
  }

  /** @type {(pool: Pool) => Promise<Worker>} */
  #boot(pool) {
    const worker = new RealWorker(new URL("kernel_worker.js", import.meta.url), { type: "module" });
    const relay = new Relay((data) => this.dispatchEvent(new MessageEvent("message", { data })));
    this.#worker = worker;
    return new Promise((resolve, reject) => {
      const failed = (/** @type {unknown} */ error) =>
        reject(`${TOO_OLD} It said: ${wordsOf(error)}.`);
      worker.onerror = ({ message }) =>
        message
          ? failed(message)
          : reject("One of its scripts did not arrive. Check your connection.");
      worker.onmessage = ({ data }) => {
        if (data.started) resolve(worker);
        else if (data.failed) failed(data.failed);
        else if (data.crashed) pool.onCrash(data.crashed);
        else relay.take(data);
      };
      pool.essentials().then((start) => {
        if (this.#hasEnded) return;
        worker.postMessage({ start });
        for (const [url, arriving] of pool.later)
          arriving.then((blob) => worker.postMessage({ arrived: { url, blob } }));
      }, failed);
    });
  }

  /** @type {(message: unknown, transfer?: Transferable[]) => void} */
  postMessage(message, transfer = []) {
    this.started.then((worker) => worker.postMessage(message, transfer));
  }

  terminate() {
    this.#hasEnded = true;
    this.#worker?.terminate();
  }
}

export class Pool {
  /** @type {(kernelId: string) => void} */
  onCrash = () => {};
  /** @type {Python | undefined} */
  #spare;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #compiled;

  /** @param {Course} course */
  constructor({ root, python }) {
    /** @type {<T extends Download>(file: T) => T} */
    const placed = (file) => ({ ...file, url: root + file.url });
    this.python = { ...python, libraries: python.libraries.map(placed) };
    const wanted = (/** @type {Library["when"]} */ when) =>
      this.python.libraries.filter((each) => each.when === when);
    this.wasm = fetchWhole(placed(python.wasm));
    this.first = Promise.all([placed(python.stdlib), ...wanted("first")].map(fetchWhole));
    // The rest follow one by one, so that a slow network brings the first board first.
    /** @type {Promise<unknown>} */
    let turn = Promise.all([this.wasm, this.first]);
    /** @type {Map<string, Promise<Blob>>} */
    this.later = new Map();
    for (const library of wanted("soon")) {
      const arriving = turn.then(() => fetchWhole(library));
      this.later.set(library.url, arriving);
      turn = arriving;
    }
    this.#spare = new Python(this);
  }

  /** What a worker needs in order to start. They all share one compiled module. */
  async essentials() {
    this.#compiled ??= this.wasm.then(async (blob) =>
      WebAssembly.compile(await blob.arrayBuffer()),
    );
    const [module, [stdlib, ...first]] = await Promise.all([this.#compiled, this.first]);
    return { module, stdlib, first, python: this.python };
  }

  /** Start the Python for the next lesson or restart, unless one is waiting. */
  prepareSpare() {
    if (this.#spare) return;
    const spare = new Python(this);
    this.#spare = spare;
    Promise.all([spare.started, ...this.later.values()]).then(() =>
      spare.postMessage({ warmUp: true }),
    );
  }

  /** Hand these Pythons to JupyterLite, in place of the workers that it would start. */
  install() {
    const take = () => {
      const python = this.#spare ?? new Python(this);
      this.#spare = undefined;
      return python;
    };
    window.Worker = new Proxy(RealWorker, {
      construct: (_, [url, options]) =>
        /comlink\.worker/.test(url) ? take() : new RealWorker(url, options),
    });
    // On a server that isolates the page, JupyterLite would ask for another kind of worker.
    Object.defineProperty(window, "crossOriginIsolated", { value: false });
  }
}
