//! The questions with an answer for each cell: regions and distances.

use gridways::maze::{self, DistancesOptions, RegionsOptions};
use gridways_core::internal::LimitsExt;
use js_sys::{Float64Array, Int8Array, Uint32Array};
use wasm_bindgen::{JsCast, JsValue};

use super::Question;
use crate::arguments::{real, size, switch, whole};
use crate::call::Call;
use crate::fault::Result;
use crate::values::{Record, pair, path, shape};

pub(super) fn regions(question: Question) -> Result<JsValue> {
    let (given, options) = (question.options, RegionsOptions::new().labels(true));
    let options = given.apply(options, "connectivity", whole, RegionsOptions::connectivity)?;
    let options = given.apply(options, "labels", switch, RegionsOptions::labels)?;
    let call = Call::new(given)?;
    let found = call.run(|limits| maze::regions(question.maze, &options, limits))?.answer()?;
    Ok(Record::new()
        .with("regions", found.sizes.len())
        .with("sizes", Uint32Array::from(&found.sizes[..]))
        .with("shape", shape(question.maze.size()))
        .with("labels", found.labels.map(|labels| Uint32Array::from(labels.values())))
        .into())
}

fn distances_options(question: &mut Question) -> Result<(DistancesOptions, Call)> {
    let sources = question.cells("from", "from-xy")?.into_iter();
    let options = sources.fold(DistancesOptions::new(), DistancesOptions::from);
    let given = &mut question.options;
    let options = given.apply(options, "max-cost", real, DistancesOptions::max_cost)?;
    let options = given.apply(options, "reverse", switch, DistancesOptions::reverse)?;
    let (initial, call) = (given.take("initial"), Call::new(given)?);
    let Some(initial) = initial else { return Ok((options, call)) };
    #[cfg(feature = "full")]
    if let Some(file) = initial.dyn_ref::<js_sys::Uint8Array>() {
        let table = call.run(|limits| gridways::format::read_table(&file.to_vec(), limits))?;
        return Ok((options.initial(table.size(), table.into_values()), call));
    }
    let table: Record = initial.unchecked_into();
    let size = size(&table.field("shape"))?;
    call.limits.start().require(8 * size.cells() as u64, "reading these starting values")?;
    let values: Float64Array = table.field("values").unchecked_into();
    Ok((options.initial(size, values.to_vec()), call))
}

pub(super) fn distances(mut question: Question) -> Result<JsValue> {
    let (options, call) = distances_options(&mut question)?;
    let field = call.run(|limits| maze::distances(question.maze, &options, limits))?.answer()?;
    Ok(Record::new()
        .with("shape", shape(field.distances.size()))
        .with("origin", pair(0, 0))
        .with("distances", Float64Array::from(field.distances.values()))
        .with("flow", Int8Array::from(field.flow().values().as_flattened()))
        .with("note", field.note)
        .into())
}

pub(super) fn cells_within(mut question: Question) -> Result<JsValue> {
    let (options, call) = distances_options(&mut question)?;
    let found = call.run(|limits| maze::cells_within(question.maze, &options, limits))?.answer()?;
    let (cells, next): (Vec<_>, Vec<_>) =
        found.iter().map(|one| (one.cell, one.next.unwrap_or(one.cell))).unzip();
    let costs: Vec<_> = found.iter().map(|one| one.cost).collect();
    Ok(Record::new()
        .with("cells", path(&cells))
        .with("costs", Float64Array::from(&costs[..]))
        .with("next", path(&next))
        .into())
}
