// The browser's address and history. Browsers allow only so many changes in ten seconds: past that
// WebKit and Firefox throw, and Chromium does nothing. So a change is tried again until it holds.

const RETRY_MS = 500;

/** @type {(Place & {entry: Entry}) | null} */
let waiting = null;
let timer = 0;

/** @type {Surroundings["address"]} */
export const address = {
  read() {
    const tag = typeof history.state === "string" ? history.state : null;
    return waiting ?? { fragment: location.hash, tag };
  },

  write(place, entry) {
    waiting = { ...place, entry: waiting?.entry === "push" ? "push" : entry };
    flush();
  },
};

function flush() {
  clearTimeout(timer);
  if (!waiting) return;
  const url = new URL(location.href);
  url.hash = waiting.fragment;
  try {
    history[`${waiting.entry}State`](waiting.tag, "", url);
  } catch {
    // It is tried again below.
  }
  if (location.hash === url.hash && history.state === waiting.tag) waiting = null;
  else timer = setTimeout(flush, RETRY_MS);
}

/** @param {() => void} listener Hears of Back, Forward and an address that was typed. */
export function onNavigation(listener) {
  addEventListener("popstate", () => {
    waiting = null;
    listener();
  });
}
