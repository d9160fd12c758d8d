//! Keeping work within its limits: refusing it before it starts, and pacing it once it runs.

use super::Method;
use crate::{Error, Stop};
use gridways_core::internal::{Budget, ErrorExt};

const MOST_DIGITS: f64 = 1e8;
/// In nanoseconds.
const HOUR: f64 = 3600e9;
/// Simple operations between two looks at the limits: well under a millisecond's worth.
const BETWEEN_CHECKS: u64 = 1 << 17;

/// Refuses an exact number of about `bits` bits that is past the limit on digits.
pub(super) fn check_digits(bits: f64, what: &str, mend: &str) -> Result<(), Error> {
    let digits = bits * std::f64::consts::LOG10_2;
    if digits > MOST_DIGITS {
        return Err(Error::too_large(format!(
            "{what} has about {digits:.1e} digits, and the limit is 100 million; {mend}"
        )));
    }
    Ok(())
}

/// Refuses work that cannot be expected to finish.
pub(super) fn check_time(nanoseconds: f64, work: &str, mend: &str) -> Result<(), Error> {
    if nanoseconds <= 24.0 * HOUR { Ok(()) } else { Err(too_long(nanoseconds, work, mend)) }
}

/// Refuses a long wait for a method when another is quicker.
pub(super) fn check_method(nanoseconds: f64, method: Method) -> Result<(), Error> {
    if nanoseconds <= HOUR {
        return Ok(());
    }
    Err(too_long(nanoseconds, &format!("--method {method}"), "use --method auto"))
}

fn too_long(nanoseconds: f64, work: &str, mend: &str) -> Error {
    let hours = nanoseconds / HOUR;
    let estimate = match hours / 24.0 / 365.25 {
        _ if hours <= 48.0 => format!("about {:.0} hours", hours.ceil()),
        ..2.0 => format!("about {:.0} days", hours / 24.0),
        years @ ..1e4 => format!("about {years:.0} years"),
        years @ ..1e100 => format!("about {years:.0e} years"),
        _ => "over 1e100 years".into(),
    };
    Error::too_large(format!("{work} would take {estimate}; {mend}"))
}

/// Reports progress and checks the limits, once enough work has been done.
pub(super) struct Pace<'a> {
    budget: Budget<'a>,
    stage: &'static str,
    total: Option<u64>,
    work: u64,
}

impl<'a> Pace<'a> {
    pub(super) fn new(budget: &Budget<'a>, stage: &'static str, total: Option<u64>) -> Self {
        Self { budget: *budget, stage, total, work: 0 }
    }

    /// Records `work` more operations, which brought the stage to `done`.
    #[inline]
    pub(super) fn spend(&mut self, work: usize, done: u64) -> Result<(), Stop> {
        self.work += work as u64 + 1;
        if self.work < BETWEEN_CHECKS {
            return Ok(());
        }
        self.work = 0;
        self.budget.report(self.stage, done, self.total)
    }
}
