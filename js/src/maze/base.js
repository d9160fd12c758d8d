// The prepared map, for either module.

import { named } from "../arguments.js";
import { DISPOSE, Handle } from "../engine.js";
import { InputError } from "../errors.js";
import { Distances } from "./distances.js";
import { attemptOf, queriesOf, read, withInitial } from "./inputs.js";

/** @import { Engine } from "../engine.js" */
/** @import * as T from "../types.js" */

const ENDS = ["from", "to"];

/** @type {WeakMap<object, Handle>} */
const handles = new WeakMap();

/**
 * @param {object} maze
 * @param {Engine} [engine] the module that is to use it, where that may be the other one
 */
export function handleOf(maze, engine) {
  const handle = handles.get(maze);
  if (!handle) throw new InputError("this is no Maze; make one with new Maze(grid)");
  if (engine && handle.engine !== engine) {
    throw new InputError('this Maze is from "gridways/maze"; make it with "gridways"');
  }
  return handle;
}

/**
 * A map and its rules of moving: build it once and ask often. It prepares itself as the questions
 * come. In each, `from` and `to` default to the cells marked in the grid, and `to` may be a list of
 * cells of which any one will do.
 */
export class BaseMaze {
  #handle;

  /**
   * @param {object} engine
   * @param {unknown} grid
   * @param {unknown[]} options
   */
  constructor(engine, grid, options) {
    const own = /** @type {Engine} */ (engine);
    this.#handle = new Handle(own, read(own, grid, named([], options)), "Maze");
    handles.set(this, this.#handle);
  }

  /**
   * @param {string} verb
   * @param {Record<string, any>} options
   * @param {unknown} [subject]
   */
  #ask(verb, options, subject) {
    return this.#handle.call((maze) => maze.ask(verb, subject, options));
  }

  /**
   * @param {string} verb
   * @param {unknown} queries
   * @param {unknown[]} options
   */
  #batch(verb, queries, options) {
    return this.#ask(verb, named([], options), queriesOf(this.#handle.engine, queries));
  }

  /**
   * @param {string} verb
   * @param {unknown[]} given
   */
  #measure(verb, given) {
    const options = withInitial(this.#handle.engine, named(["from"], given), () => this.shape);
    return this.#ask(verb, options);
  }

  /**
   * The rows and the columns.
   * @returns {T.Pair}
   */
  get shape() {
    return this.#handle.call((maze) => maze.shape());
  }

  /**
   * The marked start, or [0, 0].
   * @returns {T.Pair}
   */
  get start() {
    return this.#handle.call((maze) => maze.start());
  }

  /**
   * The marked goals.
   * @returns {T.Pair[]}
   */
  get goals() {
    return this.#handle.call((maze) => maze.goals());
  }

  /**
   * What the reader dropped or assumed.
   * @returns {string[]}
   */
  get notes() {
    return this.#handle.call((maze) => maze.notes());
  }

  /**
   * Whether the cell is on the map and no wall, and the maze's own agent fits there.
   * @param {T.Cell} cell
   * @returns {boolean}
   */
  isOpen(cell) {
    return this.#handle.call((maze) => maze.is_open(cell));
  }

  /**
   * Opens or closes a cell. Later answers are right; an index is built again when needed.
   * @param {T.Cell} cell
   * @param {boolean} open
   */
  setOpen(cell, open) {
    this.#handle.call((maze) => maze.set_open(cell, open));
  }

  /**
   * The cost of entering a cell: 1 without costs, and `undefined` on a wall or off the map.
   * @param {T.Cell} cell
   * @returns {number | undefined}
   */
  cost(cell) {
    return this.#handle.call((maze) => maze.cost(cell));
  }

  /**
   * On a map of costs, changes the cost of entering a cell; 0, Infinity and NaN close it.
   * @param {T.Cell} cell
   * @param {number} cost
   */
  setCost(cell, cost) {
    this.#handle.call((maze) => maze.set_cost(cell, cost));
  }

  /**
   * Whether the line between two cells' centres is clear. It may touch a wall.
   * @param {T.Cell} from
   * @param {T.Cell} to
   * @returns {boolean}
   */
  lineOfSight(from, to) {
    return this.#handle.call((maze) => maze.line_of_sight(from, to));
  }

  /**
   * Prepares for many questions now, so that none of them pays for it.
   * @param {[options?: T.Sized]} options
   */
  prepare(...options) {
    this.#ask("prepare", named([], options));
  }

  /**
   * Whether a goal can be reached from the start.
   * @param {T.Between<T.MazeReachOptions>} question
   * @returns {boolean}
   */
  reach(...question) {
    return this.#ask("reach", named(ENDS, question));
  }

  /**
   * A shortest path to the nearest goal.
   * @param {T.Between<T.MazeSolveOptions>} question
   * @returns {T.MazeSolution}
   */
  solve(...question) {
    return this.#ask("solve", named(ENDS, question));
  }

  /**
   * The cells that a search works on, in the order of their first visit.
   * @param {T.Between<T.TraceOptions>} question
   * @returns {T.Trace}
   */
  trace(...question) {
    return this.#ask("trace", named(ENDS, question));
  }

  /**
   * The exact number of shortest paths, and `sample` of them drawn uniformly.
   * @param {T.Between<T.MazeCountOptions>} question
   * @returns {T.MazeCount}
   */
  count(...question) {
    return this.#ask("count", named(ENDS, question));
  }

  /**
   * Whether somebody's path is legal and shortest.
   * @param {T.MazeAttempt} solution
   * @param {T.Between<T.MazeCheckOptions>} question
   * @returns {T.MazeVerdict}
   */
  check(solution, ...question) {
    return this.#ask("check", named(ENDS, question), attemptOf(this.#handle.engine, solution));
  }

  /**
   * The connected regions, numbered from 1 in reading order.
   * @param {[options?: T.RegionsOptions]} options
   * @returns {T.Regions}
   */
  regions(...options) {
    return this.#ask("regions", named([], options));
  }

  /**
   * The cost of a shortest path to each cell, from the nearest of one or many starts.
   * @param {T.From<T.DistancesOptions>} question
   */
  distances(...question) {
    return new Distances(this.#measure("distances", question));
  }

  /**
   * `distances` as a list of the cells within reach, in time for those cells alone.
   * @param {T.From<T.DistancesOptions>} question
   * @returns {T.Reached}
   */
  cellsWithin(...question) {
    return this.#measure("cellsWithin", question);
  }

  /**
   * `reach` for each query, in order.
   * @param {T.Queries} queries
   * @param {[options?: T.MazeReachOptions]} options
   * @returns {boolean[]}
   */
  reachMany(queries, ...options) {
    return this.#batch("reachMany", queries, options);
  }

  /**
   * `solve` for each query, in order.
   * @param {T.Queries} queries
   * @param {[options?: T.MazeSolveOptions]} options
   * @returns {T.MazeSolution[]}
   */
  solveMany(queries, ...options) {
    return this.#batch("solveMany", queries, options);
  }

  /**
   * `count` for each query, in order.
   * @param {T.Queries} queries
   * @param {[options?: T.MazeCountOptions]} options
   * @returns {T.MazeCount[]}
   */
  countMany(queries, ...options) {
    return this.#batch("countMany", queries, options);
  }

  /** Frees its memory now. Otherwise that happens when it is collected. */
  dispose() {
    this.#handle.free();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
