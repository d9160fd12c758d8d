// The maze being edited, with its settings: all that Undo, a link or a reload brings back.

import { isOn, same } from "../shared/cells.js";
import { DOORS, KEYS } from "./items.js";

/** @import { Cell } from "../shared/cells.js" */

/**
 * @typedef {object} Settings
 * @property {string} corners empty for 4 moves, or else `--cut-corners`
 * @property {string} hex empty for squares, or else `--hex`
 * @property {string} wrap empty, or `--wrap`
 * @property {string} radius
 * @property {string} shade `regions`, `distances` or `none`
 * @property {boolean} anyAngle
 * @property {boolean} chokepoints
 */

/** @type {Settings} */
const DEFAULTS = {
  corners: "",
  hex: "",
  wrap: "",
  radius: "",
  shade: "regions",
  anyAngle: false,
  chokepoints: false,
};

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
  /** @type {Float64Array | undefined} the cost of entering each cell, which a wall keeps too */
  costs;
  /** @type {Map<number, string>} the symbol of each special cell, by its index; see items.js */
  items = new Map();
  /** @type {Readonly<Settings>} */
  settings = DEFAULTS;
  /** Where this maze and its later edits are stored, if it is too big for a link. See store.js. */
  key = "";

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

  /**
   * @param {Partial<Maze>} fields a maze's fields, from `structuredClone` or IndexedDB
   * @returns {Maze}
   */
  static of(fields) {
    return Object.assign(new Maze(0, 0, () => true), fields, {
      settings: { ...DEFAULTS, ...fields.settings },
    });
  }

  clone() {
    return Maze.of(structuredClone({ ...this }));
  }

  /** @param {Maze} other */
  equals(other) {
    const settings = (/** @type {Maze} */ maze) => `${Object.entries(maze.settings).sort()}`;
    return settings(this) === settings(other) && this.hasSameCells(other);
  }

  /**
   * Whether the walls, the costs, the items and the marks are the same.
   * @param {Maze} other
   */
  hasSameCells(other) {
    /** @param {Maze} maze */
    const outline = ({ rows, cols, scale, from, to }) => `${[rows, cols, scale, from, to]}`;
    return (
      outline(this) === outline(other) &&
      this.items.size === other.items.size &&
      [...this.items].every(([index, symbol]) => other.items.get(index) === symbol) &&
      areEqual(this.open, other.open) &&
      areEqual(this.costs, other.costs)
    );
  }

  /** The mark that the user has yet to place. A rat on a wall counts as not placed. */
  get missing() {
    if (!this.isOpen(this.placeOf(this.from))) return "rat";
    return this.to.length > 0 ? undefined : "cheese";
  }

  /** Whether it has a key or a door, so that what is reachable depends on the way taken. */
  get hasKeys() {
    return [...this.items.values()].some((symbol) => (KEYS + DOORS).includes(symbol));
  }

  /** The size in cells, where `rows` and `cols` count places. */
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
   * The rat or the piece of cheese at a place. Mutating the returned array moves that mark.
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
    this.open[this.index(place)] = open ? 1 : 0;
    this.items.delete(this.index(place));
    return true;
  }

  /** @param {Cell} place */
  costAt(place) {
    return this.costs?.[this.index(place)] ?? 1;
  }

  /**
   * Gives an open cell a cost, and says whether that changed anything. If every cost is then 1, the maze is plain again.
   * @param {Cell} place
   * @param {number} cost
   */
  setCost(place, cost) {
    if (this.scale === 2 || !this.isOpen(place) || this.costAt(place) === cost) return false;
    this.costs ??= new Float64Array(this.open.length).fill(1);
    this.costs[this.index(place)] = cost;
    this.items.delete(this.index(place));
    if (cost === 1 && this.costs.every((each) => each === 1)) this.costs = undefined;
    return true;
  }

  /** @param {Cell} place */
  itemAt(place) {
    return this.items.get(this.index(place));
  }

  /**
   * Puts an item on a cell, which becomes open and costs 1, or takes it away. Says whether that changed anything.
   * @param {Cell} place
   * @param {string | undefined} symbol
   */
  setItem(place, symbol) {
    if (this.scale === 2 || !isOn(place, this) || this.itemAt(place) === symbol) return false;
    this.setOpen(place, true);
    this.setCost(place, 1);
    if (symbol) this.items.set(this.index(place), symbol);
    else this.items.delete(this.index(place));
    return true;
  }
}

/**
 * @param {ArrayLike<number>} one
 * @param {ArrayLike<number>} other
 */
function areEqual(one = [], other = []) {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return at === one.length && at === other.length;
}
