// The special cells that the Items tool places. Each is one symbol in the maze's file.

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
  return {
    portal: [...PORTALS].filter((symbol) => used.has(symbol)),
    "one-way": Object.entries(ARROWS).flatMap(([symbol, [step]]) =>
      used.has(symbol) ? `${symbol}=${step}` : [],
    ),
    key: [...KEYS].flatMap((key, at) =>
      used.has(key) || used.has(DOORS[at]) ? `${key}=${DOORS[at]}` : [],
    ),
  };
}
