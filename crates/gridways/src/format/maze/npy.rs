//! NumPy's `.npy` files: a header that describes the array, then its bytes.

use gridways_core::internal::ErrorExt;

use super::dtype::Dtype;
use super::{MazeOptions, array};
use crate::maze::Maze;
use crate::{Error, Limits};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

struct Header<'a> {
    dtype: &'a str,
    is_fortran: bool,
    shape: Vec<usize>,
}

pub(super) fn read(bytes: &[u8], options: &MazeOptions, limits: &Limits) -> Result<Maze, Error> {
    let (header, data) = split(bytes).ok_or_else(|| {
        Error::unreadable(
            "this is not a NumPy file of plain numbers, or it is cut off; save it with numpy.save",
        )
    })?;
    let mut stride = Dtype::parse(header.dtype)?.size as isize;
    let mut strides = vec![0; header.shape.len()];
    for step in 0..strides.len() {
        let axis = if header.is_fortran { step } else { strides.len() - 1 - step };
        strides[axis] = stride;
        stride = stride.saturating_mul(header.shape[axis].try_into().unwrap_or(isize::MAX));
    }
    array::read_array(data, header.dtype, &header.shape, &strides, options, limits)
}

fn split(bytes: &[u8]) -> Option<(Header<'_>, &[u8])> {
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
    let shape = sides.map(|side| side.trim_end_matches('L').parse().ok()).collect::<Option<_>>()?;
    Some((Header { dtype, is_fortran: after("fortran_order")?.starts_with("True"), shape }, data))
}
