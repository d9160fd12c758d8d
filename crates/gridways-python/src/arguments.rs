//! Python's values as the values of options, by each option's [`Kind`]. Any value of an unexpected
//! type goes to the library as text, so that a mistake gets the library's own message.

use gridways::api::{Args, Kind, Spec, Value};
use gridways::format::{Raster, parse_number, read_links, read_raster};
use gridways::maze::Link;
use gridways::{Cell, Error, Limits, Size};
use gridways_core::internal::{ErrorExt, SizeExt, cell_or_last};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBool, PyFloat, PyInt, PyMapping, PyRange, PyString, PyTuple};

use crate::board::Board;
use crate::fault::{Fault, Result, in_file};

pub(crate) type Any<'py> = Bound<'py, PyAny>;

/// The bytes of a file or a text, and the file's name.
pub(crate) type File = (PyBackedBytes, Option<String>);

/// Adds to `args` what the user gave for an option. `None` leaves the option unset.
#[inline]
pub(crate) fn push(args: &mut Args, spec: &'static Spec, given: &Any) -> Result<()> {
    // `Args::push` would drop a switch that is off too, but a small question has several.
    let is_off = || {
        spec.kind.is_switch() && spec.default.is_none() && given.is(PyBool::new(given.py(), false))
    };
    if given.is_none() || is_off() {
        return Ok(());
    }
    let pushed = match spec.repeats {
        true => push_each(args, spec, given),
        false => value(spec.kind, given).and_then(|value| Ok(args.push(spec, value)?)),
    };
    pushed.map_err(|fault| match fault {
        Fault::Library(error) => spec.blame(error).into(),
        raised => raised,
    })
}

/// For an option that repeats, which takes one value or a collection of them.
fn push_each(args: &mut Args, spec: &'static Spec, given: &Any) -> Result<()> {
    if matches!(spec.kind, Kind::Cell | Kind::Point | Kind::Link) && is_one_pair(given) {
        return Ok(args.push(spec, value(spec.kind, given)?)?);
    }
    if spec.kind == Kind::Mapping {
        let wrong = |_| invalid(r#"give a dict of symbols and their values, such as {"W": 4}"#);
        for entry in given.cast::<PyMapping>().map_err(wrong)?.items()? {
            let (key, value): (Any, Any) = entry.extract()?;
            args.push(spec, Value::Text(format!("{}={}", text(&key)?, text(&value)?)))?;
        }
        return Ok(());
    }
    if given.cast::<PyMapping>().is_ok() {
        return Err(invalid(
            "the values of this dict would be lost; give a list, or give a distance field its \
             starting values as <<initial>>",
        ));
    }
    let Some(items) = given.try_iter().ok().filter(|_| !given.is_instance_of::<PyString>()) else {
        return Ok(args.push(spec, value(spec.kind, given)?)?);
    };
    let mut is_empty = true;
    for item in items {
        args.push(spec, value(spec.kind, &item?)?)?;
        is_empty = false;
    }
    // An empty list of goals must not be taken for the maze's own goals.
    if is_empty && (spec.default.is_some() || spec.kind == Kind::Point) {
        return Err(invalid("this list is empty; give at least one item, or None"));
    }
    Ok(())
}

/// Whether `given` is one pair of numbers, and not a collection of pairs.
pub(crate) fn is_one_pair(given: &Any) -> bool {
    let is_number = |first: Any| first.is_instance_of::<PyInt>() || first.len().is_err();
    match given.cast::<PyTuple>() {
        Ok(tuple) => tuple.get_item(0).is_ok_and(is_number),
        Err(_) => given.get_item(0).is_ok_and(is_number),
    }
}

#[inline]
fn value(kind: Kind, given: &Any) -> Result<Value> {
    let converted = match kind {
        Kind::Switch => Some(Value::Switch(given.is_truthy()?)),
        Kind::SwitchOrTable if is_number(given) => Some(Value::Switch(given.is_truthy()?)),
        Kind::Table | Kind::SwitchOrTable => Some(Value::Table(table(given)?.into())),
        Kind::Links => Some(Value::Links(links(given)?)),
        _ if given.is_instance_of::<PyString>() => None,
        Kind::Whole => whole(given)?.map(Value::Whole),
        Kind::Real => given.extract().ok().map(Value::Real),
        Kind::Quantity => given.cast::<PyFloat>().ok().map(|float| Value::Real(float.value())),
        Kind::Cell => pair(given).map(|(row, col)| match (row.try_into(), col.try_into()) {
            (Ok(row), Ok(col)) => Value::Cell(Cell::new(row, col)),
            _ => Value::Text(format!("{row},{col}")),
        }),
        Kind::Point => given.extract().ok().map(|[x, y]: [f64; 2]| Value::Text(format!("{x},{y}"))),
        Kind::Size | Kind::Board => {
            pair(given).map(|(rows, cols)| Value::Text(format!("{rows}x{cols}")))
        }
        Kind::Range => range(given)?.map(Value::Text),
        Kind::Offsets => offsets(given).map(Value::Text),
        Kind::Puzzle => {
            given.cast::<Board>().ok().map(|it| Value::Puzzle(it.get().0.clone().into()))
        }
        Kind::Link | Kind::Quantities => joined(given).map(Value::Text),
        Kind::Choice(_) | Kind::Text | Kind::Symbol | Kind::Mapping => None,
    };
    converted.map_or_else(|| text(given).map(Value::Text), Ok)
}

fn invalid(message: impl Into<String>) -> Fault {
    Error::invalid(message).into()
}

fn text(given: &Any) -> Result<String> {
    let shown = given.str().map_err(|_| invalid("this value is too long; give a smaller one"))?;
    Ok(shown.to_string_lossy().into_owned())
}

/// A non-negative integer, or a float that equals such an integer exactly.
fn whole(given: &Any) -> Result<Option<u64>> {
    const MAX_EXACT_FLOAT: f64 = (1u64 << 53) as f64;
    match given.cast::<PyFloat>().map(|float| float.value()) {
        Ok(float) if float > MAX_EXACT_FLOAT => Err(invalid(format!(
            "the float {float:e} may have been rounded; give an int, such as 10**18"
        ))),
        Ok(float) => Ok((float >= 0.0 && float.fract() == 0.0).then_some(float as u64)),
        Err(_) => Ok(given.extract().ok()),
    }
}

/// Reads an argument like an option of the kind `Whole`. `name` is the argument's, for the message.
#[pyfunction]
pub(crate) fn whole_number(given: &Any, name: &str) -> Result<u64> {
    match whole(given)? {
        Some(number) => Ok(number),
        None => Ok(parse_number(&text(given)?).map_err(|error| error.in_file(name))?),
    }
}

/// A `range`, or a pair with both ends included, of which either may be `None`.
fn range(given: &Any) -> Result<Option<String>> {
    let ends = if given.is_instance_of::<PyRange>() {
        if !given.is_truthy()? || !given.getattr("step")?.eq(1)? {
            return Err(invalid("give a range that is not empty and has the step 1"));
        }
        [given.get_item(0)?, given.get_item(-1)?]
    } else if let Ok(ends) = given.extract::<[Any; 2]>() {
        ends
    } else {
        return Ok(whole(given)?.map(|only| only.to_string()));
    };
    let end = |end: &Any, open| if end.is_none() { Ok(open) } else { whole_number(end, "range") };
    Ok(Some(format!("{}..{}", end(&ends[0], 0)?, end(&ends[1], u64::MAX)?)))
}

fn offsets(given: &Any) -> Option<String> {
    let leap = |item: PyResult<Any>| pair(&item.ok()?).map(|(row, col)| format!("{row},{col} "));
    given.try_iter().ok()?.map(leap).collect()
}

/// Whether `given` is a Python or NumPy scalar, such as `True`.
fn is_number(given: &Any) -> bool {
    given.is_instance_of::<PyInt>()
        || given.getattr("ndim").is_ok_and(|axes| axes.eq(0).unwrap_or(false))
}

/// The items of a tuple, a list or an array, with commas between them.
fn joined(given: &Any) -> Option<String> {
    let items = given.try_iter().ok()?.take(8).map(|item| text(&item.ok()?).ok());
    Some(items.collect::<Option<Vec<_>>>()?.join(","))
}

fn links(given: &Any) -> Result<Vec<Link>> {
    let files = given.py().import("gridways._files")?;
    if files.call_method1("is_file", (given,))?.is_truthy()? {
        let (bytes, name): File = files.call_method1("read", (given,))?.extract()?;
        return Ok(read_links(&bytes, &Limits::new()).map_err(in_file(name.as_deref()))?);
    }
    let rows =
        given.try_iter().map_err(|_| invalid("give a file, or rows of row, col, row, col"))?;
    rows.map(|row| Ok(row.map(|row| joined(&row))?.unwrap_or_default().parse()?)).collect()
}

fn table(given: &Any) -> Result<Raster> {
    let table = given.py().import("gridways._arrays")?.call_method1("table", (given,))?;
    if let Ok(values) = table.extract::<PyReadonlyArray2<f64>>() {
        let values = values.as_array();
        let size = Size::checked(values.nrows() as u64, values.ncols() as u64)?;
        return Ok(Raster::new(size, values.iter().copied().collect())?);
    }
    let (bytes, name): File = table.extract()?;
    Ok(read_raster(&bytes, &Limits::new()).map_err(in_file(name.as_deref()))?)
}

/// Two integers in a tuple, a list or an array.
#[inline]
fn pair(given: &Any) -> Option<(i64, i64)> {
    if given.is_exact_instance_of::<PyTuple>() {
        return given.extract().ok();
    }
    given.extract::<[i64; 2]>().ok().map(Into::into)
}

/// The cell that `given` is, if it is a tuple of two integers from 0.
#[inline]
pub(crate) fn plain_cell(given: &Any) -> Option<Cell> {
    let tuple = given.cast_exact::<PyTuple>().ok()?;
    tuple.extract::<(u32, u32)>().ok().map(Cell::from)
}

/// Reads a cell that is a plain argument and not an option, such as the cell to edit. `last` is the
/// bottom right cell of this `size`.
pub(crate) fn cell(size: Size, given: &Any) -> Result<Cell> {
    match value(Kind::Cell, given)? {
        Value::Cell(cell) => Ok(cell),
        Value::Text(text) => Ok(size.resolve(cell_or_last(&text)?)),
        _ => unreachable!("a cell is converted to a cell or to text"),
    }
}

/// A cell from signed numbers. A negative one gets the library's message.
pub(crate) fn signed_cell(row: i64, col: i64) -> std::result::Result<Cell, Error> {
    match (row.try_into(), col.try_into()) {
        (Ok(row), Ok(col)) => Ok(Cell::new(row, col)),
        _ => format!("{row},{col}").parse(),
    }
}

/// A cell, which must be on a board of this shape.
#[pyfunction]
pub(crate) fn cell_on(shape: (u32, u32), given: &Any) -> Result<(u32, u32)> {
    let size = Size::new(shape.0, shape.1);
    let Cell { row, col } = size.check(cell(size, given)?, "the cell")?;
    Ok((row, col))
}
