//! Reading a patch for a kept maze, with the legend that the maze itself was read with.

use gridways_core::internal::{ErrorExt, LimitsExt};
use gridways_maze::internal::MazeExt;

use super::array::Array;
use super::legend::{Alphabet, Legend, Meaning, Symbol};
use super::options::MazeOptions;
use crate::format::numpy::Dtype;
use crate::maze::Maze;
use crate::{Cell, Error, Limits};

/// Reads an array for [`Maze::patch`], to go at `top_left`. Its numbers or characters mean what they
/// did when `maze` was read. The other arguments are those of [`read_array`](super::read_array).
///
/// ```
/// use gridways::format::{MazeOptions, read_maze, read_patch};
/// use gridways::{Cell, Limits};
///
/// let (corner, limits) = (Cell::new(1, 0), Limits::new());
/// let mut maze = read_maze(b"0 0 0\n0 1 0\n", &MazeOptions::new().wall(1), &limits)?;
/// let patch = read_patch(&maze, corner, &[1, 0], "|u1", &[1, 2], &[2, 1], &limits)?;
/// maze.patch(corner, &patch)?;
/// assert!(!maze.is_open(Cell::new(1, 0)) && maze.is_open(Cell::new(1, 1)));
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_patch(
    maze: &Maze,
    top_left: Cell,
    bytes: &[u8],
    dtype: &str,
    shape: &[usize],
    strides: &[isize],
    limits: &Limits,
) -> Result<Maze, Error> {
    let settings = maze.legend().ok_or_else(|| {
        Error::missing(
            "this maze has no legend for numbers, since it comes from a picture or from an old \
             pickle; give the patch as a Maze",
        )
    })?;
    let set = |options: MazeOptions, (name, value): &(String, String)| options.set(name, value);
    let options = settings.iter().try_fold(MazeOptions::new(), set)?;
    let array = Array::new(bytes, Dtype::parse(dtype)?, shape, strides)?;
    let legend = Legend::new(&options.legend, options.costs, array.alphabet())?.settled();
    let patch =
        array.read(legend, &limits.start()).map_err(|error| error.in_file("the patch"))?.maze;
    let moved = |cell: Cell| {
        Cell::new(top_left.row.saturating_add(cell.row), top_left.col.saturating_add(cell.col))
    };
    let new_start = patch.marked_start().filter(|&start| moved(start) != maze.start());
    let new_goal = patch.goals().iter().find(|&&goal| !maze.goals().contains(&moved(goal)));
    match new_start.or(new_goal.copied()) {
        None => Ok(patch),
        Some(mark) => Err(Error::conflict(format!(
            "the patch marks a new start or goal at {}, and a patch cannot move those; make that \
             cell plain floor, and give the question <<from>> or <<to>>",
            moved(mark)
        ))),
    }
}

impl Legend {
    /// The options that give this legend again, for a grid that held these `symbols`.
    pub(super) fn settings(&self, symbols: &[Symbol]) -> Vec<(String, String)> {
        let mut built_in = Vec::new();
        if self.alphabet == Alphabet::MovingAi {
            built_in.extend(".GS@OTW".chars().map(Symbol::of));
        } else if !self.named.is_empty() {
            built_in.extend(symbols);
        }
        let unnamed = built_in.into_iter().filter(|&symbol| self.named(symbol).is_none());
        let unnamed = unnamed.filter_map(|symbol| Some((symbol, self.meaning(symbol)?)));
        let listed =
            self.named.iter().copied().chain(unnamed).map(|(it, meaning)| (it.name(), meaning));
        let setting = |(name, meaning): (String, Meaning)| match meaning {
            Meaning::Wall => ("wall", name),
            Meaning::Open => ("open", name),
            Meaning::Start => ("start-mark", name),
            Meaning::Goal => ("goal-mark", name),
            Meaning::Cost(bits) => ("cost", format!("{name}={}", f64::from_bits(bits))),
        };
        let all = listed.chain(self.other.map(|meaning| ("other".into(), meaning))).map(setting);
        let all = all.chain(self.numbers_are_costs.then(|| ("costs", String::new())));
        all.map(|(option, value)| (option.into(), value)).collect()
    }

    /// This legend for a patch. A number that the maze did not hold loses its built-in meaning if
    /// a named number has that meaning: where 5 is the wall, 0 may well stand for the floor.
    fn settled(mut self) -> Self {
        let has_rival = |symbol: &Symbol| {
            let mut rivals =
                self.built_in(*symbol).into_iter().flat_map(|meaning| self.names(meaning));
            self.named(*symbol).is_none() && rivals.any(Symbol::is_number)
        };
        self.withdrawn = [Symbol::ZERO, Symbol::ONE].into_iter().filter(has_rival).collect();
        self.is_settled = true;
        self
    }
}
