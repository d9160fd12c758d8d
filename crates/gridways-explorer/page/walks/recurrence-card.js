// The card with the recurrence, which depends on the board and the piece but not on k.

import { copies } from "../shared/commands.js";
import { element, write } from "../shared/dom.js";
import { Inquiry, pause } from "../shared/inquiry.js";
import { sketchRecurrence, writeRecurrence } from "./recurrence.js";

/** @import { Question } from "../shared/api.js" */

const deriving = new Inquiry("walks-recurrence-status");
let [asked, whole] = ["", ""];

/**
 * @param {Question | undefined} question nothing, to stop
 * @param {boolean} isTyped
 */
export function derive(question, isTyped = false) {
  if (asked === JSON.stringify(question ?? null)) return;
  [asked, whole] = [JSON.stringify(question ?? null), ""];
  for (const id of ["walks-order", "walks-recurrence"]) write(id, "");
  if (!question) return deriving.cancel();
  deriving.run(async (ask) => {
    if (isTyped) await pause(ask);
    const found = await ask.json(question);
    if (!found.coefficients) return;
    whole = writeRecurrence(found);
    write("walks-order", `order ${found.order}`);
    write("walks-recurrence", sketchRecurrence(found));
  });
}

copies(element("walks-copy-recurrence"), () => deriving.settled().then(() => whole));
