//! Reading a patch for a kept maze, with the legend that the maze itself was read with.

use gridways_core::internal::{ErrorExt, LimitsExt, SizeExt};
use gridways_maze::internal::MazeExt;

use super::array::Array;
use super::cells::Parsed;
use super::legend::{Alphabet, Legend, Meaning, Numbers, Symbol};
use super::options::{MazeOptions, Unknown};
use crate::format::numpy::Dtype;
use crate::maze::{Exits, Maze};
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
    let legend = Legend::new(&options, array.alphabet())?.settled();
    if options.heights {
        return Err(Error::conflict(
            "this maze's numbers are heights, which a patch cannot change; open and close its cells with set_open",
        ));
    }
    let Parsed { maze: patch, tagged, .. } =
        array.read(legend, &limits.start()).map_err(|error| error.in_file("the patch"))?;
    let moved = |cell: Cell| {
        Cell::new(top_left.row.saturating_add(cell.row), top_left.col.saturating_add(cell.col))
    };
    if !options.extras().tags.is_empty() {
        let is_covered = |cell: &Cell| {
            patch.is_open(Cell::new(
                cell.row.wrapping_sub(top_left.row),
                cell.col.wrapping_sub(top_left.col),
            ))
        };
        let rectangle = patch.size().iter().map(moved).filter(|&cell| maze.size().contains(cell));
        let one_way = rectangle.filter(|&cell| {
            maze.exits().is_some_and(|all| all[maze.size().index(cell)] != Exits::ALL)
        });
        let keys = maze.keys().iter().flat_map(|key| key.cells.iter().chain(&key.doors)).copied();
        let mut special =
            maze.links().flat_map(|link| [link.from, link.to]).chain(keys).chain(one_way);
        if let Some(cell) =
            tagged.first().map(|it| moved(it.1)).or_else(|| special.find(is_covered))
        {
            return Err(Error::conflict(format!(
                "a patch cannot add or replace a portal, a one-way cell, a key or a door, as at {cell}; \
                 patch around that cell, or build the maze again"
            )));
        }
    }
    let is_new =
        |start: &Cell| moved(*start) != maze.start() && !maze.starts().contains(&moved(*start));
    let new_start = patch.starts().iter().copied().find(is_new);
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
        // A patch refuses every symbol of a portal, one-way cell, key or door, so all can be listed as
        // portals.
        let all = all.chain(self.tags.iter().map(|symbol| ("portal", symbol.name())));
        let is_free = self.numbers == Numbers::Costs
            && self.zero_is_free
            && self.named(Symbol::ZERO).is_none();
        let switches = [
            ("costs", "", self.numbers == Numbers::Costs),
            ("heights", "", self.numbers == Numbers::Heights),
            ("format", "costmap", self.numbers == Numbers::Costmap),
            ("unknown", "open", self.unknown == Unknown::Open),
            ("cost", "0=0", is_free),
        ];
        let all = all.chain(switches.into_iter().filter(|it| it.2).map(|it| (it.0, it.1.into())));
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
