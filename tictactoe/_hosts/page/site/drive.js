// Put a student's work behind JupyterLite's drive, in place of its own storage.

import { wrap } from "../jupyterlab/hooks.js";
import { notify } from "../notices.js";

/** @type {(app: Lab, documents: import("./documents.js").Documents) => void} */
export function mountWork(app, documents) {
  const { work } = documents;
  const { contents } = app.serviceManager;
  const drive = /** @type {any} */ (contents)._defaultDrive;
  const renaming = new Set();
  drive._storage = {
    getItem: async (/** @type {string} */ path) => (await work.read(path)) ?? null,
    setItem: (/** @type {string} */ path, /** @type {Model} */ model) =>
      documents.store(path, model),
    removeItem: (/** @type {string} */ path) =>
      renaming.has(path) ? work.write(path, { cause: "rename" }) : documents.remove(path),
    keys: async () => (await work.list()).map(({ path }) => path),
    async iterate(/** @type {(model: Model, path: string) => void} */ visit) {
      for (const { model, path } of await work.list()) visit(model, path);
    },
  };
  // Earlier versions has all that a checkpoint would.
  drive._checkpoints = { removeItem() {} };
  drive.listCheckpoints = async () => [];
  drive.createCheckpoint = async () => ({ id: "", last_modified: new Date().toISOString() });
  // Its own count knows nothing of uploads, so a new notebook could replace an Untitled.ipynb.
  drive._incrementCounter = async () => {
    const numbers = (await work.list()).map(({ model }) =>
      /^untitled(?: folder)?(\d*)(\.|$)/i.exec(model.name),
    );
    return Math.max(-1, ...numbers.map((found) => (found ? Number(found[1]) : -1))) + 1;
  };

  wrap(contents, "delete", async (remove, path) => {
    await documents.saveAll();
    return remove(path);
  });
  wrap(drive, "rename", async (rename, from, to) => {
    if (await drive.get(to).catch(() => null)) {
      const text = `There is already a file called ${to}, so nothing was renamed. Choose another name.`;
      notify("files", { text });
      throw new Error(text);
    }
    renaming.add(from);
    try {
      return await rename(from, to);
    } finally {
      renaming.delete(from);
    }
  });
  wrap(contents, "rename", async (rename, from, to) => {
    await documents.saveAll();
    return rename(from, to);
  });
}
