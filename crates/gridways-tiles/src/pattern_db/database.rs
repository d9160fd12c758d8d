//! One set of tables in memory, and how it is built.

use std::sync::{Arc, OnceLock};

use gridways_core::internal::{Budget, Halt};

use super::automaton::Ties;
use super::bytes::Bytes;
use super::key::Key;
use super::partition::{Partitions, View};
use super::pattern::Pattern;
use super::ranking::Space;
use super::retrograde::{Meter, Sweeper};
use super::{Automaton, Placement, TableSet};
use crate::{Size, Stop};

/// Few runs are longer than they need be, so the automaton for counting is small, and not stored.
const COUNTING_RUNS: usize = 20_000;

/// The groups of a table set, each with the numbering of its entries.
pub(crate) struct Shape {
    pub(crate) key: Key,
    pub(crate) groups: Vec<(u32, Arc<Space>)>,
}

impl Shape {
    pub(crate) fn new(key: Key, budget: &Budget) -> Result<Self, Halt> {
        let mut shape = Self { key, groups: Vec::new() };
        for home in Partitions::new(key).groups {
            let tiles = home.count_ones();
            let space = match shape.groups.iter().find(|(_, space)| space.tiles == tiles) {
                Some((_, space)) => space.clone(),
                None => {
                    shape.require(Space::bytes(key.size, tiles), "holding", budget)?;
                    Arc::new(Space::new(key.size, tiles)?)
                }
            };
            shape.groups.push((home, space));
            budget.check()?;
        }
        Ok(shape)
    }

    fn spaces(&self) -> impl Iterator<Item = &Space> {
        self.groups.iter().map(|(_, space)| &**space)
    }

    /// Refuses work that needs the tables and `extra` bytes, if that is too much.
    pub(crate) fn require(&self, extra: u64, verb: &str, budget: &Budget) -> Result<(), Halt> {
        let Key { size, set, .. } = self.key;
        let tables: usize = self.spaces().map(Space::table_bytes).sum();
        let numbering = self.spaces().map(|space| Space::bytes(size, space.tiles)).max();
        let bytes = tables as u64 + numbering.unwrap_or(0) + extra;
        Ok(budget.require(bytes, &format!("{verb} the {set} tables for {size}"))?)
    }

    /// How many runs of moves the automaton examines.
    fn max_runs(&self) -> usize {
        match (self.key.set, self.key.size.cells()) {
            (_, ..=12) => 2_000,
            (TableSet::Small, _) => 100_000,
            (TableSet::Large, _) => 2_500_000,
        }
    }

    pub(crate) fn build(self, budget: &Budget) -> Result<Database, Halt> {
        let for_runs = self.max_runs() as u64 * Automaton::BYTES_PER_RUN;
        let scratch = self.spaces().map(Sweeper::bytes).fold(for_runs, u64::max);
        self.require(scratch, "building", budget)?;
        let entries =
            |space: &Space| space.cohorts() as u64 * (1..=space.tiles.into()).product::<u64>();
        let total = self.spaces().map(entries).sum();
        let meter = Meter { budget, done: 0.into(), total };
        budget.report("building tables", 0, Some(total))?;

        let automaton = Automaton::new(self.key.size, Ties::KeepFirst, self.max_runs(), budget)?;
        let mut tables = Vec::new();
        for alike in self.groups.chunk_by(|a, b| Arc::ptr_eq(&a.1, &b.1)) {
            let sweeper = Sweeper::new(&alike[0].1, budget)?;
            for (home, _) in alike {
                tables.push(sweeper.table(*home, self.key.blank, &meter)?);
            }
        }
        Ok(self.fill(automaton, tables))
    }

    pub(crate) fn fill(self, automaton: Automaton, tables: Vec<Bytes>) -> Database {
        let patterns = self.groups.into_iter().zip(tables);
        Database {
            key: self.key,
            views: Partitions::new(self.key).views,
            patterns: patterns.map(|((home, space), bits)| Pattern { space, home, bits }).collect(),
            automaton,
            counting: OnceLock::new(),
        }
    }
}

/// Tables for an upright board whose tiles are named by their home cells.
pub(crate) struct Database {
    pub(crate) key: Key,
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) views: Vec<View>,
    /// Lets the first of the shortest solutions through.
    pub(crate) automaton: Automaton,
    counting: OnceLock<Automaton>,
}

impl Database {
    pub(crate) fn size(&self) -> Size {
        self.key.size
    }

    /// Each group's placement and distance, in a position given as each place's tile's home.
    pub(crate) fn locate(
        &self,
        view: &View,
        homes: &[u32],
    ) -> impl Iterator<Item = (Placement, u32)> {
        let (homes, goal) = (view.symmetry.position(homes), self.key.blank);
        let blank = homes.iter().position(|&home| home as usize == goal).expect("there is a blank");
        view.groups.iter().map(move |&group| self.patterns[group].locate(&homes, blank, goal))
    }

    /// An automaton that lets every shortest solution through.
    pub(crate) fn counting_automaton(&self, budget: &Budget) -> Result<&Automaton, Stop> {
        if let Some(automaton) = self.counting.get() {
            return Ok(automaton);
        }
        let automaton = Automaton::new(self.key.size, Ties::KeepAll, COUNTING_RUNS, budget)?;
        Ok(self.counting.get_or_init(|| automaton))
    }

    pub(crate) fn table_bytes(&self) -> u64 {
        self.patterns.iter().map(|pattern| pattern.bits.len() as u64).sum()
    }
}
