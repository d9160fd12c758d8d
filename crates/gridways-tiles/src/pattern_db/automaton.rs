//! An automaton that prunes redundant sequences of moves (Taylor and Korf, 1993).
//!
//! A *run* is a sequence of moves from a given cell. It is redundant if a shorter run has the same
//! effect, or if an equally long one does that comes earlier in the order `UDLR`. The first of the
//! shortest solutions contains no redundant run, since replacing that run would give a shorter or
//! an earlier solution. The runs are found by a breadth-first search from every cell of the real
//! board, so its edges are respected.

use std::collections::HashSet;

use gridways_core::internal::Budget;

use super::MAX_CELLS;
use super::bytes::prefetch;
use crate::{Move, Size, Stop};

/// Which of several runs with the same length and effect are allowed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ties {
    KeepFirst,
    /// So that every shortest solution survives.
    KeepAll,
}

/// For each state, the state after each move. The start state for a blank at place `p` is `p`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Automaton {
    next: Vec<[u32; 4]>,
}

/// A run that contains no redundant run.
struct Run {
    /// For each move, the index of this run extended by that move, or [`Automaton::REJECT`].
    longer: [u32; 4],
    /// The index of this run without its last move.
    prefix: u32,
    /// The index of this run without its first move.
    suffix: u32,
    /// Whether this run is a prefix of a redundant one, and so needs a state of its own.
    is_state: bool,
}

/// For each place, the place where its tile was before the run. The blank has [`BLANK_MARK`] set.
type Effect = [u8; MAX_CELLS];
const BLANK_MARK: u8 = 0x80;

impl Automaton {
    /// The next "state" of a move that is redundant or leaves the board.
    pub(crate) const REJECT: u32 = u32::MAX;

    /// About the most memory that [`new`](Self::new) takes for each run.
    pub(crate) const BYTES_PER_RUN: u64 = 150;

    /// Finds the redundant runs, shortest first. It stops at the length where the number of runs
    /// examined would be likely to pass `max_runs`.
    pub(crate) fn new(
        size: Size,
        ties: Ties,
        max_runs: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (mut runs, mut newest) = (Vec::new(), Vec::new());
        for place in 0..size.cells() {
            let mut effect: Effect = std::array::from_fn(|place| place as u8);
            effect[place] |= BLANK_MARK;
            newest.push((effect, place as u8));
            let none = Self::REJECT;
            runs.push(Run { longer: [none; 4], prefix: none, suffix: none, is_state: true });
        }
        // Each move changes the distance from the start by one. So a new run can only repeat the
        // effect of a run of its own length, or of one that is two moves shorter.
        let (mut shorter, mut current) = (HashSet::new(), newest.iter().map(|n| n.0).collect());
        while !newest.is_empty() && runs.len() + 2 * newest.len() <= max_runs {
            let (mut longer, mut effects) = (Vec::new(), HashSet::with_capacity(2 * newest.len()));
            for (run, (effect, blank)) in (runs.len() - newest.len()..).zip(newest) {
                if run % 4096 == 0 {
                    budget.check()?;
                }
                for step in Move::ALL {
                    let Some(place) = step.neighbour(size, blank.into()) else { continue };
                    let suffix = match runs.get(runs[run].suffix as usize) {
                        Some(suffix) => suffix.longer[step as usize],
                        None => place as u32,
                    };
                    if suffix == Self::REJECT {
                        continue;
                    }
                    let mut effect = effect;
                    effect.swap(blank.into(), place);
                    if shorter.contains(&effect)
                        || !effects.insert(effect) && ties == Ties::KeepFirst
                    {
                        mark_as_state(&mut runs, run);
                    } else {
                        runs[run].longer[step as usize] = runs.len() as u32;
                        let prefix = run as u32;
                        runs.push(Run {
                            longer: [Self::REJECT; 4],
                            prefix,
                            suffix,
                            is_state: false,
                        });
                        longer.push((effect, place as u8));
                    }
                }
            }
            (shorter, current, newest) = (current, effects, longer);
        }
        Ok(Self::from_runs(&runs))
    }

    /// As in the Aho–Corasick matcher, the state is the longest suffix of the moves so far that has
    /// a state of its own.
    fn from_runs(runs: &[Run]) -> Self {
        let (mut states, mut count) = (Vec::with_capacity(runs.len()), 0);
        for run in runs {
            states.push(if run.is_state { count } else { states[run.suffix as usize] });
            count += u32::from(run.is_state);
        }
        let state_of = |run: u32| states.get(run as usize).copied().unwrap_or(Self::REJECT);
        let with_state = runs.iter().filter(|run| run.is_state);
        Self { next: with_state.map(|run| run.longer.map(state_of)).collect() }
    }

    /// The state after each of the four moves.
    #[inline(always)]
    pub(crate) fn after(&self, state: u32) -> [u32; 4] {
        self.next[state as usize]
    }

    /// Prefetches the transitions of `state`.
    #[inline(always)]
    pub(crate) fn prefetch(&self, state: u32) {
        prefetch(self.next.as_ptr().wrapping_add(state as usize));
    }
}

#[cfg(feature = "system")]
impl Automaton {
    pub(crate) fn rows(&self) -> &[[u32; 4]] {
        &self.next
    }

    /// The automaton with these stored transitions. `None` if they name a missing state or lead the
    /// blank off the board.
    pub(crate) fn from_rows(size: Size, next: Vec<[u32; 4]>) -> Option<Self> {
        let neighbours: Vec<_> = (0..size.cells())
            .map(|place| Move::ALL.map(|step| step.neighbour(size, place).map(|to| to as u8)))
            .collect();
        let mut blanks = vec![None; next.len()];
        for place in 0..size.cells() {
            *blanks.get_mut(place)? = Some(place as u8);
        }
        for (state, row) in next.iter().enumerate() {
            for (&target, place) in row.iter().zip(neighbours[usize::from(blanks[state]?)]) {
                if target != Self::REJECT
                    && *blanks.get_mut(target as usize)?.get_or_insert(place?) != place?
                {
                    return None;
                }
            }
        }
        Some(Self { next })
    }
}

/// Gives `run` and all its prefixes a state of their own.
fn mark_as_state(runs: &mut [Run], mut run: usize) {
    while !runs[run].is_state {
        runs[run].is_state = true;
        run = runs[run].prefix as usize;
    }
}
