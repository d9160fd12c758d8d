// Generated from the option tables by `cargo run -p gridways-codegen`. Do not edit.

import type * as V from "./values.js";

export type EndsOptions = V.Optional<{
  /** Start here. Default: the marked start, or 0,0. */
  from: V.Cell;
  /** A goal, or last for the bottom right cell; of several, any one will do. Default: the marked goals. */
  to: V.OneOrMany<V.Cell>;
  /** Start at this point in the map's coordinates, such as metres. */
  fromXy: V.Point;
  /** A goal at this point in the map's coordinates. */
  toXy: V.OneOrMany<V.Point>;
}>;

export type MazeReachOptions = V.Optional<{
  /** How to find the answer; all methods agree. Default: auto. */
  method: "auto" | "backtrack" | "union-find";
}>;

export type BodyOptions = V.Optional<{
  /** The agent is a disc: no wall's centre may be this near, in cells or as 0.22m in metres. */
  radius: V.Quantity;
  /** The agent covers so many cells, and is addressed by its top left one. */
  footprint: V.Size;
}>;

export type AdjustmentsOptions = V.Optional<{
  /** For this question only, treat this cell as a wall. */
  avoid: V.OneOrMany<V.Cell>;
  /** Move an end where the agent cannot stand to the nearest cell where it can, at most this far: in cells, or as 0.3m in metres. */
  snap: V.Quantity;
}>;

export type WalkerOptions = V.Optional<{
  /** Each quarter turn adds this cost, and other angles in proportion. */
  turnCost: number;
  /** The heading at the start; without it, the first step is no turn. */
  facing: "up" | "down" | "left" | "right";
  /** Every straight run has a number of steps in this range, and the path never turns back. */
  straight: V.Range;
  /** A move goes on until a wall or the edge stops it, and a goal counts only if it stops there. */
  slide: boolean;
  /** The path may enter a wall so many times, each at a cost of 1. */
  breakWalls: V.Whole;
  /** The goal is to hold every key on the map. */
  allKeys: boolean;
}>;

export type RulesOptions = V.Optional<{
  /** 8 allows diagonal steps, and 16 the knight's steps too. Default: 4. */
  moves: 4 | 8 | 16;
  /** How many walls a diagonal step may brush past. Default: never. */
  cutCorners: "never" | "one" | "always";
  /** The length of a diagonal step, from 1 to 2. Default: √2. */
  diagonal: number;
  /** With costs, a step pays for the cell entered, or the mean of both cells. Default: entered. */
  stepCost: "entered" | "mean";
  /** With manual, the maze builds the tables that speed up searches only when it is told to. Default: auto. */
  prepare: "auto" | "manual";
}>;

export type ShapesOptions = V.Optional<{
  /** The cells are hexagons; odd-r shifts the odd rows right, and odd-q the odd columns down. */
  hex: "odd-r" | "even-r" | "odd-q" | "even-q" | "axial";
  /** Join opposite edges; with rows, the last row touches the first. */
  wrap: "rows" | "cols" | "both";
  /** An extra step between two cells, at this cost or 1. */
  link: V.OneOrMany<V.Link>;
  /** An extra step from the first cell to the second only. */
  oneWayLink: V.OneOrMany<V.Link>;
  /** Many links, a row for each. */
  links: V.Links;
  /** Many one-way links, a row for each. */
  oneWayLinks: V.Links;
  /** A symbol whose cells are open, and all linked to each other at a cost of 1. */
  portal: V.OneOrMany<string | number>;
  /** A symbol that is open and is left only by these steps, such as U,R. */
  oneWay: V.Mapping;
  /** For each cell, the steps that leave it: the sum of 1 for U, 2 for D, 4 for L, 8 for R, and 16 to 128 for UL, UR, DL and DR. */
  exits: V.Table;
  /** The symbol of a key, and of the doors that are open to whoever has visited one. */
  key: V.Mapping;
}>;

export type HeightsOptions = V.Optional<{
  /** Read each number, or each letter from a to z, as its cell's height. With a table, the heights are there. */
  heights: V.SwitchOrTable;
  /** A step may rise by at most this much. */
  maxClimb: number;
  /** A step may fall by at most this much. */
  maxDrop: number;
  /** A step costs the seconds that it takes to walk, by Tobler's hiking function or as in GRASS's r.walk. */
  slope: "tobler" | "naismith";
  /** A cell's side in metres, or its width and height, for a map that has no frame of its own. */
  cellSize: V.Quantities;
  /** The x and y of such a map's bottom left corner. */
  origin: V.Point;
  /** Raise the costs out to this distance from a wall, in cells or as 0.7m, as nav2 does; a second number is its cost_scaling_factor. */
  inflate: V.Quantities;
}>;

export type GridOptions = V.Optional<{
  /** A character, number, colour or tile's property that is a wall, or other for all that no option names. */
  wall: V.OneOrMany<string | number>;
  /** A character, number or colour that is open, or other. */
  open: V.OneOrMany<string | number>;
  /** The symbol of the start; in a picture, its colour, such as green or #00FF00. */
  startMark: V.OneOrMany<string | number>;
  /** The symbol or colour of the goals. */
  goalMark: V.OneOrMany<string | number>;
  /** Read each number as the cost of entering its cell; 0, inf and nan are walls. With a table, the costs are there. */
  costs: V.SwitchOrTable;
  /** A symbol that is open, and the cost of entering it. */
  cost: V.Mapping;
  /** In a picture, what is darker than this, from 0 to 255, is wall. */
  threshold: V.Whole;
  /** How the grid is saved. Default: auto. */
  format:
    | "auto"
    | "numbers"
    | "digits"
    | "drawn"
    | "spaced"
    | "trimmed"
    | "thin-walls"
    | "map"
    | "npy"
    | "picture"
    | "pixels"
    | "costmap";
  /** Which first line or column is not cells. Default: auto. */
  header: "auto" | "none" | "size" | "row" | "column" | "both";
  /** What the unknown space of a ROS map or a costmap is. Default: wall. */
  unknown: "wall" | "open";
  /** Which layer of a Tiled or LDtk file is the map. */
  layer: string;
  /** Which level of an LDtk project is the map. */
  level: string;
}>;

export type TextOptions = V.Optional<{
  /** Pass over so many lines at the top of the file. */
  skipLines: V.Whole;
  /** The file's encoding, such as shift_jis. Default: UTF-8, or what a byte-order mark says. */
  encoding: string;
}>;

export type RegionsOptions = V.Optional<{
  /** 8 also joins cells that touch at a corner, as `moves: 8` with `cutCorners: "always"` does. Default: 4. */
  connectivity: 4 | 8;
  /** Give each cell's region, and not only the sizes. Default: true. */
  labels: boolean;
}>;

export type MazeSolveOptions = V.Optional<{
  /** How to search; every method gives a shortest path. Default: auto. */
  method: "auto" | "bfs" | "dijkstra" | "astar" | "jps";
  /** Give every cell, only the ends and turns, a letter for each step, or only the cost. Default: cells. */
  path: "cells" | "waypoints" | "letters" | "none";
  /** A goal that costs more than this is unreachable, and the search goes no further. */
  maxCost: number;
  /** If no goal is within reach, go to the cell nearest one. */
  nearest: boolean;
  /** Of the shortest paths, give one with the fewest turns. */
  fewestTurns: boolean;
  /** Build an index, which may take seconds, and then answer each query in microseconds. */
  index: boolean;
  /** Find the shortest polyline, which may turn by any angle, in place of steps. */
  anyAngle: boolean;
  /** Where in their cells the ends of an any-angle path lie. Default: centre. */
  anchor: "centre" | "corner";
}>;

export type TraceOptions = V.Optional<{
  /** The search to watch. Default: astar. */
  method: "backtrack" | "union-find" | "bfs" | "dijkstra" | "astar" | "jps";
  /** List the cells, and not only count them. Default: true. */
  cells: boolean;
}>;

export type MazeCountOptions = V.Optional<{
  /** Give the count's remainder on division by this number, such as 1e9+7. */
  mod: V.Whole;
  /** Also give this many shortest paths, each drawn uniformly at random. */
  sample: V.Whole;
  /** The same seed draws the same paths. Default: 0. */
  seed: V.Whole;
}>;

export type SourcesOptions = V.Optional<{
  /** Measure from here; of several cells, from the nearest. Default: the marked start, or 0,0. */
  from: V.OneOrMany<V.Cell>;
  /** Measure from this point in the map's coordinates, such as metres. */
  fromXy: V.OneOrMany<V.Point>;
  /** Measure from every cell that is neither 0 nor no data in this table. */
  sources: V.Table;
}>;

export type DistancesOptions = V.Optional<{
  /** Cells past this cost are out of reach, and are not searched. */
  maxCost: number;
  /** Measure from each cell to the sources, not from the sources to each cell. */
  reverse: boolean;
  /** Also number each cell by its nearest source, from 0; a tie goes to the lower number. */
  nearestSource: boolean;
}>;

export type InitialOptions = V.Optional<{
  /** A starting value of any sign for each cell; inf where a cell is no source. */
  initial: V.Table;
}>;

export type MazeCheckOptions = V.Optional<{
  /** Check a polyline that may turn by any angle, in place of steps. */
  anyAngle: boolean;
  /** Where in their cells the ends of an any-angle path lie. Default: centre. */
  anchor: "centre" | "corner";
  /** Grade an unreadable answer as invalid instead of failing; every line counts as an answer. */
  lenient: boolean;
  /** Take each answer out of prose: the last marked or readable one; implies `lenient`. */
  extract: boolean;
  /** With `lenient` or `extract`, also grade a bare true or a bare cost, which gives no path. */
  claims: boolean;
  /** With waypoints, a path may leave out the cells of a straight or diagonal line. Default: cells. */
  path: "cells" | "waypoints";
}>;

export type MazeGenerateOptions = V.Optional<{
  /** The size of the grid, walls included. Default: 21x21. */
  size: V.Size;
  /** How the maze is made. Default: backtracker. */
  kind: "backtracker" | "wilson" | "braid" | "scatter";
  /** With `kind: "scatter"`, each cell's chance of being a wall. Default: 0.3. */
  density: number;
  /** Where the start and the goal lie. Default: corners. */
  ends: "corners" | "random";
  /** The steps of the shortest path: a number, or a range with both ends included. */
  length: V.Range;
  /** The share of the mazes, from 0 to 1, whose goal cannot be reached. */
  unreachable: number;
  /** Make a maze of hexagons in this layout. */
  hex: "odd-r" | "even-r" | "odd-q" | "even-q" | "axial";
  /** Make a maze whose corridors cross these edges. */
  wrap: "rows" | "cols" | "both";
  /** Make every second maze one that catches the usual wrong programs, such as a single row. */
  edgeCases: boolean;
  /** Make no maze twice. */
  distinct: boolean;
  /** With numbers, 0 is a wall, 1 is open and 9 is the goal, and the start is 0,0. Default: drawn. */
  format: "drawn" | "numbers";
  /** The same seed gives the same mazes. Default: 0. */
  seed: V.Whole;
}>;

export type HowManyOptions = V.Optional<{
  /** How many to give. */
  count: V.Whole;
}>;

export type PrepareOptions = V.Optional<{
  /** Pause after about as much work as a search does to expand this many cells. */
  nodes: V.Whole;
}>;

export type GoalOptions = V.Optional<{
  /** The position to reach: last (1, 2, ..., blank), first, snail, first-row, fringe, next (each board is followed by its goal), or a board, in which * is any tile. Default: the goal that the input gives, else last. */
  goal: V.Puzzle;
}>;

export type TilesReachOptions = V.Optional<{
  /** How to decide; search visits every position, on up to 10 cells. Default: parity. */
  method: "parity" | "search";
}>;

export type MetricOptions = V.Optional<{
  /** What counts as one move: each tile that slides (stm), or several tiles that slide together in one line (mtm). Default: stm. */
  metric: "stm" | "mtm";
}>;

export type TilesSolveOptions = V.Optional<{
  /** How to search; auto is optimal up to 16 cells, and fast where the optimum is out of reach. Default: auto. */
  method: "auto" | "optimal" | "fast" | "astar" | "idastar";
  /** The heuristic for `method: "astar"` or `method: "idastar"`. Default: manhattan. */
  heuristic: "misplaced" | "manhattan" | "linear-conflict";
  /** The pattern databases to use. Default: the largest that are built, and larger ones for a long search. */
  tables: "small" | "large" | "huge";
}>;

export type LettersOptions = V.Optional<{
  /** Whether U, D, L and R say where the blank goes, or where the tile does. Default: blank. */
  letters: "blank" | "tile";
}>;

export type TilesCountOptions = V.Optional<{
  /** Give the solutions too. */
  list: boolean;
  /** The pattern databases to use. Default: the largest that are built, and larger ones for a long search. */
  tables: "small" | "large" | "huge";
}>;

export type TilesCheckOptions = V.Optional<{
  /** Grade an unreadable answer as invalid instead of failing; every line counts as an answer. */
  lenient: boolean;
  /** Take each answer out of prose: the last marked or readable one; implies `lenient`. */
  extract: boolean;
  /** Also search for the least length, and say whether the solution has it. */
  optimal: boolean;
  /** As `optimal`, and also say which moves lost how much. */
  explain: boolean;
  /** The pattern databases to use. Default: the largest that are built, and larger ones for a long search. */
  tables: "small" | "large" | "huge";
}>;

export type TilesGenerateOptions = V.Optional<{
  /** The rows and columns. Default: those of a goal that is a board, else 4x4. */
  size: V.Size;
  /** The same seed gives the same boards. Default: 0. */
  seed: V.Whole;
  /** The moves of the shortest solution, on up to 16 cells: a number, or a range with both ends included. */
  length: V.Range;
  /** This share of the boards, from 0 to 1, cannot reach the goal. */
  unsolvable: number;
  /** Make every second board one that catches the usual wrong programs, such as the goal itself. */
  edgeCases: boolean;
  /** Make no board twice. */
  distinct: boolean;
  /** The position to reach: last (1, 2, ..., blank), first, snail, random (each board has its own), or a board. Default: last. */
  goal: V.Puzzle;
  /** The pattern databases to use. Default: the largest that are built, and larger ones for a long search. */
  tables: "small" | "large" | "huge";
}>;

export type WhichTablesOptions = V.Optional<{
  /** The tables for puzzles of this size, or with its rows and columns swapped. */
  size: V.Size;
  /** The tables that serve this goal: last, first, snail, first-row, fringe or a board. */
  goal: V.Puzzle;
  /** The tables for single-tile moves (stm), or for multi-tile moves (mtm). */
  metric: "stm" | "mtm";
  /** The set of tables; the solver prefers the largest that is there. */
  tables: "small" | "large" | "huge";
}>;

export type WalkOptions = V.Optional<{
  /** A size, infinite, or a maze whose walls are obstacles; also 4x1..7 in series, and 4xN in recurrence. Default: 10x9. */
  board: V.Board;
  /** Block this cell. */
  block: V.OneOrMany<V.Cell>;
  /** Join opposite edges: with rows, the last row touches the first. */
  wrap: "rows" | "cols" | "both";
  /** knight, king, rook, bishop, queen, wazir, ferz, camel, zebra, giraffe, horse, elephant, janggi-elephant, or Betza notation such as WN or nA. Default: knight. */
  piece: string;
  /** The piece's moves as pairs of rows and columns, such as 0,1 1,0. */
  offsets: V.Offsets;
  /** Let one move repeat a leap, until an edge or a blocked cell stops it. */
  ride: boolean;
  /** The start: a cell, a square such as b3, or any. Default: 0,0, or a1 if cells are given as squares. */
  from: V.Cell;
  /** The target: a cell, a square, any, or each for a table. Default: the board's marked goals, else any. */
  to: V.Cell;
  /** The number of moves, such as 10 or 1e18, or any. Default: the fewest. */
  steps: V.Whole;
  /** Include shorter walks too, down to the walk of no moves. */
  atMost: boolean;
  /** Count modulo this number, from 1 to 2^63, such as 1e9+7. */
  mod: V.Whole;
  /** How to count; all methods agree. Default: auto. */
  method: "auto" | "recursion" | "dp" | "recurrence";
  /** Give a walk as its cells, or as the letters U, D, L and R of single steps. Default: cells. */
  path: "cells" | "letters";
  /** The same seed gives the same walks. Default: 0. */
  seed: V.Whole;
}>;

export type VisitsOptions = V.Optional<{
  /** Visit no cell twice; without `steps`, walks of every length. */
  selfAvoiding: boolean;
  /** Visit every open cell once. */
  tour: boolean;
  /** End a tour with a move back to its start. */
  closed: boolean;
  /** Count a self-avoiding walk and its reverse once. */
  undirected: boolean;
  /** Simple cycles in place of walks, each once; with `from`, those through that cell. */
  cycles: boolean;
}>;

export type RandomMovesOptions = V.Optional<{
  /** Pick evenly among the legal moves only, so that the piece never falls off. */
  legal: boolean;
}>;

export type PlannerOptions = V.Optional<{
  /** How to search. Default: auto. */
  method: "auto" | "dijkstra" | "astar";
  /** Give every cell, only the ends and turns, a letter for each step, or only the cost. Default: cells. */
  path: "cells" | "waypoints" | "letters" | "none";
}>;

export type LimitsOptions = V.Optional<{
  /** Stop each question after this many seconds. */
  timeLimit: number;
  /** Refuse or stop work that needs more bytes than this, such as 512M or 2G. */
  memoryLimit: V.Quantity;
}>;

export type MazeReading = RulesOptions & ShapesOptions & HeightsOptions & GridOptions & TextOptions;
export interface MazeVerbs {
  reach: EndsOptions & MazeReachOptions & BodyOptions & AdjustmentsOptions & WalkerOptions;
  regions: RegionsOptions & BodyOptions;
  solve: EndsOptions & MazeSolveOptions & BodyOptions & AdjustmentsOptions & WalkerOptions;
  trace: EndsOptions & TraceOptions & BodyOptions & AdjustmentsOptions & WalkerOptions;
  count: EndsOptions & MazeCountOptions & BodyOptions & AdjustmentsOptions & WalkerOptions;
  distances: SourcesOptions & DistancesOptions & InitialOptions & BodyOptions & AdjustmentsOptions & WalkerOptions;
  cellsWithin: SourcesOptions & DistancesOptions & InitialOptions & BodyOptions & AdjustmentsOptions & WalkerOptions;
  chokepoints: EndsOptions & BodyOptions & AdjustmentsOptions;
  clearance: unknown;
  check: EndsOptions & MazeCheckOptions & BodyOptions & AdjustmentsOptions & WalkerOptions;
  generate: MazeGenerateOptions & HowManyOptions;
  prepare: PrepareOptions & BodyOptions;
}

export type TilesReading = TextOptions;
export interface TilesVerbs {
  reach: GoalOptions & TilesReachOptions;
  solve: GoalOptions & MetricOptions & TilesSolveOptions & LettersOptions;
  count: GoalOptions & MetricOptions & TilesCountOptions & LettersOptions;
  check: GoalOptions & MetricOptions & TilesCheckOptions & LettersOptions;
  generate: TilesGenerateOptions & HowManyOptions;
}

export interface TablesVerbs {
  list: WhichTablesOptions;
  build: WhichTablesOptions;
  clear: WhichTablesOptions;
}

export type WalksReading = GridOptions & TextOptions;
export interface WalksVerbs {
  count: Omit<WalkOptions & VisitsOptions, "path" | "seed">;
  reach: Omit<WalkOptions & VisitsOptions, "mod" | "method" | "path" | "seed">;
  solve: Omit<WalkOptions & VisitsOptions, "mod" | "method" | "seed" | "cycles">;
  distances: Omit<WalkOptions, "to" | "mod" | "method" | "path" | "seed">;
  series: Omit<WalkOptions & VisitsOptions, "path" | "seed">;
  recurrence: Omit<WalkOptions & VisitsOptions, "method" | "path" | "seed">;
  chance: Omit<WalkOptions & RandomMovesOptions, "mod" | "path" | "seed">;
  expect: Omit<WalkOptions, "steps" | "atMost" | "mod" | "method" | "path" | "seed">;
  sample: Omit<WalkOptions & VisitsOptions & HowManyOptions, "mod">;
  list: Omit<WalkOptions & VisitsOptions & HowManyOptions, "mod" | "method" | "seed">;
}

export interface MazeReach {
  reachable: boolean;
  note?: string;
}

export interface Regions {
  /** How many there are. */
  regions: number;
  /** The number of cells in each. */
  sizes: Uint32Array;
  /** Each cell's region, numbered from 1 in reading order. A wall has 0. */
  labels?: Uint32Array;
  shape: V.Pair;
}

export interface MazeSolution {
  status: "found" | "unreachable" | "stopped";
  cost?: number;
  steps?: number;
  turns?: number;
  /** The cells, with both ends. */
  path?: Int32Array;
  note?: string;
  /** The rows and columns of an any-angle path's ends and turns. */
  points?: Float64Array;
  /** On a map with a frame, the path's length in metres. */
  metres?: number;
  /** On such a map, the path in its coordinates. */
  pathXy?: Float64Array;
  /** U, D, L or R for each step, if letters were asked for. */
  moves?: string;
}

export interface Trace {
  reachable: boolean;
  /** How many cells the search worked on. */
  touched: number;
  /** Those cells, in the order of their first visit. */
  cells: Int32Array;
  from: V.Pair;
  to: V.Pair[];
  /** For union-find, two cells for each step that joined two sets. */
  joins?: Int32Array;
}

export interface MazeCount {
  status: "found" | "unreachable" | "stopped";
  cost?: number;
  count?: bigint;
  samples?: Int32Array[];
  note?: string;
}

export interface MazeDistances {
  /** Infinite for a wall or a cell out of reach. */
  distances: Float64Array;
  /** Each cell's step towards its source: rows down, and columns right. Empty if the walker has a state. */
  flow: Int8Array | Int32Array;
  note?: string;
  /** If it was asked for, the number of each cell's nearest source, from 0, or -1. */
  nearestSource?: Int32Array;
  shape: V.Pair;
}

export interface Reached {
  cells: Int32Array;
  costs: Float64Array;
  /** For each cell, its neighbour one step nearer the source. At a source, the cell itself. */
  next: Int32Array;
}

export interface Chokepoints {
  /** Whether there is a path at all. If not, there are no cells. */
  reachable: boolean;
  /** In reading order, without the start and the goals. */
  cells: Int32Array;
  note?: string;
}

export interface Clearance {
  /** The distance from each cell's centre to that of the nearest wall, in cell widths. */
  clearance: Float64Array;
  shape: V.Pair;
}

export interface MazeVerdict {
  valid: boolean;
  optimal: boolean;
  cost?: number;
  optimalCost?: number;
  /** The index in the path of the first cell that cannot be stepped to. */
  badStep?: number;
  reason?: string;
  /** The kind of fault, if it is not valid. */
  code?: "unreadable" | "illegal-step" | "wrong-end" | "false-claim";
  /** How many legal steps came before the fault. */
  legalSteps?: number;
}

export interface GeneratedMaze {
  /** 0 is a wall and 1 is open. */
  grid: Uint8Array;
  from: V.Pair;
  to: V.Pair;
  /** The length of a shortest path, if there is one. */
  steps?: number;
  reachable: boolean;
  hex?: "odd-r" | "even-r" | "odd-q" | "even-q" | "axial";
  wrap?: "rows" | "cols" | "both";
  shape: V.Pair;
}

export interface Prepared {
  finished: boolean;
}

export interface TilesReach {
  reachable: boolean;
  /** The reason for the answer. */
  note: string;
}

export interface TilesSolution {
  status: "found" | "unreachable" | "stopped";
  length?: number;
  /** A letter for each move, and after it a count if several tiles slide together. */
  moves?: string;
  /** Whether the solution is proved to be a shortest one. */
  optimal?: boolean;
  /** No solution has fewer moves. */
  lowerBound?: number;
  /** How many positions the search expanded. */
  expanded?: number;
  note?: string;
}

export interface TilesCount {
  status: "found" | "unreachable" | "stopped";
  length?: number;
  count?: bigint;
  solutions?: string[];
  note?: string;
}

export interface TilesVerdict {
  valid: boolean;
  length?: number;
  /** The number of the first illegal move. */
  badStep?: number;
  /** Why the moves do not solve the board. */
  reason?: string;
  /** Whether no solution is shorter. It is given only with the option `optimal`. */
  optimal?: boolean;
  optimalLength?: number;
  /** With the option `explain`, how much each move lost. */
  lost?: number[];
  /** With the option `explain`, a sentence for each move that lost something. */
  explanation?: string[];
  /** The moves that could be made, as letters, unless more than 10,000 tiles slide. */
  moves?: string;
  /** The kind of fault, if it is not valid. */
  code?: "unreadable" | "illegal-step" | "wrong-end" | "false-claim";
  /** How many legal moves came before the fault. */
  legalSteps?: number;
}

export interface GeneratedBoard {
  board: Uint32Array;
  /** Absent if it is the default, `last`. */
  goal?: Uint32Array;
  solvable: boolean;
  /** The moves of a shortest solution, if a length was asked for. */
  length?: number;
  shape: V.Pair;
}

export interface TableInfo {
  size: V.Pair;
  /** The tables serve each goal whose blank is on this cell, up to rotation and reflection. */
  blank?: V.Pair;
  tables: "small" | "large" | "huge";
  bytes: number;
  file?: string;
  damaged: boolean;
  metric: "stm" | "mtm";
  /** The goal, if it is a partial one. The tables then serve only that goal. */
  goal?: string;
}

export interface WalksCount {
  count?: bigint;
  /** The count for each cell, if that was asked for. */
  counts?: bigint[];
  /** On the infinite board, the cell at the table's top left. */
  origin?: V.Pair;
  note?: string;
  shape: V.Pair;
}

export interface WalksReach {
  reachable: boolean;
  note?: string;
}

export interface WalksSolution {
  status: "found" | "unreachable" | "stopped";
  steps?: number;
  /** The cells, with both ends. */
  path?: Int32Array | Float64Array;
  note?: string;
  /** U, D, L or R for each move, if letters were asked for. */
  moves?: string;
}

export interface WalksDistances {
  /** Infinite for a cell out of reach. */
  distances: Float64Array;
  /** On the infinite board, the cell at the table's top left. */
  origin?: V.Pair;
  note?: string;
  shape: V.Pair;
}

export interface Series {
  terms: bigint[];
  /** The counts for each cell after each move, if that was asked for. */
  tables?: bigint[][];
  /** On the infinite board, the cell at each table's top left. */
  origin?: V.Pair;
  note?: string;
}

export interface Recurrence {
  /** The least L with a(k) = c1·a(k-1) + ... + cL·a(k-L) after the first L terms. */
  order: number;
  /** c1 to cL. */
  coefficients: bigint[];
  /** The first L terms. */
  initial: bigint[];
  /** The coefficients of the generating function's numerator, constant term first. */
  numerator: bigint[];
  denominator: bigint[];
  formula: string;
  /** As text for SymPy or PARI/GP. */
  generatingFunction: string;
  note?: string;
  /** 1 if k is the board's length, since the terms then begin with a(1) and not a(0). */
  first?: number;
}

export interface Chance {
  /** The chance is a fraction in lowest terms, unless `legal` makes that take too long. */
  numerator?: bigint;
  denominator?: bigint;
  decimal: number;
  note?: string;
}

export interface Expectation {
  /** The mean is a fraction in lowest terms, unless it is infinite or would take too long. */
  numerator?: bigint;
  denominator?: bigint;
  /** Infinite if the piece may never arrive. */
  decimal: number;
  note?: string;
}
