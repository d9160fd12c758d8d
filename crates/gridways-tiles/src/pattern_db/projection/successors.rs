//! The moves that a search tries from each place of the blank.

use std::iter::successors;

use crate::model::moves::may_follow;
use crate::{Metric, Move, Size};

/// A direction, the number of tiles that slide, and the blank's new place.
type Successor = (Move, u8, u8);

/// For each place of the blank, a list for each last move, and a fifth for the start.
pub(crate) struct Successors(Vec<[Vec<Successor>; 5]>);

impl Successors {
    pub(super) fn new(size: Size, metric: Metric) -> Self {
        let most = if metric == Metric::Stm { 1 } else { u8::MAX };
        let list = |start: usize, last: Option<Move>| {
            let steps = Move::ALL.into_iter().filter(|&step| may_follow(last, step, metric));
            let along = |step: Move| {
                let places = successors(Some(start), move |&at| step.neighbour(size, at)).skip(1);
                (1..=most).zip(places).map(move |(count, blank)| (step, count, blank as u8))
            };
            steps.flat_map(along).collect()
        };
        let lists = |place| std::array::from_fn(|last| list(place, Move::ALL.get(last).copied()));
        Self((0..size.cells()).map(lists).collect())
    }

    #[inline]
    pub(crate) fn of(&self, blank: u8, last: Option<Move>) -> &[Successor] {
        &self.0[usize::from(blank)][last.map_or(4, |step| step as usize)]
    }
}
