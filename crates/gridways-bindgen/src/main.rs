//! Writes a WebAssembly module's JavaScript glue: `gridways-bindgen MODULE.wasm FOLDER NAME`.
//!
//! The glue must come from the very version of `wasm-bindgen` that the module was built with.
//! Calling it as a library lets `Cargo.lock` see to that, and leaves no tool to install.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = arguments.as_slice() else {
        return Err("usage: gridways-bindgen MODULE.wasm FOLDER NAME".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .omit_default_module_path(true)
        .generate(folder)?;
    Ok(())
}
