// The options and the answers. An option is the command line's flag in camel case, and one that is
// `undefined` or `null` counts as left out. An answer lacks the fields that do not apply.

import type { BaseMaze } from "./maze/base.js";
import type { Distances } from "./maze/distances.js";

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
type Numbers = readonly number[] | NumberArray;
type Maybe<T> = T | null | undefined;
type Optional<T> = { [Name in keyof T]?: Maybe<T[Name]> };

export type Pair = [number, number];
/** `[row, col]` from the top left, or text such as "3,4". */
export type Cell = Numbers | string;
export type Cells = Cell | readonly Cell[];
/** `[rows, cols]`, the side of a square, or text such as "10x9". */
export type Size = readonly number[] | number | string;
/** A safe integer, a `BigInt`, or text such as "1e9+7". */
export type Whole = number | bigint | string;
/** A number, a pair with both ends included and `null` for an open one, or text such as "10..20". */
export type Lengths = Whole | readonly Maybe<Whole>[];
/** A file's content, never its name. */
export type File = string | Uint8Array | ArrayBuffer;
/** Row, column, row, column and so on, with both ends. */
export type Path = Int32Array;
export type Status = "found" | "unreachable" | "stopped";
export type WasmSource =
  string | URL | Response | Promise<Response> | BufferSource | WebAssembly.Module;

export interface Progress {
  stage: string;
  done: number;
  total?: number;
}

export type Limits = Optional<{
  /** In seconds, for each question. */
  timeLimit: number;
  /** In bytes, or text such as "512M". The default is 1 GiB. */
  memoryLimit: Whole;
  /** Hears of long work about 20 times a second, and cancels it by throwing. */
  progress: (progress: Progress) => void;
  /** Hears the remarks that have no answer's `note` to go in, in place of `console.warn`. */
  onNote: (note: string) => void;
}>;

export type TextOptions = Optional<{ skipLines: number; encoding: string }>;
export type Medium = "svg" | "text" | "ansi" | "png" | "gif";
export type Drawing<M> = M extends "png" | "gif" ? Uint8Array<ArrayBuffer> : string;
/** A size and then options, or options that may hold the size. */
export type BySize<O> = [options?: O & Optional<{ size: Size }>] | [size: Maybe<Size>, options?: O];

export interface Generator<O, Made> {
  (options: O & Optional<{ size: Size }> & { count: Whole }): Made[];
  (size: Maybe<Size>, options: O & { count: Whole }): Made[];
  (...given: BySize<O & { count?: null | undefined }>): Made;
}

// Mazes

type Item = number | bigint | boolean | string;
type Symbols = string | number | readonly (string | number)[];
/** Rows, or one flat array with the option `size`. By default 0 is a wall, 1 open and 9 a goal. */
export type ArrayGrid =
  | readonly (readonly Item[] | NumberArray)[]
  | readonly (number | boolean)[]
  | NumberArray
  | MarkedGrid;
/** A grid with its ends, as `generate` makes it. Only a flat one has a `shape`. */
export interface MarkedGrid {
  grid: readonly (readonly Item[] | NumberArray)[] | Numbers;
  shape?: Size;
  from?: Cell;
  to?: Cells;
}
export type Grid = ArrayGrid | readonly string[] | File;

export type GridOptions = TextOptions &
  Optional<{
    /** The size of a flat array. */
    size: Size;
    /** `wall: 1` alone swaps 0 and 1. "other" is every symbol that no option names. */
    wall: Symbols;
    open: Symbols;
    startMark: Symbols;
    goalMark: Symbols;
    /** Each number is the cost of entering its cell. */
    costs: boolean;
    /** Symbols and their costs, such as `{ W: 4 }`. */
    cost: Readonly<Record<string | number, number>>;
    threshold: number;
    format: string;
    header: string;
    /** The bytes of the picture that a ROS map names. */
    image: File;
    unknown: "wall" | "open";
  }>;

type Rules = Optional<{
  moves: 4 | 8;
  cutCorners: "never" | "one" | "always";
  /** A diagonal step's length, from 1 to 2. */
  diagonal: number;
  stepCost: "entered" | "mean";
}>;

/** The agent's size. A maze keeps what it needs for each size, and an edit reaches them all. */
export type Sized = Limits & Optional<{ radius: number | string; footprint: Size }>;
export type MazeOptions = GridOptions & Rules & Sized & Optional<{ index: boolean }>;

type Points = readonly number[] | readonly (readonly number[])[];
type Sources = Optional<{ from: Cells; fromXy: Points }>;
type Ends = Optional<{ from: Cell; to: Cells; fromXy: Points; toXy: Points }>;
/** The ends and then options, or options that may hold the ends. */
export type Between<O> =
  | [options?: O & Ends]
  | [from: Maybe<Cell>, options?: O & Ends]
  | [from: Maybe<Cell>, to: Maybe<Cells>, options?: O & Ends];
export type From<O> = [options?: O & Sources] | [from: Maybe<Cells>, options?: O & Sources];
/** Rows of `[row, col, row, col]`, pairs of cells, their numbers in one array, or a file. */
export type Queries = readonly (Numbers | readonly Numbers[])[] | Numbers | File;
export type MazeAttempt = readonly Numbers[] | Numbers | readonly string[] | MazeSolution | File;

type PathForm = "cells" | "waypoints" | "letters" | "none";
type Angle = Optional<{ anyAngle: boolean; anchor: "centre" | "corner" }>;
export type MazeReachOptions = Sized & Optional<{ method: "auto" | "backtrack" | "union-find" }>;
export type MazeSolveOptions = Sized &
  Angle &
  Optional<{
    method: "auto" | "bfs" | "dijkstra" | "astar" | "jps";
    path: PathForm;
    /** Gets as close as it can to a goal that is out of reach. */
    nearest: boolean;
    fewestTurns: boolean;
    index: boolean;
  }>;
export type MazeCountOptions = Sized & Optional<{ mod: Whole; sample: Whole; seed: Whole }>;
/** An attempt that cannot be read is invalid, and no error. */
type Lenient = Optional<{ lenient: boolean }>;
export type MazeCheckOptions = Sized & Angle & Lenient;
export type TraceOptions = Sized &
  Optional<{ method: "backtrack" | "union-find" | "bfs" | "dijkstra" | "astar" | "jps" }>;
export type RegionsOptions = Sized & Optional<{ connectivity: 4 | 8; labels: boolean }>;
export type DistancesOptions = Sized &
  Optional<{
    maxCost: number;
    /** Measures the way from each cell to the starts. */
    reverse: boolean;
    /** A starting value of any sign for each cell, or `Infinity` where it is no start. */
    initial: readonly Numbers[] | Numbers | File;
  }>;
export type PlannerOptions = Optional<{ method: "auto" | "dijkstra" | "astar"; path: PathForm }>;
export type MazeGenerateOptions = Limits &
  Optional<{
    kind: "backtracker" | "wilson" | "braid" | "scatter";
    seed: Whole;
    density: number;
    ends: "corners" | "random";
    /** Bounds the steps of the shortest path. */
    length: Lengths;
    /** The share of mazes whose way is cut. */
    unreachable: number;
    distinct: boolean;
    /** With "numbers" the goal is a 9 in the grid, and the start is [0, 0]. */
    format: "drawn" | "numbers";
  }>;
export type MazeDrawOptions<M> = Sized &
  Optional<{ as: M; answer: MazeSolution | MazeCount | Trace | Regions | Distances }>;

export interface MazeSolution {
  status: Status;
  cost?: number;
  steps?: number;
  turns?: number;
  path?: Path;
  /** With `path: "letters"`: U, D, L or R for each step. */
  moves?: string;
  /** The rows and columns of an any-angle path's ends and turns. */
  points?: Float64Array;
  /** On a ROS map, the cost and the path in the map's frame. */
  metres?: number;
  pathXy?: Float64Array;
  note?: string;
}

export interface MazeCount {
  status: Status;
  cost?: number;
  count?: bigint;
  samples?: Path[];
  note?: string;
}

export interface Trace {
  reachable: boolean;
  touched: number;
  cells: Path;
  from: Pair;
  to: Pair[];
}

export interface MazeVerdict {
  valid: boolean;
  optimal: boolean;
  cost?: number;
  optimalCost?: number;
  /** The place in the path of the first cell that it cannot step to. */
  badStep?: number;
  reason?: string;
  note?: string;
}

export interface Regions {
  regions: number;
  sizes: Uint32Array;
  shape: Pair;
  /** Each cell's region, in reading order. A wall has 0. */
  labels?: Uint32Array;
}

export interface Reached {
  cells: Path;
  costs: Float64Array;
  /** For each cell, its neighbour one step nearer the source. At a source, the cell itself. */
  next: Path;
}

/** The functions and `Maze` take it as a grid, with its ends marked. */
export interface GeneratedMaze {
  grid: Uint8Array;
  shape: Pair;
  from: Pair;
  to: Pair;
  /** Absent where the goal cannot be reached. */
  steps?: number;
  reachable: boolean;
}

type Once<O> = O & GridOptions & Rules;

/** Each builds a `Maze`, asks it as its method of the same name does, and frees it. */
export interface MazeFunctions<G> {
  reach: (grid: G | BaseMaze, ...question: Between<Once<MazeReachOptions>>) => boolean;
  solve: (grid: G | BaseMaze, ...question: Between<Once<MazeSolveOptions>>) => MazeSolution;
  count: (grid: G | BaseMaze, ...question: Between<Once<MazeCountOptions>>) => MazeCount;
  trace: (grid: G | BaseMaze, ...question: Between<Once<TraceOptions>>) => Trace;
  check: (
    grid: G | BaseMaze,
    solution: MazeAttempt,
    ...question: Between<Once<MazeCheckOptions>>
  ) => MazeVerdict;
  regions: (grid: G | BaseMaze, options?: Once<RegionsOptions>) => Regions;
  distances: (grid: G | BaseMaze, ...question: From<Once<DistancesOptions>>) => Distances;
  cellsWithin: (grid: G | BaseMaze, ...question: From<Once<DistancesOptions>>) => Reached;
  solveMany: (
    grid: G | BaseMaze,
    queries: Queries,
    options?: Once<MazeSolveOptions>,
  ) => MazeSolution[];
  /** A random maze, or with `count` a list of them. The size includes the walls. */
  generate: Generator<MazeGenerateOptions, GeneratedMaze>;
}

/** A list, or a file of JSON objects with a maze each. */
type Mazes<G> = readonly (G | BaseMaze)[] | Extract<G, File>;

/** Each asks every maze in order, between its own ends unless the question has them. */
export interface EachFunctions<G> {
  reachEach: (mazes: Mazes<G>, ...question: Between<Once<MazeReachOptions>>) => boolean[];
  solveEach: (mazes: Mazes<G>, ...question: Between<Once<MazeSolveOptions>>) => MazeSolution[];
  countEach: (mazes: Mazes<G>, ...question: Between<Once<MazeCountOptions>>) => MazeCount[];
  /** The solutions are a list, or text with one a line. */
  checkEach: (
    mazes: Mazes<G>,
    solutions: readonly MazeAttempt[] | Extract<G, File>,
    ...question: Between<Once<MazeCheckOptions>>
  ) => MazeVerdict[];
}

// Sliding puzzles

/** Text such as "8 6 7/2 5 4/3 0 1", rows, or one flat array: a square, or with `size`. */
export type Board = readonly Numbers[] | Numbers | GeneratedBoard | File;
export type Boards = readonly Board[] | File;
/** "last", "first", "snail" or a board. */
type Goal = Optional<{ goal: Board }>;
export type ToGoal<O> =
  [options?: O & Goal] | [goal: Maybe<Exclude<Board, GeneratedBoard>>, options?: O];

type Puzzle = Limits & TextOptions & Optional<{ size: Size }>;
/** Whether a move's letter is the way that the blank goes, or the tile. */
type Letters = Optional<{ letters: "blank" | "tile" }>;
type TableSet = Optional<{ tables: "small" | "large" }>;
export type TilesReachOptions = Puzzle & Optional<{ method: "parity" | "search" }>;
export type TilesSolveOptions = Puzzle &
  Letters &
  TableSet &
  Optional<{
    method: "auto" | "optimal" | "fast" | "astar" | "idastar";
    /** For the methods "astar" and "idastar". */
    heuristic: "misplaced" | "manhattan" | "linear-conflict";
  }>;
export type TilesCountOptions = Puzzle & Letters & TableSet & Optional<{ list: boolean }>;
export type TilesLengthsOptions = Puzzle & TableSet;
export type TilesAttempt = File | readonly string[] | TilesSolution;
export type TilesCheckOptions = Puzzle &
  Letters &
  Goal &
  TableSet &
  Lenient &
  Optional<{ optimal: boolean }>;
export type TilesDrawOptions<M> = Puzzle &
  Letters &
  Goal &
  Optional<{ as: M; answer: TilesSolution | TilesCount | string }>;
export type TilesGenerateOptions = Limits &
  Goal &
  TableSet &
  Optional<{
    seed: Whole;
    /** Of the shortest solution, on up to 16 cells. */
    length: Lengths;
    /** The share of boards that cannot reach the goal. */
    unsolvable: number;
    distinct: boolean;
  }>;
type ForJudge = TilesGenerateOptions & Optional<{ count: Whole }> & { judge: true };
export interface TilesGenerator
  extends Generator<TilesGenerateOptions & Optional<{ judge: false }>, GeneratedBoard> {
  (options: ForJudge & Optional<{ size: Size }>): string;
  (size: Maybe<Size>, options: ForJudge): string;
}
export type TableOptions = Goal & TableSet;

export interface TilesSolution {
  status: Status;
  length?: number;
  moves?: string;
  /** Whether the moves are proved fewest. */
  optimal?: boolean;
  lowerBound?: number;
  expanded?: number;
  note?: string;
}

export interface TilesCount {
  status: Status;
  length?: number;
  count?: bigint;
  solutions?: string[];
  note?: string;
}

export interface TilesVerdict {
  valid: boolean;
  length?: number;
  badStep?: number;
  reason?: string;
  /** With the option `optimal`: whether no solution is shorter, and the least length. */
  optimal?: boolean;
  optimalLength?: number;
}

/** The functions take it as a board. */
export interface GeneratedBoard {
  board: Uint32Array;
  /** Absent if it is the default, "last". The verbs use it. */
  goal?: Uint32Array;
  shape: Pair;
  solvable: boolean;
  /** Of a shortest solution, if a `length` was asked for. */
  length?: number;
}

export interface TableInfo {
  size: Pair;
  blank: Pair;
  tables: "small" | "large";
  bytes: number;
}

// Walks

export type WalksOptions = Limits &
  GridOptions &
  Optional<{
    /** A size, "infinite", or a grid whose walls are obstacles. The default is 10x9. */
    board: Size | Grid | BaseMaze;
    block: Cells;
    /** A name or Betza's notation. The default is the knight. */
    piece: string;
    offsets: readonly (readonly number[])[] | string;
    ride: boolean;
    /** A cell, a name such as "a1", or "any". */
    from: Cell;
    /** The same, or "each". */
    to: Cell;
    /** A number of moves, or "any". */
    steps: Whole;
    atMost: boolean;
    mod: Whole;
    method: "auto" | "recursion" | "dp" | "recurrence";
  }>;
export type VisitingOptions = WalksOptions &
  Optional<{
    /** No cell is visited twice. Without `steps`, walks of every length. */
    selfAvoiding: boolean;
    /** Every open cell is visited once. */
    tour: boolean;
    /** A tour ends with a move back to its start. */
    closed: boolean;
    /** A walk and its reverse count once. */
    undirected: boolean;
  }>;
export type WalkingOptions = VisitingOptions & Optional<{ path: "cells" | "letters" }>;
export type ListOptions = WalkingOptions & Optional<{ count: Whole }>;
/** The ends and then options, or options that may hold the ends. */
export type Walk<O = WalksOptions> =
  | [options?: O]
  | [from: Maybe<Cell>, options?: O]
  | [from: Maybe<Cell>, to: Maybe<Cell>, options?: O];
type WalkWith<O> =
  [options: O] | [from: Maybe<Cell>, options: O] | [from: Maybe<Cell>, to: Maybe<Cell>, options: O];
export type WalksDrawOptions<M> = VisitingOptions &
  Optional<{ as: M; answer: WalksSolution | Counts | WalksDistances }>;

export interface ByTarget<O, One, Each> {
  (options: O & { to: "each" }): Each;
  (from: Maybe<Cell>, to: "each", options?: O): Each;
  (...question: Walk<O>): One;
}

type Seeded = WalkingOptions & Optional<{ seed: Whole }>;
export interface Sampler {
  (...question: WalkWith<Seeded & { count: Whole }>): WalksSolution[];
  (...question: Walk<Seeded & { count?: null | undefined }>): WalksSolution;
}

export interface WalksSolution {
  status: Status;
  steps?: number;
  /** A `Float64Array` only where a cell of the infinite board lies past 2^31. */
  path?: Path | Float64Array;
  /** With `path: "letters"`: U, D, L or R for each move. */
  moves?: string;
  note?: string;
}

/** A value for each cell, in reading order. */
interface Table {
  shape: Pair;
  /** The cell at the top left, which is [0, 0] on all but the infinite board. */
  origin: Pair;
  note?: string;
}

export interface Counts extends Table {
  counts: bigint[];
}

export interface WalksDistances extends Table {
  distances: Float64Array;
}

/** a(k) = c1·a(k-1) + ... + cL·a(k-L) for all k ≥ L, where L is the order. */
export interface Recurrence {
  order: number;
  coefficients: bigint[];
  /** a(0) to a(L-1). */
  initial: bigint[];
  /** Of the generating function, from the constant up. */
  numerator: bigint[];
  denominator: bigint[];
  formula: string;
  generatingFunction: string;
  note?: string;
}

/** A fraction in lowest terms. */
export interface Chance {
  numerator: bigint;
  denominator: bigint;
  note?: string;
}
