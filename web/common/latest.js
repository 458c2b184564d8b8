// Calling off a question when a later one takes its place.

/** @returns {() => AbortSignal} Each call gives a new signal, and aborts the one before. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
