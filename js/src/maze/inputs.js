// Grids, queries and attempts, as a module takes them.

import { isRecord, split } from "../arguments.js";
import { asNumber, fileOf, flatten, isTyped, kindOf, pathOf, shapeOf, tuples } from "../arrays.js";
import { InputError } from "../errors.js";

/** @import { Engine } from "../engine.js" */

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

/** A maze of a file of many, which is read when it is wanted. */
export class StoredMaze {
  /**
   * @param {any} file
   * @param {number} number
   */
  constructor(file, number) {
    this.file = file;
    this.number = number;
  }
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
 * Makes the native maze.
 * @param {Engine} engine
 * @param {any} grid
 * @param {Record<string, any>} options
 */
export function read(engine, grid, options) {
  if (grid instanceof StoredMaze) return engine.call(() => grid.file.maze(grid.number, options));
  const { size, image } = split(options, ["size", "image"]);
  const made = isRecord(grid) && "grid" in grid ? grid : { grid, shape: size };
  const isFlat = made.shape !== undefined && made.shape !== null;
  if (made === grid && size) {
    throw new InputError("this grid has its own shape; leave out `size`", "conflicting-options");
  }
  const isLines =
    Array.isArray(grid) && grid.length > 0 && grid.every((row) => typeof row === "string");
  const file = isFlat ? undefined : fileOf(engine, isLines ? grid.join("\n") : grid);
  if (file) {
    if (isTyped(grid) && file.length > 0 && file.every((byte) => byte < SPACE || byte === 255)) {
      throw new InputError(
        "these bytes are cells; give their `size: [rows, cols]`",
        "missing-option",
      );
    }
    const picture =
      image === undefined || image === null ? undefined : requireFile(engine, image, "`image`");
    return engine.call((native) => native.Maze.of_file(file, picture, options));
  }
  if (image)
    throw new InputError("`image` is only for a ROS map; leave it out", "conflicting-options");
  const shape = shapeOf(engine, made.grid, made.shape, "a grid");
  const { cells, dtype } = cellsOf(made.grid, shape);
  const bytes = new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength);
  const table = { bytes, dtype, shape, ends: { from: made.from, to: made.to } };
  return engine.call((native) => native.Maze.of_table(table, options));
}

/**
 * @param {Engine} engine
 * @param {unknown} value
 * @param {string} noun
 */
export function requireFile(engine, value, noun) {
  const file = fileOf(engine, value);
  if (!file) throw new InputError(`${noun} is text or a file's bytes`, "unreadable");
  return file;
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
 * What cannot be read is passed on as such, since the option `lenient` makes a verdict of it.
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
 * Replaces the option `initial` by a table or a file. A flat array has the maze's own size.
 * @param {Engine} engine
 * @param {Record<string, any>} options
 * @param {() => [number, number]} ownShape
 */
export function withInitial(engine, options, ownShape) {
  const { initial } = options;
  if (initial === undefined || initial === null) return options;
  const file = fileOf(engine, initial);
  if (file) return { ...options, initial: file };
  const size = typeof initial[0] === "number" ? ownShape() : undefined;
  if (size && initial.length !== size[0] * size[1]) {
    throw new InputError(
      `\`initial\` has ${initial.length} values; give one for each cell of ${size.join("x")}`,
    );
  }
  const [rows, cols] = shapeOf(engine, initial, size, "`initial`");
  const wanted = "a number, or Infinity where there is no source";
  const values = flatten(new Float64Array(rows * cols), initial, cols, asNumber, wanted);
  return { ...options, initial: { values, shape: [rows, cols] } };
}
