//! A small hash table that gives each cell a slot, for a search that meets few of a map's cells.

use gridways_core::Cell;

const VACANT: u64 = u64::MAX;

#[derive(Default)]
pub(crate) struct CellTable {
    /// A power of two in length, and never more than half full.
    keys: Vec<u64>,
    shift: u32,
}

impl CellTable {
    /// An empty table of `slots`, a power of two.
    pub(crate) fn with_slots(slots: usize) -> Self {
        Self { keys: vec![VACANT; slots], shift: 64 - slots.ilog2() }
    }

    pub(crate) fn slots(&self) -> usize {
        self.keys.len()
    }

    /// The slot of `cell`, which is inserted if it is not in the table.
    #[inline]
    pub(crate) fn slot(&mut self, cell: Cell) -> u32 {
        let key = u64::from(cell.col) << 32 | u64::from(cell.row);
        let mut slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> self.shift) as usize;
        // A single test for "this key or vacant", since a branch between those two would be
        // mispredicted.
        while (self.keys[slot] ^ key).min(!self.keys[slot]) != 0 {
            slot = (slot + 1) & (self.keys.len() - 1);
        }
        self.keys[slot] = key;
        slot as u32
    }

    /// Use only to clear the whole table. With linear probing, a gap would hide the keys after it.
    #[inline]
    pub(crate) fn vacate(&mut self, slot: u32) {
        self.keys[slot as usize] = VACANT;
    }
}
