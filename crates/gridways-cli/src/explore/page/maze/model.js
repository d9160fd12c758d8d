// The maze being edited.

import { isOn, same } from "../shared/cells.js";

/** @import { Cell } from "../shared/cells.js" */

/**
 * `rows` and `cols` count *places*. A place is a cell, except that a thin-wall maze has a place
 * between each two cells too: there `scale` is 2, and cell r,c is the place 2r,2c.
 */
export class Maze {
  scale = 1;
  /** @type {Cell} */
  from = [0, 0];
  /** @type {Cell[]} */
  to = [];
  /** @type {string[] | undefined} the cost of entering each cell, in decimal */
  costs;

  /**
   * @param {number} rows
   * @param {number} cols
   * @param {(row: number, col: number) => boolean} isOpen
   */
  constructor(rows, cols, isOpen) {
    this.rows = rows;
    this.cols = cols;
    this.open = new Uint8Array(rows * cols);
    for (let row = 0, at = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++) this.open[at++] = isOpen(row, col) ? 1 : 0;
    }
  }

  /** @returns {Maze} */
  clone() {
    const costs = this.costs?.slice();
    const copy = structuredClone({ ...this, costs: undefined });
    return Object.assign(new Maze(0, 0, () => true), copy, { costs });
  }

  /** Its size in its own cells. */
  get size() {
    return { rows: Math.ceil(this.rows / this.scale), cols: Math.ceil(this.cols / this.scale) };
  }

  /** @param {Cell} place */
  index([row, col]) {
    return row * this.cols + col;
  }

  /**
   * @param {Cell} cell
   * @returns {Cell}
   */
  placeOf([row, col]) {
    return [row * this.scale, col * this.scale];
  }

  /**
   * @param {Cell} place
   * @returns {Cell}
   */
  cellAt([row, col]) {
    return [Math.floor(row / this.scale), Math.floor(col / this.scale)];
  }

  /** @param {Cell} place */
  isOpen(place) {
    return isOn(place, this) && this.open[this.index(place)] === 1;
  }

  /**
   * The rat or the piece of cheese at a place. Changing it in place moves it.
   * @param {Cell} place
   */
  markAt(place) {
    return [this.from, ...this.to].find((mark) => same(this.placeOf(mark), place));
  }

  /**
   * Builds or removes a wall, and says whether that changed anything.
   * @param {Cell} place
   * @param {boolean} open
   */
  setOpen(place, open) {
    const isFixed = this.scale === 2 && (place[0] + place[1]) % 2 === 0;
    if (!isOn(place, this) || isFixed || this.isOpen(place) === open) return false;
    if (!open && this.markAt(place)) return false;
    const at = this.index(place);
    this.open[at] = open ? 1 : 0;
    if (open && this.costs && Number(this.costs[at]) === 0) this.costs[at] = "1";
    return true;
  }
}
