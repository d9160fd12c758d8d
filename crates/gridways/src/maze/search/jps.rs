//! Jump point search (Harabor and Grastien, 2011): A* over the cells where a wall forces a turn.
//!
//! The jump points that a cell sees come from a scan of the [`JumpMap`], or ready made from a
//! [`JumpGraph`]. No scan looks for the goal: each expanded cell tests the one line that leads
//! there.

use super::cell_table::CellTable;
use super::jump_graph::Jump;
use super::length::{Length, Metric};
use super::queue::Queue;
use super::rays::{self, START};
use super::{Goals, JumpGraph, JumpMap};
use crate::limits::Budget;
use crate::maze::Moves;
use crate::{Cell, Stop};

const UNSEEN: u64 = u64::MAX;

/// One way to a jump point.
#[derive(Clone, Copy)]
struct Label {
    length: u64,
    jump: Jump,
    /// The label before this one. The start's is label 0, and its own parent.
    parent: u32,
}

#[derive(Default)]
pub(in crate::maze) struct Scratch {
    labels: Queue<Label>,
    /// The shortest way so far to each slot's cell.
    shortest: Vec<u64>,
    /// Gives the slots when there is no graph.
    table: CellTable,
    scanned: Vec<Jump>,
    approaches: Vec<[u32; 4]>,
}

/// One question.
#[derive(Clone, Copy)]
pub(in crate::maze) struct Search<'a> {
    pub(in crate::maze) map: &'a JumpMap,
    pub(in crate::maze) graph: Option<&'a JumpGraph>,
    pub(in crate::maze) goals: Goals<'a>,
    /// Past this many labels, the search stops with [`Stop::Effort`].
    pub(in crate::maze) most_labels: usize,
    pub(in crate::maze) budget: &'a Budget<'a>,
}

/// The shortest way to a goal so far.
#[derive(Clone, Copy)]
struct Finish {
    length: u64,
    label: u32,
    goal: Cell,
}

impl Search<'_> {
    /// Whether a goal can be reached. If so, `route` is a shortest way.
    pub(in crate::maze) fn run(
        self,
        start: Cell,
        scratch: &mut Scratch,
        route: &mut Vec<Cell>,
        touch: impl FnMut(Cell),
    ) -> Result<bool, Stop> {
        let finish = match self.graph {
            Some(_) => self.explore::<true>(start, scratch, touch),
            None => self.explore::<false>(start, scratch, touch),
        };
        scratch.forget(self.graph.is_none());
        let Some(Finish { mut label, goal, .. }) = finish? else { return Ok(false) };
        route.clear();
        route.push(goal);
        let mut to = goal;
        loop {
            let Label { jump, parent, .. } = *scratch.labels.get(label);
            route.extend([bend(self.map.moves, jump.cell, to), jump.cell]);
            if label == 0 {
                route.reverse();
                return Ok(true);
            }
            (to, label) = (jump.cell, parent);
        }
    }

    fn explore<const PREPARED: bool>(
        self,
        start: Cell,
        scratch: &mut Scratch,
        mut touch: impl FnMut(Cell),
    ) -> Result<Option<Finish>, Stop> {
        let Self { map, goals, .. } = self;
        let graph = self.graph.filter(|_| PREPARED);
        let metric = Metric::<u64>::new(map.moves);
        let bits = metric.bucket_bits(4);
        self.begin(start, goals.estimate(metric, start).coarse(bits), scratch)?;
        let mut finish = Finish { length: UNSEEN, label: 0, goal: start };
        // One scan can cross the whole map.
        let interval = ((1 << 30) / map.size.cells()).clamp(1, 4096);
        let mut until_check = interval;
        while let Some((bucket, id)) = scratch.labels.pop() {
            let Label { length, jump: Jump { cell, slot, arrival }, .. } = *scratch.labels.get(id);
            if bucket > (finish.length - 1).coarse(bits) {
                break;
            }
            let is_late = |finish: &Finish| {
                finish.length != UNSEEN && length + goals.estimate(metric, cell) >= finish.length
            };
            if length != scratch.shortest[slot as usize] || is_late(&finish) {
                continue;
            }
            touch(cell);
            until_check -= 1;
            if until_check == 0 {
                until_check = interval;
                self.check(scratch)?;
            }
            let (rays, known) = match graph {
                Some(graph) if id != 0 => (graph.after(arrival).0, Some(graph.after(arrival).1)),
                _ => (map.rays_after(arrival as usize, cell), None),
            };
            for (&goal, approaches) in goals.cells().iter().zip(&scratch.approaches) {
                if sees(map, cell, rays, goal, approaches) {
                    let length = length + metric.between(cell, goal);
                    if length < finish.length {
                        finish = Finish { length, label: id, goal };
                    }
                }
            }
            if is_late(&finish) {
                continue;
            }
            if known.is_none() {
                self.scan(graph, cell, rays, scratch)?;
            }
            for &jump in known.unwrap_or(&scratch.scanned) {
                let length = length + metric.between(cell, jump.cell);
                let shortest = &mut scratch.shortest[jump.slot as usize];
                if length < *shortest {
                    *shortest = length;
                    let bucket = (length + goals.estimate(metric, jump.cell)).coarse(bits);
                    scratch.labels.push(bucket, Label { length, jump, parent: id });
                }
            }
        }
        Ok((finish.length != UNSEEN).then_some(finish))
    }

    fn begin(self, start: Cell, bucket: u64, scratch: &mut Scratch) -> Result<(), Stop> {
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
        Ok(())
    }

    #[inline(always)]
    fn scan(
        self,
        graph: Option<&JumpGraph>,
        cell: Cell,
        rays: u8,
        scratch: &mut Scratch,
    ) -> Result<(), Stop> {
        let scanned = &mut scratch.scanned;
        scanned.clear();
        self.map.scan(cell, rays, |cell, way| {
            scanned.push(Jump { cell, slot: 0, arrival: way as u32 })
        });
        if let Some(graph) = graph {
            for jump in scanned {
                *jump = graph.jump(self.map, jump.cell, jump.arrival as usize);
            }
            return Ok(());
        }
        scratch.make_room(scratch.scanned.len(), self.budget)?;
        for jump in &mut scratch.scanned {
            jump.slot = scratch.table.slot(jump.cell);
        }
        Ok(())
    }

    #[cold]
    fn check(self, scratch: &Scratch) -> Result<(), Stop> {
        if scratch.labels.len() > self.most_labels {
            return Err(Stop::Effort);
        }
        self.budget.fits(scratch.labels.bytes() + 16 * scratch.table.slots() as u64)?;
        self.budget.report("searching", scratch.labels.len() as u64, None)
    }
}

impl Scratch {
    /// The labels that the last search made: a measure of its work.
    pub(in crate::maze) fn work(&self) -> u64 {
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
            // Each label of a cell is shorter than the one before.
            self.shortest[label.jump.slot as usize] = label.length;
        }
        Ok(())
    }

    /// Leaves every slot unseen, in the time that the search took and not the map's.
    fn forget(&mut self, used_table: bool) {
        for label in self.labels.items() {
            self.shortest[label.jump.slot as usize] = UNSEEN;
            if used_table {
                self.table.vacate(label.jump.slot);
            }
        }
    }
}

/// Where the way from one cell to another turns, if it takes its diagonal steps first (with four
/// moves, its vertical steps).
#[inline]
fn bend(moves: Moves, from: Cell, to: Cell) -> Cell {
    if moves == Moves::Four {
        return Cell::new(to.row, from.col);
    }
    let steps = from.row.abs_diff(to.row).min(from.col.abs_diff(to.col));
    let go = |from: u32, to: u32| if to > from { from + steps } else { from - steps };
    Cell::new(go(from.row, to.row), go(from.col, to.col))
}

/// Whether the way to `goal` by its [`bend`] is clear, and starts along one of the `rays`.
#[inline(always)]
fn sees(map: &JumpMap, from: Cell, rays: u8, goal: Cell, approaches: &[u32; 4]) -> bool {
    let (rows, cols) = (from.row.abs_diff(goal.row), from.col.abs_diff(goal.col));
    let (down, right) = (goal.row.cmp(&from.row) as i32, goal.col.cmp(&from.col) as i32);
    let (sweep, swept, ends_in_row, run) = match map.moves {
        Moves::Four => (rays::direction(down, 0), rows, true, cols),
        _ => (rays::direction(down, right), rows.min(cols), cols > rows, rows.abs_diff(cols)),
    };
    let last = if ends_in_row { 2 * usize::from(right < 0) } else { 1 + 2 * usize::from(down < 0) };
    run <= approaches[last]
        && (swept == 0 || rays >> sweep & 1 == 1 && map.is_clear(from, sweep, swept))
}
