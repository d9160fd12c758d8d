//! A set of tables of either kind, as the cache sees it.

use std::sync::Arc;

use gridways_core::internal::{Budget, Halt};

use super::database::TableLayout;
use super::key::Key;
use super::projection::ProjectedKey;
use super::{Database, Projections, Symmetry, TableSet};
use crate::internal::BoardExt;
use crate::{Board, Error, Metric, Size};

/// Expanding a node takes about as long as building this many placements of an additive table: on
/// boards of up to 16 cells, and on larger ones.
const PLACEMENTS_PER_NODE: [u64; 2] = [5, 8];
/// Expanding a node takes about as long as building this many entries of a projection's table.
const ENTRIES_PER_NODE: u64 = 10;
/// The same, for the compact tables of multi-tile moves on 4x4.
const COMPACT_ENTRIES_PER_NODE: u64 = 14;

/// Identifies a set of tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SetKey {
    /// For single-tile moves to a goal that is a permutation.
    Additive(Key),
    Projected(ProjectedKey),
}

#[derive(Clone)]
pub(crate) enum Set {
    Additive(Arc<Database>),
    Projected(Arc<Projections>),
}

impl SetKey {
    /// The key of the small tables for a puzzle, and the symmetry that turns the puzzle into their
    /// orientation. It is an error if its size has no tables.
    pub(crate) fn new(
        board: &Board,
        goal: &Board,
        metric: Metric,
    ) -> Result<(Self, Symmetry), Error> {
        Key::check_size(goal.size())?;
        Ok(if metric == Metric::Stm && goal.is_permutation() {
            let upright = Symmetry::upright(goal.size(), goal.blank());
            let (size, blank) = (upright.size(), upright.place(goal.blank()));
            (Self::Additive(Key { size, blank, set: TableSet::Small }), upright)
        } else {
            let (key, upright) = ProjectedKey::new(board, goal, metric, TableSet::Small);
            (Self::Projected(key), upright)
        })
    }

    pub(crate) fn size(self) -> Size {
        match self {
            Self::Additive(key) => key.size,
            Self::Projected(key) => key.size,
        }
    }

    pub(crate) fn metric(self) -> Metric {
        match self {
            Self::Additive(_) => Metric::Stm,
            Self::Projected(key) => key.metric,
        }
    }

    pub(crate) fn set(self) -> TableSet {
        match self {
            Self::Additive(key) => key.set,
            Self::Projected(key) => key.set,
        }
    }

    /// The key of the same puzzle's `set`.
    pub(crate) fn with_set(self, set: TableSet) -> Self {
        match self {
            Self::Additive(key) => Self::Additive(key.with_set(set)),
            Self::Projected(key) => Self::Projected(key.with_set(set)),
        }
    }

    /// Whether the two keys are for the same goal and metric.
    pub(crate) fn serves(self, other: &Self) -> bool {
        match (self, other) {
            (Self::Projected(key), Self::Projected(other)) => key.serves(other),
            _ => self == other.with_set(self.set()),
        }
    }

    pub(crate) fn build(self, budget: &Budget) -> Result<Set, Halt> {
        Ok(match self {
            Self::Additive(key) => {
                Set::Additive(TableLayout::new(key, budget)?.build(budget)?.into())
            }
            Self::Projected(key) => Set::Projected(Projections::build(key, budget)?.into()),
        })
    }
}

impl Set {
    pub(crate) fn key(&self) -> SetKey {
        match self {
            Self::Additive(database) => SetKey::Additive(database.key),
            Self::Projected(projections) => SetKey::Projected(projections.key),
        }
    }

    pub(crate) fn tables(&self) -> Vec<&[u8]> {
        match self {
            Self::Additive(set) => set.patterns.iter().map(|it| &it.bits[..]).collect(),
            Self::Projected(set) => set.tables.iter().map(|it| &it.bytes[..]).collect(),
        }
    }

    pub(crate) fn table_bytes(&self) -> u64 {
        self.tables().iter().map(|table| table.len() as u64).sum()
    }

    /// The key of the next larger set, and about how many nodes a search with these tables expands
    /// in the time that building it takes. `None` if there is no better set.
    pub(crate) fn larger(&self) -> Option<(SetKey, u64)> {
        let cost = match self {
            Self::Additive(set) => {
                set.large_placements? / PLACEMENTS_PER_NODE[usize::from(set.size().cells() > 16)]
            }
            Self::Projected(set) if set.tables[0].compact().is_some() => {
                set.larger_entries? / COMPACT_ENTRIES_PER_NODE
            }
            Self::Projected(set) => set.larger_entries? / ENTRIES_PER_NODE,
        };
        Some((self.key().with_set(self.key().set().larger()?), cost))
    }
}
