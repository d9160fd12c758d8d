// A search that is spread over a game's frames.

import { named, plain } from "../arguments.js";
import { DISPOSE, Handle } from "../engine.js";
import { handleOf } from "./inputs.js";
import { ordered, swapFields } from "./order.js";

/** @import * as T from "../types.js" */

/** Runs a search a few nodes at a time. The maze may be edited between the steps. */
export class Planner {
  #maze;
  #handle;

  /**
   * @param {T.KeptMaze} maze
   * @param {[options?: T.PlannerOptions]} options
   */
  constructor(maze, ...options) {
    this.#maze = handleOf(maze);
    const { engine } = this.#maze;
    const planner = engine.call((native) => native.Planner.create(named([], options)));
    this.#handle = new Handle(engine, planner, "Planner");
  }

  /**
   * Begins a new search.
   * @param {T.Cell} from
   * @param {T.Cell} to
   */
  start(from, to) {
    const ends = [from, to].map((end) => ordered(end, this.#maze.isColRow));
    this.#handle.call((planner) => planner.start(this.#maze.native, ...ends));
  }

  /**
   * Expands about `nodes` more nodes. Until the search ends the status is "stopped", and the path
   * leads to the cell that seems nearest the goal so far.
   * @param {T.Whole} nodes
   * @param {[limits?: T.Limits]} limits
   * @returns {T.MazeSolution}
   */
  advance(nodes, ...limits) {
    const options = named([], limits);
    const found = this.#handle.call((it) => it.advance(this.#maze.native, plain(nodes), options));
    if (this.#maze.isColRow) swapFields(found);
    return found;
  }

  /** Frees its memory now. Otherwise that happens when it is collected. */
  dispose() {
    this.#handle.free();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
