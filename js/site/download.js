// Downloads everything that a worker needs, so that starting one later needs no network.

/** @import { Progress } from "./transport.js" */
/** @typedef {{module: WebAssembly.Module, worker: string, bindings: string}} Engine the scripts are `blob:` addresses */

/** The download is given up if no byte arrives for this long. */
const STALL_SECONDS = 20;

/**
 * Rejects with an error whose message is for the user.
 * @param {(download: Progress) => void} report
 * @returns {Promise<Engine>}
 */
export async function download(report) {
  const stalled = new AbortController();
  let timer = 0;
  /** @type {(done: number, total?: number) => void} */
  const advance = (done, total) => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), 1000 * STALL_SECONDS);
    report({ stage: "downloading", done, total });
  };
  /** @param {string} path */
  const get = async (path) => {
    const response = await fetch(new URL(path, import.meta.url), { signal: stalled.signal });
    if (!response.ok) throw new Error(response.statusText);
    return response;
  };
  /** @param {string} path */
  const script = async (path) =>
    URL.createObjectURL(new Blob([await (await get(path)).text()], { type: "text/javascript" }));
  try {
    advance(0);
    const [worker, bindings] = await Promise.all(["worker.js", "../wasm/gridways.js"].map(script));
    const bytes = await receive(await get("../wasm/gridways_bg.wasm"), advance);
    // `compileStreaming` would fail unless the host sends `application/wasm`.
    return { module: await WebAssembly.compile(bytes), worker, bindings };
  } catch {
    const fault = stalled.signal.aborted ? `stalled for ${STALL_SECONDS} seconds` : "failed";
    throw new Error(`The download of the solver ${fault}. Check the connection, and retry.`);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {Response} response
 * @param {(done: number, total?: number) => void} advance
 */
function receive({ body, headers }, advance) {
  // The length of a compressed response is not that of the bytes that are counted here.
  const total = headers.has("Content-Encoding") ? 0 : Number(headers.get("Content-Length"));
  let done = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      done += chunk.length;
      advance(done, total || undefined);
      stream.enqueue(chunk);
    },
  });
  return new Response(body?.pipeThrough(counter)).arrayBuffer();
}
