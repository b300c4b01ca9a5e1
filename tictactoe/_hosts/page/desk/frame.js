// The script of a hidden frame that has no origin, and a policy that allows no request at all.
// Each hand-in's worker is made here, and so inherits both.

const MAX_ANSWER = 20_000_000; // characters, as in client.py
const MOST_A_SECOND = 100; // lines that nobody asked for

addEventListener("message", async ({ data: { boot, files }, ports: [page], source }) => {
  if (source !== parent || origin !== "null") return;
  const address = `data:text/javascript;charset=utf-8,${encodeURIComponent(boot)}`;
  const module = await WebAssembly.compile(files["pyodide.wasm"]);
  delete files["pyodide.wasm"];
  /** @type {Map<number, {worker: Worker, unasked: number}>} */
  const running = new Map();

  const end = (/** @type {number} */ id) => {
    running.get(id)?.worker.terminate();
    return running.delete(id);
  };
  const open = (/** @type {number} */ id) => {
    const sandbox = { worker: new Worker(address, { type: "module" }), unasked: 0 };
    let since = performance.now();
    running.set(id, sandbox);
    sandbox.worker.onerror = () => end(id) && page.postMessage([id, null, false]);
    sandbox.worker.onmessage = ({ data: line }) => {
      if (performance.now() - since > 1000) [since, sandbox.unasked] = [performance.now(), 0];
      const isTooMuch = ++sandbox.unasked > MOST_A_SECOND || line?.length > MAX_ANSWER;
      if (typeof line === "string" && !isTooMuch) page.postMessage([id, line, false]);
      else if (end(id)) page.postMessage([id, null, isTooMuch]);
    };
    sandbox.worker.postMessage({ files, module });
  };

  page.onmessage = ({ data }) => {
    const sandbox = running.get(data.id);
    if (data.ping) page.postMessage(null);
    else if (data.open) open(data.id);
    else if (data.close) end(data.id);
    else if (sandbox) {
      sandbox.unasked--;
      sandbox.worker.postMessage([data.line]);
    }
  };
});

export {};
