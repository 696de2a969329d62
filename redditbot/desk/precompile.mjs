// Compiles the desk's archives in place. Usage: node precompile.mjs FOLDER

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const folder = argv[2] ?? ".";
const archives = ["python_stdlib.zip", "libraries.zip", "core.zip"];

/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const python = await loadPyodide({ indexURL: folder });

for (const name of archives) python.FS.writeFile(`/tmp/${name}`, readFileSync(join(folder, name)));
python.runPython(`
import sys
sys.path.append("/tmp/core.zip")
from redditbot.desk.engine.bytecode import compile_archives
compile_archives()
`);
for (const name of archives) writeFileSync(join(folder, name), python.FS.readFile(`/tmp/${name}`));
