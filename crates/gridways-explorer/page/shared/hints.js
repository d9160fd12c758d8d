// Rewords the library's messages, which name flags, so that they name the page's controls.

/** @typedef {{option: string, value: string | null, flag: string}} Hint */
/** @typedef {{meaning: string, hints: Hint[]}} Interpretation one way to read an ambiguous file */

/**
 * The control that sets each option, by view.
 * @type {Record<string, Record<string, string | undefined>>}
 */
const CONTROLS = {
  maze: {
    moves: "Moves",
    hex: "Hexagons",
    wrap: "Wrap",
    format: "Format",
    header: "Header",
    threshold: "Threshold",
    layer: "Layer",
    level: "Level",
    costs: "Numbers: costs",
    cost: "terrain",
    wall: "wall",
    open: "open",
    "start-mark": "rat",
    "goal-mark": "cheese",
    from: "Rat",
    to: "Cheese",
    key: "Key",
    portal: "Portal",
    "one-way": "One way",
    size: "Size",
    kind: "Kind of maze",
    radius: "Radius",
    "any-angle": "Any-angle path",
  },
  tiles: { goal: "Goal", size: "Size", metric: "Tiles that slide together are one move" },
  walks: {
    steps: "Moves, k",
    board: "Board",
    block: "Obstacle",
    wrap: "Wrap",
    piece: "Piece",
    mod: "Modulo",
    from: "Start",
    to: "Target",
    "self-avoiding": "Self-avoiding",
    tour: "Tours",
    closed: "Closed tours",
  },
};

/** A flag, unless it stands in a quotation of the user's own text. */
const FLAG = /(?<=^|[ (])--([a-z][a-z-]*)/g;

/**
 * A message gives its cause, and then its advice after semicolons. Advice that needs a flag for which
 * the page has no control is left out.
 * @param {string} verb such as "maze solve"
 * @param {string} message
 * @param {{hints?: Hint[], readings?: Interpretation[]}} details each reading gets a button, so
 *   the text need not list them
 */
export function inControls(verb, message, { hints = [], readings } = {}) {
  const controls = CONTROLS[verb.split(" ")[0]];
  /** @param {string} advice */
  const isUsable = (advice) => [...advice.matchAll(FLAG)].every(([, name]) => controls[name]);
  const [cause, ...clauses] = message.split("; ");
  const offered = clauses.filter((clause) => !(readings && /^if .*--[a-z]/.test(clause)));
  const usable = offered.map((clause) => clause.split(", or ").filter(isUsable).join(", or "));
  const advice = usable.filter(Boolean);
  if (offered.length > 0 && advice.length === 0) advice.push("the command line can go further");
  let text = [cause, ...advice].join("; ");
  for (const { option, value, flag } of hints) {
    if (value && controls[option])
      text = text.replace(flag, () => `“${controls[option]}: ${value}”`);
  }
  return text
    .replace(FLAG, (_, name) =>
      controls[name] ? `“${controls[name]}”` : name.replaceAll("-", " "),
    )
    .replaceAll("pass “", "choose “");
}
