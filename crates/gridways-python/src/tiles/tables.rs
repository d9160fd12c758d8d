//! The pattern databases that the calls of one process share.

use std::path::PathBuf;
use std::sync::Mutex;

use gridways::tiles::{TableInfo, TableOptions, Tables};
use pyo3::prelude::*;

use super::goal;
use crate::arguments::{Any, optional, parsed, size};
use crate::call::{Call, Keywords, lock};
use crate::fault::Result;
use crate::values::cell;

pub(super) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(tables_list, module)?)?;
    module.add_function(wrap_pyfunction!(tables_build, module)?)?;
    module.add_function(wrap_pyfunction!(tables_clear, module)?)
}

/// The user's cache. What is loaded stays so until `GRIDWAYS_CACHE` names another folder.
pub(super) fn cache() -> Tables {
    static KEPT: Mutex<Option<Tables>> = Mutex::new(None);
    let (fresh, mut kept) = (Tables::user_cache(), lock(&KEPT));
    kept.take_if(|kept| kept.folder() != fresh.folder());
    kept.get_or_insert(fresh).clone()
}

/// `size`, `goal` and `tables`.
type Which<'py> = (Any<'py>, Any<'py>, Any<'py>);
type InfoFields = ((u32, u32), (u32, u32), &'static str, u64, Option<PathBuf>, bool);

fn options(which: &Which) -> Result<TableOptions> {
    let options =
        optional(&which.0, size)?.into_iter().fold(TableOptions::new(), TableOptions::size);
    let options = goal(&which.1)?.into_iter().fold(options, TableOptions::goal);
    Ok(optional(&which.2, parsed)?.into_iter().fold(options, TableOptions::tables))
}

fn fields(info: TableInfo) -> InfoFields {
    let size = (info.size.rows, info.size.cols);
    (size, cell(info.blank), info.tables.name(), info.bytes, info.file, info.damaged)
}

#[pyfunction]
fn tables_list(py: Python<'_>, which: Which) -> Result<Vec<InfoFields>> {
    let (cache, options) = (cache(), options(&which)?);
    Ok(py.detach(|| cache.list(&options))?.into_iter().map(fields).collect())
}

#[pyfunction]
fn tables_build(which: Which, limits: &Keywords) -> Result<InfoFields> {
    let (cache, options) = (cache(), options(&which)?);
    Ok(fields(Call::new(limits)?.run(|limits| cache.build(&options, limits))?.answer()?))
}

#[pyfunction]
fn tables_clear(py: Python<'_>, which: Which) -> Result<Vec<InfoFields>> {
    let (cache, options) = (cache(), options(&which)?);
    Ok(py.detach(|| cache.clear(&options))?.into_iter().map(fields).collect())
}
