//! Cells, grids, limits and errors: what the boards of gridways share.
//!
//! You need not depend on this crate. `gridways` and the crate of each board re-export its types.
//!
//! ```
//! use gridways_core::{Cell, ErrorCode, Grid, Size};
//!
//! let grid = Grid::from_fn("2x3".parse()?, |cell| cell.col != 1)?;
//! assert!(grid.is_open(Cell::new(1, 2)));
//! assert_eq!("0x3".parse::<Size>().unwrap_err().code(), ErrorCode::InvalidValue);
//! # Ok::<(), gridways_core::Error>(())
//! ```
//!
//! | Cargo feature | Adds |
//! |---|---|
//! | `serde` | `Serialize` for cells, tables and statuses |
//! | `system` | files written whole, and a default memory limit that fits the machine |
//! | `threads` | more than one thread |

mod doubt;
mod error;
mod grid;
mod halt;
mod limits;
mod message;
mod names;
mod outcome;
mod random;
mod reading;
mod series;
#[cfg(feature = "internal-testing")]
mod testing;
mod text;
mod verdict;
#[cfg(feature = "system")]
mod whole_file;

pub use dashu_int::{IBig, UBig};
pub use error::{Error, ErrorCode};
pub use grid::{Cell, Grid, Size, Table, Wrap};
pub use limits::{Cancel, Limits, Progress};
pub use message::{Hint, Message};
pub use outcome::{Outcome, Status, Stop};
pub use reading::Reading;
pub use verdict::VerdictCode;
#[cfg(feature = "system")]
pub use whole_file::write_whole;

/// What the other gridways crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::__named as named;
    pub use crate::doubt::Doubt;
    pub use crate::error::ErrorExt;
    pub use crate::grid::{GridExt, LAST, SizeExt, TableExt, cell_or_last};
    pub use crate::halt::{Halt, conclude};
    pub use crate::limits::{
        Batch, BatchAnswer, Budget, BuildLock, Checkpoint, LimitsExt, show_bytes,
    };
    pub use crate::message::{excerpt, message};
    pub use crate::names::unknown_name;
    #[cfg(feature = "serde")]
    pub use crate::outcome::as_decimal;
    pub use crate::random::Random;
    pub use crate::series::{Lengths, Seen, Series, Share};
    #[cfg(feature = "system")]
    pub use crate::whole_file::Drafts;

    pub mod parallel {
        pub use crate::limits::parallel::*;
    }

    #[cfg(feature = "internal-testing")]
    pub mod testing {
        pub use crate::testing::*;
    }

    pub mod text {
        pub use crate::text::*;
    }
}
