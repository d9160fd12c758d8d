// A piece on a board: where it can go, in how few moves, and in how many ways.

import { batchIfCounted, isRecord, named, take } from "./arguments.js";
import { pathOf } from "./arrays.js";
import { InputError } from "./errors.js";
import { engine } from "./full.js";
import { askAbout, refuseGridOptions } from "./maze/verbs.js";

/** @import * as T from "./types.js" */

const NAMED_BOARD = /^\s*([\d_]+\s*([x×*]\s*[\d_]+)?|infinite)\s*$/i;

/**
 * Whether the `board` is a grid to read or a `Maze`, and not a size or "infinite".
 * @param {Record<string, any>} options
 */
function hasGrid({ board, size }) {
  if (typeof board === "string") return !NAMED_BOARD.test(board);
  const isPair = Array.isArray(board) && typeof board[0] === "number" && !size;
  return typeof board === "object" && board !== null && !isPair;
}

/**
 * @param {string} verb
 * @param {Record<string, any>} options
 * @param {object} [input]
 */
function ask(verb, options, input) {
  const name = `walks ${verb}`;
  if (hasGrid(options)) return askAbout(engine, take(options, "board"), name, options, input);
  refuseGridOptions(take(options, "size"), take(options, "image"));
  return engine.call((native) => native.ask(name, options, input));
}

/** @type {(run: (options: Record<string, any>) => unknown) => (...question: unknown[]) => any} */
const withEnds =
  (run) =>
  (...question) =>
    run(named(["from", "to"], question));

/**
 * The library gives a table's `origin` only on the infinite board.
 * @param {object} table
 */
const withOrigin = (table) => ({ origin: [0, 0], ...table });

/**
 * The number of walks of exactly `steps` moves, or of shortest ones without `steps`.
 * `to: "each"` gives a table.
 * @type {T.ByTarget<T.WalksOptions<"count">, bigint, T.Counts>}
 */
export const count = withEnds((options) => {
  const answer = ask("count", options);
  return answer.counts ? withOrigin(answer) : engine.reportNote(answer, options).count;
});

/**
 * Whether the piece can get there: at all, or in exactly `steps` moves.
 * @type {T.WalksFunction<"reach", boolean>}
 */
export const reach = withEnds(
  (options) => engine.reportNote(ask("reach", options), options).reachable,
);

/**
 * A walk with the fewest moves, looking no further than `steps`; or a tour.
 * @type {T.WalksFunction<"solve", T.WalksSolution>}
 */
export const solve = withEnds((options) => ask("solve", options));

/**
 * The walks that `count` counts, in dictionary order; with the option `count` only that many. If a
 * limit stops the work, the last answer's `status` says so.
 * @type {T.WalksFunction<"list", T.WalksSolution[]>}
 */
export const list = withEnds((options) => {
  const walks = ask("list", options, { isBatch: true });
  if (walks[0]?.status === "unreachable") engine.reportNote(walks.pop(), options);
  return walks;
});

/**
 * The fewest moves to each cell, looking no further than `steps`.
 * @type {(...question: T.From<T.WalksOptions<"distances">>) => T.WithOrigin<T.WalksDistances>}
 */
export const distances = (...question) =>
  /** @type {any} */ (withOrigin(ask("distances", named(["from"], question))));

/**
 * The counts for 0 to `steps` moves. `to: "each"` gives the table after each move.
 * @type {T.ByTarget<T.WalksOptions<"series">, bigint[], T.Counts[]>}
 */
export const series = withEnds((options) => {
  const { terms, tables, note, ...place } = engine.reportNote(ask("series", options), options);
  return tables?.map((/** @type {bigint[]} */ counts) => withOrigin({ ...place, counts })) ?? terms;
});

/**
 * The shortest linear recurrence of the counts, proved, and their generating function.
 * @type {T.WalksFunction<"recurrence", T.Recurrence>}
 */
export const recurrence = withEnds((options) => ask("recurrence", options));

/**
 * The chance that a leaper moving at random is at `to`, or still on the board, after `steps`.
 * @type {T.WalksFunction<"chance", T.Chance>}
 */
export const chance = withEnds((options) => ask("chance", options));

/**
 * A walk drawn uniformly from those counted, or with `count` a list of them.
 * @type {T.Sampler}
 */
export const sample = withEnds((options) => ask("sample", options, batchIfCounted(options)));

/**
 * The board of a question, with the `answer` that was given to it.
 * @template {T.Medium} [M="svg"]
 * @param {[options?: T.WalksDrawOptions<M>]} given
 * @returns {T.Drawing<M>}
 */
export function draw(...given) {
  const options = named([], given);
  const answer = take(options, "answer") ?? {};
  if (!isRecord(answer)) {
    throw new InputError("`answer` is a walk, or a table of counts or distances");
  }
  const { counts, distances, path } = answer;
  return ask("draw", options, { counts, distances, path: pathOf(path), as: take(options, "as") });
}
