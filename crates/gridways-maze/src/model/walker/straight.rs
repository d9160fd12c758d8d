//! Limits on the length of each straight run.

use super::rule::{Move, Next, Position, Rule};

/// The state is 0 at the start and 1 after a link. Otherwise it is `2 + heading * counted + steps - 1`
/// for a run of so many `steps` on that heading.
#[derive(Debug)]
pub(super) struct Straight {
    pub(super) least: u32,
    pub(super) most: Option<u32>,
    pub(super) headings: u32,
    /// The heading that would turn back at the start.
    pub(super) behind_start: Option<u32>,
}

impl Straight {
    /// Steps past this many need not be counted.
    fn counted(&self) -> u32 {
        self.most.unwrap_or(self.least)
    }

    /// The heading and the steps of the current run, if there is one.
    fn run(&self, state: u32) -> Option<(u32, u32)> {
        state.checked_sub(2).map(|number| (number / self.counted(), number % self.counted() + 1))
    }
}

impl Rule for Straight {
    fn states(&self) -> u32 {
        self.headings.saturating_mul(self.counted()).saturating_add(2)
    }

    fn step(&self, state: u32, step: &Move) -> Option<Next> {
        let begin = || Next::state(step.heading.map_or(1, |heading| 2 + heading * self.counted()));
        match self.run(state) {
            None => (state == 1 || step.heading.is_none() || step.heading != self.behind_start)
                .then(begin),
            Some((heading, steps)) if step.heading == Some(heading) => match steps < self.counted()
            {
                true => Some(Next::state(state + 1)),
                false => self.most.is_none().then_some(Next::state(state)),
            },
            Some((heading, steps)) => {
                let turns_back =
                    step.heading.is_some_and(|next| next.abs_diff(heading) == self.headings / 2);
                (steps >= self.least && !turns_back).then(begin)
            }
        }
    }

    fn can_stop(&self, state: u32, _: &Position) -> bool {
        self.run(state).is_none_or(|(_, steps)| steps >= self.least)
    }

    fn demand(&self) -> String {
        let steps = match self.most {
            Some(most) => format!("{} to {most}", self.least),
            None => format!("at least {}", self.least),
        };
        format!("every straight run must have {steps} steps, and none may turn back")
    }
}
