// The browser's address and history. Browsers allow only so many changes in ten seconds: past that
// WebKit and Firefox throw, and Chromium does nothing. So a change is tried again until it holds.

const RETRY_MS = 500;

/** @type {(Place & {entry: Entry}) | null} */
let waiting = null;
let timer = 0;

/** @type {(place: Place) => string | null} What the history keeps beside the link. */
const stateOf = (place) => (place.isReturn ? `${place.tag} ${place.time}` : null);

/** @type {(fragment: string, state: unknown) => Place} */
function placeOf(fragment, state) {
  if (typeof state !== "string") return { fragment, isReturn: false };
  const [tag, time = 0] = state.split(" ");
  return { fragment, isReturn: true, tag, time: Number(time) };
}

/** @type {Surroundings["address"]} */
export const address = {
  read() {
    return waiting ?? placeOf(location.hash, history.state);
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
    history[`${waiting.entry}State`](stateOf(waiting), "", url);
  } catch {
    // It is tried again below.
  }
  if (location.hash === url.hash && history.state === stateOf(waiting)) waiting = null;
  else timer = setTimeout(flush, RETRY_MS);
}

/** @param {() => void} listener Hears of Back, Forward and an address that was typed. */
export function onNavigation(listener) {
  addEventListener("popstate", () => {
    waiting = null;
    listener();
  });
}
