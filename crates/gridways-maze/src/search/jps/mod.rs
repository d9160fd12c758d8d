//! Jump point search (Harabor and Grastien, 2011): A* over the cells where a wall forces a turn.
//!
//! A cell's successors come from a scan of the [`JumpMap`], or precomputed from a [`JumpGraph`].
//! Scans do not look for the goal. Each expanded cell tests its one canonical path to the goal
//! instead. The ends of links are jump points too.

mod aim;
mod cell_table;
mod graph_builder;
mod hexagons;
mod jump_graph;
mod jump_map;
mod scan;

use gridways_core::internal::Budget;
use gridways_core::{Cell, Stop};

use self::aim::Target;
pub(crate) use self::aim::{Aim, Landmarks};
use self::cell_table::CellTable;
pub(crate) use self::graph_builder::GraphBuilder;
pub(crate) use self::jump_graph::JumpGraph;
pub(crate) use self::jump_map::JumpMap;
use self::scan::{Jump, scan};
use super::queue::Queue;
use crate::graph::BATCH;
use crate::model::direction::START;
use crate::model::{Metric, WholeLength, route};

const BUCKETS_PER_STEP: u32 = 4;
const UNSEEN: u64 = u64::MAX;

/// A path to a jump point.
#[derive(Clone, Copy)]
struct Label {
    length: u64,
    jump: Jump,
    /// The previous label on the path. The start is label 0, and is its own parent.
    parent: u32,
    /// Whether the path comes from there by a link.
    is_link: bool,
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
    targets: Vec<Target>,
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
    pub(crate) aim: Aim<'a>,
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
        let finish = &mut running.finish;
        let has_ended = match (self.graph, self.map.is_shaped()) {
            (Some(_), false) => self.explore::<true, false>(nodes, finish, scratch, touch),
            (None, false) => self.explore::<false, false>(nodes, finish, scratch, touch),
            (Some(_), true) => self.explore::<true, true>(nodes, finish, scratch, touch),
            (None, true) => self.explore::<false, true>(nodes, finish, scratch, touch),
        };
        scratch.running = Some(running);
        let Running { finish, nearest: (nearest, compared), .. } = running;
        if !has_ended? {
            let (metric, count) = (self.aim.metric, scratch.labels.len() as u32);
            let cell = |label| scratch.labels.get(label).jump.cell;
            let candidates = [nearest].into_iter().chain(compared..count);
            let nearest = candidates
                .min_by_key(|&label| {
                    scratch
                        .targets
                        .iter()
                        .map(|goal| self.map.between::<true>(metric, cell(label), goal.0))
                        .min()
                })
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
        let mut is_link = false;
        loop {
            let Label { jump: Jump { cell, .. }, parent, .. } = *scratch.labels.get(label);
            match self.map.bend(cell, to) {
                _ if is_link => route.push(cell),
                // A link may join the two ends of a straight run, so the run's cells are all listed.
                bend if self.map.link_ends.is_some() => {
                    route.extend(route::line(to, bend).chain(route::line(bend, cell)))
                }
                bend => route.extend([bend, cell]),
            }
            if label == 0 {
                break;
            }
            (to, is_link, label) = (cell, scratch.labels.get(label).is_link, parent);
        }
        route.reverse();
        if self.map.axial.is_some() {
            route.iter_mut().for_each(|cell| *cell = self.map.on_map(*cell));
        }
    }

    /// Expands a batch of labels at a time, and collects their relaxations without branching on
    /// which are shorter. True if the search has ended.
    fn explore<const PREPARED: bool, const SHAPED: bool>(
        self,
        mut nodes: u64,
        best: &mut Finish,
        scratch: &mut Scratch,
        mut touch: impl FnMut(Cell),
    ) -> Result<bool, Stop> {
        let Self { map, aim: aim @ Aim { metric, .. }, .. } = self;
        let graph = self.graph.filter(|_| PREPARED);
        // A metric that the compiler knows makes the plain search a little faster.
        let metric = if SHAPED { metric } else { Metric::<u64>::new(map.moves) };
        let aim = aim.with_metric(metric);
        let bits = metric.bucket_bits(BUCKETS_PER_STEP);
        let last_bucket = self
            .max_length
            .map_or(u64::MAX, |steps| ((steps * metric.straight as f64) as u64).coarse(bits));
        let mut finish = *best;
        // One scan can cross the whole map, and each expansion tests every goal, so the interval
        // between checks of the budget depends on both.
        let effort = map.size.cells().max(scratch.targets.len().saturating_mul(1 << 10));
        let interval = ((1 << 30) / effort).clamp(1, 4096);
        let mut unchecked = 0;
        let mut batch = [0; BATCH];
        while nodes > 0 {
            let Scratch { labels, shortest, scanned, relaxations, targets, .. } = scratch;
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
                        && length + aim.heuristic::<SHAPED>(map, targets, cell) >= finish.length
                };
                if is_pruned(&finish) {
                    continue;
                }
                touch(map.on_map(cell));
                let (directions, known) = match graph {
                    Some(graph) if id != 0 => {
                        (graph.after(arrival).0, Some(graph.after(arrival).1))
                    }
                    _ => (map.successors_after(arrival as usize, cell), None),
                };
                for &(goal, ref approaches) in &*targets {
                    if map.has_direct_path::<SHAPED>(cell, directions, goal, approaches) {
                        let length = length + map.between::<SHAPED>(metric, cell, goal);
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
                    let length = length + map.between::<SHAPED>(metric, cell, jump.cell);
                    relaxations[pending] = Label { length, jump, parent: id, is_link: false };
                    pending += usize::from(!PREPARED || length < shortest[jump.slot as usize]);
                }
                if SHAPED && map.is_link_end(cell) {
                    relaxations.truncate(pending);
                    aim.links(map, cell, |cell, link| {
                        let mut jump = [Jump { cell, slot: 0, arrival: 0 }];
                        graph.inspect(|graph| jump_graph::number(graph, map, &mut jump));
                        relaxations.push(Label {
                            length: length + link,
                            jump: jump[0],
                            parent: id,
                            is_link: true,
                        });
                    });
                    pending = relaxations.len();
                }
            }
            if !PREPARED {
                scratch.make_room(pending, self.budget)?;
            }
            let Scratch { labels, shortest, table, relaxations, targets, .. } = scratch;
            for mut label in relaxations[..pending].iter().copied() {
                if !PREPARED {
                    label.jump.slot = table.slot(label.jump.cell);
                }
                let shortest = &mut shortest[label.jump.slot as usize];
                if label.length < *shortest {
                    *shortest = label.length;
                    labels.push(
                        (label.length + aim.heuristic::<SHAPED>(map, targets, label.jump.cell))
                            .coarse(bits),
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
        let (Self { map, aim, .. }, start) = (self, self.map.own(start));
        scratch.targets.clear();
        scratch.targets.extend(
            aim.goals.cells().iter().map(|&goal| (map.own(goal), map.approaches(map.own(goal)))),
        );
        let estimate = match map.is_shaped() {
            true => aim.heuristic::<true>(map, &scratch.targets, start),
            false => aim.heuristic::<false>(map, &scratch.targets, start),
        };
        let bucket = estimate.coarse(aim.metric.bucket_bits(BUCKETS_PER_STEP));
        scratch.clear_slots();
        scratch.labels.restart(bucket);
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
        scratch.labels.push(bucket, Label { length: 0, jump, parent: 0, is_link: false });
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
