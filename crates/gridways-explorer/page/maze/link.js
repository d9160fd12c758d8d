// A small maze as flags for the address: its size, a bit for each place, its marks and settings.

import { checkNames } from "../shared/address.js";
import { Refusal } from "../shared/api.js";
import { isOn, parsePair } from "../shared/cells.js";
import { ITEMS } from "./items.js";
import { Maze } from "./model.js";
import { rules } from "./questions.js";

/** @import { Flags } from "../shared/api.js" */

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const MAX_PLACES = 100 * 100;
const MAX_RUNS = 32 * 32;
const NAMES = ["size", "from", "thin", "costs", "items", "open"];
const SETTINGS = [
  "moves",
  "cut-corners",
  "hex",
  "wrap",
  "radius",
  "shade",
  "any-angle",
  "chokepoints",
];
export const HEXAGONS = ["odd-r", "even-r", "odd-q", "even-q", "axial"];

const damaged = () => new Refusal("its maze is damaged or cut off; copy the link again");

/**
 * @param {Maze} maze
 * @returns {Flags | undefined} nothing, if the maze is too big for an address
 */
export function toLink(maze) {
  if (maze.open.length > MAX_PLACES) return undefined;
  const runs = maze.costs && toRuns(maze.costs);
  if ((runs?.length ?? 0) + maze.items.size > MAX_RUNS) return undefined;
  let open = "";
  for (let at = 0; at < maze.open.length; at += 6) {
    open += DIGITS[maze.open.subarray(at, at + 6).reduce((sum, bit, by) => sum | (bit << by), 0)];
  }
  const { hex, wrap, shade, anyAngle, chokepoints } = maze.settings;
  // `open` has a known length and comes last, so a link that is cut off anywhere is noticed.
  return {
    ...rules(maze),
    hex,
    wrap,
    shade: shade !== "regions" && shade,
    "any-angle": anyAngle,
    chokepoints,
    size: `${maze.rows}x${maze.cols}`,
    from: `${maze.from}`,
    to: maze.to.map(String),
    thin: maze.scale === 2,
    costs: runs?.join(),
    items: [...maze.items].map((entry) => entry.join("")).join(),
    open,
  };
}

/**
 * Run-length encodes the costs. A run of equal costs is written as `COSTxCELLS`.
 * @param {Float64Array} costs
 */
function toRuns(costs) {
  const runs = [];
  for (let at = 0, end = 0; at < costs.length; at = end) {
    while (costs[end] === costs[at]) end++;
    runs.push(end - at > 1 ? `${costs[at]}x${end - at}` : `${costs[at]}`);
  }
  return runs;
}

/**
 * @param {string} text
 * @param {number} places
 */
function fromRuns(text, places) {
  const costs = new Float64Array(places);
  let at = 0;
  for (const run of text.split(",")) {
    const [, cost, length = "1"] = /^(\d+(?:\.\d+)?(?:e[-+]\d+)?)(?:x(\d+))?$/.exec(run) ?? [];
    if (!Number.isFinite(Number(cost))) throw damaged();
    costs.fill(Number(cost) || 1, at, at + Number(length));
    at += Number(length);
  }
  if (at !== places) throw damaged();
  return costs;
}

/** @param {URLSearchParams} flags */
function settingsOf(flags) {
  /** @type {(name: string, choices: string[]) => string} */
  const choice = (name, choices) => {
    const value = flags.get(name) ?? choices[0];
    if (choices.includes(value)) return value;
    throw new Refusal(`its '${name}' is none of ${choices.filter(Boolean).join(", ")}`);
  };
  const isDiagonal = choice("moves", ["4", "8"]) === "8";
  const corners = choice("cut-corners", isDiagonal ? ["never", "one", "always"] : ["never"]);
  const radius = flags.get("radius") ?? "";
  if (!(Number(radius) >= 0)) throw new Refusal("its 'radius' is no number of cells");
  const [hex, wrap] = [
    choice("hex", ["", ...HEXAGONS]),
    choice("wrap", ["", "rows", "cols", "both"]),
  ];
  if ((flags.has("thin") && (isDiagonal || radius || hex || wrap)) || (hex && isDiagonal))
    throw damaged();
  return {
    corners: isDiagonal ? corners : "",
    hex,
    wrap,
    radius,
    shade: choice("shade", ["regions", "distances", "none"]),
    anyAngle: flags.has("any-angle"),
    chokepoints: flags.has("chokepoints"),
  };
}

/** @param {URLSearchParams} flags */
export function fromLink(flags) {
  const [rows, cols] = parsePair(flags.get("size")) ?? [0, 0];
  const digits = [...(flags.get("open") ?? "")].map((digit) => DIGITS.indexOf(digit));
  const [places, costs] = [rows * cols, flags.get("costs")];
  if (!places || digits.length !== Math.ceil(places / 6) || digits.includes(-1)) throw damaged();
  if (flags.has("thin") && (places % 2 === 0 || costs !== null)) throw damaged();
  checkNames(flags, [...NAMES, ...SETTINGS], ["to"]);
  const maze = new Maze(rows, cols, (row, col) => {
    const at = row * cols + col;
    return ((digits[Math.floor(at / 6)] >> (at % 6)) & 1) === 1;
  });
  maze.scale = flags.has("thin") ? 2 : 1;
  maze.costs = costs === null ? undefined : fromRuns(costs, places);
  // Each item is its cell's index and then its symbol.
  for (const item of flags.get("items")?.split(",") ?? []) {
    const [, index, symbol] = /^(\d+)(.)$/.exec(item) ?? [];
    if (!ITEMS.has(symbol) || !maze.open[Number(index)] || maze.scale === 2) throw damaged();
    maze.items.set(Number(index), symbol);
  }
  maze.settings = settingsOf(flags);
  [maze.from, ...maze.to] = [flags.get("from"), ...flags.getAll("to")].map((text) => {
    const mark = parsePair(text);
    if (!mark || !isOn(mark, maze.size)) throw damaged();
    return mark;
  });
  return maze;
}
