//! The explorer: its page, in `page/`, and its routes, which turn a path, a query string and a file
//! into a reply.
//!
//! The routes do not depend on a transport. `gridways explore` serves the routes over HTTP, and
//! the static site runs them in a Web Worker. The routes are stable; this crate's Rust API is not.

mod flags;
mod maze;
mod page;
mod reply;
mod route;
mod tiles;
mod walks;
mod wording;

/// What the other gridways crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::page::page_file;
    pub use crate::reply::{MAX_FILE_BYTES, Reply};
    pub use crate::route::{MEMORY_LIMIT, Route, TIME_LIMIT};
    pub use crate::wording::{advice, as_flag};
}
