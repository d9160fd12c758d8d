//! Checking somebody's moves.

use gridways::format::{read_moves, read_moves_leniently};
use gridways::tiles::{self, Board, CheckOptions, Verdict};
use gridways::{Error, Limits, Outcome};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

use super::tables::cache;
use super::{Source, goal};
use crate::arguments::{Converted, Options, parsed, switch};
use crate::call::Call;
use crate::fault::{Result, worded};
use crate::values::{Record, number};

pub(super) fn check(source: Source, moves: &JsValue, given: &mut Options) -> Result<JsValue> {
    Ok(grade(|call| Ok(vec![source.board(call)?]), moves, given)?.get(0))
}

pub(super) fn check_many(source: Source, moves: &JsValue, given: &mut Options) -> Result<JsValue> {
    Ok(grade(|call| source.boards(call), moves, given)?.into())
}

/// `moves` is the bytes of a file of attempts, or a list with the bytes of each.
fn grade(
    boards: impl FnOnce(&Call) -> Result<Vec<Board>>,
    moves: &JsValue,
    given: &mut Options,
) -> Result<Array> {
    let options =
        given.apply(CheckOptions::new().cache(cache()), "goal", goal, CheckOptions::goal)?;
    let options = given.apply(options, "letters", parsed, CheckOptions::letters)?;
    let options = given.apply(options, "optimal", switch, CheckOptions::optimal)?;
    let options = options.tables(given.read("tables", parsed)?);
    let is_lenient = given.read("lenient", switch)?.unwrap_or(false);
    let read = |file: &JsValue, count, limits: &Limits| {
        let read = if is_lenient { read_moves_leniently } else { read_moves };
        read(&file.unchecked_ref::<Uint8Array>().to_vec(), count, limits)
    };
    let call = Call::new(given)?;
    let boards = boards(&call)?;
    let attempts = call.run(|limits| {
        let Some(list) = moves.dyn_ref::<Array>() else { return read(moves, boards.len(), limits) };
        let one = |(file, number): (JsValue, u32)| {
            let named = |error: Error| error.in_file(format!("solution {number}"));
            Ok(read(&file, 1, limits).map_err(named)?.remove(0))
        };
        list.iter().zip(1..).map(one).collect::<Converted<_>>()
    })?;
    call.gather(
        |limits, each| tiles::check_many(&boards, &attempts, &options, limits, each),
        convert,
    )
}

fn convert(verdict: Outcome<Verdict>) -> Result<(JsValue, usize)> {
    let verdict = verdict.answer()?;
    let advice = verdict.note.map(|note| format!("; {}", worded(&note)));
    let record = Record::new()
        .with("valid", verdict.valid)
        .with("length", number(verdict.length))
        .with("badStep", number(verdict.bad_step))
        .with("reason", verdict.reason.map(|reason| reason + &advice.unwrap_or_default()))
        .with("optimal", verdict.optimal)
        .with("optimalLength", number(verdict.optimal_length));
    Ok((record.into(), 0))
}
