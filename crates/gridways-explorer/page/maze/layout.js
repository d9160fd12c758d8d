// Where each place of a maze lies in the plane. The unit is the distance between two neighbouring places.

/** @import { Cell } from "../shared/cells.js" */
/** @import { Maze } from "./model.js" */
/** @typedef {[number, number]} Point down, then right */

/**
 * @typedef {object} Layout
 * @property {Point} extent the height and the width of the whole maze
 * @property {(place: Cell) => Point} centreOf
 * @property {(point: Point) => Cell} placeAt the place may be off the maze
 * @property {Point[]} corners those of a cell, from its centre
 */

/** The distance between two rows of hexagons. */
const PITCH = Math.sqrt(3) / 2;

/** @param {Maze} maze */
export const layoutOf = (maze) => (maze.settings.hex ? hexagons(maze) : squares(maze));

/**
 * A cell between thin walls is two places wide, and covers half of each wall's place.
 * @param {Maze} maze
 * @returns {Layout}
 */
function squares({ rows, cols, scale }) {
  const half = scale / 2;
  return {
    extent: [rows - 1 + scale, cols - 1 + scale],
    centreOf: ([row, col]) => [row + half, col + half],
    placeAt: ([down, right]) => [Math.round(down - half), Math.round(right - half)],
    corners: [
      [-half, -half],
      [-half, half],
      [half, half],
      [half, -half],
    ],
  };
}

/**
 * Hexagons lie in lines, which are rows or columns. Each line is shifted along itself.
 * @param {Maze} maze
 * @returns {Layout}
 */
function hexagons({ rows, cols, settings: { hex } }) {
  /** @type {(pair: Point) => Point} from row and column to line and place in the line, or back */
  const orient = ([one, other]) => (hex.endsWith("q") ? [other, one] : [one, other]);
  /** @param {number} line */
  const shift = (line) =>
    (hex === "axial" ? line : (line & 1) ^ Number(hex.startsWith("even"))) / 2;
  const [[lines, length], radius] = [orient([rows, cols]), 0.5 / PITCH];
  /** @type {Layout["centreOf"]} */
  const centreOf = (place) => {
    const [line, along] = orient(place);
    return orient([radius + line * PITCH, 0.5 + along + shift(line)]);
  };
  return {
    extent: orient([2 * radius + (lines - 1) * PITCH, length + Math.max(0.5, shift(lines - 1))]),
    centreOf,
    placeAt(point) {
      const [across, along] = orient(point);
      const before = Math.floor((across - radius) / PITCH);
      const [one, other] = [before, before + 1].map((line) =>
        orient([line, Math.floor(along - shift(line))]),
      );
      /** @param {Cell} place */
      const gap = (place) => Math.hypot(...centreOf(place).map((at, axis) => at - point[axis]));
      return gap(one) <= gap(other) ? one : other;
    },
    corners: Array.from({ length: 6 }, (_, at) =>
      orient([radius * Math.cos((at * Math.PI) / 3), radius * Math.sin((at * Math.PI) / 3)]),
    ),
  };
}
