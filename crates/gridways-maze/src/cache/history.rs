//! The latest edits of a maze, from which a paused search learns whether it can go on.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use gridways_core::Cell;

/// How many edits are remembered.
const REMEMBERED: usize = 256;

/// One state of one maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    maze: u64,
    edits: u64,
}

#[derive(Default)]
pub(crate) struct History {
    /// A number that no other maze has. It is taken when a revision is first asked for, and edits
    /// are recorded from then on.
    identity: OnceLock<u64>,
    edits: u64,
    latest: VecDeque<Cell>,
}

impl History {
    pub(crate) fn revision(&self) -> Revision {
        static MAZES: AtomicU64 = AtomicU64::new(0);
        let maze = *self.identity.get_or_init(|| MAZES.fetch_add(1, Ordering::Relaxed));
        Revision { maze, edits: self.edits }
    }

    /// The cells edited since `then`, unless that was another maze or is too long ago.
    pub(crate) fn edited_since(&self, then: Revision) -> Option<impl Iterator<Item = Cell>> {
        let (now, latest) = (self.revision(), &self.latest);
        let count = now.edits.checked_sub(then.edits).filter(|_| now.maze == then.maze)?;
        Some(latest.range(latest.len().checked_sub(count.try_into().ok()?)?..).copied())
    }

    pub(super) fn record(&mut self, cell: Cell) {
        if self.identity.get().is_some() {
            self.latest.drain(..self.latest.len().saturating_sub(REMEMBERED - 1));
            self.latest.push_back(cell);
            self.edits += 1;
        }
    }
}
