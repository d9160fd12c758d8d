//! Big numbers as people type them.

use std::ops::RangeInclusive;

use gridways_core::internal::{ErrorExt, excerpt};

use crate::Error;

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e18`, `2.5e3`, `10^18`, `2**32`, `1e9+7`, `2^63-1`
/// or `119*2^23+1`, exactly. The value is whole and below 2^64.
///
/// ```
/// assert_eq!(gridways::format::parse_number("1e9+7"), Ok(1_000_000_007));
/// ```
pub fn parse_number(text: &str) -> Result<u64, Error> {
    let shown = excerpt(text);
    let plain = super::normalise::normalise(text).replace("**", "^").replace('×', "*");
    let value = sum(&plain.to_ascii_lowercase());
    let fitted = value.and_then(|value| match value {
        ..0 => Err(Fault::Negative),
        _ => u64::try_from(value).map_err(|_| Fault::TooLarge),
    });
    fitted.map_err(|fault| match fault {
        Fault::Malformed => Error::unreadable(format!(
            "'{shown}' is not a number; write it like 1000000, 1_000_000, 1e18, 10^18 or 1e9+7"
        )),
        Fault::Fraction => Error::unreadable(format!("{shown} is not a whole number; round it")),
        Fault::Negative => Error::unreadable(format!("{shown} is negative; give 0 or more")),
        Fault::TooLarge => {
            Error::too_large(format!("{shown} is too large; the limit is about 2^63 (9.2e18)"))
        }
    })
}

/// Reads `10..20`, with both ends included, `10..`, `..20` or a single number.
///
/// ```
/// assert_eq!(gridways::format::parse_range("10..2e1"), Ok(10..=20));
/// ```
pub fn parse_range(text: &str) -> Result<RangeInclusive<u64>, Error> {
    let Some((least, most)) = text.split_once("..") else {
        // `20-10` would parse as a subtraction, but was surely meant as a range.
        if text
            .trim()
            .split_once(['-', ':'])
            .is_some_and(|(least, _)| least.trim().parse::<u64>().is_ok())
        {
            let shown = excerpt(text);
            return Err(Error::unreadable(format!(
                "'{shown}' is not a range; write it like 10..20"
            )));
        }
        return parse_number(text).map(|only| only..=only);
    };
    let end = |text: &str, open| if text.trim().is_empty() { Ok(open) } else { parse_number(text) };
    Ok(end(least, 0)?..=end(most.strip_prefix('=').unwrap_or(most), u64::MAX)?)
}

/// Reads an amount of memory such as `512M`, `2GiB`, `1.5 GB` or `1e9`. Every unit is a power
/// of 1,024.
pub fn parse_bytes(text: &str) -> Result<u64, Error> {
    let lower = text.trim().to_ascii_lowercase();
    let bare = lower.strip_suffix("ib").or(lower.strip_suffix('b')).unwrap_or(&lower);
    let unit = ['k', 'm', 'g', 't'].iter().position(|&unit| bare.ends_with(unit));
    let bytes = match unit {
        None => parse_number(bare).ok(),
        Some(unit) => (bare[..bare.len() - 1].trim().parse::<f64>().ok())
            .filter(|amount| amount.is_finite())
            .map(|amount| (amount * (1024u64 << (10 * unit)) as f64) as u64),
    };
    bytes.filter(|&bytes| bytes > 0).ok_or_else(|| {
        Error::unreadable(format!(
            "'{}' is not an amount of memory; write it like 512M or 2G",
            excerpt(text)
        ))
    })
}

enum Fault {
    Malformed,
    Fraction,
    Negative,
    TooLarge,
}

fn sum(text: &str) -> Result<i128, Fault> {
    let mut rest = text.trim();
    let mut total: i128 = 0;
    loop {
        let (sign, unsigned) = match rest.strip_prefix('-') {
            Some(unsigned) => (-1, unsigned),
            None => (1, rest.strip_prefix('+').unwrap_or(rest)),
        };
        // The sign in `1e+18` belongs to the exponent.
        let mut signs = unsigned.match_indices(['+', '-']).map(|(at, _)| at);
        let end = signs.find(|&at| !unsigned[..at].ends_with('e')).unwrap_or(unsigned.len());
        total = total.checked_add(sign * product(&unsigned[..end])?).ok_or(Fault::TooLarge)?;
        rest = &unsigned[end..];
        if rest.is_empty() {
            return Ok(total);
        }
    }
}

fn product(text: &str) -> Result<i128, Fault> {
    text.split('*')
        .try_fold(1i128, |total, factor| total.checked_mul(tower(factor)?).ok_or(Fault::TooLarge))
}

fn tower(text: &str) -> Result<i128, Fault> {
    text.rsplit('^').try_fold(1, |exponent, base| power(literal(base.trim())?, exponent))
}

fn power(base: i128, exponent: i128) -> Result<i128, Fault> {
    // Capping the exponent changes nothing: from 128 up it overflows, unless the base is 0 or 1.
    base.checked_pow(exponent.min(128) as u32).ok_or(Fault::TooLarge)
}

fn literal(text: &str) -> Result<i128, Fault> {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut groups = whole.split([',', ' ', '\'']);
    let first = groups.next().unwrap_or_default();
    if first.len() < whole.len() && (first.len() > 3 || groups.any(|group| group.len() != 3)) {
        return Err(Fault::Malformed);
    }
    // 1.000 is one to some people and a thousand to others.
    if fraction == "000" && mantissa == text {
        return Err(Fault::Malformed);
    }
    let fraction = fraction.trim_end_matches('0');
    let value = digits(&(whole.replace([',', ' ', '\'', '_'], "") + fraction))?;
    let exponent = match exponent.strip_prefix('-') {
        Some(size) => -digits(size)?,
        None => digits(exponent.strip_prefix('+').unwrap_or(exponent))?,
    };
    let shift = exponent.saturating_sub(fraction.len() as i128);
    match power(10, shift.saturating_abs()) {
        _ if value == 0 => Ok(0),
        scale if shift >= 0 => value.checked_mul(scale?).ok_or(Fault::TooLarge),
        Ok(scale) if value % scale == 0 => Ok(value / scale),
        _ => Err(Fault::Fraction),
    }
}

fn digits(text: &str) -> Result<i128, Fault> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Fault::Malformed);
    }
    text.parse().map_err(|_| Fault::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_exactly() {
        for (text, value) in [
            ("0", 0),
            ("1_000_000", 1_000_000),
            ("1,000,000", 1_000_000),
            ("1E+18", 10u64.pow(18)),
            ("2.5e3", 2500),
            ("10^9 + 7", 1_000_000_007),
            ("2**63-1", i64::MAX as u64),
            ("2^64-1", u64::MAX),
            ("119*2^23+1", 998_244_353),
            ("2^2^3", 256),
            ("１０", 10),
        ] {
            assert_eq!(parse_number(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn each_fault_is_named() {
        for (text, cause) in [
            ("", "not a number"),
            ("1,5", "not a number"),
            ("1.000", "not a number"),
            ("1e9+", "not a number"),
            ("2.5", "whole"),
            ("1e-3", "whole"),
            ("-4", "negative"),
            ("2^64", "too large"),
            ("10^10^10", "too large"),
        ] {
            assert!(parse_number(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn memory_has_units() {
        assert_eq!(parse_bytes("1.5 GB"), Ok(3 << 29));
        assert_eq!(parse_bytes("512m"), Ok(512 << 20));
        assert_eq!(parse_bytes("2KiB"), Ok(2048));
        assert_eq!(parse_bytes("1e9"), Ok(1_000_000_000));
        assert!(parse_bytes("-1G").is_err() && parse_bytes("lots").is_err());
    }
}
