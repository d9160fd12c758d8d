//! From symbols to a maze. Text and arrays both build theirs here, a row at a time.

use gridways_core::internal::{Budget, ErrorExt, GridExt, SizeExt, message};
use gridways_maze::internal::{CostsExt, MazeExt};

use super::legend::{Legend, Meaning, Symbol};
use super::packer::{MASK, Packer};
use crate::maze::{Costs, Maze};
use crate::{Cell, Error, ErrorCode, Grid, Size};

/// So many unknown symbols are listed.
const MAX_UNKNOWN: usize = 12;

/// A grid of walls, if its size and its memory are within the limits.
pub(super) fn new_grid(rows: usize, cols: usize, budget: &Budget) -> Result<Grid, Error> {
    let size = Size::checked(rows as u64, cols as u64)?;
    budget.require(Grid::bytes_for(size), "reading this maze")?;
    Grid::walled(size)
}

/// Makes `cell` the start, unless another one is.
pub(super) fn mark_start(start: &mut Option<Cell>, cell: Cell) -> Result<(), Error> {
    match start.replace(cell) {
        Some(first) if first != cell => Err(Error::unreadable(format!(
            "there is a second start at {cell}, after the one at {first}; keep one, or name the other's symbol with <<open>>"
        ))),
        _ => Ok(()),
    }
}

/// Marks the ends on `maze`, with a note if a mark that the user named is not there.
pub(super) fn put_marks(
    maze: Maze,
    start: Option<Cell>,
    goals: Vec<Cell>,
    legend: &Legend,
) -> Result<Maze, Error> {
    let absent = [
        (Meaning::Start, start.is_none(), "no cell has the <<start-mark>>, so the start is 0,0"),
        (Meaning::Goal, goals.is_empty(), "no cell has the <<goal-mark>>"),
    ];
    let notes = absent.into_iter().filter(|&(mark, is_absent, _)| is_absent && legend.names(mark));
    let maze = maze.with_notes(notes.map(|note| message(note.2)));
    start.into_iter().try_fold(maze, Maze::with_start)?.with_goals(goals)
}

/// A symbol with no meaning: how often it occurs, and where first.
struct Unknown {
    symbol: Symbol,
    count: u64,
    place: String,
}

pub(super) struct Cells<'a> {
    legend: &'a Legend,
    budget: &'a Budget<'a>,
    pub(super) grid: Grid,
    pub(super) packer: Packer,
    /// In reading order, if the legend has costs.
    pub(super) costs: Option<Vec<f64>>,
    start: Option<Cell>,
    unknown: Vec<Unknown>,
    first_unknown_line: Option<usize>,
    /// For each ASCII character, 0 for a wall, 1 for a plain open cell, and 2 for anything else.
    ascii: [u8; 128],
    bits: Vec<u8>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(size: Size, legend: &'a Legend, budget: &'a Budget) -> Result<Self, Error> {
        let grid = new_grid(size.rows as usize, size.cols as usize, budget)?;
        if legend.has_costs() {
            budget
                .require(8 * size.cells() as u64 + Grid::bytes_for(size), "reading these costs")?;
        }
        let costs = legend.has_costs().then(|| Vec::with_capacity(size.cells()));
        let ascii =
            std::array::from_fn(|byte| match legend.meaning(Symbol::of((byte as u8).into())) {
                Some(Meaning::Wall) => 0,
                Some(Meaning::Open) => 1,
                _ => 2,
            });
        let (packer, unknown, bits) = (Packer::default(), Vec::new(), Vec::new());
        Ok(Self {
            legend,
            budget,
            grid,
            packer,
            costs,
            start: None,
            unknown,
            first_unknown_line: None,
            ascii,
            bits,
        })
    }

    /// The fast way to take a row of digits. False if it needs [`push`](Self::push).
    pub(super) fn push_digits(&mut self, row: u32, digits: &[u8]) -> bool {
        self.legend.is_binary()
            && self.packer.pack(row, digits, self.legend.swaps, self.grid.row_mut(row))
    }

    /// Takes a row of one character a cell. If it is short, it goes on with spaces.
    pub(super) fn push_characters(
        &mut self,
        row: u32,
        text: &str,
        line: usize,
    ) -> Result<(), Error> {
        let cols = self.grid.size().cols as usize;
        if self.costs.is_none() && text.is_ascii() {
            self.bits.clear();
            self.bits.extend(text.bytes().map(|byte| self.ascii[usize::from(byte & 127)]));
            self.bits.resize(cols, self.ascii[usize::from(b' ')]);
            if self.packer.pack(row, &self.bits, false, self.grid.row_mut(row)) {
                return Ok(());
            }
        }
        let characters = text.chars().chain(std::iter::repeat(' ')).take(cols);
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
            match meaning {
                None => self.count_unknown(symbol, cell, line),
                Some(Meaning::Start) => mark_start(&mut self.start, cell)
                    .map_err(|error| line.into_iter().fold(error, Error::at_line))?,
                Some(Meaning::Goal) => self.packer.goals.push(cell),
                Some(_) => {}
            }
            match (&mut self.costs, meaning) {
                (Some(costs), Some(Meaning::Cost(bits))) => costs.push(f64::from_bits(bits)),
                (Some(costs), _) => costs.push((meaning != Some(Meaning::Wall)).into()),
                (None, _) => {
                    self.grid.set(cell, meaning != Some(Meaning::Wall));
                    self.packer.has_mask |= symbol == Symbol::Number(MASK.into());
                    self.packer.has_ones |= matches!(symbol, Symbol::Number(1.0 | 9.0));
                }
            }
        }
        self.budget.require(3 * size_of_val(&self.packer.goals[..]) as u64, "listing the goals")
    }

    pub(super) fn finish(mut self) -> Result<Maze, Error> {
        let mask = Symbol::Number(MASK.into());
        if !self.unknown.is_empty() {
            return Err(self.explain_unknown());
        } else if self.packer.has_mask && self.packer.has_ones && self.legend.leaves(mask) {
            return Err(Error::new(
                ErrorCode::UnknownSymbol,
                "255 is an open cell only in a mask of 0 and 255, and this grid has other numbers \
                 too; say what it means with <<open>> or <<wall>>, or pass <<costs>>",
            )
            .with_symbols(vec![mask.name()]));
        }
        let maze = match self.costs.take() {
            Some(costs) => Maze::from_costs(Costs::from_values(self.grid.size(), costs)?)?,
            None => Maze::new(self.grid),
        };
        put_marks(maze, self.start, self.packer.goals, self.legend)
    }

    #[cold]
    fn count_unknown(&mut self, symbol: Symbol, cell: Cell, line: Option<usize>) {
        self.first_unknown_line = self.first_unknown_line.or(line);
        if let Some(known) = self.unknown.iter_mut().find(|entry| entry.symbol == symbol) {
            known.count += 1;
        } else if self.unknown.len() <= MAX_UNKNOWN {
            let place = line.map_or_else(|| format!("at {cell}"), |line| format!("line {line}"));
            self.unknown.push(Unknown { symbol, count: 1, place });
        }
    }

    fn explain_unknown(&self) -> Error {
        let describe = |Unknown { symbol, count, place }: &Unknown| match count {
            1 => format!("{symbol} (once, {place})"),
            _ => format!("{symbol} ({count} times, first {place})"),
        };
        let mut list: Vec<String> = self.unknown.iter().take(MAX_UNKNOWN).map(describe).collect();
        list.extend((self.unknown.len() > MAX_UNKNOWN).then(|| "more".into()));
        let (last, first) = (list.pop().unwrap_or_default(), list.join(", "));
        let (list, symbols, they) = match first.is_empty() {
            true => (last, "symbol", "it means"),
            false => (format!("{first} and {last}"), "symbols", "they mean"),
        };
        let all_are = |is: fn(f64) -> bool| {
            self.unknown
                .iter()
                .all(|entry| matches!(entry.symbol, Symbol::Number(number) if is(number)))
        };
        let advice = format!(
            "unknown {symbols} {list}; say what {they} with <<wall>>, <<open>>, <<start-mark>> or <<goal-mark>>"
        );
        let error = Error::new(
            ErrorCode::UnknownSymbol,
            match self.legend.numbers_are_costs {
                true if all_are(|number| number < 0.0) => format!(
                    "a cost cannot be negative: {list}; if that stands for no data, name it with <<wall>>"
                ),
                false if all_are(|number| number > 0.0 || number.is_nan()) => {
                    advice + ", or pass <<costs>> to read numbers as terrain costs"
                }
                _ => advice,
            },
        );
        let error =
            error.with_symbols(self.unknown.iter().map(|entry| entry.symbol.name()).collect());
        self.first_unknown_line.into_iter().fold(error, Error::at_line)
    }
}
