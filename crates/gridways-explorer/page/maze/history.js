// The maze and its settings as they were after each change, for undoing.

/** @import { Maze } from "./model.js" */

const MAX_STATES = 100;
const MAX_BYTES = 100e6;

export class History {
  /** @type {Maze[]} oldest first; the last is the current maze */
  #states = [];

  get canUndo() {
    return this.#states.length > 1;
  }

  /**
   * Records the maze if it has changed, so that every Undo changes something. Returns whether it did.
   * @param {Maze} maze
   */
  record(maze) {
    const states = this.#states;
    if (states.at(-1)?.equals(maze)) return false;
    states.push(maze.clone());
    const bytes = () =>
      states.reduce((sum, { open, costs }) => sum + open.length + 8 * (costs?.length ?? 0), 0);
    while (states.length > MAX_STATES || (states.length > 2 && bytes() > MAX_BYTES)) states.shift();
    return true;
  }

  /** The maze before the last change. */
  undo() {
    if (this.canUndo) this.#states.pop();
    return this.#states[this.#states.length - 1].clone();
  }
}
