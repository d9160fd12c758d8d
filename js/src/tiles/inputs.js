// Boards and goals, as text that the library reads.

import { isRecord, named, numbered, split } from "../arguments.js";
import { asNumber, fileOf, flatten, isTyped, kindOf, shapeOf } from "../arrays.js";
import { InputError } from "../errors.js";
import { engine } from "../full.js";

/**
 * @param {any} board
 * @param {unknown} [size]
 * @returns {Uint8Array}
 */
export function boardOf(board, size) {
  if (isRecord(board) && "board" in board) {
    const shape = size ?? board.shape;
    if (!board.goal) return boardOf(board.board, shape);
    const text = (/** @type {unknown} */ it) =>
      typeof it === "string" ? it : new TextDecoder().decode(boardOf(it, shape));
    const record = { board: text(board.board), goal: text(board.goal) };
    return new TextEncoder().encode(JSON.stringify(record));
  }
  const isFlat = (isTyped(board) || Array.isArray(board)) && typeof board[0] === "number";
  // A Uint8Array may be tiles or a file. No file has a zero and no byte twice.
  const isTiles = isFlat && board.includes(0) && new Set(board).size === board.length;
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
 * An attempt's text: of a solution, of a list of moves, or as it is.
 * @param {any} solution
 * @param {unknown} lenient
 */
export function movesOf(solution, lenient) {
  const text = isRecord(solution) ? (solution.moves ?? solution.status) : solution;
  const isWords = Array.isArray(text) && text.every((move) => typeof move === "string");
  const file = fileOf(engine, isWords ? text.join(" ") : text);
  if (file) return file;
  // No move begins so, and the verdict's reason then names the type.
  if (lenient) return new TextEncoder().encode(`<${kindOf(solution)}>`);
  throw new InputError('moves are letters, such as "RRD" or ["R", "R", "D"]', "unreadable");
}

/**
 * The options, with a goal that is a board as its text.
 * @param {string[]} names
 * @param {unknown[]} given
 */
export function optionsOf(names, given) {
  const options = named(names, given);
  if (options.goal && typeof options.goal === "object") {
    options.goal = boardOf(options.goal, isTyped(options.goal) ? options.size : undefined);
  }
  return options;
}

/**
 * Asks about one board, or with `isBatch` about a list or a file of them.
 * @param {string} verb
 * @param {any} boards
 * @param {Record<string, any>} options
 * @param {{isBatch?: boolean, moves?: unknown}} more
 */
export function ask(verb, boards, options, { isBatch, moves } = {}) {
  const { size } = split(options, ["size"]);
  const each = (/** @type {unknown} */ board, /** @type {number} */ at) =>
    numbered("board", at, () => boardOf(board, size));
  const files = isBatch && Array.isArray(boards) ? Array.from(boards, each) : boardOf(boards, size);
  return engine.call((native) => native.ask_tiles(verb, files, moves, options));
}

/**
 * Asks what takes no board.
 * @param {string} verb
 * @param {unknown[]} given
 */
export function askBySize(verb, given) {
  const options = optionsOf(["size"], given);
  return engine.call((native) => native.ask_tiles(verb, undefined, undefined, options));
}
