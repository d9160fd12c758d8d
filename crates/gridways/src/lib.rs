//! Can I get there, what is a shortest way, and how many ways are there?
//!
//! | Module | Board |
//! |---|---|
//! | [`maze`] | mazes and game maps |
//! | [`tiles`] | sliding-tile puzzles |
//! | [`walks`] | a piece on a board |
//!
//! Every question takes [`Limits`]. Bad input, and work refused before it starts, is an [`Error`].
//! A limit reached on the way is no error: it shows in the answer's [`Status`] or [`Outcome`].

mod comment;
mod error;
mod grid;
mod limits;
mod names;
mod outcome;
#[cfg(feature = "pictures")]
mod picture;
mod random;
#[cfg(test)]
mod testing;
#[cfg(feature = "system")]
mod whole_file;

pub mod draw;
#[cfg(feature = "formats")]
pub mod format;
pub mod maze;
pub mod tiles;
pub mod walks;

pub use dashu_int::{IBig, UBig};
pub use error::{Error, ErrorKind};
pub use grid::{Cell, Grid, Size, Table};
pub use limits::{Cancel, Limits, Progress};
pub use outcome::{Outcome, Status, Stop};
#[cfg(feature = "system")]
pub use whole_file::write_whole;

/// The manual's Rust samples run as doctests.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($page:ident),+) => {$(
            #[doc = include_str!(concat!("../../../docs/", stringify!($page), ".md"))]
            mod $page {}
        )+};
    }
    pages!(formats, generating, index, mazes, puzzles, regions, tables, walks);
}
