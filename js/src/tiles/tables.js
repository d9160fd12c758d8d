// The optimal solver's pattern databases. They are built on first use, and kept in memory.

import { askBySize } from "./inputs.js";

/** @import * as T from "../types.js" */

/**
 * The tables in memory that match what is given.
 * @param {T.BySize<T.TableOptions>} which
 * @returns {T.TableInfo[]}
 */
export function list(...which) {
  return askBySize("tables.list", which);
}

/**
 * Builds tables now: by default the small ones for 4x4, with the blank last.
 * @param {T.BySize<T.TableOptions & T.Limits>} which
 * @returns {T.TableInfo}
 */
export function build(...which) {
  return askBySize("tables.build", which);
}

/**
 * Frees the tables that match what is given, and lists them.
 * @param {T.BySize<T.TableOptions>} which
 * @returns {T.TableInfo[]}
 */
export function clear(...which) {
  return askBySize("tables.clear", which);
}
