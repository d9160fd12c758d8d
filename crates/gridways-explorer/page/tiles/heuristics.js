// The textbook heuristics side by side, by the positions that A* expands with each.

import { Bars } from "../shared/bars.js";
import { element, find, make } from "../shared/dom.js";
import { Inquiry, pause } from "../shared/inquiry.js";

/** @import { Flags, Question } from "../shared/api.js" */

/** Strongest first. If one runs out of memory the weaker ones would too, so they are not tried. */
const HEURISTICS = {
  "linear-conflict": "Linear conflicts",
  manhattan: "Manhattan",
  misplaced: "Misplaced tiles",
};
/** A limit on memory stops A* at the same position on any machine. Every 3x3 fits in this one. */
const MAX_MIB = 128;

const comparing = new Inquiry("tiles-heuristics-status");
const rows = Object.values(HEURISTICS).map((name) => make("li", "", make("span", "", name)));
const bars = new Bars(rows);
element("tiles-bars").append(...rows);

/**
 * The questions that the card shows the answers to: none while it is closed.
 * @param {Flags} flags
 * @returns {Question[]}
 */
export function comparisons(flags) {
  if (!find("tiles-heuristics", HTMLDetailsElement).open) return [];
  return Object.keys(HEURISTICS).map((heuristic) => ({
    verb: "tiles solve",
    flags: { ...flags, method: "astar", heuristic, "memory-limit": `${MAX_MIB}M` },
  }));
}

/** @param {Question[]} questions */
export function compare(questions) {
  bars.show([]);
  if (!questions.length) return comparing.cancel();
  comparing.run(async (ask) => {
    await pause(ask);
    /** @type {(number | string)[]} */
    const amounts = [];
    for (const question of questions) {
      const { status, expanded } = await ask.explained(question);
      if (status === "unreachable") return ask.note("parity decides this one with no search");
      if (status === "stopped") {
        bars.show(questions.map((_, at) => amounts[at] ?? "too many"));
        return ask.note(
          `A* is given ${MAX_MIB} MiB for its positions; try a board nearer the goal`,
        );
      }
      amounts.push(expanded);
      bars.show(amounts);
    }
  });
}
