// Answers the explorer's routes, one question at a time. The first message has the compiled module and
// the address of its bindings. This script runs from a `blob:` address, so it cannot import by a relative path.

/** @import { Progress } from "./transport.js" */
/** @typedef {typeof import("../wasm/gridways.js")} Bindings */

/** @type {Promise<Bindings>} */
let ready;

/** @param {{module: WebAssembly.Module, bindings: string}} engine */
async function start({ module, bindings }) {
  /** @type {Bindings} */
  const loaded = await import(bindings);
  await loaded.default({ module_or_path: module });
  return loaded;
}

/** @param {{route: string, query: string, file?: Blob | Uint8Array}} question */
async function answer({ route: path, query, file = new Uint8Array() }) {
  const { route } = await ready;
  const bytes = file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file;
  const reply = route(path, query, bytes, (/** @type {Progress} */ progress) =>
    postMessage({ progress }),
  );
  postMessage({ reply }, { transfer: [reply.body.buffer] });
}

addEventListener("message", ({ data }) => {
  if (data.module) ready = start(data);
  else answer(data).catch(() => postMessage({ failed: true }));
});
