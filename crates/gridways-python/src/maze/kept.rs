//! The class `Maze`: a maze that is kept between calls, and can be edited and drawn.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use gridways::api::BODY;
use gridways::draw::Drawing;
use gridways::maze::{self, Link};
use gridways::{Cell, Error, Size, Table};
use gridways_core::internal::TableExt;
use gridways_core::internal::parallel::lock;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::edits::{self, Undo};
use super::rules::{PlainLink, plain_link};
use super::saving::{self, Content};
use crate::arguments::{Any, cell, plain_cell};
use crate::call::{Call, Keywords, Signature};
use crate::drawing::Canvas;
use crate::fault::Result;
use crate::spelling::spelled;

/// Copy-on-write: a running question keeps the maze that it began with, and an edit makes a copy.
#[pyclass(frozen, module = "gridways._native")]
pub(crate) struct Maze(Mutex<Arc<maze::Maze>>);

pub(super) type Pair = (u32, u32);
pub(super) fn pair(cell: Cell) -> Pair {
    (cell.row, cell.col)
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
    #[pyo3(default)]
    spots: Vec<[u32; 2]>,
    /// For a trace of union-find.
    #[pyo3(default)]
    joins: Option<Vec<[u32; 2]>>,
}

type Trace = (Vec<[u32; 2]>, Pair, Vec<[u32; 2]>);

#[pymethods]
impl Maze {
    fn size(&self) -> Pair {
        let size = self.get().size();
        (size.rows, size.cols)
    }

    fn has_costs(&self) -> bool {
        self.get().has_costs()
    }

    fn notes(&self) -> Vec<String> {
        self.get().notes().iter().map(|note| note.worded(spelled)).collect()
    }

    fn marks(&self) -> (Pair, Vec<Pair>) {
        let maze = self.get();
        (pair(maze.start()), maze.goals().iter().copied().map(pair).collect())
    }

    fn starts(&self) -> Vec<Pair> {
        self.get().starts().iter().copied().map(pair).collect()
    }

    fn links(&self) -> Vec<PlainLink> {
        self.get().links().map(plain_link).collect()
    }

    fn save(&self, file: PathBuf, content: Content) -> Result<()> {
        saving::save(&self.get(), file, content)
    }

    /// A copy with these `edits` undone in turn, for the agent's size in `keywords`.
    fn restored(&self, edits: Vec<PyRef<Undo>>, keywords: &Keywords) -> Result<Self> {
        let mut maze = maze::Maze::clone(&self.get());
        edits.iter().try_for_each(|undo| undo.apply(&mut maze))?;
        let (mut args, _) = Signature::new(BODY.group.specs).read(keywords)?;
        Ok(BODY.take(None, &mut args)?.into_iter().try_fold(maze, maze::Maze::with_body)?.into())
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
        Ok(maze::line_of_sight(&self.get(), self.cell(start)?, self.cell(to)?)?)
    }

    fn is_open(&self, place: &Any) -> Result<bool> {
        Ok(self.get().is_open(self.cell(place)?))
    }

    fn cost(&self, place: &Any) -> Result<Option<f64>> {
        Ok(self.get().cost(self.cell(place)?))
    }

    fn set_open(&self, cells: &Any, open: &Any) -> Result<Undo> {
        let edits = edits::each_with(
            self.get().size(),
            cells,
            open,
            |one| one.is_truthy(),
            |number| number != 0.0,
        )?;
        self.edit(edits.iter().map(|edit| edit.0), |maze| maze.set_open_many(&edits))
    }

    fn set_cost(&self, cells: &Any, cost: &Any) -> Result<Undo> {
        let edits = edits::each_with(self.get().size(), cells, cost, edits::cost, |number| number)?;
        self.edit(edits.iter().map(|edit| edit.0), |maze| maze.set_cost_many(&edits))
    }

    /// `patch` is an array or a maze.
    fn patch(&self, top_left: &Any, patch: &Any) -> Result<Undo> {
        let corner = self.cell(top_left)?;
        let patch = edits::patch(&self.get(), corner, patch)?;
        let Size { rows, cols } = patch.size();
        let span = |first: u32, count: u32| first..first.saturating_add(count);
        let row = |row| span(corner.col, cols).map(move |col| Cell::new(row, col));
        self.edit(span(corner.row, rows).flat_map(row), |maze| maze.patch(corner, &patch))
    }

    fn add_link(&self, start: &Any, to: &Any, cost: &Any, one_way: bool) -> Result<Undo> {
        let link =
            Link::new(self.cell(start)?, self.cell(to)?).cost(edits::cost(cost)?).one_way(one_way);
        let undo = Undo::of_links(&self.get(), [link.from, link.to]);
        self.edit(std::iter::empty(), |maze| maze.add_links(&[link])).map(|_| undo)
    }

    fn remove_link(&self, start: &Any, to: &Any) -> Result<Undo> {
        let (one, other) = (self.cell(start)?, self.cell(to)?);
        let undo = Undo::of_links(&self.get(), [one, other]);
        self.edit(std::iter::empty(), |maze| maze.remove_link(one, other)).map(|_| undo)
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
        let mut drawing =
            file.into_iter().fold(drawing, Drawing::over).spots(&cells(overlay.spots));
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
            drawing = drawing.starts(&[start.into()]).goals(&cells(goals));
            drawing = match overlay.joins.map(cells) {
                Some(joins) => drawing.sets(&cells(touched), joins.as_chunks().0),
                None => drawing.trace(&cells(touched)),
            };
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

    #[inline]
    fn cell(&self, given: &Any) -> Result<Cell> {
        plain_cell(given).map_or_else(|| cell(self.get().size(), given), Ok)
    }

    /// Makes a `change` that touches only these `cells`, and gives what undoes it.
    fn edit(
        &self,
        cells: impl Iterator<Item = Cell>,
        change: impl FnOnce(&mut maze::Maze) -> std::result::Result<(), Error>,
    ) -> Result<Undo> {
        let mut maze = lock(&self.0);
        let undo = Undo::of(&maze, cells);
        change(Arc::make_mut(&mut maze))?;
        Ok(undo)
    }
}

impl From<maze::Maze> for Maze {
    fn from(maze: maze::Maze) -> Self {
        Self(Mutex::new(Arc::new(maze)))
    }
}
