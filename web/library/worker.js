// The worker of the one-file page. Its first message is the WebAssembly module, gzipped and in
// base64. Each later one is a question. wasm/src/lib.rs is the other side.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {(seed: number) => number} answer
 * @property {() => number} answer_start
 * @property {() => number} answer_length
 */

/** @type {(packed: string) => Promise<Exports>} */
async function unpack(packed) {
  // Not a Blob: in WebKit, the worker of a page that was opened from disk cannot read one.
  const gzipped = new Response(Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0)));
  const wasm = new Response(gzipped.body?.pipeThrough(new DecompressionStream("gzip")));
  const { instance } = await WebAssembly.instantiate(await wasm.arrayBuffer());
  return /** @type {Exports} */ (instance.exports);
}

/** @type {(library: Exports, question: string) => Reply} */
function answer(library, question) {
  // Memory may grow in any call, which empties the views made before it.
  /** @type {(start: number, length: number) => Uint8Array} */
  const bytesAt = (start, length) => new Uint8Array(library.memory.buffer, start, length);
  const text = new TextEncoder().encode(question);
  bytesAt(library.reserve(text.length), text.length).set(text);
  const status = library.answer(Math.random() * 2 ** 32);
  const json = bytesAt(library.answer_start(), library.answer_length());
  return { status, json: new TextDecoder().decode(json) };
}

onmessage = ({ data: packed }) => {
  const loading = unpack(packed);
  onmessage = ({ data: question }) =>
    loading
      .then((library) => answer(library, question))
      .then(postMessage, (error) => postMessage({ failure: String(error) }));
};
