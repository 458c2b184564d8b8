// The dialog that asks before work is thrown away.

import { byId, setText } from "../common/dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("ask"));

/**
 * @param {{title: string, text: string, button: string}} question
 * @param {() => void} onYes
 */
export function askFirst({ title, text, button }, onYes) {
  setText("ask-title", title);
  setText("ask-text", text);
  setText("ask-yes", button);
  byId("ask-no").onclick = () => dialog.close();
  byId("ask-yes").onclick = () => (dialog.close(), onYes());
  dialog.showModal();
}
