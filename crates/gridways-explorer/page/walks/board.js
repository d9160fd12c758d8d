// The board with its heat map, walk and marks. Colours are attributes, so a saved SVG needs no CSS.

import { same, strokesOf } from "../shared/cells.js";
import { shape } from "../shared/dom.js";
import { abbreviate, counted, magnitude } from "../shared/numbers.js";
import { colour, inkOn, heat as shade } from "../shared/theme.js";
import { block, chequers, PITCH, rulers, text, xiangqi } from "./background.js";

/** @import { Cell } from "../shared/cells.js" */
/** @import { Setup } from "./setup.js" */

/**
 * @typedef {object} Overlay
 * @property {(string | null)[][]} [heat] the counts to shade by, perhaps of the previous question
 * @property {(string | null)[][]} [counts] the counts of the current question
 * @property {Cell[]} [walk]
 * @property {Cell} [cursor]
 */

const RADIUS = 22;
const BORDER = { before: PITCH, after: 0.6 * PITCH };
/** A horse's head, within a disc of RADIUS about the origin. */
const HORSE =
  "M-8 13C-8 6-2 4-1-1L-7 3Q-9 4-11 2L-13-1L-5-9L-4-14L0-11C9-10 12-1 10 13ZM-4-6a1.2 1.2 0 1 0 .01 0Z";
const HORSES = ["horse", "knight"];

/**
 * @param {Cell} cell
 * @param {number} radius
 * @param {Record<string, string | number>} style
 */
const disc = ([row, col], radius, style) =>
  shape("circle", { cx: col * PITCH, cy: row * PITCH, r: radius, ...style });

/**
 * @param {SVGSVGElement} svg
 * @param {Setup} setup
 * @param {Overlay} overlay
 */
export function drawBoard(svg, setup, { heat = [], counts, walk = [], cursor }) {
  const { size, to } = setup;
  const [wide, high] = [size.cols, size.rows].map(
    (side) => (side - 1) * PITCH + BORDER.before + BORDER.after,
  );
  const [spots, labels] = heatMap(heat, setup);
  /** @param {Cell} cell */
  const isBare = (cell) => (heat[cell[0]]?.[cell[1]] ?? "0") === "0" && !same(cell, setup.from);
  const ring = { fill: "none", "stroke-width": 5 };
  svg.setAttribute("viewBox", `${-BORDER.before} ${-BORDER.before} ${wide} ${high}`);
  const [picture, cells] = svg.children;
  svg.classList.toggle("unused", !setup.wantedSize);
  labelCells(cells, setup, counts);
  picture.replaceChildren(
    ...rulers(size),
    ...(setup.isXiangqi ? xiangqi() : chequers(size)),
    ...(setup.isXiangqi ? [] : spots),
    ...joinedEdges(setup),
    trail(walk, setup),
    ...(setup.isXiangqi ? spots : []),
    ...labels,
    ...setup.blocks.flatMap(obstacle),
    ...(to ? [disc(to, RADIUS + 4, { ...ring, stroke: colour("wall"), "stroke-width": 8 })] : []),
    ...(to ? [disc(to, RADIUS + 4, { ...ring, stroke: colour("goal") })] : []),
    piece(setup),
    ...badges(walk, isBare),
    ...(cursor ? [block(...cursor, 1, 1, { ...ring, rx: 8, stroke: colour("focus") })] : []),
  );
}

/**
 * Keeps a transparent square over each cell, for clicks and a tooltip. The squares are reused when
 * the board is redrawn: a browser drops a click whose element is removed before the release.
 * @param {Element} layer
 * @param {Setup} setup
 * @param {Overlay["counts"]} counts
 */
function labelCells(layer, setup, counts) {
  const { rows, cols } = setup.size;
  /** @type {Cell[]} */
  const cells = Array.from({ length: rows * cols }, (_, at) => [Math.floor(at / cols), at % cols]);
  if (layer.getAttribute("data-size") !== `${rows}x${cols}`) {
    layer.setAttribute("data-size", `${rows}x${cols}`);
    layer.replaceChildren(...cells.map((cell) => block(...cell, 1, 1, { "fill-opacity": 0 })));
  }
  cells.forEach((cell, at) => {
    layer.children[at].replaceChildren(shape("title", {}, describeCell(setup, cell, counts)));
  });
}

/**
 * `7,7, target: 515,813 walks`. It gives no count where none is known.
 * @param {Setup} setup
 * @param {Cell} cell
 * @param {Overlay["counts"]} counts
 */
export function describeCell(setup, cell, counts) {
  if (setup.isBlocked(cell)) return `${cell}: obstacle`;
  const { from, to, piece } = setup;
  const marks = `${same(cell, from) ? `, ${piece}` : ""}${to && same(cell, to) ? ", target" : ""}`;
  const count = counts?.[cell[0]][cell[1]];
  return `${cell}${marks}: ${count ? counted(count, "walk") : "not counted"}`;
}

/**
 * The cell under the pointer, which may lie off the board.
 * @param {SVGSVGElement} svg
 * @param {MouseEvent} event
 * @returns {Cell}
 */
export function cellAt(svg, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  return [Math.floor(y / PITCH + 0.5), Math.floor(x / PITCH + 0.5)];
}

/**
 * Shades on a logarithmic scale, since counts grow exponentially with the moves. The start is left out of
 * the scale: its count is hidden by the piece, and is often far below the others.
 * @param {(string | null)[][]} counts
 * @param {Setup} setup
 */
function heatMap(counts, { from, isXiangqi }) {
  const reached = counts.flatMap((line, row) =>
    line.flatMap((count, col) => (count && count !== "0" ? [{ row, col, count }] : [])),
  );
  const sizes = reached
    .filter(({ row, col }) => !same([row, col], from))
    .map(({ count }) => magnitude(count));
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const [spots, labels] = /** @type {SVGElement[][]} */ ([[], []]);
  for (const { row, col, count } of reached) {
    const share = most > least ? (magnitude(count) - least) / (most - least) : 0.5;
    const ground = shade(Math.max(0, Math.min(1, share)));
    const [fill, ink] = [`rgb(${ground})`, inkOn(ground)];
    const short = abbreviate(count);
    const rim = { fill, stroke: colour("board-line"), "stroke-width": 0.8 };
    spots.push(isXiangqi ? disc([row, col], RADIUS, rim) : block(row, col, 1, 1, { fill }));
    // On a square, a plate of the same colour hides the walk's line behind the number.
    if (!isXiangqi) labels.push(block(row + 0.32, col + 0.14, 0.36, 0.72, { fill, rx: 6 }));
    labels.push(text(short, col * PITCH, row * PITCH, Math.min(17, 58 / short.length), ink));
  }
  return [spots, labels];
}

/**
 * A dashed line beside each edge that is joined to the opposite one.
 * @param {Setup} setup
 */
function joinedEdges({ size: { rows, cols }, wrap }) {
  const [near, bottom, right] = [-0.55, rows - 0.45, cols - 0.45].map((at) => at * PITCH);
  const across = wrap === "cols" ? "" : `M${near} ${near}H${right}M${near} ${bottom}H${right}`;
  const down = wrap === "rows" ? "" : `M${near} ${near}V${bottom}M${right} ${near}V${bottom}`;
  const pen = { stroke: colour("accent"), "stroke-width": 3, "stroke-dasharray": "9 7" };
  return wrap ? [shape("path", { d: across + down, ...pen })] : [];
}

/**
 * The walk's line, in a viewport that cuts off the moves across a joined edge.
 * @param {Cell[]} walk
 * @param {Setup} setup
 */
function trail(walk, { size, wrap }) {
  const strokes = strokesOf(walk, size, wrap).map((cells) =>
    cells.map(([row, col]) => `${col * PITCH},${row * PITCH}`).join(" "),
  );
  const style = { fill: "none", "stroke-linejoin": "round", "stroke-linecap": "round" };
  const ink = { stroke: colour("path"), "stroke-width": 3.5 };
  const casing = { stroke: colour("floor"), "stroke-width": 6, opacity: 0.7 };
  const box = { x: -PITCH / 2, y: -PITCH / 2, width: size.cols * PITCH, height: size.rows * PITCH };
  return shape(
    "svg",
    { ...box, viewBox: Object.values(box).join(" ") },
    ...[casing, ink].flatMap((pen) =>
      strokes.map((points) => shape("polyline", { points, ...style, ...pen })),
    ),
  );
}

/**
 * Labels each cell of the walk with the number of the last move that ends there.
 * @param {Cell[]} walk
 * @param {(cell: Cell) => boolean} isBare
 */
function badges(walk, isBare) {
  const last = new Map(walk.map((cell, move) => [`${cell}`, move]));
  return [...last.values()].filter(Boolean).flatMap((move) => {
    const aside = isBare(walk[move]) ? 0 : 0.31;
    const [row, col] = [walk[move][0] - aside, walk[move][1] + aside];
    const style = { fill: colour("path"), stroke: colour("floor"), "stroke-width": 1.5 };
    const radius = aside ? 10 : 14;
    const size = radius * Math.min(1.1, 2.7 / `${move}`.length);
    return [
      disc([row, col], radius, style),
      text(`${move}`, col * PITCH, row * PITCH, size, colour("floor")),
    ];
  });
}

/** @param {Cell} cell */
function obstacle(cell) {
  const d = `M${cell[1] * PITCH - 7} ${cell[0] * PITCH - 7}l14 14m0-14l-14 14`;
  const cross = { stroke: colour("floor"), "stroke-width": 3, "stroke-linecap": "round" };
  return [disc(cell, RADIUS - 2, { fill: colour("wall") }), shape("path", { d, ...cross })];
}

/** @param {Setup} setup */
function piece({ from: [row, col], piece: name }) {
  const face = HORSES.includes(name)
    ? shape("path", { d: HORSE, fill: "#ffffff", "fill-rule": "evenodd" })
    : text(name.slice(0, 1).toUpperCase(), 0, 0, 24, "#ffffff");
  return shape(
    "g",
    { transform: `translate(${col * PITCH} ${row * PITCH})` },
    disc([0, 0], RADIUS + 1, { fill: colour("start"), stroke: colour("floor"), "stroke-width": 2 }),
    face,
  );
}

/**
 * The board as a file of its own.
 * @param {SVGSVGElement} svg
 */
export function toFile(svg) {
  const { x, y, width, height } = svg.viewBox.baseVal;
  const copy = shape(
    "svg",
    { viewBox: `${x} ${y} ${width} ${height}`, width, height, "font-family": "sans-serif" },
    shape("rect", { x, y, width, height, fill: colour("surface") }),
    ...svg.cloneNode(true).childNodes,
  );
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}
