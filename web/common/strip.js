// A small picture of a board, with some spans of boxes in colour. Boxes that look alike are one
// path, as a list may hold many boards.

import { svg } from "./dom.js";

/** @type {(board: string, spans: {first: number, last: number}[]) => SVGElement} */
export function strip(board, spans) {
  const paths = { empty: "", marked: "", named: "" };
  [...board].forEach((symbol, index) => {
    const isNamed = spans.some(({ first, last }) => first <= index + 1 && index + 1 <= last);
    paths[isNamed ? "named" : symbol === "X" ? "marked" : "empty"] += `M${index} 0h.84v1h-.84z`;
  });
  const size = { width: `${board.length}em`, height: "1em", viewBox: `0 0 ${board.length} 1` };
  return svg(
    "svg",
    { class: "strip", ...size, preserveAspectRatio: "none", "aria-hidden": true },
    ...Object.entries(paths).map(([look, d]) => svg("path", { class: look, d })),
  );
}
