// The maze as it was after each change, for undoing.

/** @import { Maze } from "./model.js" */

const MAX_STATES = 100;
const MAX_PLACES = 50e6;

export class History {
  /** @type {Maze[]} the present one last */
  #states = [];

  get canUndo() {
    return this.#states.length > 1;
  }

  /** @param {Maze} maze */
  record(maze) {
    const states = this.#states;
    states.push(maze.clone());
    const places = () => states.reduce((sum, { open }) => sum + open.length, 0);
    while (states.length > MAX_STATES || places() > MAX_PLACES) states.shift();
  }

  /** The maze before the last change. */
  undo() {
    if (this.canUndo) this.#states.pop();
    return this.#states[this.#states.length - 1].clone();
  }
}
