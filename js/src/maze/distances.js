// A distance field, and the paths that it holds.

import { InputError } from "../errors.js";

/** @import { Cell, Pair } from "../types.js" */

/** The cost of a shortest path to each cell, in reading order. */
export class Distances {
  /** @param {{shape: Pair, origin: Pair, distances: Float64Array, flow: Int8Array, note?: string}} field */
  constructor(field) {
    /** The rows and the columns. */
    this.shape = field.shape;
    /** The cell at the top left, which in a maze is [0, 0]. */
    this.origin = field.origin;
    /** A wall or a cell out of reach has `Infinity`. */
    this.distances = field.distances;
    /** Two numbers a cell: its step towards its source, in rows down and columns right. */
    this.flow = field.flow;
    this.note = field.note;
  }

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
