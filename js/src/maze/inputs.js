// Grids, queries and attempts, as the WebAssembly module takes them.

import { isRecord } from "../arguments.js";
import {
  asNumber,
  fileOf,
  flatten,
  isTyped,
  kindOf,
  pathOf,
  requireFile,
  shapeOf,
  tuples,
} from "../arrays.js";
import { InputError } from "../errors.js";

/** @import { Engine, Handle } from "../engine.js" */

/** @type {Record<string, string>} */
const DTYPES = {
  Int8Array: "|i1",
  Uint8Array: "|u1",
  Uint8ClampedArray: "|u1",
  Int16Array: "<i2",
  Uint16Array: "<u2",
  Int32Array: "<i4",
  Uint32Array: "<u4",
  BigInt64Array: "<i8",
  BigUint64Array: "<u8",
  Float32Array: "<f4",
  Float64Array: "<f8",
};
const SPACE = 32;

/** @type {WeakMap<object, Handle>} the native maze of each `Maze` */
export const handles = new WeakMap();

/**
 * @param {object} maze
 * @param {Engine} [engine] the module that must own it
 */
export function handleOf(maze, engine) {
  const handle = handles.get(maze);
  if (!handle) throw new InputError("this is no Maze; make one with new Maze(grid)");
  if (!engine || handle.engine === engine) return handle;
  const name = engine.hasReaders ? "gridways" : "gridways/maze";
  throw new InputError(`this Maze is from the other module; make it with "${name}"`);
}

/** @param {unknown} item */
function asCharacter(item) {
  const text = typeof item === "string" || typeof item === "number" ? `${item}` : "";
  const code = text.codePointAt(0);
  return code !== undefined && String.fromCodePoint(code) === text ? code : undefined;
}

/**
 * A grid's cells in reading order, and their type as NumPy names it.
 * @param {any} grid
 * @param {[number, number]} shape
 */
function cellsOf(grid, [rows, cols]) {
  if (isTyped(grid) && kindOf(grid) in DTYPES) return { cells: grid, dtype: DTYPES[kindOf(grid)] };
  const isText = (/** @type {unknown} */ item) => typeof item === "string";
  if (
    grid.some((/** @type {any} */ row) => isText(row) || (Array.isArray(row) && row.some(isText)))
  ) {
    const cells = flatten(new Uint32Array(rows * cols), grid, cols, asCharacter, "one character");
    return { cells, dtype: "<U1" };
  }
  const cells = flatten(new Float64Array(rows * cols), grid, cols, asNumber, "a number");
  return { cells, dtype: "<f8" };
}

/**
 * A grid as a file's bytes, or as an array's bytes with their type and shape.
 * @param {Engine} engine
 * @param {any} grid
 * @param {unknown} size
 * @param {unknown} image
 */
export function gridOf(engine, grid, size, image) {
  const marked = isRecord(grid) && "grid" in grid ? grid : { grid, shape: size };
  if (marked === grid && size) {
    throw new InputError("this grid has its own shape; leave out `size`", "conflicting-options");
  }
  const isLines =
    Array.isArray(grid) && grid.length > 0 && grid.every((row) => typeof row === "string");
  const file = size === undefined && fileOf(engine, isLines ? grid.join("\n") : grid);
  if (file) {
    if (isTyped(grid) && file.length > 0 && file.every((byte) => byte < SPACE || byte === 255)) {
      const message = "these bytes are cells; give their `size: [rows, cols]`";
      throw new InputError(message, "missing-option");
    }
    // An empty first or last line comes from splitting a text, so the lines are read as that text.
    const isRows = (isLines && grid[0] !== "" && grid.at(-1) !== "") || undefined;
    const picture = image === undefined ? undefined : requireFile(engine, image, "`image`");
    return { file, isRows, image: picture };
  }
  if (image) {
    throw new InputError("`image` is only for a ROS map; leave it out", "conflicting-options");
  }
  const shape = shapeOf(engine, marked.grid, marked.shape, "a grid");
  const { cells, dtype } = cellsOf(marked.grid, shape);
  const bytes = new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength);
  return { bytes, dtype, shape, from: marked.from, to: marked.to };
}

/**
 * @param {Engine} engine
 * @param {unknown} queries
 */
export function queriesOf(engine, queries) {
  const advice = "a query is [row, col, row, col] or two cells; give an array of them";
  return fileOf(engine, queries) ?? tuples(queries, 4, advice);
}

/**
 * An unreadable solution is passed on with the reason, since `lenient` turns that into a verdict.
 * @param {Engine} engine
 * @param {any} solution
 */
export function attemptOf(engine, solution) {
  if (typeof solution === "string" && !engine.hasReaders) return { moves: solution };
  if (Array.isArray(solution) && typeof solution[0] === "string") {
    return attemptOf(engine, solution.join(" "));
  }
  const file = fileOf(engine, solution);
  if (file) return file;
  const fields = isRecord(solution) ? solution : { path: solution ?? false };
  try {
    const { status, steps, path, moves, points } = fields;
    return { status, steps, moves, path: pathOf(path), points: pathOf(points) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { unreadable: error.message };
  }
}

/**
 * An option with a number for each cell. A flat array gets no shape, since it has the maze's own.
 * @param {Engine} engine
 * @param {any} table
 * @param {string} name
 */
export function tableOf(engine, table, name) {
  const file = fileOf(engine, table);
  if (file) return file;
  const shape =
    typeof table[0] === "number" ? undefined : shapeOf(engine, table, undefined, `\`${name}\``);
  const [rows, cols] = shape ?? [1, table.length];
  const values = flatten(new Float64Array(rows * cols), table, cols, asNumber, "a number");
  return { values, shape };
}
