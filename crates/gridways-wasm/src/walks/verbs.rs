//! The questions about a piece on a board.

use std::ops::ControlFlow;

use gridways::draw::WalksDrawing;
use gridways::walks::{self, Point, Question, Solution};
use gridways::{Error, IBig, Size, Status, Table, UBig};
use gridways_core::internal::ErrorExt;
use js_sys::{Array, Float64Array, Int32Array};
use wasm_bindgen::{JsCast, JsValue};

use crate::arguments::{Options, parsed, whole};
use crate::call::{Call, one_or_all};
use crate::drawing::Canvas;
use crate::fault::Result;
use crate::values::{Record, natural, number, pair, shape, word};

/// A row or a column of the infinite board, which a `number` must hold exactly.
fn coordinate(value: i64) -> Result<f64> {
    let far = "this answer has a cell past 2^53, which a number cannot hold; start nearer to 0,0";
    if value.unsigned_abs() < 1 << 53 {
        Ok(value as f64)
    } else {
        Err(Error::too_large(far).into())
    }
}

/// An `Int32Array` as a maze's paths are, unless a cell lies further out.
fn path(cells: &[Point]) -> Result<JsValue> {
    let numbers = || cells.iter().flat_map(|cell| [cell.row, cell.col]);
    Ok(match numbers().map(i32::try_from).collect::<std::result::Result<Vec<_>, _>>() {
        Ok(near) => Int32Array::from(&near[..]).into(),
        Err(_) => {
            Float64Array::from(&numbers().map(coordinate).collect::<Result<Vec<_>>>()?[..]).into()
        }
    })
}

/// The fields that say where a table lies.
fn placed(size: Size, origin: Option<Point>) -> Result<Record> {
    let Point { row, col } = origin.unwrap_or(Point::new(0, 0));
    let origin = pair(coordinate(row)?, coordinate(col)?);
    Ok(Record::new().with("shape", shape(size)).with("origin", origin))
}

fn naturals(numbers: &[UBig]) -> Result<Array> {
    numbers.iter().map(|number| natural(number).map(JsValue::from)).collect()
}

fn integers(numbers: Vec<IBig>) -> Result<Array> {
    let integer = |number: IBig| {
        let is_negative = number < IBig::ZERO;
        let magnitude = natural(&number.into_parts().1)?;
        Ok(JsValue::from(if is_negative { -magnitude } else { magnitude }))
    };
    numbers.into_iter().map(integer).collect()
}

fn counts(table: &Table<UBig>, origin: Option<Point>) -> Result<Record> {
    Ok(placed(table.size(), origin)?.with("counts", naturals(table.values())?))
}

pub(super) fn count(question: &Question, given: &mut Options) -> Result<JsValue> {
    let call = Call::new(given)?;
    let answer = call.run(|limits| walks::count(question, limits))?.answer()?;
    if let Some(table) = &answer.counts {
        return Ok(counts(table, answer.origin)?.with("note", answer.note).into());
    }
    call.note(answer.note)?;
    Ok(natural(&answer.count.unwrap_or_default())?.into())
}

pub(super) fn reach(question: &Question, given: &mut Options) -> Result<JsValue> {
    let call = Call::new(given)?;
    let answer = call.run(|limits| walks::reach(question, limits))?.answer()?;
    call.note(answer.note)?;
    Ok(answer.reachable.into())
}

fn solution(walk: Solution) -> Result<(JsValue, usize)> {
    let record = Record::new()
        .with("status", word(walk.status.name()))
        .with("steps", number(walk.steps))
        .with("path", walk.path.as_deref().map(path).transpose()?)
        .with("moves", walk.moves.as_deref())
        .with("note", walk.note);
    let letters = walk.moves.map_or(0, |moves| moves.len());
    Ok((record.into(), letters + size_of_val(walk.path.as_deref().unwrap_or_default())))
}

pub(super) fn solve(question: Question, given: &mut Options) -> Result<JsValue> {
    let question = given.apply(question, "path", parsed, Question::path)?;
    Ok(solution(Call::new(given)?.run(|limits| walks::solve(&question, limits))?)?.0)
}

/// Where there is no walk the list is empty, so that its length is the count.
pub(super) fn list(question: Question, given: &mut Options) -> Result<JsValue> {
    let question = given.apply(question, "path", parsed, Question::path)?;
    let (count, call) = (given.read("count", whole)?, Call::new(given)?);
    let (mut left, mut note) = (count.unwrap_or(u64::MAX), None);
    let listed = call.gather(
        |limits, each| {
            walks::list(&question, limits, |walk| {
                if walk.status == Status::Unreachable {
                    note = walk.note;
                } else if left > 0 {
                    left -= 1;
                    each(walk)?;
                }
                if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        },
        solution,
    )?;
    call.note(note)?;
    Ok(listed.into())
}

pub(super) fn sample(question: Question, given: &mut Options) -> Result<JsValue> {
    let question = given.apply(question, "seed", whole, Question::seed)?;
    let question = given.apply(question, "path", parsed, Question::path)?;
    let (count, call) = (given.read("count", whole)?, Call::new(given)?);
    let total = count.unwrap_or(1);
    call.require(total, 0)?;
    let drawn =
        call.gather(|limits, each| walks::sample_many(&question, total, limits, each), solution);
    Ok(one_or_all(count, drawn?))
}

pub(super) fn distances(question: &Question, given: &mut Options) -> Result<JsValue> {
    let answer = Call::new(given)?.run(|limits| walks::distances(question, limits))?.answer()?;
    let distances = answer.distances.values().iter();
    let floats: Vec<_> = distances.map(|it| it.map_or(f64::INFINITY, f64::from)).collect();
    let record = placed(answer.distances.size(), answer.origin)?;
    Ok(record.with("distances", Float64Array::from(&floats[..])).with("note", answer.note).into())
}

pub(super) fn series(question: &Question, given: &mut Options) -> Result<JsValue> {
    let call = Call::new(given)?;
    let answer = call.run(|limits| walks::series(question, limits))?.answer()?;
    call.note(answer.note)?;
    let terms = match answer.tables {
        Some(tables) => {
            tables.into_iter().map(|it| counts(&it, answer.origin).map(JsValue::from)).collect()
        }
        None => naturals(&answer.terms),
    };
    Ok(terms?.into())
}

pub(super) fn recurrence(question: &Question, given: &mut Options) -> Result<JsValue> {
    let answer = Call::new(given)?.run(|limits| walks::recurrence(question, limits))?.answer()?;
    Ok(Record::new()
        .with("order", answer.order)
        .with("formula", answer.formula())
        .with("generatingFunction", answer.to_string())
        .with("coefficients", integers(answer.coefficients)?)
        .with("initial", integers(answer.initial)?)
        .with("numerator", integers(answer.numerator)?)
        .with("denominator", integers(answer.denominator)?)
        .with("note", answer.note)
        .into())
}

pub(super) fn chance(question: &Question, given: &mut Options) -> Result<JsValue> {
    let answer = Call::new(given)?.run(|limits| walks::chance(question, limits))?.answer()?;
    Ok(Record::new()
        .with("numerator", natural(&answer.chance.numerator)?)
        .with("denominator", natural(&answer.chance.denominator)?)
        .with("note", answer.note)
        .into())
}

/// For a table it asks the question again, since only the library can make its answers.
pub(super) fn draw(question: &Question, answer: &Record, given: &mut Options) -> Result<JsValue> {
    let (canvas, call) = (Canvas::new(given)?, Call::new(given)?);
    let paint = |drawing: WalksDrawing| {
        canvas.paint(&call, |medium, limits| drawing.render(medium, limits))
    };
    if !answer.field("counts").is_undefined() {
        let counts = call.run(|limits| walks::count(question, limits))?.answer()?;
        return paint(WalksDrawing::of_counts(question, &counts)?);
    }
    if !answer.field("distances").is_undefined() {
        let distances = call.run(|limits| walks::distances(question, limits))?.answer()?;
        return paint(WalksDrawing::of_distances(question, &distances));
    }
    let numbers = answer.field("path").dyn_into::<Float64Array>().map(|it| it.to_vec());
    let point = |&[row, col]: &[f64; 2]| Point::new(row as i64, col as i64);
    let walk: Vec<_> = numbers.unwrap_or_default().as_chunks().0.iter().map(point).collect();
    paint(WalksDrawing::of_walk(question, &walk)?)
}
