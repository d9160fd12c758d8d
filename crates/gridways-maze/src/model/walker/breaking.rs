//! A limit on how often the walker may enter a wall.

use gridways_core::Cell;

use super::rule::{Move, Next, Rule};

/// The state is the number of walls entered so far.
#[derive(Debug)]
pub(super) struct Breaking {
    pub(super) most: u32,
}

impl Rule for Breaking {
    fn states(&self) -> u32 {
        self.most.saturating_add(1)
    }

    fn step(&self, broken: u32, step: &Move) -> Option<Next> {
        let broken = broken + u32::from(step.enters_wall);
        (broken <= self.most).then_some(Next::state(broken))
    }

    fn states_before(&self, broken: u32, _: Cell) -> Vec<u32> {
        (broken.saturating_sub(1)..=broken).collect()
    }

    fn demand(&self) -> String {
        format!("the number of walls entered must be at most {}", self.most)
    }
}
