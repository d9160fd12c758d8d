// The values that options take: one type for each of the library's kinds of option.

export type NumberArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;
export type Numbers = readonly number[] | NumberArray;
export type Maybe<T> = T | null | undefined;
/** An option that is `undefined` or `null` counts as left out. */
export type Optional<T> = { [Name in keyof T]?: Maybe<T[Name]> };
export type OneOrMany<T> = T | readonly T[];
export type Pair = [number, number];
/** A file's content, never its name. */
export type File = string | Uint8Array | ArrayBuffer;
export type WasmSource =
  string | URL | Response | Promise<Response> | BufferSource | WebAssembly.Module;

/** A safe integer, a `BigInt`, or text such as "1e9+7". */
export type Whole = number | bigint | string;
/** A number, or text with a unit such as "0.3m" or "512M". */
export type Quantity = number | bigint | string;
/** Symbols and their values, such as `{ W: 4 }`. */
export type Mapping = Readonly<Record<string | number, number | string | readonly string[]>>;
/** A number or text such as "0.7m", or a pair of them. */
export type Quantities = Quantity | readonly Quantity[];
/** `[row, col, row, col]`, and perhaps a cost. */
export type Link = Numbers | string;
export type Links = readonly Link[] | File;
export type SwitchOrTable = boolean | Table;
/** `[row, col]` from the top left, or text such as "3,4". With `order: "col-row"`, `[x, y]`. */
export type Cell = Numbers | string;
/** `[x, y]` in metres. */
export type Point = readonly number[];
/** `[rows, cols]`, the side of a square, or text such as "10x9". */
export type Size = readonly number[] | number | string;
/** A number, a pair with both ends included and `null` for an open one, or text such as "10..20". */
export type Range = Whole | readonly Maybe<Whole>[];
export type Offsets = readonly (readonly number[])[] | string;
/** Rows, one flat array in reading order, or a file. */
export type Table = readonly Numbers[] | Numbers | File;
/** Text such as "8 6 7/2 5 4/3 0 1", rows, or one flat array: a square, or with `size`. */
export type Puzzle = Tiles | { board: Tiles; goal?: Tiles; shape?: Size };
/** In a goal, "*" is any tile. */
type Tiles = Table | readonly (number | "*")[] | readonly (readonly (number | "*")[])[];
/** A size, "infinite", or a grid whose walls are obstacles. */
export type Board = Size | Grid | KeptMaze;

type Rows = readonly (readonly (number | bigint | boolean | string)[] | NumberArray)[];
/** A grid with its ends, as `generate` makes it. Only a flat one has a `shape`. */
type MarkedGrid = {
  grid: Rows | Numbers;
  shape?: Size;
  from?: Cell;
  to?: OneOrMany<Cell>;
  hex?: string;
  wrap?: string;
};
/** Rows, or one flat array with the option `size`. By default 0 is a wall, 1 open and 9 a goal. */
export type ArrayGrid = Rows | readonly (number | boolean)[] | NumberArray | MarkedGrid;
export type Grid = ArrayGrid | readonly string[] | File;
/** A `Maze` of either module. */
export type KeptMaze = { readonly goals: Pair[]; dispose(): void };
