//! What the reading of a board depends on.

use super::goals::pair_up;
use crate::{Board, Error, Goal, Letters};

/// The options of a question that also decide how its boards are read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BoardOptions {
    pub(super) goal: Option<Goal>,
    pub(super) letters: Letters,
    is_goal: bool,
}

impl BoardOptions {
    /// The defaults: tiles may repeat only if the text itself gives a partial goal, and a scramble
    /// starts from [`Goal::Last`].
    pub fn new() -> Self {
        Self::default()
    }

    /// For text that is itself a goal, and so may hold `*` or repeat tiles.
    pub fn for_goal() -> Self {
        Self { is_goal: true, ..Self::default() }
    }

    /// The position to reach. For a partial goal the boards may repeat tiles, and for
    /// [`Goal::Next`] they come in pairs. A scramble starts from this goal or, if it has a `*`,
    /// from [`Goal::Last`].
    #[must_use]
    pub fn goal(self, goal: impl Into<Option<Goal>>) -> Self {
        Self { goal: goal.into(), ..self }
    }

    /// Whether the letters of a scramble describe the blank or the tile.
    #[must_use]
    pub fn letters(self, letters: Letters) -> Self {
        Self { letters, ..self }
    }

    /// The options for one board of a list. Under [`Goal::Next`] it may be a start or a goal, and
    /// [`pair_up`](Self::pair_up) joins them afterwards.
    #[must_use]
    pub fn for_list_item(&self) -> Self {
        if self.has_pairs() { Self::for_goal().letters(self.letters) } else { self.clone() }
    }

    /// Under [`Goal::Next`], makes every second board the goal of the one before it. With any other
    /// goal, it returns the boards as they are.
    pub fn pair_up(&self, boards: Vec<Board>) -> Result<Vec<Board>, Error> {
        if self.has_pairs() { pair_up(boards) } else { Ok(boards) }
    }

    pub(super) fn has_pairs(&self) -> bool {
        self.goal == Some(Goal::Next)
    }

    /// Whether the boards may repeat tiles or hold `*`.
    pub fn allows_repeats(&self) -> bool {
        self.is_goal || self.goal.as_ref().is_some_and(Goal::allows_repeats)
    }
}
