// A piece on a board: where it can go, in how few moves, and in how many ways.

import { batchIfCounted, isRecord, named, take } from "./arguments.js";
import { fileOf, pathOf } from "./arrays.js";
import { InputError } from "./errors.js";
import { engine } from "./full.js";
import { takeLinked } from "./maze/inputs.js";
import { askAbout, refuseGridOptions } from "./maze/verbs.js";

/** @import * as T from "./types.js" */

const SIDE = String.raw`([\d_]+(\.\.[\d_]*)?|n)`;
const NAMED_BOARD = new RegExp(
  String.raw`^\s*([\d_]+|${SIDE}\s*[x×*]\s*${SIDE}|infinite)\s*$`,
  "i",
);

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
  refuseGridOptions(take(options, "size"), takeLinked(options));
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
 * The counts for 0 to `steps` moves. `to: "each"` gives the table after each move. With a range of
 * boards such as "4x1..7", it gives the count on each board.
 * @type {T.ByTarget<T.WalksOptions<"series">, bigint[], T.Counts[]>}
 */
export const series = withEnds((options) => {
  const { terms, tables, note, ...place } = engine.reportNote(ask("series", options), options);
  return tables?.map((/** @type {bigint[]} */ counts) => withOrigin({ ...place, counts })) ?? terms;
});

/**
 * The shortest linear recurrence of the counts, proved, and their generating function. With a board
 * such as "4xN", the recurrence is in the board's length.
 * @type {T.WalksFunction<"recurrence", T.Recurrence>}
 */
export const recurrence = withEnds((options) => ask("recurrence", options));

/**
 * The chance that a leaper moving at random is at `to`, or still on the board, after `steps`.
 * With `legal`, any piece picks among its legal moves only.
 * @type {T.WalksFunction<"chance", T.Chance>}
 */
export const chance = withEnds((options) => ask("chance", options));

/**
 * The mean number of random legal moves until the piece reaches `to`, or returns to it.
 * @type {T.WalksFunction<"expect", T.Expectation>}
 */
export const expect = withEnds((options) => ask("expect", options));

/**
 * A file of queries. An array of them becomes one line for each.
 * @param {unknown} queries
 */
function queriesFile(queries) {
  const file = fileOf(engine, queries);
  if (file) return file;
  /** @type {(value: any) => any[]} */
  const items = (value) => {
    if (typeof value === "object" && value?.[Symbol.iterator]) return [...value];
    throw new InputError("queries are an array of pairs of cells or squares, or of four numbers");
  };
  const lines = items(queries).map((query) => {
    const row = items(query);
    const ends = row.length === 4 ? [row.slice(0, 2), row.slice(2)] : row;
    const [from, to] = items(ends.length === 2 && ends).map((end) =>
      typeof end === "string" ? end : items(end).join(),
    );
    return JSON.stringify({ from, to });
  });
  return fileOf(engine, lines.join("\n") || "from,to");
}

/**
 * @param {string} verb
 * @param {string} [field] the only field of an answer that is returned
 * @returns {(queries: unknown, ...given: unknown[]) => any[]}
 */
function forEachQuery(verb, field) {
  return (queries, ...given) => {
    const options = named([], given);
    const answers = ask(verb, options, { walkQueries: queriesFile(queries), isBatch: true });
    return field
      ? answers.map((/** @type {any} */ it) => engine.reportNote(it, options)[field])
      : answers;
  };
}

/**
 * `count` for each query.
 * @type {T.WalksMany<"count", bigint>}
 */
export const countMany = forEachQuery("count", "count");

/**
 * `reach` for each query.
 * @type {T.WalksMany<"reach", boolean>}
 */
export const reachMany = forEachQuery("reach", "reachable");

/**
 * `solve` for each query.
 * @type {T.WalksMany<"solve", T.WalksSolution>}
 */
export const solveMany = forEachQuery("solve");

/**
 * `chance` for each query.
 * @type {T.WalksMany<"chance", T.Chance>}
 */
export const chanceMany = forEachQuery("chance");

/**
 * `expect` for each query.
 * @type {T.WalksMany<"expect", T.Expectation>}
 */
export const expectMany = forEachQuery("expect");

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
