//! A piece on a board: where it can go, in how few moves, and in how many ways.
//!
//! These are the names of the [`gridways_walks`] crate, whose front page has examples.

pub use gridways_walks::{
    Board, Chance, Count, Distances, Expectation, Expected, Fraction, Method, PathForm, Piece,
    Place, Point, Question, Reach, Recurrence, Series, Solution, Steps, Wrap, chance, chance_many,
    count, count_many, decimal, distances, expect, expect_many, list, reach, reach_many,
    recurrence, sample, sample_many, series, solve, solve_many,
};
