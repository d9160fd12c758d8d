// Mazes and game maps, with the readers and the drawings.

import { isRecord, named, take } from "../arguments.js";
import { pathOf } from "../arrays.js";
import { InputError } from "../errors.js";
import { engine } from "../full.js";
import { BaseMaze } from "./base.js";
import { handleOf } from "./inputs.js";
import { ordered, swapFields, takeOrder } from "./order.js";
import { functionsOn } from "./verbs.js";

/** @import * as T from "../types.js" */

export { Distances } from "./distances.js";
export { Planner } from "./planner.js";

export class Maze extends BaseMaze {
  /**
   * @param {T.Grid} grid
   * @param {[options?: T.NewMazeOptions]} options
   */
  constructor(grid, ...options) {
    super(engine, grid, options);
  }

  /**
   * On a map with a frame, the cell at this point in its coordinates.
   * @param {number} x
   * @param {number} y
   * @returns {T.Pair}
   */
  cellAt(x, y) {
    const handle = handleOf(this);
    return ordered(
      handle.call((maze) => maze.cell_at(x, y)),
      handle.isColRow,
    );
  }

  /**
   * The maze as it now stands, with an `answer` about it if one is given.
   * @template {T.Medium} [M="svg"]
   * @param {[options?: T.MazeDrawOptions<M>]} given
   * @returns {T.Drawing<M>}
   */
  draw(...given) {
    const options = named([], given);
    const answer = take(options, "answer") ?? {};
    if (!isRecord(answer) || ("regions" in answer && !answer.labels) || "costs" in answer) {
      throw new InputError(
        "`answer` is a solution, a count, a trace, chokepoints, distances, or regions with labels",
      );
    }
    // Own fields only: the `path` of distances is a method.
    const fields = { ...answer };
    if (takeOrder(options, handleOf(this).isColRow)) swapFields(fields);
    const { samples, path = samples?.[0], points, cells } = fields;
    // Of the two answers that list cells, only a trace has `touched`.
    const [trace, spots] = "touched" in fields ? [pathOf(cells)] : [undefined, pathOf(cells)];
    const paths = {
      path: pathOf(path),
      points: pathOf(points),
      cells: trace,
      spots,
      joins: pathOf(fields.joins),
    };
    const input = { ...fields, ...paths, as: take(options, "as") };
    return handleOf(this).call((maze) => maze.ask("maze draw", options, input));
  }
}

/** @type {T.MazeFunctions<T.Grid, import("./distances.js").Distances>} */
const functions = functionsOn(engine);

export const { reach, solve, count, check, trace, solveMany, generate } = functions;
export const { regions, distances, cellsWithin, chokepoints, clearance } = functions;
export const { reachEach, solveEach, countEach, checkEach } = functions;
