// The transport that sends questions to the server, over HTTP.
// The static site replaces this one module with js/site/transport.js, which asks a Web Worker.

/** @typedef {{stage: string, done: number, total?: number}} Progress */

/** What to tell the user when `send` fails. */
export const NO_ANSWER = "the server does not answer; run gridways explore again, then reload";

/**
 * Asks a route. The response has the route's status in the header `Gridways-Status`.
 * @param {string} route such as `maze/solve`
 * @param {string} query
 * @param {Blob | Uint8Array<ArrayBuffer> | undefined} file
 * @param {string} name what to call the question when asking for its progress
 * @param {AbortSignal} signal closes the connection, which cancels the work
 * @returns {Promise<Response>}
 */
export function send(route, query, file, name, signal) {
  const headers = { "Gridways-Question": name, "Gridways-Status": "header" };
  return fetch(`api/${route}?${query}`, { method: "POST", body: file, headers, signal });
}

/**
 * The progress of the question with this name, or `null` if it has reported none.
 * @param {string} name
 * @returns {Promise<Progress | null>}
 */
export function progressOf(name) {
  return fetch(`progress/${name}`)
    .then((response) => response.json())
    .catch(() => null);
}

/**
 * Resolves once questions can be answered, which with a server is at once.
 * @param {(download: Progress) => void} _report is told how far a download has come, in bytes
 */
export async function load(_report) {}
