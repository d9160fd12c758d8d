// Replaces the flags that an error names with the labels of the page's controls.

/** @typedef {{option: string, value: string | null, flag: string}} Hint */

/**
 * The control that sets each option, by view. Any other option keeps its command-line flag.
 * @type {Record<string, Record<string, string>>}
 */
const CONTROLS = {
  maze: {
    moves: "Moves",
    format: "Format",
    header: "Header",
    costs: "Numbers: costs",
    wall: "wall",
    open: "open",
    "start-mark": "rat",
    "goal-mark": "cheese",
    to: "Cheese",
    radius: "Radius",
    "any-angle": "Any-angle path",
  },
  tiles: { goal: "Goal", size: "Size" },
  walks: {
    steps: "Moves, k",
    board: "Board",
    piece: "Piece",
    mod: "Modulo",
    to: "Target",
    "self-avoiding": "Self-avoiding",
    tour: "Tours",
    closed: "Closed tours",
  },
};

/**
 * @param {string} verb such as "maze solve"
 * @param {{error: string, hints?: Hint[]}} refusal
 */
export function inControls(verb, { error, hints = [] }) {
  const controls = CONTROLS[verb.split(" ")[0]];
  let [worded, rest] = ["", error];
  for (const { option, value, flag } of hints) {
    const at = rest.indexOf(flag);
    const control = value ? `“${controls[option]}: ${value}”` : `“${controls[option]}”`;
    worded += rest.slice(0, at) + (option in controls ? control : flag);
    rest = rest.slice(at + flag.length);
  }
  return worded + rest;
}
