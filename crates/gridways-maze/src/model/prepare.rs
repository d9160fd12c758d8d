//! Who decides when a maze prepares.

use gridways_core::internal::named;

/// When a [`Maze`](crate::Maze) prepares for many questions, and repairs that after edits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prepare {
    /// Once enough has been asked, each question does a small share of the work.
    #[default]
    Auto,
    /// Only in [`prepare`](crate::Maze::prepare) and [`prepare_nodes`](crate::Maze::prepare_nodes).
    Manual,
}

named!(Prepare, "way to prepare", { Auto => "auto", Manual => "manual" });
