//! Obstacles scattered over open ground.

use std::cmp::Reverse;

use gridways_core::internal::{Budget, GridExt, Halt, Random, SizeExt};
use gridways_core::{Cell, Grid, Size};

use crate::model::Moves;
use crate::search::regions::RegionMap;

/// The grid, and the first and last cells of its largest region. Drawing again until two fixed
/// corners connect would bias the density, so the ends are chosen to suit the grid.
pub(super) fn make(
    size: Size,
    density: f64,
    random: &mut Random,
    budget: &Budget,
) -> Result<(Grid, Cell, Cell), Halt> {
    let walls_below = (density * u64::MAX as f64) as u64;
    let mut grid = Grid::walled(size)?;
    for (index, cell) in size.iter().enumerate() {
        if index % (1 << 18) == 0 {
            budget.report("scattering", index as u64, Some(size.cells() as u64))?;
        }
        grid.set(cell, random.bits() >= walls_below);
    }
    let map = RegionMap::new(&grid, Moves::Four, budget)?;
    let largest = map.sizes().iter().zip(1..).min_by_key(|&(size, _)| Reverse(size));
    let is_in_largest = |cell: &Cell| Some(map.region(*cell)) == largest.map(|(_, label)| label);
    let cells = || (0..size.cells()).map(|index| size.cell(index));
    let from = cells().find(is_in_largest).unwrap_or_default();
    let to = cells().rfind(is_in_largest).unwrap_or_default();
    // A grid of walls alone gets one open cell.
    grid.set(from, true);
    Ok((grid, from, to))
}
