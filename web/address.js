// The browser's address and history. Browsers allow only so many changes in ten seconds: past that
// WebKit and Firefox throw, and Chromium does nothing. So a change waits until it is taken.

const RETRY_MS = 500;

/** @typedef {"push" | "replace"} Entry Whether Back should return to the address as it was. */

/** @type {{fragment: string, tag: number, entry: Entry} | null} */
let waiting = null;
let timer = 0;

/** @returns {{fragment: string, tag: number | null}} What was written last, or navigated to. */
export const readAddress = () => waiting ?? { fragment: location.hash, tag: history.state };

/**
 * @param {string} fragment
 * @param {number} tag Kept with the entry, but no part of the link.
 * @param {Entry} entry
 */
export function writeAddress(fragment, tag, entry) {
  waiting = { fragment, tag, entry: waiting?.entry === "push" ? "push" : entry };
  flush();
}

function flush() {
  clearTimeout(timer);
  if (!waiting) return;
  const address = new URL(location.href);
  address.hash = waiting.fragment;
  try {
    history[`${waiting.entry}State`](waiting.tag, "", address);
  } catch {
    // It is tried again below.
  }
  if (location.hash === address.hash && history.state === waiting.tag) waiting = null;
  else timer = setTimeout(flush, RETRY_MS);
}

/** @param {() => void} listener Hears of Back, Forward and an address that was typed. */
export function onNavigation(listener) {
  addEventListener("popstate", () => {
    waiting = null;
    listener();
  });
}
