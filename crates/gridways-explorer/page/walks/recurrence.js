// Formats a recurrence as a formula.

/** @typedef {{order: number, coefficients: string[], initial: string[]}} Recurrence */

const TERMS_SHOWN = 6;

/**
 * `a(k) = 2·a(k−1) − a(k−3) for k ≥ 3`
 * @param {Recurrence} recurrence
 * @param {number} most the terms to write; an ellipsis stands for the rest
 */
function formula({ order, coefficients }, most) {
  const terms = coefficients.flatMap((coefficient, at) => {
    if (coefficient === "0") return [];
    const size = coefficient.replace("-", "");
    return `${size === coefficient ? "+" : "−"}\u00a0${size === "1" ? "" : `${size}·`}a(k−${at + 1})`;
  });
  if (terms.length > most) terms.splice(most - 1, terms.length - most, "+ …");
  return `a(k) = ${terms.join(" ").replace(/^\+\s/, "") || "0"} for\u00a0k\u00a0≥\u00a0${order}`;
}

/** @param {Recurrence} recurrence */
export const sketchRecurrence = (recurrence) => formula(recurrence, TERMS_SHOWN);

/**
 * Every term and the first values, in ASCII, to paste into a program.
 * @param {Recurrence} recurrence
 */
export function writeRecurrence(recurrence) {
  /** @type {Record<string, string>} */
  const plain = { "−": "-", "·": "*", "≥": ">=", "\u00a0": " " };
  const whole = formula(recurrence, Infinity).replace(/./g, (sign) => plain[sign] ?? sign);
  return `${whole}\ninitial = [${recurrence.initial.join(", ")}]`;
}
