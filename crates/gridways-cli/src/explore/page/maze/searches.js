// The five searches side by side, and one of them played back on the maze.

import { Refusal } from "../shared/api.js";
import { element, make } from "../shared/dom.js";
import { Inquiry } from "../shared/inquiry.js";
import { showCount } from "../shared/numbers.js";
import { Player } from "../shared/player.js";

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
/** The comparison waits for a pause in the editing, so that it never delays the answer. */
const PAUSE_MS = 200;
const MAX_PLAY_SECONDS = 8;

export class Searches {
  #comparing = new Inquiry("maze-compare-status");
  #tracing = new Inquiry("maze-trace-status");
  #player = new Player("maze-player", (at) => this.#scene.showSearch(this.#cells, at));
  #rows = Object.entries(METHODS).map(([method, name]) => this.#newRow(method, name));
  #chosen = "";
  /** @type {Cell[] | undefined} */
  #cells;
  /** @type {Question} */
  #question = { verb: "maze trace", flags: {} };
  #timer = 0;
  #scene;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    element("maze-searches").append(...this.#rows.map(({ button }) => button));
  }

  /**
   * Follows a change to the maze.
   * @param {Question | undefined} solve nothing, if there is nothing to search for
   */
  update(solve) {
    this.stop();
    this.#show(undefined, false);
    for (const { button } of this.#rows) button.disabled = !solve;
    if (!solve) {
      this.#showCounts(this.#rows.map(() => -1));
      return;
    }
    this.#question = { ...solve, verb: "maze trace" };
    element("maze-compare").ariaBusy = "true";
    this.#timer = setTimeout(() => {
      this.#comparing.run((ask) => this.#compare(ask));
      if (this.#chosen) this.#trace(false);
    }, PAUSE_MS);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#comparing.cancel();
    this.#tracing.cancel();
    this.#player.pause();
  }

  /**
   * @param {string} method
   * @param {string} name
   */
  #newRow(method, name) {
    const [bar, figure] = [make("span", "bar"), make("span", "figure")];
    const button = make(
      "button",
      "search",
      make("span", "name play", name),
      make("span", "", bar),
      figure,
    );
    button.ariaPressed = "false";
    button.onclick = () => this.#choose(this.#chosen === method ? "" : method);
    return { method, button, bar, figure };
  }

  /** @param {string} method */
  #choose(method) {
    this.#chosen = method;
    element("maze-player").hidden = element("maze-order").hidden = !method;
    element("maze-invitation").hidden = !!method;
    for (const row of this.#rows) row.button.ariaPressed = `${row.method === method}`;
    this.#tracing.cancel();
    this.#show(undefined, false);
    if (method) this.#trace(true);
  }

  /**
   * @param {string} method
   * @param {boolean} cells
   */
  #about(method, cells) {
    return { ...this.#question, flags: { ...this.#question.flags, method, cells } };
  }

  /** @param {Asker} ask */
  async #compare(ask) {
    /** @type {number[]} */
    const counts = [];
    for (const { method, button } of this.#rows) {
      button.title = "";
      const answer = await ask.json(this.#about(method, false)).catch((thrown) => {
        if (!(thrown instanceof Refusal)) throw thrown;
        button.title = thrown.message;
      });
      counts.push(answer?.touched ?? -1);
    }
    this.#showCounts(counts);
  }

  /** @param {number[]} counts the cells that each search touched, or -1 */
  #showCounts(counts) {
    this.#rows.forEach(({ bar, figure }, at) => {
      figure.textContent = counts[at] < 0 ? "–" : showCount(counts[at]);
      bar.style.width = `${(100 * Math.max(0, counts[at])) / Math.max(1, ...counts)}%`;
    });
  }

  /** @param {boolean} play */
  #trace(play) {
    this.#tracing.run(async (ask) => {
      this.#show((await ask.json(this.#about(this.#chosen, true))).cells, play);
    });
  }

  /**
   * @param {Cell[] | undefined} cells
   * @param {boolean} play from the first cell; else all are shown
   */
  #show(cells, play) {
    const steps = cells?.length ?? 0;
    this.#cells = cells;
    this.#player.load(steps, Math.max(40, steps / MAX_PLAY_SECONDS), play ? 0 : steps);
    this.#scene.showSearch(cells, this.#player.at);
    if (play) this.#player.play();
  }
}
