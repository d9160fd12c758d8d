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
/// An end is `END + 2 × its mate's slot`, plus 1 where a one-way segment begins.
const END: u8 = 2;

/// A byte for each of `8 × K` slots.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State<const K: usize>([[u8; 8]; K]);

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
    pub(super) fn from_words(words: &[u64]) -> Self {
        Self(std::array::from_fn(|place| words[place].to_le_bytes()))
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
        let far_end = |slot| self.get(slot).checked_sub(END).map_or(slot, |code| code / 2);
        let (first, last) = (far_end(from), far_end(to));
        self.set(from, INTERIOR);
        self.set(to, INTERIOR);
        if first != to {
            self.set(first, END + 2 * last + u8::from(one_way));
            self.set(last, END + 2 * first);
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
                let moves =
                    choice.entry.iter().chain(&choice.exit).filter(|it| Some(it.slot) != plan.hub);
                let length = (state.length() + moves.count()) as u32;
                state.0[K - 1][8 - LENGTH_BYTES..].copy_from_slice(&length.to_le_bytes());
            }
            if !closes || state.is_one_walk(plan, step) {
                take((!closes).then_some(state), choice);
            }
        };
        let code = self.get(cell);
        if code == INTERIOR || code == UNVISITED && !plan.is_tour {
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
            && plan.hub.is_none_or(|hub| self.get(hub) == INTERIOR)
            && (!plan.is_tour || inner == step.cells_left + usize::from(plan.hub.is_some()))
            && plan.lengths.as_ref().is_none_or(|lengths| lengths.contains(&self.length()))
    }

    /// False if, after `step`, some cell needs more moves than it has free neighbours, or the walk
    /// cannot get its length.
    #[inline]
    pub(super) fn is_viable(&self, plan: &Plan, step: &Step) -> bool {
        if let Some(lengths) = &plan.lengths {
            let ends = self.0.as_flattened()[..plan.slots].iter().filter(|&&code| code >= END);
            // Joining the segments takes at least one more move for each. The hub's two moves do
            // not count towards the length.
            let least = (ends.count() / 2).saturating_sub(2 * usize::from(plan.hub.is_some()));
            if self.length() + least > *lengths.end()
                || self.length() + step.cells_left < *lengths.start()
            {
                return false;
            }
        }
        step.constrained.iter().all(|cell| {
            let needs = match cell.slot.map_or(UNVISITED, |slot| self.get(slot)) {
                UNVISITED => 2 * usize::from(plan.is_tour),
                INTERIOR => 0,
                _ => 1,
            };
            let free = cell.slots.iter().filter(|&&slot| self.get(slot) != INTERIOR).count();
            free + cell.beyond >= needs
        })
    }
}
