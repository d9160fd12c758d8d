//! A program written against release 0.1.0, which must keep building unedited.
//!
//! It uses every public name at its released path, with its signature and its traits, under the
//! features that it was released under. Most of it only has to compile: an error here means that
//! a change breaks users' code. Add to it at each release, and remove nothing.

#![allow(dead_code, clippy::type_complexity, reason = "signatures are checked, not called")]

#[macro_use]
mod macros;

mod draw;
#[cfg(feature = "formats")]
mod format;
mod maze;
mod root;
mod tiles;
mod walks;

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

type Result<T> = std::result::Result<T, gridways::Error>;

trait_aliases! {
    /// The auto traits of a type that may hold a callback.
    Threadsafe = Send, Sync, Unpin;
    /// Every auto trait.
    Auto = Threadsafe, UnwindSafe, RefUnwindSafe;
    Data = Auto, Clone, Debug;
    Value = Data, Eq;
    Key = Value, Hash;
    Parse = FromStr<Err = gridways::Error>;
    Named = Key, Copy, Display, Parse;
}
