// Sliding-tile puzzles.

import { isRecord, numbered, split } from "../arguments.js";
import { InputError } from "../errors.js";
import { engine } from "../full.js";
import { requireFile } from "../maze/inputs.js";
import { ask, askBySize, movesOf, optionsOf } from "./inputs.js";

/** @import * as T from "../types.js" */

export * as tables from "./tables.js";

const GOAL = ["goal"];

/**
 * For each case of a contest's input (n, then two n x n boards): can one slide into the other?
 * @param {T.File} file
 * @param {[options?: T.TextOptions & T.Limits]} options
 * @returns {boolean[]}
 */
export function judge(file, ...options) {
  const cases = requireFile(engine, file, "the input");
  return engine.call((it) => it.ask_tiles("judge", cases, undefined, optionsOf([], options)));
}

/**
 * Whether the board can be slid into the goal.
 * @param {T.Board} board
 * @param {T.ToGoal<T.TilesReachOptions>} question
 * @returns {boolean}
 */
export function reach(board, ...question) {
  return ask("reach", board, optionsOf(GOAL, question));
}

/**
 * A solution: by default a shortest one up to 16 cells, and a short one above.
 * @param {T.Board} board
 * @param {T.ToGoal<T.TilesSolveOptions>} question
 * @returns {T.TilesSolution}
 */
export function solve(board, ...question) {
  return ask("solve", board, optionsOf(GOAL, question));
}

/**
 * `solve` for each board of a list or a file, in order.
 * @param {T.Boards} boards
 * @param {T.ToGoal<T.TilesSolveOptions>} question
 * @returns {T.TilesSolution[]}
 */
export function solveMany(boards, ...question) {
  return ask("solveMany", boards, optionsOf(GOAL, question), { isBatch: true });
}

/**
 * How many shortest solutions there are, and with `list` the solutions.
 * @param {T.Board} board
 * @param {T.ToGoal<T.TilesCountOptions>} question
 * @returns {T.TilesCount}
 */
export function count(board, ...question) {
  return ask("count", board, optionsOf(GOAL, question));
}

/**
 * `count` for each board of a list or a file, in order.
 * @param {T.Boards} boards
 * @param {T.ToGoal<T.TilesCountOptions>} question
 * @returns {T.TilesCount[]}
 */
export function countMany(boards, ...question) {
  return ask("countMany", boards, optionsOf(GOAL, question), { isBatch: true });
}

/**
 * The length of a shortest solution of each board, or -1 for one that has none.
 * @param {T.Boards} boards
 * @param {T.ToGoal<T.TilesLengthsOptions>} question
 * @returns {Int32Array}
 */
export function lengths(boards, ...question) {
  return ask("lengths", boards, optionsOf(GOAL, question), { isBatch: true });
}

/**
 * Whether somebody's moves, such as "RRD", "R2D" or "right, down", solve the board.
 * @param {T.Board} board
 * @param {T.TilesAttempt} solution
 * @param {[options?: T.TilesCheckOptions]} given
 * @returns {T.TilesVerdict}
 */
export function check(board, solution, ...given) {
  const options = optionsOf([], given);
  return ask("check", board, options, { moves: movesOf(solution, options.lenient) });
}

/**
 * `check` for each board and the solution in its place.
 * @param {T.Boards} boards
 * @param {readonly T.TilesAttempt[] | T.File} solutions a list, or text with one a line
 * @param {[options?: T.TilesCheckOptions]} given
 * @returns {T.TilesVerdict[]}
 */
export function checkMany(boards, solutions, ...given) {
  const options = optionsOf([], given);
  const moves = Array.isArray(solutions)
    ? Array.from(solutions, (it, at) =>
        numbered("solution", at, () => movesOf(it, options.lenient)),
      )
    : requireFile(engine, solutions, "a list of solutions that is no array");
  return ask("checkMany", boards, options, { isBatch: true, moves });
}

/**
 * The board, and as a GIF or an SVG the moves of an `answer`.
 * @template {T.Medium} [M="svg"]
 * @param {T.Board} board
 * @param {[options?: T.TilesDrawOptions<M>]} given
 * @returns {T.Drawing<M>}
 */
export function draw(board, ...given) {
  const options = optionsOf([], given);
  const { answer } = split(options, ["answer"]);
  const moves = isRecord(answer) ? (answer.moves ?? answer.solutions?.[0]) : answer;
  if (typeof (moves ?? "") !== "string") {
    throw new InputError('`answer` is a solution, a count, or moves such as "RRD"');
  }
  return ask("draw", board, options, { moves });
}

/**
 * A uniform solvable board, or with `count` a list of them. The size defaults to 4x4.
 * With `judge`, the text that `judge` reads.
 * @type {T.TilesGenerator}
 */
export const generate = (/** @type {unknown[]} */ ...given) => askBySize("generate", given);
