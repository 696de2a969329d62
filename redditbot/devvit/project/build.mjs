// Builds dist/server/index.cjs, the one file that Reddit runs, from src/ and the npm packages.
// Usage: node build.mjs [FOLDER THAT HOLDS node_modules]

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";

const project = dirname(fileURLToPath(import.meta.url));
const packages = resolve(process.argv[2] ?? project);
const require = createRequire(join(packages, "package.json"));
const pyodide = dirname(require.resolve("pyodide/package.json"));

const LIBRARIES = "/lib/libraries.zip";

/** The Python and its templates, by their paths under Pyodide. */
function sources() {
  const root = join(project, "src/python");
  const files = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
  return new Map(
    files.map((file) => [`/app/${relative(root, file).replaceAll(sep, "/")}`, readFileSync(file)]),
  );
}

/**
 * Only Pyodide's own Python can write bytecode for it.
 * @param {Map<string, Buffer>} files
 */
async function compile(files) {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")).href);
  const { FS, runPython } = await loadPyodide({ indexURL: pyodide });
  for (const [path, data] of files) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, data);
  }
  const stdlib = `/lib/${FS.readdir("/lib").find((name) => /^python.*zip$/.test(name))}`;
  /** @type {string[]} */
  const paths = runPython(`
import pathlib, sys
sys.dont_write_bytecode = True
sys.path.append("/app")
from redditbot.devvit.engine.packing import pack
pack("${stdlib}", "${LIBRARIES}")
sorted(str(file) for file in pathlib.Path("/app").rglob("*") if file.is_file())
`).toJs();
  const contents = [LIBRARIES, ...paths].map((path) => ({ path, data: FS.readFile(path) }));
  return {
    stdlib: FS.readFile(stdlib),
    files: Buffer.concat(contents.map(({ data }) => data)),
    sizes: Object.fromEntries(contents.map(({ path, data }) => [path, data.length])),
  };
}

/** @param {Uint8Array} data */
async function packed(data) {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 22 };
  return (await promisify(brotliCompress)(data, { params })).toString("base64");
}

/** The module "packed", which src/server/packed.d.ts describes. */
async function packedModule() {
  const files = sources().set(LIBRARIES, readFileSync(join(project, "vendor/libraries.zip")));
  const { sizes, ...binaries } = await compile(files);
  const wasm = readFileSync(join(pyodide, "pyodide.asm.wasm"));
  const parts = Object.entries({ ...binaries, wasm });
  const digest = createHash("sha256");
  for (const data of files.values()) digest.update(data);
  const values = [
    ...(await Promise.all(parts.map(async ([name, data]) => [name, await packed(data)]))),
    ["sizes", sizes],
    ["build", digest.digest("hex").slice(0, 12)],
    ["lock", JSON.parse(readFileSync(join(pyodide, "pyodide-lock.json"), "utf8")).info],
    ["words", JSON.parse(readFileSync(join(project, "src/words.json"), "utf8"))],
  ];
  return values.map(([name, value]) => `export const ${name}=${JSON.stringify(value)};`).join("\n");
}

// Node would otherwise print the whole of the minified line that threw.
const contents = await packedModule().catch((error) => {
  console.error(String(error));
  process.exit(1);
});

/** @type {import("esbuild").Plugin} */
const inlining = {
  name: "inlining",
  setup(build) {
    build.onResolve({ filter: /^packed$/ }, ({ path }) => ({ path, namespace: "packed" }));
    build.onLoad({ filter: /^/, namespace: "packed" }, () => ({ contents }));
    // Devvit has no files, sockets or subprocesses, so Pyodide is given none.
    const withheld = /^(ws|node:(fs|fs\/promises|module|child_process|net|tls|vm))$/;
    build.onResolve({ filter: withheld }, ({ importer }) =>
      importer.startsWith(pyodide) ? { path: join(project, "src/server/diskless.ts") } : undefined,
    );
  },
};

/** @type {typeof import("esbuild")} */
const esbuild = require("esbuild");
await esbuild.build({
  entryPoints: [join(project, "src/server/index.ts")],
  outfile: join(project, "dist/server/index.cjs"),
  nodePaths: [join(packages, "node_modules")],
  bundle: true,
  minify: true,
  platform: "node",
  format: "cjs",
  target: "node20",
  define: { "import.meta.url": '""' },
  plugins: [inlining],
  logLevel: "error",
});
