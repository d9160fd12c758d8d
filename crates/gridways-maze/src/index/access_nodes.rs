//! Access nodes, as in transit node routing (Bast, Funke, Sanders and Schultes, 2007): for every
//! cell, the hierarchy's nodes in its direct reach. Storing them saves each query two sweeps.

use std::collections::HashMap;
use std::ops::ControlFlow;

use gridways_core::internal::{Budget, SizeExt, parallel};
use gridways_core::{Cell, Grid, Size, Stop};

use super::hierarchy::Hierarchy;
use super::subgoals::Subgoals;

/// Cells are handled in bands of this many. One thread sweeps a band, and equal lists within it are
/// stored once.
const BAND: usize = 4096;
/// One cell in this many is swept first, to estimate the time and memory for all.
const SAMPLE: usize = 101;

pub(super) struct AccessNodes {
    size: Size,
    /// Where each cell's list begins.
    starts: Vec<u32>,
    /// Each list is its length and then its nodes.
    lists: Vec<u16>,
}

/// As [`AccessNodes`], for one band of cells.
struct Band {
    starts: Vec<u32>,
    lists: Vec<u16>,
}

/// Computes the access nodes of a cell by a sweep, without storing them.
#[derive(Clone, Copy)]
pub(super) struct Sweeper<'a> {
    pub(super) grid: &'a Grid,
    pub(super) subgoals: &'a Subgoals,
    pub(super) hierarchy: &'a Hierarchy,
}

impl AccessNodes {
    /// `None` if they would take more than `effort` steps of sweeping, or more than `room` bytes.
    pub(super) fn build(
        sweeper: Sweeper,
        effort: u64,
        room: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let size = sweeper.grid.size();
        if !(1..=u16::MAX.into()).contains(&sweeper.subgoals.count())
            || !sweeper.can_sweep_all(effort, room, budget)?
        {
            return Ok(None);
        }
        let mut access_nodes =
            Self { size, starts: Vec::with_capacity(size.cells()), lists: Vec::new() };
        let mut append = |band: Result<Band, Stop>| {
            let (Band { starts, lists }, offset) = (band?, access_nodes.lists.len() as u32);
            access_nodes.starts.extend(starts.iter().map(|start| start + offset));
            access_nodes.lists.extend(lists);
            budget.report(
                "linking cells",
                access_nodes.starts.len() as u64,
                Some(size.cells() as u64),
            )?;
            Ok(access_nodes.bytes() <= room)
        };
        let flow = parallel::stream(
            budget.threads(),
            size.cells().div_ceil(BAND) as u64,
            || (),
            |(), band| sweeper.band(band as usize, budget),
            |band| match append(band) {
                Ok(true) => ControlFlow::Continue(()),
                ended => ControlFlow::Break(ended),
            },
        );
        access_nodes.lists.shrink_to_fit();
        Ok(flow.break_value().unwrap_or(Ok(true))?.then_some(access_nodes))
    }

    pub(super) fn bytes(&self) -> usize {
        self.size.cells() * size_of::<u32>() + size_of_val(&*self.lists)
    }

    #[inline]
    pub(super) fn of(&self, cell: Cell) -> &[u16] {
        let start = self.starts[self.size.index(cell)] as usize;
        &self.lists[start + 1..][..self.lists[start].into()]
    }
}

impl Sweeper<'_> {
    /// Replaces `nodes` by the access nodes of `cell`. Returns the steps that finding them took.
    pub(super) fn access_nodes(self, cell: Cell, nodes: &mut Vec<u32>) -> usize {
        let steps = if let Some(subgoal) = self.subgoals.on(cell) {
            nodes.clear();
            nodes.push(subgoal);
            0
        } else {
            self.subgoals.sweep(cell, nodes)
        };
        nodes.iter_mut().for_each(|subgoal| *subgoal = self.hierarchy.nodes[*subgoal as usize]);
        steps
    }

    fn can_sweep_all(self, effort: u64, room: usize, budget: &Budget) -> Result<bool, Stop> {
        let size = self.grid.size();
        let (mut nodes, mut steps, mut bytes) = (Vec::new(), 0, size.cells() * size_of::<u32>());
        let sample = (0..size.cells()).step_by(SAMPLE).map(|index| size.cell(index));
        for cell in sample.filter(|&cell| self.grid.is_open(cell)) {
            budget.check()?;
            steps += (self.access_nodes(cell, &mut nodes) * SAMPLE) as u64;
            bytes += nodes.len() * SAMPLE * size_of::<u16>();
            if steps > effort || bytes > room {
                return Ok(false);
            }
        }
        Ok(bytes <= room)
    }

    fn band(self, band: usize, budget: &Budget) -> Result<Band, Stop> {
        let (mut known, mut lists, mut nodes) = (HashMap::new(), Vec::new(), Vec::new());
        let size = self.grid.size();
        let start_of = |index| {
            let cell = size.cell(index);
            if !self.grid.is_open(cell) {
                return Ok(0);
            }
            budget.check()?;
            self.access_nodes(cell, &mut nodes);
            Ok(known.get(&nodes).copied().unwrap_or_else(|| {
                let start = lists.len() as u32;
                lists.push(nodes.len() as u16);
                lists.extend(nodes.iter().map(|&node| node as u16));
                known.insert(nodes.clone(), start);
                start
            }))
        };
        let cells = band * BAND..size.cells().min((band + 1) * BAND);
        let starts = cells.map(start_of).collect::<Result<_, Stop>>()?;
        Ok(Band { starts, lists })
    }
}
