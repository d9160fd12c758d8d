// Can I get there, what is a shortest way, and how many ways are there?

import { engine } from "./full.js";

/** @import { WasmSource } from "./values.js" */

export * from "./errors.js";
export * as maze from "./maze/index.js";
export * as tiles from "./tiles/index.js";
export * as walks from "./walks.js";

/**
 * Loads the module, once. Await it before any other call.
 * @param {WasmSource} [source] where `gridways/gridways.wasm` is, if not beside this file
 */
export function init(source) {
  return engine.load(source);
}
