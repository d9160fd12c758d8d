//! Chooses the views to search one board with, where a set of tables has many.
//!
//! Every view costs a look-up for each node that reaches it, and which views prune well depends on
//! the board. So the views are tried on a sample of positions like those that the search will meet,
//! and are chosen one at a time, each to prune the most beside those before it.

use gridways_core::internal::{Random, SizeExt};

use crate::Move;
use crate::pattern_db::{Database, View};

/// A set with up to this many views uses them all.
const FEW_VIEWS: usize = 6;
/// How many views are chosen from a set that has more. Further ones prune less than they cost.
const CHOSEN_VIEWS: usize = 5;
/// A board with a lower estimate takes less time to solve than to sample, so it gets the first views.
const MIN_ESTIMATE: u32 = 60;
const SAMPLES: usize = 96;
/// A sample is up to this many moves from the board.
const MAX_DEPTH: usize = 32;

/// The views to use, the best first. `homes` gives, for each place, the home of the tile there.
pub(super) fn choose<'a>(database: &'a Database, homes: &[u32], blank: usize) -> Vec<&'a View> {
    let estimate =
        |view: &View, homes: &[u32]| database.locate(view, homes).map(|it| it.1).sum::<u32>();
    if database.views.len() <= FEW_VIEWS || estimate(&database.views[0], homes) < MIN_ESTIMATE {
        return database.views.iter().take(FEW_VIEWS).collect();
    }
    let mut random = Random::new(0);
    let sample = |number| descend(database, homes, blank, 1 + number % MAX_DEPTH, &mut random);
    let samples: Vec<Vec<u32>> = (0..SAMPLES).map(sample).collect();
    let estimates = |view| samples.iter().map(|homes| estimate(view, homes)).collect::<Vec<_>>();
    let mut candidates: Vec<_> =
        database.views.iter().map(|view| (view, estimates(view))).collect();
    // `best` holds each sample's greatest estimate in the views that are chosen.
    let (mut chosen, mut best) = (Vec::new(), vec![0; SAMPLES]);
    while chosen.len() < CHOSEN_VIEWS {
        let total =
            |at: &usize| best.iter().zip(&candidates[*at].1).map(|(a, b)| a.max(b)).sum::<u32>();
        let next = (0..candidates.len())
            .max_by_key(|at| (total(at), candidates[*at].1.iter().sum::<u32>()));
        let (view, estimates) = candidates.remove(next.unwrap_or(0));
        best.iter_mut().zip(estimates).for_each(|(best, estimate)| *best = estimate.max(*best));
        chosen.push(view);
    }
    chosen
}

/// The position after `length` random moves. As in a search, most bring a tile nearer its home.
fn descend(
    database: &Database,
    homes: &[u32],
    mut blank: usize,
    length: usize,
    random: &mut Random,
) -> Vec<u32> {
    let (size, mut homes, mut previous) = (database.size(), homes.to_vec(), blank);
    let distance = |place: usize, home: u32| {
        let (cell, home) = (size.cell(place), size.cell(home as usize));
        cell.row.abs_diff(home.row) + cell.col.abs_diff(home.col)
    };
    for _ in 0..length {
        let places = Move::ALL.into_iter().filter_map(|step| step.neighbour(size, blank));
        let is_detour = |at: usize| distance(blank, homes[at]) > distance(at, homes[at]);
        let next = places
            .filter(|&at| at != previous)
            .min_by_key(|&at| random.below(8) + 5 * u64::from(is_detour(at)));
        let Some(next) = next else { break };
        homes.swap(blank, next);
        (previous, blank) = (blank, next);
    }
    homes
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::LimitsExt;

    use super::*;
    use crate::internal::BoardExt;
    use crate::pattern_db::{Key, TableLayout};
    use crate::testing::shuffled;
    use crate::{Limits, Size, TableSet};

    /// Among copies of a view that ignores most tiles, the views that use them all are chosen first.
    #[test]
    fn the_strongest_views_are_chosen() {
        let (key, limits) =
            (Key { size: Size::new(5, 5), blank: 0, set: TableSet::Small }, Limits::new());
        let layout = TableLayout::new(key, &limits.start()).unwrap();
        let mut database = layout.build(&limits.start()).unwrap();
        let symmetry = database.views[0].symmetry;
        database.views.extend((0..8).map(|_| View { symmetry, groups: vec![0] }));
        let board = (0..).map(|seed| shuffled(5, 5, seed)).find(|it| it.tiles()[0] == 24).unwrap();
        let chosen = choose(&database, board.tiles(), board.blank());
        let groups: Vec<usize> = chosen.iter().map(|view| view.groups.len()).collect();
        assert_eq!(groups, [5, 5, 1, 1, 1]);
    }
}
