// In the dialog Puzzles: the sets that a person has worked on, and how far each level has come.

import { byId, html, patch, setText } from "../common/dom.js";
import * as words from "../common/words.js";
import { writeSetLink } from "../links/puzzles-link.js";
import { LEVELS, countSolved, isBegun, isFinished } from "../state/progress.js";

/** @type {(sets: SavedSet[]) => SavedSet[]} The latest counts even if it is not begun. */
const worthListing = (sets) => sets.filter((set, index) => index === 0 || isBegun(set));

/** @type {(sets: SavedSet[]) => boolean} */
export const canContinue = (sets) => !worthListing(sets).every(isFinished);

/** @param {SavedSet[]} sets The latest first. */
export function drawSavedSets(sets) {
  const listed = worthListing(sets).sort((a, b) => Number(isFinished(a)) - Number(isFinished(b)));
  byId("saved").hidden = !listed.length;
  patch(byId("saved-sets"), listed.map(row));
  for (let level = 1; level <= LEVELS; level++) {
    const begun = sets.filter((set) => set.level === level && isBegun(set));
    const attempts = begun.flatMap((set) => set.attempts);
    setText(`solved-${level}`, begun.length ? solved({ attempts }) : "");
  }
}

/** @type {(set: {attempts: Attempt[]}) => string} */
const solved = (set) => `${countSolved(set)} of ${set.attempts.length} solved`;

/** @type {(set: SavedSet, index: number) => HTMLElement} Its key is the set's link. */
function row(set, index) {
  const day = new Date(set.time).toLocaleDateString("en", { month: "short", day: "numeric" });
  const name = set.level ? `Level ${set.level}` : `Set of ${set.boards.length}`;
  const signs = set.attempts.map(({ result }) =>
    html("i", { class: result }, words.RESULTS[result].sign),
  );
  return html(
    "button",
    {
      type: "button",
      class: index || isFinished(set) ? "" : "next-up",
      "data-key": writeSetLink(set),
    },
    html("span", {}, html("b", {}, name), " ", html("small", {}, solved(set))),
    html("span", { class: "signs", "aria-hidden": true }, ...signs),
    html("span", { class: "verb" }, isFinished(set) ? "Review" : "Continue"),
    html("small", { class: "day" }, day),
  );
}

/** @type {(sets: SavedSet[]) => number} The highest level begun, or the next if that is done. */
export function levelToOffer(sets) {
  const reached = sets.filter(isBegun).map((set) => (set.level ?? 0) + Number(isFinished(set)));
  return Math.min(LEVELS, Math.max(1, ...reached));
}
