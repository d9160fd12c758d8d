// One question about each of many mazes, of which one at a time is in the module's memory.

import { named, numbered } from "../arguments.js";
import { fileOf } from "../arrays.js";
import { InputError } from "../errors.js";
import { handleOf } from "./base.js";
import { requireFile, StoredMaze } from "./inputs.js";
import { limitsOf, takeReading, withMaze } from "./once.js";

/** @import { Engine } from "../engine.js" */
/** @import { BaseMaze } from "./base.js" */

const ENDS = ["from", "to"];

/**
 * Calls `work` with the grids of a list or of a file.
 * @param {Engine} engine
 * @param {unknown} mazes
 * @param {Record<string, any>} options
 * @param {(grids: unknown[]) => unknown[]} work
 */
function withGrids(engine, mazes, options, work) {
  if (Array.isArray(mazes)) return work(mazes);
  const bytes = fileOf(engine, mazes);
  if (!bytes) throw new InputError("give an array of mazes, or a file of them", "unreadable");
  const reading = { ...takeReading(engine, { ...options }), ...limitsOf(options) };
  const file = engine.call((native) => native.MazeFile.detect(bytes, reading));
  if (!file) return work([mazes]);
  try {
    return work(Array.from({ length: file.count() }, (_, at) => new StoredMaze(file, at)));
  } finally {
    file.free();
  }
}

/**
 * @param {Engine} engine
 * @param {unknown[]} grids
 * @param {Record<string, any>} options
 * @param {(maze: BaseMaze, question: Record<string, any>, at: number) => unknown} ask
 */
function askEach(engine, grids, options, ask) {
  return Array.from(grids, (grid, at) => {
    const question = { ...options };
    const answer = () => withMaze(engine, grid, question, (maze) => ask(maze, question, at));
    return numbered("maze", at, answer);
  });
}

/**
 * @param {Engine} engine
 * @param {unknown[]} grids
 * @param {unknown} solutions
 * @param {Record<string, any>} options
 */
function checkEach(engine, grids, solutions, options) {
  const requireCount = (/** @type {number} */ count) => {
    if (count === grids.length) return;
    const counts = `the mazes number ${grids.length} and the solutions ${count}`;
    throw new InputError(`${counts}; give one solution a maze, in order`);
  };
  if (Array.isArray(solutions)) {
    requireCount(solutions.length);
    return askEach(engine, grids, options, (maze, asked, at) => maze.check(solutions[at], asked));
  }
  const bytes = requireFile(engine, solutions, "a list of solutions that is no array");
  const reading = { anyAngle: options.anyAngle, lenient: options.lenient, ...limitsOf(options) };
  const file = engine.call((native) => native.AttemptFile.read(bytes, grids.length, reading));
  try {
    requireCount(file.count());
    return askEach(engine, grids, options, (maze, asked, at) =>
      handleOf(maze, engine).call((native) => file.check(at, native, asked)),
    );
  } finally {
    file.free();
  }
}

/**
 * @param {Engine} engine
 * @returns {any} the functions that `EachFunctions` describes
 */
export function eachFunctionsOn(engine) {
  const each =
    (/** @type {"reach" | "solve" | "count"} */ verb) =>
    (/** @type {unknown} */ mazes, /** @type {unknown[]} */ ...given) => {
      const options = named(ENDS, given);
      return withGrids(engine, mazes, options, (grids) =>
        askEach(engine, grids, options, (maze, question) => maze[verb](question)),
      );
    };
  return {
    reachEach: each("reach"),
    solveEach: each("solve"),
    countEach: each("count"),
    checkEach: (/** @type {unknown} */ mazes, /** @type {unknown[]} */ ...given) => {
      const options = named(ENDS, given.slice(1));
      return withGrids(engine, mazes, options, (all) => checkEach(engine, all, given[0], options));
    },
  };
}
