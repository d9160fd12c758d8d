//! `gridways._native`: it converts Python's values, calls the library, and converts back.
//!
//! Answers go out as tuples, which `python/gridways` wraps. `_native.pyi` gives the signatures.

mod arguments;
mod attempts;
mod call;
mod drawing;
mod fault;
mod maze;
mod tiles;
mod values;
mod walks;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(arguments::whole_number, module)?)?;
    module.add_function(wrap_pyfunction!(arguments::cell_on, module)?)?;
    maze::register(module)?;
    tiles::register(module)?;
    walks::register(module)
}
