// The part of the class `Maze` that "gridways" and "gridways/maze" share.

import { named, take } from "../arguments.js";
import { DISPOSE, Handle } from "../engine.js";
import { InputError } from "../errors.js";
import {
  areMany,
  arrayOf,
  convertTables,
  editsOf,
  gridOf,
  handleOf,
  handles,
  takeLinked,
} from "./inputs.js";
import { ordered, swapFields, swapOptions, takeOrder } from "./order.js";
import { ask, refuseGridOptions } from "./verbs.js";

/** @import { Engine } from "../engine.js" */
/** @import { Distances } from "./distances.js" */
/** @import * as T from "../types.js" */

/**
 * A map and its rules of moving: build it once and ask often. It builds what speeds up its searches
 * once enough questions have come. In each question, `from` and `to` default to the cells marked in
 * the grid, and `to` may be a list of cells of which any one will do.
 */
export class BaseMaze {
  #handle;

  /**
   * @param {object} engine
   * @param {unknown} grid
   * @param {unknown[]} given
   */
  constructor(engine, grid, given) {
    const [own, options] = [/** @type {Engine} */ (engine), named([], given)];
    const isColRow = takeOrder(options);
    const cells = gridOf(own, grid, take(options, "size"), takeLinked(options), isColRow);
    if (isColRow) swapOptions(options);
    convertTables(own, options);
    const index = take(options, "index") ?? false;
    const maze = own.call((native) => native.Maze.read(cells, options, index));
    this.#handle = new Handle(own, maze, "Maze", isColRow);
    handles.set(this, this.#handle);
  }

  /**
   * Converts cells between this maze's `order` and the module's, in either direction.
   * @param {unknown} cells
   */
  #ordered(cells) {
    return ordered(cells, this.#handle.isColRow);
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
    return this.#ordered(this.#handle.call((maze) => maze.start()));
  }

  /**
   * All the marked starts.
   * @returns {T.Pair[]}
   */
  get starts() {
    return this.#ordered(this.#handle.call((maze) => maze.starts()));
  }

  /** @returns {T.MazeLink[]} */
  get links() {
    const links = this.#handle.call((maze) => maze.links());
    return this.#handle.isColRow ? links.map(swapFields) : links;
  }

  /**
   * The marked goals.
   * @returns {T.Pair[]}
   */
  get goals() {
    return this.#ordered(this.#handle.call((maze) => maze.goals()));
  }

  /**
   * What the reader skipped, such as a title.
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
    return this.#handle.call((maze) => maze.is_open(this.#ordered(cell)));
  }

  /**
   * Opens or closes a cell, or many cells with one value or one for each.
   * @param {T.Cell | readonly T.Cell[]} cell
   * @param {boolean | readonly boolean[] | T.Numbers} open
   */
  setOpen(cell, open) {
    const cells = this.#ordered(cell);
    if (!areMany(cells) && typeof open !== "object") {
      this.#handle.call((maze) => maze.set_open(cells, open));
    } else {
      this.#handle.call((maze) => maze.set_open_many(editsOf(cells, open, "boolean")));
    }
  }

  /**
   * The cost of entering a cell: 1 without costs, and `undefined` on a wall or off the map.
   * @param {T.Cell} cell
   * @returns {number | undefined}
   */
  cost(cell) {
    return this.#handle.call((maze) => maze.cost(this.#ordered(cell)));
  }

  /**
   * On a map of costs, changes the cost of entering a cell; 0, Infinity and NaN close it.
   * It also takes many cells, with one cost or one for each.
   * @param {T.Cell | readonly T.Cell[]} cell
   * @param {number | T.Numbers} cost
   */
  setCost(cell, cost) {
    const cells = this.#ordered(cell);
    if (!areMany(cells) && typeof cost !== "object") {
      this.#handle.call((maze) => maze.set_cost(cells, cost));
    } else {
      this.#handle.call((maze) => maze.set_cost_many(editsOf(cells, cost, "number")));
    }
  }

  /**
   * Replaces a rectangle. Its numbers or characters mean what they did when this maze was built.
   * @param {T.Cell} topLeft
   * @param {T.ArrayGrid | readonly string[] | T.KeptMaze} cells
   * @param {[options?: { size?: T.Size }]} given
   */
  patch(topLeft, cells, ...given) {
    const [corner, { engine }, options] = [this.#ordered(topLeft), this.#handle, named([], given)];
    const size = take(options, "size");
    if (Object.keys(options).length > 0) throw new InputError("`patch` takes only `size`");
    if (handles.has(cells)) {
      refuseGridOptions(size, undefined);
      const copy = handleOf(cells, engine).call((maze) => maze.copy());
      this.#handle.call((maze) => maze.patch_with_maze(corner, copy));
      return;
    }
    const isDrawn = Array.isArray(cells) && size === undefined && typeof cells[0] === "string";
    const array = arrayOf(engine, isDrawn ? cells.map((row) => [...String(row)]) : cells, size);
    this.#handle.call((maze) => maze.patch(corner, array));
  }

  /**
   * Adds an extra step between two cells, such as stairs or a teleporter.
   * @param {T.Cell} from
   * @param {T.Cell} to
   */
  addLink(from, to, cost = 1, oneWay = false) {
    const ends = [this.#ordered(from), this.#ordered(to)];
    this.#handle.call((maze) => maze.add_link(...ends, cost, oneWay));
  }

  /**
   * Removes the links between two cells, in both directions.
   * @param {T.Cell} from
   * @param {T.Cell} to
   */
  removeLink(from, to) {
    const ends = [this.#ordered(from), this.#ordered(to)];
    this.#handle.call((maze) => maze.remove_link(...ends));
  }

  /**
   * Each cell's distance from the nearest wall, in cell widths. Cells off the map are walls.
   * @param {T.ClearanceQuestion} options
   * @returns {T.Clearance}
   */
  clearance(...options) {
    return ask(this.#handle, "clearance", options);
  }

  /**
   * Whether the line between two cells' centres is clear. It may touch a wall.
   * @param {T.Cell} from
   * @param {T.Cell} to
   * @returns {boolean}
   */
  lineOfSight(from, to) {
    return this.#handle.call((maze) => maze.line_of_sight(this.#ordered(from), this.#ordered(to)));
  }

  /**
   * Builds or repairs the tables that speed up searches, and says whether that is finished. With
   * `nodes` it pauses after about as much work as a search does to expand that many cells.
   * @param {T.PrepareQuestion} options
   * @returns {boolean}
   */
  prepare(...options) {
    return ask(this.#handle, "prepare", options);
  }

  /**
   * Whether a goal can be reached from the start.
   * @param {T.MazeQuestion<"reach">} question
   * @returns {boolean}
   */
  reach(...question) {
    return ask(this.#handle, "reach", question);
  }

  /**
   * A shortest path to the nearest goal.
   * @param {T.MazeQuestion<"solve">} question
   * @returns {T.MazeSolution}
   */
  solve(...question) {
    return ask(this.#handle, "solve", question);
  }

  /**
   * The cells that a search works on, in the order of their first visit.
   * @param {T.MazeQuestion<"trace">} question
   * @returns {T.Trace}
   */
  trace(...question) {
    return ask(this.#handle, "trace", question);
  }

  /**
   * The exact number of shortest paths, and `sample` of them drawn uniformly.
   * @param {T.MazeQuestion<"count">} question
   * @returns {T.MazeCount}
   */
  count(...question) {
    return ask(this.#handle, "count", question);
  }

  /**
   * The cells that every path from the start to a goal passes, in reading order.
   * @param {T.MazeQuestion<"chokepoints">} question
   * @returns {T.Chokepoints}
   */
  chokepoints(...question) {
    return ask(this.#handle, "chokepoints", question);
  }

  /**
   * Whether somebody's path is legal and shortest.
   * @param {T.MazeAttempt} solution
   * @param {T.MazeQuestion<"check">} question
   * @returns {T.MazeVerdict}
   */
  check(solution, ...question) {
    return ask(this.#handle, "check", [solution, ...question]);
  }

  /**
   * The connected regions, numbered from 1 in reading order.
   * @param {T.MazeQuestion<"regions">} options
   * @returns {T.Regions}
   */
  regions(...options) {
    return ask(this.#handle, "regions", options);
  }

  /**
   * The cost of a shortest path to each cell, from the nearest of one or many starts.
   * @param {T.MazeQuestion<"distances">} question
   * @returns {Distances}
   */
  distances(...question) {
    return ask(this.#handle, "distances", question);
  }

  /**
   * `distances` as a list of the cells within reach, in time that depends only on their number.
   * @param {T.MazeQuestion<"cellsWithin">} question
   * @returns {T.Reached}
   */
  cellsWithin(...question) {
    return ask(this.#handle, "cellsWithin", question);
  }

  /**
   * `reach` for each query, in order.
   * @param {T.Queries} queries
   * @param {[options?: T.QueriesOptions<"reach">]} options
   * @returns {boolean[]}
   */
  reachMany(queries, ...options) {
    return ask(this.#handle, "reachMany", [queries, ...options]);
  }

  /**
   * `solve` for each query, in order.
   * @param {T.Queries} queries
   * @param {[options?: T.QueriesOptions<"solve">]} options
   * @returns {T.MazeSolution[]}
   */
  solveMany(queries, ...options) {
    return ask(this.#handle, "solveMany", [queries, ...options]);
  }

  /**
   * `count` for each query, in order.
   * @param {T.Queries} queries
   * @param {[options?: T.QueriesOptions<"count">]} options
   * @returns {T.MazeCount[]}
   */
  countMany(queries, ...options) {
    return ask(this.#handle, "countMany", [queries, ...options]);
  }

  /** Frees its memory now. Otherwise that happens when it is collected. */
  dispose() {
    this.#handle.free();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
