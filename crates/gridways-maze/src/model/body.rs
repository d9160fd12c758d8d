//! The shape of an agent, and the cells where it fits.

use std::fmt;

use gridways_core::internal::text::number;
use gridways_core::internal::{ErrorExt, excerpt};
use gridways_core::{Cell, Error, Grid, Size};

use super::frame::{Frame, tidy};

/// The shape of an agent that is larger than a cell. See [`Maze::with_body`](crate::Maze::with_body).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("clearance", "inflation", "agent size"))]
pub struct Body(Given);

/// A radius is stored as the bits of a float, so that `Body` can derive `Eq`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Given {
    Cells(u64),
    Metres(u64),
    Footprint(Size),
}

impl Body {
    /// A disc with a radius in cells. It fits at a cell if no wall's centre is within that distance
    /// of the cell's centre. Cells off the map count as walls.
    pub fn radius(cells: f64) -> Self {
        Self(Given::Cells(cells.to_bits()))
    }

    /// A disc whose radius is in metres, for a map that has a [`Frame`].
    pub fn radius_in_metres(metres: f64) -> Self {
        Self(Given::Metres(metres.to_bits()))
    }

    /// A rectangle of cells. Its position is that of its top left cell.
    pub fn footprint(size: Size) -> Self {
        Self(Given::Footprint(size))
    }

    /// For a rectangle, whose position is at its edge, this is 0.
    pub(crate) fn radius_in_cells(self, frame: Option<Frame>) -> Result<f64, Error> {
        Ok(match self.0 {
            Given::Footprint(_) => 0.0,
            Given::Cells(bits) => f64::from_bits(bits),
            Given::Metres(bits) => {
                f64::from_bits(bits) / Frame::cell_metres(frame, "a radius in metres")?
            }
        })
    }

    pub(crate) fn shape(self, frame: Option<Frame>) -> Result<Shape, Error> {
        let radius = match self.0 {
            Given::Footprint(size) if size.cells() > 0 => return Ok(Shape::Rectangle(size)),
            Given::Footprint(_) => return Err(Error::invalid("<<footprint>> is at least 1x1")),
            _ => self.radius_in_cells(frame)?,
        };
        if !(0.0..f64::INFINITY).contains(&radius) {
            return Err(Error::invalid("<<radius>> is a length of 0 or more, such as 1.5"));
        }
        if let Some(aspect) = frame.map(|frame| frame.aspect()).filter(|&aspect| aspect != 1.0) {
            let radius = (radius * (1.0 + 1e-12)).min(1e9 * aspect.min(1.0));
            return Ok(Shape::Ellipse { radius: radius.to_bits(), aspect: aspect.to_bits() });
        }
        // The tolerance makes 0.15 m count as 3 cells of 0.05 m, though the float quotient is
        // slightly less.
        let squared = ((radius * radius * (1.0 + 1e-12)) as u64).min(1 << 62);
        // Discs that cover the same cells get the same number: that of their farthest cell.
        let farthest_in = |row: u64| row.pow(2) + (squared - row.pow(2)).isqrt().pow(2);
        let farthest =
            (squared < 1 << 24).then(|| (0..=(squared / 2).isqrt()).map(farthest_in).max());
        Ok(Shape::Disc { squared: farthest.flatten().unwrap_or(squared) })
    }

    /// The message that explains why this body does not fit at an open cell.
    pub(crate) fn lack_of_room(
        self,
        shape: Shape,
        floor: &Grid,
        cell: Cell,
        frame: Option<Frame>,
    ) -> String {
        let room = match shape {
            Shape::Rectangle(size) => {
                format!("there is room for {}", largest_fit(floor, cell, size))
            }
            Shape::Ellipse { .. } => "a wall is nearer than that".into(),
            Shape::Disc { squared } => {
                let cells = (nearest_wall(floor, cell, squared) as f64).sqrt();
                let (away, unit) = match (self.0, frame) {
                    (Given::Metres(_), Some(frame)) => {
                        (cells * frame.resolution() * frame.unit().unwrap_or(1.0), " m")
                    }
                    _ => (cells, ""),
                };
                format!("the nearest wall is {}{unit} away", tidy((away * 1e4).round() / 1e4))
            }
        };
        format!("too tight for {self}: {room}")
    }
}

impl fmt::Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (option, value) = self.to_option();
        write!(f, "a {option} of {value}")
    }
}

/// What the other gridways crates need of [`Body`], and users do not.
pub trait BodyExt: Sized {
    /// From the text of `radius` or `footprint`.
    fn from_option(option: &str, value: &str) -> Result<Self, Error>;

    /// The option and the text from which [`from_option`](Self::from_option) makes this body.
    fn to_option(self) -> (&'static str, String);
}

impl BodyExt for Body {
    fn from_option(option: &str, value: &str) -> Result<Self, Error> {
        if option == "footprint" {
            return value.parse().map(Self::footprint);
        }
        let body = match value.trim().strip_suffix('m') {
            Some(metres) => number(metres.trim()).map(Self::radius_in_metres),
            None => number(value.trim()).map(Self::radius),
        };
        body.ok_or_else(|| {
            Error::invalid(format!(
                "'{}' is not a radius; give cells or metres, such as <<radius=1.5>> or <<radius=0.22m>>",
                excerpt(value)
            ))
        })
    }

    fn to_option(self) -> (&'static str, String) {
        match self.0 {
            Given::Cells(bits) => ("radius", f64::from_bits(bits).to_string()),
            Given::Metres(bits) => ("radius", format!("{}m", f64::from_bits(bits))),
            Given::Footprint(size) => ("footprint", size.to_string()),
        }
    }
}

/// The cells that a body covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// The cells whose squared distance from the centre is at most this.
    Disc {
        squared: u64,
    },
    /// A disc on cells that are not square. The radius is in cell widths, and both numbers are the
    /// bits of floats.
    Ellipse {
        radius: u64,
        aspect: u64,
    },
    Rectangle(Size),
}

impl Shape {
    /// How many cells it extends from its position: `[[up, down], [left, right]]`.
    pub(crate) fn reach(self) -> [[u32; 2]; 2] {
        match self {
            Self::Disc { squared } => [[squared.isqrt() as u32; 2]; 2],
            Self::Ellipse { radius, aspect } => {
                let radius = f64::from_bits(radius);
                [[(radius / f64::from_bits(aspect)) as u32; 2], [radius as u32; 2]]
            }
            Self::Rectangle(size) => [[0, size.rows - 1], [0, size.cols - 1]],
        }
    }

    /// How many cells it extends `[left, right]` in the row that is `rows` away from its position.
    /// Neither grows with `rows`.
    pub(crate) fn reach_at(self, rows: u32) -> [u32; 2] {
        match self {
            Self::Disc { squared } => [(squared - u64::from(rows).pow(2)).isqrt() as u32; 2],
            Self::Ellipse { radius, aspect } => {
                let down = f64::from(rows) * f64::from_bits(aspect);
                [((f64::from_bits(radius).powi(2) - down * down).sqrt() as u32)
                    .min(self.reach()[1][0]); 2]
            }
            Self::Rectangle(_) => self.reach()[1],
        }
    }
}

/// The number of consecutive open cells from `cell` along its row, to the right if `step` is 1, and
/// at most `most`.
fn run(floor: &Grid, cell: Cell, step: i32, most: u32) -> u32 {
    let at = |steps: u32| Cell::new(cell.row, cell.col.wrapping_add_signed(step * steps as i32));
    (0..most).find(|&steps| !floor.is_open(at(steps))).unwrap_or(most)
}

/// The squared distance to the nearest wall, which is at most `squared`.
fn nearest_wall(floor: &Grid, cell: Cell, mut squared: u64) -> u64 {
    let mut rows = 0;
    while u64::from(rows).pow(2) < squared {
        for row in [cell.row.wrapping_sub(rows), cell.row + rows] {
            for step in [-1, 1] {
                let cols = run(floor, Cell::new(row, cell.col), step, squared.isqrt() as u32 + 1);
                squared = squared.min(u64::from(rows).pow(2) + u64::from(cols).pow(2));
            }
        }
        rows += 1;
    }
    squared
}

/// The largest open rectangle at `cell` that lies within `size`.
fn largest_fit(floor: &Grid, cell: Cell, size: Size) -> Size {
    let fits = (0..size.rows).scan(size.cols, |cols, rows| {
        *cols = run(floor, Cell::new(cell.row + rows, cell.col), 1, *cols);
        (*cols > 0).then(|| Size::new(rows + 1, *cols))
    });
    fits.max_by_key(|fit| fit.cells()).unwrap_or(Size::new(1, 1))
}
