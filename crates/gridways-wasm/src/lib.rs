//! The native half of the JavaScript package, which is in `js/`. It converts and calls.
//!
//! The package turns bulk input into typed arrays. Options arrive as the caller's own object.

// wasm-bindgen exports only what is `pub`.
#![allow(unreachable_pub)]

mod arguments;
mod call;
mod fault;
mod maze;
mod values;

#[cfg(feature = "full")]
mod drawing;
#[cfg(feature = "full")]
mod routes;
#[cfg(feature = "full")]
mod tiles;
#[cfg(feature = "full")]
mod walks;
