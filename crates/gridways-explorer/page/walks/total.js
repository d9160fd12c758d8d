// The headline: the number of walks, and a caption that says which walks were counted.

import { element, make, write } from "../shared/dom.js";
import { counted, showCount } from "../shared/numbers.js";

/** @import { Setup } from "./setup.js" */

const MAX_DIGITS = 120;
/** @type {Record<string, string>} */
const NOUNS = {
  "": "walk",
  "self-avoiding": "self-avoiding walk",
  "any-length": "self-avoiding walk",
  tour: "tour",
  closed: "closed tour",
};

/**
 * @param {string | undefined} count the digits, or words that say why there is no count
 * @param {string} caption
 */
export function showTotal(count = "–", caption = "") {
  const groups = showCount(count, MAX_DIGITS).split(/(?<=,)/);
  element("walks-count").replaceChildren(...groups.flatMap((group) => [group, make("wbr", "")]));
  element("walks-count").classList.toggle("long", count.length > 14);
  write("walks-caption", caption);
}

/**
 * `walks of 10 moves from 0,0 to 7,7`
 * @param {Setup} setup
 * @param {string | undefined} steps in digits; `undefined` means any length
 * @param {boolean} isOne
 */
export function describeWalks({ kind, isTour, from, to }, steps, isOne) {
  const length = isTour ? "" : ` of ${steps ? counted(steps, "move") : "any length"}`;
  const end = kind === "closed" ? ", each way round" : ` to ${to ?? "any cell"}`;
  return `${NOUNS[kind]}${isOne ? "" : "s"}${length} from ${from}${end}`;
}
