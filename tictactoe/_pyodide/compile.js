// Under Deno: compile FOLDER/sources.zip to FOLDER/bytecode.zip, with Pyodide's own Python.

import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [distribution, folder, home] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${distribution}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: distribution });
pyodide.FS.writeFile("sources.zip", readFileSync(`${folder}/sources.zip`));
pyodide.globals.set("home", home);
pyodide.runPython(`
import py_compile, warnings
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

warnings.simplefilter("ignore")
unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH  # a zip file keeps no exact dates
with ZipFile("sources.zip") as sources, ZipFile("bytecode.zip", "w", ZIP_DEFLATED) as bytecode:
    for path in sources.namelist():
        Path("in.py").write_bytes(sources.read(path))
        if py_compile.compile("in.py", "out", f"{home}/{path}", invalidation_mode=unchecked):
            bytecode.write("out", path)
`);
writeFileSync(`${folder}/bytecode.zip`, pyodide.FS.readFile("bytecode.zip"));
