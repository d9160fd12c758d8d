//! Data sets of boards.

use gridways::Size;
use gridways::format::write_case;
use gridways::tiles::{self, GenerateOptions};
use numpy::{IntoPyArray, PyArray1, PyArray3, PyReadonlyArray3};
use pyo3::prelude::*;

use super::goal;
use super::tables::cache;
use crate::arguments::{Any, lengths, optional, parsed, share, size, whole_number};
use crate::call::{Call, Keywords};
use crate::fault::Result;
use crate::values::{array, shape};

pub(super) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(tiles_cases, module)?)?;
    module.add_function(wrap_pyfunction!(tiles_generate, module)?)
}

/// The boards as `tiles_judge` reads them.
#[pyfunction]
fn tiles_cases(boards: PyReadonlyArray3<u32>, target: &Any) -> Result<String> {
    let (goal, mut text) = (goal(target)?.unwrap_or_default(), String::new());
    for tiles in boards.as_array().outer_iter() {
        let size = Size::new(tiles.nrows() as u32, tiles.ncols() as u32);
        write_case(&tiles::Board::new(size, tiles.iter().copied().collect())?, &goal, &mut text)?;
        target.py().check_signals()?;
    }
    Ok(text)
}

/// The boards, whether each is solvable, and its length or -1.
type Made<'py> = (Bound<'py, PyArray3<u32>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<i64>>);

/// The boards numbered `first..first + count`, from `size`, `seed`, `length`, `goal` and `tables`,
/// and the `setting` of `unsolvable` and `distinct`.
#[pyfunction]
fn tiles_generate<'py>(
    first: u64,
    count: u64,
    making: (Any, Any, Any, Any, Any),
    setting: (Any, bool),
    limits: &Keywords<'py>,
) -> Result<Made<'py>> {
    let options = GenerateOptions::new()
        .size(optional(&making.0, size)?)
        .seed(whole_number(&making.1, "seed")?)
        .goal(goal(&making.3)?.unwrap_or_default());
    // The size may come from the goal or be the default, and one shuffled board tells which.
    let shuffle = |limits: &_| tiles::generate(&options, limits);
    let size: Size = Call::new(limits)?.run(shuffle)?.answer()?.board.size();
    let options = optional(&making.2, lengths)?.into_iter().fold(options, GenerateOptions::lengths);
    let unsolvable = optional(&setting.0, |value| share(value, "unsolvable"))?;
    let options = unsolvable.into_iter().fold(options, GenerateOptions::unsolvable);
    let options = options.distinct(setting.1).tables(optional(&making.4, parsed)?).cache(cache());
    let (call, (rows, cols)) = (Call::new(limits)?, shape(size));
    let mut tiles = call.room(count, size.cells())?;
    let (mut solvable, mut length) = (call.room(count, 1)?, call.room(count, 1)?);
    call.stream(
        count,
        |limits, each| tiles::generate_many(&options, first..first + count, limits, each),
        |outcome| {
            let made = outcome.answer()?;
            tiles.extend_from_slice(made.board.tiles());
            solvable.push(made.solvable);
            length.push(made.length.map_or(-1, |length| length as i64));
            Ok(())
        },
    )?;
    let py = limits.py();
    Ok((
        array(py, (count as usize, rows, cols), tiles),
        solvable.into_pyarray(py),
        length.into_pyarray(py),
    ))
}
