//! NumPy's `.npy` files: a header that describes the array, then its bytes.

mod dtype;

use std::borrow::Cow;
use std::fmt::Write;

pub(super) use dtype::{Dtype, Kind};
use gridways_core::internal::{ErrorExt, LimitsExt};

use crate::{Error, Limits};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) struct Npy<'a> {
    pub(super) data: &'a [u8],
    pub(super) dtype: &'a str,
    pub(super) shape: Vec<usize>,
    pub(super) strides: Vec<isize>,
}

impl<'a> Npy<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let (mut npy, is_fortran) = Self::split(bytes).ok_or_else(damaged)?;
        let mut stride = Dtype::parse(npy.dtype)?.size as isize;
        for step in 0..npy.shape.len() {
            let axis = if is_fortran { step } else { npy.shape.len() - 1 - step };
            npy.strides[axis] = stride;
            stride = stride.saturating_mul(npy.shape[axis].try_into().unwrap_or(isize::MAX));
        }
        if stride as usize > npy.data.len() { Err(damaged()) } else { Ok(npy) }
    }

    fn split(bytes: &'a [u8]) -> Option<(Self, bool)> {
        let (length, rest) = match bytes.strip_prefix(MAGIC)? {
            [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
            [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
            _ => return None,
        };
        let (text, data) = rest.split_at_checked(length as usize)?;
        let text = str::from_utf8(text).ok()?;
        let after = |key: &str| Some(text.split_once(key)?.1.split_once(':')?.1.trim_start());
        let dtype = after("descr")?.strip_prefix(['\'', '"'])?.split(['\'', '"']).next()?;
        let sides = after("shape")?.strip_prefix('(')?.split_once(')')?.0.split(',').map(str::trim);
        let sides = sides.filter(|side| !side.is_empty()).take(64);
        let shape: Vec<_> =
            sides.map(|side| side.trim_end_matches('L').parse().ok()).collect::<Option<_>>()?;
        let npy = Self { data, dtype, strides: vec![0; shape.len()], shape };
        Some((npy, after("fortran_order")?.starts_with("True")))
    }

    fn write_list(&self, dtype: Dtype, axis: usize, offset: usize, text: &mut String) {
        let Some(&count) = self.shape.get(axis) else {
            let _ = write!(text, "{}", dtype.number(dtype.item(&self.data[offset..])));
            return;
        };
        text.push('[');
        for place in 0..count {
            text.push_str(match place {
                0 => "",
                _ if axis == 0 && self.shape.len() > 1 => ",\n",
                _ => ", ",
            });
            self.write_list(dtype, axis + 1, offset + place * self.strides[axis] as usize, text);
        }
        text.push(']');
    }
}

/// Converts a `.npy` file to nested lists in text, with a line for each index of the first axis,
/// for the readers of boards, queries and paths. Any other file is returned as it is.
pub(super) fn as_text<'a>(bytes: &'a [u8], limits: &Limits) -> Result<Cow<'a, [u8]>, Error> {
    if !bytes.starts_with(MAGIC) {
        return Ok(bytes.into());
    }
    let (npy, mut text) = (Npy::parse(bytes)?, String::new());
    limits.start().require(16 * bytes.len() as u64, "reading this array")?;
    if !npy.shape.contains(&0) {
        npy.write_list(Dtype::parse(npy.dtype)?, 0, 0, &mut text);
    }
    Ok(text.into_bytes().into())
}

fn damaged() -> Error {
    Error::unreadable(
        "this is not a NumPy file of plain numbers, or it is cut off; save it with numpy.save",
    )
}
