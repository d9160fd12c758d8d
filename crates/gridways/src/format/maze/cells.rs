//! From symbols to a maze. Text and arrays both build theirs here, a row at a time.

use gridways_core::internal::{Budget, ErrorExt, GridExt, SizeExt};
use gridways_maze::internal::{CostsExt, MissingEnds};

use super::census::{Census, Place};
use super::legend::{Legend, Meaning, Numbers, Symbol};
use super::packer::{NUMBERS, Packer};
use crate::format::raster::Samples;
use crate::maze::{Costs, Maze};
use crate::{Cell, Error, Grid, Size};

/// A maze with the marks that its cells hold, and the facts that settle its other ends.
pub(super) struct Parsed {
    pub(super) maze: Maze,
    pub(super) legend: Legend,
    /// See [`Census::symbols`].
    pub(super) symbols: Vec<Symbol>,
    /// See [`Census::tagged`].
    pub(super) tagged: Vec<(Symbol, Cell)>,
    /// For thin walls, the cells that have a gap in the outer wall.
    pub(super) doors: Option<Vec<Cell>>,
    /// The refusals for ends that the file gives in a form that is not read.
    pub(super) missing: MissingEnds,
}

impl Parsed {
    /// The fast path, for numbers that the `legend` [takes as they are](Legend::takes_as_they_are).
    pub(super) fn of_samples(
        size: Size,
        samples: Samples,
        legend: Legend,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let has_zero = legend.numbers == Numbers::Costs && samples.any(|value| value == 0.0);
        let maze = if legend.numbers == Numbers::Heights {
            budget.require(12 * size.cells() as u64, "reading these heights")?;
            Maze::new(Grid::open(size)?).with_heights(samples.into_wide())?
        } else {
            Maze::from_costs(samples.into_costs(size, legend.zero_is_free)?)?
        };
        let (symbols, missing) =
            (Vec::from_iter(has_zero.then_some(Symbol::ZERO)), MissingEnds::default());
        Ok(Self { maze, legend, symbols, tagged: Vec::new(), doors: None, missing })
    }
}

/// A grid of walls, if its size and its memory are within the limits.
pub(super) fn new_grid(rows: usize, cols: usize, budget: &Budget) -> Result<Grid, Error> {
    let size = Size::checked(rows as u64, cols as u64)?;
    budget.require(Grid::bytes_for(size), "reading this maze")?;
    Grid::walled(size)
}

/// The maze whose rows `fill` pushes. What a symbol means can depend on which others occur, so
/// `fill` runs a second time if they change the legend.
pub(super) fn read_cells(
    size: Size,
    legend: Legend,
    budget: &Budget,
    fill: impl Fn(&mut Cells) -> Result<(), Error>,
) -> Result<Parsed, Error> {
    let cells = Cells::filled(size, &legend, budget, &fill)?;
    let Some(revised) = legend.revised(&cells.census.symbols) else { return cells.finish() };
    drop(cells);
    Cells::filled(size, &revised, budget, &fill)?.finish()
}

pub(super) struct Cells<'a> {
    pub(super) legend: &'a Legend,
    budget: &'a Budget<'a>,
    pub(super) grid: Grid,
    pub(super) packer: Packer,
    /// In reading order, if the legend has costs. A wall is infinite.
    costs: Option<Vec<f64>>,
    /// In reading order, if the symbols are heights. A wall is NaN.
    heights: Option<Vec<f64>>,
    census: Census,
    /// For each ASCII character, 0 for a wall, 1 for a plain open cell, and 2 for anything else.
    ascii: [u8; 128],
    /// The ASCII characters that have occurred in rows of text.
    has_seen: [bool; 128],
    codes: Vec<u8>,
}

impl<'a> Cells<'a> {
    fn filled(
        size: Size,
        legend: &'a Legend,
        budget: &'a Budget,
        fill: &impl Fn(&mut Cells) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let grid = new_grid(size.rows as usize, size.cols as usize, budget)?;
        let has_heights = legend.numbers == Numbers::Heights;
        let tables = u64::from(legend.has_costs()) + u64::from(has_heights);
        if tables > 0 {
            budget.require(
                8 * tables * size.cells() as u64 + Grid::bytes_for(size),
                "reading these costs or heights",
            )?;
        }
        let mut cells = Self {
            legend,
            budget,
            grid,
            packer: Packer::default(),
            costs: legend.has_costs().then(|| Vec::with_capacity(size.cells())),
            heights: has_heights.then(|| Vec::with_capacity(size.cells())),
            census: Census::default(),
            ascii: [2; 128],
            has_seen: [false; 128],
            codes: Vec::new(),
        };
        fill(&mut cells)?;
        let numbers = NUMBERS.into_iter().zip(cells.packer.has_seen);
        for (number, _) in numbers.filter(|&(_, has_seen)| has_seen) {
            cells.census.add(Symbol::Number(number.into()));
        }
        Ok(cells)
    }

    /// The fast path for a row of digits. Returns false if the row must go to [`push`](Self::push).
    pub(super) fn push_digits(&mut self, row: u32, digits: &[u8]) -> bool {
        self.legend.is_binary()
            && self.packer.pack(row, digits, self.legend.swaps, self.grid.row_mut(row))
    }

    /// Takes a row in which each character is a cell. A short row is padded with spaces.
    pub(super) fn push_characters(
        &mut self,
        row: u32,
        text: &str,
        line: usize,
    ) -> Result<(), Error> {
        let cols = self.grid.size().cols as usize;
        if self.costs.is_none() && self.heights.is_none() && text.is_ascii() {
            self.codes.clear();
            self.codes.extend(text.bytes().map(|byte| self.ascii[usize::from(byte & 127)]));
            self.codes.resize(cols, self.ascii[usize::from(b' ')]);
            if Packer::default().pack(row, &self.codes, false, self.grid.row_mut(row)) {
                return Ok(());
            }
        }
        let characters = text.chars().chain(std::iter::repeat(' ')).take(cols);
        // A character is entered in `ascii` only on this slow path, so the census sees it at least
        // once.
        for character in characters.clone().filter(char::is_ascii) {
            if !std::mem::replace(&mut self.has_seen[character as usize], true) {
                self.ascii[character as usize] = match self.legend.meaning(Symbol::of(character)) {
                    _ if self.legend.tags.contains(&Symbol::of(character)) => 2,
                    Some(Meaning::Wall) => 0,
                    Some(Meaning::Open) => 1,
                    _ => 2,
                };
            }
        }
        self.push(row, characters.map(Symbol::of), Some(line))
    }

    /// Takes one symbol for each cell of `row`. Rows come in order.
    #[inline]
    pub(super) fn push(
        &mut self,
        row: u32,
        symbols: impl Iterator<Item = Symbol>,
        line: Option<usize>,
    ) -> Result<(), Error> {
        for (symbol, col) in symbols.zip(0..) {
            let (cell, meaning) = (Cell::new(row, col), self.legend.meaning(symbol));
            self.census.record(symbol, meaning, Place { cell, line }, self.legend);
            if meaning == Some(Meaning::Goal) {
                self.packer.goals.push(cell);
            }
            if let Some(heights) = &mut self.heights {
                let is_open = meaning.is_some_and(|meaning| meaning != Meaning::Wall);
                let height = if is_open { self.legend.height(symbol) } else { f64::NAN };
                if is_open && !height.is_finite() {
                    return Err(line.into_iter().fold(no_height(symbol, cell), Error::at_line));
                }
                heights.push(height);
            }
            match (&mut self.costs, meaning) {
                (Some(costs), Some(Meaning::Cost(bits))) => costs.push(f64::from_bits(bits)),
                (Some(costs), Some(Meaning::Wall)) => costs.push(f64::INFINITY),
                (Some(costs), _) => costs.push(1.0),
                (None, _) => self.grid.set(cell, meaning != Some(Meaning::Wall)),
            }
        }
        let bytes = size_of_val(&self.packer.goals[..]) + self.census.bytes();
        self.budget.require(3 * bytes as u64, "listing the goals and other marks")
    }

    fn finish(self) -> Result<Parsed, Error> {
        let Self { legend, grid, census, .. } = self;
        census.check(legend)?;
        let maze = match self.costs {
            Some(costs) => Maze::from_costs(Costs::from_values_keeping_zeros(grid.size(), costs)?)?,
            None => Maze::new(grid),
        };
        let maze = self.heights.into_iter().try_fold(maze, Maze::with_heights)?;
        Ok(Parsed {
            maze: census.mark(maze, self.packer.goals)?,
            legend: legend.clone(),
            symbols: census.symbols,
            tagged: census.tagged,
            doors: None,
            missing: MissingEnds::default(),
        })
    }
}

fn no_height(symbol: Symbol, cell: Cell) -> Error {
    Error::unreadable(format!(
        "{symbol} at {cell} has no height; write a number there and give the ends with <<from>> and <<to>>, \
         or give <<heights>> a second table"
    ))
}
