// The button Copy link.

import { byId, setText } from "../common/dom.js";
import { onSubmit } from "./dialogs.js";

const SHOWN_MS = 5000;
const dialog = /** @type {HTMLDialogElement} */ (byId("link"));
onSubmit(byId("link-done"), () => dialog.close());
let timer = 0;

/** @param {string} fragment */
export async function copyLink(fragment) {
  // A path on this disk is of no use to others, and none of their business.
  const isHosted = location.protocol.startsWith("http");
  const page = isHosted ? location.href.split("#")[0] : location.pathname.split("/").at(-1);
  const link = page + fragment;
  const isReachable = isHosted && !["127.0.0.1", "localhost"].includes(location.hostname);
  const advice = isReachable ? "" : "Others can paste it into New game on their own page.";
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // A page served by plain HTTP has no clipboard, and any page may be refused it.
    return showToCopy(link, advice);
  }
  setText("copied", `Link copied. ${advice}`);
  clearTimeout(timer);
  timer = setTimeout(() => setText("copied", ""), SHOWN_MS);
}

/** @type {(link: string, advice: string) => void} */
function showToCopy(link, advice) {
  const field = /** @type {HTMLInputElement} */ (byId("link-text"));
  field.value = link;
  setText("link-advice", advice);
  dialog.showModal();
  field.select();
}
