// The page's side of the worker: requests go in order, and each may bring a new view.

/** @import { Answer, Bytes, Keeping, Report, Request, Requests, View } from "./views.js" */

/** Something for the host to mend. */
export class Problem extends Error {
  /**
   * @param {string} cause
   * @param {string | null} example
   */
  constructor(cause, example = null) {
    super(example ? `${cause} For example: ${example}` : cause);
  }
}

/** What the page listens for. */
export const on = {
  /** @type {(progress: number, stage: string) => void} */
  progress: () => {},
  /** @type {(cause: string) => void} */
  failure: () => {},
  /** @type {(keeping: Keeping) => void} */
  keeping: () => {},
  /** @type {(view: View) => void} */
  view: () => {},
};

// A worker made from a blob is bound by the page's Content-Security-Policy. One made from an
// address would be bound only by headers, which a static host does not let us set.
const source = `import ${JSON.stringify(new URL("worker.js", import.meta.url))};`;
const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
const worker = new Worker(script, { type: "module" });

/** @type {((answer: Answer) => void)[]} */
const waiting = [];
/** @type {Answer | undefined} The answer to everything, once the worker has failed. */
let failed;
/** @type {View | undefined} */
let latest;
let painted = true;
let looking = false;
/** @type {number | null} */
let showing = null;

/** @param {string} cause */
function fail(cause) {
  if (failed) return;
  failed = { error: { cause: "The desk has stopped. Reload the page.", example: null } };
  on.failure(cause);
  for (const resolve of waiting.splice(0)) resolve(failed);
}

worker.onerror = (event) => fail(event.message || "its script could not be loaded");

/** @param {MessageEvent<Report>} message */
worker.onmessage = ({ data }) => {
  if ("failure" in data) fail(data.failure);
  else if ("progress" in data) on.progress(data.progress, data.stage);
  else if ("stale" in data) catchUp();
  else receive(data.answer, data.keeping);
};

/**
 * @param {Answer} answer
 * @param {Keeping} keeping
 */
function receive(answer, keeping) {
  waiting.shift()?.(answer);
  on.keeping(keeping);
  if (answer.view) [latest, painted] = [answer.view, false];
  // An earlier view would undo on screen what a later request is about to do.
  if (latest && !painted && waiting.length === 0) {
    [showing, painted] = [latest.draft, true];
    on.view(latest);
  }
}

/** Another tab has saved. */
async function catchUp() {
  if (looking) return;
  looking = true;
  await idle();
  looking = false;
  await ask("look", {});
}

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/** Resolves when all that has been asked so far is answered. */
export const idle = () => last;

/**
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name][0]} args
 * @param {Bytes} [data]
 * @returns {Promise<Requests[Name][1]>}
 */
export async function ask(name, args, data) {
  if (name === "begin" || name === "replace") showing = null;
  /** @type {Request} */
  const request = { name, arguments: args, showing, data };
  /** @type {Promise<Answer>} */
  const answered = new Promise((resolve) => {
    if (failed) return resolve(failed);
    waiting.push(resolve);
    worker.postMessage(request);
  });
  last = answered;
  const { value, error } = await answered;
  if (error) throw new Problem(error.cause, error.example);
  return /** @type {Requests[Name][1]} */ (value);
}

/** @param {number | null} draft The event to show, or null for the latest. */
export function show(draft) {
  showing = draft;
  return ask("look", {});
}

/** The latest view, once there is one. */
export async function current() {
  while (!latest && !failed && waiting.length > 0) await idle();
  if (!latest) throw new Problem("The desk has not started. Reload the page.");
  return latest;
}
