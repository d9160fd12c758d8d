// The tiles in their tray. Each keeps its element, so that a CSS transition can slide it.

import { isOn } from "../shared/cells.js";
import { element, make } from "../shared/dom.js";

/** @import { Puzzle } from "./puzzle.js" */

export class Tray {
  /** @type {HTMLElement[]} by id, from 1 */
  #tiles = [];
  #tray;
  /** @type {Puzzle | undefined} */
  #puzzle;

  /**
   * @param {string} id
   * @param {(id: number) => void} [onPush]
   */
  constructor(id, onPush) {
    this.#tray = element(id);
    this.#tray.onclick = (event) => {
      const tile = this.#tileAt(event);
      if (tile) onPush?.(tile);
    };
  }

  /**
   * The id of the tile whose cell is under the pointer. Its element may still be sliding there.
   * @param {MouseEvent} event
   */
  #tileAt({ clientX, clientY }) {
    if (!this.#puzzle) return undefined;
    const [{ rows, cols, ids }, tray] = [this.#puzzle, this.#tray];
    const { left, top } = tray.getBoundingClientRect();
    const row = Math.floor(((clientY - top - tray.clientTop) / tray.clientHeight) * rows);
    const col = Math.floor(((clientX - left - tray.clientLeft) / tray.clientWidth) * cols);
    return isOn([row, col], this.#puzzle) ? ids[row * cols + col] : undefined;
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Puzzle} goal
   */
  show(puzzle, goal) {
    const { rows, cols, tiles, ids } = puzzle;
    this.#puzzle = puzzle;
    this.#tray.style.setProperty("--rows", `${rows}`);
    this.#tray.style.setProperty("--cols", `${cols}`);
    this.#tray.dataset.board = `${puzzle}`;
    const count = ids.filter(Boolean).length;
    if (this.#tiles.length !== count) {
      this.#tiles = Array.from({ length: count }, () => make("div", "tile"));
      // The tiles are in the order of their numbers, so a screen reader gets the position in words.
      for (const tile of this.#tiles) tile.ariaHidden = "true";
      this.#tray.replaceChildren(...this.#tiles);
    }
    tiles.forEach((number, at) => {
      if (number === 0) return;
      const tile = this.#tiles[ids[at] - 1];
      if (tile.textContent !== `${number}`) tile.textContent = `${number}`;
      tile.style.translate = `${100 * (at % cols)}% ${100 * Math.floor(at / cols)}%`;
      const isFree = number === "*" || !goal.tiles.includes(number);
      tile.className = `tile${isFree ? " free" : goal.tiles[at] === number ? " home" : ""}`;
    });
  }

  /**
   * Highlights a tile until the next move.
   * @param {number} id
   * @param {string} direction
   */
  hint(id, direction) {
    this.#tiles[id - 1].classList.add("hint", direction);
  }
}
