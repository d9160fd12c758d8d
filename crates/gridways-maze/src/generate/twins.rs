//! Two mazes with the same counts of local features, of which only one has a reachable goal.
//!
//! A data set must not leak its labels. So every maze of a set with unreachable ones is cut
//! twice, into the start's region, the goal's region and a third. Then one wall cell, a *door*, is
//! opened again. In the reachable twin the door joins the start's region to the goal's, and in the
//! unreachable twin it joins two other regions. Both doors have the same pattern of cells around
//! them, so the twins have equally many walls, dead ends, junctions, corners and regions. The label
//! plays no part until it picks one of the twins.

use std::collections::HashMap;
use std::ops::ControlFlow;

use gridways_core::internal::{Budget, Halt, Lengths, Random, SizeExt};
use gridways_core::{Cell, Grid};

use super::options::Kind;
use super::rooms::towards;
use super::{cut, ends, steps};
use crate::model::Moves;
use crate::search::regions::RegionMap;

/// How many times to try cutting one maze before another is drawn.
const MAX_TRIES: usize = 4;

/// Opening `door` in `grid` gives the reachable twin, and opening `decoy` gives the unreachable
/// one.
pub(super) struct Twins {
    pub(super) grid: Grid,
    /// The door that makes the goal reachable, and the length of the shortest path through it.
    pub(super) door: Cell,
    pub(super) steps: u64,
    /// The door that does not.
    pub(super) decoy: Cell,
}

/// What the twins are made from.
pub(super) struct Request<'a> {
    pub(super) grid: &'a Grid,
    pub(super) ends: [Cell; 2],
    /// The length of the shortest path in `grid`.
    pub(super) steps: u64,
    pub(super) kind: Kind,
    /// The lengths allowed for the reachable twin's path.
    pub(super) lengths: Lengths,
    pub(super) budget: &'a Budget<'a>,
}

impl Request<'_> {
    /// `None` if none of the cuts tried has a door and a decoy with the same surrounding pattern.
    pub(super) fn twins(&self, random: &mut Random) -> Result<Option<Twins>, Halt> {
        let Self { grid, ends, steps, kind, budget, .. } = *self;
        for _ in 0..MAX_TRIES {
            let Some(halves) = cut::apart(grid, ends, steps, kind, random, budget)? else { break };
            let end = ends[random.below(2) as usize];
            let (other, steps) = ends::any_cell(
                steps::Floor(&halves, None),
                end,
                Lengths::new(4..),
                random,
                budget,
            )?;
            if let Some(thirds) = cut::apart(&halves, [other, end], steps, kind, random, budget)?
                && let Some(twins) = self.choose_doors(thirds, random)?
            {
                return Ok(Some(twins));
            }
        }
        Ok(None)
    }

    fn choose_doors(&self, grid: Grid, random: &mut Random) -> Result<Option<Twins>, Halt> {
        let (size, regions) = (grid.size(), RegionMap::new(&grid, Moves::Four, self.budget)?);
        let sides = self.ends.map(|end| regions.region(end));
        // Repairs to a braid may have closed an end, or gone through the first cut.
        if sides[0] == sides[1] || sides.contains(&0) {
            return Ok(None);
        }
        let (mut doors, mut decoys) = (Vec::new(), HashMap::<_, Vec<Cell>>::new());
        for cell in size.iter().filter(|&cell| self.may_be_door(&grid, cell)) {
            let mut joined: Vec<u32> =
                neighbours(&grid, cell).map(|at| regions.region(at)).collect();
            joined.sort_unstable();
            joined.dedup();
            let look = || (joined.len(), pattern(&grid, cell));
            if sides.iter().all(|side| joined.contains(side)) {
                doors.push((cell, look()));
            } else if joined.len() > 1 {
                decoys.entry(look()).or_default().push(cell);
            }
        }
        doors.retain(|(_, look)| decoys.contains_key(look));
        if doors.is_empty() {
            return Ok(None);
        }
        let distances = self.distances(&grid)?;
        let steps_through = |door| {
            let to_end = |side| {
                let beside = neighbours(&grid, door).filter(|&at| regions.region(at) == side);
                beside.map(|at| u64::from(distances[size.index(at)]) + 1).min().unwrap_or(0)
            };
            to_end(sides[0]) + to_end(sides[1])
        };
        doors.retain(|&(door, _)| self.lengths.contains(steps_through(door)));
        if doors.is_empty() {
            return Ok(None);
        }
        let (door, look) = doors[random.below(doors.len() as u64) as usize];
        let decoy = decoys[&look][random.below(decoys[&look].len() as u64) as usize];
        Ok(Some(Twins { steps: steps_through(door), grid, door, decoy }))
    }

    /// In a maze of rooms a door must be a passage. No door touches the start or the goal, since
    /// its number of exits would then leak the label.
    fn may_be_door(&self, grid: &Grid, cell: Cell) -> bool {
        !grid.is_open(cell)
            && (self.kind == Kind::Scatter || (cell.row + cell.col) % 2 == 1)
            && neighbours(grid, cell).all(|beside| !self.ends.contains(&beside))
    }

    /// For each cell in the region of an end, the steps from that end.
    fn distances(&self, grid: &Grid) -> Result<Vec<u32>, Halt> {
        let mut distances = vec![0; grid.size().cells()];
        for end in self.ends {
            steps::visit(grid, end, self.budget, |cell, steps| {
                distances[grid.size().index(cell)] = steps as u32;
                ControlFlow::Continue(())
            })?;
        }
        Ok(distances)
    }
}

/// The open cells beside `cell`.
fn neighbours(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    (0..4).map(move |dir| towards(cell, dir, 1)).filter(|&beside| grid.is_open(beside))
}

/// The cells that determine how opening `cell` changes the counts of 2x2 patterns and of exits: its
/// eight neighbours, and the cell straight behind each open straight neighbour.
fn pattern(grid: &Grid, cell: Cell) -> [[bool; 3]; 4] {
    [(0, 2), (1, 3), (2, 1), (3, 0)].map(|(dir, across)| {
        let beside = towards(cell, dir, 1);
        let [open, diagonal, behind] = [beside, towards(beside, across, 1), towards(cell, dir, 2)]
            .map(|cell| grid.is_open(cell));
        [open, diagonal, open && behind]
    })
}
