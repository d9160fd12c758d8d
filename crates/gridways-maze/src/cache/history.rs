//! A log of a maze's latest edits. A paused search reads it to decide whether it can resume.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use gridways_core::Cell;

/// How many edits are remembered.
const REMEMBERED: usize = 256;

/// Identifies a maze and how many edits it has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    maze: u64,
    edits: u64,
}

#[derive(Default)]
pub(crate) struct History {
    /// A unique id, assigned by the first call of `revision`. Edits are recorded only after that.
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

    /// The cells edited since `then`. `None` if that revision is of another maze, or is more than
    /// [`REMEMBERED`] edits old.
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
