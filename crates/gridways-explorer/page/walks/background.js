// The empty board, as SVG: xiangqi's lines and points, or chequered squares.

import { shape } from "../shared/dom.js";
import { colour } from "../shared/theme.js";

/** The distance between two cells. Cell r,c is centred at x = c × PITCH, y = r × PITCH. */
export const PITCH = 60;

/**
 * @param {string} words
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} fill
 */
export function text(words, x, y, size, fill, weight = 600) {
  const type = { "font-size": size, "font-weight": weight, "text-anchor": "middle" };
  return shape("text", { x, y: y + size * 0.36, fill, ...type }, words);
}

/**
 * The row and column numbers, outside the board.
 * @param {{rows: number, cols: number}} size
 */
export function rulers({ rows, cols }) {
  const [edge, ink, size] = [-0.78 * PITCH, colour("muted"), 11 + Math.max(rows, cols) / 3];
  return [
    ...Array.from({ length: rows }, (_, row) => text(`${row}`, edge, row * PITCH, size, ink, 400)),
    ...Array.from({ length: cols }, (_, col) => text(`${col}`, col * PITCH, edge, size, ink, 400)),
  ];
}

/**
 * @param {number} row
 * @param {number} col
 * @param {number} rows
 * @param {number} cols
 * @param {Record<string, string | number>} style
 */
export function block(row, col, rows, cols, style) {
  const corner = { x: (col - 0.5) * PITCH, y: (row - 0.5) * PITCH };
  return shape("rect", { ...corner, width: cols * PITCH, height: rows * PITCH, ...style });
}

/** @param {{rows: number, cols: number}} size */
export function chequers({ rows, cols }) {
  const squares = [
    block(0, 0, rows, cols, { fill: colour("floor"), stroke: colour("board-line") }),
  ];
  for (let row = 0; row < rows; row++) {
    // As in chess, the bottom-left square is dark.
    for (let col = (rows - row + 1) % 2; col < cols; col += 2) {
      squares.push(block(row, col, 1, 1, { fill: colour("dark-square") }));
    }
  }
  return squares;
}

export function xiangqi() {
  /** @type {(row: number, col: number, toRow: number, toCol: number) => string} */
  const line = (row, col, toRow, toCol) =>
    `M${col * PITCH} ${row * PITCH}L${toCol * PITCH} ${toRow * PITCH}`;
  let lines = line(4, 0, 5, 0) + line(4, 8, 5, 8);
  for (let row = 0; row < 10; row++) lines += line(row, 0, row, 8);
  for (let col = 0; col < 9; col++) lines += line(0, col, 4, col) + line(5, col, 9, col);
  for (const palace of [0, 7])
    lines += line(palace, 3, palace + 2, 5) + line(palace, 5, palace + 2, 3);
  const ink = colour("board-line");
  return [
    block(0, 0, 10, 9, { fill: colour("board"), rx: 10 }),
    block(0.4, 0.4, 9.2, 8.2, { fill: "none", stroke: ink, "stroke-width": 2.5 }),
    shape("path", { d: lines + startMarks(), fill: "none", stroke: ink, "stroke-width": 1.2 }),
    text("楚　河", 2 * PITCH, 4.5 * PITCH, 22, ink, 400),
    text("漢　界", 6 * PITCH, 4.5 * PITCH, 22, ink, 400),
  ];
}

/** The corner marks around the points where cannons and soldiers start. */
function startMarks() {
  const cannons = [2, 7].flatMap((row) => [1, 7].map((col) => [row, col]));
  const soldiers = [3, 6].flatMap((row) => [0, 2, 4, 6, 8].map((col) => [row, col]));
  let corners = "";
  for (const [row, col] of [...cannons, ...soldiers]) {
    for (const right of [-1, 1].filter((right) => col + right >= 0 && col + right < 9)) {
      for (const down of [-1, 1]) {
        corners += `M${col * PITCH + 4 * right} ${row * PITCH + 11 * down}v${-7 * down}h${7 * right}`;
      }
    }
  }
  return corners;
}
