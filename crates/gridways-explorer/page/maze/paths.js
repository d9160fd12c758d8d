// Draws a path on the canvas: solid along its steps, and dashed where it takes a portal.

import { strokesOf } from "../shared/cells.js";
import { colour } from "../shared/theme.js";
import { PORTALS } from "./items.js";

/** @import { Cell } from "../shared/cells.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Maze } from "./model.js" */
/** @typedef {{strokes: Cell[][], jumps: Cell[][], length: number}} Line in places, or fractions of them */

/** A longer path goes into the bitmap, as stroking it for every frame would be slow. */
export const MAX_STROKE = 4000;

/**
 * @param {Cell[]} places
 * @param {Maze} maze
 * @returns {Line}
 */
export function lineOf(places, maze) {
  /** @type {Cell[][]} */
  const jumps = [];
  /** @type {(from: Cell, to: Cell) => boolean} */
  const isJump = (from, to) => {
    const symbol = maze.itemAt(from);
    if (!symbol || !PORTALS.includes(symbol) || symbol !== maze.itemAt(to)) return false;
    jumps.push([from, to]);
    return true;
  };
  return {
    strokes: strokesOf(places, maze, maze.settings.wrap, isJump),
    jumps,
    length: places.length,
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Line} line
 * @param {{ink: string, weight: number, isOutlined: boolean}} pen `weight` is its width, in places; an
 *   outline makes it stand out from other colours
 */
export function drawLine(context, camera, { strokes, jumps, length }, { ink, weight, isOutlined }) {
  // Zoomed out, a path in the bitmap is too faint, so stroke it, one point per 2 pixels.
  const stride = length > MAX_STROKE ? Math.ceil(2 / camera.zoom) : 1;
  if (length === 0 || length > MAX_STROKE * stride) return;
  /** @type {(parts: Cell[][], width: number, ink: string) => void} */
  const draw = (parts, width, ink) => {
    context.beginPath();
    for (const part of parts) {
      for (let at = 0; at < part.length; at += stride) {
        const { x, y } = camera.centreOf(part[at]);
        context[at ? "lineTo" : "moveTo"](x, y);
      }
    }
    context.lineWidth = width;
    context.strokeStyle = colour(ink);
    context.stroke();
  };
  const [width, { left, top, wide, high }] = [
    Math.max(2, Math.min(12, camera.zoom * weight)),
    camera.bounds,
  ];
  context.save();
  if (strokes.length > 1) {
    // A step across a joined edge ends just outside the maze.
    context.beginPath();
    context.rect(left - 6, top - 6, wide + 12, high + 12);
    context.clip();
  }
  context.lineJoin = context.lineCap = "round";
  if (isOutlined) draw(strokes, 1.6 * width, "floor");
  draw(strokes, width, ink);
  context.setLineDash([2, 7]);
  draw(jumps, Math.max(2, width / 2.5), ink);
  context.restore();
}
