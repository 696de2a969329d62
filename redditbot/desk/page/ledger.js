// The Ledger tab.

import { $, attempt, h, onClick } from "./dom.js";
import { ask } from "./engine.js";
import { download, onFile } from "./files.js";

const seek = $("seek", HTMLInputElement);

function sift() {
  const wanted = seek.value.trim().toLowerCase();
  for (const row of $("ledger").querySelectorAll("tbody tr")) {
    row.toggleAttribute("hidden", !row.textContent.toLowerCase().includes(wanted));
  }
}

export const paintLedger = () =>
  attempt($("ledger"), async () => {
    const { columns, rows } = await ask("ledger", {});
    /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
    const line = (tag, cells) =>
      h("tr", {}, ...cells.map((cell, at) => h(tag, { className: columns[at]?.[1] ?? "" }, cell)));
    const names = columns.map(([name]) => name);
    const head = h("thead", {}, line("th", names));
    const body = h("tbody", {}, ...rows.map((row) => line("td", row)));
    $("ledger").replaceChildren(h("table", { className: "ledger" }, head, body));
    $("careers").hidden = $("ledger-csv").hidden = rows.length === 0;
    $("no-ledger").hidden = rows.length > 0;
    sift();
  });

seek.addEventListener("input", sift);
onClick($("ledger-csv"), async () => download("ledger.csv", await ask("ledger_csv", {})));
onFile($("history"), async (origin, data) => {
  $("imported").textContent = await ask("history", { origin }, data);
});
