//! The native half of the JavaScript package, which is in `js/`. It converts values and calls the
//! library's verbs by name; the library does all the validation.
//!
//! Options arrive as the caller's own object. Grids, queries and paths arrive as typed arrays.

// wasm-bindgen exports only what is `pub`.
#![allow(unreachable_pub)]

mod answers;
mod arguments;
mod call;
mod classes;
mod errors;
mod grids;
mod solutions;
mod values;
mod verbs;

#[cfg(feature = "full")]
mod drawing;
#[cfg(feature = "full")]
mod puzzles;
#[cfg(feature = "full")]
mod routes;
