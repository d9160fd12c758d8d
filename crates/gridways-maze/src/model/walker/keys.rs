//! Keys, and the doors that they open.

use std::fmt;

use gridways_core::internal::SizeExt;
use gridways_core::{Cell, Size};

use super::rule::{Move, Next, Position, Rule};

/// One kind of key: where such keys lie, and the doors that any one of them opens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// The cells at which the walker gets the key.
    pub cells: Vec<Cell>,
    /// The cells that are walls until then.
    pub doors: Vec<Cell>,
}

/// The bit index for a cell without a key, and for a door whose key is nowhere on the map. It is never
/// set in a state.
const NONE: u8 = 31;
/// Stands for the lock of a cell that is no door. Every walker counts as holding this bit.
const UNLOCKED: u8 = 32;

/// The state has a bit for each kind of key that is held. Kinds that make no difference get no bit.
pub(crate) struct Keys {
    size: Size,
    /// For each cell, the bit of its key, and the bit that opens it.
    cells: Vec<(u8, u8)>,
    kinds: u32,
    needs_all: bool,
}

impl Keys {
    pub(super) fn new(size: Size, keys: &[Key], needs_all: bool) -> Self {
        let (mut cells, mut kinds) = (vec![(NONE, UNLOCKED); size.cells()], 0);
        for key in keys {
            let matters = !key.cells.is_empty() && (needs_all || !key.doors.is_empty());
            let bit = if matters { kinds.min(NONE.into()) as u8 } else { NONE };
            key.cells.iter().for_each(|&cell| cells[size.index(cell)].0 = bit);
            key.doors.iter().for_each(|&cell| cells[size.index(cell)].1 = bit);
            kinds += u32::from(matters);
        }
        Self { size, cells, kinds, needs_all }
    }

    #[inline]
    /// Whether a path may end with these keys.
    pub(crate) fn suffice(&self, held: u32) -> bool {
        !self.needs_all || held.count_ones() == self.kinds
    }

    #[inline(always)]
    pub(crate) fn key_at(&self, cell: Cell) -> u32 {
        1 << self.cells[self.size.index(cell)].0 & !(1 << NONE)
    }
}

impl Rule for Keys {
    fn states(&self) -> u32 {
        2u32.saturating_pow(self.kinds)
    }

    fn start(&self, cell: Cell) -> u32 {
        self.key_at(cell)
    }

    fn step(&self, held: u32, step: &Move) -> Option<Next> {
        Some(Next::state(held | self.key_at(step.to)))
    }

    fn can_stop(&self, held: u32, _: &Position) -> bool {
        self.suffice(held)
    }

    fn has_doors(&self) -> bool {
        true
    }

    #[inline(always)]
    fn closes(&self, held: u32, cell: Cell) -> bool {
        (u64::from(held) | 1 << UNLOCKED) >> self.cells[self.size.index(cell)].1 & 1 == 0
    }

    fn states_before(&self, held: u32, to: Cell) -> Vec<u32> {
        let without = held & !self.key_at(to);
        if without == held { vec![held] } else { vec![without, held] }
    }

    fn demand(&self) -> String {
        "the walker must hold every key".into()
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Keys").field("kinds", &self.kinds).finish_non_exhaustive()
    }
}
