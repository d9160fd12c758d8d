//! The verbs of `maze`.

mod adjustments;
mod answers;
mod asked;
mod ends;
mod options;
mod verbs;

pub use self::adjustments::{ADJUSTMENTS, Adjustments};
pub use self::answers::{Clearance, Prepared, Traced};
pub use self::ends::{ENDS, Ends, SOURCES, reading, with_implied_moves};
pub use self::options::{CHECK as CHECK_OPTIONS, Checking, PLANNER, REGIONS as REGIONS_OPTIONS};
pub use self::verbs::{
    CELLS_WITHIN, CHECK, CHOKEPOINTS, CLEARANCE, COUNT, DISTANCES, GENERATE, PREPARE, REACH,
    REGIONS, SOLVE, TRACE, VERBS,
};
