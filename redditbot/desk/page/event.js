// A sealed event: its witness, the lady's ties, its result, and the comments to post.

import { bracketPictures } from "./bracket.js";
import { commentCards, reminder } from "./comments.js";
import { $, agrees, button, h, onClick, onSubmit, reconcile } from "./dom.js";
import { ask } from "./engine.js";
import { download } from "./files.js";

/** @import { SealedEvent, Slip } from "./views.js" */

/** @type {Record<string, string>} */
const POSTS = {
  seal: "The seal",
  stage: "The standing",
  call: "The call to the lady",
  result: "The result",
  notice: "The unmasking",
  ruling: "The striking",
};
/** @type {Record<string, string>} */
const STANDINGS = { finished: "Champion", official: "Official champion", void: "Struck" };

const replyLink = $("reply-link", HTMLInputElement);
const reason = $("reason", HTMLInputElement);
let draft = 0;

onSubmit($("witnessing"), async () => {
  await ask("witness", { draft, link: replyLink.value });
  replyLink.value = "";
});
onClick($("unwitnessed"), async () => {
  const question = "The result will say that it was not witnessed. This cannot be undone.";
  if (await agrees(question, "Roll anyway")) await ask("witness", { draft, link: null });
});
onClick($("official"), async () => {
  await ask("official", { draft });
  navigator.storage?.persist();
});
onSubmit($("strike"), async () => {
  if (!(await agrees("A struck event counts for nothing, for good.", "Strike it"))) return;
  await ask("strike", { draft, reason: reason.value });
  reason.value = "";
});

async function downloadBracket() {
  const pictures = await bracketPictures(await ask("bracket", { draft }));
  const [whole] = pictures;
  if (whole && pictures.length === 1) return download("bracket.png", whole);
  const parts = pictures.map((picture, at) =>
    button(`Part ${at + 1}`, "", () => download(`bracket-${at + 1}.png`, picture)),
  );
  const hint = h("p", { className: "hint" }, "This bracket is too tall for one picture.");
  $("pictures").replaceChildren(hint, ...parts);
  parts[0]?.focus();
}

/**
 * Runs of comments with one purpose, the newest run first. Each notice stands alone.
 * @param {Slip[]} slips
 */
function postsOf(slips) {
  /** @type {{ purpose: string, texts: string[] }[]} */
  const posts = [];
  for (const { purpose, text } of slips) {
    const alone = purpose === "notice";
    if (alone || posts[0]?.purpose !== purpose) posts.unshift({ purpose, texts: [] });
    posts[0]?.texts.push(text);
  }
  return posts.map((post, at) => ({ ...post, newest: at === 0 }));
}

/** @param {SealedEvent["masks"][number]} mask */
function buildMask([alias, known]) {
  const name = h("input", { value: known ?? "", readOnly: known !== null, required: true });
  const submit = h("button", { type: "submit", ariaLabel: `Unmask ${alias}` }, "Unmask");
  const form = h("form", { className: "stack" }, h("label", {}, `${alias} is`, name), submit);
  form.dataset.scope = "";
  onSubmit(form, async () => {
    if (!(await agrees(`${alias} will be ${name.value}, for good.`, "Unmask"))) return;
    await ask("unmask", { draft, alias, name: name.value });
    $("posts").querySelector("button")?.focus();
  });
  return form;
}

/** @param {SealedEvent} event */
function paintOutcome({ state, champion, witnessed, entered, has_bracket }) {
  $("standing").textContent = STANDINGS[state] ?? "";
  $("champion").textContent = state === "void" ? "No result stands" : (champion ?? "Nobody");
  $("witnessed").textContent = `${entered} entered. ${witnessed ? "Witnessed" : "Not witnessed"}.`;
  $("official").hidden = state !== "finished";
  $("official-hint").textContent =
    state === "finished" ? "An official result goes into the ledger, and earns bonuses." : "";
  reconcile($("pictures"), has_bracket ? [draft] : [], String, () =>
    button("Download the bracket", "", downloadBracket),
  );
}

/** @type {(number: number, event: SealedEvent) => void} */
export function paintEvent(number, event) {
  const { state, tie, seed } = event;
  draft = number;
  $("witnessing").hidden = state !== "sealing";
  $("witness-name").textContent = event.witness ? `u/${event.witness}` : "the witness";
  $("tie").hidden = tie === null;
  const choices = tie ? [...tie, null].map((rider) => ({ draft, tie, rider })) : [];
  reconcile($("riders"), choices, Object.values, (choice) =>
    button(choice.rider ?? "Leave it to the lot", choice.rider ? "primary" : "quiet", () =>
      ask("favour", choice),
    ),
  );
  $("outcome").hidden = !(state in STANDINGS);
  paintOutcome(event);
  $("mystery").hidden = event.masks.length === 0;
  reconcile($("masks"), event.masks, (mask) => [draft, mask], buildMask);
  $("seed").textContent = seed
    ? `The seed was ${seed}. With it, the same roster and settings give this result again.`
    : "The seed stays hidden until the event ends.";
  $("strike").hidden = state === "void";
  reconcile($("posts"), postsOf(event.slips), Object.values, ({ purpose, texts, newest }) => {
    const cards = commentCards(POSTS[purpose] ?? "A notice", texts, newest);
    return h("div", { className: "stack" }, ...(newest ? [reminder()] : []), ...cards);
  });
}
