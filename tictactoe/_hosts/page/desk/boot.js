// A worker that runs the sandbox's worker.js. The first message has its files, and each later one is
// a request. It posts lines, and null once its Python is gone.

const gone = () => postMessage(null);
addEventListener("error", gone);
addEventListener("unhandledrejection", gone);

/** @type {Promise<(...request: any[]) => Promise<void>> | undefined} */
let starting;
addEventListener("message", async ({ data }) => {
  if (starting) return (await starting)(...data);
  const source = encodeURIComponent(new TextDecoder().decode(data.files["worker.js"]));
  starting = import(`data:text/javascript;charset=utf-8,${source}`).then(({ start }) =>
    start(data.files, data.module, (/** @type {string} */ line) => postMessage(line), data.entry),
  );
});

export {};
