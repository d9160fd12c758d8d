// Bulk input, as the typed arrays that the WebAssembly module takes.

import { InputError, TooLargeError } from "./errors.js";

/** @import { Engine } from "./engine.js" */
/** @import { NumberArray } from "./values.js" */

/** A file is copied into the module's 4 GiB of memory before the memory limit applies. */
const MAX_FILE_BYTES = 2 ** 29;

/**
 * @param {unknown} value
 * @returns {value is NumberArray}
 */
export function isTyped(value) {
  return ArrayBuffer.isView(value) && "length" in value;
}

/**
 * The name of a built-in class. Unlike `instanceof`, it works on a value from another iframe.
 * @param {unknown} value
 */
export function kindOf(value) {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/**
 * The bytes of text or of a file, or `undefined` for anything else.
 * @param {Engine} engine
 * @param {any} value
 * @returns {Uint8Array | undefined}
 */
export function fileOf(engine, value) {
  const kind = kindOf(value);
  if (!["String", "ArrayBuffer", "Uint8Array"].includes(kind)) return undefined;
  if (!engine.hasReaders) {
    const advice = 'give arrays, a typed one with its `size`, or import "gridways"';
    throw new InputError(`"gridways/maze" reads no text and no files; ${advice}`, "unreadable");
  }
  if ((value.byteLength ?? value.length) > MAX_FILE_BYTES) {
    throw new TooLargeError("this file is past the limit of 512 MiB", "size-limit");
  }
  if (kind === "String") return new TextEncoder().encode(value);
  return new Uint8Array(value.buffer ?? value, value.byteOffset, value.byteLength);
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
 * The size of a table: that of its rows, which must be equally long, or `size` for a flat one.
 * @param {Engine} engine
 * @param {any} table
 * @param {unknown} size
 * @param {string} noun
 * @returns {[number, number]}
 */
export function shapeOf(engine, table, size, noun) {
  const checked = (/** @type {unknown} */ size) => engine.call((it) => it.checked_size(size));
  const isRow = (/** @type {unknown} */ row) => Array.isArray(row) || isTyped(row);
  if (!isRow(table)) {
    throw new InputError(`${noun} is an array of rows, not ${kindOf(table)}`, "unreadable");
  }
  if (size !== undefined && size !== null) {
    if (isRow(table[0])) {
      throw new InputError("`size` is only for a flat array; leave it out", "conflicting-options");
    }
    const [rows, cols] = checked(size);
    if (table.length === rows * cols) return [rows, cols];
    throw new InputError(
      `\`size\` ${rows}x${cols} needs ${rows * cols} cells, and there are ${table.length}`,
    );
  }
  if (table.length > 0 && !isRow(table[0])) {
    const message = `${noun} is an array of rows; give a flat one its \`size: [rows, cols]\``;
    throw new InputError(message, "missing-option");
  }
  const cols = table[0]?.length ?? 0;
  const bad = table.findIndex((/** @type {any} */ row) => !isRow(row) || row.length !== cols);
  if (bad < 0) return checked([table.length, cols]);
  const fault = isRow(table[bad]) ? `has ${table[bad].length} cells` : "is no array";
  throw new InputError(`row ${bad} ${fault}, but the rows above have ${cols} cells`, "unreadable");
}

/**
 * Fills `cells` with what `convert` makes of each item of a table, nested or flat.
 * @template {Float64Array | Uint32Array} T
 * @param {T} cells
 * @param {any} table
 * @param {number} cols
 * @param {(item: any) => number | undefined} convert
 * @param {string} wanted what an item should be, for the message
 */
export function flatten(cells, table, cols, convert, wanted) {
  const rows = Array.isArray(table[0]) || isTyped(table[0]) ? table : [table];
  let at = 0;
  for (const row of rows) {
    for (let col = 0; col < row.length; col++, at++) {
      const value = convert(row[col]);
      if (value === undefined) {
        const shown =
          typeof row[col] === "string" ? `"${row[col].slice(0, 32)}"` : kindOf(row[col]);
        const cell = `${Math.floor(at / cols)},${at % cols}`;
        throw new InputError(`the cell ${cell} is ${shown}; give ${wanted}`, "unreadable");
      }
      cells[at] = value;
    }
  }
  return cells;
}

/** @param {unknown} item */
export function asNumber(item) {
  if (typeof item === "number") return item;
  return typeof item === "boolean" || typeof item === "bigint" ? Number(item) : undefined;
}

/**
 * Items of `width` numbers each, nested or one after another, as a flat array.
 * @param {any} items
 * @param {number} width
 * @param {string} advice the message for anything else
 */
export function tuples(items, width, advice) {
  const numbers = (/** @type {unknown} */ item) =>
    isTyped(item) ? [...item] : Array.isArray(item) ? item : [item];
  const isNumber = (/** @type {unknown} */ item) => typeof item === "number";
  if (isTyped(items) || (Array.isArray(items) && items.every(isNumber))) {
    const isValid = items.length % width === 0 && (items.length === 0 || isNumber(items[0]));
    if (isValid) return new Float64Array(items);
  } else if (Array.isArray(items)) {
    const flat = new Float64Array(items.length * width);
    for (let at = 0; at < items.length; at++) {
      const parts = numbers(items[at]);
      const item = parts.every(isNumber) ? parts : parts.flatMap(numbers);
      const isWhole = parts.length === width || parts.every((part) => part?.length === 2);
      if (item.length !== width || !isWhole || !item.every(isNumber)) {
        throw new InputError(`item ${at}: ${advice}`, "unreadable");
      }
      flat.set(item, at * width);
    }
    return flat;
  }
  throw new InputError(advice, "unreadable");
}

/** @param {unknown} path */
export function pathOf(path) {
  const advice = "a path is cells, such as [[0, 0], [0, 1]], or their numbers in one array";
  return path === undefined || path === null ? undefined : tuples(path, 2, advice);
}
