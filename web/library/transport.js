// The two ways to reach the library: the server of `xgame play`, or a worker inside the page.

/** No answer came. */
export class Silence extends Error {}

/** @type {Transport} */
const server = {
  delay:
    "the server is not answering. If xgame play is suspended, resume it, and the game will go on",

  async send(question, signal) {
    try {
      const response = await fetch(`api/${question}`, { signal });
      return { status: response.status, json: await response.text() };
    } catch {
      throw new Silence(
        "the server has stopped. The game is safe in this page's address: run xgame play again",
      );
    }
  },
};

/** @implements {Transport} */
class InWorker {
  delay = "still working it out; this device needs longer than most";
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} Settles when the latest question has been answered. */
  #queue = Promise.resolve();

  /**
   * Questions wait here and not in the worker, so that one no longer wanted is never begun.
   * @type {Transport["send"]}
   */
  send(question, signal) {
    const reply = this.#queue.then(() => (signal.throwIfAborted(), this.#exchange(question)));
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** @type {(question: string) => Promise<Reply>} */
  async #exchange(question) {
    try {
      const worker = (this.#worker ??= startWorker());
      return await new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => (data.failure ? reject(data.failure) : resolve(data));
        worker.onerror = (event) => reject(event.message ?? "its worker may not run here");
        worker.postMessage(question);
      });
    } catch (cause) {
      this.#worker?.terminate();
      this.#worker = null;
      throw new Silence(`the page cannot work out the game (${cause})`);
    }
  }
}

/** @type {(id: string) => string} Text that scripts/build-page put into the one-file page. */
const packed = (id) => document.getElementById(id)?.textContent ?? "";

function startWorker() {
  const source = new Blob([packed("worker")], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(source));
  worker.postMessage(packed("wasm"));
  return worker;
}

/** @type {Transport} */
export const transport = packed("worker") ? new InWorker() : server;
