// A piece on a board: where it can go, in how few moves, and in how many ways.

import { isRecord, named, split } from "./arguments.js";
import { pathOf } from "./arrays.js";
import { InputError } from "./errors.js";
import { engine } from "./full.js";
import { handleOf } from "./maze/base.js";
import { withMaze } from "./maze/once.js";

/** @import * as T from "./types.js" */

const ENDS = ["from", "to"];
const NAMED_BOARD = /^\s*([\d_]+\s*([x×*]\s*[\d_]+)?|infinite)\s*$/i;
/** The options of a maze that say how to read its cells. Its rules of moving play no part. */
const READING = [
  "wall",
  "open",
  "startMark",
  "goalMark",
  "costs",
  "cost",
  "threshold",
  "skipLines",
  "encoding",
  "format",
  "header",
  "size",
  "image",
  "unknown",
];

/** @param {Record<string, any>} options */
function hasGrid({ board, size }) {
  if (typeof board === "string") return !NAMED_BOARD.test(board);
  const isPair = Array.isArray(board) && typeof board[0] === "number" && !size;
  return typeof board === "object" && board !== null && !isPair;
}

/**
 * @param {string} verb
 * @param {Record<string, any>} options
 * @param {object} answer
 */
function ask(verb, options, answer = {}) {
  const isGrid = hasGrid(options);
  const reading = split(options, READING);
  if (!isGrid) {
    const given = Object.keys(reading).find((name) => reading[name] !== undefined);
    if (!given) return engine.call((native) => native.ask_walks(verb, answer, options));
    const message = `\`${given}\` is only for a \`board\` that is a grid; leave it out`;
    throw new InputError(message, "conflicting-options");
  }
  const { board } = split(options, ["board"]);
  const { timeLimit, memoryLimit, onNote } = options;
  return withMaze(engine, board, { ...reading, timeLimit, memoryLimit, onNote }, (maze) =>
    engine.call((native) =>
      native.ask_walks_on(handleOf(maze, engine).native, verb, answer, options),
    ),
  );
}

/**
 * The number of walks of exactly `steps` moves, or of shortest ones without `steps`.
 * `to: "each"` gives a table.
 * @type {T.ByTarget<T.VisitingOptions, bigint, T.Counts>}
 */
export const count = (/** @type {unknown[]} */ ...question) => ask("count", named(ENDS, question));

/**
 * Whether the piece can get there: at all, or in exactly `steps` moves.
 * @param {T.Walk<T.VisitingOptions>} question
 * @returns {boolean}
 */
export function reach(...question) {
  return ask("reach", named(ENDS, question));
}

/**
 * A walk with the fewest moves, looking no further than `steps`; or a tour.
 * @param {T.Walk<T.WalkingOptions>} question
 * @returns {T.WalksSolution}
 */
export function solve(...question) {
  return ask("solve", named(ENDS, question));
}

/**
 * The walks that `count` counts, in dictionary order; with the option `count` only the first so
 * many. If a limit stops the work, the last answer's `status` says so.
 * @param {T.Walk<T.ListOptions>} question
 * @returns {T.WalksSolution[]}
 */
export function list(...question) {
  return ask("list", named(ENDS, question));
}

/**
 * The fewest moves to each cell, looking no further than `steps`.
 * @param {T.Walk} question
 * @returns {T.WalksDistances}
 */
export function distances(...question) {
  return ask("distances", named(["from"], question));
}

/**
 * The counts for 0 to `steps` moves. `to: "each"` gives the table after each move.
 * @type {T.ByTarget<T.WalksOptions, bigint[], T.Counts[]>}
 */
export const series = (/** @type {unknown[]} */ ...given) => ask("series", named(ENDS, given));

/**
 * The shortest linear recurrence of the counts, proved, and their generating function.
 * @param {T.Walk} question
 * @returns {T.Recurrence}
 */
export function recurrence(...question) {
  return ask("recurrence", named(ENDS, question));
}

/**
 * The chance that a leaper moving at random is at `to`, or still on the board, after `steps`.
 * @param {T.Walk} question
 * @returns {T.Chance}
 */
export function chance(...question) {
  return ask("chance", named(ENDS, question));
}

/**
 * A walk drawn uniformly from those counted, or with `count` a list of them.
 * @type {T.Sampler}
 */
export const sample = (/** @type {unknown[]} */ ...given) => ask("sample", named(ENDS, given));

/**
 * The board of a question, with the `answer` that was given to it.
 * @template {T.Medium} [M="svg"]
 * @param {[options?: T.WalksDrawOptions<M>]} given
 * @returns {T.Drawing<M>}
 */
export function draw(...given) {
  const options = named([], given);
  const answer = split(options, ["answer"]).answer ?? {};
  if (!isRecord(answer))
    throw new InputError("`answer` is a walk, or a table of counts or distances");
  const { counts, distances, path } = answer;
  return ask("draw", options, { counts, distances, path: pathOf(path) });
}
