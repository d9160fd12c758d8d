// Draws each visible cell's cost and flow arrow, once the cells are big enough.

import { colour, heat, inkOn } from "../shared/theme.js";

/** @import { Cell } from "../shared/cells.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Maze } from "./model.js" */
/**
 * Each cell's distance, and its next step in letters such as `UL`.
 * @typedef {{distances: (number | null)[][], flow?: string[][]}} Field
 */

/** The cell widths, in pixels, from which arrows and costs are drawn. */
const [ARROW_ZOOM, COST_ZOOM] = [9, 30];

/** @param {Field} field */
export const farthest = ({ distances }) =>
  distances.reduce((most, line) => Math.max(most, .../** @type {number[]} */ (line)), 0) || 1;

/** @param {number} share of the farthest distance */
export const shadeOf = (share) => heat(0.85 * share);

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
  for (const [row, col] of camera.visibleCells(maze)) {
    if (!maze.isOpen([row, col])) continue;
    const centre = camera.centreOf([row, col]);
    const [x, y] = [centre.x, centre.y].map(
      (at) => at - camera.zoom * (maze.settings.hex ? 0.36 : 0.5) + 3,
    );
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
 * The direction of a step such as `UL` on the screen, in radians.
 * @param {Camera} camera
 * @param {Cell} place
 * @param {string} step
 */
export function angleOf(camera, [row, col], step) {
  const has = (/** @type {string} */ letter) => Number(step.includes(letter));
  const from = camera.centreOf([row, col]);
  const to = camera.centreOf([row + has("D") - has("U"), col + has("R") - has("L")]);
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/**
 * An arrowhead in each cell, which points to the next one.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Maze} maze
 * @param {Field} field
 * @param {(cell: Cell) => string | undefined} inkAt
 */
export function drawFlow(context, camera, maze, { flow }, inkAt) {
  if (!flow || camera.zoom < ARROW_ZOOM) return;
  const size = Math.min(8, camera.zoom * 0.22);
  /** @type {Record<string, Path2D>} */
  const byInk = {};
  for (const cell of camera.visibleCells(maze)) {
    const [step, ink] = [flow[cell[0]][cell[1]], inkAt(cell)];
    if (!step || step === "link" || !ink) continue;
    const angle = angleOf(camera, maze.placeOf(cell), step);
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
