//! How often a walk may visit a cell, and what that rules out.

use gridways_core::internal::ErrorExt;

use super::setup::Setup;
use crate::{Error, Method, Point, Question, Steps};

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

impl Setup<'_> {
    pub(super) fn check_visits(&self) -> Result<(), Error> {
        let (is_tour, is_closed) = (self.visits.is_tour(), self.visits == Visits::ClosedTour);
        let fault = if self.visits == Visits::Repeated {
            return Ok(());
        } else if self.method == Method::Recurrence {
            "<<method=recurrence>> cannot count walks that never revisit a cell; use <<method=auto>>"
        } else if is_tour && self.is_infinite() {
            "a <<tour>> of the infinite board has no end; give <<board>> a size"
        } else if is_tour && (self.given_steps().is_some() || self.at_most) {
            "the open cells fix the length of a <<tour>>; leave out <<steps>> and <<at-most>>, or use <<self-avoiding>>"
        } else if is_closed && (self.each || self.to.is_some() && self.to != self.from) {
            "a <<closed>> tour ends at its start; leave out <<to>>"
        } else if self.undirected && !is_closed && (self.each || self.from != self.to) {
            "<<undirected>> needs the reverse of each walk to be one too; use <<from=any>> with <<to=any>>, or <<tour>> with <<closed>>"
        } else {
            return Ok(());
        };
        Err(Error::conflict(fault))
    }

    /// A piece whose leaps all point into one half of the plane never returns to a cell, so its
    /// self-avoiding walks are ordinary ones, which are far quicker to count.
    pub(crate) fn simplified(mut self) -> Self {
        let offsets = || self.leaps.iter().map(|leap| leap.offset);
        let is_ahead = |edge: Point, it: Point| {
            (edge.row * it.col - edge.col * it.row, edge.row * it.row + edge.col * it.col) > (0, 0)
        };
        if self.visits == Visits::SelfAvoiding
            && !self.undirected
            && offsets().any(|edge| offsets().all(|it| is_ahead(edge, it)))
        {
            self.visits = Visits::Repeated;
            self.steps = self.given_steps().map_or(Steps::Any, Steps::Exactly);
        }
        self
    }
}
