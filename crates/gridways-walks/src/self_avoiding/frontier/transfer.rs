//! The transfer matrix of a strip, which counts the walks on boards of every length.
//!
//! The cells are decided one *slice* at a time, where a slice is a line across the strip. Away from
//! the two ends all slices are alike, so each one maps the frontier's states to the next states in
//! the same way. That map T is found once. The count on a board with k such slices is then
//! `head` · T^k · `tail`, where `head` counts the ways to reach each state from the near end, and
//! `tail` the ways to finish it at the far end.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use gridways_core::internal::{Budget, Checkpoint, ErrorExt, Halt};

use super::circuit::Circuit;
use super::plan::{Plan, Step};
use super::state::State;
use super::{estimate, with_state_words};
use crate::algebra::Ring;
use crate::graph::adjacency::Adjacency;
use crate::model::strip::Strip;
use crate::self_avoiding::instance::Instance;
use crate::{Error, ErrorCode, Stop, UBig};

/// The number of the extra state that stands for the finished walks. It leads only to itself.
const FINISHED: u32 = 0;

/// A strip is refused at once if this share of [`estimate::states`] does not fit in memory. The
/// shares measured on strips, without a limit on the moves, were 0.028 or more.
const LEAST_SHARE_OF_ESTIMATE: f64 = 0.02;

/// How the slices of a strip are divided between its ends.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) strip: Strip,
    /// The most slices that one move advances.
    pub(crate) reach: i64,
    /// The slices before the first one that repeats.
    pub(crate) head: i64,
    /// The slices after the last one that repeats.
    pub(crate) tail: i64,
}

impl Layout {
    /// The length of the board with no repeating slice.
    pub(crate) fn short(self) -> i64 {
        self.head + self.tail
    }

    /// The length of a board whose far end has no effect on its first repeating slice.
    pub(crate) fn long(self) -> i64 {
        self.short() + 2 * self.reach + 2
    }
}

pub(crate) struct Transfer {
    head: Vec<UBig>,
    slice: Circuit,
    tail: Vec<UBig>,
}

impl Transfer {
    /// `short` and `long` are the boards of the two lengths of `layout`.
    pub(crate) fn new(
        layout: Layout,
        [short, long]: [&Instance; 2],
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let (short, mut long) =
            (Sweep::new(short, layout, budget)?, Sweep::new(long, layout, budget)?);
        long.plan.forget_far_end();
        let words = short.plan.state_words().max(long.plan.state_words());
        let mut builder = Builder {
            layout,
            short: &short,
            long: &long,
            budget,
            checkpoint: Checkpoint::new(budget, "finding the frontier's states", None),
            expanded: 0,
        };
        Ok(with_state_words!(words, builder.build())?)
    }

    /// A bound on the order of the linear recurrence of [`terms`](Self::terms).
    pub(crate) fn order(&self) -> usize {
        self.slice.rank_bound() + 1
    }

    /// The estimated nanoseconds and bytes for `count` terms, and the bits of the last one.
    pub(crate) fn cost(&self, count: usize, is_exact: bool) -> (f64, f64, f64) {
        let bits = if is_exact { self.slice.growth() * count as f64 } else { 0.0 };
        let addition = if is_exact { 15.0 + bits / 256.0 } else { 2.0 };
        let numbers = (self.slice.values() + count) as f64;
        let additions = count as f64 * (self.slice.additions() + self.head.len()) as f64;
        (additions * addition, numbers * (32.0 + bits / 8.0), bits)
    }

    /// The counts on the boards with 0, 1, …, `count` − 1 repeating slices.
    pub(crate) fn terms<R: Ring>(
        &self,
        ring: &R,
        count: usize,
        budget: &Budget,
    ) -> Result<Vec<R::Value>, Stop> {
        let reached = self.head.iter().enumerate().filter(|(_, ways)| !ways.is_zero());
        let head: Vec<_> = reached.map(|(state, ways)| (state, ring.large(ways))).collect();
        let mut values: Vec<_> = self.tail.iter().map(|ways| ring.large(ways)).collect();
        let mut checkpoint = Checkpoint::new(budget, "counting", Some(count as u64));
        let mut terms = Vec::with_capacity(count);
        for done in 0..count as u64 {
            if done > 0 {
                self.slice.apply(ring, &mut values, &mut |work| checkpoint.spend(work, done))?;
            }
            let mut term = R::Value::default();
            head.iter()
                .for_each(|(state, ways)| ring.add_product(&mut term, ways, &values[*state]));
            terms.push(term);
        }
        Ok(terms)
    }
}

/// The plan that decides a board's cells slice by slice.
struct Sweep {
    plan: Plan,
    /// The cell of each step, as its coordinates along and across the strip. They are sorted.
    cells: Vec<(i64, i64)>,
}

impl Sweep {
    fn new(instance: &Instance, layout: Layout, budget: &Budget) -> Result<Self, Halt> {
        let cell = |&node: &u32| layout.strip.along_and_across(instance.points[node as usize]);
        let mut order: Vec<u32> = instance.nodes().collect();
        order.sort_by_key(cell);
        let states = estimate::states(instance, &order).ok_or_else(|| {
            let message = "this board is too wide for a transfer matrix; use a narrower <<board>>";
            Error::new(ErrorCode::MemoryLimit, message)
        })?;
        let share = if instance.limits_length() { 0.0 } else { LEAST_SHARE_OF_ESTIMATE };
        let fewest = share * states.into_iter().fold(0.0, f64::max);
        let bytes = 40.0 * fewest * f64::from(layout.strip.width) + 600.0 * order.len() as f64;
        budget.require(bytes as u64, "the transfer matrix of a board this wide")?;
        let plan = Plan::new(instance, &order).ok_or(Stop::Memory)?;
        Ok(Self { plan, cells: order.iter().map(cell).collect() })
    }

    /// The number of steps before this slice.
    fn steps_before(&self, slice: i64) -> usize {
        self.cells.partition_point(|cell| cell.0 < slice)
    }

    /// For each slot of the frontier before `slice`, the slot of the corresponding cell in
    /// `other`. `image` gives the slice of that cell.
    fn slots_in(&self, other: &Self, slice: i64, image: impl Fn(i64) -> i64) -> Vec<u8> {
        let mut slots = vec![0; self.plan.slots];
        // A slot is reused, so it belongs to the next cell to be decided that has it.
        for place in (self.steps_before(slice)..self.cells.len()).rev() {
            let (along, across) = self.cells[place];
            if let Ok(there) = other.cells.binary_search(&(image(along), across)) {
                let slot = self.plan.steps[place].cell.slot;
                slots[usize::from(slot)] = other.plan.steps[there].cell.slot;
            }
        }
        slots
    }
}

/// The states between two steps, numbered from 1 in the order in which they are found.
#[derive(Default)]
struct States<const K: usize> {
    numbers: HashMap<State<K>, u32, FixedState>,
    /// The last ones found, whose successors are not listed yet.
    pending: Vec<State<K>>,
}

impl<const K: usize> States<K> {
    fn number(&mut self, state: State<K>) -> u32 {
        let next = self.numbers.len() as u32 + 1;
        *self.numbers.entry(state).or_insert_with(|| {
            self.pending.push(state);
            next
        })
    }

    /// Includes room for the table to double once.
    fn bytes(&self) -> u64 {
        (3 * self.numbers.capacity() * (8 * K + 6) + self.pending.capacity() * 8 * K) as u64
    }
}

/// The lists of successors of one step, with only that of [`FINISHED`] so far.
fn new_lists() -> Adjacency {
    let mut lists = Adjacency::new();
    lists.push_with_repeats(&[FINISHED]);
    lists
}

struct Builder<'a> {
    layout: Layout,
    short: &'a Sweep,
    long: &'a Sweep,
    budget: &'a Budget<'a>,
    checkpoint: Checkpoint<'a>,
    expanded: u64,
}

impl Builder<'_> {
    fn build<const K: usize>(&mut self) -> Result<Transfer, Stop> {
        let (states, mut head) = self.head::<K>()?;
        let (states, steps) = self.slice(states)?;
        let tail = self.tail(states, steps.iter().map(Adjacency::bytes).sum())?;
        head.resize(tail.len(), UBig::ZERO);
        let slice = Circuit::new(&steps, tail.iter().map(|ways| !ways.is_zero()), self.budget)?;
        Ok(Transfer { head, slice, tail })
    }

    /// Appends the successors of each of `states` to `lists`. They are numbered by `next`, after
    /// their cells have been moved to `new_slots`. `held` is the bytes in use elsewhere.
    fn expand<const K: usize>(
        &mut self,
        states: &[State<K>],
        (plan, step): (&Plan, &Step),
        (next, new_slots): (&mut States<K>, Option<&[u8]>),
        lists: &mut Adjacency,
        held: u64,
    ) -> Result<(), Stop> {
        let mut list = Vec::new();
        for state in states {
            list.clear();
            state.expand(plan, step, |successor, _| match successor {
                None => list.push(FINISHED),
                Some(state) if state.is_viable(plan, step) => {
                    list.push(
                        next.number(new_slots.map_or(state, |slots| state.moved(slots, plan))),
                    );
                }
                Some(_) => {}
            });
            lists.push_with_repeats(&list);
            self.budget.fits(held + size_of_val(states) as u64 + next.bytes() + lists.bytes())?;
            self.expanded += 1;
            self.checkpoint.spend(64, self.expanded)?;
        }
        Ok(())
    }

    /// The states before the first repeating slice, and the ways to reach each.
    fn head<const K: usize>(&mut self) -> Result<(States<K>, Vec<UBig>), Stop> {
        let (plan, mut states) = (&self.long.plan, States::default());
        states.number(State::first(plan));
        let mut ways = vec![UBig::ZERO, UBig::ONE];
        for step in &plan.steps[..self.long.steps_before(self.layout.head)] {
            let (before, mut lists) = (std::mem::take(&mut states).pending, new_lists());
            self.expand(&before, (plan, step), (&mut states, None), &mut lists, 0)?;
            let mut next = vec![UBig::ZERO; states.pending.len() + 1];
            for (state, ways) in (0..).zip(&ways) {
                lists[state].iter().for_each(|&successor| next[successor as usize] += ways);
            }
            ways = next;
        }
        Ok((states, ways))
    }

    /// Repeats the slice until no new state appears. Returns all the states between two slices,
    /// and the lists of successors for each step of the slice.
    fn slice<const K: usize>(
        &mut self,
        first: States<K>,
    ) -> Result<(Vec<State<K>>, Vec<Adjacency>), Stop> {
        let (long, Layout { head, reach, .. }) = (self.long, self.layout);
        let steps = &long.plan.steps[long.steps_before(head)..long.steps_before(head + 1)];
        // The frontier moves back by one slice, except for its cells at the far end.
        let back = long.slots_in(long, head + 1, |along| along - i64::from(along <= head + reach));
        let mut layers = vec![first];
        layers.resize_with(steps.len(), States::default);
        let (mut lists, mut between) = (vec![new_lists(); steps.len()], Vec::new());
        while !layers[0].pending.is_empty() {
            between.extend(&layers[0].pending);
            for (place, step) in steps.iter().enumerate() {
                let states = std::mem::take(&mut layers[place].pending);
                // The other tables are not growing, and need no room to double.
                let held = layers
                    .iter()
                    .map(|it| it.bytes() / 3)
                    .chain(lists.iter().map(Adjacency::bytes));
                let (held, after) = (held.sum(), (place + 1) % steps.len());
                let next = (&mut layers[after], (after == 0).then_some(&back[..]));
                self.expand(&states, (&long.plan, step), next, &mut lists[place], held)?;
            }
        }
        Ok((between, lists))
    }

    /// The ways to finish [`FINISHED`], and then each of `states`, on the tail's slices.
    fn tail<const K: usize>(
        &mut self,
        mut states: Vec<State<K>>,
        mut held: u64,
    ) -> Result<Vec<UBig>, Stop> {
        let (short, layout) = (self.short, self.layout);
        let is_near = |along| along < layout.head + layout.reach;
        let image =
            |along| if is_near(along) { along } else { along + layout.short() - layout.long() };
        let slots = self.long.slots_in(short, layout.head, image);
        states.iter_mut().for_each(|state| *state = state.moved(&slots, &short.plan));
        let mut steps = Vec::new();
        for step in &short.plan.steps[short.steps_before(layout.head)..] {
            let (mut next, mut lists) = (States::default(), new_lists());
            self.expand(&states, (&short.plan, step), (&mut next, None), &mut lists, held)?;
            (states, held) = (next.pending, held + lists.bytes());
            steps.push(lists);
        }
        let mut ways = vec![UBig::ZERO; states.len() + 1];
        ways[FINISHED as usize] = UBig::ONE;
        while let Some(lists) = steps.pop() {
            ways =
                lists.iter().map(|list| list.iter().map(|&it| &ways[it as usize]).sum()).collect();
            self.budget.check()?;
        }
        Ok(ways)
    }
}
