//! Can I get there, what is a shortest way, and how many ways are there?
//!
//! | Module | Board | As a crate of its own |
//! |---|---|---|
//! | [`maze`] | mazes and game maps | `gridways-maze` |
//! | [`tiles`] | sliding-tile puzzles | `gridways-tiles` |
//! | [`walks`] | a piece on a board | `gridways-walks` |
//!
//! ```
//! use gridways::format::{MazeOptions, read_maze};
//! use gridways::{Limits, maze, tiles, walks};
//!
//! let limits = Limits::new();
//!
//! let level = read_maze(b"S.#\n#.E\n", &MazeOptions::new(), &limits)?;
//! assert_eq!(maze::solve(&level, &maze::SolveOptions::new(), &limits)?.steps, Some(3));
//!
//! let puzzle = "0 1 3/4 2 5/7 8 6".parse()?;
//! assert_eq!(tiles::solve(&puzzle, &tiles::SolveOptions::new(), &limits)?.length, Some(4));
//!
//! let knight = walks::Question::new().to((7, 7)).steps(10);
//! assert_eq!(walks::count(&knight, &limits)?.answer()?.count, Some(515_813u32.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every question takes [`Limits`]. Bad input, and work refused before it starts, is an [`Error`].
//! A limit reached on the way is no error: it shows in the answer's [`Status`] or [`Outcome`].
//!
//! | Cargo feature, all on by default | Adds |
//! |---|---|
//! | `formats` | the `format` module, which reads and writes files |
//! | `levels` | reading the files of Tiled and LDtk |
//! | `pictures` | reading pictures, and drawing PNG and GIF |
//! | `rasters` | reading and writing GeoTIFF |
//! | `serde` | answers as JSON |
//! | `system` | tables cached on disk, `write_whole`, and a default memory limit that fits the machine |
//! | `threads` | more than one thread |

#[cfg(feature = "pictures")]
mod picture;

#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod api;
pub mod draw;
#[cfg(feature = "formats")]
pub mod format;
pub mod maze;
pub mod tiles;
pub mod walks;

#[cfg(feature = "system")]
pub use gridways_core::write_whole;
pub use gridways_core::{
    Cancel, Cell, Error, ErrorCode, Grid, Hint, IBig, Limits, Message, Outcome, Progress, Reading,
    Size, Status, Stop, Table, UBig, VerdictCode, Wrap,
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
    pages!(
        classics, formats, generating, index, mazes, puzzles, regions, sequences, tables, terrain,
        tours, walks
    );
}
