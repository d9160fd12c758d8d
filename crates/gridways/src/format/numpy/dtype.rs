//! NumPy's types of item, and the value that an item's bits stand for.

use gridways_core::internal::{ErrorExt, excerpt};

use crate::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Bool,
    Unsigned,
    Signed,
    Float,
    Character,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Dtype {
    pub(crate) kind: Kind,
    pub(crate) size: usize,
    is_big_endian: bool,
}

impl Dtype {
    /// In this machine's byte order.
    pub(crate) const FLOAT32: Self =
        Self { kind: Kind::Float, size: 4, is_big_endian: cfg!(target_endian = "big") };

    pub(crate) fn parse(text: &str) -> Result<Self, Error> {
        let is_big_endian =
            text.starts_with('>') || !text.starts_with('<') && cfg!(target_endian = "big");
        let (kind, size) = match text.trim_start_matches(['<', '>', '|', '=']).as_bytes() {
            b"b1" | b"?" => (Kind::Bool, b'1'),
            [b'u', size @ (b'1' | b'2' | b'4' | b'8')] => (Kind::Unsigned, *size),
            [b'i', size @ (b'1' | b'2' | b'4' | b'8')] => (Kind::Signed, *size),
            [b'f', size @ (b'2' | b'4' | b'8')] => (Kind::Float, *size),
            b"S1" => (Kind::Character, b'1'),
            b"U1" => (Kind::Character, b'4'),
            _ => {
                return Err(Error::unreadable(format!(
                    "an array of dtype '{}' is not a maze; \
                     convert it with astype(int) or astype(float)",
                    excerpt(text)
                )));
            }
        };
        Ok(Self { kind, size: usize::from(size - b'0'), is_big_endian })
    }

    /// The bits of the item that `bytes` begin with.
    #[inline]
    pub(crate) fn bits<const SIZE: usize>(self, bytes: &[u8]) -> u64 {
        let mut word = [0; 8];
        word[..SIZE].copy_from_slice(&bytes[..SIZE]);
        let bits = u64::from_le_bytes(word);
        if self.is_big_endian { bits.swap_bytes() >> (64 - 8 * SIZE) } else { bits }
    }

    /// As [`bits`](Self::bits), for any size.
    #[inline]
    pub(crate) fn item(self, bytes: &[u8]) -> u64 {
        match self.size {
            1 => self.bits::<1>(bytes),
            2 => self.bits::<2>(bytes),
            4 => self.bits::<4>(bytes),
            _ => self.bits::<8>(bytes),
        }
    }

    #[inline]
    pub(crate) fn number(self, bits: u64) -> f64 {
        let spare = 64 - 8 * self.size;
        match (self.kind, self.size) {
            (Kind::Bool, _) => u8::from(bits != 0).into(),
            (Kind::Unsigned, _) => bits as f64,
            (Kind::Character, _) => bits as f64 - f64::from(b'0'),
            (Kind::Signed, _) => ((bits << spare) as i64 >> spare) as f64,
            (Kind::Float, 2) => half_to_double(bits),
            (Kind::Float, 4) => f32::from_bits(bits as u32).into(),
            (Kind::Float, _) => f64::from_bits(bits),
        }
    }

    /// Fills `row` from the items of `bytes`, which lie `step` bytes apart. Floats that lie side by side
    /// get loops of their own, which vectorise.
    #[inline]
    pub(crate) fn convert_row<T>(
        self,
        bytes: &[u8],
        step: usize,
        row: &mut [T],
        convert: impl Fn(f64) -> T,
    ) {
        let is_native = self.is_big_endian == cfg!(target_endian = "big");
        let slots = row.iter_mut();
        match (self.kind, self.size, is_native && step == self.size) {
            (Kind::Float, 4, true) => slots
                .zip(bytes.as_chunks().0)
                .for_each(|(slot, &item)| *slot = convert(f32::from_ne_bytes(item).into())),
            (Kind::Float, 8, true) => slots
                .zip(bytes.as_chunks().0)
                .for_each(|(slot, &item)| *slot = convert(f64::from_ne_bytes(item))),
            _ => slots.enumerate().for_each(|(at, slot)| {
                *slot = convert(self.number(self.item(&bytes[at * step..])))
            }),
        }
    }

    /// The short decimal that a narrow float was rounded from, if there is one: 0.1 for the
    /// single-precision 0.1. Whole numbers are themselves.
    pub(crate) fn short_decimal(self, number: f64) -> Option<f64> {
        if number.fract() == 0.0 || !number.is_finite() {
            return Some(number);
        }
        let digits = if self.size == 2 { 3 } else { f32::DIGITS as i32 };
        let scale = 10f64.powi(digits - 1 - number.abs().log10().floor() as i32);
        let decimal = (number * scale).round() / scale;
        self.rounds_to(decimal, number).then_some(decimal)
    }

    /// Whether this type, a float of 16 or 32 bits, stores `number` as `stored`.
    #[inline]
    pub(crate) fn rounds_to(self, number: f64, stored: f64) -> bool {
        if self.size == 4 {
            return f64::from(number as f32) == stored;
        }
        // Below 2^-14, and at 0, a 16-bit float's values are evenly spaced.
        let half_spacing = 2f64.powi(stored.abs().log2().floor().max(-14.0) as i32 - 11);
        stored.is_finite() && (number - stored).abs() <= half_spacing
    }

    /// The bytes of an item whose value is `number`, which is 1 or 255. If the type cannot hold
    /// 255, they are the bytes of 1.
    pub(crate) fn stored<const SIZE: usize>(self, number: u8) -> [u8; SIZE] {
        let bits = match (self.kind, SIZE) {
            (Kind::Float, 2) if number == 1 => 0x3C00,
            (Kind::Float, 2) => 0x5BF8,
            (Kind::Float, 4) => f32::from(number).to_bits().into(),
            (Kind::Float, _) => f64::from(number).to_bits(),
            (Kind::Bool | Kind::Signed, 1) => 1,
            _ => u64::from(number),
        };
        let place = |at: usize| if self.is_big_endian { SIZE - 1 - at } else { at };
        std::array::from_fn(|at| (bits >> (8 * place(at))) as u8)
    }
}

fn half_to_double(bits: u64) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64);
    let magnitude = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 & 1 == 1 { -magnitude } else { magnitude }
}
