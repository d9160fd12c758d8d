// A distance field, and the paths that it holds.

import { InputError } from "../errors.js";
import { ordered } from "./order.js";

/** @import { Cell, MazeDistances, Ordered, Pair } from "../types.js" */

/** @type {new (fields: MazeDistances, isColRow?: boolean) => MazeDistances & { origin: Pair } & Ordered} */
const Fields = /** @type {any} */ (
  class {
    /** @param {MazeDistances} fields */
    constructor(fields, isColRow = false) {
      Object.assign(this, { origin: [0, 0] }, fields, isColRow && { order: "col-row" });
    }
  }
);

/** The cost of a shortest path to each cell, in reading order. */
export class Distances extends Fields {
  /**
   * A shortest path from this cell to its source, or `undefined` if it is out of reach.
   * @param {Cell} cell
   * @returns {Int32Array | undefined}
   */
  path(cell) {
    const [rows, cols] = this.shape;
    const isColRow = this.order === "col-row";
    const given = cell === "last" ? [rows - 1, cols - 1] : ordered(cell, isColRow);
    const numbers = typeof given === "string" ? given.split(",").map(Number.parseFloat) : given;
    let [row, col] = [numbers?.[0], numbers?.[1]];
    if (numbers?.length !== 2 || !Number.isInteger(row) || !Number.isInteger(col)) {
      throw new InputError("a cell is [row, col], in whole numbers", "unreadable");
    }
    if (row < 0 || row >= rows || col < 0 || col >= cols) {
      throw new InputError(`the cell ${row},${col} is off the ${rows}x${cols} board`, "off-board");
    }
    if (this.flow.length === 0) {
      const cause = "a walker's next step depends on its heading, its keys or the like";
      throw new InputError(
        `${cause}, so this field holds no paths; use solve`,
        "conflicting-options",
      );
    }
    if (this.distances[row * cols + col] === Infinity) return undefined;
    const cells = [row, col];
    const [down, right] = isColRow ? [1, 0] : [0, 1];
    for (;;) {
      const at = 2 * (row * cols + col);
      if (!this.flow[at] && !this.flow[at + 1]) return ordered(Int32Array.from(cells), isColRow);
      // A step may cross a joined edge.
      row = (row + this.flow[at + down] + 2 * rows) % rows;
      col = (col + this.flow[at + right] + 2 * cols) % cols;
      cells.push(row, col);
    }
  }
}
