//! The class `Board`, which is one position of a sliding puzzle, and `BoardReader`, which makes it.

use gridways::api::TEXT_OPTIONS;
use gridways::api::tiles::{GOAL, LETTERS, board_options};
use gridways::format::{TextOptions, read_puzzle, read_puzzles};
use gridways::tiles::BoardOptions;
use gridways::{Error, Limits, Size, tiles};
use gridways_core::internal::ErrorExt;
use gridways_tiles::internal::text_with_goal;
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::arguments::File;
use crate::call::{Keywords, Signature};
use crate::fault::{Result, in_file};

/// A pickle without a version holds the tiles alone. In version 2 the text may state a goal too.
/// Version 3 is written only for a board or a goal that repeats tiles or holds `*`.
const PICKLE_VERSION: u32 = 3;

#[pyclass(frozen, module = "gridways._native")]
pub(crate) struct Board(pub(crate) tiles::Board);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (text, name=None, version=1))]
    fn new(py: Python<'_>, text: &[u8], name: Option<&str>, version: u32) -> Result<Self> {
        if version > PICKLE_VERSION {
            let message = format!("this pickle has version {version}; upgrade gridways to read it");
            return Err(Error::invalid(message).into());
        }
        let options = if version == 3 { BoardOptions::for_goal() } else { BoardOptions::new() };
        Ok(Self(py.detach(|| read_puzzle(text, &options, &Limits::new())).map_err(in_file(name))?))
    }

    fn __getnewargs__(&self) -> (Vec<u8>, Option<&str>, u32) {
        let is_plain = self.0.own_goal().unwrap_or(&self.0).is_permutation();
        (text_with_goal(&self.0).into_bytes(), None, if is_plain { 2 } else { PICKLE_VERSION })
    }
}

/// Reads boards for one question, whose `goal` and `letters` decide how.
#[pyclass(frozen, module = "gridways._native")]
pub(crate) struct BoardReader(BoardOptions);

#[pymethods]
impl BoardReader {
    #[new]
    fn new(keywords: &Keywords) -> Result<Self> {
        let specs = GOAL.group.specs.iter().chain(LETTERS.group.specs);
        Ok(Self(board_options(&Signature::new(specs).read(keywords)?.0)?))
    }

    #[staticmethod]
    fn for_goal() -> Self {
        Self(BoardOptions::for_goal())
    }

    fn for_list_item(&self) -> Self {
        Self(self.0.for_list_item())
    }

    fn read(&self, py: Python<'_>, text: &[u8], name: Option<&str>) -> Result<Board> {
        Ok(Board(py.detach(|| read_puzzle(text, &self.0, &Limits::new())).map_err(in_file(name))?))
    }

    /// `keywords` are the options for reading text.
    fn read_all(&self, file: File, keywords: &Keywords) -> Result<Vec<Board>> {
        let (mut args, call) = Signature::new(TEXT_OPTIONS.group.specs).read(keywords)?;
        let ((bytes, name), text) = (file, TEXT_OPTIONS.take(TextOptions::new(), &mut args)?);
        let read = |limits: &_| read_puzzles(&bytes, &text, &self.0, limits);
        let boards = call.run(|limits| read(limits).map_err(in_file(name.as_deref())))?;
        Ok(boards.into_iter().map(Board).collect())
    }

    fn read_array(&self, tiles: PyReadonlyArray2<u32>) -> Result<Board> {
        let side = |axis: usize| tiles.shape()[axis].try_into().unwrap_or(u32::MAX);
        let new =
            if self.0.allows_repeats() { tiles::Board::with_repeats } else { tiles::Board::new };
        Ok(Board(new(Size::new(side(0), side(1)), tiles.as_array().iter().copied().collect())?))
    }

    fn pair_up(&self, boards: Vec<PyRef<Board>>) -> Result<Vec<Board>> {
        let boards = boards.iter().map(|board| board.0.clone()).collect();
        Ok(self.0.pair_up(boards)?.into_iter().map(Board).collect())
    }
}
