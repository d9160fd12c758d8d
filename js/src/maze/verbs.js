// The questions about a maze, whether it is kept, read for one call, or one of many.

import { batchIfCounted, named, numbered, take } from "../arguments.js";
import { fileOf, requireFile } from "../arrays.js";
import { Handle } from "../engine.js";
import { InputError } from "../errors.js";
import { Distances } from "./distances.js";
import {
  attemptOf,
  convertTables,
  gridOf,
  handleOf,
  handles,
  queriesOf,
  takeLinked,
} from "./inputs.js";
import { swapFields, swapOptions, takeOrder } from "./order.js";

/** @import { Engine, Input } from "../engine.js" */

/**
 * @typedef {object} Verb
 * @property {string} name what the library calls it
 * @property {string[]} [positional] the options that may stand before the object of options
 * @property {(engine: Engine, first: any, isColRow: boolean) => Input} [inputOf] converts a leading argument
 * @property {(answer: any, engine: Engine, options: object, isColRow: boolean) => unknown} [finish]
 *   maps each answer
 * @property {boolean} [isEach] whether it asks about many mazes
 */

const ENDS = ["from", "to"];

/** @type {Verb} */
const REACH = {
  name: "maze reach",
  positional: ENDS,
  finish: (answer, engine, options) => engine.reportNote(answer, options).reachable,
};
const SOLVE = { name: "maze solve", positional: ENDS };
const COUNT = { name: "maze count", positional: ENDS };
const CHECK = { name: "maze check", positional: ENDS };
/** @type {Partial<Verb>} */
const QUERIES = {
  positional: [],
  inputOf: (engine, queries, isColRow) => ({
    queries: queriesOf(engine, queries, isColRow),
    isBatch: true,
  }),
};

/** @type {Record<string, Verb>} */
const VERBS = {
  prepare: { name: "maze prepare", positional: ["nodes"], finish: (it) => it.finished },
  reach: REACH,
  solve: SOLVE,
  count: COUNT,
  check: {
    ...CHECK,
    inputOf: (engine, one, isColRow) => ({ solutions: [attemptOf(engine, one, isColRow)] }),
  },
  trace: { name: "maze trace", positional: ENDS },
  chokepoints: { name: "maze chokepoints", positional: ENDS },
  clearance: { name: "maze clearance" },
  regions: { name: "maze regions" },
  distances: {
    name: "maze distances",
    positional: ["from"],
    finish: (it, _engine, _options, isColRow) => new Distances(it, isColRow),
  },
  cellsWithin: { name: "maze cells-within", positional: ["from"] },
  reachMany: { ...REACH, ...QUERIES },
  solveMany: { ...SOLVE, ...QUERIES },
  countMany: { ...COUNT, ...QUERIES },
  reachEach: { ...REACH, isEach: true },
  solveEach: { ...SOLVE, isEach: true },
  countEach: { ...COUNT, isEach: true },
  checkEach: {
    ...CHECK,
    isEach: true,
    inputOf: (engine, solutions, isColRow) => ({
      solutions: Array.isArray(solutions)
        ? Array.from(solutions, (one) => attemptOf(engine, one, isColRow))
        : requireFile(engine, solutions, "a list of solutions that is no array"),
    }),
  },
};

/**
 * @param {any} maze the handle of a kept maze, or what the caller gave in place of a maze
 * @param {string} verb its name in JavaScript, such as `solveMany`
 * @param {unknown[]} given the caller's other arguments
 * @param {Engine} engine
 */
export function ask(maze, verb, given, engine = maze.engine) {
  const { name, positional = [], inputOf, finish, isEach } = VERBS[verb];
  const options = named(positional, inputOf ? given.slice(1) : given);
  const isColRow = takeOrder(options, isEach ? orderOfAll(maze) : isMadeColRow(maze));
  const input = inputOf?.(engine, given[0], isColRow);
  if (isColRow) swapOptions(options);
  const listed = isEach && { ...input, ...listOf(engine, maze, options, isColRow) };
  const result = askAbout(
    engine,
    isEach ? undefined : maze,
    name,
    options,
    listed || input,
    isColRow,
  );
  if (isColRow) [result].flat().forEach(swapFields);
  if (!finish) return result;
  const finishOne = (/** @type {unknown} */ answer) => finish(answer, engine, options, isColRow);
  return Array.isArray(result) ? result.map(finishOne) : finishOne(result);
}

/** @param {any} maze a handle, a `Maze` or a grid */
function isMadeColRow(maze) {
  return (maze instanceof Handle ? maze : handles.get(maze))?.isColRow ?? false;
}

/**
 * Whether the `Maze`s in a list were made with `order: "col-row"`.
 * @param {unknown} mazes
 */
function orderOfAll(mazes) {
  const kept = Array.isArray(mazes) ? mazes.filter((maze) => handles.has(maze)) : [];
  const orders = new Set(kept.map(isMadeColRow));
  if (orders.size < 2) return orders.has(true);
  throw new InputError("these mazes differ in `order`; give them all one", "conflicting-options");
}

/**
 * Runs one of the library's verbs.
 * @param {Engine} engine
 * @param {any} maze a handle, a `Maze` or a grid; `undefined` if `input` has the mazes
 * @param {string} name
 * @param {Record<string, any>} options
 * @param {Input} [input]
 * @param {boolean} [isColRow] the order of the ends that come with a grid
 */
export function askAbout(engine, maze, name, options, input, isColRow) {
  convertTables(engine, options);
  if (maze instanceof Handle) return maze.call((native) => native.ask(name, options, input));
  const [size, linked] = [take(options, "size"), takeLinked(options)];
  if (handles.has(maze)) {
    refuseGridOptions(size, linked);
    return handleOf(maze, engine).call((native) => native.ask(name, options, input));
  }
  const grid = input?.grids ? undefined : gridOf(engine, maze, size, linked, isColRow);
  return engine.call((native) => native.ask(name, options, { ...input, grid }));
}

/**
 * Refuses `size`, `image` and `files` in a call that reads no grid.
 * @param {unknown} size
 * @param {import("./inputs.js").Linked | undefined} linked
 */
export function refuseGridOptions(size, linked) {
  if (size === undefined && linked === undefined) return;
  const name = linked ? (linked.image ? "image" : "files") : "size";
  const message = `\`${name}\` is only for a grid that is read; leave it out`;
  throw new InputError(message, "conflicting-options");
}

/**
 * @param {Engine} engine
 * @param {unknown} mazes a list, or a file
 * @param {Record<string, any>} options
 * @param {boolean} isColRow
 * @returns {Input}
 */
function listOf(engine, mazes, options, isColRow) {
  const [size, linked] = [options.size ?? undefined, takeLinked({ ...options })];
  const convert = (/** @type {any} */ grid) =>
    handles.has(grid)
      ? handleOf(grid, engine).call((native) => native.copy())
      : gridOf(engine, grid, size, linked, isColRow);
  if (Array.isArray(mazes)) {
    const grids = Array.from(mazes, (grid, at) => numbered("maze", at, () => convert(grid)));
    return { grids, isBatch: true };
  }
  if (fileOf(engine, mazes)) return { grids: [convert(mazes)], isOneFile: true, isBatch: true };
  throw new InputError("give an array of mazes, or a file of them", "unreadable");
}

/**
 * @param {Engine} engine
 * @returns {any} the functions that `MazeFunctions` describes
 */
export function functionsOn(engine) {
  /** @type {Record<string, (first: any, ...given: unknown[]) => unknown>} */
  const functions = {};
  for (const verb of Object.keys(VERBS)) {
    functions[verb] = (maze, ...given) =>
      ask(maze, verb, given, handles.get(maze)?.engine ?? engine);
  }
  functions.generate = (...given) => {
    const options = named(["size"], given);
    const [isColRow, input] = [takeOrder(options), batchIfCounted(options)];
    const made = engine.call((native) => native.ask("maze generate", options, input));
    // Each maze says its order, since it may be given as a grid to a call with another.
    if (isColRow) for (const one of [made].flat()) swapFields(one).order = "col-row";
    return made;
  };
  return functions;
}
