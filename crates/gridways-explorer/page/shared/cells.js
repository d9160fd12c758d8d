// Cells and sizes, as the command line writes them.

/** @typedef {[number, number]} Cell row, then column */

/** @type {Record<string, Cell | undefined>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/**
 * @param {Cell} one
 * @param {Cell} other
 */
export const same = (one, other) => one[0] === other[0] && one[1] === other[1];

/**
 * @param {Cell} cell
 * @param {{rows: number, cols: number}} size
 */
export const isOn = ([row, col], { rows, cols }) =>
  row >= 0 && col >= 0 && row < rows && col < cols;

/**
 * The nearest cell on the board.
 * @param {Cell} cell
 * @param {{rows: number, cols: number}} size
 * @returns {Cell}
 */
export const clamp = ([row, col], { rows, cols }) => [
  Math.max(0, Math.min(rows - 1, row)),
  Math.max(0, Math.min(cols - 1, col)),
];

/**
 * The two numbers of `3,4` or `10x9`.
 * @param {string | null} text
 * @returns {Cell | undefined}
 */
export function parsePair(text) {
  const found = /^\s*(\d{1,6})\s*[,x×]\s*(\d{1,6})\s*$/i.exec(text ?? "");
  return found ? [Number(found[1]), Number(found[2])] : undefined;
}
