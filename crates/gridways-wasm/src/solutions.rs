//! The solutions that `check` grades.

use gridways::api::{MovesReader, Solutions};
#[cfg(feature = "full")]
use gridways::api::{SolutionFile, SolutionTexts};
use gridways::format::PathOptions;
use gridways::maze::Attempt;
use gridways::{Cell, Error, Limits, tiles};
use gridways_core::internal::ErrorExt;
use js_sys::Array;
#[cfg(feature = "full")]
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};

use crate::errors::spell;
use crate::values::Record;

/// A file's bytes, or an array with an item for each solution. An item is a text's bytes, or for a
/// maze it may have the fields of an answer of `solve`.
pub(crate) struct GivenSolutions(pub(crate) JsValue);

impl Solutions for GivenSolutions {
    fn paths(&self, options: &PathOptions, _limits: &Limits) -> Result<Vec<Attempt>, Error> {
        #[cfg(feature = "full")]
        if let Some(file) = self.0.dyn_ref::<Uint8Array>() {
            return SolutionFile { bytes: &file.to_vec(), name: None }.paths(options, _limits);
        }
        let read = |item: JsValue| {
            #[cfg(feature = "full")]
            if let Some(text) = item.dyn_ref::<Uint8Array>() {
                return Ok(SolutionTexts(&[text.to_vec()]).paths(options, _limits)?.remove(0));
            }
            match attempt(item.unchecked_ref(), options.is_any_angle())
                .and_then(|it| options.accept(it))
            {
                Err(error) if options.is_lenient() => Ok(Attempt::unreadable(error.worded(spell))),
                read => read,
            }
        };
        let list: &Array = self.0.unchecked_ref();
        let numbered = |error: Error, number: u32| match list.length() {
            1 => error,
            _ => error.in_file(format!("solution {number}")),
        };
        list.iter().zip(1..).map(|(item, at)| read(item).map_err(|it| numbered(it, at))).collect()
    }

    #[cfg(feature = "full")]
    fn moves(
        &self,
        count: usize,
        read: MovesReader,
        limits: &Limits,
    ) -> Result<Vec<tiles::Attempt>, Error> {
        let bytes = |file: &JsValue| file.unchecked_ref::<Uint8Array>().to_vec();
        match self.0.dyn_ref::<Array>() {
            Some(list) => SolutionTexts(&Vec::from_iter(list.iter().map(|text| bytes(&text))))
                .moves(count, read, limits),
            None => SolutionFile { bytes: &bytes(&self.0), name: None }.moves(count, read, limits),
        }
    }

    #[cfg(not(feature = "full"))]
    fn moves(&self, _: usize, _: MovesReader, _: &Limits) -> Result<Vec<tiles::Attempt>, Error> {
        Err(Error::invalid("this module has no puzzles"))
    }
}

/// A negative row or column wraps round to a large `u32`, as [`Attempt::new`] expects.
pub(crate) fn path_cells(path: Vec<[f64; 2]>) -> Result<Vec<Cell>, Error> {
    let cell = |[row, col]: [f64; 2]| match row.fract() == 0.0 && col.fract() == 0.0 {
        true => Ok(Cell::new(row as i32 as u32, col as i32 as u32)),
        false => Err(Error::unreadable(format!(
            "{row},{col} is not a cell; give whole numbers, or check a polyline with <<any-angle>>"
        ))),
    };
    path.into_iter().map(cell).collect()
}

fn attempt(solution: &Record, any_angle: bool) -> Result<Attempt, Error> {
    let text = |name| solution.field::<JsValue>(name)?.as_string();
    if let Some(reason) = text("unreadable") {
        return Err(Error::unreadable(reason));
    }
    if let Some(claim) = solution.field::<JsValue>("claim") {
        return Ok(match claim.as_f64() {
            Some(cost) if cost != -1.0 && cost != f64::INFINITY => Attempt::cost(cost),
            _ => Attempt::reachable(claim.as_bool() == Some(true)),
        });
    }
    let status = text("status").unwrap_or_default();
    let attempt = match (solution.pairs("points"), solution.pairs("path")) {
        (Some(points), _) | (_, Some(points)) if any_angle => Attempt::polyline(&points),
        (_, Some(path)) => Attempt::new(path_cells(path)?),
        _ if let Some(moves) = text("moves") => Attempt::moves(&moves)?,
        _ if status == "unreachable" || status == "stopped" => Attempt::default(),
        (Some(_), _) => {
            let message = "this solution is a polyline; check it with <<any-angle>>";
            return Err(Error::unreadable(message));
        }
        _ => {
            let message = "this solution has no path; solve without <<path=none>>";
            return Err(Error::unreadable(message));
        }
    };
    let steps = solution.field::<JsValue>("steps").and_then(|steps| steps.as_f64());
    let attempt = attempt.unreachable(status == "unreachable");
    Ok(steps.into_iter().fold(attempt, |attempt, steps| attempt.steps(steps as u64)))
}
