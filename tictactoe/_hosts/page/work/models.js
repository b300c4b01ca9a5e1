// Turn files into Jupyter's models of them, and back.

import { isNotebook, sourceOf } from "../notebook.js";
import { strFromU8, strToU8 } from "../vendor/fflate.js";

/** @type {(path: string, format: Model["format"], content: unknown, type?: string) => Model} */
export function newModel(path, format, content, type = "file") {
  const now = new Date().toISOString();
  return {
    name: path.slice(path.lastIndexOf("/") + 1),
    path,
    type,
    format,
    content,
    mimetype: format === "json" ? "application/json" : "application/octet-stream",
    size: Math.floor(JSON.stringify(content).length * (format === "base64" ? 0.75 : 1)),
    writable: true,
    created: now,
    last_modified: now,
  };
}

/** @type {(path: string, notebook: Notebook) => Model} */
export const notebookModel = (path, notebook) => newModel(path, "json", notebook, "notebook");

/** @type {(path: string, bytes: Uint8Array) => Model} */
export const fileModel = (path, bytes) => newModel(path, "base64", btoa(strFromU8(bytes, true)));

/** @type {(model: Model) => Uint8Array<ArrayBuffer>} */
export function bytesOf({ format, content }) {
  if (format === "base64") return new Uint8Array(strToU8(atob(content), true));
  const isText = format === "text" || content === "";
  return new TextEncoder().encode(isText ? content : `${JSON.stringify(content, null, 1)}\n`);
}

/** @type {(bytes: Uint8Array) => Notebook | undefined} */
export function parseNotebook(bytes) {
  try {
    const value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    return isNotebook(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(model: Model | undefined) => Notebook | undefined} */
export function notebookIn(model) {
  if (model?.type !== "notebook") return undefined;
  if (model.format !== "json") return parseNotebook(bytesOf(model));
  return isNotebook(model.content) ? model.content : undefined;
}

/** @type {(model: Model | undefined) => string} What a person wrote in it, without any outputs. */
export function textOf(model) {
  if (!model?.content) return "";
  const notebook = notebookIn(model);
  if (notebook) return notebook.cells.map(sourceOf).join("\n");
  return model.format === "text" ? model.content : strFromU8(bytesOf(model));
}
