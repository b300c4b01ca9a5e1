// One Python, which answers requests in lines of JSON. It runs under Deno and in a browser alike.
//
// It is given its files as bytes, and fetches nothing. Whoever starts it is the boundary: a hand-in
// can reach all that is in here.

const SIGINT = 2;
const SITE_PACKAGES = "/lib/python3.14/site-packages";
const [MOST_MEMORY, MOST_WRITTEN] = [700e6, 100e6]; // bytes, in Python and in its files
const POLLS_A_SLICE = 10_240; // about a tenth of a second of ordinary code, on a laptop
const [SHORTEST_SLICE, LONGEST_SLICE] = [100, 1500]; // milliseconds

/** @typedef {Record<string, Uint8Array<ArrayBuffer>>} RuntimeFiles */

/**
 * Python reads element 0 of this after every few calls and laps, and gets the signal that is there.
 * So those reads measure its work, however slow or busy the computer is. The clock is only for
 * work that they miss or overrate. inside/allowance.py counts the slices.
 * @param {() => void} sayAlive
 */
function slicer(sayAlive) {
  let [polls, began, spoke] = [0, Date.now(), Date.now()];
  return {
    get 0() {
      if (++polls % 64) return 0;
      const now = Date.now();
      if (now - spoke > 2000) {
        spoke = now;
        sayAlive();
      }
      if (now - began < (polls < POLLS_A_SLICE ? LONGEST_SLICE : SHORTEST_SLICE)) return 0;
      [polls, began] = [0, now];
      return SIGINT;
    },
    set 0(_handled) {},
  };
}

function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > MOST_MEMORY) throw new RangeError();
    return grow.call(this, pages);
  };
}

/** @type {(files: any) => void} Python's files are in memory too. */
function limitFiles(files) {
  const { write, doTruncate } = files;
  let left = MOST_WRITTEN;
  const charge = (/** @type {any} */ node, /** @type {number} */ size) => {
    const growth = files.isFile(node.mode) ? size - node.usedBytes : 0;
    if (growth > left) throw new files.ErrnoError(51); // ENOSPC
    left -= growth;
  };
  files.write = (/** @type {any[]} */ ...args) => {
    const [stream, , , length, position] = args;
    const end = (position ?? stream.position) + length;
    charge(stream.node, Math.max(end, stream.node.usedBytes));
    return write(...args);
  };
  files.doTruncate = (/** @type {any[]} */ ...args) => {
    charge(args[1], args[2]);
    return doTruncate(...args);
  };
}

/** @type {(bytes: Uint8Array) => Promise<any>} */
function importBytes(bytes) {
  const text = new TextDecoder().decode(bytes);
  return import(
    `data:text/javascript;charset=utf-8,${text.replace(/[%#\n\r\t]/g, encodeURIComponent)}`
  );
}

/** @type {(files: RuntimeFiles, module: WebAssembly.Module) => Promise<import("pyodide").PyodideAPI>} */
async function loadPython(files, module) {
  // Pyodide asks for its parts by address. With no `process` and no `Deno`, it asks by `fetch`.
  const home = "http://runtime.invalid/";
  globalThis.fetch = async (address) => new Response(files[String(address).slice(home.length)]);
  const { loadPyodide } = await importBytes(files["pyodide.js"]);
  // As a module, this one would cost Deno 80 MB.
  const script = new TextDecoder().decode(files["pyodide.asm.js"]);
  const createPyodideModule = new Function(
    script.replaceAll("import.meta.url", `"${home}"`).replace("export default ", ";return "),
  )();
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const starting = WebAssembly.instantiate(module, imports);
      starting.catch(reject); // which Pyodide would only log
      return { module, instance: await starting };
    };
    loadPyodide({
      createPyodideModule,
      indexURL: home,
      packageBaseUrl: home,
      stdLibURL: `${home}stdlib.zip`,
      lockFileContents: new TextDecoder().decode(files["lock.json"]),
      env: { HOME: "/home/student", PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
      jsglobals: { setTimeout, clearTimeout },
      stdin: () => null,
      stdout: () => {},
      stderr: () => {},
    }).then(resolve, reject);
  });
}

/**
 * Start Python, and give the function that hands it a request. `entry` is the module that answers.
 * @param {RuntimeFiles} files
 * @param {WebAssembly.Module} module
 * @param {(line: string) => void} send
 * @returns {Promise<(line: string, files?: unknown) => Promise<void>>}
 */
export async function start(files, module, send, entry = "tictactoe._hand_ins.sandbox.inside") {
  limitMemory();
  const pyodide = await loadPython(files, module);
  const { unzipSync } = await importBytes(files["fflate.js"]);
  const unpack = (/** @type {string} */ name) => {
    const archive = files[`${name}.zip`];
    delete files[`${name}.zip`];
    for (const [path, content] of Object.entries(archive ? unzipSync(archive) : {})) {
      pyodide.FS.mkdirTree(`${SITE_PACKAGES}/${path}`.replace(/\/[^/]*$/, ""));
      pyodide.FS.writeFile(
        `${SITE_PACKAGES}/${path}`,
        content,
        /** @type {any} */ ({ canOwn: true }),
      );
    }
    return Boolean(archive);
  };
  for (const name of ["course", "desk"]) unpack(name); // only the desk's own Python has that one
  const limit = () => limitFiles(pyodide.FS);
  pyodide.registerJsModule("sandbox_host", { send, unpack, limit_files: limit });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const { answer } = pyodide.pyimport(entry);
  pyodide.setInterruptBuffer(/** @type {any} */ (slicer(() => send(""))));
  send("ready");
  return async (...request) => send(await answer(...request));
}
