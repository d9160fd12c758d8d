//! Ice: a move goes on until something stops it.

use super::rule::{Move, Next, Position, Rule};

/// The state is the heading of the last step plus 1, or 0 at the start and after a link.
#[derive(Debug)]
pub(super) struct Slide {
    pub(super) headings: u32,
}

impl Rule for Slide {
    fn states(&self) -> u32 {
        1 + self.headings
    }

    fn step(&self, state: u32, step: &Move) -> Option<Next> {
        let next = step.heading.map_or(0, |heading| heading + 1);
        (next == state || self.can_stop(state, &step.from)).then_some(Next::state(next))
    }

    fn can_stop(&self, state: u32, at: &Position) -> bool {
        state == 0 || at.is_blocked(state - 1)
    }

    fn demand(&self) -> String {
        "a slide must go on until a wall or the edge stops it".into()
    }
}
