//! The answer of `solve`, and the notes that explain an answer.

use gridways_core::internal::{BatchAnswer, Budget, Halt, conclude};
use gridways_core::{Cell, Error, Status, Stop};

use super::batch::bytes_of;
use super::distances::Distances;
use crate::cache::{Context, Scratch};
use crate::model::{Map, Query, route, tidy};
use crate::search::any_angle::Point;
use crate::strategy::{PathForm, Solver};

/// The answer of [`solve`](crate::solve()). Any path of steps has a cost, steps and turns, even one
/// that only gets near the goal.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Solution {
    /// Whether a goal was reached.
    pub status: Status,
    /// The sum of its steps' costs. By default a step costs the cell that it enters, times √2 if
    /// it is diagonal.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub cost: Option<f64>,
    /// The number of steps.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub steps: Option<u64>,
    /// The number of changes of direction.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub turns: Option<u64>,
    /// The path in the form asked for, both ends included.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub path: Option<Vec<Cell>>,
    /// Under [`PathForm::Letters`], a letter for each step.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub moves: Option<String>,
    /// The ends and turns of an any-angle path. A cell's centre is its row and column.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub points: Option<Vec<[f64; 2]>>,
    /// On a maze with a [`Frame`](crate::Frame) that is not in degrees, how far the path goes.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub metres: Option<f64>,
    /// On such a maze, the x and y of each cell's centre or of each point.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub path_xy: Option<Vec<[f64; 2]>>,
    /// A remark for the user, such as that the start is on a wall.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

impl Solution {
    /// Solves one query whose start and goals are on the map. The path goes to `path`, not into the
    /// solution.
    #[inline]
    pub(super) fn find(
        solver: &Solver,
        scratch: &mut Scratch,
        start: Cell,
        goals: &[Cell],
        path: &mut Vec<Cell>,
    ) -> Result<Self, Error> {
        let Solver { context: Context { map, budget, .. }, options } = *solver;
        if options.any_angle {
            path.clear();
            return Self::find_polyline(solver, scratch, start, goals);
        }
        let (status, waypoints) = match solver.find(scratch, start, goals) {
            Ok(found) => found,
            Err(Halt::Stopped(stop)) => (Status::Stopped(stop), &[][..]),
            Err(Halt::Refused(error)) => return Err(error),
        };
        let note = match status {
            Status::Found if options.fewest_turns => rounding_note(map),
            Status::Unreachable => wall_note(map, start, goals),
            _ => None,
        };
        Ok(Self { note, ..Self::measured(map, status, waypoints, options.path, path, budget) })
    }

    /// As [`find`](Self::find), with the path in the solution.
    pub(super) fn find_with_path(
        solver: &Solver,
        scratch: &mut Scratch,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Self, Error> {
        let mut path = Vec::new();
        let solution = Self::find(solver, scratch, start, goals, &mut path)?;
        Ok(solution.with_path(path))
    }

    /// The `solver`'s path, if it is legal on a map with more walls too. It is then a shortest path
    /// there, and has been found with all that the solver's own maze has prepared.
    pub(super) fn if_also_legal(
        solver: &Solver,
        scratch: &mut Scratch,
        start: Cell,
        goals: &[Cell],
        walled: &Map,
    ) -> Option<Self> {
        let Solver { context: Context { map, budget, .. }, options } = *solver;
        let found = (!options.any_angle && !options.fewest_turns && !map.has_states())
            .then(|| solver.find(scratch, start, goals))?;
        let (_, waypoints) = found.ok().filter(|&(status, path)| {
            status == Status::Found && route::is_still_legal(map, walled, path)
        })?;
        let mut path = Vec::new();
        Some(
            Self::measured(map, Status::Found, waypoints, options.path, &mut path, budget)
                .with_path(path),
        )
    }

    /// The answer to `query` from the `field` of distances to its goal.
    pub(super) fn along_field(
        Context { map, budget, .. }: Context,
        scratch: &mut Scratch,
        field: &Distances,
        query: Query,
        form: PathForm,
    ) -> Self {
        if !field.distances.get(query.from).is_some_and(|cost| cost.is_finite()) {
            return Self {
                note: wall_note(map, query.from, &[query.to]),
                ..Self::without_path(Status::Unreachable)
            };
        }
        let (route, mut path) = (&mut scratch.searches.route, Vec::new());
        route.clear();
        route.extend(
            std::iter::successors(Some(query.from), |&cell| field.next(cell))
                .map(|cell| map.to_grid(cell)),
        );
        route::keep_turns(map, route);
        Self::measured(map, Status::Found, route, form, &mut path, budget).with_path(path)
    }

    fn with_path(self, path: Vec<Cell>) -> Self {
        Self { path: (!path.is_empty()).then_some(path), ..self }
    }

    fn find_polyline(
        solver: &Solver,
        scratch: &mut Scratch,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Self, Error> {
        let map = solver.context.map;
        let points = match conclude(solver.find_polyline(scratch, start, goals))?.answer() {
            Ok(Some(points)) => points,
            Ok(None) => {
                let note = wall_note(map, start, goals);
                return Ok(Self { note, ..Self::without_path(Status::Unreachable) });
            }
            Err(stop) => return Ok(Self::without_path(Status::Stopped(stop))),
        };
        let shown = if solver.options.path == PathForm::None { &[] } else { points };
        let shown = shown.iter().map(|point| point.position());
        let length = Point::polyline_length(points);
        let points = (shown.len() > 0).then(|| shown.clone().collect());
        Ok(Self { cost: Some(length), points, ..Self::without_path(Status::Found) }
            .in_frame(map, length, shown))
    }

    pub(super) fn without_path(status: Status) -> Self {
        Self {
            status,
            cost: None,
            steps: None,
            turns: None,
            path: None,
            moves: None,
            points: None,
            metres: None,
            path_xy: None,
            note: None,
        }
    }

    /// Adds `metres` and `path_xy`, if the maze has a frame. The path is so many `cells` long.
    #[inline]
    fn in_frame(
        mut self,
        map: &Map,
        cells: f64,
        points: impl ExactSizeIterator<Item = [f64; 2]>,
    ) -> Self {
        if let Some(frame) = map.frame {
            self.metres = frame.unit().map(|metres| tidy(cells * frame.resolution() * metres));
            self.path_xy = (points.len() > 0)
                .then(|| points.map(|point| frame.xy(map.size(), point)).collect());
        }
        self
    }

    /// Measures the path through `waypoints`, and writes it to `path` in this `form`.
    #[inline]
    pub(super) fn measured(
        map: &Map,
        status: Status,
        waypoints: &[Cell],
        form: PathForm,
        path: &mut Vec<Cell>,
        budget: &Budget,
    ) -> Self {
        path.clear();
        if waypoints.is_empty() {
            return Self::without_path(status);
        }
        let route::Measure { cost, steps, turns, distance, .. } = route::measure(map, waypoints);
        match form {
            PathForm::Cells | PathForm::Letters => {
                let letter = u64::from(form == PathForm::Letters);
                match budget.fits(steps * (letter + if map.frame.is_some() { 24 } else { 8 })) {
                    Ok(()) => route::list_cells(map, waypoints, steps, path),
                    Err(stop) => return Self::without_path(Status::Stopped(stop)),
                }
            }
            PathForm::Waypoints => path.extend_from_slice(waypoints),
            PathForm::None => {}
        }
        let turns = Some(turns);
        let moves = (form == PathForm::Letters).then(|| route::letters(map, waypoints));
        Self { cost: Some(cost), steps: Some(steps), turns, moves, ..Self::without_path(status) }
            .in_frame(map, distance, path.iter().map(|cell| [cell.row, cell.col].map(f64::from)))
    }
}

impl BatchAnswer for Solution {
    fn bytes(&self) -> u64 {
        let points =
            self.points.iter().chain(&self.path_xy).map(|points| size_of_val(&points[..]) as u64);
        let letters = self.moves.as_ref().map_or(0, |moves| moves.len() as u64);
        self.path.as_ref().map_or(0, bytes_of) + letters + points.sum::<u64>()
    }

    fn lacked_memory(&self) -> bool {
        self.status == Status::Stopped(Stop::Memory)
    }
}

/// The note that explains a missing path by a closed start or goal, if there is one.
pub(super) fn wall_note(map: &Map, start: Cell, goals: &[Cell]) -> Option<String> {
    let note = |end, cell| map.why_closed(cell).map(|why| format!("the {end} {cell} is {why}"));
    note("start", start).or_else(|| match goals {
        _ if goals.iter().any(|&goal| map.can_enter(map.to_grid(goal))) => None,
        &[goal] => note("goal", goal),
        _ => match goals.iter().find(|&&goal| map.floor().is_open(map.to_grid(goal))) {
            Some(&goal) => note("goal", goal).map(|note| format!("no goal has room; {note}")),
            None => Some("every goal is on a wall".into()),
        },
    })
}

/// The note for a question that needs exact ties, if the costs are floats.
pub(super) fn rounding_note(map: &Map) -> Option<String> {
    let note = "ties between floats are not exact, so paths are compared with their costs rounded to nine decimals";
    (map.costs.as_ref().is_some_and(|costs| !costs.is_exact()) || map.rules().slope.is_some())
        .then(|| note.into())
}
