//! Splitting a row of numbers into its fields.

use super::lines::Line;

/// What stands between the fields of a file. With any but a comma, a comma is a decimal mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Separator(u8);

impl Separator {
    pub(super) const SPACE: Self = Self(b' ');
    pub(super) const SEMICOLON: Self = Self(b';');

    /// The separator of `rows`, judged by the first few and the last few.
    pub(super) fn of(rows: &[Line]) -> Self {
        let sample = || rows.iter().take(4).chain(rows.iter().rev().take(4));
        let splits = |separator: Self| {
            sample().any(|row| {
                separator.split(row.text).filter(|field| !field.is_empty()).nth(1).is_some()
            })
        };
        let is_digit = |byte: Option<u8>| byte.is_some_and(|byte| byte.is_ascii_digit());
        // In `1,5 2,5` a space alone parts two numbers, and in `1,\t5` a tab does not.
        let stands_alone = |blank: char| {
            sample().any(|row| {
                let words = || row.text.split(blank).map(str::trim).filter(|word| !word.is_empty());
                let mut pairs = words().zip(words().skip(1));
                pairs.any(|(left, right)| match blank {
                    ' ' => is_digit(left.bytes().last()) && is_digit(right.bytes().next()),
                    _ => !left.ends_with(',') && !right.starts_with(','),
                })
            })
        };
        let has_spaced_fields = |separator: Self| {
            sample().any(|row| separator.split(row.text).skip(1).any(|field| field.contains(' ')))
        };
        match [Self::SEMICOLON, Self(b'|')].into_iter().find(|&separator| splits(separator)) {
            Some(separator) => separator,
            None if stands_alone('\t') && !stands_alone(' ') && !has_spaced_fields(Self(b'\t')) => {
                Self(b'\t')
            }
            None if splits(Self(b',')) && !stands_alone(' ') => Self(b','),
            None => Self::SPACE,
        }
    }

    /// The fields of `text`, without their quotes. Empty fields at the end are left out.
    pub(super) fn split(self, text: &str) -> Fields<'_> {
        let mut rest = text;
        loop {
            let shorter = rest.trim_end_matches([' ', '\t', '\r', '\n', ',', ';', '|']);
            match shorter.strip_suffix("\"\"") {
                Some(shorter) => rest = shorter,
                None => return Fields { rest: shorter, separator: self },
            }
        }
    }

    /// The digits of a row in which one separator follows each single digit, as most large
    /// files have it. Says whether the row is such a one.
    pub(super) fn single_digits(self, text: &str, digits: &mut Vec<u8>) -> bool {
        let bytes = self.split(text).rest.as_bytes();
        let (pairs, [last]) = bytes.as_chunks::<2>() else { return false };
        digits.clear();
        digits.extend(pairs.iter().map(|pair| pair[0].wrapping_sub(b'0')));
        digits.push(last.wrapping_sub(b'0'));
        pairs.iter().fold(true, |all, pair| all & (pair[1] == self.0))
            && digits.iter().fold(true, |all, &digit| all & (digit <= 9))
    }
}

#[derive(Clone)]
pub(super) struct Fields<'a> {
    rest: &'a str,
    separator: Separator,
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let by_space = self.separator == Separator::SPACE;
        if by_space {
            self.rest = self.rest.trim_ascii_start();
        }
        if self.rest.is_empty() {
            return None;
        }
        let mut quoted = false;
        let end = self.rest.bytes().position(|byte| {
            quoted ^= byte == b'"';
            !quoted && (byte == self.separator.0 || by_space && byte.is_ascii_whitespace())
        });
        let field;
        (field, self.rest) =
            end.map_or((self.rest, ""), |end| (&self.rest[..end], &self.rest[end + 1..]));
        Some(field.trim_ascii().trim_matches(['"', '\'']).trim_ascii())
    }
}
