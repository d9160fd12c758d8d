//! Keeping a drawing within its time limit.

use gridways_core::internal::{Budget, Checkpoint, ErrorExt};

use crate::Error;

/// Checks the limits after about every million cells or pixels, so a small drawing always finishes.
pub(super) struct Pace<'a>(Checkpoint<'a>);

impl<'a> Pace<'a> {
    pub(super) fn new(budget: &Budget<'a>) -> Self {
        Self(Checkpoint::new(budget, "drawing", None))
    }

    /// Records that `cells` more cells or pixels have been drawn.
    #[inline]
    pub(super) fn spend(&mut self, cells: usize) -> Result<(), Error> {
        self.0.spend(cells / 8, 0).map_err(Error::stopped)
    }
}
