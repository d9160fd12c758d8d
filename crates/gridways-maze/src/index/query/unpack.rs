//! Unpacking arcs into waypoints. The waypoints of the most important arcs are stored, as *runs*,
//! so that they can be copied.

use gridways_core::internal::Budget;
use gridways_core::{Cell, Stop};

use super::waypoints::Waypoints;
use crate::index::hierarchy::{Hierarchy, Leg};
use crate::model::Moves;

/// No run is stored for an arc of more edges than this, since copying its two halves is nearly as
/// fast.
const MAX_EDGES: u8 = 100;

/// Rows down and columns right from the lower end of an arc.
type Offset = [i16; 2];

/// The waypoints of arcs, both ends included. They are stored for the most important arcs, as many
/// as fit.
#[derive(Default)]
pub(crate) struct Runs {
    /// Arc `i` has the points `starts[i]..starts[i + 1]`. The range is empty if its run is not
    /// stored.
    starts: Vec<u32>,
    points: Vec<Offset>,
}

impl Runs {
    pub(crate) fn build(
        hierarchy: &Hierarchy,
        moves: Moves,
        room: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let edges = count_edges(hierarchy, budget)?;
        let mut runs = Self { starts: vec![0], points: Vec::new() };
        let (mut points, mut stack) = (Vec::new(), Vec::new());
        let legs = (0..hierarchy.cells.len() as u32).flat_map(|from| hierarchy.legs(from));
        for (leg, edges) in legs.zip(edges) {
            if leg.arc.is_multiple_of(1024) {
                budget.report("keeping waypoints", runs.bytes() as u64, None)?;
            }
            if runs.bytes() >= room {
                break;
            }
            if edges <= MAX_EDGES {
                let origin = hierarchy.cells[leg.from as usize];
                stack.push(leg);
                let mut path = Waypoints::new(&mut points, moves, origin);
                Self::default().unpack(hierarchy, &mut stack, &mut path);
                if points.iter().all(|&point| offset(origin, point).is_some()) {
                    runs.points.extend(points.iter().filter_map(|&point| offset(origin, point)));
                }
            }
            runs.starts.push(runs.points.len() as u32);
        }
        runs.starts.shrink_to_fit();
        runs.points.shrink_to_fit();
        Ok(runs)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&*self.points)
    }

    /// Pops every leg off `stack`, and appends its waypoints to `path`.
    #[inline]
    pub(crate) fn unpack(&self, hierarchy: &Hierarchy, stack: &mut Vec<Leg>, path: &mut Waypoints) {
        while let Some(leg) = stack.pop() {
            if let run @ [_, after @ ..] = self.of(leg) {
                let is_upward = hierarchy.heads[leg.arc as usize] == leg.to;
                let origin = hierarchy.cells[if is_upward { leg.from } else { leg.to } as usize];
                let place = |&[down, right]: &Offset| Cell {
                    row: origin.row.wrapping_add_signed(down.into()),
                    col: origin.col.wrapping_add_signed(right.into()),
                };
                if is_upward {
                    path.follow(after.iter().map(place));
                } else {
                    path.follow(run[..after.len()].iter().rev().map(place));
                }
            } else if let Some([first, second]) = hierarchy.halves(leg) {
                stack.extend([second, first]);
            } else {
                path.cross_to(hierarchy.cells[leg.to as usize]);
            }
        }
    }

    #[inline]
    fn of(&self, leg: Leg) -> &[Offset] {
        match self.starts.get(leg.arc as usize..) {
            Some(&[start, end, ..]) => &self.points[start as usize..end as usize],
            _ => &[],
        }
    }
}

fn offset(origin: Cell, point: Cell) -> Option<Offset> {
    let gap = |from: u32, to: u32| i16::try_from(i64::from(to) - i64::from(from)).ok();
    Some([gap(origin.row, point.row)?, gap(origin.col, point.col)?])
}

/// How many edges of the graph each arc stands for, up to 255.
fn count_edges(hierarchy: &Hierarchy, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let mut edges = vec![1u8; hierarchy.heads.len()];
    for from in (0..hierarchy.cells.len() as u32).rev() {
        if from.is_multiple_of(1024) {
            budget.check()?;
        }
        for leg in hierarchy.legs(from) {
            if let Some(halves) = hierarchy.halves(leg) {
                let [first, second] = halves.map(|half| edges[half.arc as usize]);
                edges[leg.arc as usize] = first.saturating_add(second);
            }
        }
    }
    Ok(edges)
}
