// The forms of the calls, built from the generated types of the options and the answers.

import type * as G from "./generated-types.js";
import type * as V from "./values.js";

export type * from "./generated-types.js";
export type * from "./values.js";

/** The default `memoryLimit` is 1 GiB. */
export type Limits = G.LimitsOptions &
  V.Optional<{
    /** Is called about 20 times a second during long work, and cancels it by throwing. */
    progress: (progress: { stage: string; done: number; total?: number }) => void;
    /** Gets a reader's notes in place of `console.warn`, and notes on booleans and numbers. */
    onNote: (note: string) => void;
  }>;

/** The size of a flat array. */
type FlatSize = V.Optional<{ size: V.Size }>;
type LinkedFiles = V.Optional<{
  /** The bytes of the picture that a ROS map names. */
  image: V.File;
  /** The external tilesets of a Tiled map, or the level files of an LDtk project, by their names. */
  files: Readonly<Record<string, V.File>>;
}>;
type Counted = { count: V.Whole };
type Uncounted = { count?: null | undefined };

export type Medium = "svg" | "text" | "ansi" | "png" | "gif";
export type Drawing<M> = M extends "png" | "gif" ? Uint8Array<ArrayBuffer> : string;
type DrawOptions<M, Answer> = V.Optional<{ as: M; answer: Answer }>;

/** The option `Name` by position and then the options, or the options alone. */
type Leading<O, Name> = [options: O] | [first: O[Name & keyof O], options: O] | NoOptions<O, Name>;
type NoOptions<O, Name> = object extends O ? [first?: O[Name & keyof O]] : never;
export type BySize<O> = Leading<O, "size">;
export type From<O> = Leading<O, "from">;
/** `from` and `to` by position, if the verb has them, and then the options. */
type Between<O> =
  | From<O>
  | [from: O["from" & keyof O], to: O["to" & keyof O], options: O]
  | (object extends O ? [from: O["from" & keyof O], to: O["to" & keyof O]] : never);

interface Generator<O, Made> {
  (...given: BySize<O & Counted>): Made[];
  (...given: BySize<O & Uncounted>): Made;
}

// Mazes

/** With "col-row", cells go in and come out as x, y. The default is "row-col". */
export type Ordered = V.Optional<{ order: "row-col" | "col-row" }>;
type Reading = G.MazeReading & FlatSize & LinkedFiles & Ordered;
export type PrepareQuestion = Leading<G.MazeVerbs["prepare"] & Limits, "nodes">;
export type NewMazeOptions = Reading &
  G.BodyOptions &
  G.WalkerOptions &
  Pick<G.MazeSolveOptions, "index"> &
  Limits;
export type MazeQuestion<Verb extends keyof G.MazeVerbs, More = object> = Between<
  G.MazeVerbs[Verb] & Limits & Ordered & More
>;
/** Rows of `[row, col, row, col]`, pairs of cells, their numbers in one array, or a file. */
export type Queries = readonly (V.Numbers | readonly V.Numbers[])[] | V.Numbers | V.File;
export type QueriesOptions<Verb extends keyof G.MazeVerbs> = Limits &
  Ordered &
  Omit<G.MazeVerbs[Verb], keyof G.EndsOptions>;
/** A path, or a bare claim: whether there is one, or what it costs. */
export type MazeAttempt = V.Table | readonly string[] | G.MazeSolution | boolean | number;
export type MazeLink = { from: V.Pair; to: V.Pair; cost: number; oneWay: boolean };
export type ClearanceQuestion = [options?: Limits & Ordered];
export type MazeDrawOptions<M> = G.BodyOptions &
  Limits &
  Ordered &
  DrawOptions<
    M,
    G.MazeSolution | G.MazeCount | G.Trace | G.Chokepoints | G.Regions | G.MazeDistances
  >;

type Ask<Mazes, Verb extends keyof G.MazeVerbs, Answer, First extends unknown[] = []> = (
  mazes: Mazes,
  ...question: [...First, ...MazeQuestion<Verb, Reading>]
) => Answer;
/** A list, or a file of JSON objects with a maze each. */
type List<Item> = readonly Item[] | Extract<Item, V.File>;

/** Each function reads a grid, calls the `Maze` method with the same name, and frees the grid. */
export interface MazeFunctions<Grid, Distances, One = Grid | V.KeptMaze> {
  reach: Ask<One, "reach", boolean>;
  solve: Ask<One, "solve", G.MazeSolution>;
  count: Ask<One, "count", G.MazeCount>;
  trace: Ask<One, "trace", G.Trace>;
  check: Ask<One, "check", G.MazeVerdict, [solution: MazeAttempt]>;
  chokepoints: Ask<One, "chokepoints", G.Chokepoints>;
  clearance(grid: One, options?: Reading & Limits): G.Clearance;
  regions: Ask<One, "regions", G.Regions>;
  distances: Ask<One, "distances", Distances>;
  cellsWithin: Ask<One, "cellsWithin", G.Reached>;
  solveMany(grid: One, all: Queries, options?: QueriesOptions<"solve"> & Reading): G.MazeSolution[];
  /** A random maze, or with `count` a list of them. The functions and `Maze` take it as a grid. */
  generate: Generator<G.MazeVerbs["generate"] & Limits & Ordered, G.GeneratedMaze & Ordered>;
  /** These ask about every maze in order. Each uses its own ends, unless the call gives them. */
  reachEach: Ask<List<One>, "reach", boolean[]>;
  solveEach: Ask<List<One>, "solve", G.MazeSolution[]>;
  countEach: Ask<List<One>, "count", G.MazeCount[]>;
  /** The solutions are a list, or text with one per line. */
  checkEach: Ask<List<One>, "check", G.MazeVerdict[], [solutions: List<MazeAttempt>]>;
}

// Sliding puzzles

type TilesOptions<O> = O & G.TilesReading & FlatSize & Limits;
export type Puzzles = List<V.Puzzle>;
export type TilesFunction<Boards, O, Answer> = (
  boards: Boards,
  ...question: Leading<TilesOptions<O>, "goal">
) => Answer;
export type TilesAttempt = V.File | readonly string[] | readonly number[] | G.TilesSolution;
export type TilesAttempts = List<TilesAttempt>;
export type TilesCheck = TilesOptions<G.TilesVerbs["check"]>;
export type TilesDrawOptions<M> = TilesOptions<G.GoalOptions & G.LettersOptions & G.MetricOptions> &
  DrawOptions<M, G.TilesSolution | G.TilesCount | G.TilesVerdict | string>;

type TilesGenerate = G.TilesVerbs["generate"] & Limits;
export interface TilesGenerator
  extends Generator<TilesGenerate & V.Optional<{ judge: false }>, G.GeneratedBoard> {
  (...given: BySize<TilesGenerate & { judge: true }>): string;
}

// Walks

type WalksExtras = G.WalksReading & FlatSize & LinkedFiles & Limits;
export type WalksOptions<Verb extends keyof G.WalksVerbs> = G.WalksVerbs[Verb] & WalksExtras;
export type WalksFunction<Verb extends keyof G.WalksVerbs, Answer> = (
  ...question: Between<WalksOptions<Verb>>
) => Answer;
/** A query is two cells or squares, or [row, col, row, col]. Text and bytes are a file of them. */
export type WalksMany<Verb extends keyof G.WalksVerbs, Answer> = (
  queries: Iterable<readonly (V.Cell | number | bigint)[]> | V.File,
  options?: Omit<WalksOptions<Verb>, "from" | "to">,
) => Answer[];
/** `origin` is the cell at the table's top left, which is [0, 0] on all but the infinite board. */
export type WithOrigin<T> = T & { origin: V.Pair };
export type Counts = WithOrigin<Omit<G.WalksCount, "count"> & { counts: bigint[] }>;
export type WalksDrawOptions<M> = WalksOptions<"count"> &
  DrawOptions<M, G.WalksSolution | Counts | G.WalksDistances>;

export interface ByTarget<O, One, Each> {
  (options: O & { to: "each" }): Each;
  (from: V.Maybe<V.Cell>, to: "each", options?: O): Each;
  (...question: Between<O>): One;
}

export interface Sampler {
  (...question: Between<WalksOptions<"sample"> & Counted>): G.WalksSolution[];
  (...question: Between<WalksOptions<"sample"> & Uncounted>): G.WalksSolution;
}
