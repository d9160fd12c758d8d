// Sliding-tile puzzles.

import { batchIfCounted, isRecord, named, numbered, take } from "../arguments.js";
import { requireFile } from "../arrays.js";
import { InputError } from "../errors.js";
import { engine } from "../full.js";
import { ask, askAbout, movesOf } from "./inputs.js";

/** @import * as T from "../types.js" */

export * as tables from "./tables.js";

/** @type {(verb: string, isBatch?: boolean) => (boards: unknown, ...question: unknown[]) => any} */
const puzzleVerb =
  (verb, isBatch) =>
  (boards, ...question) =>
    askAbout(verb, boards, named(["goal"], question), { isBatch });

/**
 * For each case of a contest's input (n, then two n x n boards): can one slide into the other?
 * @type {(file: T.File, options?: T.TextOptions & T.Limits) => boolean[]}
 */
export const judge = (file, ...given) =>
  ask("tiles judge", named([], given), { cases: requireFile(engine, file, "the input") });

/**
 * Whether the board can be slid into the goal.
 * @type {T.TilesFunction<T.Puzzle, T.TilesVerbs["reach"], boolean>}
 */
export const reach = (board, ...question) => {
  const options = named(["goal"], question);
  return engine.reportNote(askAbout("reach", board, options), options).reachable;
};

/**
 * A solution: by default a shortest one up to 16 cells, and a short one above.
 * @type {T.TilesFunction<T.Puzzle, T.TilesVerbs["solve"], T.TilesSolution>}
 */
export const solve = puzzleVerb("solve");

/**
 * `solve` for each board of a list or a file, in order.
 * @type {T.TilesFunction<T.Puzzles, T.TilesVerbs["solve"], T.TilesSolution[]>}
 */
export const solveMany = puzzleVerb("solve", true);

/**
 * How many shortest solutions there are, and with `list` the solutions.
 * @type {T.TilesFunction<T.Puzzle, T.TilesVerbs["count"], T.TilesCount>}
 */
export const count = puzzleVerb("count");

/**
 * `count` for each board of a list or a file, in order.
 * @type {T.TilesFunction<T.Puzzles, T.TilesVerbs["count"], T.TilesCount[]>}
 */
export const countMany = puzzleVerb("count", true);

/**
 * The length of a shortest solution of each board, or -1 for one that has none.
 * @type {T.TilesFunction<T.Puzzles, Pick<T.TilesVerbs["solve"], "goal" | "metric" | "tables">, Int32Array>}
 */
export const lengths = puzzleVerb("lengths", true);

/** @param {Record<string, unknown>} options */
const isLenient = (options) => options.lenient || options.extract;

/**
 * Whether somebody's moves, such as "RRD", "R2D" or "right, down", solve the board. They
 * may also be the numbers of the tiles that slide.
 * @type {(board: T.Puzzle, solution: T.TilesAttempt, options?: T.TilesCheck) => T.TilesVerdict}
 */
export const check = (board, solution, ...given) => {
  const options = named([], given);
  return askAbout("check", board, options, { solutions: [movesOf(solution, isLenient(options))] });
};

/**
 * `check` for each board and the solution with the same index, in a list or one per line of a text.
 * @type {(boards: T.Puzzles, all: T.TilesAttempts, options?: T.TilesCheck) => T.TilesVerdict[]}
 */
export const checkMany = (boards, all, ...given) => {
  const options = named([], given);
  const solutions = Array.isArray(all)
    ? Array.from(all, (one, at) => numbered("solution", at, () => movesOf(one, isLenient(options))))
    : requireFile(engine, all, "a list of solutions that is no array");
  return askAbout("check", boards, options, { isBatch: true, solutions });
};

/**
 * The board, and as a GIF or an SVG the moves of an `answer`.
 * @template {T.Medium} [M="svg"]
 * @param {T.Puzzle} board
 * @param {[options?: T.TilesDrawOptions<M>]} given
 * @returns {T.Drawing<M>}
 */
export function draw(board, ...given) {
  const options = named([], given);
  const answer = take(options, "answer");
  const moves = isRecord(answer) ? (answer.moves ?? answer.solutions?.[0]) : answer;
  if (typeof (moves ?? "") !== "string") {
    throw new InputError('`answer` is a solution, a count, a verdict, or moves such as "RRD"');
  }
  return askAbout("draw", board, options, { moves, as: take(options, "as") });
}

/**
 * A uniformly random solvable board, or with `count` a list of them. The size defaults to 4x4.
 * With `judge`, the text that `judge` reads.
 * @type {T.TilesGenerator}
 */
export const generate = (/** @type {unknown[]} */ ...given) => {
  const options = named(["size"], given);
  const isForJudge = take(options, "judge") ?? false;
  if (typeof isForJudge !== "boolean") throw new InputError("`judge` is true or false");
  const verb = isForJudge ? "tiles generate-cases" : "tiles generate";
  return ask(verb, options, batchIfCounted(options));
};
