//! Arrays as NumPy holds them in memory.

use gridways_core::internal::{Budget, ErrorExt, GridExt, LimitsExt, SizeExt, parallel};
use multiversion::multiversion;

use super::cells::{Cells, Parsed, read_cells};
use super::ends;
use super::legend::{Alphabet, Legend, Symbol};
use super::options::{MazeFormat, MazeOptions};
use super::packer::{MASK, NUMBERS, Packer};
use crate::format::numpy::{Dtype, Kind};
use crate::format::raster::Samples;
use crate::maze::Maze;
use crate::{Cell, Error, Grid, Limits, Size};

/// Stands for any number other than 0, 1, 9 and 255.
const OTHER: u8 = 2;
const READING: &str = "reading this array";
const MIN_CELLS_PER_THREAD: usize = 1 << 21;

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
    ends::settle(parse(bytes, dtype, shape, strides, options, &limits.start())?, options)
}

/// As [`read_array`], before the ends are settled and the rules applied.
pub(super) fn parse(
    bytes: &[u8],
    dtype: &str,
    shape: &[usize],
    strides: &[isize],
    options: &MazeOptions,
    budget: &Budget,
) -> Result<Parsed, Error> {
    options.check_kind(false, false)?;
    if !matches!(options.format, MazeFormat::Auto | MazeFormat::Npy | MazeFormat::Numbers) {
        return Err(Error::conflict("an array has one item a cell already; leave out <<format>>"));
    }
    let array = Array::new(bytes, Dtype::parse(dtype)?, shape, strides)?;
    array.read(Legend::new(options, array.alphabet())?, budget)
}

/// An array whose every item is known to lie within `bytes`.
#[derive(Clone, Copy)]
pub(super) struct Array<'a> {
    bytes: &'a [u8],
    dtype: Dtype,
    size: Size,
    /// The offset in `bytes` of the item at 0,0.
    origin: usize,
    strides: [isize; 2],
}

impl<'a> Array<'a> {
    pub(super) fn new(
        bytes: &'a [u8],
        dtype: Dtype,
        shape: &[usize],
        strides: &[isize],
    ) -> Result<Self, Error> {
        let (&[rows, cols] | &[rows, cols, 1], &[down, right, ..]) = (shape, strides) else {
            return Err(Error::unreadable(format!(
                "this array has the shape {shape:?}, and a maze has two dimensions; \
                 reshape it, or pick one layer"
            )));
        };
        let size = Size::checked(rows as u64, cols as u64)?;
        let reaches = [(rows, down), (cols, right)]
            .map(|(count, stride)| (count as i128 - 1) * stride as i128);
        let needed = reaches[0].abs() + reaches[1].abs() + dtype.size as i128;
        if needed > bytes.len() as i128 {
            return Err(Error::unreadable(format!(
                "a {size} array needs {needed} bytes, and there are {}; see whether it is cut off",
                bytes.len()
            )));
        }
        let origin = -(reaches[0].min(0) + reaches[1].min(0)) as usize;
        Ok(Self { bytes, dtype, size, origin, strides: [down, right] })
    }

    pub(super) fn alphabet(&self) -> Alphabet {
        if self.dtype.kind == Kind::Character { Alphabet::Mixed } else { Alphabet::Numbers }
    }

    pub(super) fn read(&self, legend: Legend, budget: &Budget) -> Result<Parsed, Error> {
        let has_samples = self.dtype.kind != Kind::Character
            && (self.dtype.kind, self.dtype.size) != (Kind::Float, 2);
        if legend.has_only_values() && has_samples && self.strides[1] >= 0 {
            let samples = self.samples(budget)?;
            if legend.takes_as_they_are(&samples) {
                return Parsed::of_samples(self.size, samples, legend, budget);
            }
        }
        read_cells(self.size, legend, budget, |cells| {
            let legend = cells.legend;
            let packed = legend.is_binary().then(|| self.packed(legend.swaps, budget));
            match packed.transpose()?.flatten() {
                Some(packed) => (cells.grid, cells.packer) = packed,
                None => self.read_symbols(cells)?,
            }
            Ok(())
        })
    }

    #[inline]
    fn bytes_from(&self, cell: Cell) -> &'a [u8] {
        let offset = cell.row as isize * self.strides[0] + cell.col as isize * self.strides[1];
        &self.bytes[self.origin.wrapping_add_signed(offset)..]
    }

    /// The numbers of an array whose rows do not run backwards in memory.
    fn samples(&self, budget: &Budget) -> Result<Samples, Error> {
        fn all<T: Clone + Default>(array: &Array, convert: impl Fn(f64) -> T) -> Vec<T> {
            let (mut values, step) =
                (vec![T::default(); array.size.cells()], array.strides[1] as usize);
            for (values, row) in values.chunks_mut(array.size.cols as usize).zip(0..) {
                array.dtype.convert_row(
                    array.bytes_from(Cell::new(row, 0)),
                    step,
                    values,
                    &convert,
                );
            }
            values
        }
        budget.require(
            8 * self.size.cells() as u64 + Grid::bytes_for(self.size),
            "reading these costs or heights",
        )?;
        Ok(match (self.dtype.kind, self.dtype.size) {
            (Kind::Float, 4) => Samples::Narrow(all(self, |value| value as f32)),
            _ => Samples::Wide(all(self, |value| value)),
        })
    }

    /// Reads any array, one item at a time. [`packed`](Self::packed) is the fast path.
    fn read_symbols(&self, cells: &mut Cells) -> Result<(), Error> {
        let dtype = self.dtype;
        let bits = |cell| dtype.item(self.bytes_from(cell));
        // Floats of 16 or 32 bits are read as short decimals only if every item rounds from one.
        let is_narrow = dtype.kind == Kind::Float && dtype.size < 8;
        let shorten = is_narrow
            && self.size.iter().all(|cell| dtype.short_decimal(dtype.number(bits(cell))).is_some());
        // A number that an option names, such as 1e20, is compared as this type would store it.
        let named: Vec<f64> = cells.legend.named_numbers().filter(|_| is_narrow).collect();
        let as_named = |stored| named.iter().find(|&&number| dtype.rounds_to(number, stored));
        let symbol = |bits: u64| match (dtype.kind, dtype.number(bits)) {
            (Kind::Character, _) if bits == 0 => Symbol::of(' '),
            (Kind::Character, _) => Symbol::of(char::from_u32(bits as u32).unwrap_or('?')),
            (_, number) if let Some(&named) = as_named(number) => Symbol::Number(named),
            (_, number) if shorten => Symbol::Number(dtype.short_decimal(number).unwrap_or(number)),
            (_, number) => Symbol::Number(number),
        };
        (0..self.size.rows).try_for_each(|row| {
            cells.push(row, (0..self.size.cols).map(|col| symbol(bits(Cell::new(row, col)))), None)
        })
    }

    /// The fast path, which packs the array into bits. `None` if some number is not 0, 1, 9 or 255,
    /// or the goals do not fit in memory.
    fn packed(&self, swap: bool, budget: &Budget) -> Result<Option<(Grid, Packer)>, Error> {
        let Size { rows, cols } = self.size;
        // Reading a column-major array by rows would miss the cache at every item, so its transpose
        // is packed, and the bits are transposed back.
        if self.strides[0].unsigned_abs() < self.strides[1].unsigned_abs() && rows >= 64 {
            let (size, strides) = (Size::new(cols, rows), [self.strides[1], self.strides[0]]);
            budget.require(2 * Grid::bytes_for(self.size) + Grid::bytes_for(size), READING)?;
            let turned = Self { size, strides, ..*self };
            let Some((grid, mut packer)) = turned.packed(swap, budget)? else { return Ok(None) };
            packer.goals.iter_mut().for_each(|goal| *goal = Cell::new(goal.col, goal.row));
            packer.goals.sort_unstable();
            return Ok(Some((grid.transposed()?, packer)));
        }
        let threads = match self.size.cells() / MIN_CELLS_PER_THREAD {
            0 | 1 => 1,
            most => most.min(budget.threads()).min(rows as usize),
        };
        budget.require(u64::from(cols) * threads as u64, READING)?;
        let mut grid = Grid::walled(self.size)?;
        let (height, width) = ((rows as usize).div_ceil(threads), grid.words_per_row());
        let bands = grid.words_mut().chunks_mut(height * width).enumerate();
        let packers = parallel::map(threads, bands, |(band, words)| {
            let (mut packer, mut numbers) = (Packer::default(), Vec::new());
            let mut rows = words.chunks_exact_mut(width).zip((band * height) as u32..);
            let is_packed = rows.all(|(words, row)| {
                packer.pack(row, self.numbers(row, &mut numbers), swap, words)
                    && budget.fits((3 * threads * size_of_val(&packer.goals[..])) as u64).is_ok()
            });
            is_packed.then_some(packer)
        });
        let joined =
            packers.into_iter().try_fold(Packer::default(), |all, band| Some(all.merge(band?)));
        Ok(joined.map(|packer| (grid, packer)))
    }

    /// A row as one byte for each item. A contiguous row of `uint8` is returned as it is, and any
    /// other is converted into `numbers`.
    fn numbers<'b>(&'b self, row: u32, numbers: &'b mut Vec<u8>) -> &'b [u8] {
        let cols = self.size.cols as usize;
        if self.dtype.size == 1 && self.dtype.kind == Kind::Unsigned && self.strides[1] == 1 {
            return &self.bytes_from(Cell::new(row, 0))[..cols];
        }
        numbers.resize(cols, 0);
        match self.dtype.size {
            1 => self.convert::<1>(row, numbers),
            2 => self.convert::<2>(row, numbers),
            4 => self.convert::<4>(row, numbers),
            _ => self.convert::<8>(row, numbers),
        }
        numbers
    }

    /// Converts the items that are 0, 1 or 255 without a branch, and the others in a second pass.
    fn convert<const SIZE: usize>(&self, row: u32, numbers: &mut [u8]) {
        let (dtype, step) = (self.dtype, self.strides[1]);
        let bytes = self.bytes_from(Cell::new(row, if step < 0 { self.size.cols - 1 } else { 0 }));
        let known = [1, MASK].map(|number| dtype.stored::<SIZE>(number));
        if step.unsigned_abs() < SIZE {
            numbers.fill(OTHER);
        } else if !classify(bytes, step.unsigned_abs(), known, numbers) && step > 0 {
            return;
        } else if step < 0 {
            numbers.reverse();
        }
        for (number, col) in numbers.iter_mut().zip(0..).filter(|(number, _)| **number == OTHER) {
            let value = dtype.number(dtype.bits::<SIZE>(self.bytes_from(Cell::new(row, col))));
            *number = NUMBERS.into_iter().find(|&known| value == f64::from(known)).unwrap_or(OTHER);
        }
    }
}

/// Writes 0, 1, 255 or [`OTHER`] to `codes` for each item. The items lie `step` bytes apart, and
/// `one` and `mask` are the bytes of 1 and 255. Returns whether any item was `OTHER`.
#[multiversion(targets("x86_64+avx2"))]
fn classify<const SIZE: usize>(
    bytes: &[u8],
    step: usize,
    [one, mask]: [[u8; SIZE]; 2],
    codes: &mut [u8],
) -> bool {
    let code = |item: &[u8; SIZE]| {
        let code = if *item == mask { MASK } else { OTHER };
        let code = if *item == one { 1 } else { code };
        if *item == [0; SIZE] { 0 } else { code }
    };
    if step == SIZE {
        codes.iter_mut().zip(bytes.as_chunks().0).for_each(|(slot, item)| *slot = code(item));
    } else {
        for (slot, item) in codes.iter_mut().zip(bytes.chunks(step)) {
            *slot = item.first_chunk().map_or(OTHER, code);
        }
    }
    codes.iter().fold(false, |any, &code| any | (code == OTHER))
}
