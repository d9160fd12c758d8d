//! The verbs of `maze`.

mod answers;
mod ends;
mod options;
mod verbs;

pub use self::answers::Traced;
pub use self::ends::{ENDS, Ends, SOURCES, reading, with_implied_moves};
pub use self::options::{CHECK as CHECK_OPTIONS, Checking, PLANNER, REGIONS as REGIONS_OPTIONS};
pub use self::verbs::{
    CELLS_WITHIN, CHECK, COUNT, DISTANCES, GENERATE, REACH, REGIONS, SOLVE, TRACE, VERBS,
};
