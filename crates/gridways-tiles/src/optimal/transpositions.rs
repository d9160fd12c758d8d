//! A transposition table: it prunes a position that the same iteration has reached before.
//!
//! Where several tiles are interchangeable, the blank has many equally short ways among them to the
//! same position. A search without this table would repeat itself for each of those ways.
//!
//! A search skips the moves that undo or extend its last move, and those depend on the way by which
//! it came. That loses nothing: a solution that used such a move could be shortened, and earlier
//! iterations have shown that there is no shorter one.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::subtree::{Keep, Traversal, Visitor};
use crate::UBig;

/// The table takes at most 16 MiB.
const MAX_ENTRIES: u64 = 1 << 20;
/// The bits of an entry that hold its depth. The same bits of a hash choose its slot.
const DEPTH: u128 = u32::MAX as u128;

/// What a tile of `class` on `place` adds to the hash of a position, by XOR (Zobrist, 1970). Two
/// positions are taken as equal if 96 bits of their hashes are.
#[inline]
pub(super) fn hash_of(class: u32, place: usize) -> u128 {
    // The finaliser of SplitMix64.
    let mix = |mut bits: u64| {
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        u128::from(bits ^ bits >> 31)
    };
    let seed = (u64::from(class) << 32 | place as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mix(seed) << 64 | mix(!seed)
}

pub(super) struct Transpositions {
    /// A hash and the least depth at which it was seen. A collision overwrites the older entry.
    entries: Vec<u128>,
    keep: Keep,
    /// When all solutions are wanted: for each position that is on one, its depth and the number of
    /// solutions from there on.
    solved: HashMap<u128, (u32, UBig)>,
}

/// What to do with a position.
pub(super) enum Visit {
    Expand,
    Prune,
    /// Its solutions have been counted before, and there are this many.
    Count(UBig),
}

impl Transpositions {
    pub(super) fn new(traversal: &Traversal, keep: Keep) -> Self {
        let entries = traversal.likely_nodes.clamp(1 << 9, MAX_ENTRIES).next_power_of_two();
        Self { entries: vec![0; entries as usize], keep, solved: HashMap::new() }
    }

    /// Records a position. To find all solutions, the search must be strictly depth-first.
    #[inline]
    pub(super) fn visit(&mut self, hash: u128, depth: u32) -> Visit {
        if !self.solved.is_empty()
            && let Some((solved_at, count)) = self.solved.get(&hash)
        {
            return match self.keep {
                _ if *solved_at < depth => Visit::Prune,
                Keep::Count => Visit::Count(count.clone()),
                Keep::First | Keep::All => Visit::Expand,
            };
        }
        let slot = hash as usize & (self.entries.len() - 1);
        let entry = &mut self.entries[slot];
        if (*entry ^ hash) & !DEPTH == 0 && *entry as u32 <= depth {
            return Visit::Prune;
        }
        *entry = hash & !DEPTH | u128::from(depth);
        Visit::Expand
    }

    /// Records that `count` more solutions pass through `ancestors`, each a hash and a depth.
    pub(super) fn add_solutions(
        &mut self,
        count: &UBig,
        ancestors: impl Iterator<Item = (u128, u32)>,
        visitor: &mut Visitor,
    ) -> ControlFlow<()> {
        if self.keep != Keep::First {
            for (hash, depth) in ancestors {
                self.solved.entry(hash).or_insert((depth, UBig::ZERO)).1 += count;
            }
        }
        visitor.check_memory(160 * self.solved.len() as u64)
    }
}
