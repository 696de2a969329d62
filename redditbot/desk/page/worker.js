// Starts Python, off the page's thread, and answers the page's requests one at a time.

import { Keeper } from "./keeper.js";
import { NAME } from "./vault.js";

/** @import { Answer, Bytes, Report, Request } from "./views.js" */

const PYTHON = new URL("python/", import.meta.url).href;
const FILE = "/desk/work.sqlite3";
const ROUGH_SIZE = 16e6;
// Libraries that are seldom needed. They would slow every start, so each is fetched when missed.
const onDemand = new Set(["bs4", "openpyxl", "tomlkit"]);
const plainFetch = fetch;

/** @param {Report} message */
const report = (message) => postMessage(message);

/** @param {unknown} error */
const fail = (error) => report({ failure: String(error).trim().split("\n").at(-1) ?? "" });

/** Pyodide fetches its own files. It tells of no progress, and hangs if one is missing. */
function watchFetches() {
  let received = 0;
  const megabytes = () => Math.round(received / 1e6);
  /** @param {ReadableStreamDefaultReader<Bytes> | undefined} reader */
  const count = async (reader) => {
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      const before = megabytes();
      received += part.value.length;
      if (megabytes() === before) continue;
      const progress = 0.7 * Math.min(1, received / ROUGH_SIZE);
      report({ progress, stage: `Loading the rules: ${megabytes()} MB.` });
    }
  };
  globalThis.fetch = async (address, options) => {
    try {
      const response = await plainFetch(address, options);
      if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
      count(response.clone().body?.getReader()).catch(fail);
      return response;
    } catch (error) {
      fail(error);
      throw error;
    }
  };
}

/** @param {string} name */
const download = async (name) => new Uint8Array(await (await fetch(PYTHON + name)).arrayBuffer());

async function startPython() {
  /** @type {[typeof import("pyodide"), { default: never }]} */
  const [{ loadPyodide }, module] = await Promise.all([
    import(`${PYTHON}pyodide.js`),
    import(`${PYTHON}pyodide.asm.js`),
  ]);
  return loadPyodide({ indexURL: PYTHON, createPyodideModule: module.default });
}

async function start() {
  watchFetches();
  const [python, libraries, core] = await Promise.all([
    startPython(),
    download("libraries.zip"),
    download("core.zip"),
  ]);
  report({ progress: 0.85, stage: "Waking the referee." });
  python.FS.mkdirTree("/desk");
  python.FS.writeFile("/desk/libraries.zip", libraries);
  python.unpackArchive(core, "zip", { extractDir: "/desk/core" });
  const engine = python.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path += ["/desk/core", "/desk/libraries.zip"]
from redditbot.desk.engine.desk import Desk
from redditbot.posts.press import BUNDLED, Press
Press.compiled = BUNDLED
Desk("${FILE}")
`);
  const tabs = new BroadcastChannel(NAME);
  tabs.onmessage = () => report({ stale: true });
  const file = () => /** @type {Bytes} */ (python.FS.readFile(FILE));
  return { python, keeper: new Keeper(engine, file, () => tabs.postMessage("saved")) };
}

/** @type {(request: Request) => Promise<Answer>} */
async function answer(request) {
  const { python, keeper } = await started;
  const first = await keeper.answer(request);
  if (!first.missing || !onDemand.has(first.missing)) return first;
  const archive = await plainFetch(`${PYTHON}${first.missing}.zip`)
    .then((response) => (response.ok ? response.arrayBuffer() : null))
    .catch(() => null);
  if (!archive) {
    const cause = "A part of the desk that this needs could not be fetched. Try again when online.";
    return { error: { cause, example: null } };
  }
  python.unpackArchive(archive, "zip", { extractDir: "/desk/core" });
  python.runPython("import importlib; importlib.invalidate_caches()");
  onDemand.delete(first.missing);
  return answer(request);
}

const started = start();
/** @type {Promise<unknown>} */
let turn = started.catch(fail);

/** @param {MessageEvent<Request>} message */
globalThis.onmessage = ({ data }) => {
  turn = turn
    .then(async () => {
      const { keeper } = await started;
      report({ answer: await answer(data), keeping: keeper.state });
    })
    .catch(fail);
};
