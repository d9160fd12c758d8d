//! The cells that every path from the start to a goal passes.

use gridways_core::internal::{Halt, LimitsExt, conclude};
use gridways_core::{Cell, Error, Limits, Outcome, Status};

use super::maze::Maze;
use super::question::{Adjustments, refuse_states};
use super::solution::wall_note;
use crate::cache::{Context, Scratch};
use crate::graph::{Goals, with_graph};
use crate::model::{Ends, route};
use crate::search::chokepoints as search;
use crate::strategy::{SearchOptions, Solver};

/// The question for [`chokepoints`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ChokepointsOptions {
    ends: Ends,
    adjustments: Adjustments,
}

impl ChokepointsOptions {
    /// From the maze's start to any of its goals.
    pub fn new() -> Self {
        Self::default()
    }

    super::ends_methods!();
}

/// The answer of [`chokepoints`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Chokepoints {
    /// Whether there is a path at all. If not, there are no cells.
    pub reachable: bool,
    /// In reading order, without the start and the goals.
    pub cells: Vec<Cell>,
    /// Why there is no path, if the cause is an end on a wall.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// The cells that every path from the start to a goal passes. O(cells), and 12 bytes a cell at most.
///
/// ```
/// use gridways_maze::{self as maze, Cell, ChokepointsOptions, Grid, Limits, Maze, Size};
///
/// let rooms = Maze::new(Grid::from_fn(Size::new(3, 5), |cell| cell.col != 2 || cell.row == 1)?);
/// let found = maze::chokepoints(&rooms, &ChokepointsOptions::new().to((2, 4)), &Limits::new())?;
/// assert_eq!(found.answer()?.cells, [Cell::new(1, 1), Cell::new(1, 2), Cell::new(1, 3)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("articulation points", "cut vertices", "dominators", "bottlenecks"))]
pub fn chokepoints(
    maze: &Maze,
    options: &ChokepointsOptions,
    limits: &Limits,
) -> Result<Outcome<Chokepoints>, Error> {
    refuse_states(maze.map(), "chokepoints")?;
    let adjusted = options.adjustments.on(maze)?;
    let ((start, goals), maze) =
        (adjusted.ends(options.ends.with_one_start(maze.map())?), adjusted.maze());
    conclude(find(maze.context(&limits.start()), maze.scratch().get(), start, &goals))
}

fn find(
    context: Context,
    scratch: &mut Scratch,
    start: Cell,
    goals: &[Cell],
) -> Result<Chokepoints, Halt> {
    let (map, solver) = (context.map, Solver { context, options: SearchOptions::default() });
    let (Status::Found, waypoints) = solver.find(scratch, start, goals)? else {
        return Ok(Chokepoints {
            reachable: false,
            cells: Vec::new(),
            note: wall_note(map, start, goals),
        });
    };
    let (turns, mut path) =
        (Vec::from_iter(waypoints.iter().map(|&cell| map.to_grid(cell))), Vec::new());
    route::list_cells(map, &turns, 0, &mut path);
    let nodes = with_graph!(context.terrain()?, |graph| {
        search::chokepoints(&graph, &path, Goals::new(&scratch.targets), context.budget)?
    });
    // With thin walls, the gaps between the cells are nodes too.
    let mut cells = Vec::from_iter(
        nodes
            .into_iter()
            .filter_map(|node| Some(map.to_map(node)).filter(|&cell| map.to_grid(cell) == node)),
    );
    cells.sort_unstable();
    Ok(Chokepoints { reachable: true, cells, note: None })
}
