//! Sliding-tile puzzles: whether one can be solved, how, and in how many shortest ways.
//!
//! These are the names of the [`gridways_tiles`] crate, whose front page has examples.

pub use gridways_tiles::{
    Attempt, Board, BoardOptions, CheckOptions, Count, CountOptions, GenerateOptions, Generated,
    Goal, Heuristic, Letters, Metric, Move, Moves, Reach, ReachMethod, ReachOptions, Solution,
    SolveMethod, SolveOptions, TableInfo, TableOptions, TableSet, Tables, Verdict, VerdictCode,
    check, check_many, count, count_many, generate, generate_many, judge, lengths, reach, solve,
    solve_many,
};
