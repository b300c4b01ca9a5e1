// In a worker: unpack each library into Python's file system, when it is first imported.

import { unzipSync } from "../vendor/fflate.js";

export class Libraries {
  /** @type {Map<string, Blob>} by their addresses */
  static arrived = new Map();

  /**
   * @param {import("pyodide").PyodideAPI["FS"]} files
   * @param {string} folder
   * @param {Library[]} libraries
   */
  constructor(files, folder, libraries) {
    this.files = files;
    this.folder = folder;
    this.packed = new Set(libraries.filter((library) => library.when !== "first"));
  }

  /** @type {(archive: ArrayBuffer) => void} */
  unpack(archive) {
    const made = new Set();
    for (const [name, content] of Object.entries(unzipSync(new Uint8Array(archive)))) {
      const path = `${this.folder}/${name}`;
      const parent = path.slice(0, path.lastIndexOf("/"));
      if (!made.has(parent)) this.files.mkdirTree(parent);
      made.add(parent);
      this.files.writeFile(path, content, /** @type {any} */ ({ canOwn: true }));
    }
  }

  /** @type {(module: string) => "none" | "unpacked" | "failed"} With all that it needs, or not at all. */
  provide(module) {
    const library = [...this.packed].find(({ modules }) =>
      modules.some((name) => `${module}.`.startsWith(`${name}.`)),
    );
    if (!library) return "none";
    for (const each of [
      ...[...this.packed].filter(({ name }) => library.needs.includes(name)),
      library,
    ]) {
      const archive = read(each);
      if (!archive) return "failed";
      this.unpack(archive);
      this.packed.delete(each);
    }
    return "unpacked";
  }
}

/** @type {(library: Library) => ArrayBuffer | undefined} An import cannot wait for a promise. */
function read({ url, bytes }) {
  try {
    const blob = Libraries.arrived.get(url);
    const request = new XMLHttpRequest();
    request.open("GET", blob ? URL.createObjectURL(blob) : url, false);
    request.responseType = "arraybuffer";
    request.send();
    return request.response.byteLength === bytes ? request.response : undefined;
  } catch {
    return undefined;
  }
}
