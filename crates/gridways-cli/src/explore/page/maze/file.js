// A maze to and from the three kinds of text that the library writes: drawn, thin walls and costs.
// Every other kind of file goes to the server, which rewrites it as one of these.

import { same } from "../shared/cells.js";
import { Maze } from "./model.js";

/** @import { Flags } from "../shared/api.js" */
/** @import { Cell } from "../shared/cells.js" */

const encoder = new TextEncoder();
const [WALL, OPEN, START, GOAL, NEWLINE] = encoder.encode("#.SE\n");

/**
 * The walls and costs in a text, without its marks.
 * @param {string} text
 */
export function fromText(text) {
  const lines = text.trimEnd().split("\n");
  if (text.startsWith("[")) {
    const costs = text.match(/[\d.]+/g) ?? [];
    const cols = costs.length / lines.length;
    const maze = new Maze(lines.length, cols, (row, col) => Number(costs[row * cols + col]) > 0);
    return Object.assign(maze, { costs });
  }
  if (text.startsWith("+")) {
    /** @type {(row: number, col: number) => boolean} */
    const isOpen = (row, col) => !"+-|".includes(lines[row + 1][2 * col + 2]);
    const maze = new Maze(lines.length - 2, (lines[0].length - 3) / 2, isOpen);
    return Object.assign(maze, { scale: 2 });
  }
  return new Maze(lines.length, lines[0].length, (row, col) => lines[row].charCodeAt(col) !== WALL);
}

/**
 * The maze as a file that the command line reads, and flags for what the file cannot hold.
 * @param {Maze} maze
 * @returns {{file: Uint8Array<ArrayBuffer>, flags: Flags}} as bytes, which are sent sooner than a Blob
 */
export function toFile(maze) {
  const marks = [maze.from, ...maze.to];
  const flags = { costs: !!maze.costs, from: `${maze.from}`, to: maze.to.map(String) };
  if (maze.costs) return { file: encoder.encode(costRows(maze, maze.costs)), flags };
  if (maze.scale === 2) return { file: encoder.encode(thinWalls(maze)), flags };
  const isCrowded = maze.to.some((goal) => same(goal, maze.from));
  if (isCrowded || !maze.to.every((goal) => maze.isOpen(goal))) {
    return { file: drawn(maze, []), flags };
  }
  return {
    file: drawn(maze, marks),
    flags: { from: !maze.isOpen(maze.from) && flags.from },
  };
}

/**
 * @param {Maze} maze
 * @param {Cell[]} marks the start, then the goals
 */
function drawn({ rows, cols, open }, marks) {
  const bytes = new Uint8Array(rows * (cols + 1));
  for (let row = 0, from = 0, to = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) bytes[to++] = open[from++] ? OPEN : WALL;
    bytes[to++] = NEWLINE;
  }
  marks.forEach(([row, col], at) => {
    if (open[row * cols + col]) bytes[row * (cols + 1) + col] = at === 0 ? START : GOAL;
  });
  return bytes;
}

/**
 * @param {Maze} maze
 * @param {string[]} costs
 */
function costRows({ rows, cols, open }, costs) {
  const cells = costs.map((cost, at) => (open[at] ? cost : "0"));
  const lines = Array.from({ length: rows }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
  return `[[${lines.map((line) => line.join(", ")).join("],\n [")}]]\n`;
}

/** @param {Maze} maze */
function thinWalls(maze) {
  let text = "";
  for (let row = -1; row <= maze.rows; row++) {
    for (let col = -1; col <= maze.cols; col++) {
      const [wall, gap] = col % 2 ? [row % 2 ? "+" : "|", " "] : ["---", "   "];
      text += maze.isOpen([row, col]) ? gap : wall;
    }
    text += "\n";
  }
  return text;
}
