//! Grids drawn with a character a cell.

use std::borrow::Cow;

use super::cells::{Cells, GOAL, RowFault, START, UNKNOWN};
use super::lines::{self, Line};
use super::{MazeFormat, MazeHeader, MazeOptions};
use crate::error::excerpt;
use crate::limits::Budget;
use crate::maze::Maze;
use crate::{Error, Size};

/// What a character draws. Its number is the cell's code.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Symbol {
    Wall = 0,
    Open = 1,
    Start = START,
    Goal = GOAL,
}

impl Symbol {
    #[inline]
    pub(super) fn of(character: char) -> Option<Self> {
        const ASCII: [Option<Symbol>; 128] = {
            let mut table = [None; 128];
            let mut byte = 0;
            while byte < 128 {
                table[byte as usize] = match byte {
                    b'#' | b'@' | b'X' | b'x' => Some(Symbol::Wall),
                    b'.' | b' ' => Some(Symbol::Open),
                    b'S' | b's' => Some(Symbol::Start),
                    b'E' | b'e' | b'G' | b'g' => Some(Symbol::Goal),
                    _ => None,
                };
                byte += 1;
            }
            table
        };
        match character {
            '\0'..='\x7F' => ASCII[character as usize],
            '█' | '■' | '▓' | '⬛' => Some(Self::Wall),
            '·' | '□' | '⬜' => Some(Self::Open),
            _ => None,
        }
    }
}

/// A row's characters, one a cell, and the line that it came from.
type Row<'a> = (Cow<'a, str>, &'a Line<'a>);

pub(super) fn read(
    lines: &[Line],
    is_pasted: bool,
    options: &MazeOptions,
    budget: &Budget,
) -> Result<Maze, Error> {
    let (above, lines) =
        if is_pasted { (&[][..], lines) } else { split_off_titles(lines, options)? };
    let mut rows = lines
        .iter()
        .map(|line| Ok((without_separators(line)?, line)))
        .collect::<Result<Vec<Row>, Error>>()?;
    let is_padded = settle_spaces(&mut rows, options)?;
    let width = |row: &Row| row.0.chars().count();
    let cols = if is_padded { rows.iter().map(width).max() } else { rows.first().map(width) };
    let size = Size::checked(rows.len() as u64, cols.unwrap_or(0) as u64)?;
    check_size_line(above, size, options)?;

    let mut cells = Cells::new(size, &MazeOptions::new(), budget)?;
    let mut codes = Vec::new();
    for ((text, line), index) in rows.iter().zip(0..) {
        let code = |character| Symbol::of(character).map_or(UNKNOWN, |symbol| symbol as u8);
        codes.clear();
        match text.is_ascii() {
            true => codes.extend(text.bytes().map(|byte| code(char::from(byte & 127)))),
            false => codes.extend(text.chars().map(code)),
        }
        if let Some(col) = codes
            .contains(&UNKNOWN)
            .then(|| codes.iter().position(|&code| code == UNKNOWN))
            .flatten()
        {
            return Err(unknown(line, text.chars().nth(col).unwrap_or_default()));
        }
        if !is_padded && codes.len() != size.cols as usize {
            return Err(lines::ragged(line, codes.len(), size.cols as usize));
        }
        codes.resize(size.cols as usize, Symbol::Open as u8);
        if let Err(RowFault::Other(error)) = cells.set_row(index, &codes) {
            return Err(error.at_line(line.number));
        }
    }
    cells.finish()
}

fn unknown(line: &Line, character: char) -> Error {
    line.error(format!(
        "'{}' is not a wall (#, @, X or █), a path (. or a space), the start (S) or a goal \
         (E or G); replace it with one of these",
        excerpt(&character.to_string())
    ))
}

/// The lines above the grid, and the grid's own.
fn split_off_titles<'a>(
    lines: &'a [Line<'a>],
    options: &MazeOptions,
) -> Result<(&'a [Line<'a>], &'a [Line<'a>]), Error> {
    let is_remark = |line: &Line| {
        let terrain = line
            .text
            .chars()
            .filter(|&c| !c.is_alphabetic() && c != ' ' && Symbol::of(c).is_some());
        !line.is_drawn() && line.has_words() && 2 * terrain.count() < line.text.chars().count()
    };
    let mut first = 0;
    while let Some(line) = lines.get(first) {
        let is_underline = first > 0 && line.is_rule();
        let is_size = line.as_size().is_some() && options.header != MazeHeader::None;
        if !(line.is_blank() || is_remark(line) || is_size || is_underline) {
            break;
        }
        first += 1;
    }
    let Some(last) = lines[first..].iter().rposition(|line| !line.is_blank() && !is_remark(line))
    else {
        return Err(Error::input("there is no drawn grid here; draw walls as # and paths as ."));
    };
    let mut last = first + last;
    lines[..first].iter().chain(&lines[last + 1..]).try_for_each(lines::check_remark)?;
    // Spaces as wide as the grid, right beside it, are a row of open cells.
    let width = lines[first..=last].iter().map(|line| line.text.chars().count()).max();
    let has_dots = lines[first..=last].iter().any(|line| line.text.contains('.'));
    let is_open_row = |line: &Line| {
        !has_dots && Some(line.text.len()) == width && line.text.bytes().all(|byte| byte == b' ')
    };
    first -= lines[..first].iter().rev().take_while(|line| is_open_row(line)).count();
    last += lines[last + 1..].iter().take_while(|line| is_open_row(line)).count();
    Ok((&lines[..first], &lines[first..=last]))
}

fn check_size_line(above: &[Line], size: Size, options: &MazeOptions) -> Result<(), Error> {
    let mut lines = above.iter().filter(|line| line.as_size().is_some()).peekable();
    let Some(&line) = lines.peek() else { return Ok(()) };
    let sides: Vec<u64> = lines.filter_map(Line::as_size).flatten().collect();
    let (rows, cols) = (size.rows as usize, size.cols as usize);
    if options.header == MazeHeader::Row || lines::size_fits(&sides, rows, cols) {
        return Ok(());
    }
    Err(lines::wrong_size(line, &sides, rows, cols))
}

/// The cells of a row from a spreadsheet or a list of characters: `#,.,#` or `'#', ' ', '#'`.
fn without_separators<'a>(line: &Line<'a>) -> Result<Cow<'a, str>, Error> {
    let text = line.text.trim_end_matches('\t');
    let Some(separator) = [',', ';', '\t'].into_iter().find(|&mark| text.contains(mark)) else {
        let is_quoted = text.trim().starts_with(['"', '\'']);
        return Ok(Cow::Borrowed(if is_quoted {
            text.trim().trim_matches(['"', '\''])
        } else {
            text
        }));
    };
    let mut fields: Vec<&str> = text.split(separator).map(str::trim).collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    if let [only] = fields[..] {
        return Ok(Cow::Borrowed(only.trim_matches(['"', '\''])));
    }
    let cells = fields.iter().map(|field| match field.trim_matches(['"', '\'']) {
        "" => Ok(" "),
        cell if cell.chars().count() == 1 => Ok(cell),
        _ => Err(unknown(line, separator)),
    });
    cells.collect::<Result<String, Error>>().map(Cow::Owned)
}

/// Decides which spaces and empty lines are open cells, and removes the others. Says whether the
/// grid is drawn with spaces, so that short rows go on with open cells.
fn settle_spaces(rows: &mut Vec<Row>, options: &MazeOptions) -> Result<bool, Error> {
    let has_dots = rows.iter().any(|row| row.0.contains(['.', '·', '□', '⬜']));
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
        return Err(row.1.error("this row has no space after each cell; check --format"));
    }
    if told || has_inner_spaces && rows.iter().all(is_spaced) && (has_dots || rows.len() > 1) {
        if !told && !has_dots {
            return Err(rows[0].1.error(
                "every second column is blank, so the spaces may be open cells or only part the \
                 cells; pass --format drawn or --format spaced",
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
    let walled_in = rows.iter().all(|row| {
        row.0.chars().next().is_none_or(|first| Symbol::of(first) == Some(Symbol::Wall))
    });
    match rows.iter().find(|row| row.0.is_empty()) {
        Some(row) if walled_in => Err(row.1.error(
            "this empty line may be a row of open cells or a break in the maze; \
             remove it, or pass --format drawn to keep it as a row",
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
