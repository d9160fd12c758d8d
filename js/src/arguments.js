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
 * A copy of nested arrays and objects that has no getters and is no proxy. The module reads only such
 * copies, since an exception cannot pass through WebAssembly without leaving it in disorder.
 * @param {any} value
 * @param {number} depth how many levels to copy; no argument has more
 * @returns {any}
 */
export function plain(value, depth = 4) {
  if (typeof value !== "object" || value === null || depth === 0) return value;
  if (Array.isArray(value)) {
    const items = [];
    for (let at = 0; at < value.length; at++) items.push(plain(value[at], depth - 1));
    return items;
  }
  const prototype = Object.getPrototypeOf(value);
  // An instance of a class, such as a `Maze` or a typed array, stays as it is.
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, plain(it, depth - 1)]));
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
  const options = {};
  if (hasOptions) {
    for (const name of Object.keys(last)) options[name] = plain(last[name]);
    count--;
  }
  for (let at = 0; at < count; at++) {
    if (given[at] === undefined || given[at] === null) continue;
    if (at >= names.length) {
      throw new InputError("the options come last, in an object such as { timeLimit: 1 }");
    }
    if (options[names[at]] !== undefined) {
      throw new InputError(`\`${names[at]}\` is given twice; keep one`, "conflicting-options");
    }
    options[names[at]] = plain(given[at]);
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
