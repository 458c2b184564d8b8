// A small picture of a board, with some spans of boxes in colour. Boxes that look alike are one
// path, as a list may hold many boards.

import { svg } from "./dom.js";

/**
 * @param {string} board
 * @param {{first: number, last: number, look: string}[]} spans `look` is the class of their boxes.
 */
export function strip(board, spans) {
  /** @type {Record<string, string>} */
  const paths = {};
  [...board].forEach((symbol, index) => {
    const span = spans.find(({ first, last }) => first <= index + 1 && index + 1 <= last);
    const look = span?.look ?? (symbol === "X" ? "marked" : "empty");
    paths[look] = `${paths[look] ?? ""}M${index} 0h.84v1h-.84z`;
  });
  const size = { width: `${board.length}em`, height: "1em", viewBox: `0 0 ${board.length} 1` };
  return svg(
    "svg",
    { class: "strip", ...size, preserveAspectRatio: "none", "aria-hidden": true },
    ...Object.entries(paths).map(([look, d]) => svg("path", { class: look, d })),
  );
}
