// One question about a grid: each function builds a maze, asks it and frees it.

import { named, split } from "../arguments.js";
import { InputError } from "../errors.js";
import { BaseMaze } from "./base.js";

/** @import { Engine } from "../engine.js" */

const LIMITS = ["timeLimit", "memoryLimit", "progress", "onNote"];

/** @param {Record<string, any>} options */
export function limitsOf(options) {
  return split({ ...options }, LIMITS);
}

/**
 * Takes the options that build a maze out of `options`. An agent's size belongs to the question.
 * @param {Engine} engine
 * @param {Record<string, any>} options
 */
export function takeReading(engine, options) {
  /** @type {string[]} */
  const names = engine.call((native) => native.reading_options());
  const isOwn = (/** @type {string} */ name) => name !== "radius" && name !== "footprint";
  return split(options, [...names.filter(isOwn), "size", "image"]);
}

/**
 * Calls `ask` with the maze of `grid`, having taken the options that build it out of `options`.
 * @param {Engine} engine
 * @param {unknown} grid
 * @param {Record<string, any>} options
 * @param {(maze: BaseMaze) => any} ask
 */
export function withMaze(engine, grid, options, ask) {
  const reading = takeReading(engine, options);
  if (grid instanceof BaseMaze) {
    const given = Object.keys(reading).find((name) => reading[name] !== undefined);
    if (!given) return ask(grid);
    const message = `a Maze has its own rules; give \`${given}\` where it is built`;
    throw new InputError(message, "conflicting-options");
  }
  const maze = new BaseMaze(engine, grid, [{ ...reading, ...limitsOf(options) }]);
  try {
    return ask(maze);
  } finally {
    maze.dispose();
  }
}

/**
 * @param {Engine} engine
 * @returns {any} the functions that `MazeFunctions` describes
 */
export function functionsOn(engine) {
  /**
   * @param {string} verb
   * @param {string[]} names the arguments that are options too
   * @param {number} subjects the number of arguments before those
   */
  const once =
    (verb, names, subjects = 0) =>
    (/** @type {unknown} */ grid, /** @type {unknown[]} */ ...given) => {
      const options = named(names, given.slice(subjects));
      const ask = (/** @type {any} */ maze) =>
        subjects ? maze[verb](given[0], options) : maze[verb](options);
      return withMaze(engine, grid, options, ask);
    };
  return {
    reach: once("reach", ["from", "to"]),
    solve: once("solve", ["from", "to"]),
    count: once("count", ["from", "to"]),
    trace: once("trace", ["from", "to"]),
    check: once("check", ["from", "to"], 1),
    regions: once("regions", []),
    distances: once("distances", ["from"]),
    cellsWithin: once("cellsWithin", ["from"]),
    solveMany: once("solveMany", [], 1),
    generate: (/** @type {unknown[]} */ ...given) =>
      engine.call((native) => native.generate_mazes(named(["size"], given))),
  };
}
