// The course's defaults for JupyterLab's settings. A learner's own choice still comes first.

import { wrap } from "./hooks.js";

/** @type {(plugin: {id: string, schema: any}) => void} */
function adjust({ id, schema }) {
  if (id !== "@jupyterlab/notebook-extension:tracker") return;
  const { codeCellConfig, maxNumberOutputs } = schema.properties;
  codeCellConfig.default = { ...codeCellConfig.default, lineNumbers: true }; // reports cite lines
  maxNumberOutputs.default = 1000; // the usual 50 would hide the notice of the kernel's own cap
}

/** @type {(app: Lab) => void} */
export function setDefaults({ serviceManager: { settings } }) {
  wrap(settings, "fetch", async (fetch, ...args) => {
    const plugin = await fetch(...args);
    if (plugin) adjust(plugin);
    return plugin;
  });
  wrap(settings, "list", async (list, ...args) => {
    const plugins = await list(...args);
    for (const plugin of plugins.values ?? []) adjust(plugin);
    return plugins;
  });
}
