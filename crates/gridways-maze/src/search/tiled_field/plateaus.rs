//! The arrivals of the cells that are exactly as far from a source as the cell before them, because
//! the step between them is free or is lost in rounding.

use std::collections::VecDeque;

use gridways_core::Stop;
use gridways_core::internal::{Budget, SizeExt};

use super::sweeps::NO_ARRIVAL;
use crate::model::{Map, Prices, Units, direction};
use crate::search::CHECK_INTERVAL;

/// A breadth-first search from the edge of each plateau, so that no arrivals form a cycle.
pub(super) fn resolve(
    map: &Map,
    is_reversed: bool,
    lengths: &[f64],
    directions: &mut [u8],
    budget: &Budget,
) -> Result<(), Stop> {
    let (size, lattice) = (map.grid.size(), map.lattice());
    let prices = Prices::<f64>::new(map, Units::of(map.costs.as_deref()));
    let scale = if map.rules().slope.is_some() { prices.one } else { 1.0 };
    // Whether the step in the direction `dir` is the last of a shortest path to the cell with this
    // index, from a cell that has its arrival.
    let is_last_step = |index: usize, dir: usize, directions: &[u8]| {
        let (to, back) = (size.cell(index), direction::opposite(dir));
        lattice
            .neighbour(to, back)
            .filter(|&from| lengths[size.index(from)] <= lengths[index])
            .is_some_and(|from| {
                let (first, second, way) =
                    if is_reversed { (to, from, back) } else { (from, to, dir) };
                directions[size.index(from)] != NO_ARRIVAL
                    && map.step(first, way).is_some()
                    && lengths[size.index(from)] + prices.step(first, second, way) / scale
                        <= lengths[index] * (1.0 + 8.0 * f64::EPSILON)
            })
    };
    let mut queue = VecDeque::new();
    for (first, done) in (0..size.cells()).zip(0u64..) {
        queue.extend((directions[first] == NO_ARRIVAL).then_some(first));
        while let Some(index) = queue.pop_front() {
            let mut steps = direction::each_of(lattice.steps(size.cell(index)));
            if directions[index] == NO_ARRIVAL
                && let Some(back) =
                    steps.find(|&back| is_last_step(index, direction::opposite(back), directions))
            {
                directions[index] = direction::opposite(back) as u8;
                let cell = size.cell(index);
                let around = direction::each_of(lattice.steps(cell))
                    .filter_map(|dir| lattice.neighbour(cell, dir));
                queue.extend(
                    around
                        .map(|cell| size.index(cell))
                        .filter(|&other| directions[other] == NO_ARRIVAL),
                );
                if index.is_multiple_of(CHECK_INTERVAL as usize) {
                    budget.check()?;
                }
            }
        }
        if done.is_multiple_of(CHECK_INTERVAL * 64) {
            budget.check()?;
        }
    }
    Ok(())
}
