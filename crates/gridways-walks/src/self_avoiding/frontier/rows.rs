//! States with their counts: packed into bytes between steps, and summed in a hash table within one.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::plan::Plan;
use super::state::State;
use crate::algebra::Modulus;
use crate::{Stop, UBig};

/// A sequence of rows ends with this many spare bytes, so that any field can be read as a word.
const PADDING: usize = 8;

/// How a row is packed. The state's codes come first, with no unused bits. Then come the count's
/// words, lowest first. The highest is stored as its number of bytes and then those bytes.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    code_bits: usize,
    state_bytes: usize,
    pub(super) count_words: usize,
}

impl Packing {
    pub(super) fn new<const K: usize>(plan: &Plan) -> Self {
        let (code_bits, codes) = match plan.lengths {
            Some(_) => (8, 8 * K),
            None => (State::<K>::largest_code(plan).ilog2() as usize + 1, plan.slots),
        };
        Self { code_bits, state_bytes: (code_bits * codes).div_ceil(8), count_words: 1 }
    }

    /// Appends a row, and returns how many bytes that allocated.
    #[inline]
    pub(super) fn push<const K: usize>(
        self,
        rows: &mut Vec<u8>,
        state: State<K>,
        count: &[u64],
    ) -> usize {
        let (start, capacity) = (rows.len(), rows.capacity());
        let room = self.state_bytes + 8 * count.len() + 1 + PADDING;
        if capacity - start < room {
            // Doubling would leave a third of the memory unused.
            rows.reserve_exact((start / 4).max(16 * room));
        }
        for (word, offset) in
            state.words().into_iter().zip((0..self.state_bytes).step_by(self.code_bits))
        {
            rows.truncate(start + offset);
            rows.extend_from_slice(&self.squeeze(word).to_le_bytes());
        }
        rows.truncate(start + self.state_bytes);
        let (lower, top) = (&count[..count.len() - 1], count[count.len() - 1]);
        if !lower.is_empty() {
            rows.resize(rows.len() + 8 * lower.len(), 0);
            let fields = rows[start + self.state_bytes..].as_chunks_mut().0;
            fields.iter_mut().zip(lower).for_each(|(field, word)| *field = word.to_le_bytes());
        }
        let unused = (top | 1).leading_zeros() as usize / 8;
        rows.push(8 - unused as u8);
        rows.extend_from_slice(&top.to_le_bytes());
        rows.truncate(rows.len() - unused);
        rows.capacity() - capacity
    }

    /// Ends a sequence of rows.
    pub(super) fn finish(rows: &mut Vec<u8>) {
        if !rows.is_empty() {
            rows.extend_from_slice(&[0; PADDING]);
        }
    }

    /// Calls `take` with the state and the count of each of the finished `rows`.
    #[inline]
    pub(super) fn each<const K: usize>(
        self,
        mut rows: &[u8],
        mut take: impl FnMut(State<K>, &[u64]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut count = vec![0; self.count_words];
        while rows.len() > PADDING {
            let state = std::array::from_fn(|place| {
                let offset = place * self.code_bits;
                let bytes = self.state_bytes.saturating_sub(offset).min(self.code_bits);
                if bytes == 0 { 0 } else { self.spread(read(&rows[offset..], bytes)) }
            });
            let lower;
            (lower, rows) = rows[self.state_bytes..].split_at(8 * (self.count_words - 1));
            let fields = lower.as_chunks().0;
            count
                .iter_mut()
                .zip(fields)
                .for_each(|(word, field)| *word = u64::from_le_bytes(*field));
            let bytes = usize::from(rows[0]);
            (count[self.count_words - 1], rows) = (read(&rows[1..], bytes), &rows[1 + bytes..]);
            take(State::from_words(state), &count)?;
        }
        Ok(())
    }

    /// Closes the gaps between the eight codes of a word: between pairs, then fours, then halves.
    #[inline]
    fn squeeze(self, mut word: u64) -> u64 {
        for (codes, low_halves) in STAGES {
            word = word & low_halves | (word & !low_halves) >> (codes * (8 - self.code_bits));
        }
        word
    }

    /// Undoes [`squeeze`](Self::squeeze).
    #[inline]
    fn spread(self, mut word: u64) -> u64 {
        for (codes, low_halves) in STAGES.into_iter().rev() {
            let lowest_bits = low_halves & !(low_halves << 1);
            let stays = (lowest_bits << (codes * self.code_bits)) - lowest_bits;
            word = word & stays | (word & !stays) << (codes * (8 - self.code_bits));
        }
        word
    }
}

/// The stages of `squeeze`, which split a word into groups of 2, 4 and then 8 bytes. Each gives the
/// number of codes in half a group, and a mask of the low half of every group.
const STAGES: [(usize, u64); 3] =
    [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0x0000_0000_ffff_ffff)];

/// The number in the first 1 to 8 `bytes` of `rows`.
#[inline]
fn read(rows: &[u8], bytes: usize) -> u64 {
    let word = rows.first_chunk().expect("rows are padded");
    u64::from_le_bytes(*word) & u64::MAX >> (64 - 8 * bytes)
}

/// The count that `words` hold, lowest first.
pub(super) fn number(words: &[u64]) -> UBig {
    UBig::from_le_bytes(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
}

/// Sums the counts of equal states. It keeps the states in the order of their arrival, in which
/// neighbours tend to go to the same bucket.
pub(super) struct Table<const K: usize> {
    /// A hash table with linear probing. Each entry is a place in `states` plus 1, or 0 if empty.
    places: Vec<u32>,
    states: Vec<State<K>>,
    counts: Vec<u64>,
    count_words: usize,
    modulus: Option<Modulus>,
}

impl<const K: usize> Table<K> {
    /// The least number of hash table entries per stored state. A sparse table seldom needs a second
    /// probe.
    const SPARSITY: usize = 4;

    pub(super) fn new(count_words: usize, modulus: Option<Modulus>) -> Self {
        Self { places: vec![0; 16], states: Vec::new(), counts: Vec::new(), count_words, modulus }
    }

    /// The memory in use, with room for the table to double once.
    pub(super) fn bytes(&self) -> u64 {
        3 * (4 * self.places.capacity() + 8 * (K * self.states.capacity() + self.counts.capacity()))
            as u64
    }

    /// The entry that holds `state`, or the empty one where it belongs.
    #[inline]
    fn entry(&self, state: &State<K>) -> usize {
        let mask = self.places.len() - 1;
        let mut entry = FixedState::with_seed(0).hash_one(state) as usize & mask;
        while self.places[entry] != 0 && self.states[self.places[entry] as usize - 1] != *state {
            entry = (entry + 1) & mask;
        }
        entry
    }

    /// `count` may be a word shorter than the table's.
    #[inline]
    pub(super) fn add(&mut self, state: State<K>, count: &[u64]) {
        let word = |place: usize| count.get(place).copied().unwrap_or(0);
        let entry = self.entry(&state);
        let Some(place) = (self.places[entry] as usize).checked_sub(1) else {
            self.states.push(state);
            match *count {
                [only] => self.counts.push(only),
                _ => self.counts.extend_from_slice(count),
            }
            self.counts.extend((count.len() < self.count_words).then_some(0));
            self.places[entry] = self.states.len() as u32;
            if Self::SPARSITY * self.states.len() > self.places.len() {
                self.grow();
            }
            return;
        };
        let sums = &mut self.counts[place * self.count_words..][..self.count_words];
        if let Some(modulus) = self.modulus {
            sums[0] = modulus.fold(sums[0] + count[0]);
        } else {
            let mut carry = false;
            for (place, sum) in sums.iter_mut().enumerate() {
                (*sum, carry) = sum.carrying_add(word(place), carry);
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.places = vec![0; 2 * self.places.len()];
        for (place, state) in (1..).zip(&self.states) {
            let entry = self.entry(state);
            self.places[entry] = place;
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (State<K>, &[u64])> {
        self.states.iter().copied().zip(self.counts.chunks_exact(self.count_words))
    }

    /// Empties the table. It shrinks if it was far larger than its states needed.
    pub(super) fn clear(&mut self) {
        let needed = (4 * Self::SPARSITY * (self.states.len() + 1)).next_power_of_two();
        self.places.truncate(needed);
        self.places.fill(0);
        self.states.clear();
        self.counts.clear();
    }
}
