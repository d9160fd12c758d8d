// Boards and goals, as text that the library reads.

import { isRecord, numbered, take } from "../arguments.js";
import { asNumber, fileOf, flatten, isTyped, kindOf, shapeOf } from "../arrays.js";
import { InputError } from "../errors.js";
import { engine } from "../full.js";
import { PUZZLE_OPTIONS } from "../generated-kinds.js";

/**
 * @param {any} board
 * @param {unknown} [size]
 * @returns {Uint8Array}
 */
function boardOf(board, size) {
  if (isRecord(board) && "board" in board) {
    const shape = size ?? board.shape;
    if (!board.goal) return boardOf(board.board, shape);
    const text = (/** @type {unknown} */ it) =>
      typeof it === "string" ? it : new TextDecoder().decode(boardOf(it, shape));
    const record = { board: text(board.board), goal: text(board.goal) };
    return new TextEncoder().encode(JSON.stringify(record));
  }
  const isFlat = (isTyped(board) || Array.isArray(board)) && typeof board[0] === "number";
  // A Uint8Array may be tiles or a file. Tiles have one 0 and are less than their count, unlike
  // the bytes of any file.
  const isTiles =
    isFlat &&
    board.includes(0) &&
    board.indexOf(0) === board.lastIndexOf(0) &&
    board.every((/** @type {number} */ tile) => tile < board.length);
  if (Array.isArray(board) && board.flat().includes("*")) {
    return new TextEncoder().encode(JSON.stringify(board));
  }
  const file = size || isTiles ? undefined : fileOf(engine, board);
  if (file) return file;
  const side = isFlat && Math.sqrt(board.length);
  const [rows, cols] = shapeOf(
    engine,
    board,
    size ?? (Number.isInteger(side) ? side : undefined),
    "a board",
  );
  const tiles = flatten(new Float64Array(rows * cols), board, cols, asNumber, "a number");
  const row = (/** @type {number} */ at) => `[${tiles.subarray(at * cols, (at + 1) * cols)}]`;
  return new TextEncoder().encode(`[${Array.from({ length: rows }, (_, at) => row(at))}]`);
}

/**
 * The text of somebody's moves, given as an answer of `solve`, a list of words or tiles, or text.
 * @param {any} solution
 * @param {unknown} lenient
 */
export function movesOf(solution, lenient) {
  const text = isRecord(solution) ? (solution.moves ?? solution.status) : solution;
  const isWords = Array.isArray(text) && text.every((move) => typeof move === "string");
  const isTiles = Array.isArray(text) && text.every(Number.isInteger);
  const file = fileOf(engine, isWords || isTiles ? text.join(" ") : text);
  if (file) return file;
  // No move begins with `<`, so the verdict is invalid and its reason names the value's type.
  if (lenient) return new TextEncoder().encode(`<${kindOf(solution)}>`);
  throw new InputError(
    'moves are letters, such as "RRD" or ["R", "R", "D"], or numbers of tiles',
    "unreadable",
  );
}

/**
 * Runs a verb, and gives it any option that is a board as text.
 * @param {string} verb
 * @param {Record<string, any>} options
 * @param {object} input
 * @param {unknown} [size] of a flat board
 */
export function ask(verb, options, input, size = options.size) {
  for (const name of PUZZLE_OPTIONS) {
    const board = options[name];
    if (board && typeof board === "object") {
      options[name] = boardOf(board, isTyped(board) ? size : undefined);
    }
  }
  return engine.call((native) => native.ask(verb, options, input));
}

/**
 * Asks about one board, or with `input.isBatch` about a list or a file of them.
 * @param {string} verb
 * @param {any} boards
 * @param {Record<string, any>} options
 * @param {Record<string, unknown>} input
 */
export function askAbout(verb, boards, options, input = {}) {
  const size = take(options, "size");
  const texts =
    input.isBatch && Array.isArray(boards)
      ? Array.from(boards, (board, at) => numbered("board", at, () => boardOf(board, size)))
      : boardOf(boards, size);
  return ask(`tiles ${verb}`, options, { ...input, boards: texts }, size);
}
