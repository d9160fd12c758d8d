// The five searches side by side, and one of them played back on the maze.

import { Refusal } from "../shared/api.js";
import { Bars } from "../shared/bars.js";
import { element, make } from "../shared/dom.js";
import { Inquiry, pause } from "../shared/inquiry.js";
import { Player } from "../shared/player.js";
import { withFlags } from "./questions.js";

/** @import { Question } from "../shared/api.js" */
/** @import { Cell } from "../shared/cells.js" */
/** @import { Asker } from "../shared/inquiry.js" */
/** @import { Scene } from "./scene.js" */

const METHODS = {
  backtrack: "Backtracking",
  "union-find": "Union-find",
  bfs: "Breadth-first",
  astar: "A*",
  jps: "Jump points",
};
const MAX_PLAY_SECONDS = 8;

export class Searches {
  #comparing = new Inquiry("maze-compare-status");
  #tracing = new Inquiry("maze-trace-status");
  #player = new Player("maze-player", (at) => this.#scene.showSearch(this.#cells, at));
  #rows = Object.entries(METHODS).map(([method, name]) => this.#newRow(method, name));
  #bars = new Bars(this.#rows.map(({ button }) => button));
  #chosen = "";
  /** @type {Cell[] | undefined} */
  #cells;
  /** @type {Question} */
  #question = { verb: "maze trace", flags: {} };
  #scene;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    element("maze-searches").append(...this.#rows.map(({ button }) => button));
  }

  /**
   * Runs the searches again after a change to the maze.
   * @param {Question | undefined} solve nothing, if there is nothing to search for
   */
  update(solve) {
    this.stop();
    this.#show(undefined, false);
    for (const { button } of this.#rows) button.disabled = !solve;
    if (!solve) return this.#bars.show([]);
    this.#question = { ...solve, verb: "maze trace" };
    // These wait for a pause in the editing, so that they never delay the answer.
    this.#comparing.run((ask) => pause(ask).then(() => this.#compare(ask)));
    if (this.#chosen) this.#tracing.run((ask) => pause(ask).then(() => this.#trace(ask, false)));
  }

  stop() {
    this.#comparing.cancel();
    this.#tracing.cancel();
    this.#player.pause();
  }

  /**
   * @param {string} method
   * @param {string} name
   */
  #newRow(method, name) {
    const button = make("button", "search", make("span", "name play", name));
    button.ariaPressed = "false";
    button.onclick = () => this.#choose(this.#chosen === method ? "" : method);
    return { method, button };
  }

  /** @param {string} method */
  #choose(method) {
    this.#chosen = method;
    element("maze-player").hidden = element("maze-order").hidden = !method;
    element("maze-invitation").hidden = element("maze-help").hidden = !!method;
    for (const row of this.#rows) row.button.ariaPressed = `${row.method === method}`;
    this.#tracing.cancel();
    this.#show(undefined, false);
    if (!method) return;
    element("maze-stage").scrollIntoView({ block: "nearest" });
    this.#tracing.run((ask) => this.#trace(ask, true));
  }

  /** @param {Asker} ask */
  async #compare(ask) {
    /** @type {(number | string)[]} */
    const counts = [];
    for (const { method, button } of this.#rows) {
      button.title = "";
      const answer = await ask.explained(withFlags(this.#question, { method })).catch((thrown) => {
        if (!(thrown instanceof Refusal)) throw thrown;
        button.title = thrown.message;
      });
      counts.push(answer?.touched ?? "–");
    }
    this.#bars.show(counts);
  }

  /**
   * @param {Asker} ask
   * @param {boolean} play
   */
  async #trace(ask, play) {
    const question = withFlags(this.#question, { method: this.#chosen, cells: true });
    this.#show((await ask.json(question)).cells, play);
  }

  /**
   * @param {Cell[] | undefined} cells
   * @param {boolean} play whether to play from the first cell, or to show all cells at once
   */
  #show(cells, play) {
    const steps = cells?.length ?? 0;
    this.#cells = cells;
    this.#player.load(steps, Math.max(40, steps / MAX_PLAY_SECONDS), play ? 0 : steps);
    this.#scene.showSearch(cells, this.#player.at);
    if (play) this.#player.play();
  }
}
