//! Rasters: tables of numbers that may have a place in the world.

mod esri;
#[cfg_attr(not(feature = "rasters"), path = "no_geotiff.rs")]
mod geotiff;
mod samples;
#[cfg(test)]
mod tests;

use gridways_core::internal::{ErrorExt, LimitsExt, TableExt};
use gridways_maze::internal::{MazeExt, Projection};

pub(super) use self::esri::{is_esri, read as read_esri, write as write_esri};
pub(super) use self::geotiff::{read as read_tiff, write as write_tiff};
pub(super) use self::samples::Samples;
use super::text::TextOptions;
use super::{numpy, values};
use crate::maze::{Frame, Maze};
use crate::{Error, Limits, Size, Table};

/// The keys of a GeoTIFF that hold the EPSG code of a projected and of a geographic system.
const SYSTEM_KEYS: [u16; 2] = [3072, 2048];

/// Two rasters align if their corners differ by less than this fraction of a cell.
const ALIGNMENT: f64 = 0.01;

/// A number for each cell, such as heights or costs. NaN stands for no data. Get one from
/// [`read_raster`], or from a [`Table`].
#[derive(Clone, Debug, PartialEq)]
pub struct Raster {
    pub(super) size: Size,
    pub(super) samples: Samples,
    /// Set for a GeoTIFF or an ESRI grid. Such a file has its own value for no data, so 0 is no wall.
    pub(super) names_no_data: bool,
    pub(super) frame: Option<Frame>,
    pub(super) projection: Option<Projection>,
}

/// Reads a GeoTIFF, an ESRI ASCII grid, or what [`read_table`](super::read_table) reads. O(cells).
///
/// ```
/// let file = b"ncols 2\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 30\n7 -9999\n";
/// let raster = gridways::format::read_raster(file, &gridways::Limits::new())?;
/// assert_eq!(raster.frame().map(|frame| frame.resolution()), Some(30.0));
/// assert!(raster.into_table().values()[1].is_nan());
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_raster(bytes: &[u8], limits: &Limits) -> Result<Raster, Error> {
    let budget = limits.start();
    if is_tiff(bytes) {
        return read_tiff(bytes, &budget);
    } else if bytes.starts_with(numpy::MAGIC) {
        return values::read_table(bytes, limits).map(Raster::from);
    }
    TextOptions::new().read(bytes, |text| match is_esri(text) {
        true => read_esri(text, &budget),
        false => values::read_text(text, &budget).map(Raster::from),
    })
}

/// Whether `bytes` begin as TIFF or BigTIFF does.
pub(super) fn is_tiff(bytes: &[u8]) -> bool {
    matches!(bytes, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

impl From<Table<f64>> for Raster {
    fn from(table: Table<f64>) -> Self {
        let (size, samples) = (table.size(), Samples::Wide(table.into_values()));
        Self { size, samples, names_no_data: false, frame: None, projection: None }
    }
}

impl Raster {
    /// A raster with these `values` in reading order, and no frame.
    pub fn new(size: Size, values: Vec<f64>) -> Result<Self, Error> {
        if values.len() != size.cells() || values.is_empty() {
            let count = values.len();
            return Err(Error::invalid(format!(
                "there are {count} values; give one for each cell of {size}"
            )));
        }
        Ok(Table::new(size, values).into())
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its place in the world, if its file gave one.
    pub fn frame(&self) -> Option<Frame> {
        self.frame
    }

    /// Its values.
    pub fn into_table(self) -> Table<f64> {
        Table::new(self.size, self.samples.into_wide())
    }

    /// Its values in reading order, if it [covers](Self::check_covers) `maze`.
    pub(crate) fn values_on(&self, maze: &Maze, option: &str) -> Result<Vec<f64>, Error> {
        self.check_covers(maze, option).map(|()| self.samples.clone().into_wide())
    }

    /// Refuses the table of this `option` unless it has the cells of `maze`, in the same place. A single
    /// row may hold all the cells in reading order.
    pub(super) fn check_covers(&self, maze: &Maze, option: &str) -> Result<(), Error> {
        let (own, size) = (self.size, maze.size());
        if own != size && (own.rows != 1 || own.cells() != size.cells()) {
            return Err(Error::invalid(format!(
                "the <<{option}>> table is {own}, and the maze is {size}; give a value for each cell"
            )));
        }
        let misfit = |what: String| {
            Err(Error::conflict(format!(
                "the <<{option}>> raster does not align with the map: {what}; resample it to the \
                 map's grid, such as with gdalwarp"
            )))
        };
        let codes = [self.projection.as_ref(), maze.projection()].map(|it| epsg_code(it?));
        if let [Some(own), Some(other)] = codes
            && own != other
        {
            return misfit(format!("it is in EPSG:{own}, and the map in EPSG:{other}"));
        }
        match self.frame.zip(maze.frame()) {
            Some((own, other)) if !are_aligned(own, other, size) => {
                misfit(format!("it has {}, and the map {}", describe(own), describe(other)))
            }
            _ => Ok(()),
        }
    }
}

fn are_aligned(one: Frame, other: Frame, size: Size) -> bool {
    let is_near = |axis: usize, cells: u32| {
        let drift = (one.cell_size()[axis] - other.cell_size()[axis]).abs() * f64::from(cells);
        let shift = (one.origin()[axis] - other.origin()[axis]).abs();
        drift.max(shift) <= ALIGNMENT * one.cell_size()[axis]
    };
    let turn = (one.origin()[2] - other.origin()[2]).abs() * f64::from(size.rows.max(size.cols));
    is_near(0, size.cols) && is_near(1, size.rows) && turn <= ALIGNMENT
}

fn describe(frame: Frame) -> String {
    let ([width, height], [x, y, _]) = (frame.cell_size(), frame.origin());
    format!("cells of {width} by {height} from the corner {x},{y}")
}

/// The value of one of a GeoTIFF's keys. For a float, it is its place among the projection's numbers.
fn geo_key(projection: &Projection, id: u16) -> Option<u16> {
    let mut entries = projection.keys.as_chunks::<4>().0.iter().skip(1);
    entries.find(|entry| entry[0] == id).map(|entry| entry[3])
}

/// The EPSG code of the coordinate system, unless the file defines its own.
pub(super) fn epsg_code(projection: &Projection) -> Option<u16> {
    let code = SYSTEM_KEYS.into_iter().find_map(|id| geo_key(projection, id));
    code.filter(|code| (1..32767).contains(code))
}

/// Whether a `frame` with no stated unit is most likely in degrees: it lies within the range of
/// longitudes and latitudes, and its cells are tiny or an odd fraction such as 1/12.
fn looks_geographic(frame: Frame, size: Size) -> bool {
    let ([width, height], [x, y, _]) = (frame.cell_size(), frame.origin());
    let (right, top) = (x + width * f64::from(size.cols), y + height * f64::from(size.rows));
    let is_odd = (width * 1e3 - (width * 1e3).round()).abs() > 1e-3;
    x >= -181.0
        && right <= 361.0
        && y >= -91.0
        && top <= 91.0
        && [x, y] != [0.0; 2]
        && (width < 0.02 || width < 1.0 && is_odd)
}
