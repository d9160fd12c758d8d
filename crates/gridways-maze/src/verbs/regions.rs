//! The connected regions of a maze.

use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, TableExt, conclude};
use gridways_core::{Cell, Error, Limits, Outcome, Table};

use super::maze::Maze;
use super::maze_ext::MazeExt;
use super::question::refuse_states;
use crate::model::Moves;
use crate::search::components::Components;
use crate::search::regions::{AnyKernel, Labelling, RegionMap, label_table};

/// Options of [`regions`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct RegionsOptions {
    connectivity: Option<u64>,
    labels: bool,
}

impl RegionsOptions {
    /// Finds only the sizes, under the maze's own movement rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// 4 joins cells that share a side; 8 also those that share a corner.
    pub fn connectivity(mut self, connectivity: u64) -> Self {
        self.connectivity = Some(connectivity);
        self
    }

    /// Also gives the label of every cell, which takes four bytes per cell.
    pub fn labels(mut self, labels: bool) -> Self {
        self.labels = labels;
        self
    }

    fn joins_corners(&self, maze: &Maze) -> Result<bool, Error> {
        let by_moves = maze.moves().joins_corners();
        match self.connectivity {
            None => Ok(by_moves),
            Some(8) if maze.scale() > 1 => Err(Error::conflict(
                "the cells of a thin-wall maze never touch at a corner; use <<connectivity=4>>",
            )),
            Some(count @ (4 | 8)) if !maze.moves().has_diagonals() || by_moves == (count == 8) => {
                Ok(count == 8)
            }
            Some(4 | 8) => Err(Error::conflict(
                "<<connectivity=8>> is <<moves=8>> <<cut-corners=always>>, and every other rule is \
                 <<connectivity=4>>; give the connectivity or the moves, not both",
            )),
            Some(other) => {
                Err(Error::invalid(format!("there is no connectivity of {other}; use 4 or 8")))
            }
        }
    }
}

/// The answer of [`regions`]. Regions are numbered from 1, in the reading order of their first
/// cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Regions {
    /// How many there are.
    pub regions: usize,
    /// The number of cells in each, starting with region 1.
    pub sizes: Vec<u32>,
    /// The region of each cell, and 0 for a wall, if [`RegionsOptions::labels`] asked for it.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub labels: Option<Table<u32>>,
}

/// Finds the connected regions, on all threads for a large maze. Nearly O(runs of open cells), and
/// O(cells) with labels. Where steps are one-way, a region is a largest set of cells that can all reach each other.
///
/// ```
/// use gridways_maze::{self as maze, Grid, Limits, Maze, RegionsOptions, Size};
///
/// let maze = Maze::new(Grid::from_fn(Size::new(1, 4), |cell| cell.col != 1)?);
/// let found = maze::regions(&maze, &RegionsOptions::new().labels(true), &Limits::new())?.answer()?;
/// assert_eq!(found.sizes, [1, 2]);
/// assert_eq!(found.labels.unwrap().values(), [1, 0, 2, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("connected components", "flood fill", "label"))]
pub fn regions(
    maze: &Maze,
    options: &RegionsOptions,
    limits: &Limits,
) -> Result<Outcome<Regions>, Error> {
    conclude(find(maze, options, AnyKernel::fastest(), &limits.start()))
}

/// [`regions`] as on a CPU that has no AVX-512, for the benchmark.
pub fn regions_without_avx512(
    maze: &Maze,
    options: &RegionsOptions,
    limits: &Limits,
) -> Result<Outcome<Regions>, Error> {
    conclude(find(maze, options, AnyKernel::without_avx512(), &limits.start()))
}

fn find(
    maze: &Maze,
    options: &RegionsOptions,
    kernel: AnyKernel,
    budget: &Budget,
) -> Result<Regions, Halt> {
    if !maze.map().has_grid_regions() {
        return by_rules(maze, options, budget);
    }
    let corners = options.joins_corners(maze)?;
    if maze.scale() > 1 {
        return between_thin_walls(maze, options, budget);
    }
    let table_bytes = options.labels.then_some(4 * maze.size().cells() as u64);
    let labelling = Labelling::new(maze.grid(), corners, table_bytes, kernel, budget)?;
    let labels = options.labels.then(|| label_table(&labelling, budget)).transpose()?;
    Ok(Regions { regions: labelling.sizes.len(), sizes: labelling.sizes, labels })
}

/// Labels a maze whose rules decide which cells are connected.
fn by_rules(maze: &Maze, options: &RegionsOptions, budget: &Budget) -> Result<Regions, Halt> {
    refuse_states(maze.map(), "regions")?;
    if let Some(rule) = maze.rule_option().filter(|_| options.connectivity.is_some()) {
        return Err(Error::conflict(format!(
            "<<connectivity>> does not go with {rule}; to join corners, use <<moves=8>> <<cut-corners=always>>"
        ))
        .into());
    }
    let Components { labels, sizes } = maze.context(budget).components()?;
    let labels = options.labels.then(|| Table::new(maze.size(), labels.clone()));
    Ok(Regions { regions: sizes.len(), sizes: sizes.clone(), labels })
}

/// Labels a thin-wall maze. The grid positions between its cells connect them, but do not count
/// towards sizes.
fn between_thin_walls(
    maze: &Maze,
    options: &RegionsOptions,
    budget: &Budget,
) -> Result<Regions, Halt> {
    let size = maze.size();
    budget.require(16 * size.cells() as u64, "labelling")?;
    let map = RegionMap::new(maze.grid(), Moves::Four, budget)?;
    let (mut sizes, mut labels) = (Vec::new(), Vec::new());
    for row in 0..size.rows {
        budget.check()?;
        for col in 0..size.cols {
            let label = map.region(maze.to_grid(Cell::new(row, col)));
            sizes.resize(sizes.len().max(label as usize), 0);
            if let Some(index) = label.checked_sub(1) {
                sizes[index as usize] += 1;
            }
            labels.extend(options.labels.then_some(label));
        }
    }
    let labels = options.labels.then(|| Table::new(size, labels));
    Ok(Regions { regions: sizes.len(), sizes, labels })
}
