//! The `.map` files of the Moving AI benchmarks.

use gridways_core::internal::text::words;
use gridways_core::internal::{Budget, Doubt, ErrorExt, SizeExt, excerpt, message};
use gridways_maze::internal::MazeExt;

use super::line::Line;
use crate::format::maze::cells::{Parsed, read_cells};
use crate::format::maze::legend::{Legend, Symbol};
use crate::format::maze::options::MazeOptions;
use crate::{Cell, Error, Size};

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

pub(super) fn parse(
    lines: &[Line],
    legend: Legend,
    options: &MazeOptions,
    budget: &Budget,
) -> Result<Parsed, Error> {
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

    let mut parsed = read_cells(size, legend, budget, |cells| {
        rows.iter()
            .zip(0..)
            .try_for_each(|(row, index)| cells.push_characters(index, row.text, row.number))
    })?;
    let water = Symbol::of('W');
    if parsed.legend.is_unnamed(water) && parsed.symbols.contains(&water) {
        check_ends_are_dry(&rows, options.ends.cells(size))?;
        let note = "water (W) is a wall, as the format says for a walker on land; \
                    <<open=W>> or <<cost=W=4>> opens it";
        parsed.maze = parsed.maze.with_notes([message(note)]);
    }
    Ok(parsed)
}

/// In this format water is open to a swimmer and a wall to a walker, so an end on water is
/// ambiguous.
fn check_ends_are_dry(rows: &[Line], mut ends: impl Iterator<Item = Cell>) -> Result<(), Doubt> {
    let is_water = |cell: &Cell| {
        let row = rows.get(cell.row as usize).map_or("", |row| row.text);
        row.as_bytes().get(cell.col as usize) == Some(&b'W')
    };
    ends.find(is_water).map_or(Ok(()), |end| {
        Err(Doubt::new(format!("the end at {end} lies on water (W)"))
            .reading("water can be crossed", "pass <<open=W>>")
            .reading("it is a wall", "pass <<wall=W>>"))
    })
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
