//! What an edit does to the prepared parts, and the record of edits that a paused search reads.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Priced, Whole};
use crate::{Cell, Maze};

/// So many of the latest edits are remembered.
const REMEMBERED: usize = 256;

/// A change that has been made to the grid or the costs.
#[derive(Clone, Copy)]
pub(crate) enum Edit {
    Open {
        cell: Cell,
        open: bool,
    },
    /// One cell's units.
    Cost {
        cell: Cell,
        old: u64,
        new: u64,
    },
    /// One cell's cost, and with it the units of all.
    Scale {
        cell: Cell,
    },
}

/// One state of one maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    maze: u64,
    edits: u64,
}

#[derive(Default)]
pub(super) struct History {
    /// Tells this maze from all others. It is drawn when first asked for.
    identity: OnceLock<u64>,
    edits: u64,
    latest: VecDeque<Cell>,
}

impl Maze {
    pub(crate) fn revision(&self) -> Revision {
        static MAZES: AtomicU64 = AtomicU64::new(0);
        let History { identity, edits, .. } = &self.prepared().history;
        let maze = *identity.get_or_init(|| MAZES.fetch_add(1, Ordering::Relaxed));
        Revision { maze, edits: *edits }
    }

    /// The cells edited since `then`, unless that was another maze or is too long ago.
    pub(crate) fn edited_since(&self, then: Revision) -> Option<impl Iterator<Item = Cell>> {
        let (now, latest) = (self.revision(), &self.prepared().history.latest);
        let count = now.edits.checked_sub(then.edits).filter(|_| now.maze == then.maze)?;
        Some(latest.range(latest.len().checked_sub(count.try_into().ok()?)?..).copied())
    }

    pub(crate) fn follow_edit(&mut self, edit: Edit) {
        let prepared = self.prepared_mut();
        *prepared.priced = Priced::default();
        let (cell, is_easier) = match edit {
            Edit::Open { cell, open } => {
                prepared.open.get_mut().into_iter().for_each(|padded| padded.set(cell, open));
                if let Some(columns) = prepared.columns.get_mut() {
                    columns.set(Cell::new(cell.col, cell.row), open);
                }
                prepared.jump_map.get_mut().into_iter().for_each(|map| map.set(cell, open));
                *prepared.whole = Whole::default();
                (cell, open)
            }
            Edit::Cost { cell, old, new } => {
                if !prepared.cost_range.get_mut().is_some_and(|range| range.follow(old, new)) {
                    prepared.cost_range.take();
                }
                (cell, new < old)
            }
            Edit::Scale { cell } => {
                prepared.cost_range.take();
                prepared.history = History::default();
                (cell, true)
            }
        };
        let History { identity, edits, latest } = &mut prepared.history;
        if identity.get().is_some() {
            latest.drain(..latest.len().saturating_sub(REMEMBERED - 1));
            latest.push_back(cell);
            *edits += 1;
        }
        if let Some(Some(mut landmarks)) = prepared.landmarks.take()
            && let Some(open) = self.prepared().open.get()
            && landmarks.follow_edit(&self.terrain_on(open), self.units_in_one(), cell, is_easier)
        {
            self.prepared_mut().landmarks = OnceLock::from(Some(landmarks));
        }
    }
}
