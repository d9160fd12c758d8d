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

/**
 * On a board whose edges are joined, the copy of `cell` that is nearest to `origin`. It may lie off the board.
 * @param {Cell} cell
 * @param {Cell} origin
 * @param {{rows: number, cols: number}} size
 * @param {string} wrap empty, `rows`, `cols` or `both`
 * @returns {Cell}
 */
function nearestCopy([row, col], origin, { rows, cols }, wrap) {
  /** @type {(at: number, from: number, count: number, axis: string) => number} */
  const near = (at, from, count, axis) =>
    (wrap === axis || wrap === "both") && 2 * Math.abs(at - from) > count
      ? at - count * Math.sign(at - from)
      : at;
  return [near(row, origin[0], rows, "rows"), near(col, origin[1], cols, "cols")];
}

/**
 * Cuts a path into the lines to draw. A step across a joined edge leaves the board in one line, and
 * comes back in the next.
 * @param {Cell[]} path
 * @param {{rows: number, cols: number}} size
 * @param {string} wrap
 * @param {(from: Cell, to: Cell) => boolean} isJump whether a step gets no line at all
 */
export function strokesOf(path, size, wrap, isJump = () => false) {
  /** @type {Cell[][]} */
  const strokes = path.length > 0 ? [[path[0]]] : [];
  for (let at = 1; at < path.length; at++) {
    const [from, to, stroke] = [path[at - 1], path[at], strokes[strokes.length - 1]];
    const copy = wrap ? nearestCopy(to, from, size, wrap) : to;
    if (isJump(from, to)) strokes.push([to]);
    else {
      stroke.push(copy);
      if (!same(copy, to)) strokes.push([nearestCopy(from, to, size, wrap), to]);
    }
  }
  return strokes;
}
