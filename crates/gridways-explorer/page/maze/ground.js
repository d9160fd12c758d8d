// Draws the cells in the colours of the bitmap: as squares, as hexagons, or between thin walls.

import { colour } from "../shared/theme.js";
import { toCss } from "./bitmap.js";

/** @import { Bitmap } from "./bitmap.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Maze } from "./model.js" */

/** The cell widths, in pixels, from which a cell gets its own shape, and from which it gets an outline. */
const [SHAPE_ZOOM, GRID_LINE_ZOOM] = [6, 16];

/** @param {Camera} camera */
const wallThickness = ({ zoom }) => Math.round(Math.max(1, Math.min(6, zoom / 4)));

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Maze} maze
 * @param {Bitmap} bitmap
 */
export function drawGround(context, camera, maze, bitmap) {
  const [{ hex }, isThin] = [maze.settings, maze.scale === 2];
  if (!hex) drawFrame(context, camera, isThin ? 2 * wallThickness(camera) : 3);
  if ((hex || isThin) && camera.zoom * maze.scale >= SHAPE_ZOOM) {
    drawShapes(context, camera, maze, bitmap);
    if (isThin) drawThinWalls(context, camera, maze);
  } else {
    drawBitmap(context, camera, bitmap);
    if (camera.zoom >= GRID_LINE_ZOOM) drawGridLines(context, camera);
  }
  drawJoinedEdges(context, camera, maze.settings.wrap);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {number} width the line's width; the cells, drawn afterwards, cover its inner half
 */
function drawFrame(context, { bounds: { left, top, wide, high } }, width) {
  context.strokeStyle = colour("wall");
  context.lineWidth = width;
  context.strokeRect(left, top, wide, high);
}

/**
 * Draws the bitmap with each pixel on its place. The steps are measured over two rows and two columns, so
 * that the stagger of hexagons cancels out and they are drawn as a rectangular grid.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Bitmap} bitmap
 */
function drawBitmap(context, camera, bitmap) {
  const first = camera.centreOf([0, 0]);
  const [right, down] = [camera.centreOf([0, 2]), camera.centreOf([2, 0])].map(({ x, y }) => [
    (x - first.x) / 2,
    (y - first.y) / 2,
  ]);
  context.save();
  context.transform(right[0], right[1], down[0], down[1], first.x, first.y);
  context.imageSmoothingEnabled = camera.zoom * devicePixelRatio < 1;
  context.imageSmoothingQuality = "medium";
  context.drawImage(bitmap.canvas, -0.5, -0.5);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Maze} maze
 * @param {Bitmap} bitmap
 */
function drawShapes(context, camera, maze, bitmap) {
  const { zoom, layout } = camera;
  // Hexagons overlap by half a pixel to hide the seams, or leave a gap that serves as a grid line.
  const size = !maze.settings.hex ? zoom : zoom >= GRID_LINE_ZOOM ? zoom - 1 : zoom + 0.5;
  for (const cell of camera.visibleCells(maze)) {
    const place = maze.placeOf(cell);
    const { x, y } = camera.centreOf(place);
    context.beginPath();
    for (const [down, right] of layout.corners) context.lineTo(x + right * size, y + down * size);
    context.closePath();
    if (maze.settings.hex && zoom >= GRID_LINE_ZOOM) {
      context.lineWidth = 2;
      context.strokeStyle = colour("line");
      context.stroke();
    }
    context.fillStyle = toCss(bitmap.colourAt(place));
    context.fill();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Maze} maze
 */
function drawThinWalls(context, camera, maze) {
  const { zoom } = camera;
  const thickness = wallThickness(camera);
  const length = 2 * zoom + thickness;
  for (const cell of camera.visibleCells(maze)) {
    const [row, col] = maze.placeOf(cell);
    const centre = camera.centreOf([row, col]);
    const [x, y] = [centre.x, centre.y].map((at) => Math.round(at - zoom - thickness / 2));
    context.fillStyle = colour("wall");
    if (row > 0 && !maze.isOpen([row - 1, col])) context.fillRect(x, y, length, thickness);
    if (col > 0 && !maze.isOpen([row, col - 1])) context.fillRect(x, y, thickness, length);
    // A post at each corner shows where a wall can be built.
    if (row > 0 && col > 0) context.fillRect(x, y, thickness, thickness);
  }
}

/**
 * Faint lines between the visible cells, so that steps can be counted.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 */
function drawGridLines(context, { zoom, width, height, bounds: { left, top, wide, high } }) {
  const first = (/** @type {number} */ edge) => Math.max(edge + zoom, edge % zoom);
  context.fillStyle = `${colour("wall")}22`;
  for (let x = first(left); x < Math.min(width, left + wide - 1); x += zoom) {
    context.fillRect(Math.round(x), top, 1, high);
  }
  for (let y = first(top); y < Math.min(height, top + high - 1); y += zoom) {
    context.fillRect(left, Math.round(y), wide, 1);
  }
}

/**
 * A dashed line beside each edge that is joined to the opposite one.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {string} wrap
 */
function drawJoinedEdges(context, { bounds: { left, top, wide, high } }, wrap) {
  if (!wrap) return;
  const gap = 6;
  context.beginPath();
  for (const y of wrap === "cols" ? [] : [top - gap, top + high + gap]) {
    context.moveTo(left, y);
    context.lineTo(left + wide, y);
  }
  for (const x of wrap === "rows" ? [] : [left - gap, left + wide + gap]) {
    context.moveTo(x, top);
    context.lineTo(x, top + high);
  }
  context.save();
  context.setLineDash([6, 6]);
  context.lineWidth = 2;
  context.strokeStyle = colour("accent");
  context.stroke();
  context.restore();
}
