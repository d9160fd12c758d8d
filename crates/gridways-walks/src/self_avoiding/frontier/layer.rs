//! The states between two steps, each with the number of ways to reach it.
//!
//! A step changes only the degrees of its cell and of that cell's neighbours. So states that differ
//! in any other degree never merge in that step, and can be kept in different buckets. Each bucket
//! is processed on its own, on any thread, with a hash table that fits the CPU's cache, and is then
//! freed.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::fast::FixedState;
use gridways_core::internal::{Budget, parallel};

use super::plan::{Plan, Step};
use super::rows::{Packing, Table, number};
use super::state::State;
use crate::algebra::Modulus;
use crate::{Stop, UBig};

const STATES_PER_BUCKET: usize = 2048;
const MAX_BUCKETS: usize = 1 << 17;

/// One sequence of packed rows from each thread.
type Bucket = Vec<Vec<u8>>;

#[derive(Clone)]
pub(super) struct Layer<const K: usize> {
    buckets: Vec<Bucket>,
    /// Selects the slots whose degrees determine a state's bucket.
    mask: State<K>,
    packing: Packing,
    pub(super) states: usize,
    /// The sum over all states of (the count's highest word + 1). It bounds the counts, and so
    /// shows when they may need another word.
    top_sum: u128,
}

/// The number of finished walks of each length. If the plan tracks no lengths, all have the length
/// 0. The lengths with no walk may be missing.
pub(super) type Finished = BTreeMap<usize, UBig>;

/// The output of one thread.
#[derive(Default)]
struct Output {
    rows: Vec<Vec<u8>>,
    states: usize,
    finished: Finished,
    top_sum: u128,
}

impl<const K: usize> Layer<K> {
    pub(super) fn first(plan: &Plan) -> Self {
        let (state, packing, mut rows) = (State::first(plan), Packing::new::<K>(plan), Vec::new());
        packing.push(&mut rows, state, &[1]);
        Packing::finish(&mut rows);
        Self { buckets: vec![vec![rows]], mask: state, packing, states: 1, top_sum: 2 }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.buckets.iter().map(bytes_of).sum()
    }

    pub(super) fn bytes_per_state(&self) -> f64 {
        let used: usize = self.buckets.iter().flatten().map(Vec::len).sum();
        // On average, an eighth of each sequence is spare room.
        1.125 * used as f64 / self.states.max(1) as f64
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

    /// Calls `take` with each state of one bucket, and the words of its count.
    pub(super) fn each_row(
        &self,
        bucket: usize,
        mut take: impl FnMut(State<K>, &[u64]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.buckets[bucket].iter().try_for_each(|rows| self.packing.each(rows, &mut take))
    }

    /// The layer after step number `place`, and the walks that the step finishes. `held` is the
    /// number of bytes in use elsewhere.
    pub(super) fn advance(
        self,
        (plan, place): (&Plan, usize),
        modulus: Option<Modulus>,
        held: u64,
        budget: &Budget,
    ) -> Result<(Self, Finished), Stop> {
        let step = &plan.steps[place];
        let choices = (step.entries.len() + 1) * (step.exits.len() + 1);
        let may_overflow = modulus.is_none() && (self.top_sum * choices as u128) >> 64 > 0;
        let buckets = (self.states / STATES_PER_BUCKET).next_power_of_two().min(MAX_BUCKETS);
        let mut next = Self {
            buckets: vec![Bucket::new(); buckets],
            mask: State::untouched_by(plan.steps.get(place + 1).unwrap_or(step), plan),
            packing: self.packing,
            states: 0,
            top_sum: 0,
        };
        next.packing.count_words += usize::from(may_overflow);
        let held = AtomicU64::new(held + self.bytes());
        let threads = budget.threads().min(self.buckets().div_ceil(4));
        let queue = Mutex::new(self.buckets.into_iter());
        let shares = parallel::workers(threads, || {
            let mut share = Output { rows: vec![Vec::new(); buckets], ..Output::default() };
            let (mut table, mut done) = (Table::new(next.packing.count_words, modulus), 0);
            for bucket in std::iter::from_fn(|| parallel::lock(&queue).next()) {
                for rows in &bucket {
                    self.packing.each(rows, |state, count| {
                        if done % STATES_PER_BUCKET == 0 {
                            budget.fits(
                                held.load(Ordering::Relaxed) + threads as u64 * table.bytes(),
                            )?;
                            budget.check()?;
                        }
                        done += 1;
                        state.expand(plan, step, |next, choice| match next {
                            Some(next) => table.add(next, count),
                            None => {
                                let length =
                                    plan.lengths.as_ref().map(|_| state.length_after(plan, choice));
                                *share.finished.entry(length.unwrap_or(0)).or_default() +=
                                    number(count);
                            }
                        });
                        Ok(())
                    })?;
                }
                held.fetch_add(next.scatter(&table, plan, step, &mut share), Ordering::Relaxed);
                held.fetch_sub(bytes_of(&bucket), Ordering::Relaxed);
                table.clear();
            }
            share.rows.iter_mut().for_each(Packing::finish);
            Ok(share)
        });
        let mut finished = Finished::new();
        for share in shares {
            let share: Output = share?;
            for (length, walks) in share.finished {
                *finished.entry(length).or_default() += walks;
            }
            next.top_sum += share.top_sum;
            next.states += share.states;
            next.buckets.iter_mut().zip(share.rows).for_each(|(bucket, rows)| bucket.push(rows));
        }
        Ok((next, finished))
    }

    /// Copies the viable states of `table` into one thread's rows for these buckets. Returns how
    /// many bytes that allocated.
    fn scatter(&self, table: &Table<K>, plan: &Plan, step: &Step, share: &mut Output) -> u64 {
        let mut grown = 0;
        for (state, count) in table.iter().filter(|it| it.0.is_viable(plan, step)) {
            grown += self.packing.push(&mut share.rows[self.bucket_of(state)], state, count);
            share.states += 1;
            share.top_sum += u128::from(count[count.len() - 1]) + 1;
        }
        grown as u64
    }
}

fn bytes_of(bucket: &Bucket) -> u64 {
    bucket.iter().map(|rows| rows.capacity() as u64).sum()
}
