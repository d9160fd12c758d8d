//! Checking the time limit and Ctrl-C while a drawing is made.

use gridways_core::internal::{Budget, Checkpoint, ErrorExt};

use crate::Error;

/// Checks the limits after about every million cells or pixels, so a small drawing always finishes.
pub(super) struct PixelCheckpoint<'a>(Checkpoint<'a>);

impl<'a> PixelCheckpoint<'a> {
    pub(super) fn new(budget: &Budget<'a>) -> Self {
        Self(Checkpoint::new(budget, "drawing", None))
    }

    /// Records that `cells` more cells or pixels have been drawn.
    #[inline]
    pub(super) fn spend(&mut self, cells: usize) -> Result<(), Error> {
        self.0.spend(cells / 8, 0).map_err(Error::stopped)
    }
}
