//! Every verb held to a plain model on random boards.

mod counting;
mod goals;
mod infinite;
mod large;
mod limits;
mod listing;
mod many;
mod model;
mod random_walk;
mod searching;
mod self_avoiding;
mod strips;
mod tours;

use crate::{Count, Limits, Point, Question, UBig};

fn counted(question: &Question) -> Count {
    crate::count(question, &Limits::new()).unwrap().answer().unwrap()
}

/// The one count, or those of each cell.
fn numbers(answer: Count) -> Vec<UBig> {
    answer.counts.map_or_else(|| vec![answer.count.unwrap()], |counts| counts.into_values())
}

/// The walks of `list`.
fn listed(question: &Question) -> Vec<Vec<Point>> {
    let mut walks = Vec::new();
    let take = |walk: crate::Solution| {
        walks.extend(walk.path);
        std::ops::ControlFlow::Continue(())
    };
    crate::list(question, &Limits::new(), take).unwrap();
    walks
}
