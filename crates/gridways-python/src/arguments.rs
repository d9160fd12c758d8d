//! Python's values as the library's. What is not plainly right goes to the library's parsers as
//! text, so that a mistake gets the library's own message.

use std::ops::RangeInclusive;
use std::str::FromStr;

use gridways::format::{parse_number, parse_range};
use gridways::{Cell, Error, Size};
use gridways_core::internal::SizeExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyRange, PyString, PyTuple};

use crate::fault::{Fault, Result};

pub(crate) type Any<'py> = Bound<'py, PyAny>;

pub(crate) fn text(value: &Any) -> Result<String> {
    let shown = value.str().map_err(|_| Fault::input("this value is too long; give a smaller one"));
    Ok(shown?.to_string_lossy().into_owned())
}

/// Anything that the library reads from text, such as a method or a piece.
pub(crate) fn parsed<T: FromStr<Err = Error>>(value: &Any) -> Result<T> {
    match value.cast::<PyString>().ok().and_then(|string| string.to_str().ok()) {
        Some(borrowed) => Ok(borrowed.parse()?),
        None => Ok(text(value)?.parse()?),
    }
}

/// `None`, or what `read` makes of the value.
pub(crate) fn optional<'py, T>(
    value: &Any<'py>,
    read: impl FnOnce(&Any<'py>) -> Result<T>,
) -> Result<Option<T>> {
    if value.is_none() { Ok(None) } else { read(value).map(Some) }
}

/// An integer, or text such as `1e9+7`. `name` is the argument's, for the message.
#[pyfunction]
pub(crate) fn whole_number(value: &Any, name: &str) -> Result<u64> {
    const MAX_EXACT_FLOAT: f64 = (1u64 << 53) as f64;
    if let Ok(number) = value.extract() {
        return Ok(number);
    }
    match value.cast::<PyFloat>().map(|float| float.value()) {
        Ok(float) if float > MAX_EXACT_FLOAT => Err(Fault::input(format!(
            "{name}: the float {float:e} may have been rounded; give an int, such as 10**18"
        ))),
        Ok(float) if float >= 0.0 && float.fract() == 0.0 => Ok(float as u64),
        _ => Ok(parse_number(&text(value)?).map_err(|error| error.in_file(name))?),
    }
}

/// `length`: a number, a pair with both ends included, a `range`, or text such as `10..20`.
pub(crate) fn lengths(value: &Any) -> Result<RangeInclusive<u64>> {
    let end = |end: &Any, open| {
        optional(end, |end| whole_number(end, "length")).map(|end| end.unwrap_or(open))
    };
    if value.is_instance_of::<PyString>() {
        Ok(parse_range(&text(value)?).map_err(|error| error.in_file("length"))?)
    } else if value.is_instance_of::<PyRange>() {
        if !value.is_truthy()? || !value.getattr("step")?.eq(1)? {
            return Err(Fault::input("length: give a range that is not empty and has the step 1"));
        }
        Ok(end(&value.get_item(0)?, 0)?..=end(&value.get_item(-1)?, 0)?)
    } else if let Ok([least, most]) = value.extract::<[Any; 2]>() {
        Ok(end(&least, 0)?..=end(&most, u64::MAX)?)
    } else {
        whole_number(value, "length").map(|only| only..=only)
    }
}

/// A number from 0 to 1, which the library checks. `name` is the argument's, for the message.
pub(crate) fn share(value: &Any, name: &str) -> Result<f64> {
    value
        .extract()
        .map_err(|_| Fault::input(format!("{name} is a number from 0 to 1, such as 0.3")))
}

/// Two integers in a tuple, a list or an array.
pub(crate) fn pair(value: &Any) -> Option<(i64, i64)> {
    if value.is_exact_instance_of::<PyTuple>() {
        return value.extract().ok();
    }
    if value.is_none() {
        return None;
    }
    value.extract::<[i64; 2]>().ok().map(Into::into)
}

/// A pair or a text, as `T` reads it once its two numbers are put apart by `between`.
fn from_pair<T: FromStr<Err = Error>>(value: &Any, between: char) -> Result<T> {
    pair(value).map_or_else(|| parsed(value), |(a, b)| Ok(format!("{a}{between}{b}").parse()?))
}

pub(crate) fn cell(value: &Any) -> Result<Cell> {
    match pair(value).map(|(row, col)| (row.try_into(), col.try_into())) {
        Some((Ok(row), Ok(col))) => Ok(Cell::new(row, col)),
        _ => from_pair(value, ','),
    }
}

pub(crate) fn size(value: &Any) -> Result<Size> {
    from_pair(value, 'x')
}

/// Hands `each` the items of a collection of places, or the value if it is a single place.
pub(crate) fn one_or_many(value: &Any, mut each: impl FnMut(&Any) -> Result<()>) -> Result<()> {
    if value.is_none() {
        return Ok(());
    }
    let is_number = |item: Any| item.len().is_err();
    if value.is_instance_of::<PyString>()
        || pair(value).is_some()
        || value.get_item(0).is_ok_and(is_number)
    {
        return each(value);
    }
    match value.try_iter() {
        Ok(mut items) => items.try_for_each(|item| each(&item?)),
        Err(_) => each(value),
    }
}

/// Gives `options` each of one cell or many. An empty collection is an error: passing over it
/// would answer for the maze's own marks instead.
pub(crate) fn with_cells<T>(options: T, cells: &Any, add: impl Fn(T, Cell) -> T) -> Result<T> {
    if cells.is_instance_of::<PyDict>() {
        return Err(Fault::input(
            "the values of this dict would be lost; give a list of cells, or starting values to \
             distances as initial",
        ));
    }
    if pair(cells).is_some() {
        return Ok(add(options, cell(cells)?));
    }
    let mut given = Vec::new();
    one_or_many(cells, |item| cell(item).map(|cell| given.push(cell)))?;
    if given.is_empty() && !cells.is_none() {
        return Err(Fault::input("this list of cells is empty; give at least one, or None"));
    }
    Ok(given.into_iter().fold(options, add))
}

/// A cell, which must be on a board of this shape.
#[pyfunction]
pub(crate) fn cell_on(shape: &Any, place: &Any) -> Result<(u32, u32)> {
    Ok(crate::values::cell(size(shape)?.check(cell(place)?, "the cell")?))
}
