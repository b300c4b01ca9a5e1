// The desk's own Python, which marks. It runs no student's code: that goes to the sandboxes.

import { Sandboxes } from "./sandboxes.js";

const ENTRY = "tictactoe._teacher.desk.requests";
const GONE = "The desk's Python has stopped. Reload this page. Every finished mark is kept.";

/** @type {(url: string | URL, size?: number) => Promise<Bytes>} */
async function fetched(url, size) {
  const response = await fetch(url);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!response.ok || bytes.length !== (size ?? bytes.length))
    throw new Error(`${url} did not arrive whole. Check your connection, and reload this page.`);
  return bytes;
}

export class Python {
  /** @type {Record<string, (...details: any[]) => unknown>} what to do on each event */
  on = {};
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  #count = 0;
  #isGone = false;
  /** An event is dealt with, and so a mark is stored, before what follows it is shown. */
  #inTurn = Promise.resolve();

  /** @param {Course} course */
  constructor(course) {
    this.ready = this.#start(course);
  }

  /**
   * Call a method of requests.py's Desk.
   * @param {string} call
   * @param {unknown[]} args
   * @param {[string, Bytes][]} [files]
   * @returns {Promise<any>}
   */
  async call(call, args = [], files = undefined) {
    const worker = await this.ready;
    if (this.#isGone) throw new Error(GONE);
    const id = this.#count++;
    worker.postMessage([JSON.stringify({ id, call, args }), ...(files ? [files] : [])]);
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  /** @param {Course} course */
  async #start({ desk, root }) {
    const boot = new URL("boot.js", import.meta.url);
    const loading = Object.entries(desk).map(async ([name, { url, bytes }]) => [
      name,
      await fetched(root + url, bytes),
    ]);
    const { "desk.zip": own, ...files } = Object.fromEntries(await Promise.all(loading));
    const sandboxes = new Sandboxes(
      new TextDecoder().decode(await fetched(boot)),
      files,
      (...heard) => this.call("heard", heard),
    );
    const { "pyodide.wasm": wasm, ...rest } = files;
    const worker = new Worker(boot, { type: "module" });
    const module = await WebAssembly.compile(wasm);
    worker.postMessage({ files: { ...rest, "desk.zip": own }, module, entry: ENTRY });
    await new Promise((resolve, reject) => {
      const end = () => {
        this.#isGone = true;
        for (const each of [{ reject }, ...this.#calls.values()]) each.reject(new Error(GONE));
      };
      worker.onerror = end;
      worker.onmessage = ({ data: line }) => {
        if (line === null) return end();
        if (line === "ready") return resolve(null);
        const message = JSON.parse(line || "{}");
        if (message.event === "sandbox") sandboxes.pass(message.details[0]);
        else this.#inTurn = this.#inTurn.then(() => this.#deal(message)).catch(reportError);
      };
    });
    return worker;
  }

  /** @param {any} message */
  async #deal({ event, details, id, result, error }) {
    if (event) await this.on[event]?.(...details);
    if (error) this.#calls.get(id)?.reject(new Error(error));
    else this.#calls.get(id)?.resolve(result);
    this.#calls.delete(id);
  }
}
