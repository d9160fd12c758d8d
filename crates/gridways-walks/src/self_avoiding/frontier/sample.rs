//! Unranking: finds the walk that has a given rank, by going back through the layers.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use foldhash::fast::FixedState;
use gridways_core::internal::{Budget, Halt};

use super::layer::Layer;
use super::plan::{HUB, Plan};
use super::rows::number;
use super::state::{Choice, State};
use super::{Frontier, with_state_words};
use crate::{Stop, UBig};

/// Turns ranks, each below the count, into walks.
pub(crate) type Unrank<'a> = &'a dyn Fn(Vec<UBig>) -> Result<Vec<Vec<u32>>, Stop>;

/// A walk that is being rebuilt from its last step backwards.
struct Trace<const K: usize> {
    /// The step that finishes it.
    last_step: usize,
    /// Its state before the earliest step rebuilt so far. `None` until the first one is rebuilt.
    state: Option<State<K>>,
    /// Its rank among the ways to reach that state.
    rank: UBig,
    moves: Vec<(u32, u32)>,
}

impl Frontier<'_> {
    /// Counts the walks and keeps every layer. Then calls `then` with the count and a function that
    /// unranks walks.
    pub(crate) fn with_ranks<T>(
        &self,
        budget: &Budget,
        then: impl FnOnce(UBig, Unrank) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let plan = &self.plan(budget)?;
        let (count, unrank) = with_state_words!(plan.state_words(), self.ranked(plan, budget))?;
        then(count, &unrank)
    }

    #[expect(clippy::type_complexity)]
    fn ranked<'b, const K: usize>(
        &'b self,
        plan: &'b Plan,
        budget: &'b Budget,
    ) -> Result<(UBig, Box<dyn Fn(Vec<UBig>) -> Result<Vec<Vec<u32>>, Stop> + 'b>), Halt> {
        let mut layers = Vec::new();
        let finished = self.sweep::<K>(plan, None, Some(&mut layers), budget)?;
        let finished: Vec<UBig> = finished.iter().map(|walks| walks.values().sum()).collect();
        let count = finished.iter().sum();
        let unrank = move |ranks: Vec<UBig>| {
            let traces = ranks.into_iter().map(|mut rank| {
                let last_step = range_of(&mut rank, finished.iter());
                Trace { last_step, state: None, rank, moves: Vec::new() }
            });
            let mut traces: Vec<Trace<K>> = traces.collect();
            for (place, layer) in layers.iter().enumerate().rev() {
                step_back(&mut traces, layer, (plan, place), budget)?;
            }
            Ok(traces.into_iter().map(|trace| self.walk_of(trace.moves)).collect())
        };
        Ok((count, Box::new(unrank)))
    }

    /// Puts the `moves` of a walk in order. Two-way moves may point either way.
    fn walk_of(&self, mut moves: Vec<(u32, u32)>) -> Vec<u32> {
        let instance = self.instance;
        if !instance.is_closed() {
            moves.extend(instance.from.map(|from| (HUB, from)));
            moves.extend(instance.to.map(|to| (to, HUB)));
        }
        let mut onward = BTreeMap::<u32, Vec<u32>>::new();
        for (from, to) in moves {
            onward.entry(from).or_default().push(to);
            onward.entry(to).or_default().extend(instance.is_two_way().then_some(from));
        }
        let root = onward.keys().next().copied().filter(|_| instance.is_closed()).unwrap_or(HUB);
        let next = |&(before, node): &(u32, u32)| {
            onward[&node]
                .iter()
                .find(|&&next| next != before && next != root)
                .map(|&next| (node, next))
        };
        let cycle = std::iter::successors(Some((root, root)), next).map(|(_, node)| node);
        let mut walk: Vec<u32> = cycle.filter(|&node| node != HUB).collect();
        if !instance.is_closed()
            && (instance.to == Some(walk[0]) || instance.from == walk.last().copied())
        {
            walk.reverse();
        }
        walk
    }
}

/// Splits the ranks into consecutive ranges of the sizes in `shares`, and returns the index of the
/// range that holds `rank`. `rank` becomes the offset within that range.
fn range_of<'a>(rank: &mut UBig, mut shares: impl Iterator<Item = &'a UBig>) -> usize {
    let place = shares.position(|share| {
        let is_past = &*rank >= share;
        if is_past {
            *rank -= share;
        }
        !is_past
    });
    place.expect("a rank is below the sum of the shares")
}

/// Takes each trace back by one step, to one of the states of `layer` that lead to its present
/// state.
fn step_back<const K: usize>(
    traces: &mut [Trace<K>],
    layer: &Layer<K>,
    (plan, place): (&Plan, usize),
    budget: &Budget,
) -> Result<(), Stop> {
    let (step, has_begun) = (&plan.steps[place], |trace: &Trace<K>| trace.last_step >= place);
    let mut sources: HashMap<_, Vec<(State<K>, Choice, UBig)>, FixedState> =
        traces.iter().filter(|it| has_begun(it)).map(|it| (it.state, Vec::new())).collect();
    let buckets: Option<BTreeSet<usize>> =
        sources.keys().map(|state| state.map(|state| layer.bucket_of(state))).collect();
    for bucket in buckets.unwrap_or_else(|| (0..layer.buckets()).collect()) {
        layer.each_row(bucket, |state, count| {
            state.expand(plan, step, |next, choice| {
                if let Some(sources) = sources.get_mut(&next) {
                    sources.push((state, choice, number(count)));
                }
            });
            Ok(())
        })?;
        budget.check()?;
    }
    // The order within a bucket depends on the threads.
    sources.values_mut().for_each(|sources| sources.sort_unstable());
    for trace in traces.iter_mut().filter(|it| has_begun(it)) {
        let sources = &sources[&trace.state];
        let (state, choice, _) = sources[range_of(&mut trace.rank, sources.iter().map(|it| &it.2))];
        trace.state = Some(state);
        trace.moves.extend(choice.entry.map(|entry| (entry.node, step.cell.node)));
        trace.moves.extend(choice.exit.map(|exit| (step.cell.node, exit.node)));
    }
    Ok(())
}
