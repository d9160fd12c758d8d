//! The states between two steps, each with the number of ways to reach it.
//!
//! A step changes only the degrees of its cell and of that cell's neighbours. So states that differ
//! in any other degree never merge in that step, and can be kept in different buckets. Each bucket
//! is processed on its own, on any thread, with a hash table that fits the CPU's cache, and is then
//! freed.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::fast::FixedState;
use gridways_core::internal::{Budget, parallel};

use super::plan::{Plan, Step};
use super::state::State;
use crate::algebra::Modulus;
use crate::{Stop, UBig};

const STATES_PER_BUCKET: usize = 2048;
const MAX_BUCKETS: usize = 1 << 13;

/// One vector from each thread. Each is a sequence of rows: the words of a state, then the words of
/// its count, lowest first.
type Bucket = Vec<Vec<u64>>;

#[derive(Clone)]
pub(super) struct Layer<const K: usize> {
    buckets: Vec<Bucket>,
    /// Selects the slots whose degrees determine a state's bucket.
    mask: State<K>,
    count_words: usize,
    pub(super) states: usize,
    /// The sum over all states of (the count's highest word + 1). It bounds the counts, and so
    /// shows when they may need another word.
    top_sum: u128,
}

/// The output of one thread.
struct Output {
    rows: Vec<Vec<u64>>,
    finished: UBig,
    top_sum: u128,
}

impl<const K: usize> Layer<K> {
    pub(super) fn first(plan: &Plan) -> Self {
        let state = State::<K>::first(plan);
        let buckets = vec![vec![[&state.words()[..], &[1]].concat()]];
        Self { buckets, mask: state, count_words: 1, states: 1, top_sum: 2 }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.buckets.iter().map(bytes_of).sum()
    }

    pub(super) fn bytes_per_state(&self) -> usize {
        8 * (K + self.count_words)
    }

    pub(super) fn buckets(&self) -> usize {
        self.buckets.len()
    }

    /// The bucket of `state`. It is also the bucket of every state of this layer that can step to
    /// `state`.
    #[inline]
    pub(super) fn bucket_of(&self, state: State<K>) -> usize {
        FixedState::with_seed(1).hash_one(state.degrees(&self.mask)) as usize & (self.buckets() - 1)
    }

    pub(super) fn rows(&self, bucket: usize) -> impl Iterator<Item = (State<K>, &[u64])> {
        rows(&self.buckets[bucket], self.count_words)
    }

    /// The layer after step number `place`, and the number of walks that the step finishes. `held`
    /// is the number of bytes in use elsewhere.
    pub(super) fn advance(
        self,
        (plan, place): (&Plan, usize),
        modulus: Option<Modulus>,
        held: u64,
        budget: &Budget,
    ) -> Result<(Self, UBig), Stop> {
        let step = &plan.steps[place];
        let choices = (step.entries.len() + 1) * (step.exits.len() + 1);
        let may_overflow = modulus.is_none() && (self.top_sum * choices as u128) >> 64 > 0;
        let buckets = (self.states / STATES_PER_BUCKET).next_power_of_two().min(MAX_BUCKETS);
        let mut next = Self {
            buckets: vec![Bucket::new(); buckets],
            mask: State::untouched_by(plan.steps.get(place + 1).unwrap_or(step), plan),
            count_words: self.count_words + usize::from(may_overflow),
            states: 0,
            top_sum: 0,
        };
        let held = AtomicU64::new(held + self.bytes());
        let threads = budget.threads().min(self.buckets().div_ceil(4));
        let queue = Mutex::new(self.buckets.into_iter());
        let shares = parallel::workers(threads, || {
            let mut share =
                Output { rows: vec![Vec::new(); buckets], finished: UBig::ZERO, top_sum: 0 };
            let mut table = Table::new(next.count_words, modulus);
            for bucket in std::iter::from_fn(|| parallel::lock(&queue).next()) {
                for (done, (state, count)) in rows(&bucket, self.count_words).enumerate() {
                    state.expand(plan, step, |state, _| match state {
                        Some(state) => table.add(state, count),
                        None => share.finished += number(count),
                    });
                    if done % STATES_PER_BUCKET == 0 {
                        budget
                            .fits(held.load(Ordering::Relaxed) + threads as u64 * table.bytes())?;
                        budget.check()?;
                    }
                }
                held.fetch_add(next.scatter(&mut table, plan, step, &mut share), Ordering::Relaxed);
                held.fetch_sub(bytes_of(&bucket), Ordering::Relaxed);
            }
            Ok(share)
        });
        let mut finished = UBig::ZERO;
        for share in shares {
            let share: Output = share?;
            finished += share.finished;
            next.top_sum += share.top_sum;
            for (bucket, rows) in next.buckets.iter_mut().zip(share.rows) {
                next.states += rows.len() / (K + next.count_words);
                bucket.push(rows);
            }
        }
        Ok((next, finished))
    }

    /// Moves the viable states of `table` into one thread's rows for these buckets. Returns how
    /// many bytes that allocated.
    fn scatter(&self, table: &mut Table<K>, plan: &Plan, step: &Step, share: &mut Output) -> u64 {
        let (width, mut grown) = (K + self.count_words, 0);
        for (state, place) in table.places.drain().filter(|it| it.0.is_viable(plan, step)) {
            let count = &table.counts[place..][..self.count_words];
            let rows = &mut share.rows[self.bucket_of(state)];
            if rows.len() == rows.capacity() {
                // Doubling would leave a third of the memory unused.
                let more = (rows.len() / width / 4).max(64) * width;
                rows.reserve_exact(more);
                grown += 8 * more as u64;
            }
            rows.extend_from_slice(&state.words());
            rows.extend(count.iter().copied());
            share.top_sum += u128::from(count[count.len() - 1]) + 1;
        }
        table.counts.clear();
        grown
    }
}

fn rows<const K: usize>(
    bucket: &Bucket,
    count_words: usize,
) -> impl Iterator<Item = (State<K>, &[u64])> {
    let rows = bucket.iter().flat_map(move |rows| rows.chunks_exact(K + count_words));
    rows.map(|row| (State::from_words(row), &row[K..]))
}

fn bytes_of(bucket: &Bucket) -> u64 {
    bucket.iter().map(|rows| 8 * rows.capacity() as u64).sum()
}

/// The count that `words` hold, lowest first.
pub(super) fn number(words: &[u64]) -> UBig {
    UBig::from_le_bytes(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
}

/// Sums the counts of equal states.
struct Table<const K: usize> {
    places: HashMap<State<K>, usize, FixedState>,
    counts: Vec<u64>,
    count_words: usize,
    modulus: Option<Modulus>,
}

impl<const K: usize> Table<K> {
    fn new(count_words: usize, modulus: Option<Modulus>) -> Self {
        Self { places: HashMap::default(), counts: Vec::new(), count_words, modulus }
    }

    /// The memory in use, with room for the table to double once.
    fn bytes(&self) -> u64 {
        24 * (self.places.capacity() as u64 * (K as u64 + 2) + self.counts.capacity() as u64)
    }

    /// `count` may be a word shorter than the table's.
    #[inline]
    fn add(&mut self, state: State<K>, count: &[u64]) {
        let end = self.counts.len();
        let place = *self.places.entry(state).or_insert(end);
        let word = |place: usize| count.get(place).copied().unwrap_or(0);
        if place == end {
            self.counts.extend((0..self.count_words).map(word));
        } else if let Some(modulus) = self.modulus {
            self.counts[place] = modulus.fold(self.counts[place] + count[0]);
        } else {
            let mut carry = false;
            for (place, sum) in self.counts[place..][..self.count_words].iter_mut().enumerate() {
                (*sum, carry) = sum.carrying_add(word(place), carry);
            }
        }
    }
}
