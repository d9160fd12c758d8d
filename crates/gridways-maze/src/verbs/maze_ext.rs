//! What the other gridways crates need of a maze, and users do not.

use std::sync::Arc;

use gridways_core::internal::{GridExt, SizeExt};
use gridways_core::{Cell, Error, Grid, Message};

use super::maze::Maze;
use crate::model::{Costs, CostsExt, Map, MissingEnds, Projection, legs};

/// What the other gridways crates need of [`Maze`], and users do not.
pub trait MazeExt: Sized {
    /// A thin-wall maze of R x C cells, from its (2R-1) x (2C-1) grid without the outer wall.
    fn from_thin_walls(grid: Grid) -> Self;

    /// The same maze with more notes.
    fn with_notes(self, notes: impl IntoIterator<Item = Message>) -> Self;

    /// The same maze, with the errors for queries that need a start or goal which its file lacks.
    fn with_missing_ends(self, missing: MissingEnds) -> Self;

    /// The same maze with this [`legend`](Self::legend).
    fn with_legend(self, legend: Option<Vec<(String, String)>>) -> Self;
    /// What the symbols of its text or array meant, as the reader's options with their values. A
    /// patch is read with them. `None` if the maze was not read from symbols.
    fn legend(&self) -> Option<&[(String, String)]>;
    /// The start for a query that gives none: the marked one, or 0,0 unless the file rules that
    /// out.
    fn default_start(&self) -> Result<Cell, Error>;

    /// Whether the moves were chosen with `with_moves`, as opposed to left at the default.
    fn has_given_moves(&self) -> bool;

    /// The grid that searches walk on.
    fn grid(&self) -> &Grid;

    /// The grid as given, before a body closed the cells where it does not fit.
    fn floor(&self) -> &Grid;

    /// The same maze for an agent that is a point.
    fn without_body(self) -> Self;

    /// The terrain costs, if it has any.
    fn costs(&self) -> Option<&Costs>;

    /// The cost of `cell` whether it is open or closed; `None` for a wall that never had one.
    fn stored_cost(&self, cell: Cell) -> Option<f64>;

    /// The number of grid steps in one step of the maze: 2 with thin walls, and otherwise 1.
    fn scale(&self) -> u32;

    /// Where one of the maze's own cells lies on [`grid`](Self::grid).
    fn to_grid(&self, cell: Cell) -> Cell;

    /// The option of a rule for steps other than the moves, such as `<<hex>>`, if it has one.
    fn rule_option(&self) -> Option<String>;

    /// The options that give its hexagons, its wrapping and its rules for heights, with their values.
    fn shape_settings(&self) -> Vec<(&'static str, String)>;

    /// The same cells with their walls and marks, and their costs unless the walls are thin. It has
    /// four moves and no other rule.
    fn without_rules(&self) -> Self;

    /// Its thin walls as a grid of (2R-1) x (2C-1), if it has other rules too. Whether a cell itself is
    /// open is not kept there.
    fn thin_walls_as_rule(&self) -> Option<&Grid>;

    /// Each move of the leg between two waypoints: the cell that it enters, and whether it is a link.
    /// `None` if there is no such leg.
    fn leg(&self, from: Cell, to: Cell) -> Option<Vec<(Cell, bool)>>;

    /// The same maze with this [`projection`](Self::projection).
    fn with_projection(self, projection: Option<Projection>) -> Self;

    /// What its GeoTIFF said of its coordinates.
    fn projection(&self) -> Option<&Projection>;
}

impl MazeExt for Maze {
    fn from_thin_walls(grid: Grid) -> Self {
        let mut maze = Self::new(grid);
        maze.map.has_thin_walls = true;
        maze
    }

    fn with_notes(mut self, notes: impl IntoIterator<Item = Message>) -> Self {
        self.notes.extend(notes);
        self
    }

    fn with_missing_ends(mut self, missing: MissingEnds) -> Self {
        self.map.missing_ends = Some(Box::new(missing));
        self
    }

    fn with_legend(mut self, legend: Option<Vec<(String, String)>>) -> Self {
        self.map.legend = legend.map(Arc::from);
        self
    }

    fn legend(&self) -> Option<&[(String, String)]> {
        self.map.legend.as_deref()
    }

    fn default_start(&self) -> Result<Cell, Error> {
        self.map.default_start()
    }

    fn has_given_moves(&self) -> bool {
        self.map.has_given_moves
    }

    #[inline]
    fn grid(&self) -> &Grid {
        &self.map.grid
    }

    #[inline]
    fn floor(&self) -> &Grid {
        self.map.floor()
    }

    fn without_body(self) -> Self {
        Self::of_map(self.map.without_body(), self.notes)
    }

    #[inline]
    fn costs(&self) -> Option<&Costs> {
        self.map.costs.as_deref()
    }

    #[inline]
    fn stored_cost(&self, cell: Cell) -> Option<f64> {
        self.costs().map_or(Some(1.0), |costs| costs.get(cell))
    }

    #[inline]
    fn scale(&self) -> u32 {
        self.map.scale()
    }

    #[inline]
    fn to_grid(&self, cell: Cell) -> Cell {
        self.map.to_grid(cell)
    }

    fn rule_option(&self) -> Option<String> {
        self.map.rules().option()
    }

    fn shape_settings(&self) -> Vec<(&'static str, String)> {
        let rules = self.map.rules();
        let all = [
            ("hex", rules.hex.map(|it| it.to_string())),
            ("wrap", rules.wrap.map(|it| it.to_string())),
            ("max-climb", rules.max_climb.map(|it| it.to_string())),
            ("max-drop", rules.max_drop.map(|it| it.to_string())),
            ("slope", rules.slope.map(|it| it.to_string())),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    fn without_rules(&self) -> Self {
        let (own, mut map) = (&self.map, Map::new(self.map.floor().clone()));
        (map.has_thin_walls, map.costs) = (own.has_thin_walls, own.costs.clone());
        if let Some(mut walls) = own.rules().thin_walls.clone() {
            let cells = Arc::make_mut(&mut walls);
            own.size().iter().for_each(|cell| {
                cells.set(Cell::new(2 * cell.row, 2 * cell.col), own.is_open(cell))
            });
            (map.grid, map.has_thin_walls, map.costs) = (walls, true, None);
        }
        (map.starts, map.goals, map.missing_ends) =
            (own.starts.clone(), own.goals.clone(), own.missing_ends.clone());
        Self::of_map(map, Vec::new())
    }

    fn thin_walls_as_rule(&self) -> Option<&Grid> {
        self.map.rules().thin_walls.as_deref()
    }

    fn leg(&self, from: Cell, to: Cell) -> Option<Vec<(Cell, bool)>> {
        let is_on_map = self.size().contains(from) && self.size().contains(to);
        let moves = is_on_map.then(|| legs::moves(&self.map, from, to))??;
        Some(moves.map(|(cell, dir)| (cell, dir == crate::model::direction::LINK)).collect())
    }

    fn with_projection(mut self, projection: Option<Projection>) -> Self {
        self.map.projection = projection.map(Arc::new);
        self
    }

    fn projection(&self) -> Option<&Projection> {
        self.map.projection.as_deref()
    }
}
