//! From arcs back to waypoints. Those of most arcs are kept ready, to be copied.

use super::hierarchy::{Hierarchy, Leg};
use super::trail::Trail;
use crate::limits::Budget;
use crate::maze::Moves;
use crate::{Cell, Stop};

/// A longer run would save little: its halves are copied nearly as fast.
const LONGEST_RUN: usize = 128;

/// The waypoints of arcs, both ends included, from the least important arc up while there is room.
pub(super) struct Runs {
    /// The run of an arc lies between the bound after its own and its own. Empty if not kept.
    bounds: Vec<u32>,
    points: Vec<Cell>,
}

impl Runs {
    pub(super) fn build(
        hierarchy: &Hierarchy,
        moves: Moves,
        room: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut runs = Self { bounds: vec![0; hierarchy.heads.len() + 1], points: Vec::new() };
        let (mut points, mut stack) = (Vec::new(), Vec::new());
        for from in (0..hierarchy.cells.len() as u32).rev() {
            if from.is_multiple_of(256) {
                budget.check()?;
            }
            for arc in hierarchy.arcs(from).rev() {
                let leg = Leg { arc: arc as u32, from, to: hierarchy.heads[arc] };
                let is_ready = |half: &Leg| !runs.of(*half).is_empty();
                if (runs.points.len() + LONGEST_RUN) * size_of::<Cell>() <= room
                    && hierarchy.halves(leg).is_none_or(|halves| halves.iter().all(is_ready))
                {
                    let mut trail = Trail::new(&mut points, moves, hierarchy.cells[from as usize]);
                    stack.push(leg);
                    runs.unpack(hierarchy, &mut stack, &mut trail);
                    if points.len() <= LONGEST_RUN {
                        runs.points.extend(&points);
                    }
                }
                runs.bounds[arc] = runs.points.len() as u32;
            }
        }
        runs.points.shrink_to_fit();
        Ok(runs)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.bounds) + size_of_val(&*self.points)
    }

    /// Takes the legs off `stack` and walks them.
    #[inline]
    pub(super) fn unpack(&self, hierarchy: &Hierarchy, stack: &mut Vec<Leg>, trail: &mut Trail) {
        while let Some(leg) = stack.pop() {
            if let run @ [_, after @ ..] = self.of(leg) {
                if hierarchy.heads[leg.arc as usize] == leg.to {
                    trail.follow(after.iter().copied());
                } else {
                    trail.follow(run[..after.len()].iter().rev().copied());
                }
            } else if let Some([first, second]) = hierarchy.halves(leg) {
                stack.extend([second, first]);
            } else {
                trail.cross_to(hierarchy.cells[leg.to as usize]);
            }
        }
    }

    #[inline]
    fn of(&self, leg: Leg) -> &[Cell] {
        let bound = |arc: u32| self.bounds[arc as usize] as usize;
        self.points.get(bound(leg.arc + 1)..bound(leg.arc)).unwrap_or_default()
    }
}
