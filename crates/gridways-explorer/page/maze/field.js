// Draws each visible cell's cost and flow arrow, once the cells are big enough.

import { clamp } from "../shared/cells.js";
import { colour, heat, inkOn } from "../shared/theme.js";

/** @import { Cell } from "../shared/cells.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Maze } from "./model.js" */
/**
 * Each cell's distance, and its next step in letters such as `UL`.
 * @typedef {{distances: (number | null)[][], flow: string[][]}} Field
 */

/** The cell widths, in pixels, from which arrows and costs are drawn. */
const [ARROW_ZOOM, COST_ZOOM] = [9, 30];

/** @param {Field} field */
export const farthest = ({ distances }) =>
  distances.reduce((most, line) => Math.max(most, .../** @type {number[]} */ (line)), 0) || 1;

/** @param {number} share of the farthest distance */
export const shadeOf = (share) => heat(0.85 * share);

/**
 * @param {Camera} camera
 * @param {Maze} maze
 * @returns {Generator<Cell>}
 */
function* visibleCells(camera, maze) {
  const [top, left] = maze.cellAt(clamp(camera.placeAt(0, 0), maze));
  const [bottom, right] = maze.cellAt(clamp(camera.placeAt(camera.width, camera.height), maze));
  for (let row = top; row <= bottom; row++) {
    for (let col = left; col <= right; col++) yield [row, col];
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Maze} maze
 * @param {(cell: Cell) => string | undefined} inkAt the text colour on a shaded cell
 */
export function writeCosts(context, camera, maze, inkAt) {
  if (!maze.costs || camera.zoom < COST_ZOOM) return;
  context.font = `${camera.zoom / 8 + 6}px system-ui, sans-serif`;
  context.textBaseline = "top";
  for (const [row, col] of visibleCells(camera, maze)) {
    if (!maze.isOpen([row, col])) continue;
    const [x, y] = [camera.left + col * camera.zoom + 3, camera.top + row * camera.zoom + 3];
    context.fillStyle = inkAt([row, col]) ?? colour("ink");
    context.fillText(`${maze.costs[maze.index([row, col])]}`, x, y, camera.zoom - 6);
  }
}

/**
 * For each cell of a distance field, a text colour that is legible on its shade.
 * @param {Field} field
 * @param {number} most its farthest distance
 * @returns {(cell: Cell) => string | undefined}
 */
export const inkOf =
  ({ distances }, most) =>
  ([row, col]) => {
    const distance = distances[row][col];
    return distance === null ? undefined : inkOn(shadeOf(distance / most));
  };

/**
 * An arrowhead in each cell, which points to the next one.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Maze} maze
 * @param {Field} field
 * @param {(cell: Cell) => string | undefined} inkAt
 */
export function drawFlow(context, camera, maze, { flow }, inkAt) {
  if (camera.zoom < ARROW_ZOOM) return;
  const size = Math.min(8, camera.zoom * 0.22);
  /** @type {Record<string, Path2D>} */
  const byInk = {};
  for (const cell of visibleCells(camera, maze)) {
    const [step, ink] = [flow[cell[0]][cell[1]], inkAt(cell)];
    if (!step || !ink) continue;
    const has = (/** @type {string} */ letter) => Number(step.includes(letter));
    const angle = Math.atan2(has("D") - has("U"), has("R") - has("L"));
    const [{ x, y }, arrow] = [camera.centreOf(maze.placeOf(cell)), byInk[ink] ?? new Path2D()];
    /** @type {(turn: number) => [number, number]} */
    const corner = (turn) => [x + size * Math.cos(angle + turn), y + size * Math.sin(angle + turn)];
    arrow.moveTo(...corner(0));
    for (const turn of [2.5, -2.5]) arrow.lineTo(...corner(turn));
    byInk[ink] = arrow;
  }
  for (const [ink, arrows] of Object.entries(byInk)) {
    context.fillStyle = `${ink}b0`;
    context.fill(arrows);
  }
}
