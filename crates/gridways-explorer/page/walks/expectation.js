// The mean number of random moves until the target, which does not depend on k.

import { element, write } from "../shared/dom.js";
import { Inquiry, ifPossible } from "../shared/inquiry.js";
import { showCost } from "../shared/numbers.js";

/** @import { Question } from "../shared/api.js" */

const expecting = new Inquiry("walks-expected-status");
let asked = "";

/** @param {Question | undefined} question nothing, to hide the figure */
export function expect(question) {
  if (asked === JSON.stringify(question ?? null)) return;
  asked = JSON.stringify(question ?? null);
  element("walks-mean").hidden = !question;
  if (!question) return expecting.cancel();
  expecting.run(async (ask) => {
    const { expected = "", decimal } = await ifPossible(ask, question);
    write("walks-expected", expected === "inf" ? "∞: it may never arrive" : showCost(decimal));
    element("walks-expected").title = expected;
  });
}
