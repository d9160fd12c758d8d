//! The distance from one or many sources to every cell, and the path back from each.

use gridways_core::internal::{ErrorExt, Halt, LimitsExt, SizeExt, TableExt, conclude};
use gridways_core::{Cell, Error, Limits, Outcome, Size, Table};

use super::field::{self, Question};
use super::maze::Maze;
use super::question::{Adjusted, Adjustments, refuse_states};
use super::solution::wall_note;
use crate::graph::{Graph, Shaped};
use crate::model::direction::{self, LINK, NAMES, OFFSETS, START};
use crate::search::arrivals::Arrivals;
use crate::search::astar::Field;
use crate::search::nearest_source;

/// The question for [`distances`] and [`cells_within`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct DistancesOptions {
    from: Vec<Cell>,
    adjustments: Adjustments,
    /// Floats are stored as their bits, so that the options can derive `Eq`.
    max_cost: Option<u64>,
    reverse: bool,
    nearest_source: bool,
    initial: Option<(Size, Vec<u64>)>,
}

impl DistancesOptions {
    /// From the maze's starts.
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

    /// Also numbers each cell by its nearest source. Sources count from 0 in the order in which they
    /// are given, and a tie goes to the lower number.
    #[doc(alias("Voronoi", "cost allocation", "catchment"))]
    pub fn nearest_source(self, nearest_source: bool) -> Self {
        Self { nearest_source, ..self }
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
    /// If it was [asked for](DistancesOptions::nearest_source), the number of each cell's nearest
    /// source, from 0, or -1 if it has none.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub nearest_source: Option<Table<i32>>,
    /// A remark for the user, such as that a source is on a wall.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
    #[cfg_attr(feature = "serde", serde(skip))]
    arrivals: Arrivals,
}

impl Distances {
    /// Whether each cell has a next step. It has none if the walker carries a state, since the best
    /// step then depends on that state too. The methods below then give no cell and no step.
    pub fn has_flow(&self) -> bool {
        !self.arrivals.directions.is_empty()
    }

    /// The cell that is one step or link nearer the source. `None` for a source or an unreachable
    /// cell.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        self.distances.get(cell).filter(|cost| cost.is_finite() && self.has_flow())?;
        self.arrivals.before(self.distances.size(), cell)
    }

    /// A shortest path from `cell` to its source, or `None` out of reach. O(steps). Unless the
    /// field is [`reverse`](DistancesOptions::reverse)d, its cost is that of walking it backwards.
    pub fn path(&self, cell: Cell) -> Option<Vec<Cell>> {
        self.distances.get(cell).filter(|cost| cost.is_finite() && self.has_flow())?;
        Some(std::iter::successors(Some(cell), |&cell| self.next(cell)).collect())
    }

    /// Each cell's [`next`](Self::next) step as rows down and columns right, or two zeros. O(cells).
    /// A link has two zeros too: on a maze with links, use [`wide_flow`](Self::wide_flow).
    pub fn flow(&self) -> Table<[i8; 2]> {
        self.for_each_step(|_, dir| {
            OFFSETS.get(dir).map_or([0, 0], |&(down, right)| [down as i8, right as i8])
        })
    }

    /// As [`flow`](Self::flow), with the offset to the far end of each link.
    pub fn wide_flow(&self) -> Table<[i32; 2]> {
        self.for_each_step(|index, dir| match OFFSETS.get(dir) {
            Some(&offset) => offset.into(),
            None => {
                let cell = self.distances.size().cell(index);
                let next = self.next(cell).unwrap_or(cell);
                [next.row.wrapping_sub(cell.row) as i32, next.col.wrapping_sub(cell.col) as i32]
            }
        })
    }

    /// Whether the maze has links, so that only [`wide_flow`](Self::wide_flow) holds every step.
    pub fn has_links(&self) -> bool {
        self.arrivals.has_sources()
    }

    /// The flow as `U`, `D`, `L`, `R`, `UL` and so on, `link`, or nothing. O(cells).
    pub fn flow_letters(&self) -> Table<&'static str> {
        self.for_each_step(|_, dir| NAMES[dir])
    }

    /// `value` gets each cell's index and the direction of its next step, or [`START`] if it has none.
    fn for_each_step<T>(&self, value: impl Fn(usize, usize) -> T) -> Table<T> {
        let step = |(index, cost): (usize, &f64)| match self
            .arrivals
            .directions
            .get(index)
            .map(|&dir| usize::from(dir))
        {
            Some(LINK) if cost.is_finite() => value(index, LINK),
            Some(dir) if cost.is_finite() && dir != START => value(index, direction::opposite(dir)),
            _ => value(index, START),
        };
        Table::new(
            self.distances.size(),
            self.distances.values().iter().enumerate().map(step).collect(),
        )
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
    /// The cell that is one step nearer the source. `None` for a source, or if the walker has a state.
    pub next: Option<Cell>,
}

/// The cost of a shortest path from the nearest source to every cell. O(cells), and 9 bytes a
/// cell; with costs, O(cells log cells) at worst, and up to 17 bytes. A large map with costs is
/// measured on all threads, and the result does not depend on their number.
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
    let (Checked { question, sources, note }, maze, budget) =
        (Checked::new(&adjusted, options)?, adjusted.maze(), limits.start());
    let (context, size) = (maze.context(&budget), maze.size());
    let measure = || -> Result<_, Halt> {
        let mut field = field::whole(context, maze.scratch().get(), &question)?;
        let mut nearest_source = None;
        if options.nearest_source {
            budget.require(21 * size.cells() as u64, "numbering the nearest sources")?;
            let graph = Shaped::new(context.terrain()?);
            let (graph, open) = (
                if options.reverse { graph.reversed() } else { graph },
                sources.iter().map(|&it| maze.is_open(it).then_some(it)),
            );
            nearest_source = Some(Table::new(
                size,
                nearest_source::label(graph, maze.map().scale(), open, &mut field, &budget)?,
            ));
        }
        let Field { costs, arrivals } = field;
        Ok(Distances { distances: Table::new(size, costs), nearest_source, note, arrivals })
    };
    conclude(measure())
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
    if options.nearest_source {
        return Err(Error::conflict("<<nearest-source>> is for a whole field; use distances"));
    }
    let (question, maze) = (Checked::new(&adjusted, options)?.question, adjusted.maze());
    let reached = |cell, cost, next| Reached { cell, cost, next };
    conclude(field::sparse(maze.context(&limits.start()), maze.scratch().get(), &question, reached))
}

/// Options that have been checked.
struct Checked<'a> {
    question: Question<'a>,
    sources: std::borrow::Cow<'a, [Cell]>,
    note: Option<String>,
}

impl<'a> Checked<'a> {
    #[inline]
    fn new(adjusted: &'a Adjusted, options: &'a DistancesOptions) -> Result<Self, Error> {
        let (maze, map, size) = (adjusted.maze(), adjusted.maze().map(), adjusted.maze().size());
        if map.rules().walker.needs_all_keys {
            return Err(Error::conflict(
                "<<all-keys>> is a goal, and a distance field has none; leave it out",
            ));
        } else if options.nearest_source {
            refuse_states(map, "nearest sources")?;
            if options.initial.is_some() {
                return Err(Error::conflict(
                    "<<nearest-source>> does not go with <<initial>>; give the sources as cells",
                ));
            }
        }
        let sources: &[Cell] = match &map.starts[..] {
            _ if !options.from.is_empty() || options.initial.is_some() => &options.from,
            [] => map.default_start().map(|_| const { &[Cell::new(0, 0)] })?,
            marked => marked,
        };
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
        let note = on_wall.and_then(|source| wall_note(map, source, &[]));
        let can_end_there = |&source: &Cell| {
            if options.reverse { map.can_enter(source) } else { map.grid.is_open(source) }
        };
        let question = Question {
            starts: sources
                .iter()
                .map(|&source| map.to_grid(source))
                .filter(can_end_there)
                .collect(),
            is_reversed: options.reverse,
            max_cost: options.max_cost.map(f64::from_bits),
            initial: options.initial.as_ref().map(|(_, values)| &values[..]),
        };
        Ok(Self { question, sources, note })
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
