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

#[cfg(feature = "pictures")]
mod picture;

pub mod draw;
#[cfg(feature = "formats")]
pub mod format;
pub mod maze;
pub mod tiles;
pub mod walks;

#[cfg(feature = "system")]
pub use gridways_core::write_whole;
pub use gridways_core::{
    Cancel, Cell, Error, ErrorCode, ErrorKind, Grid, Hint, IBig, Limits, Message, Outcome,
    Progress, Size, Status, Stop, Table, UBig,
};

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
