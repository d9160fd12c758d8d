//! The distance to every cell of a map without costs.
//!
//! No step is shorter than 1, so cells whose distances have the same integer part cannot improve
//! one another. Three plain lists, for that integer and the next two, then serve as the queue
//! (Dinitz, 1978). A cell is expanded only along its canonical [`Successors`], which on open ground
//! is usually one neighbour in place of eight.

use std::f64::consts::SQRT_2;

use gridways_core::internal::{Budget, Halt, SizeExt};
use gridways_core::{Cell, Size};

use super::CHECK_INTERVAL;
use super::arrivals::Arrivals;
use super::astar::Field;
use crate::graph::{PaddedGrid, Successors};
use crate::model::Moves;
use crate::model::direction::{self, START};

/// A path to a cell. Its length is recomputed from its numbers of straight and diagonal steps, so
/// rounding errors do not accumulate and equal lengths are equal floats.
#[derive(Clone, Copy)]
struct Visit {
    place: usize,
    index: u32,
    straight: u32,
    diagonal: u32,
    arrival: u32,
}

impl Visit {
    #[inline]
    fn length(&self) -> f64 {
        f64::from(self.straight) + f64::from(self.diagonal) * SQRT_2
    }
}

/// The `starts` are open.
pub(crate) fn distances(
    open: &PaddedGrid,
    size: Size,
    moves: Moves,
    starts: &[Cell],
    budget: &Budget,
) -> Result<Field, Halt> {
    let bytes = 9 * size.cells() as u64;
    budget.require(bytes, "a table of this maze's distances")?;
    let mut table = vec![f64::INFINITY; size.cells()];
    let mut arrivals = vec![START as u8; size.cells()];
    let [mut now, mut next, mut later] = [const { Vec::<Visit>::new() }; 3];
    for &start in starts {
        let (place, index) = (open.place(start), size.index(start) as u32);
        table[index as usize] = 0.0;
        now.push(Visit { place, index, straight: 0, diagonal: 0, arrival: START as u32 });
    }
    let successors = Successors::of(moves);
    let (in_padded, in_table) =
        (direction::offsets(open.stride()), direction::offsets(size.cols as usize));
    let (mut whole, mut taken, mut checked) = (0.0, 0, 0);
    while !(now.is_empty() && next.is_empty()) {
        for visit in &now {
            if visit.length() != table[visit.index as usize] {
                continue;
            }
            for dir in
                direction::each(successors.after(visit.arrival as usize, open.around(visit.place)))
            {
                let diagonal = u32::from(direction::is_diagonal(dir));
                let step = Visit {
                    place: visit.place.wrapping_add_signed(in_padded[dir]),
                    index: visit.index.wrapping_add(in_table[dir] as u32),
                    straight: visit.straight + 1 - diagonal,
                    diagonal: visit.diagonal + diagonal,
                    arrival: dir as u32,
                };
                let (length, known) = (step.length(), &mut table[step.index as usize]);
                if length < *known {
                    *known = length;
                    arrivals[step.index as usize] = dir as u8;
                    if length < whole + 2.0 { next.push(step) } else { later.push(step) }
                }
            }
        }
        taken += now.len() as u64;
        if taken - checked >= CHECK_INTERVAL {
            checked = taken;
            budget.fits(bytes + 6 * size_of_val(&next[..]) as u64)?;
            budget.report("measuring distances", taken, None)?;
        }
        now.clear();
        (now, next, later, whole) = (next, later, now, whole + 1.0);
    }
    Ok(Field { costs: table, arrivals: Arrivals::of_directions(arrivals) })
}
