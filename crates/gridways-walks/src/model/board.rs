//! The board: a rectangle, a grid with obstacles, or the whole plane.

use std::str::FromStr;
use std::sync::Arc;

use super::strip::Strip;
use crate::{Cell, Error, Grid, Size};

/// What a piece walks on. The default is the 10x9 xiangqi board.
///
/// Make one from a [`Size`], from a [`Grid`] with obstacles, from a `&Maze`
/// (with the `maze` feature, or `formats` in `gridways`), or from the text `8x8` or `infinite`.
///
/// The text `4x1..7` is the boards of 4 rows and 1 to 7 columns, for [`series`](crate::series).
/// `4xN` is those of any number of columns, for [`recurrence`](crate::recurrence).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Option<Size>,
    /// Set, in place of `size`, for a family of boards of several lengths.
    pub(crate) strip: Option<Strip>,
    obstacles: Option<Arc<Grid>>,
    /// Walls between cells, on a grid twice as fine: cell `r,c` is at `2r,2c`.
    pub(crate) thin_walls: Option<Arc<Grid>>,
    /// The marked start of the maze that it was made from.
    pub(crate) start: Option<Cell>,
    /// The error to give if a question names no start, when that maze has no usable default start.
    pub(crate) missing_start: Option<Error>,
    /// That maze's marked goals, sorted.
    pub(crate) goals: Vec<Cell>,
    /// Whether that maze had costs, which every verb refuses.
    pub(crate) has_costs: bool,
}

impl Board {
    /// The board without edges, where rows and columns may be negative.
    pub const fn infinite() -> Self {
        Self {
            size: None,
            strip: None,
            obstacles: None,
            thin_walls: None,
            start: None,
            missing_start: None,
            goals: Vec::new(),
            has_costs: false,
        }
    }

    /// Its rows and columns, unless it is infinite or its length varies.
    pub fn size(&self) -> Option<Size> {
        self.size
    }

    pub(crate) fn obstacles(&self) -> Option<&Grid> {
        self.obstacles.as_deref()
    }

    pub(crate) fn has_obstacle(&self, cell: Cell) -> bool {
        self.obstacles().is_some_and(|grid| !grid.is_open(cell))
    }
}

/// What the other gridways crates need of [`Board`], and users do not.
pub trait BoardExt: Sized {
    /// The walls between cells, on a grid twice as fine.
    fn thin_walls(&self) -> Option<&Grid>;
}

impl BoardExt for Board {
    #[inline]
    fn thin_walls(&self) -> Option<&Grid> {
        self.thin_walls.as_deref()
    }
}

impl Default for Board {
    fn default() -> Self {
        Size::new(10, 9).into()
    }
}

impl From<Size> for Board {
    fn from(size: Size) -> Self {
        Self { size: Some(size), ..Self::infinite() }
    }
}

impl From<Grid> for Board {
    fn from(grid: Grid) -> Self {
        Self { size: Some(grid.size()), obstacles: Some(Arc::new(grid)), ..Self::infinite() }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case("infinite") {
            return Ok(Self::infinite());
        } else if let Some(strip) = Strip::parse(text) {
            return Ok(Self { strip: Some(strip?), ..Self::infinite() });
        }
        text.parse::<Size>().map(Self::from)
    }
}
