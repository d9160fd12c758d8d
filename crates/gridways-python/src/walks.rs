//! The questions about a piece on a board. Each takes one dictionary: the question and the limits.

use std::ops::ControlFlow;

use gridways::draw::WalksDrawing;
use gridways::format::read_question;
use gridways::walks::{self, Board, Point, Question, Solution};
use gridways::{Error, IBig, Limits, Table, UBig};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{Any, one_or_many, pair, parsed, size, text, whole_number};
use crate::call::{Call, Keywords, Sink};
use crate::drawing::Canvas;
use crate::fault::Result;
use crate::maze::Maze;
use crate::values::{self, Array2, array, integer, natural, path, shape};

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(walks_count, module)?)?;
    module.add_function(wrap_pyfunction!(walks_reach, module)?)?;
    module.add_function(wrap_pyfunction!(walks_solve, module)?)?;
    module.add_function(wrap_pyfunction!(walks_distances, module)?)?;
    module.add_function(wrap_pyfunction!(walks_series, module)?)?;
    module.add_function(wrap_pyfunction!(walks_recurrence, module)?)?;
    module.add_function(wrap_pyfunction!(walks_chance, module)?)?;
    module.add_function(wrap_pyfunction!(walks_sample, module)?)?;
    module.add_function(wrap_pyfunction!(walks_list, module)?)?;
    module.add_function(wrap_pyfunction!(walks_draw, module)?)?;
    module.add_function(wrap_pyfunction!(walks_draw_table, module)?)
}

type Note = Option<String>;
type Origin = (i64, i64);

fn asked<'py>(keywords: &Keywords<'py>) -> Result<(Question, Call<'py>)> {
    let (mut options, mut given_board) = (Vec::new(), None);
    let call = Call::with_keywords(keywords, |name, value| {
        let mut set = |option: &'static str, text: String| options.push((option, text));
        match name {
            "board" | "piece" | "offsets" | "start" | "to" | "steps" | "mod" if value.is_none() => {
            }
            "ride" | "at_most" | "self_avoiding" | "tour" | "closed" | "undirected"
                if !value.is_truthy()? => {}
            "board" => given_board = Some(board(value)?),
            "block" => one_or_many(value, |item| place(item).map(|cell| set("block", cell)))?,
            "piece" => set("piece", text(value)?),
            "offsets" => set("offsets", offsets(value)?),
            "ride" => set("ride", String::new()),
            "start" => set("from", place(value)?),
            "to" => set("to", place(value)?),
            "steps" if value.is_instance_of::<PyString>() => set("steps", text(value)?),
            "steps" => set("steps", whole_number(value, name)?.to_string()),
            "at_most" => set("at-most", String::new()),
            "self_avoiding" => set("self-avoiding", String::new()),
            "tour" => set("tour", String::new()),
            "closed" => set("closed", String::new()),
            "undirected" => set("undirected", String::new()),
            "path" => set("path", text(value)?),
            "mod" => set("mod", whole_number(value, name)?.to_string()),
            "method" => set("method", text(value)?),
            "seed" => set("seed", whole_number(value, name)?.to_string()),
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    Ok((given_board.into_iter().fold(read_question(options)?, Question::board), call))
}

/// A size, text, or the package's `Maze`.
fn board(value: &Any) -> Result<Board> {
    if value.is_instance_of::<PyString>() {
        return parsed(value);
    }
    match value.getattr_opt("_native")? {
        Some(native) => Ok(Board::from(&*native.cast::<Maze>().map_err(PyErr::from)?.get().get())),
        None => Ok(size(value)?.into()),
    }
}

fn place(value: &Any) -> Result<String> {
    pair(value).map_or_else(|| text(value), |(row, col)| Ok(format!("{row},{col}")))
}

fn offsets(value: &Any) -> Result<String> {
    let leap =
        |item: PyResult<Any>| pair(&item.ok()?).map(|(rows, cols)| format!("{rows},{cols} "));
    let leaps = value.try_iter().ok().and_then(|items| items.map(leap).collect());
    leaps.map_or_else(|| text(value), Ok)
}

fn origin(point: Option<Point>) -> Origin {
    point.map_or((0, 0), |point| (point.row, point.col))
}

fn count_table(py: Python<'_>, table: Table<UBig>) -> Result<Any<'_>> {
    let (shape, counts) = (shape(table.size()), table.into_values());
    let counts = values::all(py, counts, |py, count| Ok(natural(py, &count)?.unbind()))?;
    Ok(array(py, shape, counts).into_any())
}

/// An `int`, or for each cell an array of them.
#[pyfunction]
fn walks_count<'py>(keywords: &Keywords<'py>) -> Result<(Any<'py>, Origin, Note)> {
    let (py, (question, call)) = (keywords.py(), asked(keywords)?);
    let answer = call.run(|limits| walks::count(&question, limits))?.answer()?;
    let count = match answer.counts {
        Some(table) => count_table(py, table)?,
        None => natural(py, &answer.count.unwrap_or_default())?,
    };
    Ok((count, origin(answer.origin), answer.note))
}

#[pyfunction]
fn walks_reach(keywords: &Keywords) -> Result<(bool, Note)> {
    let (question, call) = asked(keywords)?;
    let answer = call.run(|limits| walks::reach(&question, limits))?.answer()?;
    Ok((answer.reachable, answer.note))
}

type SolutionFields<'py> =
    (&'static str, Option<u64>, Option<Array2<'py, i64>>, Note, Option<String>);

fn solution_fields(py: Python<'_>, walk: Solution) -> Result<SolutionFields<'_>> {
    Ok((
        walk.status.name(),
        walk.steps,
        walk.path.map(|cells| path(py, &cells)),
        walk.note,
        walk.moves,
    ))
}

#[pyfunction]
fn walks_solve<'py>(keywords: &Keywords<'py>) -> Result<SolutionFields<'py>> {
    let (question, call) = asked(keywords)?;
    solution_fields(keywords.py(), call.run(|limits| walks::solve(&question, limits))?)
}

/// The first `count` walks that `verb` hands over, as long as they fit the memory limit.
fn gathered<'py>(
    py: Python<'py>,
    (question, call): (Question, Call<'py>),
    count: Option<u64>,
    verb: impl FnOnce(&Question, &Limits, Sink<Solution>) -> std::result::Result<(), Error> + Send,
) -> Result<Vec<SolutionFields<'py>>> {
    /// What Python's objects for one walk take, beside its cells.
    const OVERHEAD: u64 = 400;
    let (mut walks, mut bytes, most) = (Vec::new(), 0, call.limits.max_memory());
    let keep = &mut |walk: Solution| {
        bytes += OVERHEAD + 2 * size_of_val(walk.path.as_deref().unwrap_or_default()) as u64;
        walks.push(walk);
        let is_done = bytes > most || count.is_some_and(|count| walks.len() as u64 >= count);
        if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    call.stream(count.unwrap_or(1), |limits, _: Sink<()>| verb(&question, limits, keep), Ok)?;
    if bytes > most {
        return Err(gridways::Stop::Memory.into());
    }
    values::all(py, walks, solution_fields)
}

#[pyfunction]
fn walks_sample<'py>(count: u64, keywords: &Keywords<'py>) -> Result<Vec<SolutionFields<'py>>> {
    let (question, call) = asked(keywords)?;
    call.room::<Solution>(count, 1)?;
    gathered(keywords.py(), (question, call), Some(count), |question, limits, each| {
        walks::sample_many(question, count, limits, each)
    })
}

#[pyfunction]
fn walks_list<'py>(
    count: Option<u64>,
    keywords: &Keywords<'py>,
) -> Result<Vec<SolutionFields<'py>>> {
    gathered(keywords.py(), asked(keywords)?, count, |question, limits, each| {
        walks::list(question, limits, each)
    })
}

#[pyfunction]
fn walks_distances<'py>(keywords: &Keywords<'py>) -> Result<(Array2<'py, f64>, Origin, Note)> {
    let (question, call) = asked(keywords)?;
    let answer = call.run(|limits| walks::distances(&question, limits))?.answer()?;
    let distances = answer.distances.values().iter();
    let floats = distances.map(|distance| distance.map_or(f64::INFINITY, f64::from)).collect();
    let table = array(keywords.py(), shape(answer.distances.size()), floats);
    Ok((table, origin(answer.origin), answer.note))
}

/// An `int` for each number of moves, or for each cell an array of them.
#[pyfunction]
fn walks_series<'py>(keywords: &Keywords<'py>) -> Result<(Vec<Any<'py>>, Origin, Note)> {
    let (py, (question, call)) = (keywords.py(), asked(keywords)?);
    let answer = call.run(|limits| walks::series(&question, limits))?.answer()?;
    let terms = match answer.tables {
        Some(tables) => values::all(py, tables, count_table)?,
        None => values::all(py, answer.terms, |py, term| Ok(natural(py, &term)?))?,
    };
    Ok((terms, origin(answer.origin), answer.note))
}

type Integers<'py> = Vec<Any<'py>>;
type RecurrenceFields<'py> =
    (usize, Integers<'py>, Integers<'py>, Integers<'py>, Integers<'py>, String, String, Note);

#[pyfunction]
fn walks_recurrence<'py>(keywords: &Keywords<'py>) -> Result<RecurrenceFields<'py>> {
    let (py, (question, call)) = (keywords.py(), asked(keywords)?);
    let answer = call.run(|limits| walks::recurrence(&question, limits))?.answer()?;
    let (formula, function) = py.detach(|| (answer.formula(), answer.to_string()));
    let all = |numbers: Vec<IBig>| values::all(py, numbers, |py, it| Ok(integer(py, &it)?));
    let (coefficients, initial) = (all(answer.coefficients)?, all(answer.initial)?);
    let (numerator, denominator) = (all(answer.numerator)?, all(answer.denominator)?);
    Ok((
        answer.order,
        coefficients,
        initial,
        numerator,
        denominator,
        formula,
        function,
        answer.note,
    ))
}

#[pyfunction]
fn walks_chance<'py>(keywords: &Keywords<'py>) -> Result<(Any<'py>, Any<'py>, Note)> {
    let (py, (question, call)) = (keywords.py(), asked(keywords)?);
    let answer = call.run(|limits| walks::chance(&question, limits))?.answer()?;
    let (above, below) = (&answer.chance.numerator, &answer.chance.denominator);
    Ok((natural(py, above)?, natural(py, below)?, answer.note))
}

#[pyfunction]
fn walks_draw(keywords: &Keywords, walk: Vec<[i64; 2]>, canvas: Canvas) -> Result<Vec<u8>> {
    let question = asked(keywords)?.0;
    let points: Vec<Point> = walk.into_iter().map(|[row, col]| Point::new(row, col)).collect();
    let drawing = WalksDrawing::of_walk(&question, &points)?;
    canvas.paint(keywords.py(), |medium, limits| drawing.render(medium, limits))
}

/// It asks the question again, which is cheaper than keeping every table twice.
#[pyfunction]
fn walks_draw_table(keywords: &Keywords, of_counts: bool, canvas: Canvas) -> Result<Vec<u8>> {
    let (py, (question, call)) = (keywords.py(), asked(keywords)?);
    let paint = |drawing: WalksDrawing| {
        canvas.paint(py, |medium, limits: &Limits| drawing.render(medium, limits))
    };
    if of_counts {
        let answer = call.run(|limits| walks::count(&question, limits))?.answer()?;
        return paint(WalksDrawing::of_counts(&question, &answer)?);
    }
    let answer = call.run(|limits| walks::distances(&question, limits))?.answer()?;
    paint(WalksDrawing::of_distances(&question, &answer))
}
