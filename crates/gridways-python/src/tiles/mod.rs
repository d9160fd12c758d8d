//! The class `Board`: reading and drawing one.

mod generate;
mod tables;
mod verbs;

use gridways::draw::TilesDrawing;
use gridways::format::{TextOptions, read_board, read_boards_with, read_goal};
use gridways::tiles::{self, Goal, Moves};
use gridways::{Limits, Size};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::arguments::{Any, optional, parsed, text};
use crate::drawing::Canvas;
use crate::fault::{Result, in_file};

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Board>()?;
    generate::register(module)?;
    tables::register(module)?;
    verbs::register(module)
}

#[pyclass(frozen, module = "gridways._native")]
pub(crate) struct Board(tiles::Board);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (text, name=None))]
    fn new(py: Python<'_>, text: &[u8], name: Option<&str>) -> Result<Self> {
        Ok(Self(py.detach(|| read_board(text, &Limits::new())).map_err(in_file(name))?))
    }

    #[staticmethod]
    fn from_array(tiles: PyReadonlyArray2<u32>) -> Result<Self> {
        let side = |axis: usize| tiles.shape()[axis].try_into().unwrap_or(u32::MAX);
        let size = Size::new(side(0), side(1));
        Ok(Self(tiles::Board::new(size, tiles.as_array().iter().copied().collect())?))
    }

    #[staticmethod]
    fn read_all(py: Python<'_>, file: &[u8], name: Option<&str>, text: Text) -> Result<Vec<Self>> {
        let boards = py.detach(|| read_boards_with(file, &text_options(text), &Limits::new()));
        Ok(boards.map_err(in_file(name))?.into_iter().map(Self).collect())
    }

    fn __getnewargs__(&self) -> (Vec<u8>,) {
        (gridways_tiles::internal::text_with_goal(&self.0).into_bytes(),)
    }

    fn with_goal(&self, target: &Any) -> Result<Self> {
        Ok(Self(self.0.clone().with_goal(goal(target)?.unwrap_or_default())?))
    }

    fn draw(
        &self,
        py: Python<'_>,
        canvas: Canvas,
        target: &Any,
        letters: &Any,
        moves: Option<&str>,
    ) -> Result<Vec<u8>> {
        let (goal, moves) = (goal(target)?, moves.map(str::parse::<Moves>).transpose()?);
        let drawing = TilesDrawing::new(&self.0).goal(goal.as_ref()).moves(moves.as_ref());
        let drawing = drawing.letters(optional(letters, parsed)?.unwrap_or_default());
        canvas.paint(py, |medium, limits| drawing.render(medium, limits))
    }
}

/// `skip_lines` and `encoding`.
type Text = (usize, Option<String>);

fn text_options((skip_lines, encoding): Text) -> TextOptions {
    encoding.into_iter().fold(TextOptions::new().skip_lines(skip_lines), TextOptions::encoding)
}

/// A `Board`, text that names or spells one, or `None`.
fn goal(value: &Any) -> Result<Option<Goal>> {
    optional(value, |value| match value.cast::<Board>() {
        Ok(board) => Ok(board.get().0.clone().into()),
        Err(_) => Ok(read_goal(&text(value)?, &Limits::new())?),
    })
}
