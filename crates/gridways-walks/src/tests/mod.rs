//! Every verb held to a plain model on random boards.

mod counting;
mod infinite;
mod large;
mod limits;
mod model;
mod searching;

use crate::{Count, Limits, Question, UBig};

fn counted(question: &Question) -> Count {
    crate::count(question, &Limits::new()).unwrap().answer().unwrap()
}

/// The one count, or those of each cell.
fn numbers(answer: Count) -> Vec<UBig> {
    answer.counts.map_or_else(|| vec![answer.count.unwrap()], |counts| counts.into_values())
}
