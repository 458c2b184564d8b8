// In the dialog Puzzles: the sets that a person has opened, and how far each level has come.

import { byId, html, patch, setText } from "../common/dom.js";
import { strip } from "../common/strip.js";
import * as words from "../common/words.js";
import { writeSetLink } from "../links/puzzles-link.js";
import { LEVELS, countSolved, isBegun, isFinished } from "../state/progress.js";
import { savedRow } from "./saved-row.js";

/** @type {(sets: SavedSet[]) => boolean} */
export const canContinue = (sets) => !sets.every(isFinished);

/** @param {SavedSet[]} sets The latest first. */
export function drawSavedSets(sets) {
  const listed = sets.toSorted((a, b) => Number(isFinished(a)) - Number(isFinished(b)));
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
  const signs = set.attempts.map(({ result }) =>
    html("i", { class: result }, words.RESULTS[result].sign),
  );
  return savedRow({
    key: writeSetLink(set),
    name: words.nameOfSet(set),
    state: solved(set),
    // Until it has results to be known by, a set is known by its first board.
    picture: isBegun(set)
      ? html("span", { class: "signs", "aria-hidden": true }, ...signs)
      : strip(set.boards[0], []),
    time: set.time,
    verb: isFinished(set) ? "Review" : "Continue",
    isNextUp: index === 0 && !isFinished(set),
  });
}

/** @type {(sets: SavedSet[]) => number} The highest level begun, or the next if that is done. */
export function levelToOffer(sets) {
  const reached = sets.flatMap((set) =>
    isBegun(set) && typeof set.level === "number" ? set.level + Number(isFinished(set)) : [],
  );
  return Math.min(LEVELS, Math.max(1, ...reached));
}
