//! Data sets of mazes.

use gridways::maze::{self, GenerateOptions};
use numpy::PyArray3;
use pyo3::prelude::*;

use crate::arguments::{Any, lengths, optional, parsed, share, size, whole_number};
use crate::call::{Call, Keywords};
use crate::fault::{Fault, Result};
use crate::values::{Array2, array, shape};

pub(super) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(maze_generate, module)?)
}

/// `ends`, `length`, `unreachable`, `distinct` and `format`.
type Setting<'py> = (Any<'py>, Any<'py>, Any<'py>, bool, Any<'py>);

/// The grids numbered `first..first + count`, and for each its start, goal and steps in a row.
/// An unreachable one has -1 steps.
#[pyfunction]
fn maze_generate<'py>(
    first: u64,
    count: u64,
    making: (Any, Any, Any, Option<Any>),
    setting: Setting,
    limits: &Keywords<'py>,
) -> Result<(Bound<'py, PyArray3<u8>>, Array2<'py, i64>)> {
    let (size, kind, seed) = (size(&making.0)?, parsed(&making.1)?, &making.2);
    let mut options =
        GenerateOptions::new().size(size).kind(kind).seed(whole_number(seed, "seed")?);
    if let Some(density) = making.3 {
        let wrong = |_| Fault::input("a density is a number, such as 0.3");
        options = options.density(density.extract().map_err(wrong)?);
    }
    let (ends, length, unreachable, distinct, format) = setting;
    options = options.ends(parsed(&ends)?).distinct(distinct).format(parsed(&format)?);
    options = optional(&length, lengths)?.into_iter().fold(options, GenerateOptions::lengths);
    let unreachable = optional(&unreachable, |value| share(value, "unreachable"))?;
    options = unreachable.into_iter().fold(options, GenerateOptions::unreachable);
    let (py, call, (rows, cols)) = (limits.py(), Call::new(limits)?, shape(size));
    let (mut grids, mut facts) = (call.room(count, size.cells())?, call.room(count, 5)?);
    call.stream(
        count,
        |limits, each| maze::generate_many(&options, first..first + count, limits, each),
        |outcome| {
            let made = outcome.answer()?;
            made.numbers().for_each(|row| grids.extend(row));
            facts.extend([made.from.row, made.from.col, made.to.row, made.to.col].map(i64::from));
            facts.push(if made.reachable { made.steps as i64 } else { -1 });
            Ok(())
        },
    )?;
    Ok((array(py, (count as usize, rows, cols), grids), array(py, (count as usize, 5), facts)))
}
