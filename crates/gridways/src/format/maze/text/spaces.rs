//! Which spaces of a drawn grid are open cells, and which only lay it out.

use std::borrow::Cow;

use super::Reader;
use super::line::Line;
use crate::Error;
use crate::format::MazeFormat;
use crate::format::maze::legend::Meaning;

/// A row's characters, one a cell, and the line that it came from.
pub(super) type Row<'a> = (Cow<'a, str>, &'a Line<'a>);

impl Reader<'_> {
    /// A dot is any symbol for plain floor that is no space.
    pub(super) fn has_dots<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> bool {
        let is_dot = |symbol| {
            symbol != ' '
                && matches!(self.meaning_of(symbol), Some(Meaning::Open | Meaning::Cost(_)))
        };
        let ascii: [bool; 128] = std::array::from_fn(|code| is_dot(char::from(code as u8)));
        texts.into_iter().any(|text| {
            text.contains(|c: char| ascii.get(c as usize).copied().unwrap_or_else(|| is_dot(c)))
        })
    }
}

/// Decides which spaces and empty lines are open cells, and removes the others. Says whether the
/// grid is drawn with spaces, so that short rows go on with open cells.
pub(super) fn settle(rows: &mut Vec<Row>, reader: &Reader) -> Result<bool, Error> {
    let (options, is_wall) = (reader.options, |c| reader.meaning_of(c) == Some(Meaning::Wall));
    let has_dots = reader.has_dots(rows.iter().map(|row| &*row.0));
    if options.format == MazeFormat::Drawn {
        return Ok(!has_dots || rows.iter().any(|row| row.0.contains(' ')));
    }
    let has_inner_spaces = rows.iter().any(|row| row.0.trim().contains(' '));
    let indent =
        rows.iter().filter_map(|row| row.0.find(|character| character != ' ')).min().unwrap_or(0);
    let is_spaced =
        |row: &Row| row.0.chars().skip(indent + 1).step_by(2).all(|character| character == ' ');
    let told = options.format == MazeFormat::Spaced;
    if let Some(row) = rows.iter().find(|row| told && !is_spaced(row)) {
        return Err(row.1.error("this row has no space after each cell; check <<format>>"));
    }
    if told || has_inner_spaces && rows.iter().all(is_spaced) && (has_dots || rows.len() > 1) {
        if !told && !has_dots {
            return Err(rows[0].1.error(
                "every second column is blank, so the spaces may be open cells or only part the \
                 cells; pass <<format=drawn>> or <<format=spaced>>",
            ));
        }
        rows.retain(|row| !has_dots || !row.0.trim().is_empty());
        for row in rows {
            row.0 = row.0.trim_end().chars().skip(indent).step_by(2).collect();
        }
        return Ok(!has_dots);
    }
    if has_dots && !has_inner_spaces {
        return Ok(!trim_dotted(rows));
    }
    if !has_dots {
        trim_margin(rows, indent, is_wall);
    }
    let walled_in = rows.iter().all(|row| row.0.chars().next().is_none_or(is_wall));
    match rows.iter().find(|row| row.0.is_empty()) {
        Some(row) if walled_in => Err(row.1.error(
            "this empty line may be a row of open cells or a break in the maze; \
             remove it, or pass <<format=drawn>> to keep it as a row",
        )),
        _ => Ok(true),
    }
}

/// Where dots are the open cells, takes away empty lines and the spaces around each row, unless
/// those spaces square the grid off. Says whether it did.
fn trim_dotted(rows: &mut Vec<Row>) -> bool {
    let all_alike = |measure: &dyn Fn(&str) -> usize| {
        let mut widths =
            rows.iter().filter(|row| !row.0.trim().is_empty()).map(|row| measure(&row.0));
        let first = widths.next();
        widths.all(|width| Some(width) == first)
    };
    let has_spaces = rows.iter().any(|row| row.0.contains(' '));
    if has_spaces
        && !all_alike(&|row| row.trim().chars().count())
        && all_alike(&|row| row.chars().count())
    {
        return false;
    }
    if has_spaces
        && !all_alike(&|row| row.len() - row.trim_start().len())
        && !all_alike(&|row| row.trim().chars().count())
    {
        return false;
    }
    rows.retain(|row| !row.0.trim().is_empty());
    for row in rows.iter_mut().filter(|row| row.0.trim().len() < row.0.len()) {
        row.0 = Cow::Owned(row.0.trim().to_owned());
    }
    true
}

/// Takes away the spaces beside a maze's outer wall, which would be a way around it.
fn trim_margin(rows: &mut [Row], indent: usize, is_wall: impl Fn(char) -> bool + Copy) {
    let width = rows.iter().map(|row| row.0.trim_end().chars().count()).max().unwrap_or(0);
    let overhangs = rows.iter().any(|row| row.0.chars().count() > width);
    if indent == 0 && !overhangs || rows.len() < 3 || width < indent + 3 {
        return;
    }
    let fence = |row: &Row| row.0.chars().filter(|&character| is_wall(character)).count();
    let side = |col| rows.iter().filter(|row| row.0.chars().nth(col).is_some_and(is_wall)).count();
    let walls = fence(&rows[0]) + fence(&rows[rows.len() - 1]) + side(indent) + side(width - 1);
    let perimeter = 2 * (rows.len() + width - indent);
    if 4 * walls >= 3 * perimeter {
        rows.iter_mut().for_each(|row| row.0 = row.0.chars().take(width).skip(indent).collect());
    }
}
