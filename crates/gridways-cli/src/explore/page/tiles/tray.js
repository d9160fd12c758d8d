// The tiles in their tray. Each keeps its element, so that the style sheet can slide it.

import { element, make } from "../shared/dom.js";

/** @import { Puzzle } from "./puzzle.js" */

export class Tray {
  /** @type {HTMLElement[]} tile 1 first */
  #tiles = [];
  #tray;

  /**
   * @param {string} id
   * @param {(tile: number) => void} [onPush]
   */
  constructor(id, onPush) {
    this.#tray = element(id);
    this.#tray.onclick = ({ target }) => {
      const at = this.#tiles.indexOf(/** @type {HTMLElement} */ (target));
      if (at >= 0) onPush?.(at + 1);
    };
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Puzzle} goal
   */
  show(puzzle, goal) {
    const { rows, cols, tiles } = puzzle;
    this.#tray.style.setProperty("--rows", `${rows}`);
    this.#tray.style.setProperty("--cols", `${cols}`);
    this.#tray.dataset.board = `${puzzle}`;
    if (this.#tiles.length !== tiles.length - 1) {
      this.#tiles = tiles.slice(1).map((_, at) => make("div", "tile", `${at + 1}`));
      this.#tray.replaceChildren(...this.#tiles);
    }
    tiles.forEach((number, at) => {
      if (number === 0) return;
      const tile = this.#tiles[number - 1];
      tile.style.translate = `${100 * (at % cols)}% ${100 * Math.floor(at / cols)}%`;
      tile.className = goal.tiles[at] === number ? "tile home" : "tile";
    });
  }

  /**
   * Points a tile out until the next move.
   * @param {number} tile
   * @param {string} direction
   */
  hint(tile, direction) {
    this.#tiles[tile - 1].classList.add("hint", direction);
  }
}
