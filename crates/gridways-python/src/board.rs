//! The class `Board`: one position of a sliding puzzle.

use gridways::format::read_board;
use gridways::{Error, Limits, Size, tiles};
use gridways_core::internal::ErrorExt;
use gridways_tiles::internal::text_with_goal;
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::fault::{Result, in_file};

/// A pickle without a version holds the tiles alone. In version 2 the text may state a goal too.
const PICKLE_VERSION: u32 = 2;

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
        Ok(Self(py.detach(|| read_board(text, &Limits::new())).map_err(in_file(name))?))
    }

    #[staticmethod]
    fn from_array(tiles: PyReadonlyArray2<u32>) -> Result<Self> {
        let side = |axis: usize| tiles.shape()[axis].try_into().unwrap_or(u32::MAX);
        let size = Size::new(side(0), side(1));
        Ok(Self(tiles::Board::new(size, tiles.as_array().iter().copied().collect())?))
    }

    fn __getnewargs__(&self) -> (Vec<u8>, Option<&str>, u32) {
        (text_with_goal(&self.0).into_bytes(), None, PICKLE_VERSION)
    }
}
