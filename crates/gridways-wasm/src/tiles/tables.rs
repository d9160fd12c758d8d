//! The pattern databases that the calls of one module share.

use std::sync::LazyLock;

use gridways::tiles::{TableInfo, TableOptions, Tables};
use wasm_bindgen::JsValue;

use super::goal;
use crate::arguments::{Options, parsed, size};
use crate::call::Call;
use crate::fault::Result;
use crate::values::{self, Record, cell, shape};

pub(super) fn cache() -> Tables {
    static TABLES: LazyLock<Tables> = LazyLock::new(Tables::in_memory);
    TABLES.clone()
}

fn which(given: &mut Options) -> Result<TableOptions> {
    let options = given.apply(TableOptions::new(), "size", size, TableOptions::size)?;
    let options = given.apply(options, "goal", goal, TableOptions::goal)?;
    given.apply(options, "tables", parsed, TableOptions::tables)
}

fn described(info: TableInfo) -> Record {
    Record::new()
        .with("size", shape(info.size))
        .with("blank", cell(info.blank))
        .with("tables", info.tables.name())
        .with("bytes", info.bytes as f64)
}

pub(super) fn list(given: &mut Options) -> Result<JsValue> {
    let options = which(given)?;
    given.finish()?;
    Ok(values::list(cache().list(&options)?.into_iter().map(described)).into())
}

pub(super) fn build(given: &mut Options) -> Result<JsValue> {
    let (options, call) = (which(given)?, Call::new(given)?);
    Ok(described(call.run(|limits| cache().build(&options, limits))?.answer()?).into())
}

pub(super) fn clear(given: &mut Options) -> Result<JsValue> {
    let options = which(given)?;
    given.finish()?;
    Ok(values::list(cache().clear(&options)?.into_iter().map(described)).into())
}
