//! Parsing decimal numbers eight bytes at a time.

/// Bit 4 is set in every digit and in no separator.
const DIGIT_BITS: u64 = 0x1010_1010_1010_1010;
/// How far [`parse_plain`] reads past the text.
pub(super) const PADDING: usize = 72;

/// Appends the numbers of `padded`, which is text followed by [`PADDING`] spaces.
///
/// Returns `false` unless the text is numbers of up to seven digits, separated by white space or
/// commas. The contents of `numbers` are then meaningless.
///
/// The starts of numbers are found 64 bytes at a time, so no number waits for the length of the one
/// before it, and each is converted by three multiplications. The loops use no closures, because
/// one that is not inlined would be compiled without AVX2.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn parse_plain(padded: &[u8], numbers: &mut Vec<u32>) -> bool {
    let is_plain = |byte: u8| {
        byte.is_ascii_digit() | (byte == b' ') | (byte == b',') | matches!(byte, b'\t'..=b'\r')
    };
    // No early exit, so that it vectorises.
    let mut strays = 0;
    for &byte in padded {
        strays |= u8::from(!is_plain(byte));
    }
    if strays != 0 {
        return false;
    }
    let (mut carry, mut too_long) = (0, false);
    let mut found = [0; 512];
    let mut count = 0;
    let mut rest = padded;
    while let Some(window) = rest.first_chunk::<PADDING>() {
        rest = &rest[64..];
        let mut digits = 0;
        for at in 0..8 {
            // The multiplication gathers one bit of each byte into the top byte.
            let bits = (word_at(window, 8 * at) & DIGIT_BITS) >> 4;
            digits |= bits.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * at);
        }
        let mut starts = digits & !(digits << 1 | carry);
        carry = digits >> 63;
        while starts != 0 {
            let word = word_at(window, starts.trailing_zeros() as usize);
            let separators = !word & DIGIT_BITS;
            too_long |= separators == 0;
            found[count % found.len()] = value(word.wrapping_shl(68 - separators.trailing_zeros()));
            (starts, count) = (starts & (starts - 1), count + 1);
        }
        if count + 32 > found.len() || rest.len() < PADDING {
            numbers.extend_from_slice(&found[..count]);
            count = 0;
        }
    }
    !too_long
}

#[inline(always)]
fn word_at(window: &[u8; PADDING], at: usize) -> u64 {
    u64::from_le_bytes(*window[at % 64..].first_chunk().unwrap_or(&[0; 8]))
}

/// Eight digits, the first in the lowest byte, joined into pairs, fours and one number.
#[inline(always)]
fn value(digits: u64) -> u32 {
    let pairs = (digits & 0x0F0F_0F0F_0F0F_0F0F).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00FF_00FF_00FF_00FF).wrapping_mul(100 << 16 | 1) >> 16;
    ((fours & 0x0000_FFFF_0000_FFFF).wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::testing::seeded;
    use proptest::prelude::*;

    use super::*;

    fn parse(text: &str) -> Option<Vec<u32>> {
        let mut numbers = Vec::new();
        parse_plain(format!("{text}{:PADDING$}", "").as_bytes(), &mut numbers).then_some(numbers)
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn it_agrees_with_the_standard_parser(text in "([0-9]{1,7}[ ,\t\r\n]{1,3}){0,60}[0-9]{0,7}") {
            let words = text.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
            prop_assert_eq!(parse(&text), words.map(|word| word.parse().ok()).collect());
        }
    }

    #[test]
    fn anything_else_is_declined() {
        for text in ["1 12345678 2", "1 _ 2", "1 -2", "1.0", "1;2"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
