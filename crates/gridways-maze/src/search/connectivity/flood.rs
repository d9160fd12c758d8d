//! A bit-parallel flood fill. Each tile of 8x8 cells is one word, so a few shifts advance the flood
//! across a whole tile.

use gridways_core::internal::{Budget, GridExt, Halt};
use gridways_core::{Cell, Grid};

use crate::model::Moves;

/// Cell `r,c` of a tile is bit `8r + c`.
const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;
/// The goals and the budget are checked after this many tiles.
const ROUND: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
struct Tile {
    /// The open cells that the flood has not reached.
    unreached: u64,
    /// The cells that it has reached but not yet spread from. A tile with any is on the stack.
    frontier: u64,
}

/// The tiles have a border of empty ones, so that each has eight neighbours.
struct Flood {
    tiles: Vec<Tile>,
    width: usize,
    stack: Vec<u32>,
}

/// `start` is open.
pub(crate) fn reaches(
    grid: &Grid,
    moves: Moves,
    start: Cell,
    goals: &[Cell],
    budget: &Budget,
) -> Result<bool, Halt> {
    let mut flood = Flood::new(grid, budget)?;
    let (tile, bit) = flood.place(start);
    flood.enter(tile, bit);
    let (corners, mut done) = (moves.joins_corners(), 0);
    loop {
        for _ in 0..ROUND.max(goals.len()) {
            let Some(tile) = flood.stack.pop() else { break };
            if corners {
                flood.spread::<true>(tile as usize)
            } else {
                flood.spread::<false>(tile as usize)
            }
            done += 1;
        }
        let is_reached = |&goal: &Cell| {
            let (tile, bit) = flood.place(goal);
            grid.is_open(goal) && flood.tiles[tile].unreached & bit == 0
        };
        let reached = goals.iter().any(is_reached);
        if reached || flood.stack.is_empty() {
            return Ok(reached);
        }
        budget.report("flooding", done, None)?;
    }
}

impl Flood {
    fn new(grid: &Grid, budget: &Budget) -> Result<Self, Halt> {
        let size = grid.size();
        let (height, across) = (size.rows.div_ceil(8) as usize + 2, size.cols.div_ceil(8) as usize);
        let width = across + 2;
        let bytes = (height * width * (size_of::<Tile>() + 8)) as u64;
        budget.require(bytes + Grid::bytes_for(size), "flooding")?;
        let mut tiles = vec![Tile::default(); height * width];
        for row in 0..size.rows {
            if row % 256 == 0 {
                budget.check()?;
            }
            let band = &mut tiles[(row as usize / 8 + 1) * width + 1..][..across];
            for (eight, word) in band.chunks_mut(8).zip(grid.row(row)) {
                for (tile, byte) in eight.iter_mut().zip(word.to_le_bytes()) {
                    tile.unreached |= u64::from(byte) << (8 * (row % 8));
                }
            }
        }
        Ok(Self { tiles, width, stack: Vec::new() })
    }

    fn place(&self, cell: Cell) -> (usize, u64) {
        let tile = (cell.row as usize / 8 + 1) * self.width + cell.col as usize / 8 + 1;
        (tile, 1 << (cell.row % 8 * 8 + cell.col % 8))
    }

    #[inline(always)]
    fn enter(&mut self, index: usize, cells: u64) {
        let tile = &mut self.tiles[index];
        let entered = cells & tile.unreached;
        if entered != 0 {
            if tile.frontier == 0 {
                self.stack.push(index as u32);
            }
            tile.unreached ^= entered;
            tile.frontier |= entered;
        }
    }

    fn spread<const CORNERS: bool>(&mut self, index: usize) {
        let widen = |cells: u64| cells | (cells & !RIGHT) << 1 | (cells & !LEFT) >> 1;
        let heighten = |cells: u64| cells | cells << 8 | cells >> 8;
        let Tile { unreached, frontier: mut reached } = self.tiles[index];
        let open = unreached | reached;
        loop {
            let grown =
                if CORNERS { heighten(widen(reached)) } else { heighten(reached) | widen(reached) }
                    & open;
            if grown == reached {
                break;
            }
            reached = grown;
        }
        self.tiles[index] = Tile { unreached: unreached & !reached, frontier: 0 };

        let (wide, high) =
            if CORNERS { (widen(reached), heighten(reached)) } else { (reached, reached) };
        let (above, below) = (index - self.width, index + self.width);
        self.enter(above, wide << 56);
        self.enter(index - 1, (high & LEFT) << 7);
        self.enter(below, wide >> 56);
        self.enter(index + 1, (high & RIGHT) >> 7);
        if CORNERS {
            self.enter(above - 1, reached << 63);
            self.enter(above + 1, (reached >> 7 & 1) << 56);
            self.enter(below - 1, (reached >> 56 & 1) << 7);
            self.enter(below + 1, reached >> 63);
        }
    }
}
