// Answers the explorer's routes, one question at a time. The first message is the compiled module.

import instantiate, { route } from "../wasm/gridways.js";

/** @import { Progress } from "./transport.js" */

/** @type {Promise<unknown> | undefined} */
let ready;

/** @param {{route: string, query: string, file?: Blob | Uint8Array}} question */
async function answer({ route: path, query, file = new Uint8Array() }) {
  await ready;
  const bytes = file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file;
  const reply = route(path, query, bytes, (/** @type {Progress} */ progress) =>
    postMessage({ progress }),
  );
  postMessage({ reply }, { transfer: [reply.body.buffer] });
}

addEventListener("message", ({ data }) => {
  if (ready) answer(data).catch(() => postMessage({ failed: true }));
  else ready = instantiate({ module_or_path: data });
});
