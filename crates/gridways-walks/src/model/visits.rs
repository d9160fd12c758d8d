//! Whether a walk may revisit a cell, and whether it must visit them all.

use gridways_core::internal::ErrorExt;

use crate::{Error, Question};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visits {
    Repeated,
    SelfAvoiding,
    Tour,
    ClosedTour,
}

impl Visits {
    pub(super) fn of(question: &Question) -> Result<Self, Error> {
        match *question {
            Question { tour: true, closed: true, .. } => Ok(Self::ClosedTour),
            Question { tour: true, .. } => Ok(Self::Tour),
            Question { closed: true, self_avoiding: true, .. } => Err(Error::conflict(
                "<<closed>> is only for tours, which visit every open cell; gridways does not \
                 count shorter cycles, so leave out <<closed>> for walks that do not return",
            )),
            Question { closed: true, .. } => Err(Error::conflict(
                "<<closed>> is for tours; add <<tour>>, or for walks that return and may revisit \
                 cells, leave out <<closed>> and give <<to>> the start",
            )),
            Question { self_avoiding: true, .. } => Ok(Self::SelfAvoiding),
            Question { undirected: true, .. } => Err(Error::conflict(
                "<<undirected>> is for walks that never revisit a cell; add <<self-avoiding>> or <<tour>>",
            )),
            _ => Ok(Self::Repeated),
        }
    }

    pub(crate) fn is_tour(self) -> bool {
        matches!(self, Self::Tour | Self::ClosedTour)
    }
}
