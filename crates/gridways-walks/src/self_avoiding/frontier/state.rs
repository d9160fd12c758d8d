//! The state of the frontier, and how deciding one more cell changes it.
//!
//! The decided moves form segments of a cycle. Each cell of the frontier has a *slot*, one byte,
//! which says whether the cell is unvisited, inside a segment, or an end of one. For an end, it
//! also gives the slot of the other end, its *mate*. This is Knuth's mate table (The Art of
//! Computer Programming, 7.1.4).

use std::hash::{Hash, Hasher};

use super::plan::{LENGTH_BYTES, Link, Plan, Step};

const UNVISITED: u8 = 0;
const INTERIOR: u8 = 1;
/// An end is `END + its mate's slot`. If some moves are one-way, it is `END + 2 × that slot`, plus
/// 1 where the segment begins.
const END: u8 = 2;

/// A byte for each of `8 × K` slots.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State<const K: usize>([[u8; 8]; K]);

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// The moves into and out of a step's cell that the step adds.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    pub(super) entry: Option<Link>,
    pub(super) exit: Option<Link>,
}

impl<const K: usize> Hash for State<K> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.words().into_iter().for_each(|word| hasher.write_u64(word));
    }
}

impl<const K: usize> State<K> {
    /// The state before the first step. The walk's two ends are joined by an extra edge, so that a
    /// finished walk is a cycle.
    pub(super) fn first(plan: &Plan) -> Self {
        let mut state = Self([[UNVISITED; 8]; K]);
        if let Some([last, first]) = plan.closing_edge {
            state.join(last, first, plan.one_way);
        }
        state
    }

    /// A mask for [`degrees`](Self::degrees) of the slots that `step` leaves alone.
    pub(super) fn untouched_by(step: &Step, plan: &Plan) -> Self {
        let mut mask = Self([[0; 8]; K]);
        (0..plan.slots as u8).for_each(|slot| mask.set(slot, END));
        step.entries.iter().chain(&step.exits).for_each(|link| mask.set(link.slot, 0));
        mask.set(step.cell.slot, 0);
        mask
    }

    /// The state with its mates forgotten: each slot in `mask` says only whether it is unvisited,
    /// interior or an end.
    #[inline]
    pub(super) fn degrees(mut self, mask: &Self) -> Self {
        for (code, &most) in self.0.as_flattened_mut().iter_mut().zip(mask.0.as_flattened()) {
            *code = most.min(*code);
        }
        self
    }

    #[inline]
    pub(super) fn words(&self) -> [u64; K] {
        self.0.map(u64::from_le_bytes)
    }

    #[inline]
    pub(super) fn from_words(words: [u64; K]) -> Self {
        Self(words.map(u64::to_le_bytes))
    }

    /// No slot has a greater code.
    pub(super) fn largest_code(plan: &Plan) -> usize {
        usize::from(END) + (plan.slots << usize::from(plan.one_way)) - 1
    }

    /// The number of cells at which a segment ends.
    #[inline]
    pub(super) fn ends(&self, plan: &Plan) -> usize {
        self.0.as_flattened()[..plan.slots].iter().filter(|&&code| code >= END).count()
    }

    /// One bit for each slot, which is set where its code is not `code`.
    #[inline]
    fn slots_without(&self, code: u8) -> u128 {
        self.words().into_iter().rev().fold(0, |slots, word| {
            let (differences, low_seven) = (word ^ (LOW_BITS * u64::from(code)), 0x7f * LOW_BITS);
            let is_nonzero =
                (((differences & low_seven) + low_seven) | differences) >> 7 & LOW_BITS;
            // The product gathers the eight bits in its top byte.
            slots << 8 | u128::from(is_nonzero.wrapping_mul(0x0102_0408_1020_4080) >> 56)
        })
    }

    #[inline]
    fn get(&self, slot: u8) -> u8 {
        self.0.as_flattened()[usize::from(slot) % (8 * K)]
    }

    #[inline]
    fn set(&mut self, slot: u8, code: u8) {
        self.0.as_flattened_mut()[usize::from(slot) % (8 * K)] = code;
    }

    fn length(&self) -> usize {
        (u64::from_le_bytes(self.0[K - 1]) >> 32) as usize
    }

    /// The number of moves once those of `choice` are added. The hub's moves do not count.
    #[inline]
    pub(super) fn length_after(&self, plan: &Plan, choice: Choice) -> usize {
        let moves = choice.entry.iter().chain(&choice.exit);
        self.length() + moves.filter(|it| Some(it.slot) != plan.hub).count()
    }

    /// The same state with the cell of each slot moved to the slot that `slots` gives for it.
    pub(super) fn moved(self, slots: &[u8], plan: &Plan) -> Self {
        let (mut moved, shift) = (self, u8::from(plan.one_way));
        moved.0.as_flattened_mut()[..slots.len()].fill(UNVISITED);
        for (&code, &slot) in self.0.as_flattened().iter().zip(slots) {
            match code {
                UNVISITED => {}
                INTERIOR => moved.set(slot, INTERIOR),
                _ => moved.set(
                    slot,
                    END + (slots[usize::from((code - END) >> shift)] << shift) + (code & shift),
                ),
            }
        }
        moved
    }

    /// Whether the cell in `slot` can take one more move: into it if `entering`, and else out of
    /// it.
    #[inline]
    fn accepts(&self, slot: u8, entering: bool, one_way: bool) -> bool {
        let code = self.get(slot);
        code != INTERIOR && (!one_way || code == UNVISITED || (code & 1 == 1) == entering)
    }

    /// Adds a move that both cells accept. Returns whether it closes a cycle.
    #[inline]
    fn join(&mut self, from: u8, to: u8, one_way: bool) -> bool {
        let shift = u8::from(one_way);
        let far_end = |slot| self.get(slot).checked_sub(END).map_or(slot, |code| code >> shift);
        let (first, last) = (far_end(from), far_end(to));
        self.set(from, INTERIOR);
        self.set(to, INTERIOR);
        if first != to {
            self.set(first, END + (last << shift) + shift);
            self.set(last, END + (first << shift));
        }
        first == to
    }

    /// Calls `take` for each way to choose the moves between the step's cell and later cells. It
    /// passes the next state, or `None` if that choice finishes a walk.
    #[inline]
    pub(super) fn expand(
        self,
        plan: &Plan,
        step: &Step,
        mut take: impl FnMut(Option<Self>, Choice),
    ) {
        let (cell, one_way) = (step.cell.slot, plan.one_way);
        let mut finish = |mut state: Self, closes: bool, choice: Choice| {
            state.set(cell, UNVISITED);
            if plan.lengths.is_some() {
                let length = state.length_after(plan, choice) as u32;
                state.0[K - 1][8 - LENGTH_BYTES..].copy_from_slice(&length.to_le_bytes());
            }
            if !closes || state.is_one_walk(plan, step) {
                take((!closes).then_some(state), choice);
            }
        };
        let code = self.get(cell);
        if code == INTERIOR || code == UNVISITED && !step.is_required {
            finish(self, false, Choice::default());
        }
        let may_exit = |link: &&Link| self.accepts(link.slot, true, one_way);
        if code >= END && self.accepts(cell, false, one_way) {
            for &exit in step.exits.iter().filter(may_exit) {
                let mut state = self;
                let closes = state.join(cell, exit.slot, one_way);
                finish(state, closes, Choice { entry: None, exit: Some(exit) });
            }
        } else if code != INTERIOR {
            for (place, &entry) in step.entries.iter().enumerate() {
                if !self.accepts(entry.slot, false, one_way) {
                    continue;
                }
                let mut entered = self;
                let closes = entered.join(entry.slot, cell, one_way);
                if code != UNVISITED {
                    finish(entered, closes, Choice { entry: Some(entry), exit: None });
                    continue;
                }
                // Two-way moves have no direction, so each pair is taken in one order.
                let exits = &step.exits[if one_way { 0 } else { place + 1 }..];
                for &exit in exits.iter().filter(may_exit).filter(|exit| exit.slot != entry.slot) {
                    let mut state = entered;
                    let closes = state.join(cell, exit.slot, one_way);
                    finish(state, closes, Choice { entry: Some(entry), exit: Some(exit) });
                }
            }
        }
    }

    /// Whether the cycle that has just closed is a valid walk: no other segment is left, and it
    /// meets the conditions on ends, length and tours.
    fn is_one_walk(&self, plan: &Plan, step: &Step) -> bool {
        let codes = &self.0.as_flattened()[..plan.slots];
        let inner = codes.iter().filter(|&&code| code == INTERIOR).count();
        codes.iter().all(|&code| code < END)
            && plan.hub.iter().chain(&step.awaited).all(|&slot| self.get(slot) == INTERIOR)
            && (!plan.is_tour || inner == step.cells_left + usize::from(plan.hub.is_some()))
            && plan.lengths.as_ref().is_none_or(|lengths| lengths.contains(&self.length()))
    }

    /// False if, after `step`, some cell needs more moves than it has free neighbours, or the walk
    /// cannot get its length.
    #[inline]
    pub(super) fn is_viable(&self, plan: &Plan, step: &Step) -> bool {
        if let Some(lengths) = &plan.lengths {
            // Joining the segments takes at least one more move for each. The hub's two moves do
            // not count towards the length.
            let least = (self.ends(plan) / 2).saturating_sub(2 * usize::from(plan.hub.is_some()));
            if self.length() + least > *lengths.end()
                || self.length() + step.cells_left < *lengths.start()
            {
                return false;
            }
        }
        let is_free = self.slots_without(INTERIOR);
        let needs = [2 * u8::from(plan.is_tour), 0, 1];
        // It does not stop at the first failure, since that branch would often be mispredicted.
        step.constrained.iter().fold(true, |is_viable, cell| {
            let code = cell.slot.map_or(UNVISITED, |slot| self.get(slot));
            let free = is_free & cell.slots;
            let up_to_two = u8::from(free != 0) + u8::from(free & free.wrapping_sub(1) != 0);
            is_viable & (up_to_two + cell.beyond >= needs[usize::from(code.min(END))])
        })
    }
}
