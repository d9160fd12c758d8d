//! Tables of labels or distances, as NumPy files and CSV.

use std::io::{self, Write};
use std::path::Path;

use gridways_core::internal::{ErrorExt, named};

use crate::maze::Distances;
use crate::{Error, Size, Table};

/// How a table is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableFormat {
    /// A NumPy array: `uint32` for labels, `float64` for distances.
    Npy,
    /// Comma-separated numbers, with no header.
    Csv,
}

named!(TableFormat, "table format", { Npy => "npy", Csv => "csv" });

impl TableFormat {
    /// The format that a file's name ends in. `-`, for standard output, is CSV.
    pub fn from_path(path: &Path) -> Result<Self, Error> {
        match path.extension().and_then(|ending| ending.to_str()?.parse().ok()) {
            Some(format) => Ok(format),
            None if path == Path::new("-") => Ok(Self::Csv),
            None => Err(Error::unreadable(
                "this name does not say how to save a table; end it in .npy or .csv",
            )
            .in_file(path.display().to_string())),
        }
    }
}

/// What a saved table may hold: `u32`, `f64`, or an `Option` of either, whose `None` is a cell out
/// of reach and is saved as `inf`.
pub trait TableValue: sealed::Value {}

impl<T: sealed::Value> TableValue for T {}

mod sealed {
    pub trait Value: Copy {
        const DTYPE: &str = "<f8";

        fn to_float(self) -> f64;

        /// The bytes of an item of [`DTYPE`](Self::DTYPE).
        fn to_bytes(self) -> impl IntoIterator<Item = u8> {
            self.to_float().to_le_bytes()
        }
    }

    impl Value for u32 {
        const DTYPE: &str = "<u4";

        fn to_float(self) -> f64 {
            self.into()
        }

        fn to_bytes(self) -> impl IntoIterator<Item = u8> {
            self.to_le_bytes()
        }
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
        TableFormat::Npy => write_npy(table, out),
        TableFormat::Csv => write_csv(table, out),
    }
}

/// The number of values, or of bytes of CSV, in one write. A batch is at most 256 KiB, so it stays
/// in the second-level cache.
const BATCH: usize = 1 << 15;

/// Writes each cell's next step towards its source: in CSV as [letters](Distances::flow_letters),
/// and for NumPy as `int8`, ROWS x COLS x 2. O(cells).
pub fn write_flow(field: &Distances, format: TableFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        TableFormat::Npy => {
            let flow = field.flow();
            write_npy_header("|i1", flow.size(), ", 2", out)?;
            flow.values().chunks(BATCH).try_for_each(|steps| {
                out.write_all(
                    &steps.as_flattened().iter().map(|&part| part as u8).collect::<Vec<_>>(),
                )
            })
        }
        TableFormat::Csv => {
            field.flow_letters().rows().try_for_each(|row| writeln!(out, "{}", row.join(",")))
        }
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

fn write_npy<T: TableValue>(table: &Table<T>, out: &mut dyn Write) -> io::Result<()> {
    write_npy_header(T::DTYPE, table.size(), "", out)?;
    let mut bytes = Vec::new();
    for values in table.values().chunks(BATCH) {
        bytes.clear();
        bytes.extend(values.iter().flat_map(|value| value.to_bytes()));
        out.write_all(&bytes)?;
    }
    Ok(())
}

fn write_csv<T: TableValue>(table: &Table<T>, out: &mut dyn Write) -> io::Result<()> {
    let mut text = Vec::new();
    for row in table.rows() {
        for (col, value) in row.iter().enumerate() {
            match value.to_float() {
                whole if whole == f64::from(whole as u32) => push_digits(whole as u32, &mut text),
                number => write!(text, "{number}")?,
            }
            text.push(if col + 1 == row.len() { b'\n' } else { b',' });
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
