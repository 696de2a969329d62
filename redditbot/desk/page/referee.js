// The Referee tab: one comment in, and the bot's answers out.

import { commentCard, reminder } from "./comments.js";
import { $, button, h, onClick, onSubmit, plural, reconcile } from "./dom.js";
import { ask } from "./engine.js";

/** @import { Heard, Slip } from "./views.js" */

const MOST_OPEN = 4;

const form = $("say", HTMLFormElement);
const words = $("words", HTMLTextAreaElement);
const replyTo = $("reply-to", HTMLInputElement);
const written = $("written", HTMLInputElement);

/** @param {Heard} heard */
function tell({ id, slips }) {
  const news = slips.length
    ? `${plural(slips.length, "thing")} to do on Reddit.`
    : "Nothing to post.";
  $("heard").textContent = id ? `Heard as ${id}. ${news}` : news;
}

onSubmit(form, async () => {
  $("heard").textContent = "";
  const fields = new FormData(form);
  const texts = Array.from(fields, ([name, value]) => [name, String(value)]);
  const said = await ask("say", {
    ...Object.fromEntries(texts),
    private: fields.has("private"),
    moderator: fields.has("moderator"),
    at: written.value ? Math.floor(new Date(written.value).getTime() / 1000) : null,
  });
  tell(said);
  for (const field of [words, replyTo, written, $("own-id", HTMLInputElement)]) field.value = "";
});
onClick($("tick"), async () => tell(await ask("tick", {})));

/** @type {(slip: Slip, open: boolean) => HTMLElement} */
function slipCard({ id, post, action, instruction, recipient, text }, open) {
  const isPrivate = action === "message";
  const reply = button("Enter a reply to this", "quiet", () => {
    replyTo.value = isPrivate ? "" : post;
    $("private", HTMLInputElement).checked = isPrivate;
    // Otherwise a secret move could be played for whoever wrote last.
    if (recipient) $("writer", HTMLInputElement).value = `u/${recipient}`;
    words.focus();
  });
  const done = button("Done", "", async () => {
    await ask("discard", { slips: [id] });
    ($("slips").querySelector("button") ?? words).focus();
  });
  const title = `${isPrivate ? "Private message" : "Post"} ${post}`;
  const actions = h("div", { className: "row" }, done, text ? reply : "");
  // Whoever can see the host's screen should not see a player's hand.
  return commentCard({ title, hint: instruction, text, open: open && !isPrivate }, actions);
}

const note = reminder();
$("slips").before(note);
note.hidden = true;

/** @param {Slip[]} slips */
export function paintSlips(slips) {
  const build = (/** @type {Slip} */ slip) => slipCard(slip, slips.indexOf(slip) < MOST_OPEN);
  reconcile($("slips"), slips, (slip) => slip, build);
  $("no-slips").hidden = slips.length > 0;
  note.hidden = slips.length === 0;
}
