//! The digits of a count.

use std::fmt;

use gridways_core::internal::LimitsExt;

use super::to_decimal;
use crate::{Limits, Outcome, UBig};

/// The decimal digits of `number`. Unlike `to_string`, it uses several threads and respects the
/// limits, which matters for a million digits or more. O(n log² n) for n digits.
///
/// ```
/// use gridways_walks::{self as walks, Limits, UBig};
///
/// assert_eq!(walks::decimal(&UBig::from(515_813u32), &Limits::new()).answer()?, "515813");
/// # Ok::<(), gridways_walks::Stop>(())
/// ```
pub fn decimal(number: &UBig, limits: &Limits) -> Outcome<String> {
    to_decimal(number, &limits.start()).into()
}

/// Displays a count by way of [`decimal`], on one thread.
pub(crate) struct Digits<'a>(pub(crate) &'a UBig);

impl fmt::Display for Digits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match decimal(self.0, &Limits::new().threads(1)).answer() {
            Ok(digits) => f.write_str(&digits),
            Err(_) => self.0.fmt(f),
        }
    }
}
