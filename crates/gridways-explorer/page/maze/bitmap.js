// The maze as a bitmap with a pixel for each place (see model.js). Each frame only scales it.

import { heat, mix, rgb } from "../shared/theme.js";
import { shadeOf } from "./field.js";

/** @import { Cell } from "../shared/cells.js" */
/** @import { Rgb } from "../shared/theme.js" */
/** @import { Field } from "./field.js" */
/** @import { Maze } from "./model.js" */

const REGION_COLOURS = 5;
const SHADES = 64;

/** @param {Rgb} colour */
const pixel = (colour) => new Uint32Array(Uint8Array.of(...colour, 255).buffer)[0];

/** @param {number} colour one pixel */
export const toCss = (colour) => `rgb(${new Uint8Array(Uint32Array.of(colour).buffer, 0, 3)})`;

/** @param {(share: number) => Rgb} colour */
const ramp = (colour) =>
  Uint32Array.from({ length: SHADES + 1 }, (_, shade) => pixel(colour(shade / SHADES)));

export class Bitmap {
  #maze;
  #canvas;
  #image;
  #pixels;
  #isStale = true;

  /** @param {Maze} maze */
  constructor(maze) {
    this.#maze = maze;
    this.#canvas = new OffscreenCanvas(maze.cols, maze.rows);
    this.#image = new ImageData(maze.cols, maze.rows);
    this.#pixels = new Uint32Array(this.#image.data.buffer);
  }

  get canvas() {
    if (this.#isStale) this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
    this.#isStale = false;
    return this.#canvas;
  }

  /**
   * A place's colour as a number, of which `toCss` gives the text.
   * @param {Cell} place
   */
  colourAt(place) {
    return this.#pixels[this.#maze.index(place)];
  }

  /** Paints the walls, the floor and the terrain, which erases any shading. */
  paintGround() {
    const [{ open, costs }, pixels] = [this.#maze, this.#pixels];
    const colours = Uint32Array.of(pixel(rgb("wall")), pixel(rgb("floor")));
    for (let at = 0; at < open.length; at++) pixels[at] = colours[open[at]];
    this.#isStale = true;
    if (!costs) return;
    let [least, most] = [Infinity, 0];
    for (let at = 0; at < open.length; at++) {
      if (open[at]) [least, most] = [Math.min(least, costs[at]), Math.max(most, costs[at])];
    }
    const shades = ramp((share) => mix(rgb("floor"), rgb("rough"), share));
    const perCost = SHADES / (most - least || 1);
    for (let at = 0; at < open.length; at++) {
      if (open[at]) pixels[at] = shades[Math.round((costs[at] - least) * perCost)];
    }
  }

  /**
   * Greys the open cells that have no region, since the rat is too big for them.
   * @param {number[][]} labels
   */
  paintTight(labels) {
    const colour = pixel(rgb("tight"));
    this.#paintOpen(labels, (label) => (label ? 0 : colour));
  }

  /**
   * @param {Field} field
   * @param {number} most its farthest distance
   */
  paintField({ distances }, most) {
    const shades = ramp(shadeOf);
    this.#paintOpen(distances, (far) =>
      far === null ? 0 : shades[Math.round((far / most) * SHADES)],
    );
  }

  /**
   * Colours each open place by its cell's value.
   * @template T
   * @param {T[][]} table
   * @param {(value: T) => number} colourOf 0 leaves a place as it is
   */
  #paintOpen(table, colourOf) {
    const [{ rows, cols, open, scale }, pixels] = [this.#maze, this.#pixels];
    const shift = scale - 1;
    for (let row = 0, at = 0; row < rows; row++) {
      const line = table[row >> shift];
      for (let col = 0; col < cols; col++, at++) {
        if (open[at]) pixels[at] = colourOf(line[col >> shift]) || pixels[at];
      }
    }
  }

  /**
   * Colours every region but the rat's own, which keeps the colour of the floor.
   * @param {number[][]} labels
   */
  paintRegions(labels) {
    const colours = Array.from({ length: REGION_COLOURS }, (_, at) => pixel(rgb(`region-${at}`)));
    const own = labels[this.#maze.from[0]]?.[this.#maze.from[1]];
    this.#paintOpen(labels, (label) =>
      label && label !== own ? colours[label % REGION_COLOURS] : 0,
    );
  }

  /** @param {Cell[]} places each one step from the last */
  paintPath(places) {
    const colour = pixel(rgb("path"));
    places.forEach(([row, col], at) => {
      const [lastRow, lastCol] = places[at - 1] ?? [row, col];
      this.#pixels[this.#maze.index([row, col])] = colour;
      if (this.#maze.scale === 1) return;
      this.#pixels[this.#maze.index([(row + lastRow) / 2, (col + lastCol) / 2])] = colour;
    });
  }

  /**
   * Shades some of a search's cells, each by how late it was touched.
   * @param {Cell[]} cells
   * @param {number} from
   * @param {number} to
   */
  paintTouched(cells, from, to) {
    const shades = ramp((share) => heat(0.1 + 0.75 * share));
    for (let at = from; at < to; at++) {
      const place = this.#maze.index(this.#maze.placeOf(cells[at]));
      this.#pixels[place] = shades[Math.round((at / cells.length) * SHADES)];
    }
    this.#isStale = true;
  }
}
