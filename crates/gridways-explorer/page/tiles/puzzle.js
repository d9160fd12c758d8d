// A position of the puzzle. A move is a letter that says where the blank goes.

import { isOn } from "../shared/cells.js";

/** @import { Cell } from "../shared/cells.js" */

/** @type {Record<string, Cell>} */
const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

export class Puzzle {
  /** @param {(number | "*")[][]} rows 0 is the blank */
  constructor(rows) {
    this.rows = rows.length;
    this.cols = rows[0].length;
    this.tiles = rows.flat();
    const isPermutation =
      new Set(this.tiles).size === this.tiles.length && !this.tiles.includes("*");
    const blank = this.tiles.indexOf(0);
    /** For each cell, a number that stays with its tile, even where tiles repeat. The blank has 0. */
    this.ids = this.tiles.map((tile, at) => {
      if (isPermutation || tile === 0) return Number(tile);
      return blank < 0 || at < blank ? at + 1 : at;
    });
  }

  #toRows() {
    const row = (/** @type {number} */ at) =>
      this.tiles.slice(at * this.cols, (at + 1) * this.cols);
    return Array.from({ length: this.rows }, (_, at) => row(at));
  }

  /** As `--board` takes it. A lone row ends in a slash, or it would be read as a square. */
  toString() {
    const rows = this.#toRows().map((row) => row.join(" "));
    return rows.length === 1 ? `${rows[0]}/` : rows.join("/");
  }

  /** For a screen reader: `Row 1: 8, 6, 7. Row 2: …` */
  describe() {
    const rows = this.#toRows().map((row) =>
      row.map((tile) => (tile === "*" ? "any" : tile || "blank")),
    );
    return rows.map((row, at) => `Row ${at + 1}: ${row.join(", ")}.`).join(" ");
  }

  /**
   * @param {(number | "*")[]} tiles in reading order
   * @returns {Puzzle} one of the same size
   */
  with(tiles) {
    return new Puzzle(
      this.#toRows().map((row, at) => tiles.slice(at * row.length, (at + 1) * row.length)),
    );
  }

  /**
   * @param {number} id
   * @returns {Cell}
   */
  cellOf(id) {
    const at = this.ids.indexOf(id);
    return [Math.floor(at / this.cols), at % this.cols];
  }

  /**
   * The id of the tile that a move would slide, if there is one.
   * @param {string} move
   */
  tileFor(move) {
    const [[row, col], [down, right]] = [this.cellOf(0), STEPS[move]];
    if (!isOn([row + down, col + right], this)) return undefined;
    return this.ids[(row + down) * this.cols + col + right];
  }

  /**
   * The moves that push a tile, and those between it and the blank. Empty if the tile is in neither
   * the blank's row nor its column.
   * @param {number} id
   */
  movesFor(id) {
    const [[row, col], [blankRow, blankCol]] = [this.cellOf(id), this.cellOf(0)];
    if (row === blankRow) return (col < blankCol ? "L" : "R").repeat(Math.abs(col - blankCol));
    if (col === blankCol) return (row < blankRow ? "U" : "D").repeat(Math.abs(row - blankRow));
    return "";
  }

  /**
   * The position after some moves.
   * @param {string} moves
   */
  after(moves) {
    const next = new Puzzle(this.#toRows());
    next.ids = [...this.ids];
    let blank = next.tiles.indexOf(0);
    for (const move of moves) {
      const place = blank + STEPS[move][0] * this.cols + STEPS[move][1];
      [next.ids[blank], next.ids[place]] = [next.ids[place], 0];
      [next.tiles[blank], next.tiles[place], blank] = [next.tiles[place], 0, place];
    }
    return next;
  }
}
