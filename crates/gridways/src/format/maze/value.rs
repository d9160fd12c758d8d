//! One cell's number, from text or from a float, as an exact decimal.

use gridways_core::internal::ErrorExt;

use super::cells::{GOAL, START, UNKNOWN};
use crate::Error;

const ONE: u64 = 10u64.pow(gridways_maze::internal::DECIMALS_READ);
const MOST: u64 = 10_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    /// In billionths, rounded to the nearest.
    Number(u64),
    Infinite,
    Negative,
    TooLarge,
    /// Above zero, but it would round to a wall.
    TooSmall,
    Missing,
    Start,
    Goal,
}

impl Value {
    pub(super) fn from_whole(number: i128) -> Self {
        match u64::try_from(number) {
            Ok(number @ ..=MOST) => Self::Number(number * ONE),
            _ if number < 0 => Self::Negative,
            _ => Self::TooLarge,
        }
    }

    /// The decimal of fewest places that `is_same` takes for `number`, so that the single-precision
    /// 0.1 costs exactly a tenth.
    pub(super) fn from_float(number: f64, is_same: impl Fn(f64) -> bool) -> Self {
        match number {
            f64::INFINITY => return Self::Infinite,
            _ if number.is_nan() => return Self::Missing,
            _ if number < 0.0 => return Self::Negative,
            _ if number > MOST as f64 => return Self::TooLarge,
            _ => {}
        }
        let mut scale = 1;
        loop {
            let units = (number * scale as f64 + 0.5) as u64;
            if scale == ONE || is_same(units as f64 / scale as f64) {
                return Self::rounded(units * (ONE / scale), number > 0.0);
            }
            scale *= 10;
        }
    }

    fn rounded(billionths: u64, is_positive: bool) -> Self {
        if billionths == 0 && is_positive { Self::TooSmall } else { Self::Number(billionths) }
    }

    /// Reads `1`, `2.5`, `2,5`, `1e3`, `1.0f`, `true`, `inf`, `S` and their like.
    #[inline]
    pub(super) fn parse(text: &str) -> Option<Self> {
        match text.as_bytes() {
            [digit @ b'0'..=b'9'] => Some(Self::Number(u64::from(digit - b'0') * ONE)),
            _ => Self::parse_decimal(text).or_else(|| Self::parse_word(text)),
        }
    }

    fn parse_word(text: &str) -> Option<Self> {
        let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        [
            (&["true", "wahr", "vrai"][..], Self::Number(ONE)),
            (&["false", "falsch", "faux"], Self::Number(0)),
            (&["inf", "+inf", "infinity", "np.inf", "math.inf", "∞"], Self::Infinite),
            (&["-inf", "-infinity"], Self::Negative),
            (&["nan", "na", "n/a", "null", "none"], Self::Missing),
            (&["s"], Self::Start),
            (&["e", "g"], Self::Goal),
        ]
        .into_iter()
        .find_map(|(words, value)| is_any(words).then_some(value))
    }

    fn parse_decimal(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let bare = unsigned.strip_suffix(['f', 'F']).unwrap_or(unsigned);
        let (mantissa, exponent) = match bare.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, exponent.parse::<i32>().ok()?),
            None => (bare, 0),
        };
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let digits = || whole.bytes().chain(fraction.bytes()).map(|byte| byte.wrapping_sub(b'0'));
        if digits().next().is_none() || digits().any(|digit| digit > 9) {
            return None;
        }
        if digits().all(|digit| digit == 0) {
            return Some(Self::Number(0));
        }
        if text.starts_with('-') {
            return Some(Self::Negative);
        }
        let kept = whole.len() as i64
            + i64::from(exponent)
            + i64::from(gridways_maze::internal::DECIMALS_READ);
        let Ok(kept) = usize::try_from(kept) else { return Some(Self::TooSmall) };
        let mut padded = digits().chain(std::iter::repeat(0));
        let units = (padded.by_ref().take(kept))
            .try_fold(0u64, |units, digit| units.checked_mul(10)?.checked_add(digit.into()));
        Some(match units.filter(|&units| units <= MOST * ONE) {
            Some(units) => Self::rounded(units + u64::from(padded.next() >= Some(5)), true),
            None => Self::TooLarge,
        })
    }

    pub(super) fn whole(self) -> Option<u64> {
        match self {
            Self::Number(units) if units % ONE == 0 => Some(units / ONE),
            _ => None,
        }
    }

    pub(super) fn is_mark(self) -> bool {
        matches!(self, Self::Start | Self::Goal)
    }

    /// Its code as a cell of a grid without costs.
    pub(super) fn code(self) -> u8 {
        match (self, self.whole()) {
            (Self::Start, _) => START,
            (Self::Goal, _) => GOAL,
            (_, Some(number @ (0 | 1 | 9 | 255))) => number as u8,
            _ => UNKNOWN,
        }
    }

    /// Its cost in billionths. `shown` is what the input calls it.
    #[inline]
    pub(super) fn cost(self, shown: impl FnOnce() -> String) -> Result<u64, Error> {
        let fault = match self {
            Self::Number(units) => return Ok(units),
            Self::Infinite => return Ok(0),
            Self::Negative => "is negative; a cost is above 0, and 0 is a wall",
            Self::TooLarge => "is past the largest cost, 1e10; write a wall as 0 or inf",
            Self::TooSmall => "is below the smallest cost, 1e-9; scale the costs up",
            Self::Missing => "is not a cost; write a wall as 0 or inf",
            Self::Start | Self::Goal => "has no cost; write a number, and use --from and --to",
        };
        Err(Error::unreadable(format!("{} {fault}", shown())))
    }
}
