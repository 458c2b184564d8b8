// The runs in binary with their nim-sum, as they stand or after the previewed move.

import { byId, html, patch, revealInList, setText } from "../common/dom.js";
import * as words from "../common/words.js";

/** With more runs than this, the rows move closer together. */
const MOST_ROOMY_ROWS = 7;

/** Gives the line that counts the runs out of view its height before it has its words. */
const NO_TEXT = "\u00a0";

const [table, scroller] = [byId("bits"), byId("reason")];
scroller.addEventListener("scroll", countRunsOutOfView);

/**
 * @param {View} view
 * @param {Legal | null} previewed
 */
export function drawWhy({ game, position, analysis }, previewed) {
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
  const moreRuns = html("td", { id: "more-runs", colspan: headings.length }, NO_TEXT);
  table.classList.toggle("crowded", position.runs.length > MOST_ROOMY_ROWS);
  patch(table, [
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows),
    html("tfoot", {}, html("tr", {}, moreRuns), row("sum", "nim-sum", nimSum)),
  ]);
  requestAnimationFrame(revealPreviewedRun);
  // In a puzzle, the reason comes one step of help before the answer.
  const shortest = game.hints ? analysis?.shortest_openings : null;
  patch(byId("contest"), shortest ? contestAnswer(shortest) : []);

  const scored = analysis?.moves.find(({ name }) => name === previewed?.name);
  byId("why").classList.toggle(
    "exception",
    Boolean(scored ? scored.exception : analysis?.nim_sum_misleads),
  );
  // An unseen copy keeps the room of this text, so the table holds still while moves are previewed.
  setText("why-room", analysis?.why ?? "");
  setText("why", previewed && scored ? reasonFor(previewed, scored) : (analysis?.why ?? ""));
}

/** @type {(move: Legal, scored: Scored) => string} */
function reasonFor(move, scored) {
  const nimSum = move.nim_sum ? `${move.nim_sum}, not zero` : "zero";
  return [
    `Marking ${words.boxes(move)} leaves the nim-sum ${nimSum}.`,
    scored.exception,
    `With best play: ${words.ending(scored)}.`,
  ].join(" ");
}

/** @type {(part: string) => number} The head and the foot of the table lie over its rows. */
const heightOf = (part) => table.querySelector(part)?.getBoundingClientRect().height ?? 0;

function revealPreviewedRun() {
  countRunsOutOfView();
  const room = { above: heightOf("thead"), below: heightOf("tfoot") };
  revealInList(scroller, [...table.querySelectorAll(".piece")], room);
}

/** @type {(shortest: Span[]) => (Node | string)[]} */
function contestAnswer([opening]) {
  const answer = html("b", {}, `The contest's answer: ${opening?.length ?? "−1"}.`);
  if (!opening) return [answer, " No opening wins."];
  return [answer, ` A shortest winning opening is ${words.boxes(opening)}.`];
}

/** The nim-sum stays in view while the runs scroll. Its columns add up only with all of them. */
function countRunsOutOfView() {
  const rows = [...table.querySelectorAll("tbody tr")];
  const count = () => {
    const top = scroller.getBoundingClientRect().top + heightOf("thead");
    const bottom = table.querySelector("tfoot")?.getBoundingClientRect().top ?? Infinity;
    const frames = rows.map((row) => row.getBoundingClientRect());
    return frames.filter(({ y, height }) => y + height / 3 < top || y + height * 0.75 > bottom)
      .length;
  };
  const line = byId("more-runs")?.parentElement;
  if (!line) return;
  // The line that gives the count covers a run itself, so it is shown before the final count.
  if (scroller.scrollTop === 0) line.hidden = true;
  line.hidden &&= count() === 0;
  const hidden = count();
  setText(
    "more-runs",
    hidden ? `Scroll for ${hidden} more ${hidden === 1 ? "run" : "runs"}` : NO_TEXT,
  );
}
