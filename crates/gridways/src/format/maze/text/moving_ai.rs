//! The `.map` files of the Moving AI benchmarks.

use gridways_core::internal::text::words;
use gridways_core::internal::{ErrorExt, SizeExt, excerpt};

use super::Reader;
use super::line::Line;
use crate::format::maze::cells::Cells;
use crate::format::maze::legend::Symbol;
use crate::maze::Maze;
use crate::{Error, Size};

fn is_map_line(line: &Line) -> bool {
    line.text.trim().eq_ignore_ascii_case("map")
}

pub(super) fn is_map(lines: &[Line]) -> bool {
    let header = || lines.iter().filter(|line| !line.is_blank()).take(8);
    let has = |key| header().any(|line| value_of(line, key).is_some());
    has("height") && has("width") && (has("type") || header().any(is_map_line))
}

fn value_of<'a>(line: &Line<'a>, key: &str) -> Option<&'a str> {
    let mut words = words(line.text);
    words.next().filter(|word| word.eq_ignore_ascii_case(key)).and(words.next())
}

pub(super) fn read(lines: &[Line], reader: &Reader) -> Result<Maze, Error> {
    let lacks = |what: &str| {
        Error::unreadable(format!(
            "a map begins with the lines type, height, width and map; add '{what}'"
        ))
    };
    let (header, rows) =
        lines.split_at(lines.iter().position(is_map_line).ok_or_else(|| lacks("map"))?);
    let side = |key| {
        let found = header.iter().find_map(|line| Some((line, value_of(line, key)?)));
        let (line, text) = found.ok_or_else(|| lacks(key))?;
        text.parse::<u64>().map_err(|_| {
            line.error(format!("'{}' is not a {key}; write a whole number", excerpt(text)))
        })
    };
    let size = Size::checked(side("height")?, side("width")?)?;
    let rows = rows[1..].iter().map(|line| Line { text: line.text.trim(), ..*line });
    let rows: Vec<Line> = rows.filter(|row| !row.text.is_empty()).collect();
    check_rows(&rows, size)?;

    let mut cells = Cells::new(size, &reader.legend, reader.budget)?;
    for (row, index) in rows.iter().zip(0..) {
        cells.push_characters(index, row.text, row.number)?;
    }
    if reader.legend.leaves(Symbol::of('W')) && rows.iter().any(|row| row.text.contains('W')) {
        reader.note("water (W) was read as a wall; to cross it, pass <<open=W>> or <<cost=W=4>>");
    }
    cells.finish()
}

fn check_rows(rows: &[Line], size: Size) -> Result<(), Error> {
    if let Some(row) = rows.iter().find(|row| row.text.chars().count() != size.cols as usize) {
        return Err(row.error(format!(
            "this row is {} wide, and the map's width is {}; fix the row or the width",
            row.text.chars().count(),
            size.cols
        )));
    }
    if rows.len() != size.rows as usize {
        let error = Error::unreadable(format!(
            "the map has {} rows, and its height is {}; \
             fix the height, or see whether the file is cut off",
            rows.len(),
            size.rows
        ));
        return Err(rows.last().map_or(error.clone(), |row| error.at_line(row.number)));
    }
    Ok(())
}
