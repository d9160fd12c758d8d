//! What is to be drawn, whatever the medium.

use std::borrow::Cow;
use std::collections::BTreeMap;

use gridways_core::internal::SizeExt;
use gridways_maze::internal::{CostsExt, MazeExt};

use super::colour::Colour;
use crate::maze::{Costs, Hex, Maze, Moves};
use crate::{Cell, Grid, Size, Table};

/// A maze or a board, with an answer laid over it. Whatever lies off the board is left out.
///
/// ```
/// use gridways::draw::{Drawing, Medium};
/// use gridways::maze::Maze;
/// use gridways::{Cell, Grid, Limits, Size};
///
/// let maze = Maze::new(Grid::open(Size::new(2, 3))?);
/// let drawing = Drawing::of_maze(&maze).path(&[Cell::new(0, 0), Cell::new(0, 2), Cell::new(1, 2)]);
/// assert_eq!(drawing.render(Medium::Text, &Limits::new())?, b"S**\n..E\n");
/// # Ok::<(), gridways::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Drawing<'a> {
    /// The grid that searches use. Its cells are called *places*, and every `Cell` below is one.
    /// A thin-wall maze has a place for each cell and for each wall between two cells.
    pub(super) grid: &'a Grid,
    /// `grid` before the agent's size is applied: cells too tight for the agent are open here.
    pub(super) floor: &'a Grid,
    /// The maze, for its rules.
    pub(super) maze: Option<&'a Maze>,
    /// Places for each cell along a side: 2 with thin walls, and otherwise 1.
    pub(super) scale: u32,
    /// On a board, squares are chequered and a path is a series of numbered leaps.
    pub(super) is_board: bool,
    pub(super) shading: Shading<'a>,
    pub(super) path: Vec<Cell>,
    /// The points of the line to draw, as row and column. Whole numbers are centres of places,
    /// except on hexagons: see [`centre`](Self::centre).
    /// [`GAP`] separates two parts of the line.
    pub(super) points: Vec<[f64; 2]>,
    /// On a maze with rules: every place of the path, and the cells at the ends of each link that it takes.
    pub(super) steps: Vec<Cell>,
    pub(super) jumps: Vec<[Cell; 2]>,
    /// The cells, not places, of each step that joined two sets of union-find.
    pub(super) joins: Vec<[Cell; 2]>,
    pub(super) starts: Vec<Cell>,
    pub(super) goals: Vec<Cell>,
    pub(super) spots: Vec<Cell>,
    pub(super) labels: BTreeMap<Cell, String>,
    /// The places that a search touched, in order.
    pub(super) touched: Vec<Cell>,
    #[cfg(feature = "pictures")]
    pub(super) picture: Option<&'a [u8]>,
    /// Set for a ROS map of at most 450 pixels a side, which is enlarged and not drawn over its image.
    #[cfg(feature = "pictures")]
    pub(super) is_small_map: bool,
}

/// Stands between two points of a line that are not joined.
pub(super) const GAP: [f64; 2] = [f64::INFINITY; 2];

#[derive(Clone, Debug)]
pub(super) enum Shading<'a> {
    Plain,
    Terrain {
        costs: &'a Costs,
        least: f64,
        most: f64,
    },
    Heights {
        heights: &'a [f64],
        least: f64,
        most: f64,
    },
    Regions(Cow<'a, [u32]>),
    /// From 0 to 1; NaN where there is no value.
    Heat(Vec<f32>),
}

impl<'a> Drawing<'a> {
    /// The walls and terrain of `maze`, with no marks.
    pub fn of_maze(maze: &'a Maze) -> Self {
        let relief = maze.heights().map_or(Shading::Plain, |heights| {
            let [least, most] =
                [f64::min, f64::max].map(|pick| heights.iter().copied().fold(f64::NAN, pick));
            Shading::Heights { heights, least, most }
        });
        let shading = maze.costs().map_or(relief, |costs| {
            let open = || {
                let free = costs.has_free_cells().then_some(0);
                costs.units().iter().copied().filter(|&cost| cost != 0).chain(free)
            };
            let [least, most] =
                [open().min(), open().max()].map(|units| costs.value(units.unwrap_or(0)));
            Shading::Terrain { costs, least, most }
        });
        let thin_walls = maze.thin_walls_as_rule();
        Self {
            floor: thin_walls.unwrap_or(maze.floor()),
            maze: Some(maze),
            #[cfg(feature = "pictures")]
            is_small_map: maze.frame().is_some() && maze.size().rows.max(maze.size().cols) <= 450,

            scale: if thin_walls.is_some() { 2 } else { maze.scale() },
            is_board: false,
            shading,
            ..Self::of_board(thin_walls.unwrap_or(maze.grid()))
        }
    }

    /// A maze with its goals, and a `path` that a search found on it. The start is the path's, or
    /// the maze's own if the path is empty.
    pub fn of_solution(maze: &'a Maze, path: &[Cell]) -> Self {
        let starts = match (path, maze.starts()) {
            ([first, ..], _) => vec![*first],
            (_, []) => vec![maze.start()],
            (_, marked) => marked.into(),
        };
        Self::of_maze(maze).starts(&starts).goals(maze.goals()).path(path)
    }

    /// A chequered board whose walls are the blocked cells.
    pub fn of_board(grid: &'a Grid) -> Self {
        Self {
            grid,
            floor: grid,
            maze: None,
            steps: Vec::new(),
            jumps: Vec::new(),
            joins: Vec::new(),
            points: Vec::new(),
            scale: 1,
            is_board: true,
            shading: Shading::Plain,
            path: Vec::new(),
            starts: Vec::new(),
            goals: Vec::new(),
            spots: Vec::new(),
            labels: BTreeMap::new(),
            touched: Vec::new(),
            #[cfg(feature = "pictures")]
            picture: None,
            #[cfg(feature = "pictures")]
            is_small_map: false,
        }
    }

    /// A path, as cells or waypoints. Its ends are marked, unless other marks are given.
    /// On a board, each cell shows the last move that lands there.
    pub fn path(mut self, path: &[Cell]) -> Self {
        self.path = self.places(path);
        self.points = self.path.iter().map(|place| [place.row, place.col].map(f64::from)).collect();
        self.jumps.clear();
        if let Some(maze) = self.maze.filter(|maze| {
            maze.rule_option().is_some() || matches!(maze.moves(), Moves::Sixteen(_))
        }) {
            self.follow(maze, path);
        }
        if self.starts.is_empty() {
            self.starts.extend(self.path.first());
        }
        if self.goals.is_empty() {
            self.goals.extend(self.path.last());
        }
        if self.is_board {
            self.labels.extend(self.path.iter().zip(0..).map(|(&cell, n)| (cell, format!("{n}"))));
        }
        self
    }

    /// The unbroken parts of the line.
    pub(super) fn strokes(&self) -> impl Iterator<Item = &[[f64; 2]]> {
        self.points.split(|&point| point == GAP).filter(|stroke| stroke.len() > 1)
    }

    /// An any-angle path, in place of one of cells. A cell's centre is its row and column.
    pub fn polyline(mut self, points: &[[f64; 2]]) -> Self {
        let Size { rows, cols } = self.size();
        let is_within = |at: f64, side: u32| (-0.5..=f64::from(side) - 0.5).contains(&at);
        let on_board =
            points.iter().filter(|[row, col]| is_within(*row, rows) && is_within(*col, cols));
        self.points = on_board.map(|point| point.map(|at| at * f64::from(self.scale))).collect();
        self
    }

    /// Marks the cells where a search starts.
    pub fn starts(mut self, starts: &[Cell]) -> Self {
        self.starts = self.places(starts);
        self
    }

    /// Marks the goals.
    pub fn goals(mut self, goals: &[Cell]) -> Self {
        self.goals = self.places(goals);
        self
    }

    /// Puts a dot on each of these cells, such as the [chokepoints](crate::maze::chokepoints).
    pub fn spots(mut self, cells: &[Cell]) -> Self {
        self.spots = self.places(cells);
        self
    }

    /// Gives each region a colour of its own; the colours repeat after 240.
    pub fn regions(mut self, labels: &'a Table<u32>) -> Self {
        if labels.size() == self.size() {
            self.shading = Shading::Regions(labels.values().into());
        }
        self
    }

    /// Shades each cell from pale to dark by its `value`; a cell with none stays plain.
    pub fn heat(mut self, mut value: impl FnMut(Cell) -> Option<f64>) -> Self {
        let finite = |cell| value(cell).filter(|value| value.is_finite());
        let values = self.size().iter().map(finite).map(|value| value.unwrap_or(f64::NAN) as f32);
        let mut heat: Vec<f32> = values.collect();
        let least = heat.iter().copied().fold(f32::INFINITY, f32::min);
        let most = heat.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let range = (most - least).max(f32::MIN_POSITIVE);
        heat.iter_mut().for_each(|value| *value = (*value - least) / range);
        self.shading = Shading::Heat(heat);
        self
    }

    /// Writes each cell's number on it, if the board is at most 32 a side and every number has at
    /// most six digits.
    pub fn numbers(mut self, mut number: impl FnMut(Cell) -> Option<u64>) -> Self {
        let size = self.size();
        if size.rows.max(size.cols) <= 32 {
            let numbers: Vec<_> =
                size.iter().filter_map(|cell| Some((cell, number(cell)?))).collect();
            if numbers.iter().all(|&(_, number)| number < 1_000_000) {
                self.labels =
                    numbers.iter().map(|&(cell, n)| (self.place(cell), n.to_string())).collect();
            }
        }
        self
    }

    /// The cells that a search touched, as [`trace`](crate::maze::trace) lists them. They are
    /// shaded from pale to dark in that order, and numbered on a small board; a GIF plays them.
    pub fn trace(mut self, cells: &[Cell]) -> Self {
        let size = self.size();
        self.touched = self.places(cells);
        let mut order = vec![u32::MAX; size.cells()];
        for (&place, number) in self.touched.iter().zip(0..) {
            order[self.index(place)] = number;
        }
        let number = |cell| Some(order[size.index(cell)]).filter(|&number| number != u32::MAX);
        let mut drawing = self
            .heat(|cell| number(cell).map(f64::from))
            .numbers(|cell| number(cell).map(u64::from));
        // The ends get no number, which in a text drawing would replace their `S` or `E`.
        for end in drawing.starts.iter().chain(&drawing.goals) {
            drawing.labels.remove(end);
        }
        drawing
    }

    /// The [cells](crate::maze::Trace::cells) and the [joins](crate::maze::Trace::joins) of union-find. Each
    /// set has a colour and, on a small board, the lines that joined it. A GIF shows the sets merging.
    pub fn sets(mut self, cells: &[Cell], joins: &[[Cell; 2]]) -> Self {
        let size = self.size();
        let cells = Vec::from_iter(cells.iter().copied().filter(|&cell| size.contains(cell)));
        self.joins =
            joins.iter().copied().filter(|pair| pair.iter().all(|&it| size.contains(it))).collect();
        self.shading = Shading::Regions(super::sets::labels(size, &cells, &self.joins).into());
        Self { touched: self.places(&cells), ..self }
    }

    /// Draws over the file that the maze was read from, if that is a picture.
    #[cfg(feature = "pictures")]
    pub fn over(mut self, file: &'a [u8]) -> Self {
        self.picture = Some(file).filter(|_| !self.is_small_map && self.hex().is_none());
        self
    }

    /// The rows and columns of the board.
    pub fn size(&self) -> Size {
        let Size { rows, cols } = self.grid.size();
        Size::new(rows.div_ceil(self.scale), cols.div_ceil(self.scale))
    }

    pub(super) fn hex(&self) -> Option<Hex> {
        self.maze?.hex()
    }

    /// The point at the middle of a cell. Among hexagons, neighbours are 1 apart.
    pub(super) fn centre(&self, cell: Cell) -> [f64; 2] {
        self.centre_of_place(self.place(cell))
    }

    pub(super) fn centre_of_place(&self, place: Cell) -> [f64; 2] {
        self.hex().map_or([place.row, place.col].map(f64::from), |hex| hex.centre(place))
    }

    /// The colour of a place where the agent cannot be.
    #[inline]
    pub(super) fn obstacle(&self, place: Cell) -> Option<Colour> {
        match self.maze {
            // If the maze keeps its thin walls as a rule, `self.grid` is a separate grid that edits do
            // not update. So for a cell (even row and column), ask the maze.
            Some(maze) if self.scale == 2 && (place.row | place.col).is_multiple_of(2) => {
                (!maze.is_open(Cell::new(place.row / 2, place.col / 2))).then_some(Colour::WALL)
            }
            _ if self.grid.is_open(place) => None,
            _ => Some(if self.floor.is_open(place) { Colour::TOO_TIGHT } else { Colour::WALL }),
        }
    }

    pub(super) fn place(&self, cell: Cell) -> Cell {
        Cell::new(cell.row * self.scale, cell.col * self.scale)
    }

    fn places(&self, cells: &[Cell]) -> Vec<Cell> {
        let size = self.size();
        cells.iter().filter(|&&cell| size.contains(cell)).map(|&cell| self.place(cell)).collect()
    }

    /// The index of a place in a table of cells. A place between two cells uses the upper or left one.
    pub(super) fn index(&self, place: Cell) -> usize {
        match self.scale {
            1 => self.grid.size().index(place),
            scale => self.size().index(Cell::new(place.row / scale, place.col / scale)),
        }
    }

    /// The colour of a place, under any path or mark.
    #[inline]
    pub(super) fn ground(&self, place: Cell) -> Colour {
        if let Some(colour) = self.obstacle(place) {
            return colour;
        }
        match &self.shading {
            Shading::Regions(labels) if labels[self.index(place)] != 0 => {
                Colour::of_region(labels[self.index(place)])
            }
            Shading::Heat(heat) if !heat[self.index(place)].is_nan() => {
                Colour::of_heat(heat[self.index(place)])
            }
            &Shading::Terrain { costs, least, most } if most > least => {
                let cost = costs.value(costs.units()[self.index(place)]);
                let share = ((cost - least) / (most - least)) as f32;
                Colour::FLOOR.towards(Colour::ROUGH_GROUND, share)
            }
            &Shading::Heights { heights, least, most } if most > least => {
                let share = ((heights[self.index(place)] - least) / (most - least)) as f32;
                Colour::FLOOR.towards(Colour::ROUGH_GROUND, share)
            }
            // As in chess, the bottom-left square is dark.
            _ if self.is_board && (self.grid.size().rows - place.row + place.col) % 2 == 1 => {
                Colour::DARK_SQUARE
            }
            _ => Colour::FLOOR,
        }
    }

    /// The discs to draw, later ones on top.
    pub(super) fn discs(&self) -> impl Iterator<Item = (Cell, Colour)> {
        let landings = if self.is_board && !self.labels.is_empty() { &self.path[..] } else { &[] };
        [
            (landings, Colour::PATH),
            (&self.spots, Colour::PATH),
            (&self.goals, Colour::GOAL),
            (&self.starts, Colour::START),
        ]
        .into_iter()
        .flat_map(|(places, colour)| places.iter().map(move |&place| (place, colour)))
    }

    /// Each label with the colour that is legible where it stands.
    pub(super) fn inked_labels(&self) -> impl Iterator<Item = (Cell, &str, Colour)> {
        let discs: BTreeMap<Cell, Colour> = self.discs().collect();
        self.labels.iter().map(move |(&place, label)| {
            let under = discs.get(&place).copied().unwrap_or_else(|| self.ground(place));
            (place, label.as_str(), under.ink())
        })
    }

    pub(super) fn longest_label(&self) -> usize {
        self.labels.values().map(String::len).max().unwrap_or(0)
    }
}

/// The points from `from` to `to`, both included, on the rasterised line between them.
pub(super) fn line(from: [i64; 2], to: [i64; 2]) -> impl Iterator<Item = [i64; 2]> {
    let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
    let along = move |axis: usize, step: i64| {
        from[axis] + (2 * (to[axis] - from[axis]) * step + steps).div_euclid(2 * steps.max(1))
    };
    (0..=steps).map(move |step| [along(0, step), along(1, step)])
}
