//! One set of tables in memory, and how it is built.

use std::sync::{Arc, OnceLock};

use gridways_core::internal::{Budget, Halt};

use super::automaton::Ties;
use super::bytes::Bytes;
use super::key::Key;
use super::partition::{Partitions, View};
use super::pattern::Pattern;
use super::ranking::Ranking;
use super::retrograde::{BuildProgress, TableBuilder};
use super::{Automaton, Placement, TableSet};
use crate::{Size, Stop};

/// How many runs the automaton for counting examines. It may prune only runs that have a shorter
/// equivalent. Those are rare, so a small automaton is enough, and it is not saved in the file.
const COUNTING_RUNS: usize = 20_000;

/// The groups of tiles in a set of tables: each group's home cells, and the ranking of its
/// placements.
pub(crate) struct TableLayout {
    pub(crate) key: Key,
    pub(crate) groups: Vec<(u32, Arc<Ranking>)>,
}

impl TableLayout {
    pub(crate) fn new(key: Key, budget: &Budget) -> Result<Self, Halt> {
        let mut layout = Self { key, groups: Vec::new() };
        for home in Partitions::new(key).groups {
            let tiles = home.count_ones();
            let ranking = match layout.groups.iter().find(|(_, ranking)| ranking.tiles == tiles) {
                Some((_, ranking)) => ranking.clone(),
                None => {
                    layout.require(Ranking::bytes(key.size, tiles), "holding", budget)?;
                    Arc::new(Ranking::new(key.size, tiles)?)
                }
            };
            layout.groups.push((home, ranking));
            budget.check()?;
        }
        Ok(layout)
    }

    fn rankings(&self) -> impl Iterator<Item = &Ranking> {
        self.groups.iter().map(|(_, ranking)| &**ranking)
    }

    /// Refuses the work if the tables and `extra` more bytes do not fit the memory limit.
    pub(crate) fn require(&self, extra: u64, verb: &str, budget: &Budget) -> Result<(), Halt> {
        let Key { size, set, .. } = self.key;
        let tables: usize = self.rankings().map(Ranking::table_bytes).sum();
        let numbering = self.rankings().map(|ranking| Ranking::bytes(size, ranking.tiles)).max();
        let bytes = tables as u64 + numbering.unwrap_or(0) + extra;
        Ok(budget.require(bytes, &format!("{verb} the {set} tables for {size}"))?)
    }

    /// How many runs of moves the automaton examines.
    fn max_runs(&self) -> usize {
        match (self.key.set, self.key.size.cells()) {
            (_, ..=12) => 2_000,
            (TableSet::Small, _) => 100_000,
            (TableSet::Large | TableSet::Huge, _) => 2_500_000,
        }
    }

    pub(crate) fn build(self, budget: &Budget) -> Result<Database, Halt> {
        let for_runs = self.max_runs() as u64 * Automaton::BYTES_PER_RUN;
        let scratch = self.rankings().map(TableBuilder::bytes).fold(for_runs, u64::max);
        self.require(scratch, "building", budget)?;
        let entries = |ranking: &Ranking| {
            ranking.cohorts() as u64 * (1..=ranking.tiles.into()).product::<u64>()
        };
        let total = self.rankings().map(entries).sum();
        let progress = BuildProgress::start(self.key.set, total, budget)?;

        let automaton = Automaton::new(self.key.size, Ties::KeepFirst, self.max_runs(), budget)?;
        let mut tables = Vec::new();
        for alike in self.groups.chunk_by(|a, b| Arc::ptr_eq(&a.1, &b.1)) {
            let builder = TableBuilder::new(&alike[0].1, budget)?;
            for (home, _) in alike {
                tables.push(builder.table(*home, self.key.blank, &progress)?);
            }
        }
        Ok(self.fill(automaton, tables))
    }

    pub(crate) fn fill(self, automaton: Automaton, tables: Vec<Bytes>) -> Database {
        let patterns = self.groups.into_iter().zip(tables);
        let placements = |set| Partitions::new(Key { set, ..self.key }).placements(self.key.size);
        let large = placements(TableSet::Large);
        Database {
            large_placements: Some(large).filter(|&large| large > placements(self.key.set)),
            key: self.key,
            views: Partitions::new(self.key).views,
            patterns: patterns
                .map(|((home, ranking), bits)| Pattern { ranking, home, bits })
                .collect(),
            automaton,
            counting: OnceLock::new(),
        }
    }
}

/// Tables for a board in canonical orientation, whose tiles are named by their homes.
pub(crate) struct Database {
    pub(crate) key: Key,
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) views: Vec<View>,
    /// Prunes redundant moves, but never the first of the shortest solutions.
    pub(crate) automaton: Automaton,
    counting: OnceLock<Automaton>,
    /// The number of placements in the large set, if it has more. A search never moves on to the
    /// huge set, which gains too little to repay its building.
    pub(crate) large_placements: Option<u64>,
}

impl Database {
    pub(crate) fn size(&self) -> Size {
        self.key.size
    }

    /// Each group's placement and distance. `homes` gives, for each place, the home of the tile
    /// there.
    pub(crate) fn locate(
        &self,
        view: &View,
        homes: &[u32],
    ) -> impl Iterator<Item = (Placement, u32)> {
        let (homes, goal) = (view.symmetry.position(homes), self.key.blank);
        let blank = homes.iter().position(|&home| home as usize == goal).expect("there is a blank");
        view.groups.iter().map(move |&group| self.patterns[group].locate(&homes, blank, goal))
    }

    /// An automaton that prunes none of the shortest solutions.
    pub(crate) fn counting_automaton(&self, budget: &Budget) -> Result<&Automaton, Stop> {
        if let Some(automaton) = self.counting.get() {
            return Ok(automaton);
        }
        let automaton = Automaton::new(self.key.size, Ties::KeepAll, COUNTING_RUNS, budget)?;
        Ok(self.counting.get_or_init(|| automaton))
    }
}
