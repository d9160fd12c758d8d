//! Whether a walk may revisit a cell, whether it must visit them all, and whether it returns.

use gridways_core::internal::ErrorExt;

use crate::{Error, Question};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visits {
    Repeated,
    SelfAvoiding,
    Tour,
    ClosedTour,
    /// A simple cycle of at least three cells, counted once whatever its start and direction.
    Cycle,
}

impl Visits {
    pub(super) fn of(question: &Question) -> Result<Self, Error> {
        match *question {
            Question { cycles: true, tour: true, .. } => Err(Error::conflict(
                "<<cycles>> and <<tour>> do not go together; for the cycles that visit every open \
                 cell, use <<tour>> with <<closed>> and <<undirected>>",
            )),
            Question { cycles: true, closed: false, undirected: false, .. } => Ok(Self::Cycle),
            Question { cycles: true, .. } => Err(Error::conflict(
                "<<cycles>> are always closed, and count once for both directions; leave out \
                 <<closed>> and <<undirected>>",
            )),
            Question { tour: true, closed: true, .. } => Ok(Self::ClosedTour),
            Question { tour: true, .. } => Ok(Self::Tour),
            Question { closed: true, self_avoiding: true, .. } => Err(Error::conflict(
                "<<closed>> is only for tours, which visit every open cell; for cycles of any \
                 length, replace it with <<cycles>>",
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

    /// Whether the last move leads back to the start.
    pub(crate) fn is_closed(self) -> bool {
        matches!(self, Self::ClosedTour | Self::Cycle)
    }
}
