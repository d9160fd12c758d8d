//! Grids drawn with a character a cell.

use std::borrow::Cow;

use gridways_core::internal::{Budget, ErrorExt, SizeExt, excerpt};

use super::cells::{Cells, GOAL, RowFault, START, UNKNOWN};
use super::lines::{self, Line};
use super::{MazeHeader, MazeOptions, spaces};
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
pub(super) type Row<'a> = (Cow<'a, str>, &'a Line<'a>);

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
    let is_padded = spaces::settle(&mut rows, options)?;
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
            return Err(unknown_in(line, text.chars().nth(col).unwrap_or_default()));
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

pub(super) fn unknown(shown: &str) -> Error {
    Error::unreadable(format!(
        "{shown} is not a wall (#, @, X or █), a path (. or a space), the start (S) or a goal \
         (E or G); replace it with one of these"
    ))
}

fn unknown_in(line: &Line, character: char) -> Error {
    unknown(&format!("'{}'", excerpt(&character.to_string()))).at_line(line.number)
}

/// Takes away the index column that pandas writes before a drawn grid's rows, if there is one.
pub(super) fn drop_index(lines: &mut [Line]) {
    fn indexed<'a>(line: &Line<'a>) -> Option<(u64, Line<'a>)> {
        let (index, text) = line.text.split_once([',', ';', '\t'])?;
        let rest = Line { text, ..*line };
        Some((index.trim_matches('"').parse().ok()?, rest)).filter(|_| rest.is_drawn())
    }
    let rows =
        || lines.iter().filter(|line| !line.is_blank()).map(indexed).skip_while(Option::is_none);
    let Some(Some((first @ (0 | 1), _))) = rows().next() else { return };
    if rows().zip(first..).all(|(row, due)| row.is_some_and(|row| row.0 == due))
        && rows().flatten().filter(|row| row.1.has_terrain()).count() > 1
    {
        lines.iter_mut().for_each(|line| *line = indexed(line).map_or(*line, |row| row.1));
    }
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
        let is_header = match options.header {
            MazeHeader::Auto => line.numbers_columns(),
            MazeHeader::Row | MazeHeader::Both => !line.is_drawn(),
            _ => false,
        };
        if !(line.is_blank() || is_remark(line) || is_size || is_underline || is_header) {
            break;
        }
        first += 1;
    }
    let Some(last) = lines[first..].iter().rposition(|line| !line.is_blank() && !is_remark(line))
    else {
        return Err(Error::unreadable(
            "there is no drawn grid here; draw walls as # and paths as .",
        ));
    };
    let mut last = first + last;
    lines[..first].iter().chain(&lines[last + 1..]).try_for_each(lines::check_remark)?;
    // Spaces as wide as the grid, right beside it, are a row of open cells.
    let width = lines[first..=last].iter().map(|line| line.text.chars().count()).max();
    let begins_as_a_row = |line: &&Line| {
        let cells = line.text.chars().take_while(|&character| Symbol::of(character).is_some());
        let terrain = cells.clone().filter(|&c| c != ' ' && !c.is_alphabetic()).count();
        is_remark(line) && terrain > 1 && Some(cells.count()) >= width
    };
    if let Some(line) = lines[..first].iter().chain(&lines[last + 1..]).find(begins_as_a_row) {
        return Err(line.error("this row has words beside it; move them to a line of their own"));
    }
    let has_dots = lines[first..=last].iter().any(|line| line.text.contains('.'));
    let is_open_row = |line: &Line| {
        !has_dots && Some(line.text.len()) == width && line.text.bytes().all(|byte| byte == b' ')
    };
    first -= lines[..first].iter().rev().take_while(|line| is_open_row(line)).count();
    last += lines[last + 1..].iter().take_while(|line| is_open_row(line)).count();
    Ok((&lines[..first], &lines[first..=last]))
}

fn check_size_line(above: &[Line], size: Size, options: &MazeOptions) -> Result<(), Error> {
    let mut lines = above
        .iter()
        .filter(|line| line.as_size().is_some_and(|sides| !sides.contains(&0)))
        .peekable();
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
        return Ok(without_quotes(text));
    };
    let mut fields: Vec<&str> = text.split(separator).map(str::trim).collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    if let [only] = fields[..] {
        return Ok(Cow::Borrowed(only.trim_matches(['"', '\''])));
    }
    let cells = fields.iter().map(|field| match field.trim_matches(['"', '\'']) {
        "" => Ok(" "),
        cell if cell.chars().count() == 1 => Ok(cell),
        _ => Err(unknown_in(line, separator)),
    });
    cells.collect::<Result<String, Error>>().map(Cow::Owned)
}

/// What the quotes hold in `"#.#"`, or in NumPy's `'#' '.' '#'`.
fn without_quotes(text: &str) -> Cow<'_, str> {
    let Some(quote @ ('"' | '\'')) = text.trim_start().chars().next() else { return text.into() };
    let pieces = || text.split(quote);
    match pieces().step_by(2).all(|between| between.trim().is_empty()) {
        true => pieces().skip(1).step_by(2).collect(),
        false => text.into(),
    }
}
