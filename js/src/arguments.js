// A call's arguments, as one object of options.

import { InputError } from "./errors.js";

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isRecord(value) {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/**
 * Merges the positional arguments, under `names`, with the object of options that may follow them.
 * @param {string[]} names
 * @param {readonly unknown[]} given
 * @returns {Record<string, any>}
 */
export function named(names, given) {
  let count = given.length;
  while (count > 0 && given[count - 1] === undefined) count--;
  const last = given[count - 1];
  // A last `{x, y}` is meant as a cell, so it is passed on to be refused as one.
  const hasOptions = isRecord(last) && !("x" in last && "y" in last);
  /** @type {Record<string, any>} */
  const options = hasOptions ? Object.assign({}, last) : {};
  if (hasOptions) count--;
  for (let at = 0; at < count; at++) {
    if (given[at] === undefined || given[at] === null) continue;
    if (at >= names.length) {
      throw new InputError("the options come last, in an object such as { timeLimit: 1 }");
    }
    if (options[names[at]] !== undefined) {
      throw new InputError(`\`${names[at]}\` is given twice; keep one`, "conflicting-options");
    }
    options[names[at]] = given[at];
  }
  return options;
}

/**
 * Runs `work` for an item of a list, and names that item in its errors.
 * @template T
 * @param {string} noun
 * @param {number} at
 * @param {() => T} work
 */
export function numbered(noun, at, work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) error.message = `${noun} ${at + 1}: ${error.message}`;
    throw error;
  }
}

/**
 * Removes an option that the package handles itself, and returns its value.
 * @param {Record<string, any>} options
 * @param {string} name
 */
export function take(options, name) {
  const value = options[name] ?? undefined;
  delete options[name];
  return value;
}

/**
 * `generate` and `sample` return one answer, or an array if the option `count` is given.
 * @param {Record<string, any>} options
 */
export function batchIfCounted({ count }) {
  return { isBatch: count !== undefined && count !== null };
}
