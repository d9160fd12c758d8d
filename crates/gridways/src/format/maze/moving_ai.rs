//! The `.map` files of the Moving AI benchmarks.

use gridways_core::internal::{Budget, ErrorExt, SizeExt, excerpt};

use super::MazeOptions;
use super::cells::{Cells, RowFault};
use super::lines::Line;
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
    let mut words = line.words();
    words.next().filter(|word| word.eq_ignore_ascii_case(key)).and(words.next())
}

pub(super) fn read(lines: &[Line], budget: &Budget) -> Result<Maze, Error> {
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

    let mut cells = Cells::new(size, &MazeOptions::new(), budget)?;
    let mut codes = Vec::new();
    for (row, index) in rows.iter().zip(0..) {
        codes.clear();
        codes.extend(row.text.bytes().map(|byte| u8::from(matches!(byte, b'.' | b'G' | b'S'))));
        if let Err(RowFault::Other(error)) = cells.set_row(index, &codes) {
            return Err(error);
        }
    }
    cells.finish()
}

fn check_rows(rows: &[Line], size: Size) -> Result<(), Error> {
    let is_terrain =
        |byte: u8| byte.is_ascii_graphic() & !matches!(byte, b'0'..=b'9' | b',' | b';');
    let has_stray = |row: &&Line| !row.text.bytes().fold(true, |all, byte| all & is_terrain(byte));
    if let Some(row) = rows.iter().find(has_stray) {
        return Err(row.error(
            "this row has a character that is no terrain; use . for open cells and @ for walls",
        ));
    }
    if let Some(row) = rows.iter().find(|row| row.text.len() != size.cols as usize) {
        return Err(row.error(format!(
            "this row is {} wide, and the map's width is {}; fix the row or the width",
            row.text.len(),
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
