//! ESRI ASCII grids: a header of names and values, then the numbers from the top row down.

use std::collections::BTreeMap;
use std::io::{self, Write};

use gridways_core::internal::text::{before_comment, number, whole_number, words};
use gridways_core::internal::{Budget, ErrorExt, SizeExt, excerpt};

use super::{Raster, Samples, looks_geographic};
use crate::format::fields::{Splitter, without_empty_tail};
use crate::format::table::{TableValue, write_rows};
use crate::maze::Frame;
use crate::{Error, Size, Table};

/// GDAL writes `dx` and `dy` in place of `cellsize` for cells that are not square.
const NAMES: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

/// The format's value for no data, if the header gives none.
const NO_DATA: f64 = -9999.0;

/// How many lines at the top are searched for the header.
const HEAD: usize = 32;

/// The name that begins a line of the header, and the text of its value.
fn header_entry(line: &str) -> Option<(&'static str, &str)> {
    let first = words(line).next()?;
    let name = NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(first))?;
    let value = before_comment(line.split_once(first)?.1);
    Some((name, without_empty_tail(value).trim_matches([' ', '\t', ',', ';', '|', '"', '='])))
}

/// Whether `text` has an ESRI header. `ncols` or `nrows` alone may head any table, so one of the other
/// header names, such as `cellsize`, is required too.
pub(in crate::format) fn is_esri(text: &str) -> bool {
    let is_short = |line: &&str| line.len() < 1 << 20;
    let head = text.lines().take(HEAD).take_while(is_short);
    let entries = head.take_while(|line| !line.starts_with(char::is_numeric));
    let names = Vec::from_iter(entries.filter_map(header_entry).map(|entry| entry.0));
    names.iter().any(|name| NAMES[..2].contains(name))
        && names.iter().any(|name| NAMES[2..].contains(name))
}

/// Each value's text, and its line.
struct Header<'a>(BTreeMap<&'static str, (&'a str, usize)>);

impl Header<'_> {
    /// The value of the first of these `names` that the header has.
    fn get<T>(&self, names: &[&str], read: fn(&str) -> Option<T>) -> Result<T, Error> {
        let Some((name, &(text, line))) = names.iter().find_map(|&it| self.0.get_key_value(it))
        else {
            return Err(Error::unreadable(format!(
                "this ESRI grid's header has no {}; add that line",
                names[0]
            )));
        };
        read(text).ok_or_else(|| {
            Error::unreadable(format!("'{}' is no value for {name}; correct it", excerpt(text)))
                .at_line(line)
        })
    }

    fn frame(&self, size: Size) -> Result<Frame, Error> {
        let sides =
            [self.get(&["cellsize", "dx"], number)?, self.get(&["cellsize", "dy"], number)?];
        let edge = |[corner, centre]: [&str; 2], side: f64| {
            let to_edge = if self.0.contains_key(corner) { 0.0 } else { side / 2.0 };
            self.get(&[corner, centre], number).map(|place| place - to_edge)
        };
        let x = edge(["xllcorner", "xllcenter"], sides[0])?;
        let frame =
            Frame::with_cell_size(sides, [x, edge(["yllcorner", "yllcenter"], sides[1])?, 0.0])?;
        Ok(if looks_geographic(frame, size) { frame.with_unit(None) } else { frame })
    }
}

pub(in crate::format) fn read(text: &str, budget: &Budget) -> Result<Raster, Error> {
    let lines = text.lines().map(before_comment).zip(1..);
    let mut lines = lines.filter(|(line, _)| words(line).next().is_some()).peekable();
    let mut header = Header(BTreeMap::new());
    let is_data = |line: &str| words(line).all(|word| number(word).is_some());
    // A line above the header is a title.
    while let Some((line, at)) = lines
        .next_if(|(line, _)| header_entry(line).is_some() || header.0.is_empty() && !is_data(line))
    {
        header.0.extend(header_entry(line).map(|(name, value)| (name, (value, at))));
    }
    let size = Size::checked(
        header.get(&["nrows"], whole_number)?,
        header.get(&["ncols"], whole_number)?,
    )?;
    let frame = header.frame(size)?;
    let has_no_data = header.0.contains_key("nodata_value");
    let no_data = if has_no_data { header.get(&["nodata_value"], number)? } else { NO_DATA };
    // Each value takes at least two bytes of the text, whatever the header declares.
    let most = size.cells().min(text.len().div_ceil(2));
    budget.require(8 * most as u64, "reading this raster")?;
    let splitter = Splitter::of(lines.clone().take(4).map(|(line, _)| line));
    let (mut values, mut widths) = (Vec::with_capacity(most), Widths::default());
    for (line, at) in lines {
        let before = values.len();
        for field in splitter.split(line) {
            let value = number(field).ok_or_else(|| {
                Error::unreadable(format!("'{}' is not a number; correct it", excerpt(field)))
                    .at_line(at)
            })?;
            values.push(if is_no_data(value, no_data) { f64::NAN } else { value });
        }
        widths.note(values.len() - before, at, size);
    }
    widths.check(values.len(), size)?;
    let (samples, frame) = (Samples::Wide(values), Some(frame));
    Ok(Raster { size, samples, names_no_data: true, frame, projection: None })
}

/// A huge value for no data is often printed with fewer digits in the header than among the cells.
fn is_no_data(value: f64, no_data: f64) -> bool {
    value == no_data || no_data.abs() > 1e30 && (value / no_data - 1.0).abs() < 1e-5
}

/// The format lets a row run over several lines, so only the total is certain.
#[derive(Default)]
struct Widths {
    lines: usize,
    /// The first line that does not hold exactly one row, and its number of values.
    odd: Option<(usize, usize)>,
    are_swapped: bool,
}

impl Widths {
    fn note(&mut self, values: usize, line: usize, size: Size) {
        self.are_swapped = values == size.rows as usize && (self.are_swapped || self.lines == 0);
        self.odd = self.odd.or((values != size.cols as usize).then_some((line, values)));
        self.lines += 1;
    }

    fn check(&self, total: usize, size: Size) -> Result<(), Error> {
        let Size { rows, cols } = size;
        let message = match self.odd {
            Some((_, count)) if total != size.cells() => {
                format!("this line has {count} values, and ncols is {cols}; correct one of them")
            }
            None if total != size.cells() => format!(
                "there are {} rows, and nrows is {rows}; see whether the file is cut off",
                self.lines
            ),
            Some(_) if self.are_swapped && rows > 1 => {
                format!("each line has {rows} values, and ncols is {cols}; swap ncols and nrows")
            }
            _ => return Ok(()),
        };
        Err(self.odd.map(|odd| odd.0).into_iter().fold(Error::unreadable(message), Error::at_line))
    }
}

pub(in crate::format) fn write<T: TableValue>(
    table: &Table<T>,
    frame: Option<Frame>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Size { rows, cols } = table.size();
    let ([width, height], [x, y, _]) =
        frame.map_or(([1.0; 2], [0.0; 3]), |frame| (frame.cell_size(), frame.origin()));
    writeln!(out, "ncols {cols}\nnrows {rows}\nxllcorner {x}\nyllcorner {y}")?;
    match width == height {
        true => writeln!(out, "cellsize {width}"),
        false => writeln!(out, "dx {width}\ndy {height}"),
    }?;
    let least = || table.values().iter().map(|value| value.to_float()).fold(0.0, f64::min);
    let no_data = match T::NO_DATA {
        whole if whole.is_finite() => whole,
        _ => NO_DATA.min(2.0 * least().floor()),
    };
    writeln!(out, "NODATA_value {no_data}")?;
    write_rows(table, b' ', no_data, out)
}
