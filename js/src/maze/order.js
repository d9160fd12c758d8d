// The option `order: "col-row"`, with which cells go in and come out as x, y.

import { isRecord, plain, take } from "../arguments.js";
import { isTyped } from "../arrays.js";
import { InputError } from "../errors.js";
import { CELL_FIELDS, CELL_OPTIONS, LINK_OPTIONS } from "../generated-kinds.js";

/**
 * Takes `order` out of the options, and says whether it is "col-row".
 * @param {Record<string, any>} options
 * @param {boolean} fallback the answer if it is not given
 */
export function takeOrder(options, fallback = false) {
  if (!("order" in options)) return fallback;
  const order = take(options, "order");
  if (order === undefined) return fallback;
  if (order === "col-row" || order === "row-col") return order === "col-row";
  throw new InputError('`order` is "row-col" or "col-row"');
}

/**
 * A copy of one cell or of many, in any form, with the two numbers of each exchanged.
 * @param {any} cells
 * @returns {any}
 */
export function swapped(cells) {
  if (typeof cells === "string") return cells.replace(/(-?\d+)([^\d.-]+)(-?\d+)/g, "$3$2$1");
  if (isRecord(cells) && "x" in cells && "y" in cells) return [cells.y, cells.x];
  if (!isTyped(cells) && !Array.isArray(cells)) return cells;
  if (Array.isArray(cells) && typeof cells[0] !== "number") return cells.map(swapped);
  // The `slice` of Node's `Buffer` would not copy.
  const copy = Array.isArray(cells) ? [...cells] : Int8Array.prototype.slice.call(cells);
  for (let at = 1; at < copy.length; at += 2) {
    [copy[at - 1], copy[at]] = [copy[at], copy[at - 1]];
  }
  return copy;
}

/**
 * A cell as the module takes it, or one that it gave as the caller takes it.
 * @param {unknown} cell
 * @param {boolean} isColRow
 */
export function ordered(cell, isColRow) {
  return isColRow ? swapped(plain(cell)) : plain(cell);
}

/**
 * Exchanges rows and columns in these properties of `record`, and returns it.
 * @template {Record<string, any>} T
 * @param {T} record
 * @param {string[]} names
 */
function swapIn(record, names) {
  for (const name of names) {
    if (Object.hasOwn(record, name)) Object.assign(record, { [name]: swapped(record[name]) });
  }
  return record;
}

/** @param {Record<string, any>} options */
export function swapOptions(options) {
  // A link's fifth number is its cost, which `swapped` leaves in place. A list of links given as text
  // is read as a file is, so it is not swapped.
  const inArrays = (/** @type {string} */ name) =>
    Array.isArray(options[name]) || /Link$|^link$/.test(name);
  swapIn(options, LINK_OPTIONS.filter(inArrays));
  return swapIn(options, CELL_OPTIONS);
}

/** @param {Record<string, any>} answer */
export function swapFields(answer) {
  return swapIn(answer, CELL_FIELDS);
}
