// A maze to and from the three kinds of text that the library writes: drawn, thin walls and costs.
// Every other kind of file goes to the library, which rewrites it as one of these.

import { same } from "../shared/cells.js";
import { ITEMS, legendOf } from "./items.js";
import { Maze } from "./model.js";

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const [WALL, OPEN, START, GOAL, NEWLINE] = encoder.encode("#.SE\n");
/** The version of the JSON form, which the library's reader checks. */
const VERSION = 2;

/**
 * The walls and costs in a text, without its marks.
 * @param {string} text
 */
export function fromText(text) {
  const lines = text.trimEnd().split("\n");
  if (text.startsWith("[")) {
    const costs = Float64Array.from(JSON.parse(text).flat());
    const cols = costs.length / lines.length;
    const maze = new Maze(lines.length, cols, (row, col) => costs[row * cols + col] > 0);
    return Object.assign(maze, { costs: costs.map((cost) => cost || 1) });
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
 * The items in a file that `toFile` wrote, by their index. It is empty for any other file, and for one
 * whose symbols have been given other meanings.
 * @param {Blob} file one that the library has read
 * @returns {Promise<Map<number, string>>}
 */
export async function itemsIn(file) {
  try {
    if (!(await file.slice(0, 256).text()).includes('"gridways"')) return new Map();
    const saved = JSON.parse(await file.text());
    /** @type {string[]} */
    const cells = saved.grid.flatMap((/** @type {Iterable<string>} */ row) => [...row]);
    const items = new Map([...cells.entries()].filter(([, symbol]) => ITEMS.has(symbol)));
    const legend = Object.entries(legendOf(new Set(items.values())));
    return legend.every(([name, values]) => `${saved[name] ?? ""}` === `${values}`)
      ? items
      : new Map();
  } catch {
    return new Map();
  }
}

/**
 * The maze with its marks, as a file that the command line reads with no flag.
 * @param {Maze} maze
 * @returns {Uint8Array<ArrayBuffer>} bytes, which a browser sends faster than a Blob
 */
export function toFile(maze) {
  const { from, to, costs, items, settings } = maze;
  if (maze.scale === 2) return encoder.encode(thinWalls(maze));
  // In a drawn grid each mark needs an open cell to itself, and the reader would take a gap in the
  // outer wall for a mark that is missing.
  const areGoalsDrawn = to.every((goal) => maze.isOpen(goal) && !same(goal, from));
  const isPlain = !costs && items.size === 0 && !settings.hex && !settings.wrap;
  return !isPlain || maze.missing || !areGoalsDrawn ? encoder.encode(object(maze)) : drawn(maze);
}

/** @param {Maze} maze */
function drawn({ rows, cols, open, from, to }) {
  const bytes = new Uint8Array(rows * (cols + 1));
  for (let row = 0, place = 0, byte = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) bytes[byte++] = open[place++] ? OPEN : WALL;
    bytes[byte++] = NEWLINE;
  }
  [from, ...to].forEach(([row, col], at) => {
    bytes[row * (cols + 1) + col] = at === 0 ? START : GOAL;
  });
  return bytes;
}

/**
 * A JSON object, which holds the marks, the shape and the meaning of the items beside the rows. Without costs the rows are drawn, since
 * the reader refuses a grid of numbers as ambiguous if an end lies on a 0.
 * @param {Maze} maze
 */
function object({ rows, cols, open, costs, items, from, to, settings: { hex, wrap } }) {
  const symbols = open.map((isOpen) => (isOpen ? OPEN : WALL));
  for (const [index, symbol] of items) symbols[index] = symbol.charCodeAt(0);
  const lines = Array.from({ length: rows }, (_, row) => {
    const first = row * cols;
    if (costs) {
      const cell = (/** @type {number} */ at) => items.get(at) ?? (open[at] && costs[at]);
      return JSON.stringify(Array.from({ length: cols }, (_, col) => cell(first + col)));
    }
    const line = JSON.stringify(decoder.decode(symbols.subarray(first, first + cols)));
    // Strings of one character would read as the cells of a single row.
    return cols === 1 ? `[${line}]` : line;
  });
  const rules = Object.entries({ hex, wrap, ...legendOf(new Set(items.values())) });
  const head = {
    gridways: VERSION,
    costs: costs && true,
    ...Object.fromEntries(rules.filter(([, value]) => value.length > 0)),
    from,
    to: to.length === 1 ? to[0] : to,
  };
  return `${JSON.stringify(head).slice(0, -1)},"grid":[\n${lines.join(",\n")}\n]}\n`;
}

/** @param {Maze} maze */
function thinWalls(maze) {
  const marks = new Map(maze.to.map((goal) => [`${maze.placeOf(goal)}`, " E "]));
  const start = `${maze.placeOf(maze.from)}`;
  marks.set(start, marks.has(start) ? "SE " : " S ");
  let text = "";
  for (let row = -1; row <= maze.rows; row++) {
    for (let col = -1; col <= maze.cols; col++) {
      const [wall, gap] =
        col % 2 ? [row % 2 ? "+" : "|", " "] : ["---", marks.get(`${row},${col}`) ?? "   "];
      text += maze.isOpen([row, col]) ? gap : wall;
    }
    text += "\n";
  }
  return text;
}
