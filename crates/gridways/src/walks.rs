//! A piece on a board: where it can go, in how few moves, and in how many ways.
//!
//! These are the names of the [`gridways_walks`] crate, whose front page has examples.

pub use gridways_walks::{
    Board, Chance, Count, Distances, Fraction, Method, PathForm, Piece, Place, Point, Question,
    Reach, Recurrence, Series, Solution, Steps, chance, count, decimal, distances, list, reach,
    recurrence, sample, sample_many, series, solve,
};
