//! Checking somebody's path.

use gridways::maze::{self, Attempt, CheckOptions};
use gridways::{Cell, Error, Limits};
use gridways_core::internal::ErrorExt;
use js_sys::Float64Array;
use wasm_bindgen::{JsCast, JsValue};

use super::Question;
use crate::arguments::{Converted, parsed, switch};
use crate::call::Call;
use crate::fault::{Result, as_option};
use crate::values::{Record, number};

/// How an attempt is to be read.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub(super) any_angle: bool,
    pub(super) lenient: bool,
}

/// `solution` is a file's bytes, or has the fields of an answer of `solve`.
pub(super) fn check(question: Question, solution: &JsValue) -> Result<JsValue> {
    grade(question, |form, _limits| {
        #[cfg(feature = "full")]
        if let Some(file) = solution.dyn_ref::<js_sys::Uint8Array>() {
            return super::files::read_attempt(&file.to_vec(), form, _limits);
        }
        match attempt(solution.unchecked_ref(), form.any_angle) {
            Err(error) if form.lenient => Ok(Attempt::unreadable(error.worded(as_option))),
            read => read,
        }
    })
}

pub(super) fn grade(
    mut question: Question,
    read: impl FnOnce(Form, &Limits) -> Converted<Attempt>,
) -> Result<JsValue> {
    let options = question.ends(CheckOptions::new(), CheckOptions::from, CheckOptions::to)?;
    let given = question.options;
    let any_angle = given.read("any-angle", switch)?.unwrap_or(false);
    let options =
        given.apply(options.any_angle(any_angle), "anchor", parsed, CheckOptions::anchor)?;
    let lenient = given.read("lenient", switch)?.unwrap_or(false);
    let call = Call::new(given)?;
    let attempt = call.run(|limits| read(Form { any_angle, lenient }, limits))?;
    let verdict =
        call.run(|limits| maze::check(question.maze, &attempt, &options, limits))?.answer()?;
    Ok(Record::new()
        .with("valid", verdict.valid)
        .with("optimal", verdict.optimal)
        .with("cost", verdict.cost)
        .with("optimalCost", verdict.optimal_cost)
        .with("badStep", number(verdict.bad_step))
        .with("reason", verdict.reason)
        .with("note", verdict.note)
        .into())
}

/// The pairs of numbers in a solution's field, which the package has made a `Float64Array`.
pub(super) fn pairs(solution: &Record, field: &'static str) -> Option<Vec<[f64; 2]>> {
    let numbers: Float64Array = solution.field(field).dyn_into().ok()?;
    Some(numbers.to_vec().as_chunks().0.to_vec())
}

/// A negative row or column wraps, as [`Attempt::new`] asks.
pub(super) fn cells(path: Vec<[f64; 2]>) -> Converted<Vec<Cell>> {
    let cell = |[row, col]: [f64; 2]| match row.fract() == 0.0 && col.fract() == 0.0 {
        true => Ok(Cell::new(row as i32 as u32, col as i32 as u32)),
        false => Err(Error::unreadable(format!(
            "{row},{col} is not a cell; give whole numbers, or check a polyline with <<any-angle>>"
        ))),
    };
    path.into_iter().map(cell).collect()
}

fn attempt(solution: &Record, any_angle: bool) -> Converted<Attempt> {
    if let Some(reason) = solution.field("unreadable").as_string() {
        return Err(Error::unreadable(reason));
    }
    let status = solution.field("status").as_string().unwrap_or_default();
    let attempt = match (pairs(solution, "points"), pairs(solution, "path")) {
        (Some(points), _) | (_, Some(points)) if any_angle => Attempt::polyline(&points),
        (_, Some(path)) => Attempt::new(cells(path)?),
        _ if let Some(moves) = solution.field("moves").as_string() => Attempt::moves(&moves)?,
        _ if status == "unreachable" || status == "stopped" => Attempt::default(),
        (Some(_), _) => {
            return Err(Error::unreadable(
                "this solution is a polyline; check it with <<any-angle>>",
            ));
        }
        _ => {
            return Err(Error::unreadable(
                "this solution has no path; solve without <<path=none>>",
            ));
        }
    };
    let steps = solution.field("steps").as_f64().map(|steps| steps as u64);
    Ok(steps.into_iter().fold(attempt.unreachable(status == "unreachable"), Attempt::steps))
}
