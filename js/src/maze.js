// "gridways/maze": mazes given as arrays, in a small module with no readers and no other board.

import { Engine } from "./engine.js";
import { BaseMaze } from "./maze/base.js";
import { functionsOn } from "./maze/verbs.js";
import * as glue from "./wasm/maze.js";

/** @import * as T from "./types.js" */

export * from "./errors.js";
export { Distances } from "./maze/distances.js";
export { Planner } from "./maze/planner.js";

const engine = new Engine(glue, () => new URL("./wasm/maze_bg.wasm", import.meta.url));

/**
 * Loads the module, once. Await it before any other call.
 * @param {T.WasmSource} [source] where `gridways/maze.wasm` is, if not beside this file
 */
export function init(source) {
  return engine.load(source);
}

export class Maze extends BaseMaze {
  /**
   * @param {T.ArrayGrid} grid
   * @param {[options?: T.NewMazeOptions]} options
   */
  constructor(grid, ...options) {
    super(engine, grid, options);
  }
}

/** @type {T.MazeFunctions<T.ArrayGrid, import("./maze/distances.js").Distances>} */
const functions = functionsOn(engine);

export const { reach, solve, count, check, trace, solveMany, generate } = functions;
export const { regions, distances, cellsWithin, chokepoints, clearance } = functions;
export const { reachEach, solveEach, countEach, checkEach } = functions;
