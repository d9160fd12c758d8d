// The tiles in their tray. Each keeps its element, so that a CSS transition can slide it.

import { isOn } from "../shared/cells.js";
import { element, make } from "../shared/dom.js";

/** @import { Puzzle } from "./puzzle.js" */

export class Tray {
  /** @type {HTMLElement[]} tile 1 first */
  #tiles = [];
  #tray;
  /** @type {Puzzle | undefined} */
  #puzzle;

  /**
   * @param {string} id
   * @param {(tile: number) => void} [onPush]
   */
  constructor(id, onPush) {
    this.#tray = element(id);
    this.#tray.onclick = (event) => {
      const tile = this.#tileAt(event);
      if (tile) onPush?.(tile);
    };
  }

  /**
   * The tile whose cell is under the pointer. Its element may still be sliding there.
   * @param {MouseEvent} event
   */
  #tileAt({ clientX, clientY }) {
    if (!this.#puzzle) return undefined;
    const [{ rows, cols, tiles }, tray] = [this.#puzzle, this.#tray];
    const { left, top } = tray.getBoundingClientRect();
    const row = Math.floor(((clientY - top - tray.clientTop) / tray.clientHeight) * rows);
    const col = Math.floor(((clientX - left - tray.clientLeft) / tray.clientWidth) * cols);
    return isOn([row, col], this.#puzzle) ? tiles[row * cols + col] : undefined;
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Puzzle} goal
   */
  show(puzzle, goal) {
    const { rows, cols, tiles } = puzzle;
    this.#puzzle = puzzle;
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
   * Highlights a tile until the next move.
   * @param {number} tile
   * @param {string} direction
   */
  hint(tile, direction) {
    this.#tiles[tile - 1].classList.add("hint", direction);
  }
}
