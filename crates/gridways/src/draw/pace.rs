//! Keeping a drawing within its time limit.

use gridways_core::internal::{Budget, Checkpoint, ErrorExt};

use crate::Error;

/// Looks at the limits now and then. A small drawing is finished whatever they say.
pub(super) struct Pace<'a>(Checkpoint<'a>);

impl<'a> Pace<'a> {
    pub(super) fn new(budget: &Budget<'a>) -> Self {
        Self(Checkpoint::new(budget, "drawing", None))
    }

    /// Records that so many more cells or pixels are drawn.
    #[inline]
    pub(super) fn spend(&mut self, cells: usize) -> Result<(), Error> {
        self.0.spend(cells / 8, 0).map_err(Error::stopped)
    }
}
