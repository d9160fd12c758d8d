//! Arrays as NumPy holds them in memory.

use super::MazeOptions;
use super::cells::{self, Cells, RowFault, UNKNOWN};
use super::drawn::Symbol;
use super::value::Value;
use crate::error::excerpt;
use crate::limits::Budget;
use crate::maze::{Costs, Maze};
use crate::{Cell, Error, Limits, Size};

/// Reads a maze from an array in memory. Its numbers mean what they would in a file. O(cells).
///
/// `dtype` is NumPy's `dtype.str`, such as `|u1` or `<f8`: booleans, integers, floats, or single
/// characters as in a drawn grid. `strides` gives the bytes from one row, and from one column, to
/// the next. They may be negative: `bytes` runs from the array's lowest address to its highest.
///
/// ```
/// use gridways::format::{MazeOptions, read_array};
/// use gridways::{Limits, Size};
///
/// let bytes = [1, 1, 0, 0, 1, 9];
/// let maze = read_array(&bytes, "|u1", &[2, 3], &[3, 1], &MazeOptions::new(), &Limits::new())?;
/// assert_eq!(maze.size(), Size::new(2, 3));
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_array(
    bytes: &[u8],
    dtype: &str,
    shape: &[usize],
    strides: &[isize],
    options: &MazeOptions,
    limits: &Limits,
) -> Result<Maze, Error> {
    options.check()?;
    let array = Array::new(bytes, Dtype::parse(dtype)?, shape, strides)?;
    let budget = limits.start();
    match array.dtype.kind {
        Kind::Character => array.read_cells(&MazeOptions::new(), &budget),
        _ if options.costs => array.read_costs(&budget),
        _ => array.read_cells(options, &budget),
    }
}

pub(super) fn item_size(dtype: &str) -> Result<usize, Error> {
    Ok(Dtype::parse(dtype)?.size)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Bool,
    Unsigned,
    Signed,
    Float,
    Character,
}

#[derive(Clone, Copy)]
struct Dtype {
    kind: Kind,
    size: usize,
    is_big_endian: bool,
}

impl Dtype {
    fn parse(text: &str) -> Result<Self, Error> {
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
                return Err(Error::input(format!(
                    "an array of dtype '{}' is not a maze; convert it with astype(int) or astype(float)",
                    excerpt(text)
                )));
            }
        };
        Ok(Self { kind, size: usize::from(size - b'0'), is_big_endian })
    }

    /// The bits of the item that `bytes` begin with.
    #[inline]
    fn bits<const SIZE: usize>(self, bytes: &[u8]) -> u64 {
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

    fn value(self, bits: u64) -> Value {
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

    fn code(self, bits: u64) -> u8 {
        match (self.kind, char::from_u32(bits as u32)) {
            (Kind::Character, Some(digit @ ('0' | '1' | '9'))) => digit as u8 - b'0',
            (Kind::Character, character) => {
                character.and_then(Symbol::of).map_or(UNKNOWN, |symbol| symbol as u8)
            }
            _ => self.value(bits).code(),
        }
    }

    /// The bits of the number 1.
    fn one(self) -> u64 {
        match (self.kind, self.size) {
            (Kind::Float, 2) => 0x3C00,
            (Kind::Float, 4) => 1f32.to_bits().into(),
            (Kind::Float, _) => 1f64.to_bits(),
            _ => 1,
        }
    }

    fn show(self, bits: u64) -> String {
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

/// An array whose every item is known to lie within `bytes`.
#[derive(Clone, Copy)]
struct Array<'a> {
    bytes: &'a [u8],
    dtype: Dtype,
    size: Size,
    /// Where the item at 0,0 lies.
    origin: usize,
    strides: [isize; 2],
}

impl<'a> Array<'a> {
    fn new(
        bytes: &'a [u8],
        dtype: Dtype,
        shape: &[usize],
        strides: &[isize],
    ) -> Result<Self, Error> {
        let (&[rows, cols] | &[rows, cols, 1], &[down, right, ..]) = (shape, strides) else {
            return Err(Error::input(format!(
                "this array has the shape {shape:?}, and a maze has two dimensions; \
                 reshape it, or pick one layer"
            )));
        };
        let size = Size::checked(rows as u64, cols as u64)?;
        let reaches = [(rows, down), (cols, right)]
            .map(|(count, stride)| (count as i128 - 1) * stride as i128);
        let needed = reaches[0].abs() + reaches[1].abs() + dtype.size as i128;
        if needed > bytes.len() as i128 {
            return Err(Error::input(format!(
                "a {size} array needs {needed} bytes, and there are {}; see whether it is cut off",
                bytes.len()
            )));
        }
        let origin = -(reaches[0].min(0) + reaches[1].min(0)) as usize;
        Ok(Self { bytes, dtype, size, origin, strides: [down, right] })
    }

    #[inline]
    fn from(&self, cell: Cell) -> &'a [u8] {
        let offset = cell.row as isize * self.strides[0] + cell.col as isize * self.strides[1];
        &self.bytes[self.origin.wrapping_add_signed(offset)..]
    }

    fn bits(&self, cell: Cell) -> u64 {
        match self.dtype.size {
            1 => self.dtype.bits::<1>(self.from(cell)),
            2 => self.dtype.bits::<2>(self.from(cell)),
            4 => self.dtype.bits::<4>(self.from(cell)),
            _ => self.dtype.bits::<8>(self.from(cell)),
        }
    }

    fn show(&self, cell: Cell) -> String {
        format!("{} at {cell}", self.dtype.show(self.bits(cell)))
    }

    fn read_costs(&self, budget: &Budget) -> Result<Maze, Error> {
        let mut units = cells::new_costs(self.size, budget)?;
        for cell in self.size.iter() {
            units.push(self.dtype.value(self.bits(cell)).cost(|| self.show(cell))?);
        }
        Maze::from_costs(Costs::from_billionths(self.size, units)?)
    }

    fn read_cells(&self, options: &MazeOptions, budget: &Budget) -> Result<Maze, Error> {
        let mut cells = Cells::new(self.size, options, budget)?;
        budget.require(self.size.cols.into(), "reading this array")?;
        let mut codes = Vec::new();
        for row in 0..self.size.rows {
            cells.set_row(row, self.codes(row, &mut codes)).map_err(|fault| match fault {
                RowFault::Unknown(col) => {
                    cells::unknown_number(&self.show(Cell::new(row, col as u32)), options.wall)
                }
                RowFault::Other(error) => error,
            })?;
        }
        cells.finish()
    }

    /// The codes of a row: the array's own bytes where they serve, else made in `codes`.
    fn codes<'b>(&'b self, row: u32, codes: &'b mut Vec<u8>) -> &'b [u8] {
        let cols = self.size.cols as usize;
        if self.dtype.size == 1 && self.strides[1] == 1 {
            let bytes = &self.from(Cell::new(row, 0))[..cols];
            let serve = match self.dtype.kind {
                Kind::Unsigned => !bytes.contains(&cells::START),
                Kind::Character => false,
                _ => bytes.iter().fold(0, |any, byte| any | byte) <= 1,
            };
            if serve {
                return bytes;
            }
        }
        codes.resize(cols, 0);
        match self.dtype.size {
            1 => self.convert::<1>(row, codes),
            2 => self.convert::<2>(row, codes),
            4 => self.convert::<4>(row, codes),
            _ => self.convert::<8>(row, codes),
        }
        codes
    }

    /// Settles 0 and 1 without a branch, then goes back for any other number.
    fn convert<const SIZE: usize>(&self, row: u32, codes: &mut [u8]) {
        let (dtype, one) = (self.dtype, self.dtype.one());
        let quick = |bits: u64| u8::from(bits != 0) + u8::from((bits != 0) & (bits != one));
        let bits_at = |col: u32| dtype.bits::<SIZE>(self.from(Cell::new(row, col)));
        if self.strides[1] == SIZE as isize && !dtype.is_big_endian {
            let (items, plain) = (
                self.from(Cell::new(row, 0)).as_chunks::<SIZE>().0,
                Dtype { is_big_endian: false, ..dtype },
            );
            codes
                .iter_mut()
                .zip(items)
                .for_each(|(code, item)| *code = quick(plain.bits::<SIZE>(item)));
        } else {
            codes.iter_mut().zip(0..).for_each(|(code, col)| *code = quick(bits_at(col)));
        }
        let is_text = dtype.kind == Kind::Character;
        if is_text || codes.contains(&UNKNOWN) {
            let mut last = (0, dtype.code(0));
            for (code, col) in
                codes.iter_mut().zip(0..).filter(|(code, _)| is_text || **code == UNKNOWN)
            {
                let bits = bits_at(col);
                if bits != last.0 {
                    last = (bits, dtype.code(bits));
                }
                *code = last.1;
            }
        }
    }
}
