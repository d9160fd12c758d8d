//! The tuned form of backtracking, which only counts, for walks that may end anywhere.
//!
//! Of the first moves that are mirror images or rotations of one another, only one is tried, and
//! its walks count several times. The last move of a walk is counted without being made. The
//! prefixes are shared among threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use gridways_core::internal::{Budget, parallel};

use super::instance::Instance;
use crate::model::visits::Visits;
use crate::{Point, Stop};

/// The search recurses once for each move, so longer walks are left to plain backtracking.
const MAX_MOVES: usize = 256;
/// Prefixes are lengthened until there are this many.
const PREFIXES: usize = 1024;
/// How many walks a thread counts between two checks of the limits.
const BETWEEN_CHECKS: u64 = 1 << 18;

/// The image of each node under a symmetry.
type Symmetry = Vec<u32>;

pub(super) struct SymmetricSearch<'a> {
    instance: &'a Instance,
    /// The symmetries of the moves that keep the start in place, including the identity.
    symmetries: Vec<Symmetry>,
}

/// The first cells of some walks.
struct Prefix<'a> {
    nodes: Vec<u32>,
    /// The number of prefixes that it stands for.
    weight: u64,
    /// The symmetries that keep each of its cells in place.
    symmetries: Vec<&'a Symmetry>,
}

impl<'a> SymmetricSearch<'a> {
    /// `None` unless the walks are self-avoiding, short, and have no target.
    pub(super) fn new(instance: &'a Instance) -> Option<Self> {
        let applies = instance.visits == Visits::SelfAvoiding
            && instance.to.is_none()
            && !instance.undirected
            && (2..=MAX_MOVES).contains(&instance.max_moves);
        let symmetries = || (0..8).filter_map(|which| symmetry(instance, which)).collect();
        applies.then(|| Self { instance, symmetries: symmetries() })
    }

    /// Nanoseconds for each move that plain backtracking would try.
    pub(super) fn move_cost(&self) -> f64 {
        2.0 / self.symmetries.len() as f64
    }

    /// The number of walks of each length from 0, or 0 for a length that is not allowed. Ends with
    /// [`Stop::Effort`] after about `effort` walks.
    pub(super) fn count(&self, effort: f64, budget: &Budget) -> Result<Vec<u64>, Stop> {
        let instance = self.instance;
        let mut counts = vec![0; instance.max_moves + 1];
        let symmetries = self.symmetries.iter().collect();
        let mut prefixes = vec![Prefix { nodes: Vec::new(), weight: 1, symmetries }];
        let mut moves = 0;
        loop {
            prefixes = prefixes.iter().flat_map(|prefix| self.extend(prefix)).collect();
            counts[moves] = prefixes.iter().map(|prefix| prefix.weight).sum();
            if prefixes.len() >= PREFIXES || moves + 2 == instance.max_moves {
                break;
            }
            moves += 1;
        }
        let (total, tried) = (prefixes.len() as u64, AtomicU64::new(0));
        let queue = Mutex::new((0..).zip(prefixes));
        let shares = parallel::workers(budget.threads(), || {
            let mut walker = Walker::new(instance);
            let mut share = vec![0; instance.max_moves + 1];
            for (done, prefix) in std::iter::from_fn(|| parallel::lock(&queue).next()) {
                walker.count_after(&prefix.nodes, &|| {
                    let step = BETWEEN_CHECKS * prefix.weight;
                    if tried.fetch_add(step, Ordering::Relaxed) as f64 > effort {
                        return Err(Stop::Effort);
                    }
                    budget.report("trying walks", done, Some(total))
                })?;
                for (sum, count) in share.iter_mut().rev().zip(&mut walker.by_moves_left) {
                    *sum += prefix.weight * std::mem::take(count);
                }
            }
            Ok(share)
        });
        for share in shares {
            counts.iter_mut().zip(share?).for_each(|(sum, count)| *sum += count);
        }
        counts[..instance.min_moves].fill(0);
        Ok(counts)
    }

    /// The prefixes that are one cell longer. Of those that are symmetric, only the least is kept.
    fn extend<'b>(&self, prefix: &Prefix<'b>) -> Vec<Prefix<'b>> {
        let choices: Vec<u32> = match prefix.nodes.last() {
            Some(&head) => self.instance.successors[head].to_vec(),
            None => self.instance.starts().collect(),
        };
        let is_least = |&node: &u32| prefix.symmetries.iter().all(|it| it[node as usize] >= node);
        let longer = |node: u32| {
            let mut symmetries = prefix.symmetries.clone();
            symmetries.retain(|it| it[node as usize] == node);
            // The orbit-stabiliser theorem gives the number of images of `node`.
            let weight = prefix.weight * (prefix.symmetries.len() / symmetries.len()) as u64;
            Prefix { nodes: [&prefix.nodes[..], &[node]].concat(), weight, symmetries }
        };
        let free = choices.into_iter().filter(|node| !prefix.nodes.contains(node));
        free.filter(is_least).map(longer).collect()
    }
}

/// The symmetry of the square with this number, applied to the cells' bounding box. `None` if it
/// does not preserve the cells, the moves and the start.
fn symmetry(instance: &Instance, which: u8) -> Option<Symmetry> {
    let points = &instance.points;
    let cols = || points.iter().map(|point| point.col);
    let corner = Point::new(points.first()?.row, cols().min()?);
    let far = Point::new(points.last()?.row, cols().max()?) - corner;
    let image = |&point: &Point| {
        let Point { row, col } = point - corner;
        let row = if which & 1 == 0 { row } else { far.row - row };
        let col = if which & 2 == 0 { col } else { far.col - col };
        let image = if which & 4 == 0 { Point::new(row, col) } else { Point::new(col, row) };
        Some(points.binary_search(&(corner + image)).ok()? as u32)
    };
    let images: Symmetry = points.iter().map(image).collect::<Option<_>>()?;
    let keeps_moves = |node: u32| {
        let mut ends = instance.successors[node].iter();
        ends.all(|&to| instance.has_move(images[node as usize], images[to as usize]))
    };
    let keeps_start = instance.from.is_none_or(|from| images[from as usize] == from);
    (keeps_start && instance.nodes().all(keeps_moves)).then_some(images)
}

/// One thread's depth-first search.
struct Walker<'a> {
    instance: &'a Instance,
    /// 1 for each node that the walk has not visited, and else 0.
    free: Vec<u8>,
    /// The walks found, by how many moves they fall short of the longest allowed.
    by_moves_left: Vec<u64>,
    /// The walks found since the limits were last checked.
    unchecked: u64,
}

type Check<'a> = &'a dyn Fn() -> Result<(), Stop>;

impl<'a> Walker<'a> {
    fn new(instance: &'a Instance) -> Self {
        let by_moves_left = vec![0; instance.max_moves + 1];
        Self { instance, free: vec![1; instance.len()], by_moves_left, unchecked: 0 }
    }

    /// Counts the walks that continue `prefix`, which leaves at least two moves to make.
    fn count_after(&mut self, prefix: &[u32], check: Check) -> Result<(), Stop> {
        prefix.iter().for_each(|&node| self.free[node as usize] = 0);
        self.search(prefix[prefix.len() - 1], self.instance.max_moves + 1 - prefix.len(), check)?;
        prefix.iter().for_each(|&node| self.free[node as usize] = 1);
        Ok(())
    }

    fn search(&mut self, head: u32, moves_left: usize, check: Check) -> Result<(), Stop> {
        let successors = &self.instance.successors;
        if moves_left == 2 {
            self.count_last_two(head);
            return Ok(());
        } else if self.unchecked >= BETWEEN_CHECKS {
            self.unchecked = 0;
            check()?;
        }
        for &next in &successors[head] {
            if self.free[next as usize] == 1 {
                self.by_moves_left[moves_left - 1] += 1;
                self.unchecked += 1;
                self.free[next as usize] = 0;
                self.search(next, moves_left - 1, check)?;
                self.free[next as usize] = 1;
            }
        }
        Ok(())
    }

    /// Counts the walks of one and of two more moves, without a branch on whether a cell is free.
    #[inline]
    fn count_last_two(&mut self, head: u32) {
        let successors = &self.instance.successors;
        let free = |&node: &u32| u64::from(self.free[node as usize]);
        let (mut one_more, mut two_more) = (0, 0);
        for next in &successors[head] {
            one_more += free(next);
            two_more += free(next) * successors[*next].iter().map(free).sum::<u64>();
        }
        self.by_moves_left[1] += one_more;
        self.by_moves_left[0] += two_more;
        self.unchecked += one_more + two_more;
    }
}
