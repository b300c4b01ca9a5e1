// Under Deno: run worker.js on the files in a folder, with requests on stdin and answers on stdout.

import { start } from "./worker.js";

const deno = /** @type {any} */ (globalThis).Deno;
const [folder] = deno.args;
/** @type {import("./worker.js").RuntimeFiles} */
const files = {};
for (const { name } of deno.readDirSync(folder))
  files[name] = deno.readFileSync(`${folder}/${name}`);
deno.permissions.revokeSync({ name: "read" }); // which was its only permission

// These need no permission. Without the rest, Pyodide takes this for a browser's worker.
const gone = ["Deno", "process", "localStorage", "sessionStorage", "caches", "Worker", "prompt"];
for (const name of gone) Reflect.deleteProperty(globalThis, name);
const WorkerGlobalScope = Object.defineProperty(() => {}, Symbol.hasInstance, {
  value: () => true,
});
Object.assign(globalThis, { WorkerGlobalScope });
Object.defineProperty(globalThis, "location", { value: new URL("http://runtime.invalid/") });

/** @type {(line: string) => void} At once, as Python may be in the middle of a long cell. */
function send(line) {
  let bytes = new TextEncoder().encode(`${line}\n`);
  while (bytes.length) bytes = bytes.subarray(deno.stdout.writeSync(bytes));
}

const module = new WebAssembly.Module(files["pyodide.wasm"]);
delete files["pyodide.wasm"];
const handle = await start(files, module, send);
let pending = "";
for await (const text of deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  pending += text;
  if (!text.endsWith("\n")) continue; // a request waits for the answer to the one before
  await handle(pending);
  pending = "";
}
deno.exit(0);
