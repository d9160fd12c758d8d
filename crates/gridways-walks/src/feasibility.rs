//! Refusing work that is too long or too large, before it starts.

use std::fmt::Display;

use gridways_core::internal::ErrorExt;

use crate::{Error, ErrorCode};

const MAX_DIGITS: f64 = 1e8;
/// One hour, in nanoseconds.
const HOUR: f64 = 3600e9;

/// Refuses an exact number of about `bits` bits that is past the limit on digits.
pub(crate) fn check_digits(bits: f64, what: &str, advice: &str) -> Result<(), Error> {
    let digits = bits * std::f64::consts::LOG10_2;
    if digits > MAX_DIGITS {
        return Err(Error::too_large(format!(
            "{what} has about {digits:.1e} digits, and the limit is 100 million; {advice}"
        )));
    }
    Ok(())
}

/// Refuses work that is estimated to take over a day.
pub(crate) fn check_time(nanoseconds: f64, work: &str, advice: &str) -> Result<(), Error> {
    if nanoseconds <= 24.0 * HOUR { Ok(()) } else { Err(too_long(nanoseconds, work, advice)) }
}

/// Refuses a method that the user chose if it would take over an hour. Call it only when another
/// method is quicker.
pub(crate) fn check_method(nanoseconds: f64, method: impl Display) -> Result<(), Error> {
    if nanoseconds <= HOUR {
        return Ok(());
    }
    Err(too_long(nanoseconds, &format!("<<method={method}>>"), "use <<method=auto>>"))
}

fn too_long(nanoseconds: f64, work: &str, advice: &str) -> Error {
    let hours = nanoseconds / HOUR;
    let estimate = match hours / 24.0 / 365.25 {
        _ if hours <= 48.0 => format!("about {:.0} hours", hours.ceil()),
        ..2.0 => format!("about {:.0} days", hours / 24.0),
        years @ ..1e4 => format!("about {years:.0} years"),
        years @ ..1e100 => format!("about {years:.0e} years"),
        _ => "over 1e100 years".into(),
    };
    Error::new(ErrorCode::TooSlow, format!("{work} would take {estimate}; {advice}"))
}
