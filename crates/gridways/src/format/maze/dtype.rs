//! NumPy's types of item, and the value that an item's bits stand for.

use gridways_core::internal::{ErrorExt, excerpt};

use super::cells::UNKNOWN;
use super::drawn::Symbol;
use super::value::Value;
use crate::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Bool,
    Unsigned,
    Signed,
    Float,
    Character,
}

#[derive(Clone, Copy)]
pub(super) struct Dtype {
    pub(super) kind: Kind,
    pub(super) size: usize,
    is_big_endian: bool,
}

impl Dtype {
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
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
    pub(super) fn bits<const SIZE: usize>(self, bytes: &[u8]) -> u64 {
        let mut word = [0; 8];
        word[..SIZE].copy_from_slice(&bytes[..SIZE]);
        let bits = u64::from_le_bytes(word);
        if self.is_big_endian { bits.swap_bytes() >> (64 - 8 * SIZE) } else { bits }
    }

    fn signed(self, bits: u64) -> i64 {
        let spare = 64 - 8 * self.size;
        (bits << spare) as i64 >> spare
    }

    fn float(self, bits: u64) -> f64 {
        match self.size {
            2 => half_to_double(bits),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    pub(super) fn value(self, bits: u64) -> Value {
        match self.kind {
            Kind::Bool => Value::from_whole((bits != 0).into()),
            Kind::Unsigned | Kind::Character => Value::from_whole(bits.into()),
            Kind::Signed => Value::from_whole(self.signed(bits).into()),
            Kind::Float => {
                let number = self.float(bits);
                Value::from_float(number, |decimal| match self.size {
                    2 => {
                        (decimal - number).abs() * 2.0 < self.float(bits + 1).min(65536.0) - number
                    }
                    4 => decimal as f32 == number as f32,
                    _ => decimal == number,
                })
            }
        }
    }

    pub(super) fn code(self, bits: u64) -> u8 {
        match (self.kind, char::from_u32(bits as u32)) {
            (Kind::Character, Some(digit @ ('0' | '1' | '9'))) => digit as u8 - b'0',
            (Kind::Character, character) => {
                character.and_then(Symbol::of).map_or(UNKNOWN, |symbol| symbol as u8)
            }
            _ => self.value(bits).code(),
        }
    }

    /// The bytes of an item that is `number`, 1 or 255; those of 1 where the type has no 255.
    pub(super) fn stored<const SIZE: usize>(self, number: u8) -> [u8; SIZE] {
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

    pub(super) fn show(self, bits: u64) -> String {
        match self.kind {
            Kind::Bool | Kind::Unsigned => bits.to_string(),
            Kind::Signed => self.signed(bits).to_string(),
            Kind::Float if self.size == 4 => format!("{:?}", self.float(bits) as f32),
            Kind::Float => format!("{:?}", self.float(bits)),
            Kind::Character => format!("{:?}", char::from_u32(bits as u32).unwrap_or('?')),
        }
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
