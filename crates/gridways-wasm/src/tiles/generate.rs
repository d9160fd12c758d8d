//! Random boards.

use gridways::format::write_case;
use gridways::tiles::{self, GenerateOptions, Generated};
use gridways::{Outcome, Size};
use js_sys::Uint32Array;
use wasm_bindgen::JsValue;

use super::goal;
use super::tables::cache;
use crate::arguments::{Options, parsed, range, real, size, switch, whole};
use crate::call::{Call, one_or_all};
use crate::fault::Result;
use crate::values::{Record, number, shape};

pub(super) fn generate(given: &mut Options) -> Result<JsValue> {
    let size = given.read("size", size)?;
    let options = GenerateOptions::new().size(size).cache(cache());
    let options = given.apply(options, "seed", whole, GenerateOptions::seed)?;
    let goal = given.read("goal", goal)?.unwrap_or_default();
    let options = options.goal(goal.clone()).tables(given.read("tables", parsed)?);
    let options = given.apply(options, "length", range, GenerateOptions::lengths)?;
    let options = given.apply(options, "unsolvable", real, GenerateOptions::unsolvable)?;
    let options = given.apply(options, "distinct", switch, GenerateOptions::distinct)?;
    let is_for_judge = given.read("judge", switch)?.unwrap_or(false);
    let (count, call) = (given.read("count", whole)?, Call::new(given)?);
    let numbers = 0..count.unwrap_or(1);
    call.require(numbers.end, size_of::<u32>() * size.map_or(0, Size::cells))?;
    let convert = |made: Outcome<Generated>| {
        let made = made.answer()?;
        if !is_for_judge {
            return Ok((described(&made).into(), size_of_val(made.board.tiles())));
        }
        let mut case = String::new();
        write_case(&made.board, &goal, &mut case)?;
        Ok((case.as_str().into(), 2 * case.len()))
    };
    let made =
        call.gather(|limits, each| tiles::generate_many(&options, numbers, limits, each), convert)?;
    Ok(if is_for_judge { made.join("").into() } else { one_or_all(count, made) })
}

fn described(made: &Generated) -> Record {
    Record::new()
        .with("board", Uint32Array::from(made.board.tiles()))
        .with("goal", made.board.own_goal().map(|goal| Uint32Array::from(goal.tiles())))
        .with("shape", shape(made.board.size()))
        .with("solvable", made.solvable)
        .with("length", number(made.length))
}
