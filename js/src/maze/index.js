// Mazes and game maps, with the readers and the drawings.

import { isRecord, named, split } from "../arguments.js";
import { pathOf } from "../arrays.js";
import { InputError } from "../errors.js";
import { engine } from "../full.js";
import { BaseMaze, handleOf } from "./base.js";
import { eachFunctionsOn } from "./each.js";
import { functionsOn } from "./once.js";

/** @import * as T from "../types.js" */

export { Distances } from "./distances.js";
export { Planner } from "./planner.js";

export class Maze extends BaseMaze {
  /**
   * @param {T.Grid} grid
   * @param {[options?: T.MazeOptions]} options
   */
  constructor(grid, ...options) {
    super(engine, grid, options);
  }

  /**
   * On a ROS map, the cell at this point in metres.
   * @param {number} x
   * @param {number} y
   * @returns {T.Pair}
   */
  cellAt(x, y) {
    return handleOf(this).call((maze) => maze.cell_at(x, y));
  }

  /**
   * The maze as it now stands, with an `answer` about it if one is given.
   * @template {T.Medium} [M="svg"]
   * @param {[options?: T.MazeDrawOptions<M>]} given
   * @returns {T.Drawing<M>}
   */
  draw(...given) {
    const options = named([], given);
    const answer = split(options, ["answer"]).answer ?? {};
    if (!isRecord(answer) || ("regions" in answer && !answer.labels) || "costs" in answer) {
      throw new InputError(
        "`answer` is a solution, a count, a trace, distances, or regions with labels",
      );
    }
    // Own fields only: the `path` of distances is a method.
    const { samples, path = samples?.[0], points, cells } = { ...answer };
    const shown = { ...answer, path: pathOf(path), points: pathOf(points), cells: pathOf(cells) };
    return handleOf(this).call((maze) => maze.ask("draw", shown, options));
  }
}

/** @type {T.MazeFunctions<T.Grid>} */
const functions = functionsOn(engine);
/** @type {T.EachFunctions<T.Grid>} */
const eachFunctions = eachFunctionsOn(engine);

export const { reach, solve, count, check, trace, solveMany, generate } = functions;
export const { regions, distances, cellsWithin } = functions;
export const { reachEach, solveEach, countEach, checkEach } = eachFunctions;
