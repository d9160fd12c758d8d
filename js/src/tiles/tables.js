// The optimal solver's pattern databases. They are built on first use, and kept in memory.

import { named } from "../arguments.js";
import { ask } from "./inputs.js";

/** @import * as T from "../types.js" */

/** @type {(verb: string, isBatch: boolean) => (...which: unknown[]) => any} */
const tablesVerb =
  (verb, isBatch) =>
  (...which) =>
    ask(`tables ${verb}`, named(["size"], which), { isBatch });

/**
 * The tables in memory that match what is given.
 * @type {(...which: T.BySize<T.TablesVerbs["list"] & T.Limits>) => T.TableInfo[]}
 */
export const list = tablesVerb("list", true);

/**
 * Builds tables now: by default the small ones for 4x4, with the blank last.
 * @type {(...which: T.BySize<T.TablesVerbs["build"] & T.Limits>) => T.TableInfo}
 */
export const build = tablesVerb("build", false);

/**
 * Frees the tables that match what is given, and lists them.
 * @type {(...which: T.BySize<T.TablesVerbs["clear"] & T.Limits>) => T.TableInfo[]}
 */
export const clear = tablesVerb("clear", true);
