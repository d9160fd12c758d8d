//! The distance from one or many sources to every cell, and the path back from each.

use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, SizeExt, TableExt, conclude};
use gridways_core::{Cell, Error, Limits, Outcome, Size, Table};

use super::maze::{Maze, MazeExt};
use super::question::{Adjusted, Adjustments};
use super::solution::wall_note;
use crate::graph::{CostRange, Graph, Terrain, with_graph};
use crate::model::CostsExt;
use crate::model::direction::{self, START, STEPS};
use crate::search::astar::{self, Field, Sources};
use crate::search::uniform_field;
use crate::strategy::plan::{FieldStrategy, plan_field};

/// The question for [`distances`] and [`cells_within`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct DistancesOptions {
    from: Vec<Cell>,
    adjustments: Adjustments,
    /// Floats are stored as their bits, so that the options can derive `Eq`.
    max_cost: Option<u64>,
    reverse: bool,
    initial: Option<(Size, Vec<u64>)>,
}

impl DistancesOptions {
    /// From the maze's start.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a source. Any given sources replace the maze's start.
    pub fn from(mut self, source: impl Into<Cell>) -> Self {
        self.from.push(source.into());
        self
    }

    super::question::adjustment_methods!();

    /// Cells that cost more than this to reach count as unreachable, and are not searched.
    pub fn max_cost(mut self, cost: f64) -> Self {
        self.max_cost = Some(cost.to_bits());
        self
    }

    /// Measures the paths from each cell to the sources, not from them. On terrain the two can
    /// differ.
    pub fn reverse(mut self, reverse: bool) -> Self {
        self.reverse = reverse;
        self
    }

    /// Makes each cell with a finite entry in `values` a source that starts at that cost, which may
    /// be negative. The values are in reading order, and these sources replace the maze's start.
    pub fn initial(mut self, size: Size, values: Vec<f64>) -> Self {
        self.initial = Some((size, values.into_iter().map(f64::to_bits).collect()));
        self
    }
}

/// The answer of [`distances`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Distances {
    /// The cost of a shortest path to each cell. A wall or a cell out of reach has infinity, which
    /// in JSON is `null`.
    pub distances: Table<f64>,
    /// A remark for the user, such as that a source is on a wall.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
    /// The direction of the last step into each cell.
    #[cfg_attr(feature = "serde", serde(skip))]
    arrivals: Vec<u8>,
}

impl Distances {
    /// The neighbour that is one step nearer the source. `None` for a source or an unreachable
    /// cell.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        self.distances.get(cell).filter(|cost| cost.is_finite())?;
        step_back(cell, *self.arrivals.get(self.distances.size().index(cell))?)
    }

    /// A shortest path from `cell` to its source, or `None` out of reach. O(steps). Unless the
    /// field is [`reverse`](DistancesOptions::reverse)d, its cost is that of walking it backwards.
    pub fn path(&self, cell: Cell) -> Option<Vec<Cell>> {
        self.distances.get(cell).filter(|cost| cost.is_finite())?;
        Some(std::iter::successors(Some(cell), |&cell| self.next(cell)).collect())
    }

    /// Each cell's [`next`](Self::next) step as rows down and columns right, or two zeros. O(cells).
    pub fn flow(&self) -> Table<[i8; 2]> {
        let step = |(cost, &arrival): (&f64, &u8)| match STEPS.get(usize::from(arrival)) {
            Some(&(down, right)) if cost.is_finite() => [-down as i8, -right as i8],
            _ => [0, 0],
        };
        let steps = self.distances.values().iter().zip(&self.arrivals).map(step);
        Table::new(self.distances.size(), steps.collect())
    }

    /// The [`flow`](Self::flow) as `U`, `D`, `L`, `R`, `UL`, `UR`, `DL`, `DR` or nothing. O(cells).
    pub fn flow_letters(&self) -> Table<&'static str> {
        const LETTERS: [[&str; 3]; 3] = [["UL", "U", "UR"], ["L", "", "R"], ["DL", "D", "DR"]];
        let letters = |&[down, right]: &[i8; 2]| LETTERS[(down + 1) as usize][(right + 1) as usize];
        Table::new(self.distances.size(), self.flow().values().iter().map(letters).collect())
    }
}

/// One cell in the answer of [`cells_within`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reached {
    /// Where it is.
    pub cell: Cell,
    /// The cost of a shortest path to it.
    pub cost: f64,
    /// The neighbour that is one step nearer the source. `None` for a source.
    pub next: Option<Cell>,
}

/// The cost of a shortest path from the nearest source to every cell. O(cells), and 9 bytes a
/// cell; with costs, O(cells log cells) at worst, and up to 17 bytes.
///
/// ```
/// use gridways_maze::{self as maze, DistancesOptions, Grid, Limits, Maze, Size};
///
/// let maze = Maze::new(Grid::open(Size::new(1, 4))?);
/// let both_ends = DistancesOptions::new().from((0, 0)).from((0, 3));
/// let field = maze::distances(&maze, &both_ends, &Limits::new())?.answer()?;
/// assert_eq!(field.distances.values(), [0.0, 1.0, 1.0, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("Dijkstra map", "distance field", "flow field", "cost distance"))]
pub fn distances(
    maze: &Maze,
    options: &DistancesOptions,
    limits: &Limits,
) -> Result<Outcome<Distances>, Error> {
    let adjusted = options.adjustments.on(maze)?;
    let (question, budget) = (Question::new(&adjusted, options)?, limits.start());
    conclude(question.field(&budget).map(|Field { costs, arrivals }| Distances {
        distances: Table::new(maze.size(), costs),
        note: question.note,
        arrivals,
    }))
}

/// The field of [`distances`] as a list of the cells within reach, the sources first. With a
/// [`max_cost`](DistancesOptions::max_cost) it takes time for those cells only, whatever the
/// size of the map.
///
/// ```
/// use gridways_maze::{self as maze, DistancesOptions, Grid, Limits, Maze, Size};
///
/// let maze = Maze::new(Grid::open(Size::new(1000, 1000))?);
/// let two_moves = DistancesOptions::new().from((500, 500)).max_cost(2.0);
/// assert_eq!(maze::cells_within(&maze, &two_moves, &Limits::new())?.answer()?.len(), 13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("movement range", "dijkstra_reach", "isochrone"))]
pub fn cells_within(
    maze: &Maze,
    options: &DistancesOptions,
    limits: &Limits,
) -> Result<Outcome<Vec<Reached>>, Error> {
    let adjusted = options.adjustments.on(maze)?;
    let (question, scale) = (Question::new(&adjusted, options)?, maze.scale());
    let (mut scratch, budget, mut cells) = (maze.scratch(), &limits.start(), Vec::new());
    let scratch = &mut scratch.get().searches.astar;
    let mut keep = |count, place: Cell, cost, arrival| {
        cells.reserve_exact(count - cells.len());
        if (place.row | place.col) & (scale - 1) == 0 {
            let cell = maze.map().to_map(place);
            cells.push(Reached { cell, cost, next: step_back(cell, arrival) });
        }
    };
    let searched = question.with_terrain(budget, |terrain, sources| {
        with_graph!(terrain, |graph| match options.reverse {
            true => astar::sparse_field(graph.reversed(), sources, scratch, budget, &mut keep),
            false => astar::sparse_field(graph, sources, scratch, budget, &mut keep),
        })
    });
    conclude(searched.map(|()| cells))
}

#[inline]
fn step_back(cell: Cell, arrival: u8) -> Option<Cell> {
    let arrival = usize::from(arrival);
    (arrival != START).then(|| direction::advance(cell, direction::opposite(arrival), 1))
}

/// Options that have been checked, on the maze's grid.
struct Question<'a> {
    maze: &'a Maze,
    options: &'a DistancesOptions,
    starts: Vec<Cell>,
    note: Option<String>,
}

impl<'a> Question<'a> {
    #[inline]
    fn new(adjusted: &'a Adjusted, options: &'a DistancesOptions) -> Result<Self, Error> {
        let maze = adjusted.maze();
        let is_given = !options.from.is_empty() || options.initial.is_some();
        let start = [if is_given { Cell::default() } else { maze.default_start()? }];
        let size = maze.size();
        let sources = if is_given { &options.from[..] } else { &start };
        sources.iter().try_for_each(|&source| size.check(source, "the start").map(drop))?;
        if let Some(cost) = options.max_cost.map(f64::from_bits)
            && (cost.is_nan() || cost < 0.0 && options.initial.is_none())
        {
            return Err(Error::invalid(format!("<<max-cost>> cannot be {cost}; give 0 or more")));
        }
        let sources = adjusted.all(sources);
        let mut on_wall = sources.iter().copied().find(|&source| !maze.is_open(source));
        if let Some((given, values)) = &options.initial {
            check_initial(size, *given, values)?;
            let given =
                size.iter().zip(values).filter(|(_, bits)| f64::from_bits(**bits).is_finite());
            on_wall = on_wall.or(given.map(|(cell, _)| cell).find(|&cell| !maze.is_open(cell)));
        }
        let note = on_wall.and_then(|source| wall_note(maze.map(), source, &[]));
        let open = sources.iter().filter(|&&source| maze.is_open(source));
        Ok(Self { maze, options, starts: open.map(|&source| maze.to_grid(source)).collect(), note })
    }

    fn field(&self, budget: &Budget) -> Result<Field, Halt> {
        let Self { maze, options, starts, .. } = self;
        let grid = maze.grid().size();
        let is_whole = options.max_cost.is_none() && options.initial.is_none();
        // The uniform field counts steps on the grid, which must be divided by the maze's scale.
        // Dijkstra's costs are already divided by it.
        let (field, scale) = match plan_field(maze.map(), is_whole) {
            FieldStrategy::Uniform => {
                budget.check()?;
                let open = maze.context(budget).padded_grid()?;
                (uniform_field::distances(open, grid, maze.moves(), starts, budget)?, maze.scale())
            }
            FieldStrategy::Dijkstra => {
                let field = self.with_terrain(budget, |terrain, sources| {
                    with_graph!(terrain, |graph| match options.reverse {
                        true => astar::field(graph.reversed(), sources, budget),
                        false => astar::field(graph, sources, budget),
                    })
                });
                (field?, 1)
            }
        };
        if maze.scale() == 1 {
            return Ok(field);
        }
        let places = maze.size().iter().map(|cell| grid.index(maze.to_grid(cell)));
        let own = |place: usize| (field.costs[place] / f64::from(scale), field.arrivals[place]);
        let (costs, arrivals) = places.map(own).unzip();
        Ok(Field { costs, arrivals })
    }

    #[inline]
    fn with_terrain<T>(
        &self,
        budget: &Budget,
        run: impl FnOnce(Terrain, Sources) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        budget.check()?;
        let Self { maze, options, starts, .. } = self;
        let mut terrain = maze.context(budget).terrain()?;
        let (mut initial, mut floats) = (Vec::new(), None);
        if let Some((size, values)) = &options.initial {
            budget.require(25 * terrain.size.cells() as u64, "a field from starting values")?;
            initial.resize(terrain.size.cells(), f64::INFINITY);
            for (cell, &bits) in size.iter().zip(values).filter(|&(cell, _)| maze.is_open(cell)) {
                initial[terrain.size.index(maze.to_grid(cell))] = f64::from_bits(bits);
            }
            terrain.needs_floats = true;
            floats =
                maze.costs().filter(|costs| costs.is_exact()).map(|costs| costs.units_as_floats());
        }
        if let Some(costs) = &floats {
            (terrain.units, terrain.range) = (costs.units(), CostRange::of(costs));
        }
        let sources = Sources {
            cells: starts,
            initial: &initial,
            max_cost: options.max_cost.map(f64::from_bits),
            units_in_one: maze.map().units_in_one() * f64::from(maze.scale()),
        };
        run(terrain, sources)
    }
}

/// Larger initial values could overflow when they are converted to units of cost.
const MAX_INITIAL: f64 = 1e280;

fn check_initial(size: Size, given: Size, values: &[u64]) -> Result<(), Error> {
    if given != size || values.len() != size.cells() {
        let shape =
            if given == size { format!("{} values", values.len()) } else { given.to_string() };
        return Err(Error::invalid(format!(
            "the <<initial>> table is {shape}, and the maze is {size}; give a value for each cell, \
             with inf where it is not a source"
        )));
    }
    let values = values.iter().map(|&bits| f64::from_bits(bits));
    let is_unfit = |value: f64| value.abs() > MAX_INITIAL && value != f64::INFINITY;
    match size.iter().zip(values).find(|&(_, value)| is_unfit(value)) {
        Some((cell, value)) => Err(Error::invalid(format!(
            "the <<initial>> value at {cell} is {value:e}; give a number within 1e280 of 0, or inf \
             for no source"
        ))),
        None => Ok(()),
    }
}
