// A small maze as flags for the address: its size, a bit for each place, and its marks.

import { Refusal } from "../shared/api.js";
import { isOn, parsePair } from "../shared/cells.js";
import { Maze } from "./model.js";

/** @import { Flags } from "../shared/api.js" */

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const MAX_PLACES = 100 * 100;
const MAX_COSTS = 32 * 32;

/**
 * @param {Maze} maze
 * @returns {Flags | undefined} nothing, if the maze is too big for an address
 */
export function toLink(maze) {
  if (maze.open.length > (maze.costs ? MAX_COSTS : MAX_PLACES)) return undefined;
  let open = "";
  for (let at = 0; at < maze.open.length; at += 6) {
    open += DIGITS[maze.open.subarray(at, at + 6).reduce((sum, bit, by) => sum | (bit << by), 0)];
  }
  return {
    size: `${maze.rows}x${maze.cols}`,
    from: `${maze.from}`,
    to: maze.to.map(String),
    thin: maze.scale === 2,
    costs: maze.costs?.join(),
    open,
  };
}

/** @param {URLSearchParams} flags */
export function fromLink(flags) {
  const damaged = new Refusal(
    "the maze in this address is damaged or cut off; copy the link again",
  );
  const [rows, cols] = parsePair(flags.get("size")) ?? [0, 0];
  const digits = [...(flags.get("open") ?? "")].map((digit) => DIGITS.indexOf(digit));
  const costs = flags.get("costs")?.split(",");
  const places = rows * cols;
  if (!places || digits.length !== Math.ceil(places / 6) || digits.includes(-1)) throw damaged;
  if (costs && (costs.length !== places || costs.some((cost) => !/^\d+(\.\d+)?$/.test(cost))))
    throw damaged;
  if (flags.has("thin") && places % 2 === 0) throw damaged;
  const maze = new Maze(rows, cols, (row, col) => {
    const at = row * cols + col;
    return ((digits[Math.floor(at / 6)] >> (at % 6)) & 1) === 1;
  });
  maze.scale = flags.has("thin") ? 2 : 1;
  maze.costs = costs;
  [maze.from, ...maze.to] = [flags.get("from"), ...flags.getAll("to")].map((text) => {
    const mark = parsePair(text);
    if (!mark || !isOn(mark, maze.size)) throw damaged;
    return mark;
  });
  return maze;
}
