// A distance field, and the paths that it holds.

import { InputError } from "../errors.js";

/** @import { Cell, MazeDistances, Pair } from "../types.js" */

/** @type {new (fields: MazeDistances) => MazeDistances & { origin: Pair }} */
const Fields = /** @type {any} */ (
  class {
    /** @param {MazeDistances} fields */
    constructor(fields) {
      Object.assign(this, { origin: [0, 0] }, fields);
    }
  }
);

/** The cost of a shortest path to each cell, in reading order. */
export class Distances extends Fields {
  /**
   * A shortest path from this cell to its source, or `undefined` if it is out of reach.
   * @param {Cell} cell
   */
  path(cell) {
    const [rows, cols] = this.shape;
    const numbers = typeof cell === "string" ? cell.split(",").map(Number.parseFloat) : cell;
    let [row, col] = [numbers?.[0], numbers?.[1]];
    if (numbers?.length !== 2 || !Number.isInteger(row) || !Number.isInteger(col)) {
      throw new InputError("a cell is [row, col], in whole numbers", "unreadable");
    }
    if (row < 0 || row >= rows || col < 0 || col >= cols) {
      throw new InputError(`the cell ${row},${col} is off the ${rows}x${cols} board`, "off-board");
    }
    if (this.distances[row * cols + col] === Infinity) return undefined;
    const cells = [row, col];
    for (;;) {
      const at = 2 * (row * cols + col);
      if (!this.flow[at] && !this.flow[at + 1]) return Int32Array.from(cells);
      row += this.flow[at];
      col += this.flow[at + 1];
      cells.push(row, col);
    }
  }
}
