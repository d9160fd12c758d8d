// Formats numbers for display. Counts arrive as decimal strings and are never rounded.

/**
 * `515,813`; a very long count shows its first and last six digits, and its length.
 * @param {string | number} count
 * @param {number} longest the most digits to show in full
 */
export function showCount(count, longest = 24) {
  const digits = `${count}`;
  if (digits.length <= longest) return digits.replace(/\B(?=(\d{3})+$)/g, ",");
  const length = digits.length.toLocaleString("en");
  return `${digits.slice(0, 6)}…${digits.slice(-6)} (${length}\u00a0digits)`;
}

/**
 * `1 move`, `2 moves`.
 * @param {string | number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${showCount(count)} ${noun}${`${count}` === "1" ? "" : "s"}`;
}

/**
 * A length or a cost: in full if it is a short decimal, or else rounded to no fewer than four digits.
 * @param {number | undefined} cost
 */
export function showCost(cost) {
  if (cost === undefined) return "–";
  const rounded = cost < 1 ? cost.toPrecision(4) : cost.toFixed(3);
  const shown = Number(cost.toFixed(9)) === cost && cost < 1e6 ? cost : Number(rounded);
  const [whole, fraction] = `${shown}`.split(".");
  return whole.includes("e") ? whole : showCount(whole) + (fraction ? `.${fraction}` : "");
}

/**
 * At most five characters, for a label on a board: `9999`, `515k`, `2e31`.
 * @param {string} digits
 */
export function abbreviate(digits) {
  if (digits.length <= 4) return digits;
  const thousands = Math.floor((digits.length - 1) / 3);
  const suffix = "kMGT"[thousands - 1];
  if (!suffix) return `${digits[0]}e${digits.length - 1}`;
  const whole = digits.slice(0, digits.length - 3 * thousands);
  return `${whole}${whole.length === 1 ? `.${digits[1]}` : ""}${suffix}`;
}

/**
 * The logarithm to base 10 of a positive count of any length.
 * @param {string} digits
 */
export function magnitude(digits) {
  return Math.log10(Number(`0.${digits.slice(0, 15)}`)) + digits.length;
}
