//! Arrays as NumPy holds them in memory.

use gridways_core::internal::{Budget, ErrorExt, GridExt, LimitsExt, SizeExt, parallel};
use gridways_maze::internal::CostsExt;
use multiversion::multiversion;

use super::cells::{self, Cells, RowFault, UNKNOWN};
use super::dtype::{Dtype, Kind};
use super::{MazeOptions, drawn};
use crate::maze::{Costs, Maze};
use crate::{Cell, Error, Limits, Size};

const MIN_CELLS_A_THREAD: usize = 1 << 21;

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
        // Going across a column-major array would miss the cache at every item.
        let [down, right] = self.strides.map(isize::unsigned_abs);
        let size = Size::new(self.size.cols, self.size.rows);
        let turned = Self { size, strides: [self.strides[1], self.strides[0]], ..*self };
        if down < right
            && size.cols >= 64
            && let Ok(cells) = turned.cells(options, budget)
        {
            return cells.transposed()?.finish();
        }
        self.cells(options, budget)?.finish()
    }

    fn cells<'b>(&self, options: &MazeOptions, budget: &Budget<'b>) -> Result<Cells<'b>, Error> {
        let mut cells = Cells::new(self.size, options, budget)?;
        cells.packer.takes_start = self.dtype.kind == Kind::Character;
        let Size { rows, cols } = self.size;
        let threads = match self.size.cells() / MIN_CELLS_A_THREAD {
            0 | 1 => 1,
            most => most.min(budget.threads()).min(rows as usize),
        };
        budget.require(u64::from(cols) * threads as u64, "reading this array")?;
        let (height, width) = ((rows as usize).div_ceil(threads), cells.grid.words_per_row());
        let bands = cells.grid.words_mut().chunks_mut(height * width).enumerate();
        let packers = parallel::map(threads, bands, |(band, words)| {
            let (mut packer, mut codes) = (cells.packer.clone(), Vec::new());
            for (words, row) in words.chunks_exact_mut(width).zip((band * height) as u32..) {
                let packed = packer.pack(row, self.codes(row, &mut codes), words);
                packed.map_err(|fault| self.explain(fault, row, options))?;
            }
            Ok(packer)
        });
        packers
            .into_iter()
            .try_for_each(|packer: Result<_, Error>| cells.packer.append(packer?))?;
        Ok(cells)
    }

    fn explain(&self, fault: RowFault, row: u32, options: &MazeOptions) -> Error {
        let shown = |col: usize| self.show(Cell::new(row, col as u32));
        match (fault, self.dtype.kind) {
            (RowFault::Unknown(col), Kind::Character) => drawn::unknown(&shown(col)),
            (RowFault::Unknown(col), _) => cells::unknown_number(&shown(col), options.wall),
            (RowFault::Other(error), _) => error,
        }
    }

    /// The codes of a row: the array's own bytes where they serve, else made in `codes`.
    fn codes<'b>(&'b self, row: u32, codes: &'b mut Vec<u8>) -> &'b [u8] {
        let cols = self.size.cols as usize;
        if self.dtype.size == 1 && self.dtype.kind == Kind::Unsigned && self.strides[1] == 1 {
            return &self.from(Cell::new(row, 0))[..cols];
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

    /// Settles 0, 1 and 255 without a branch, then goes back for any other number.
    fn convert<const SIZE: usize>(&self, row: u32, codes: &mut [u8]) {
        let (dtype, step) = (self.dtype, self.strides[1]);
        let leftmost = if step < 0 { self.size.cols - 1 } else { 0 };
        let bytes = self.from(Cell::new(row, leftmost));
        let is_text = dtype.kind == Kind::Character;
        if is_text || step.unsigned_abs() < SIZE {
            codes.fill(UNKNOWN);
        } else {
            let known = [1, cells::MASK].map(|number| dtype.stored::<SIZE>(number));
            if !classify(bytes, step.unsigned_abs(), known, codes) && step > 0 {
                return;
            }
        }
        if step < 0 {
            codes.reverse();
        }
        if codes.contains(&UNKNOWN) {
            let mut last = (0, dtype.code(0));
            for (code, col) in codes.iter_mut().zip(0..).filter(|(code, _)| **code == UNKNOWN) {
                let bits = dtype.bits::<SIZE>(self.from(Cell::new(row, col)));
                if bits != last.0 {
                    last = (bits, dtype.code(bits));
                }
                *code = last.1;
            }
        }
    }
}

/// Gives the items that lie `step` bytes apart their codes, where they are 0 or one of the two
/// numbers known. Says whether any was not.
#[multiversion(targets("x86_64+avx2"))]
fn classify<const SIZE: usize>(
    bytes: &[u8],
    step: usize,
    [one, mask]: [[u8; SIZE]; 2],
    codes: &mut [u8],
) -> bool {
    let code = |item: &[u8; SIZE]| {
        let code = if *item == mask { cells::MASK } else { UNKNOWN };
        let code = if *item == one { 1 } else { code };
        if *item == [0; SIZE] { 0 } else { code }
    };
    if step == SIZE {
        codes.iter_mut().zip(bytes.as_chunks().0).for_each(|(slot, item)| *slot = code(item));
    } else {
        for (slot, item) in codes.iter_mut().zip(bytes.chunks(step)) {
            *slot = item.first_chunk().map_or(UNKNOWN, code);
        }
    }
    codes.iter().fold(false, |any, &code| any | (code == UNKNOWN))
}
