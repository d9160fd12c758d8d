//! Random mazes.

use gridways::maze::{self, GenerateOptions, Generated};
use gridways::{Outcome, Size};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::arguments::{Options, parsed, range, real, size, switch, whole};
use crate::call::{Call, one_or_all};
use crate::fault::Result;
use crate::values::{Record, cell, shape};

#[wasm_bindgen]
pub fn generate_mazes(options: &Record) -> Result<JsValue> {
    let mut given = Options::new(options);
    let size = given.read("size", size)?;
    let options = size.into_iter().fold(GenerateOptions::new(), GenerateOptions::size);
    let options = given.apply(options, "kind", parsed, GenerateOptions::kind)?;
    let options = given.apply(options, "seed", whole, GenerateOptions::seed)?;
    let options = given.apply(options, "density", real, GenerateOptions::density)?;
    let options = given.apply(options, "ends", parsed, GenerateOptions::ends)?;
    let options = given.apply(options, "length", range, GenerateOptions::lengths)?;
    let options = given.apply(options, "unreachable", real, GenerateOptions::unreachable)?;
    let options = given.apply(options, "distinct", switch, GenerateOptions::distinct)?;
    let options = given.apply(options, "format", parsed, GenerateOptions::format)?;
    let (count, call) = (given.read("count", whole)?, Call::new(&mut given)?);
    let numbers = 0..count.unwrap_or(1);
    call.require(numbers.end, size.map_or(0, Size::cells))?;
    let made =
        call.gather(|limits, each| maze::generate_many(&options, numbers, limits, each), convert);
    Ok(one_or_all(count, made?))
}

fn convert(made: Outcome<Generated>) -> Result<(JsValue, usize)> {
    let made = made.answer()?;
    let cells: Vec<u8> = made.numbers().flatten().collect();
    let record = Record::new()
        .with("grid", Uint8Array::from(&cells[..]))
        .with("shape", shape(made.grid.size()))
        .with("from", cell(made.from))
        .with("to", cell(made.to))
        .with("steps", made.reachable.then_some(made.steps as f64))
        .with("reachable", made.reachable);
    Ok((record.into(), cells.len()))
}
