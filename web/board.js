// The row of boxes: drawing it, and choosing a move on it by pointer or keyboard.

import { byId, html, keyOf, onResize, rem, widthOf } from "./dom.js";
import { SHAPES } from "./words.js";

/** @import { Selection } from "./selection.js" */

const element = byId("board");
let columns = 1;
/** The one box that Tab stops at. */
let current = 1;

/** @type {(span: Span | null, box: number) => boolean} */
const covers = (span, box) => span !== null && span.first <= box && box <= span.last;

/** @param {View} view */
export function drawBoard({ game, position }) {
  const shown = position.turns.slice(0, game.at);
  if (current > position.board.length || !element.contains(document.activeElement)) {
    current = position.runs[0]?.first ?? 1;
  }
  const boxes = [...position.board].map((symbol, index) => {
    const box = index + 1;
    const turn = shown.findIndex((move) => covers(move, box)) + 1;
    const move = shown[turn - 1];
    const [kind, state, ...face] = move
      ? [
          `p${move.player}${turn === game.at ? " latest" : ""}${box < move.last ? " joined" : ""}`,
          `marked by Player ${move.player} on turn ${turn}`,
          html("small", {}, SHAPES[move.player]),
          String(turn),
        ]
      : symbol === "X"
        ? ["given", "marked from the start", "×"]
        : ["empty", "empty"];
    return html(
      "button",
      {
        type: "button",
        class: `box ${kind}`,
        "data-key": box,
        "aria-pressed": false,
        tabindex: box === current ? 0 : -1,
      },
      html("span", { class: "face", "aria-hidden": true }, ...face),
      html("span", { class: "number", "aria-hidden": true }, String(box)),
      html("span", { class: "spoken" }, `Box ${box}, ${state}`),
    );
  });
  // Most boxes are as they were, and keeping them spares the browser much of its work.
  const hadFocus = element.contains(document.activeElement);
  while (element.children.length > boxes.length) element.lastChild?.remove();
  boxes.forEach((box, index) => {
    const old = element.children[index];
    if (!old) element.append(box);
    else if (!old.isEqualNode(box)) old.replaceWith(box);
  });
  if (hadFocus) focusBoard();
  arrange();
}

export function focusBoard() {
  /** @type {HTMLElement} */ (element.children[current - 1]).focus({ preventScroll: true });
}

/** @param {Span | null} mistake */
export function flagMistake(mistake) {
  [...element.children].forEach((button, index) =>
    button.classList.toggle("mistake", covers(mistake, index + 1)),
  );
}

/** @param {Selection} selection */
export function previewOnBoard({ previewed, picked }) {
  [...element.children].forEach((button, index) => {
    button.classList.toggle("previewed", covers(previewed, index + 1));
    button.setAttribute("aria-pressed", String(covers(picked, index + 1)));
  });
}

/** One line if the boxes stay legible, or else lines of a multiple of five. */
function arrange() {
  const count = element.children.length;
  const isTouched = matchMedia("(pointer: coarse), (width < 60rem)").matches;
  const fitting = Math.floor(widthOf(element) / (rem() * (isTouched ? 1.8 : 1.35)));
  const lines = Math.ceil(count / Math.max(5, fitting - (fitting % 5)));
  columns = count <= fitting ? count : 5 * Math.ceil(count / lines / 5);
  element.style.setProperty("--columns", String(columns));
  element.style.setProperty("--box", `${Math.min(5 * rem(), widthOf(element) / columns)}px`);
  byId("wraps").hidden = columns >= count;
}

/** @param {Selection} selection */
export function listenToBoard(selection) {
  /** @type {(box: number) => Legal | null} */
  const reaching = (box) =>
    selection.between(selection.anchor ?? box, box) ?? selection.between(box, box);

  // A move is played only once it has been shown. With no hover, that takes one more tap.
  element.addEventListener("click", (event) => {
    const box = Number(keyOf(event.target));
    if (!box) return;
    const { anchor, previewed } = selection;
    const extended = anchor && selection.between(anchor, box);
    if (!extended) selection.pick(selection.between(box, box), box);
    else if (extended === previewed) selection.play(extended);
    else selection.pick(extended, anchor);
  });

  element.addEventListener("keydown", (event) => {
    // Holding a key down must not play move after move.
    if (event.repeat && ["Enter", " "].includes(event.key)) event.preventDefault();
    const count = element.children.length;
    const from = Number(keyOf(event.target));
    const to = {
      ArrowLeft: from - 1,
      ArrowRight: from + 1,
      ArrowUp: from - columns,
      ArrowDown: from + columns,
      Home: 1,
      End: count,
    }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (to < 1 || to > count) return;
    if (event.shiftKey && !selection.anchor) selection.pick(selection.between(from, from), from);
    // Like a drag, picking stops at the end of the run.
    if (selection.anchor && selection.picked && !selection.between(selection.anchor, to)) return;
    /** @type {HTMLElement} */ (element.children[to - 1]).focus();
  });

  element.addEventListener("focusin", (event) => {
    element.children[current - 1]?.setAttribute("tabindex", "-1");
    current = Number(keyOf(event.target));
    element.children[current - 1].setAttribute("tabindex", "0");
    if (!element.querySelector(":focus-visible")) return;
    const extended = selection.anchor && selection.between(selection.anchor, current);
    if (extended) selection.pick(extended, selection.anchor);
    else selection.point(reaching(current));
  });
  element.addEventListener("focusout", () => {
    if (!element.matches(":hover")) selection.point(null);
  });

  listenToPointer(selection, reaching);
  onResize(element, arrange);
}

/**
 * @param {Selection} selection
 * @param {(box: number) => Legal | null} reaching
 */
function listenToPointer(selection, reaching) {
  /** @type {{from: number, hasMoved: boolean} | null} */
  let drag = null;
  /** @type {(event: PointerEvent) => number} 0 if it is on no box. */
  const boxUnder = (event) => {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    return element.contains(under) ? Number(keyOf(under)) : 0;
  };

  element.addEventListener("pointerdown", (event) => {
    const from = boxUnder(event);
    drag = event.button === 0 && selection.between(from, from) ? { from, hasMoved: false } : null;
  });
  element.addEventListener("pointermove", (event) => {
    let box = boxUnder(event);
    if (!box) return;
    if (drag && (drag.hasMoved ||= box !== drag.from)) {
      // A drag stops at the end of its run.
      while (box !== drag.from && !selection.between(drag.from, box)) {
        box += Math.sign(drag.from - box);
      }
      selection.point(selection.between(drag.from, box));
    } else if (event.pointerType !== "touch") {
      selection.point(reaching(box));
    }
  });
  element.addEventListener("pointerleave", () => selection.point(null));
  addEventListener("pointercancel", () => (drag = null));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") drag = null;
  });
  addEventListener("pointerup", (event) => {
    const dragged = drag?.hasMoved && boxUnder(event) ? selection.previewed : null;
    drag = null;
    if (dragged) selection.play(dragged);
  });
}
