// Asks for the path, the count, the regions and whatever the settings turn on, and shows them.

import { showCommands } from "../shared/commands.js";
import { element, write, writeVerdict } from "../shared/dom.js";
import { Inquiry, ifPossible, present, together } from "../shared/inquiry.js";
import { counted, showCost, showCount } from "../shared/numbers.js";
import { questionsAbout, withFlags } from "./questions.js";
import { Searches } from "./searches.js";

/** @import { Question } from "../shared/api.js" */
/** @import { Cell } from "../shared/cells.js" */
/** @import { Asker } from "../shared/inquiry.js" */
/** @import { Field } from "./field.js" */
/** @import { Scene } from "./scene.js" */

/** Up to this many cells, one request gets all answers. On more, the count would delay the path. */
const MAX_SURVEYED = 300 * 300;

export class Answers {
  #inquiry = new Inquiry("maze-status");
  #scene;
  #searches;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.#searches = new Searches(scene);
  }

  /** Updates the answers during a drag, and lets a quick request finish first. */
  follow() {
    this.#inquiry.follow((ask) => this.#answer(ask));
  }

  /** Updates the answers after any other change, and cancels the running request. */
  renew() {
    this.#inquiry.run((ask) => this.#answer(ask));
  }

  stop() {
    this.#inquiry.cancel();
    this.#searches.stop();
  }

  /** @param {Asker} ask */
  async #answer(ask) {
    const { maze } = this.#scene;
    const questions = questionsAbout(maze);
    const { solve, count, regions, distances, anyAngle, chokepoints } = questions;
    // With a radius, the labels show the cells that are too tight: open, but with the label 0.
    const labels = maze.settings.shade === "regions" || !!regions?.flags.radius;
    /** @type {(question: Question | undefined, show: (answer: any) => void) => Promise<void>} */
    const put = (question, show) =>
      present(question ? ask.json(question) : Promise.resolve({}), show.bind(this));
    /** @type {typeof put} */
    const extra = (question, show) =>
      (question ? ifPossible(ask, question) : Promise.resolve({})).then(show.bind(this));
    const parts =
      solve && maze.open.length <= MAX_SURVEYED
        ? [put({ ...withFlags(solve, { labels }), verb: "maze survey" }, this.#showSurvey)]
        : [
            put(solve, this.#showSolution),
            extra(count, this.#showPaths),
            present(findRegions(ask, regions, labels), (found) => this.#showRegions(found)),
          ];
    parts.push(put(distances && withFlags(distances, { flow: !maze.hasKeys }), this.#showField));
    parts.push(put(anyAngle, this.#showPolyline));
    parts.push(extra(chokepoints, this.#showChokepoints));
    this.#searches.update(solve);
    showCommands(
      "maze-commands",
      Object.values(questions).filter((one) => !!one),
      "maze.txt",
    );
    await together(...parts);
  }

  /** @param {{solve?: object, count?: object, regions?: object}} survey */
  #showSurvey({ solve = {}, count = {}, regions = {} }) {
    this.#showSolution(solve);
    this.#showPaths(count);
    this.#showRegions(regions);
  }

  /** @param {{status?: string, cost?: number, steps?: number, path?: Cell[]}} solution */
  #showSolution({ status, cost, steps = 0, path = [] }) {
    const { missing } = this.#scene.maze;
    if (status === "found") writeVerdict("maze-verdict", `Cheese in ${counted(steps, "step")}`);
    else if (status === "unreachable") writeVerdict("maze-verdict", "No way to the cheese", true);
    else writeVerdict("maze-verdict", missing ? `Place the ${missing}` : "No answer");
    write("maze-cost", showCost(cost));
    this.#scene.show({ path });
  }

  /** @param {{count?: string}} paths */
  #showPaths({ count }) {
    write("maze-count", count ? showCount(count) : "–");
    element("maze-count").title = count ?? "";
  }

  /** @param {{regions?: number, labels?: number[][]}} found */
  #showRegions({ regions, labels }) {
    write("maze-regions", showCount(regions ?? "–"));
    this.#scene.show({ labels });
  }

  /** @param {Partial<Field>} field */
  #showField({ distances, flow }) {
    this.#scene.show({ field: distances && { distances, flow } });
  }

  /** @param {{cells?: Cell[]}} chokepoints */
  #showChokepoints({ cells }) {
    write("maze-chokepoints", showCount(cells?.length ?? "–"));
    this.#scene.show({ chokepoints: cells });
  }

  /** @param {{cost?: number, points?: Cell[]}} solution */
  #showPolyline({ cost, points }) {
    write("maze-straight", showCost(cost));
    this.#scene.show({ polyline: points });
  }
}

/**
 * The labels are slow to send, so they are asked for only if there are several regions.
 * @param {Asker} ask
 * @param {Question | undefined} question
 * @param {boolean} labels
 */
async function findRegions(ask, question, labels) {
  if (!question) return {};
  if (question.flags.radius) return ask.json(withFlags(question, { labels }));
  const found = await ask.json(question);
  return found.regions > 1 && labels ? ask.json(withFlags(question, { labels })) : found;
}
