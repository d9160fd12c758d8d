//! Straight lines: the ends of a polyline, its answer, and line of sight.

use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, conclude, named};

use super::searcher::{keep_candidate_goals, wall_note};
use super::solve::{Preparing, SearchOptions};
use crate::internal::{MazeExt, QueryExt};
use crate::search::any_angle::line_of_sight::Lines;
use crate::search::any_angle::{Point, Search};
use crate::search::dispatch::Scratch;
use crate::{
    Cell, CutCorners, Error, Limits, Maze, Moves, PathForm, Query, Solution, SolveMethod, Status,
};

/// Where in its cell an end of an any-angle path lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Anchor {
    /// The middle.
    #[default]
    Centre,
    /// The top left corner, as in the Grid-based Path Planning Competition.
    Corner,
}

named!(Anchor, "anchor", { Centre => "centre", Corner => "corner" });

/// Whether the line between the centres of two cells is clear. It may touch a wall, but not
/// squeeze between two that meet at a corner. O(its length).
///
/// ```
/// use gridways_maze::{Grid, Maze, Size, line_of_sight};
///
/// let room = Maze::new(Grid::from_fn(Size::new(3, 3), |cell| (cell.row, cell.col) != (1, 1))?);
/// assert!(line_of_sight(&room, (0, 1), (1, 2))? && !line_of_sight(&room, (0, 0), (1, 2))?);
/// # Ok::<(), gridways_maze::Error>(())
/// ```
#[doc(alias("raycast", "visible"))]
pub fn line_of_sight(
    maze: &Maze,
    from: impl Into<Cell>,
    to: impl Into<Cell>,
) -> Result<bool, Error> {
    refuse_thin_walls(maze)?;
    let Query { from, to } = Query::new(from, to).check(maze.size())?;
    let end = |cell| {
        let Point { y, x } = Point::of(cell, Anchor::Centre);
        ([y, x], cell)
    };
    Ok(maze.is_open(from) && Lines { grid: maze.grid(), unit: 2 }.sees(end(from), end(to)))
}

fn refuse_thin_walls(maze: &Maze) -> Result<(), Error> {
    if maze.scale() == 1 {
        return Ok(());
    }
    Err(Error::conflict(
        "straight lines need walls that are cells, and these are thin walls; leave out <<any-angle>>",
    ))
}

impl SearchOptions {
    /// Refuses what an any-angle path would pass over.
    pub(crate) fn check_any_angle(self, maze: &Maze) -> Result<Self, Error> {
        let other = match maze.moves() {
            _ if !self.any_angle => {
                return Err(Error::conflict(
                    "<<anchor>> places the ends of a polyline; add <<any-angle>>",
                ));
            }
            Moves::Four if maze.has_given_moves() => {
                return Err(Error::conflict(
                    "<<any-angle>> goes in every direction, so it does not go with <<moves=4>>; leave one out",
                ));
            }
            _ if maze.has_costs() => "<<costs>>",
            _ if maze.is_weighted() => "<<diagonal>>",
            Moves::Eight(CutCorners::One | CutCorners::Always) => "<<cut-corners>>",
            _ if self.nearest => "<<nearest>>",
            _ if self.fewest_turns => "<<fewest-turns>>",
            _ if self.method != SolveMethod::Auto => "<<method>>",
            _ => return refuse_thin_walls(maze).map(|()| self),
        };
        Err(Error::conflict(format!(
            "<<any-angle>> measures straight lines over even ground, so it does not go with {other}; leave one out"
        )))
    }
}

impl Scratch {
    pub(super) fn answer_any_angle(
        &mut self,
        maze: &Maze,
        options: SearchOptions,
        start: Cell,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Solution, Error> {
        let points =
            match conclude(self.find_polyline(maze, options, start, goals, budget))?.answer() {
                Ok(Some(points)) => points,
                Ok(None) => {
                    let note = wall_note(maze, start, goals);
                    return Ok(Solution { note, ..Solution::without_path(Status::Unreachable) });
                }
                Err(stop) => return Ok(Solution::without_path(Status::Stopped(stop))),
            };
        let shown = if options.path == PathForm::None { &[] } else { points };
        let shown = shown.iter().map(|point| point.position());
        let (cost, points) =
            (Some(length(points)), (shown.len() > 0).then(|| shown.clone().collect()));
        Ok(Solution { cost, points, ..Solution::without_path(Status::Found) }.in_frame(maze, shown))
    }

    /// The points of a shortest polyline, if there is one.
    pub(crate) fn find_polyline(
        &mut self,
        maze: &Maze,
        options: SearchOptions,
        start: Cell,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Option<&[Point]>, Halt> {
        budget.check()?;
        if options.index {
            maze.build_visibility(budget)?;
        }
        keep_candidate_goals(maze, start, goals, &mut self.goals, budget)?;
        if self.goals.is_empty() {
            return Ok(None);
        }
        let (sight, scratch) = (maze.sight(budget)?, &mut self.searches.any_angle);
        let graph =
            maze.prepared().visibility().filter(|_| options.preparing != Preparing::Ignored);
        let anchor = options.anchor.unwrap_or_default();
        let found = Search { grid: maze.grid(), sight, graph, anchor, budget }.run(
            start,
            &self.goals,
            scratch,
        )?;
        if !found {
            maze.prepared().want_regions();
        }
        if graph.is_none() && options.preparing == Preparing::WhenItPays {
            maze.count_corners(sight, scratch.expanded, budget);
        }
        Ok(found.then_some(&scratch.points))
    }
}

/// Builds the visibility graph if it is asked for, or if a sample of the queries shows that it pays.
pub(super) fn prepare_for(
    maze: &Maze,
    queries: &[Query],
    options: SearchOptions,
    limits: &Limits,
) -> Result<Preparing, Error> {
    let pays = || -> Result<bool, Halt> {
        let (budget, mut scratch, mut expanded) = (limits.start(), Scratch::default(), 0);
        let (options, stride) = (
            SearchOptions { preparing: Preparing::Ignored, ..options },
            (queries.len() / 16).max(16),
        );
        for query in queries.iter().skip(stride / 2).step_by(stride) {
            scratch.find_polyline(maze, options, query.from, &[query.to], &budget)?;
            expanded += std::mem::take(&mut scratch.searches.any_angle.expanded);
        }
        Ok(maze.pays_for_visibility(maze.sight(&budget)?, expanded * stride as u64))
    };
    // If a limit stops either step, the queries go without.
    if maze.prepared().visibility().is_none()
        && (options.index || conclude(pays())?.answer() == Ok(true))
    {
        let _ = conclude(maze.build_visibility(&limits.start()))?;
    }
    Ok(if maze.prepared().visibility().is_some() { Preparing::Never } else { Preparing::Ignored })
}

/// The length of a polyline, in cells.
pub(crate) fn length(points: &[Point]) -> f64 {
    points.windows(2).fold(0.0, |sum, leg| sum + leg[0].distance(leg[1])) / 2.0
}
