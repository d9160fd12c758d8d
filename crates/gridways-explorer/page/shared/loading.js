// What stands in place of a board until its view can answer: the download's progress, or a Retry button.

import { element, find, write } from "./dom.js";

/** @import { Progress } from "./transport.js" */

const bar = find("loading-bar", HTMLProgressElement);

/**
 * Until `endLoading`, the view takes no input, since opening the link would overwrite it.
 * @param {string} view
 */
export function beginLoading(view) {
  element(`${view}-view`).inert = true;
  show("", false);
}

/** @param {Progress} download in bytes */
export function showDownload({ done, total }) {
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  show(`Loading the solver: ${megabytes(done)}${total ? ` of ${megabytes(total)}` : ""} MB`, false);
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
}

/** @param {string} reason */
export const showFailure = (reason) => show(reason, true);

/** @param {string} view */
export function endLoading(view) {
  element(`${view}-view`).inert = false;
  show("", false);
}

/**
 * @param {string} text
 * @param {boolean} hasFailed
 */
function show(text, hasFailed) {
  write("loading-text", text);
  element("loading").hidden = !text;
  element("loading-text").className = hasFailed ? "error" : "";
  element("loading-text").role = hasFailed ? "alert" : null;
  element("loading-retry").hidden = !hasFailed;
  bar.hidden = hasFailed;
}
