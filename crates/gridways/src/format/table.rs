//! Tables of labels or distances, as NumPy files, CSV and rasters.

use std::io::{self, Write};
use std::path::Path;

use gridways_core::internal::{ErrorExt, named};

use super::raster::{write_esri, write_tiff};
use crate::maze::{Distances, Maze};
use crate::{Error, Size, Table};

/// How a table is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableFormat {
    /// A NumPy array: `uint32` for labels, `float64` for distances.
    Npy,
    /// Comma-separated numbers, with no header.
    Csv,
    /// An uncompressed GeoTIFF. A wall or a cell out of reach is no data.
    Tif,
    /// An ESRI ASCII grid, likewise.
    Asc,
}

named!(TableFormat, "table format", { Npy => "npy", Csv => "csv", Tif => "tif", Asc => "asc" });

impl TableFormat {
    /// The format that a file's name ends in. `-`, for standard output, is CSV.
    pub fn from_path(path: &Path) -> Result<Self, Error> {
        match path
            .extension()
            .and_then(|ending| ending.to_str()?.to_lowercase().replace("tiff", "tif").parse().ok())
        {
            Some(format) => Ok(format),
            None if path == Path::new("-") => Ok(Self::Csv),
            None => Err(Error::unreadable(
                "this name does not say how to save a table; end it in .npy, .csv, .tif or .asc",
            )
            .in_file(path.display().to_string())),
        }
    }

    /// Refuses a format that cannot hold the frame of `maze`. Call it before a long search.
    pub fn check_for(self, maze: &Maze) -> Result<(), Error> {
        if self == Self::Asc && maze.frame().is_some_and(|frame| frame.origin()[2] != 0.0) {
            return Err(Error::conflict(
                "an ESRI grid cannot be turned, as this map is; save a .tif",
            ));
        }
        Ok(())
    }
}

/// What a saved table may hold: `u32`, `i32`, `f64`, or an `Option` of one, whose `None` is a cell out
/// of reach and is saved as `inf`. In a raster, no data is 0 among `u32`s and -1 among `i32`s.
pub trait TableValue: sealed::Value {}

impl<T: sealed::Value> TableValue for T {}

mod sealed {
    pub trait Value: Copy {
        const DTYPE: &str = "<f8";
        const BYTES: usize = 8;
        /// TIFF's `SampleFormat`.
        const TIFF_FORMAT: u16 = 3;
        const NO_DATA: f64 = f64::NAN;

        fn to_float(self) -> f64;

        /// An item of [`DTYPE`](Self::DTYPE), in the first [`BYTES`](Self::BYTES) bytes.
        fn to_bytes(self) -> [u8; 8] {
            self.to_float().to_le_bytes()
        }

        /// The same in this machine's byte order, with NaN in place of infinity.
        fn to_raster_bytes(self) -> [u8; 8] {
            let is_finite = self.to_float().is_finite();
            let mut bytes = if is_finite { self.to_bytes() } else { f64::NAN.to_le_bytes() };
            if cfg!(target_endian = "big") {
                bytes[..Self::BYTES].reverse();
            }
            bytes
        }
    }

    macro_rules! integers {
        ($($type:ty: $dtype:literal, $format:literal, $no_data:literal;)+) => {$(
            impl Value for $type {
                const DTYPE: &str = $dtype;
                const BYTES: usize = 4;
                const TIFF_FORMAT: u16 = $format;
                const NO_DATA: f64 = $no_data;

                fn to_float(self) -> f64 {
                    self.into()
                }

                fn to_bytes(self) -> [u8; 8] {
                    i64::from(self).to_le_bytes()
                }
            }
        )+};
    }

    integers! {
        u32: "<u4", 1, 0.0;
        i32: "<i4", 2, -1.0;
    }

    impl Value for f64 {
        fn to_float(self) -> f64 {
            self
        }
    }

    impl<T: Value> Value for Option<T> {
        fn to_float(self) -> f64 {
            self.map_or(f64::INFINITY, T::to_float)
        }
    }
}

/// Writes `table` so that `numpy.load`, or any reader of CSV, gets its exact values. O(cells).
pub fn write_table<T: TableValue>(
    table: &Table<T>,
    format: TableFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        TableFormat::Npy => {
            write_npy_header(T::DTYPE, table.size(), "", out)?;
            write_items(table, T::to_bytes, out)
        }
        TableFormat::Csv => write_rows(table, b',', f64::INFINITY, out),
        TableFormat::Tif => write_tiff(table, None, out),
        TableFormat::Asc => write_esri(table, None, out),
    }
}

/// As [`write_table`], and a GeoTIFF or an ESRI grid gets the frame of `maze`. A GeoTIFF also gets the
/// projection of the file that `maze` was read from.
pub fn write_raster<T: TableValue>(
    table: &Table<T>,
    format: TableFormat,
    maze: &Maze,
    out: &mut dyn Write,
) -> io::Result<()> {
    format.check_for(maze).map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
    match format {
        TableFormat::Tif => write_tiff(table, Some(maze), out),
        TableFormat::Asc => write_esri(table, maze.frame(), out),
        _ => write_table(table, format, out),
    }
}

/// The number of values, or of bytes of CSV, in one write. A batch is at most 256 KiB, so it stays
/// in the second-level cache.
const BATCH: usize = 1 << 15;

/// Writes each cell's next step towards its source: in CSV as [letters](Distances::flow_letters),
/// and for NumPy as ROWS x COLS x 2 of `int8`, or of `int32` if the maze has links. O(cells). It is an
/// error if the format is a raster, or the field [has no flow](Distances::has_flow).
pub fn write_flow(field: &Distances, format: TableFormat, out: &mut dyn Write) -> io::Result<()> {
    let (size, refusal) =
        (field.distances.size(), |why| io::Error::new(io::ErrorKind::InvalidInput, why));
    match format {
        _ if !field.has_flow() => Err(refusal("the walker has a state, so there is no flow")),
        TableFormat::Npy if field.has_links() => {
            write_npy_header("<i4", size, ", 2", out)?;
            field.wide_flow().values().chunks(BATCH).try_for_each(|steps| {
                out.write_all(&Vec::from_iter(
                    steps.as_flattened().iter().flat_map(|it| it.to_le_bytes()),
                ))
            })
        }
        TableFormat::Npy => {
            write_npy_header("|i1", size, ", 2", out)?;
            field.flow().values().chunks(BATCH).try_for_each(|steps| {
                out.write_all(&Vec::from_iter(steps.as_flattened().iter().map(|&part| part as u8)))
            })
        }
        TableFormat::Csv => {
            field.flow_letters().rows().try_for_each(|row| writeln!(out, "{}", row.join(",")))
        }
        TableFormat::Tif | TableFormat::Asc => Err(refusal("a flow is saved as .npy or .csv")),
    }
}

fn write_npy_header(
    dtype: &str,
    size: Size,
    more_axes: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let shape = format!("({}, {}{more_axes})", size.rows, size.cols);
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape}, }}");
    // Version 1.0, and 118 bytes of header, so that the data begins at a multiple of 64.
    out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    writeln!(out, "{header:117}")
}

pub(super) fn write_items<T: TableValue>(
    table: &Table<T>,
    to_bytes: impl Fn(T) -> [u8; 8],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    for values in table.values().chunks(BATCH) {
        bytes.resize(values.len() * T::BYTES, 0);
        for (item, &value) in bytes.chunks_exact_mut(T::BYTES).zip(values) {
            item.copy_from_slice(&to_bytes(value)[..T::BYTES]);
        }
        out.write_all(&bytes)?;
    }
    Ok(())
}

/// Writes a line for each row, with `missing` in place of infinity.
pub(super) fn write_rows<T: TableValue>(
    table: &Table<T>,
    separator: u8,
    missing: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut text = Vec::new();
    for row in table.rows() {
        for (col, value) in row.iter().enumerate() {
            match value.to_float() {
                whole if whole == f64::from(whole as u32) => push_digits(whole as u32, &mut text),
                f64::INFINITY => write!(text, "{missing}")?,
                number => write!(text, "{number}")?,
            }
            text.push(if col + 1 == row.len() { b'\n' } else { separator });
            if text.len() >= BATCH {
                out.write_all(&text)?;
                text.clear();
            }
        }
    }
    out.write_all(&text)
}

fn push_digits(mut number: u32, text: &mut Vec<u8>) {
    let first = text.len();
    loop {
        text.push(b'0' + (number % 10) as u8);
        number /= 10;
        if number == 0 {
            return text[first..].reverse();
        }
    }
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::TableExt;

    use super::*;
    use crate::Size;

    fn saved<T: TableValue>(values: Vec<T>, format: TableFormat) -> Vec<u8> {
        let mut bytes = Vec::new();
        write_table(&Table::new(Size::new(2, 2), values), format, &mut bytes).unwrap();
        bytes
    }

    #[test]
    fn csv_has_exact_values() {
        assert_eq!(
            saved(vec![0, 10, 4_000_000_000u32, 7], TableFormat::Csv),
            b"0,10\n4000000000,7\n"
        );
        let distances = vec![Some(0.0), Some(std::f64::consts::SQRT_2), None, Some(3.0)];
        assert_eq!(saved(distances, TableFormat::Csv), b"0,1.4142135623730951\ninf,3\n");
    }

    #[test]
    fn npy_has_an_aligned_header() {
        let bytes = saved(vec![1u32, 0, 258, 2], TableFormat::Npy);
        assert!(
            bytes[10..].starts_with(b"{'descr': '<u4', 'fortran_order': False, 'shape': (2, 2), }")
        );
        assert_eq!(bytes[127..], [b'\n', 1, 0, 0, 0, 0, 0, 0, 0, 2, 1, 0, 0, 2, 0, 0, 0]);
    }
}
