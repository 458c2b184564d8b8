// The runs in binary with their nim-sum, as they stand or after the previewed move.

import { byId, html } from "./dom.js";
import * as words from "./words.js";

/**
 * @param {View} view
 * @param {Legal | null} previewed
 */
export function drawWhy({ position, analysis }, previewed) {
  const longest = Math.max(1, ...position.runs.map((run) => run.length));
  const digits = longest.toString(2).length;
  const nimSum = previewed?.nim_sum ?? position.nim_sum;
  /** @type {(value: number) => string[]} */
  const bits = (value) => [...value.toString(2).padStart(digits, "0")];
  const odd = bits(nimSum);

  /** @type {(kind: string, label: string, value: number) => HTMLElement} */
  const row = (kind, label, value) =>
    html(
      "tr",
      { class: kind },
      html("th", { scope: "row" }, label),
      html("td", { class: "length" }, String(value)),
      ...bits(value).map((bit, place) =>
        html("td", { class: `bit is-${bit}${odd[place] === "1" ? " odd" : ""}` }, bit),
      ),
    );

  const rows = position.runs.flatMap((run) => {
    if (!previewed || previewed.first < run.first || previewed.last > run.last) {
      return [row("", run.name, run.length)];
    }
    const pieces = [
      [run.first, previewed.first - 1],
      [previewed.last + 1, run.last],
    ]
      .filter(([first, last]) => first <= last)
      .map(([first, last]) =>
        row("piece", `${first}${first < last ? `-${last}` : ""} is left`, last - first + 1),
      );
    return pieces.length ? pieces : [row("piece", `${run.name} is gone`, 0)];
  });
  const places = odd.map((_, place) => String(2 ** (digits - 1 - place)));
  const headings = ["run", "length", ...places].map((text) => html("th", { scope: "col" }, text));
  byId("bits").replaceChildren(
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows),
    html("tfoot", {}, row("", "nim-sum", nimSum)),
  );

  const scored = analysis?.moves.find(({ name }) => name === previewed?.name);
  const why = byId("why");
  why.classList.toggle(
    "exception",
    Boolean(scored ? scored.exception : analysis?.nim_sum_misleads),
  );
  // The hidden copy holds the table still while moves are pointed at.
  why.textContent = byId("why-room").textContent = analysis?.why ?? "";
  if (!previewed || !scored) return;
  why.textContent = [
    `Marking ${words.boxes(previewed)} leaves the nim-sum ${nimSum ? `${nimSum}, not zero` : "zero"}.`,
    scored.exception,
    `With best play: ${words.ending(scored)}.`,
  ].join(" ");
}
