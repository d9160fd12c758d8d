//! Mazes and game maps: connectivity, shortest paths, and how many there are.
//!
//! These are the names of the [`gridways_maze`] crate, whose front page has examples.

pub use gridways_maze::{
    Anchor, Attempt, Body, CheckOptions, Chokepoints, ChokepointsOptions, Costs, Count,
    CountOptions, CutCorners, Distances, DistancesOptions, EndRule, Exits, Facing, Frame,
    GenerateOptions, Generated, Hex, Inflation, Key, Kind, Link, Maze, Mazes, Move, Moves, Next,
    Notation, PathForm, Planner, Position, Prepare, Query, Reach, ReachMethod, ReachOptions,
    Reached, Regions, RegionsOptions, Rule, Searcher, Slope, Snap, Solution, SolveMethod,
    SolveOptions, StepCost, Trace, TraceMethod, TraceOptions, Verdict, VerdictCode, Walker, Wrap,
    cells_within, check, check_each, check_many, chokepoints, clearance, count, count_each,
    count_many, distances, generate, generate_many, line_of_sight, reach, reach_each, reach_many,
    regions, solve, solve_each, solve_many, trace,
};
