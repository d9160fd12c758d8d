// Which part of the maze the canvas shows. Lengths are CSS pixels.

/** @import { Cell } from "../shared/cells.js" */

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
  size = { rows: 1, cols: 1 };

  get #fittingZoom() {
    const across = (this.width - 2 * MARGIN) / this.size.cols;
    const zoom = Math.min(MAX_ZOOM, across, (this.height - 2 * MARGIN) / this.size.rows);
    // Whole device pixels keep all walls equally thick.
    const pixels = zoom * devicePixelRatio;
    return Math.max(0.01, pixels >= 6 ? Math.floor(pixels) / devicePixelRatio : zoom);
  }

  fit() {
    this.zoom = this.#fittingZoom;
    this.left = Math.round((this.width - this.size.cols * this.zoom) / 2);
    this.top = Math.round((this.height - this.size.rows * this.zoom) / 2);
    this.isFitted = true;
  }

  /**
   * Moves the maze, but never out of sight.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const [wide, high] = [this.size.cols * this.zoom, this.size.rows * this.zoom];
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
    return [Math.floor((y - this.top) / this.zoom), Math.floor((x - this.left) / this.zoom)];
  }

  /** @param {Cell} place */
  centreOf([row, col]) {
    return { x: this.left + (col + 0.5) * this.zoom, y: this.top + (row + 0.5) * this.zoom };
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
