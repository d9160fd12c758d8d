//! Where a map lies in the world.

use gridways_core::internal::ErrorExt;
use gridways_core::{Cell, Error, ErrorCode, Size};

/// A map's position in the world, in metres, with the axes of ROS: x runs to the right, and y up
/// the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    resolution: f64,
    origin: [f64; 3],
}

impl Frame {
    /// A cell's side in metres, and the x, y and yaw of the map's bottom left corner. The yaw is
    /// anticlockwise, in radians.
    pub fn new(resolution: f64, origin: [f64; 3]) -> Result<Self, Error> {
        if !(resolution.is_normal() && resolution > 0.0) {
            return Err(Error::invalid(
                "the resolution is a cell's side in metres; give one above 0",
            ));
        }
        if !origin.iter().all(|number| number.is_finite()) {
            return Err(Error::invalid("the origin is x, y and yaw; give three finite numbers"));
        }
        Ok(Self { resolution, origin })
    }

    /// A cell's side in metres.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The x, y and yaw of the map's bottom left corner.
    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    pub(crate) fn needed(frame: Option<Self>) -> Result<Self, Error> {
        frame.ok_or_else(|| {
            Error::conflict(
                "this map has no scale in metres; give cells, or a ROS map's .yaml file",
            )
        })
    }

    /// The x and y of a point that is given as a row and a column. Integers are the centres of
    /// cells.
    pub(crate) fn xy(&self, size: Size, [row, col]: [f64; 2]) -> [f64; 2] {
        let ([x, y, yaw], up) = (self.origin, f64::from(size.rows) - 0.5 - row);
        let (along, up) = ((col + 0.5) * self.resolution, up * self.resolution);
        let (sin, cos) = yaw.sin_cos();
        [x + along * cos - up * sin, y + along * sin + up * cos].map(tidy)
    }

    pub(crate) fn cell(&self, size: Size, [x, y]: [f64; 2]) -> Result<Cell, Error> {
        let (east, north) = (x - self.origin[0], y - self.origin[1]);
        let (sin, cos) = self.origin[2].sin_cos();
        let [col, up] = [east * cos + north * sin, north * cos - east * sin]
            .map(|metres| tidy(metres / self.resolution).floor());
        let (rows, cols) = (f64::from(size.rows), f64::from(size.cols));
        if (0.0..rows).contains(&up) && (0.0..cols).contains(&col) {
            return Ok(Cell::new(size.rows - 1 - up as u32, col as u32));
        }
        let ([x0, y0], [x1, y1]) =
            (self.xy(size, [rows - 0.5, -0.5]), self.xy(size, [-0.5, cols - 0.5]));
        Err(Error::new(
            ErrorCode::OffBoard,
            format!(
                "the point {x},{y} is off the map, whose corners are at {x0},{y0} and {x1},{y1}; \
                 give X,Y in metres between them"
            ),
        ))
    }
}

/// Rounds to nine decimals, so that 3 cells of 0.05 are 0.15.
pub(crate) fn tidy(number: f64) -> f64 {
    if number.abs() < 1e6 { (number * 1e9).round() / 1e9 + 0.0 } else { number }
}
