// Grids, queries and attempts, as the WebAssembly module takes them.

import { isRecord, take } from "../arguments.js";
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
import { LINK_OPTIONS, TABLE_OPTIONS } from "../generated-kinds.js";
import { ordered, swapped } from "./order.js";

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
 * The options that give the files which a map names.
 * @typedef {{ image?: unknown, files?: unknown }} Linked
 */

/**
 * Takes `image` and `files` out of the options. It gives `undefined` if neither is there.
 * @param {Record<string, any>} options
 * @returns {Linked | undefined}
 */
export function takeLinked(options) {
  const [image, files] = [take(options, "image"), take(options, "files")];
  return image === undefined && files === undefined ? undefined : { image, files };
}

/**
 * @param {Engine} engine
 * @param {Linked} linked
 */
function linkedBytes(engine, { image, files = {} }) {
  if (!isRecord(files)) throw new InputError("`files` is an object of names and their bytes");
  const entries = Object.entries(files).map(([name, it]) => [
    name,
    requireFile(engine, it, `'${name}'`),
  ]);
  const picture = image === undefined ? undefined : requireFile(engine, image, "`image`");
  return { image: picture, files: Object.fromEntries(entries) };
}

/**
 * A grid as a file's bytes, or as an array's bytes with their type and shape.
 * @param {Engine} engine
 * @param {any} grid
 * @param {unknown} size
 * @param {Linked | undefined} linked
 * @param {boolean} isColRow the order of the ends that come with the grid, unless it says its own
 */
export function gridOf(engine, grid, size, linked, isColRow = false) {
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
    return { file, isRows, ...(linked && linkedBytes(engine, linked)) };
  }
  if (linked) {
    const only = linked.image ? "`image` is only for a ROS map" : "`files` is only for a level";
    throw new InputError(`${only}; leave it out`, "conflicting-options");
  }
  // A generated maze, which has `reachable`, keeps the order that it was made with.
  const areSwapped = "reachable" in marked ? marked.order === "col-row" : isColRow;
  const end = (/** @type {unknown} */ cells) => ordered(cells, areSwapped);
  return {
    ...arrayOf(engine, marked.grid, marked.shape),
    from: end(marked.from),
    to: end(marked.to),
    hex: marked.hex,
    wrap: marked.wrap,
  };
}

/**
 * Rows, or a flat array with its `size`, as bytes with their type and shape.
 * @param {Engine} engine
 * @param {unknown} grid
 * @param {unknown} size
 */
export function arrayOf(engine, grid, size) {
  const shape = shapeOf(engine, grid, size, "a grid");
  const { cells, dtype } = cellsOf(grid, shape);
  return { bytes: new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength), dtype, shape };
}

/**
 * Whether this is a list of cells, nested or flat, and not one cell.
 * @param {any} cells
 */
export function areMany(cells) {
  const isList = Array.isArray(cells) || isTyped(cells);
  const isOne = () =>
    typeof cells[0] === "number" && (cells.length === 2 || cells.length % 2 === 1);
  return isList && !isOne();
}

/**
 * A row, a column and a value for each cell.
 * @param {unknown} cells
 * @param {any} values one value for all the cells, or one for each
 * @param {"boolean" | "number"} type that of a single value
 */
export function editsOf(cells, values, type) {
  const pairs = tuples(cells, 2, "give cells as [row, col], or their numbers in one array");
  const [count, isList] = [pairs.length / 2, Array.isArray(values) || isTyped(values)];
  const advice = `give one ${type} for all the cells, or one for each of the ${count}`;
  if (isList ? values.length !== count : typeof values !== type) throw new InputError(advice);
  const edits = new Float64Array(3 * count);
  for (let at = 0; at < count; at++) {
    const value = asNumber(isList ? values[at] : values);
    if (value === undefined) throw new InputError(advice);
    [edits[3 * at], edits[3 * at + 1], edits[3 * at + 2]] = [
      pairs[2 * at],
      pairs[2 * at + 1],
      value,
    ];
  }
  return edits;
}

/**
 * @param {Engine} engine
 * @param {unknown} queries
 * @param {boolean} isColRow
 */
export function queriesOf(engine, queries, isColRow) {
  const advice = "a query is [row, col, row, col] or two cells; give an array of them";
  return fileOf(engine, queries) ?? tuples(isColRow ? swapped(queries) : queries, 4, advice);
}

/**
 * An unreadable solution is passed on with the reason, since `lenient` turns that into a verdict.
 * @param {Engine} engine
 * @param {any} solution
 * @param {boolean} isColRow
 */
export function attemptOf(engine, solution, isColRow) {
  if (typeof solution === "boolean" || typeof solution === "number") return { claim: solution };
  if (typeof solution === "string" && !engine.hasReaders) return { moves: solution };
  if (Array.isArray(solution) && typeof solution[0] === "string") {
    return attemptOf(engine, solution.join(" "), isColRow);
  }
  const file = fileOf(engine, solution);
  if (file) return file;
  const fields = isRecord(solution) ? solution : { path: solution ?? false };
  try {
    const { status, steps, path, moves, points } = fields;
    const pairs = (/** @type {unknown} */ cells) => pathOf(isColRow ? swapped(cells) : cells);
    return { status, steps, moves, path: pairs(path), points: pairs(points) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { unreadable: error.message };
  }
}

/**
 * Converts the options that are tables or files, in place.
 * @param {Engine} engine
 * @param {Record<string, any>} options
 */
export function convertTables(engine, options) {
  for (const name in options) {
    const value = options[name] ?? false;
    if (typeof value === "boolean") continue;
    if (TABLE_OPTIONS.includes(name)) options[name] = tableOf(engine, value, name);
    else if (name.endsWith("s") && LINK_OPTIONS.includes(name))
      options[name] = fileOf(engine, value) ?? value;
  }
}

/**
 * An option with a number for each cell. A flat array gets no shape, since it has the maze's own.
 * @param {Engine} engine
 * @param {any} table
 * @param {string} name
 */
function tableOf(engine, table, name) {
  // A flat `Uint8Array` is a file, unless it holds only bytes that no text has.
  const isMask =
    kindOf(table) === "Uint8Array" &&
    table.every((/** @type {number} */ it) => it < SPACE || it === 255);
  const file = !isMask && fileOf(engine, table);
  if (file) return file;
  const shape =
    typeof table[0] === "number" ? undefined : shapeOf(engine, table, undefined, `\`${name}\``);
  const [rows, cols] = shape ?? [1, table.length];
  const values = flatten(new Float64Array(rows * cols), table, cols, asNumber, "a number");
  return { values, shape };
}
