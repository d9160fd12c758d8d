//! Where a map lies in the world.

use gridways_core::internal::ErrorExt;
use gridways_core::{Cell, Error, ErrorCode, Size};

/// A map's position in the world: x runs to the right, and y up the map. Its unit is the metre,
/// unless a raster's own coordinates have another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    cell_size: [f64; 2],
    origin: [f64; 3],
    metres_per_unit: Option<f64>,
}

/// What a GeoTIFF says of its coordinates, kept so that an output can say the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Projection {
    /// The tag `GeoKeyDirectory`.
    pub keys: Vec<u16>,
    /// The tag `GeoDoubleParams`.
    pub numbers: Vec<f64>,
    /// The tag `GeoAsciiParams`.
    pub text: String,
}

impl Frame {
    /// A cell's side, and the x, y and yaw of the map's bottom left corner. The yaw is
    /// anticlockwise, in radians.
    pub fn new(resolution: f64, origin: [f64; 3]) -> Result<Self, Error> {
        Self::with_cell_size([resolution; 2], origin)
    }

    /// As [`new`](Self::new), for cells of this width and height. If those differ, a step costs in
    /// proportion to its length, and a step along a row has the length 1.
    pub fn with_cell_size(cell_size: [f64; 2], origin: [f64; 3]) -> Result<Self, Error> {
        let [width, height] = cell_size;
        if !cell_size.iter().all(|side| side.is_normal() && *side > 0.0) {
            return Err(Error::invalid(
                "the resolution is a cell's side in metres; give one above 0",
            ));
        } else if !(1e-3..=1e3).contains(&(height / width)) {
            return Err(Error::invalid(format!(
                "a cell of {width} by {height} is too narrow; one side may be at most 1,000 times the other"
            )));
        } else if !origin.iter().all(|number| number.is_finite()) {
            return Err(Error::invalid("the origin is x, y and yaw; give three finite numbers"));
        }
        Ok(Self { cell_size, origin, metres_per_unit: Some(1.0) })
    }

    /// The same numbers in a unit of so many metres, or with `None` in degrees of longitude and
    /// latitude. Nothing can then be given or measured in metres.
    #[must_use]
    pub fn with_unit(self, metres: Option<f64>) -> Self {
        Self {
            metres_per_unit: metres.filter(|metres| metres.is_normal() && *metres > 0.0),
            ..self
        }
    }

    /// The metres in its unit, or `None` for degrees.
    pub fn unit(&self) -> Option<f64> {
        self.metres_per_unit
    }

    /// A cell's width.
    pub fn resolution(&self) -> f64 {
        self.cell_size[0]
    }

    /// A cell's width and height.
    pub fn cell_size(&self) -> [f64; 2] {
        self.cell_size
    }

    /// The x, y and yaw of the map's bottom left corner.
    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    /// A cell's height divided by its width. A difference in the last digits counts as none.
    #[inline]
    pub(crate) fn aspect(&self) -> f64 {
        let [width, height] = self.cell_size;
        if (width - height).abs() <= 1e-9 * width { 1.0 } else { height / width }
    }

    pub(crate) fn needed(frame: Option<Self>, by: &str) -> Result<Self, Error> {
        frame.ok_or_else(|| {
            Error::conflict(format!(
                "{by} needs a scale, and this map has no scale in metres; give <<cell-size>>, or use a \
                 raster or a ROS map's .yaml file"
            ))
        })
    }

    /// A cell's width in metres. An error names what it is needed `by`.
    pub(crate) fn cell_metres(frame: Option<Self>, by: &str) -> Result<f64, Error> {
        let frame = Self::needed(frame, by)?;
        frame.metres_per_unit.map(|metres| metres * frame.resolution()).ok_or_else(|| {
            Error::conflict(format!(
                "{by} needs cells in metres, and this raster is in degrees; project it first, such as to \
                 its UTM zone with gdalwarp -t_srs. If it names no projection and is in metres, repeat its <<cell-size>>"
            ))
        })
    }

    /// The x and y of a point that is given as a row and a column. Integers are the centres of
    /// cells.
    pub(crate) fn xy(&self, size: Size, [row, col]: [f64; 2]) -> [f64; 2] {
        let ([x, y, yaw], up) = (self.origin, f64::from(size.rows) - 0.5 - row);
        let (along, up) = ((col + 0.5) * self.cell_size[0], up * self.cell_size[1]);
        let (sin, cos) = yaw.sin_cos();
        [x + along * cos - up * sin, y + along * sin + up * cos].map(tidy)
    }

    pub(crate) fn cell(&self, size: Size, [x, y]: [f64; 2]) -> Result<Cell, Error> {
        let (east, north) = (x - self.origin[0], y - self.origin[1]);
        let ((sin, cos), [width, height]) = (self.origin[2].sin_cos(), self.cell_size);
        let [col, up] = [(east * cos + north * sin) / width, (north * cos - east * sin) / height]
            .map(|cells| tidy(cells).floor());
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
                 give an X,Y between them"
            ),
        ))
    }
}

/// Rounds to nine decimals, so that 3 cells of 0.05 are 0.15.
pub(crate) fn tidy(number: f64) -> f64 {
    if number.abs() < 1e6 { (number * 1e9).round() / 1e9 + 0.0 } else { number }
}
