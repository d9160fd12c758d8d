//! The start and the goals of a text or an array. Missing ends are taken from the gaps in the outer
//! wall, or else refused. Ends that lie on walls raise a doubt about which number is the wall.

use gridways_core::internal::{Doubt, ErrorExt};
use gridways_maze::internal::{CostsExt, MazeExt};

use super::cells::Parsed;
use super::legend::{Alphabet, Meaning, Numbers, Symbol};
use super::options::MazeOptions;
use super::options::NO_START;
use crate::maze::Maze;
use crate::{Cell, Error, Size};

/// A 0/1 matrix with a shorter side than this often has a border of 0s by chance, so the gaps in
/// its border are not taken for ends.
const MIN_WALLED_SIDE: u32 = 5;

/// Sets the ends that `parsed` does not mark, and applies the rules of moving.
pub(super) fn settle(mut parsed: Parsed, options: &MazeOptions) -> Result<Maze, Error> {
    let (start, goals) = &options.marks;
    parsed.maze = start.iter().copied().try_fold(parsed.maze, Maze::with_start)?;
    if !goals.is_empty() {
        parsed.maze = parsed.maze.with_goals(goals.clone())?;
    }
    if parsed.legend.assumes_zero_is_wall(&parsed.symbols) {
        parsed.check_zero_is_wall(options)?;
    }
    parsed.check_is_no_costmap()?;
    let is_rat_matrix = parsed.is_rat_matrix();
    let is_complete = parsed.maze.marked_start().is_some() && !parsed.maze.goals().is_empty();
    // The gaps in the border of a map that wraps are tunnels.
    let is_flat = options.extras().wrap.or(parsed.maze.wrap()).is_none();
    if !is_complete
        && is_flat
        && let Some(gaps) = parsed.gaps(is_rat_matrix)
    {
        parsed = parsed.with_ends_at(&gaps, options)?;
    }
    parsed.advise_swapping();
    let Parsed { maze, mut missing, legend, symbols, tagged, .. } = parsed;
    missing.is_rat_matrix = is_rat_matrix;
    options.finish(maze.with_legend(Some(legend.settings(&symbols))), missing, &tagged)
}

/// `also` completes the remedy for the reading in which 0 is the wall.
fn which_is_wall(what: &str, also: &str) -> Doubt {
    Doubt::new(what)
        .reading("1 is the wall and 0 the floor", "pass <<wall=1>>")
        .reading("0 is the wall", format!("pass <<wall=0>>{also}"))
}

impl Parsed {
    fn has(&self, symbol: Symbol) -> bool {
        self.symbols.contains(&symbol)
    }

    /// Whether this is the 0/1/9 matrix of the rat-and-cheese exercise, and no text beside the grid
    /// gives an end.
    fn is_rat_matrix(&self) -> bool {
        let known = [Symbol::ZERO, Symbol::ONE, Symbol::NINE];
        !self.legend.has_costs()
            && self.is_drawn_maze()
            && self.symbols.iter().all(|symbol| known.contains(symbol))
            && (self.has(Symbol::NINE) || !self.legend.swaps)
            && self.missing.start.is_none()
            && self.missing.goal.is_none()
    }

    /// Whether the grid may be a maze with an outer wall, and is not a landscape or a game's level.
    fn is_drawn_maze(&self) -> bool {
        let legend = &self.legend;
        matches!(legend.numbers, Numbers::Symbols | Numbers::Costs)
            && !legend.is_raster
            && legend.alphabet != Alphabet::Tiles
    }

    /// Refuses costs that look like a nav2 costmap. Read as plain costs, its free cells (0) would be
    /// walls and its obstacles (254) open. The sign is that more cells hold 253 or 254 than hold 245 to
    /// 252.
    fn check_is_no_costmap(&self) -> Result<(), Doubt> {
        let legend = &self.legend;
        let is_zero_wall = legend.numbers == Numbers::Costs
            && !legend.zero_is_free
            && legend.is_unnamed(Symbol::ZERO)
            && self.has(Symbol::ZERO);
        let Some(costs) = self.maze.costs().filter(|it| is_zero_wall && it.decimals() == Some(0))
        else {
            return Ok(());
        };
        if !costs.units().contains(&254) || costs.units().iter().any(|&cost| cost > 255) {
            return Ok(());
        }
        let count = |values: std::ops::Range<u64>| {
            costs.units().iter().filter(|it| values.contains(it)).count()
        };
        if count(253..255) <= count(245..253) {
            return Ok(());
        }
        Err(Doubt::new("these costs hold 0 and 254, as nav2's costmaps do")
            .reading("0 is free and 254 an obstacle", "pass <<format=costmap>>")
            .reading("0 is a wall", "pass <<wall=0>>"))
    }

    fn check_zero_is_wall(&self, options: &MazeOptions) -> Result<(), Doubt> {
        let (maze, size) = (&self.maze, self.maze.size());
        if options.ends.lie_on_walls(maze.grid(), Some(maze.start()), maze.goals()) {
            return Err(which_is_wall("the ends all lie on 0, which is a wall by default", ""));
        }
        // An entrance is never in a corner, so a mark there shows that the border of 1s is floor.
        let has_written_mark = self.symbols.iter().any(|&symbol| {
            matches!(self.legend.meaning(symbol), Some(Meaning::Start | Meaning::Goal))
        });
        let marks = || maze.starts().iter().chain(maze.goals()).copied();
        if has_written_mark
            && border(size).all(|cell| maze.is_open(cell))
            && !marks().any(|mark| inward(size, mark).is_none() && is_on_border(size, mark))
        {
            return Err(which_is_wall("the whole border is 1, which is open by default", ""));
        }
        Ok(())
    }

    /// The gaps in the outer wall, each a run of cells. `None` if there is no outer wall, or if
    /// this kind of file does not give its ends by gaps.
    fn gaps(&self, is_rat_matrix: bool) -> Option<Vec<Vec<Cell>>> {
        let size = self.maze.size();
        let is_small = size.rows.min(size.cols) < MIN_WALLED_SIDE;
        match &self.doors {
            Some(doors) => Some(doors.iter().map(|&door| vec![door]).collect()),
            None if is_rat_matrix && (is_small || self.has(Symbol::NINE)) => None,
            None if self.legend.alphabet == Alphabet::MovingAi || !self.is_drawn_maze() => None,
            None => gaps(size, |cell| self.maze.is_open(cell)),
        }
    }

    /// Places each end that is neither marked nor given in a gap that holds no other end.
    fn with_ends_at(mut self, gaps: &[Vec<Cell>], options: &MazeOptions) -> Result<Self, Error> {
        let (from, to) = options.ends.of_one_question(self.maze.size());
        // Blank space outside the wall, such as a rounded corner, is not a place to start.
        let origin = Cell::default();
        let is_outside = self.has(Symbol::of(' ')) && !gaps.iter().any(|gap| gap.contains(&origin));
        let origin = (self.maze.is_open(origin) && !is_outside).then_some(origin);
        let start = from.or(self.maze.marked_start()).or(origin);
        let goals = if to.is_empty() { self.maze.goals() } else { &to };
        let holds_end = |cell: &Cell| start == Some(*cell) || goals.contains(cell);
        let free = gaps.iter().filter(|gap| !gap.iter().any(holds_end));
        let mut free: Vec<Cell> = free.map(|gap| gap[(gap.len() - 1) / 2]).collect();
        free.sort_by_key(|cell| (cell.row > 0, cell.col > 0, *cell));
        let (new_start, new_goal) = match (start, goals, &free[..]) {
            (None, [], &[first, second]) => (Some(first), Some(second)),
            (None, _, &[only]) => (Some(only), None),
            (None, _, &[first, _]) if !to.is_empty() => (Some(first), None),
            (Some(_), [], &[only]) => (None, Some(only)),
            (Some(_), [], &[_, second]) if from.is_some() => (None, Some(second)),
            _ => (None, None),
        };
        if let Some(start) = new_start.filter(|_| self.missing.start.is_none()) {
            self.maze = self.maze.with_start(start)?;
        } else if start.is_none() && self.maze.is_open(Cell::default()) {
            self.missing.start.get_or_insert_with(|| Error::missing(NO_START));
        }
        if let Some(goal) = new_goal.filter(|_| self.missing.goal.is_none()) {
            self.maze = self.maze.with_goals(vec![goal])?;
        }
        Ok(self)
    }

    /// Where an end is missing and the grid looks as if 1 were its wall, says so in the refusal.
    /// Otherwise the user would name the end, and ask about the wrong maze.
    fn advise_swapping(&mut self) {
        if !self.legend.assumes_zero_is_wall(&self.symbols) {
            return;
        }
        let maze = &self.maze;
        let refusal = |what, end: &str| which_is_wall(what, &format!(" and give {end}")).into();
        if maze.marked_start().is_none() && !maze.is_open(Cell::default()) {
            let what = "no start is marked, and 0,0 holds a 0, which is a wall by default";
            self.missing.start.get_or_insert_with(|| refusal(what, "the start with <<from>>"));
        } else if maze.goals().is_empty()
            && gaps(maze.size(), |cell| !maze.is_open(cell)).is_some_and(|gaps| !gaps.is_empty())
        {
            let what = "this maze has no goal, and its border is a ring of 1s with gaps";
            self.missing.goal.get_or_insert_with(|| refusal(what, "the goal with <<to>>"));
        }
    }
}

/// The runs of open cells on the border that touch an open inner cell. `None` unless at least two
/// thirds of the border is wall. O(perimeter).
fn gaps(size: Size, is_open: impl Fn(Cell) -> bool) -> Option<Vec<Vec<Cell>>> {
    let most_open = (2 * (size.rows as usize + size.cols as usize) - 4) / 3;
    if size.rows.min(size.cols) < 3
        || border(size).filter(|&cell| is_open(cell)).nth(most_open).is_some()
    {
        return None;
    }
    let mut ring: Vec<Cell> = border(size).collect();
    let first_wall = ring.iter().position(|&cell| !is_open(cell))?;
    ring.rotate_left(first_wall);
    let leads_inside = |&cell: &Cell| inward(size, cell).is_some_and(&is_open);
    let runs = ring.split(|&cell| !is_open(cell)).filter(|run| run.iter().any(leads_inside));
    Some(runs.map(<[Cell]>::to_vec).collect())
}

/// The cells of the border, clockwise from 0,0.
fn border(size: Size) -> impl Iterator<Item = Cell> {
    let (bottom, right) = (size.rows - 1, size.cols - 1);
    let top = (0..=right).map(|col| Cell::new(0, col));
    top.chain((1..=bottom).map(move |row| Cell::new(row, right)))
        .chain((0..right).rev().map(move |col| Cell::new(bottom, col)))
        .chain((1..bottom).rev().map(|row| Cell::new(row, 0)))
}

fn is_on_border(size: Size, Cell { row, col }: Cell) -> bool {
    row == 0 || col == 0 || row + 1 == size.rows || col + 1 == size.cols
}

/// The cell just inside a cell of the border. A corner has none.
fn inward(size: Size, Cell { row, col }: Cell) -> Option<Cell> {
    let inside = |at: u32, length: u32| at.min(length.saturating_sub(2)).max(1);
    let next = Cell::new(inside(row, size.rows), inside(col, size.cols));
    ((next.row == row) != (next.col == col)).then_some(next)
}
