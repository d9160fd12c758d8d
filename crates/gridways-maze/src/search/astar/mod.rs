//! A* over single cells (Hart, Nilsson and Raphael, 1968), and Dijkstra's algorithm, which is the
//! same with no heuristic. These are the searches that know about costs. They can pause and resume.

mod field;
mod labels;
mod order;

use gridways_core::internal::{Budget, Halt, SizeExt};
use multiversion::multiversion;

pub(crate) use self::field::{Field, Sources};
pub(super) use self::labels::Labels;
use self::order::Order;
use super::landmarks::Landmarks;
use super::queue::BATCH;
use super::terrain::LengthType;
use super::{CHECK_INTERVAL, Goals, PathDag, Terrain};
use crate::Cell;
use crate::model::direction;
use crate::model::length::Length;

/// Rounding hides the ties between floats, so a way that cannot save this share is not followed.
const NEGLIGIBLE: f64 = 1e-12;

/// A search's memory, for whichever type of length it needs.
#[derive(Default)]
pub(crate) struct Scratch {
    u64: Option<Labels<u64>>,
    u128: Option<Labels<u128>>,
    f64: Option<Labels<f64>>,
}

/// Where the heuristic comes from.
#[derive(Clone, Copy)]
pub(crate) enum Guide<'a> {
    /// Dijkstra's algorithm.
    None,
    /// The distance with no walls, on the cheapest terrain.
    Direct,
    /// The greater of that and the landmarks' bound.
    Landmarks { landmarks: &'a Landmarks, units_in_one: f64 },
}

/// One question.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub(crate) terrain: Terrain<'a>,
    pub(crate) goals: Goals<'a>,
    pub(crate) guide: Guide<'a>,
    pub(crate) budget: &'a Budget<'a>,
}

/// How far one call goes.
#[derive(Clone, Copy)]
struct Extent<L> {
    /// It pauses after about this many expansions.
    nodes: u64,
    /// Whether to go on until each cell of each cheapest path has its length.
    every_tie: bool,
    /// Longer ways are not followed.
    ceiling: Option<L>,
    /// The lengths at the starts lie between these two.
    first: [f64; 2],
}

impl<L> Extent<L> {
    const ONE_PATH: Self =
        Self { nodes: u64::MAX, every_tie: false, ceiling: None, first: [0.0; 2] };
}

/// Runs `$body` with `$labels` of the type that the terrain needs.
macro_rules! with_labels {
    ($length_type:expr, $scratch:expr, |$labels:ident| $body:expr) => {
        match $length_type {
            LengthType::U64 => {
                let $labels = $scratch.u64.get_or_insert_default();
                $body
            }
            LengthType::U128 => {
                let $labels = $scratch.u128.get_or_insert_default();
                $body
            }
            LengthType::F64 => {
                let $labels = $scratch.f64.get_or_insert_default();
                $body
            }
        }
    };
}
use with_labels;

impl Search<'_> {
    /// Starts a new search in `scratch`.
    pub(crate) fn begin(&self, start: Cell, scratch: &mut Scratch) -> Result<(), Halt> {
        with_labels!(self.terrain.length_type(), scratch, |labels| {
            labels.reset(self.terrain.size, false, self.budget)?;
            self.start_at(start, labels);
            Ok(())
        })
    }

    /// Expands about so many more `nodes`, and adds each to `trace`. True if the search has ended.
    pub(crate) fn advance(
        &self,
        nodes: u64,
        scratch: &mut Scratch,
        trace: Option<&mut dyn FnMut(Cell)>,
    ) -> Result<bool, Halt> {
        with_labels!(self.terrain.length_type(), scratch, |labels| {
            explore(
                self,
                Extent { nodes, every_tie: self.terrain.range.has_free_cells, ..Extent::ONE_PATH },
                labels,
                trace,
            )
        })
    }

    /// Whether the search has come to a goal. If so, `route` is the best way that it knows.
    pub(crate) fn route(&self, scratch: &mut Scratch, route: &mut Vec<Cell>) -> bool {
        with_labels!(self.terrain.length_type(), scratch, |labels| {
            let goal = labels.finishes.first();
            goal.inspect(|&&goal| labels.walk_back(goal, &self.terrain, route)).is_some()
        })
    }

    /// The best known way to the cell that seems nearest to a goal.
    pub(crate) fn partial_route(&self, scratch: &mut Scratch, route: &mut Vec<Cell>) {
        with_labels!(self.terrain.length_type(), scratch, |labels| {
            self.walk_to_nearest(labels, route)
        });
    }

    /// Whether the search has reached `cell` or a neighbour, so that an edit there matters to it.
    pub(crate) fn has_come_near(&self, cell: Cell, scratch: &mut Scratch) -> bool {
        let size = self.terrain.size;
        let near = (0..8).map(|way| direction::advance(cell, way, 1)).chain([cell]);
        let mut near = near.filter(|&cell| size.contains(cell));
        with_labels!(self.terrain.length_type(), scratch, |labels| {
            !labels.finishes.is_empty() || near.any(|cell| labels.of(size.index(cell)).is_some())
        })
    }

    /// Sorts the waiting cells anew, after the heuristic has changed.
    pub(crate) fn reorder(&self, scratch: &mut Scratch) {
        with_labels!(self.terrain.length_type(), scratch, |labels| {
            Order::new(self, [0.0; 2], labels.is_careful).requeue(labels)
        });
    }

    /// The cells that the search has expanded so far.
    pub(crate) fn expanded(&self, scratch: &mut Scratch) -> u64 {
        with_labels!(self.terrain.length_type(), scratch, |labels| labels.expanded)
    }

    /// Whether a goal can be reached. If so, `paths` is every cheapest way. The costs are exact.
    pub(crate) fn all_paths(
        &self,
        start: Cell,
        scratch: &mut Scratch,
        paths: &mut PathDag,
    ) -> Result<bool, Halt> {
        self.begin(start, scratch)?;
        match self.terrain.length_type() {
            LengthType::U64 => self.gather(scratch.u64.get_or_insert_default(), start, paths),
            _ => self.gather(scratch.u128.get_or_insert_default(), start, paths),
        }
    }

    fn gather<L: Length + Into<u128>>(
        &self,
        labels: &mut Labels<L>,
        start: Cell,
        paths: &mut PathDag,
    ) -> Result<bool, Halt> {
        explore(self, Extent { every_tie: true, ..Extent::ONE_PATH }, labels, None)?;
        let is_found = !labels.finishes.is_empty();
        if is_found {
            labels.finishes.sort_unstable();
            paths.gather(&self.terrain, labels, start, self.budget)?;
        }
        Ok(is_found)
    }

    fn start_at<L: Length>(&self, start: Cell, labels: &mut Labels<L>) {
        let bucket = Order::new(self, [0.0; 2], false).bucket(L::default(), start);
        labels.queue.restart(bucket);
        labels.start_at(start, L::default(), self.terrain.size, bucket);
    }

    fn walk_to_nearest<L: Length>(&self, labels: &mut Labels<L>, route: &mut Vec<Cell>) {
        let (order, size) = (Order::<L>::new(self, [0.0; 2], false), self.terrain.size);
        let metric = f64::metric(self.terrain.moves, self.terrain.pricing);
        let rank = |&index: &u32| {
            let cell = size.cell(index as usize);
            ((order.heuristic(cell), self.goals.heuristic(metric, cell)), index)
        };
        let (nearest, ranked) = labels.nearest.unwrap_or((labels.reached[0], 0));
        let nearer = |one: (_, u32), other: (_, u32)| if other.0 < one.0 { other } else { one };
        let (_, nearest) = labels.reached[ranked..].iter().map(rank).fold(rank(&nearest), nearer);
        labels.nearest = Some((nearest, labels.reached.len()));
        labels.walk_back(size.cell(nearest as usize), &self.terrain, route);
    }
}

impl<L: Length> Order<'_, L> {
    fn requeue(&self, labels: &mut Labels<L>) {
        labels.queue.reorder(|&(length, cell)| self.bucket(length, cell));
    }
}

/// The search itself. True if it has ended, and false if it has paused.
///
/// Whether a step finds a shorter way cannot be predicted. So cells are taken a batch at a time,
/// their steps are sifted without a branch, and one loop takes those that are left.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn explore<L: Length>(
    search: &Search,
    extent: Extent<L>,
    labels: &mut Labels<L>,
    mut trace: Option<&mut dyn FnMut(Cell)>,
) -> Result<bool, Halt> {
    let Search { terrain, goals, budget, .. } = search;
    let (size, weights) = (terrain.size, terrain.weights::<L>());
    let mut order = Order::new(search, extent.first, labels.is_careful);
    let pause = labels.expanded.saturating_add(extent.nodes);
    let mut checked = labels.expanded;
    let mut batch = [(L::default(), Cell::default()); BATCH];
    let mut improved = [(L::default(), Cell::default(), 0); 8 * BATCH];
    while labels.expanded < pause {
        let mut count = 0;
        let bucket = labels.queue.take::<true>(|_, (length, cell)| {
            batch[count % BATCH] = (length, cell);
            count += usize::from(length == labels.flipped[size.index(cell)].flipped());
        });
        let is_in_time =
            |&bucket: &u64| labels.best.is_none_or(|best| bucket <= order.last_bucket(best));
        let Some(bucket) = bucket.filter(is_in_time) else { return Ok(true) };
        let mut ways = [0; BATCH];
        for (ways, &(length, cell)) in ways.iter_mut().zip(&batch[..count]) {
            let is_pruned = |best: L| {
                let estimate = length + order.heuristic(cell);
                match extent.every_tie {
                    true => estimate > best,
                    false if L::IS_EXACT => estimate >= best,
                    false => estimate >= best * L::from_f64(1.0 - NEGLIGIBLE),
                }
            };
            if labels.best.is_some_and(is_pruned) {
                continue;
            }
            trace.iter_mut().for_each(|trace| trace(cell));
            if goals.contains(cell) {
                if labels.best.replace(length) != Some(length) {
                    labels.finishes.clear();
                }
                labels.finishes.push(cell);
            } else {
                let (here, cols) = (size.index(cell), size.cols as usize);
                *ways =
                    terrain.legal(cell) & weights.improving(length, here, cols, &labels.flipped);
            }
        }
        let (mut left, mut found) = (u128::from_le_bytes(ways), 0);
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            left &= left - 1;
            let ((length, cell), way) = (batch[bit / 8], bit % 8);
            let next = direction::advance(cell, way, 1);
            let length = weights.extend(length, size.index(cell), way, size.index(next));
            if extent.ceiling.is_none_or(|ceiling| length <= ceiling)
                && labels.relax(size.index(next), length, way)
            {
                improved[found % (8 * BATCH)] = (length, next, 0);
                found += 1;
                order.look_ahead(next, way);
            }
        }
        // A loop of its own lets the waits for the landmarks' memory overlap.
        for (length, cell, later) in &mut improved[..found] {
            *later = order.bucket(*length, *cell).max(bucket);
        }
        for &(length, cell, later) in &improved[..found] {
            labels.queue.push(later, (length, cell));
        }
        labels.expanded += count as u64;
        if labels.expanded - checked >= CHECK_INTERVAL {
            checked = labels.expanded;
            budget.fits(labels.bytes())?;
            budget.report("searching", checked, None)?;
        }
        if labels.expanded > labels.reached_count + labels.reached_count / 16 && !labels.is_careful
        {
            labels.is_careful = true;
            order = Order::new(search, extent.first, true);
            order.requeue(labels);
        }
    }
    Ok(false)
}
