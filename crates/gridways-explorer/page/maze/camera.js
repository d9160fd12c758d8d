// Which part of the maze the canvas shows. Lengths are CSS pixels.

import { clamp } from "../shared/cells.js";

/** @import { Cell } from "../shared/cells.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Maze } from "./model.js" */

const MARGIN = 14;
const MAX_ZOOM = 72;

export class Camera {
  /** The width of one place, in pixels. */
  zoom = 1;
  left = 0;
  top = 0;
  width = 1;
  height = 1;
  isFitted = true;

  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
  }

  /** The rectangle that the whole maze covers. */
  get bounds() {
    const [high, wide] = this.layout.extent.map((length) => length * this.zoom);
    return { left: this.left, top: this.top, wide, high };
  }

  get #fittingZoom() {
    const across = (this.width - 2 * MARGIN) / this.layout.extent[1];
    const zoom = Math.min(MAX_ZOOM, across, (this.height - 2 * MARGIN) / this.layout.extent[0]);
    // Whole device pixels keep all walls equally thick.
    const pixels = zoom * devicePixelRatio;
    return Math.max(0.01, pixels >= 6 ? Math.floor(pixels) / devicePixelRatio : zoom);
  }

  fit() {
    this.zoom = this.#fittingZoom;
    this.left = Math.round((this.width - this.bounds.wide) / 2);
    this.top = Math.round((this.height - this.bounds.high) / 2);
    this.isFitted = true;
  }

  /**
   * Moves the maze, but never out of sight.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const { wide, high } = this.bounds;
    this.left = Math.max(3 * MARGIN - wide, Math.min(this.width - 3 * MARGIN, this.left + right));
    this.top = Math.max(3 * MARGIN - high, Math.min(this.height - 3 * MARGIN, this.top + down));
    this.isFitted = false;
  }

  /**
   * Zooms about a point, which stays where it is.
   * @param {number} factor
   */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const zoom = Math.max(this.#fittingZoom / 2, Math.min(MAX_ZOOM, this.zoom * factor));
    const shrink = 1 - zoom / this.zoom;
    this.zoom = zoom;
    this.pan((x - this.left) * shrink, (y - this.top) * shrink);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Cell}
   */
  placeAt(x, y) {
    return this.layout.placeAt([(y - this.top) / this.zoom, (x - this.left) / this.zoom]);
  }

  /** @param {Cell} place */
  centreOf(place) {
    const [down, right] = this.layout.centreOf(place);
    return { x: this.left + right * this.zoom, y: this.top + down * this.zoom };
  }

  /**
   * Every cell in sight, and some just beyond.
   * @param {Maze} maze
   * @returns {Generator<Cell>}
   */
  *visibleCells(maze) {
    const corners = [0, this.height].flatMap((y) => [0, this.width].map((x) => this.placeAt(x, y)));
    /** @type {(pick: typeof Math.min, margin: number) => Cell} */
    const corner = (pick, margin) => {
      const [row, col] = [0, 1].map(
        (axis) => pick(...corners.map((place) => place[axis])) + margin,
      );
      return maze.cellAt(clamp([row, col], maze));
    };
    const [[top, left], [bottom, right]] = [corner(Math.min, -1), corner(Math.max, 1)];
    for (let row = top; row <= bottom; row++) {
      for (let col = left; col <= right; col++) yield [row, col];
    }
  }

  /**
   * Pans just enough to bring a place into sight.
   * @param {Cell} place
   */
  reveal(place) {
    const { x, y } = this.centreOf(place);
    const edge = this.zoom / 2;
    const right = Math.max(0, edge - x) + Math.min(0, this.width - edge - x);
    const down = Math.max(0, edge - y) + Math.min(0, this.height - edge - y);
    if (right || down) this.pan(right, down);
  }
}
