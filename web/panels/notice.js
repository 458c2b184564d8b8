// The notice that something is wrong. It lies over the page, so nothing moves when it comes.

import { byId, setText } from "../common/dom.js";
import { sentence } from "../common/words.js";
import { keepFocus } from "./focus.js";

/** @typedef {{text: string, button: "dismiss" | "retry" | null, blocks: boolean}} Notice */

/** @type {Notice | null} */
let lasting = null;
/** @type {Notice | null} Says that answers are late, and covers the lasting notice meanwhile. */
let passing = null;

/** @param {string} text */
export function showWarning(text) {
  lasting = { text, button: "dismiss", blocks: false };
  draw();
}

/** @param {string} reason */
export function showFailure(reason) {
  lasting = { text: sentence(reason), button: "retry", blocks: true };
  draw();
}

/**
 * @param {string | null} reason Null once the answers have come.
 * @param {boolean} isScreenBehind
 */
export function showDelay(reason, isScreenBehind) {
  passing = reason ? { text: sentence(reason), button: null, blocks: isScreenBehind } : null;
  draw();
}

export function hideNotice() {
  lasting = null;
  draw();
}

function draw() {
  const notice = passing ?? lasting;
  const isRetryNew = notice?.button === "retry" && Boolean(byId("retry").closest("[hidden]"));
  byId("notice").hidden = !notice;
  setText("notice-text", notice?.text ?? "");
  for (const id of ["dismiss", "retry"]) byId(id).hidden = notice?.button !== id;
  block(Boolean(passing?.blocks || lasting?.blocks));
  if (isRetryNew) byId("retry").focus();
}

/** @param {boolean} isBlocked While the screen is behind the game, a press on it must not count. */
function block(isBlocked) {
  if (byId("game").inert === isBlocked) return;
  byId("game").inert = byId("hints-switch").inert = isBlocked;
  if (!isBlocked) keepFocus();
}
