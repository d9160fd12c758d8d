//! Jump point search (Harabor and Grastien, 2011): A* over the cells where a wall forces a turn.
//!
//! A cell's successors come from a scan of the [`JumpMap`], or precomputed from a [`JumpGraph`].
//! Scans do not look for the goal. Each expanded cell tests its one canonical path to the goal
//! instead.

mod cell_table;
mod graph_builder;
mod jump_graph;
mod jump_map;
mod scan;

use gridways_core::internal::Budget;
use gridways_core::{Cell, Stop};

use self::cell_table::CellTable;
pub(crate) use self::graph_builder::GraphBuilder;
pub(crate) use self::jump_graph::JumpGraph;
pub(crate) use self::jump_map::JumpMap;
use self::scan::{Jump, scan};
use super::queue::Queue;
use crate::graph::{BATCH, Goals};
use crate::model::direction::{self, START};
use crate::model::{Metric, Moves, WholeLength};

const BUCKETS_PER_STEP: u32 = 4;
const UNSEEN: u64 = u64::MAX;

/// A path to a jump point.
#[derive(Clone, Copy)]
struct Label {
    length: u64,
    jump: Jump,
    /// The previous label on the path. The start is label 0, and is its own parent.
    parent: u32,
}

#[derive(Default)]
pub(crate) struct Scratch {
    labels: Queue<Label>,
    /// For each slot, the length of the shortest path to its cell so far.
    shortest: Vec<u64>,
    /// Assigns slots to cells when there is no graph to number them.
    table: CellTable,
    scanned: Vec<Jump>,
    /// The candidate labels from one batch.
    relaxations: Vec<Label>,
    /// [`JumpMap::approaches`] of each goal.
    approaches: Vec<[u32; 4]>,
    /// Set from the beginning of a search until its slots are cleared.
    running: Option<Running>,
}

/// What a search keeps while it pauses, besides its labels.
#[derive(Clone, Copy)]
struct Running {
    uses_table: bool,
    finish: Finish,
    /// The label nearest a goal, and how many labels have been compared with it.
    nearest: (u32, u32),
}

/// One jump point search.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub(crate) map: &'a JumpMap,
    pub(crate) graph: Option<&'a JumpGraph>,
    pub(crate) goals: Goals<'a>,
    /// Past this many labels, the search stops with [`Stop::Effort`].
    pub(crate) max_labels: usize,
    /// The search ends once every path that is left is longer than this many straight steps.
    pub(crate) max_length: Option<f64>,
    pub(crate) budget: &'a Budget<'a>,
}

/// The shortest path to a goal so far.
#[derive(Clone, Copy)]
struct Finish {
    length: u64,
    label: u32,
    goal: Cell,
}

impl Search<'_> {
    /// Whether a goal can be reached. If so, `route` is a shortest path.
    pub(crate) fn run(
        self,
        start: Cell,
        scratch: &mut Scratch,
        route: &mut Vec<Cell>,
        touch: impl FnMut(Cell),
    ) -> Result<bool, Stop> {
        self.begin(start, scratch)?;
        let found = self.advance(u64::MAX, scratch, route, touch);
        scratch.clear_slots();
        Ok(found? == Some(true))
    }

    /// Expands about `nodes` more jump points of the search that has [begun](Self::begin). Gives
    /// whether a goal can be reached, as [`run`](Self::run) does, or `None` if it has paused.
    /// `route` then leads to the jump point nearest a goal.
    pub(crate) fn advance(
        self,
        nodes: u64,
        scratch: &mut Scratch,
        route: &mut Vec<Cell>,
        touch: impl FnMut(Cell),
    ) -> Result<Option<bool>, Stop> {
        let mut running = scratch.running.expect("the search has begun");
        let has_ended = match self.graph {
            Some(_) => self.explore::<true>(nodes, &mut running.finish, scratch, touch),
            None => self.explore::<false>(nodes, &mut running.finish, scratch, touch),
        };
        scratch.running = Some(running);
        let Running { finish, nearest: (nearest, compared), .. } = running;
        if !has_ended? {
            let (metric, count) = (Metric::<u64>::new(self.map.moves), scratch.labels.len() as u32);
            let cell = |label| scratch.labels.get(label).jump.cell;
            let candidates = [nearest].into_iter().chain(compared..count);
            let nearest = candidates
                .min_by_key(|&label| self.goals.heuristic(metric, cell(label)))
                .unwrap_or(0);
            self.walk_back(nearest, cell(nearest), scratch, route);
            scratch.running = Some(Running { nearest: (nearest, count), ..running });
            return Ok(None);
        } else if finish.length != UNSEEN {
            self.walk_back(finish.label, finish.goal, scratch, route);
        }
        Ok(Some(finish.length != UNSEEN))
    }

    /// The route from the start by way of `label` to the cell `to`.
    fn walk_back(self, mut label: u32, mut to: Cell, scratch: &Scratch, route: &mut Vec<Cell>) {
        route.clear();
        route.push(to);
        loop {
            let Label { jump, parent, .. } = *scratch.labels.get(label);
            route.extend([self.map.moves.bend(jump.cell, to), jump.cell]);
            if label == 0 {
                return route.reverse();
            }
            (to, label) = (jump.cell, parent);
        }
    }

    /// Expands a batch of labels at a time, and collects their relaxations without branching on
    /// which are shorter. True if the search has ended.
    fn explore<const PREPARED: bool>(
        self,
        mut nodes: u64,
        best: &mut Finish,
        scratch: &mut Scratch,
        mut touch: impl FnMut(Cell),
    ) -> Result<bool, Stop> {
        let Self { map, goals, .. } = self;
        let graph = self.graph.filter(|_| PREPARED);
        let metric = Metric::<u64>::new(map.moves);
        let bits = metric.bucket_bits(BUCKETS_PER_STEP);
        let last_bucket = self
            .max_length
            .map_or(u64::MAX, |steps| ((steps * metric.straight as f64) as u64).coarse(bits));
        let mut finish = *best;
        // One scan can cross the whole map, and each expansion tests every goal, so the interval
        // between checks of the budget depends on both.
        let effort = map.size.cells().max(goals.cells().len().saturating_mul(1 << 10));
        let interval = ((1 << 30) / effort).clamp(1, 4096);
        let mut unchecked = 0;
        let mut batch = [0; BATCH];
        while nodes > 0 {
            let Scratch { labels, shortest, scanned, relaxations, approaches, .. } = scratch;
            let mut count = 0;
            let bucket = labels.take::<false>(|id, Label { length, jump, .. }| {
                batch[count % BATCH] = id;
                count += usize::from(length == shortest[jump.slot as usize]);
                graph.inspect(|graph| graph.prefetch(jump.arrival));
            });
            if bucket
                .is_none_or(|bucket| bucket > (finish.length - 1).coarse(bits).min(last_bucket))
            {
                return Ok(true);
            }
            let mut pending = 0;
            for &id in &batch[..count] {
                let Label { length, jump: Jump { cell, arrival, .. }, .. } = *labels.get(id);
                let is_pruned = |finish: &Finish| {
                    finish.length != UNSEEN
                        && length + goals.heuristic(metric, cell) >= finish.length
                };
                if is_pruned(&finish) {
                    continue;
                }
                touch(cell);
                let (directions, known) = match graph {
                    Some(graph) if id != 0 => {
                        (graph.after(arrival).0, Some(graph.after(arrival).1))
                    }
                    _ => (map.successors_after(arrival as usize, cell), None),
                };
                for (&goal, approaches) in goals.cells().iter().zip(&*approaches) {
                    if has_direct_path(map, cell, directions, goal, approaches) {
                        let length = length + metric.between(cell, goal);
                        if length < finish.length {
                            finish = Finish { length, label: id, goal };
                            *best = finish;
                        }
                    }
                }
                if is_pruned(&finish) {
                    continue;
                }
                let jumps = known.unwrap_or_else(|| self.scan(cell, directions, scanned));
                if relaxations.len() < pending + jumps.len() {
                    relaxations.resize(2 * (pending + jumps.len()), *labels.get(id));
                }
                for &jump in jumps {
                    let length = length + metric.between(cell, jump.cell);
                    relaxations[pending] = Label { length, jump, parent: id };
                    pending += usize::from(!PREPARED || length < shortest[jump.slot as usize]);
                }
            }
            if !PREPARED {
                scratch.make_room(pending, self.budget)?;
            }
            let Scratch { labels, shortest, table, relaxations, .. } = scratch;
            for mut label in relaxations[..pending].iter().copied() {
                if !PREPARED {
                    label.jump.slot = table.slot(label.jump.cell);
                }
                let shortest = &mut shortest[label.jump.slot as usize];
                if label.length < *shortest {
                    *shortest = label.length;
                    labels.push(
                        (label.length + goals.heuristic(metric, label.jump.cell)).coarse(bits),
                        label,
                    );
                }
            }
            nodes = nodes.saturating_sub(count as u64);
            unchecked += count;
            if unchecked >= interval {
                unchecked = 0;
                self.check(scratch)?;
            }
        }
        Ok(false)
    }

    /// Clears the memory, and starts at `start`.
    pub(crate) fn begin(self, start: Cell, scratch: &mut Scratch) -> Result<(), Stop> {
        let metric = Metric::<u64>::new(self.map.moves);
        let bucket =
            self.goals.heuristic(metric, start).coarse(metric.bucket_bits(BUCKETS_PER_STEP));
        scratch.clear_slots();
        scratch.labels.restart(bucket);
        scratch.approaches.clear();
        scratch.approaches.extend(self.goals.cells().iter().map(|&goal| self.map.approaches(goal)));
        let slot = match self.graph {
            Some(graph) => {
                if scratch.shortest.len() <= graph.slots() {
                    scratch.shortest.resize(graph.slots() + 1, UNSEEN);
                }
                graph.slot(self.map, start).unwrap_or(graph.slots() as u32)
            }
            None => {
                scratch.make_room(1, self.budget)?;
                scratch.table.slot(start)
            }
        };
        scratch.shortest[slot as usize] = 0;
        let jump = Jump { cell: start, slot, arrival: START as u32 };
        scratch.labels.push(bucket, Label { length: 0, jump, parent: 0 });
        let finish = Finish { length: UNSEEN, label: 0, goal: start };
        scratch.running =
            Some(Running { uses_table: self.graph.is_none(), finish, nearest: (0, 1) });
        Ok(())
    }

    #[inline(always)]
    fn scan(self, cell: Cell, directions: u8, scanned: &mut Vec<Jump>) -> &[Jump] {
        scanned.clear();
        scan(self.map, cell, directions, scanned);
        if let Some(graph) = self.graph {
            jump_graph::number(graph, self.map, scanned);
        }
        scanned
    }

    #[cold]
    fn check(self, scratch: &Scratch) -> Result<(), Stop> {
        if scratch.labels.len() > self.max_labels {
            return Err(Stop::Effort);
        }
        self.budget.fits(scratch.labels.bytes() + 16 * scratch.table.slots() as u64)?;
        self.budget.report("searching", scratch.labels.len() as u64, None)
    }
}

impl Scratch {
    /// The labels that the last search made: a measure of its work.
    pub(crate) fn work(&self) -> u64 {
        self.labels.len() as u64
    }

    #[inline]
    fn make_room(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        let wanted = 2 * (self.labels.len() + more);
        if wanted <= self.table.slots() { Ok(()) } else { self.grow(wanted, budget) }
    }

    #[cold]
    fn grow(&mut self, wanted: usize, budget: &Budget) -> Result<(), Stop> {
        let slots = (2 * wanted).next_power_of_two().max(1024);
        if u32::try_from(slots).is_err() {
            return Err(Stop::Memory);
        }
        budget.fits(self.labels.bytes() + 16 * slots as u64)?;
        self.table = CellTable::with_slots(slots);
        self.shortest.clear();
        self.shortest.resize(slots, UNSEEN);
        for label in self.labels.items() {
            label.jump.slot = self.table.slot(label.jump.cell);
            // A cell's later labels are shorter, so the last one written is its best.
            self.shortest[label.jump.slot as usize] = label.length;
        }
        Ok(())
    }

    /// Marks every slot unseen again, in time proportional to the labels of the last search.
    fn clear_slots(&mut self) {
        let Some(Running { uses_table, .. }) = self.running.take() else { return };
        for label in self.labels.items() {
            self.shortest[label.jump.slot as usize] = UNSEEN;
            if uses_table {
                self.table.vacate(label.jump.slot);
            }
        }
    }
}

/// Whether the canonical path to `goal`, which turns at [`Moves::bend`], is clear and starts in one
/// of the `directions`.
#[inline(always)]
fn has_direct_path(
    map: &JumpMap,
    from: Cell,
    directions: u8,
    goal: Cell,
    approaches: &[u32; 4],
) -> bool {
    let (rows, cols) = (from.row.abs_diff(goal.row), from.col.abs_diff(goal.col));
    let (down, right) = (goal.row.cmp(&from.row) as i32, goal.col.cmp(&from.col) as i32);
    let (sweep, swept, ends_in_row, run) = match map.moves {
        Moves::Four => (direction::of_step(down, 0), rows, true, cols),
        Moves::Eight(_) => {
            (direction::of_step(down, right), rows.min(cols), cols > rows, rows.abs_diff(cols))
        }
    };
    let last = if ends_in_row { 2 * usize::from(right < 0) } else { 1 + 2 * usize::from(down < 0) };
    run <= approaches[last]
        && (swept == 0 || directions >> sweep & 1 == 1 && map.is_clear(from, sweep, swept))
}
