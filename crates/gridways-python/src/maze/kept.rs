//! The class `Maze`: a maze that is kept between calls, and can be edited and drawn.

use std::sync::{Arc, Mutex};

use gridways::api::BODY;
use gridways::draw::Drawing;
use gridways::maze::{self, Body};
use gridways::{Cell, Error, Table};
use gridways_core::internal::parallel::lock;
use gridways_core::internal::{ErrorExt, TableExt};
use gridways_maze::internal::MazeExt;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Any, cell, plain_cell};
use crate::call::{Call, Keywords, Signature};
use crate::drawing::Canvas;
use crate::fault::Result;
use crate::spelling::spelled;

/// Copy-on-write: a running question keeps the maze that it began with, and an edit makes a copy.
#[pyclass(frozen, module = "gridways._native")]
pub(crate) struct Maze(Mutex<Arc<maze::Maze>>);

pub(super) type Pair = (u32, u32);
/// A cell, whether it is open, and its cost, which a closed cell gets back when it is opened.
pub(super) type State = (Pair, bool, Option<f64>);

pub(super) fn pair(cell: Cell) -> Pair {
    (cell.row, cell.col)
}

pub(super) fn state(maze: &maze::Maze, cell: Cell) -> State {
    (pair(cell), maze.floor().is_open(maze.to_grid(cell)), maze.stored_cost(cell))
}

pub(super) fn restore(maze: &mut maze::Maze, states: Vec<State>) -> Result<()> {
    for (place, open, cost) in states {
        match cost.filter(|_| maze.has_costs()) {
            Some(0.0) => maze.set_free(place)?,
            Some(cost) => maze.set_cost(place, cost)?,
            None => {}
        }
        maze.set_open(place, open)?;
    }
    Ok(())
}

fn body<'py>(keywords: &Keywords<'py>) -> Result<(Option<Body>, Call<'py>)> {
    let (mut args, call) = Signature::new(BODY.group.specs).read(keywords)?;
    Ok((BODY.take(None, &mut args)?, call))
}

fn cells(rows: Vec<[u32; 2]>) -> Vec<Cell> {
    rows.into_iter().map(|[row, col]| Cell::new(row, col)).collect()
}

/// What is drawn on a maze, from a dictionary with these keys.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Overlay<'py> {
    /// Without a path, the maze's own start and goals are shown. An empty path hides them.
    path: Option<Vec<[u32; 2]>>,
    #[pyo3(default)]
    points: Option<Vec<[f64; 2]>>,
    #[pyo3(default)]
    heat: Option<PyReadonlyArray2<'py, f64>>,
    #[pyo3(default)]
    labels: Option<PyReadonlyArray2<'py, u32>>,
    /// The cells of a trace, its start and its goals.
    #[pyo3(default)]
    trace: Option<Trace>,
}

type Trace = (Vec<[u32; 2]>, Pair, Vec<[u32; 2]>);

#[pymethods]
impl Maze {
    fn size(&self) -> Pair {
        let size = self.get().size();
        (size.rows, size.cols)
    }

    fn notes(&self) -> Vec<String> {
        self.get().notes().iter().map(|note| note.worded(spelled)).collect()
    }

    fn marks(&self) -> (Pair, Vec<Pair>) {
        let maze = self.get();
        (pair(maze.start()), maze.goals().iter().copied().map(pair).collect())
    }

    /// A copy with these cells restored to their `states`, for the agent's size in `keywords`.
    fn restored(&self, states: Vec<State>, keywords: &Keywords) -> Result<Self> {
        let mut maze = maze::Maze::clone(&self.get());
        restore(&mut maze, states)?;
        let Some(body) = body(keywords)?.0 else { return Ok(maze.into()) };
        Ok(maze.for_body(body)?.clone().into())
    }

    fn cell_at(&self, x: f64, y: f64) -> Result<Pair> {
        Ok(pair(self.get().cell_at([x, y])?))
    }

    /// The answer of `reach` and its note, if `values` gives two cells and no other option. Such a
    /// question can take less time than passing through the option tables does.
    fn plain_reach(&self, values: &Bound<PyTuple>) -> Result<Option<(bool, Option<String>)>> {
        let mut given = values.iter_borrowed();
        let mut end = || given.next().and_then(|end| plain_cell(&end));
        let Some((from, to)) = end().zip(end()).filter(|_| given.all(|it| it.is_none())) else {
            return Ok(None);
        };
        let (maze, options) = (self.get(), maze::ReachOptions::new().from(from).to(to));
        let call = Call::with_default_limits(values.py());
        let answer = call.run(|limits| maze::reach(&maze, &options, limits))?.answer()?;
        Ok(Some((answer.reachable, answer.note)))
    }

    fn line_of_sight(&self, start: &Any, to: &Any) -> Result<bool> {
        Ok(maze::line_of_sight(&self.get(), cell(start)?, cell(to)?)?)
    }

    fn is_open(&self, place: &Any) -> Result<bool> {
        Ok(self.get().is_open(cell(place)?))
    }

    fn cost(&self, place: &Any) -> Result<Option<f64>> {
        Ok(self.get().cost(cell(place)?))
    }

    /// The state of a cell, which `restored` takes to undo an edit. `None` off the maze.
    fn state(&self, place: &Any) -> Result<Option<State>> {
        let (maze, place) = (self.get(), cell(place)?);
        Ok(maze.size().contains(place).then(|| state(&maze, place)))
    }

    fn set_open(&self, place: &Any, open: bool) -> Result<()> {
        let place = cell(place)?;
        Ok(Arc::make_mut(&mut lock(&self.0)).set_open(place, open)?)
    }

    fn set_cost(&self, place: &Any, cost: &Any) -> Result<()> {
        let place = cell(place)?;
        let cost = cost.extract().map_err(|_| Error::invalid("a cost is a number, such as 2.5"))?;
        Ok(Arc::make_mut(&mut lock(&self.0)).set_cost(place, cost)?)
    }

    fn prepare(&self, keywords: &Keywords) -> Result<()> {
        let (maze, (body, call)) = (self.get(), body(keywords)?);
        let sized = || body.map_or(Ok(&*maze), |body| maze.for_body(body));
        Ok(call.run(|limits| sized()?.prepare(limits))?.answer()?)
    }

    fn build_index(&self, limits: &Keywords) -> Result<u64> {
        let maze = self.get();
        Ok(Call::new(limits)?.run(|limits| maze.build_index(limits))?.answer()?)
    }

    /// Draws over `file` if that is the picture that the maze was read from.
    fn draw(
        &self,
        py: Python<'_>,
        canvas: Canvas,
        file: Option<&[u8]>,
        overlay: Overlay,
    ) -> Result<Vec<u8>> {
        let maze = self.get();
        let drawing = match overlay.path.map(cells).as_deref() {
            Some([]) => Drawing::of_maze(&maze),
            None if maze.goals().is_empty() => Drawing::of_maze(&maze),
            path => Drawing::of_solution(&maze, path.unwrap_or_default()),
        };
        let mut drawing = file.into_iter().fold(drawing, Drawing::over);
        if let Some(points) = overlay.points {
            let own = |&[row, col]: &[f64; 2]| Cell::new(row.ceil() as u32, col.ceil() as u32);
            let ends = [points.first(), points.last()].map(|end| Vec::from_iter(end.map(own)));
            let goals = [maze.goals(), &ends[1]].concat();
            drawing = drawing.starts(&ends[0]).goals(&goals).polyline(&points);
        }
        if let Some(heat) = overlay.heat {
            drawing = drawing.heat(|it| heat.get([it.row as usize, it.col as usize]).copied());
        }
        if let Some((touched, start, goals)) = overlay.trace {
            drawing = drawing.starts(&[start.into()]).goals(&cells(goals)).trace(&cells(touched));
        }
        let table = |labels: PyReadonlyArray2<u32>| {
            Table::new(maze.size(), labels.as_array().iter().copied().collect())
        };
        let labels = overlay.labels.map(table);
        let drawing = labels.iter().fold(drawing, Drawing::regions);
        canvas.paint(py, |medium, limits| drawing.render(medium, limits))
    }
}

impl Maze {
    #[inline]
    pub(crate) fn get(&self) -> Arc<maze::Maze> {
        lock(&self.0).clone()
    }
}

impl From<maze::Maze> for Maze {
    fn from(maze: maze::Maze) -> Self {
        Self(Mutex::new(Arc::new(maze)))
    }
}
