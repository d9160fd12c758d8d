// The special cells that the Items tool places. Each is one symbol in the maze's file.

/** @import { Cell } from "../shared/cells.js" */

/**
 * @typedef {object} Item
 * @property {"portal" | "one-way" | "key" | "door"} kind
 * @property {string} name
 * @property {number} colour the number of its colour, which a key shares with its doors
 * @property {string} [step] the only step that leaves a one-way cell
 */

export const [PORTALS, KEYS, DOORS] = ["PQRT", "abcd", "ABCD"];
/** @type {Record<string, [step: string, name: string]>} */
const ARROWS = { "^": ["U", "up"], v: ["D", "down"], "<": ["L", "left"], ">": ["R", "right"] };

/**
 * @param {string} symbols
 * @param {Item["kind"]} kind
 * @param {string} noun
 * @returns {[string, Item][]}
 */
const family = (symbols, kind, noun) =>
  [...symbols].map((symbol, colour) => [symbol, { kind, colour, name: `${noun} ${symbol}` }]);

/** @type {Map<string, Item>} by symbol */
export const ITEMS = new Map([
  ...family(PORTALS, "portal", "Portal"),
  ...Object.entries(ARROWS).map(
    ([symbol, [step, name]]) =>
      /** @type {[string, Item]} */ ([
        symbol,
        { kind: "one-way", colour: 0, name: `One way ${name}`, step },
      ]),
  ),
  ...family(KEYS, "key", "Key"),
  ...family(DOORS, "door", "Door"),
]);

/**
 * What these symbols mean, as the values of `--portal`, `--one-way` and `--key`.
 * @param {Set<string>} used
 */
export function legendOf(used) {
  const kinds = [...KEYS].findLastIndex((key, at) => used.has(key) || used.has(DOORS[at])) + 1;
  return {
    portal: [...PORTALS].filter((symbol) => used.has(symbol)),
    "one-way": Object.entries(ARROWS).flatMap(([symbol, [step]]) =>
      used.has(symbol) ? `${symbol}=${step}` : [],
    ),
    // The kinds before the last are listed even if unused, so that each keeps its letter when it is read back.
    key: [...KEYS].slice(0, kinds).map((key, at) => `${key}=${DOORS[at]}`),
  };
}

/**
 * The symbol of each special cell in an answer of `maze/read`, or `undefined` where the page has none for it.
 * @param {{portals?: Cell[][], exits?: [Cell, string][], keys?: {cells: Cell[], doors: Cell[]}[]}} read
 * @returns {[Cell, string | undefined][]}
 */
export function symbolsOf({ portals = [], exits = [], keys = [] }) {
  /** @type {(cells: Cell[], symbol: string | undefined) => [Cell, string | undefined][]} */
  const each = (cells, symbol) => cells.map((cell) => [cell, symbol]);
  const arrow = (/** @type {string} */ step) =>
    Object.keys(ARROWS).find((it) => ARROWS[it][0] === step);
  return [
    ...portals.flatMap((cells, at) => each(cells, PORTALS[at])),
    ...exits.flatMap(([cell, step]) => each([cell], arrow(step))),
    ...keys.flatMap(({ cells, doors }, at) => [
      ...each(cells, KEYS[at]),
      ...each(doors, DOORS[at]),
    ]),
  ];
}
