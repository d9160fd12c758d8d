//! A puzzle position that has been validated.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gridways_core::internal::{ErrorExt, SizeExt};

use super::permutation::is_odd_permutation;
use crate::{Error, Move, Size};

/// Tiles 1 to n-1 and the blank, 0, each once, on at most 4,096 rows and columns.
///
/// A board made by [`with_repeats`](Self::with_repeats) may also repeat tiles, or hold
/// [`ANY`](Self::ANY). As a goal, such a board is called a *partial goal*.
///
/// Its text form is the rows, separated by `/`. Parsing also accepts `_` for the blank, one row on
/// each line, nested arrays, and a flat list of tiles for a square board.
///
/// A board remembers the goal that its input gave it, and the verbs use that goal: see
/// [`goal`](Self::goal). Two boards are equal if their positions are, whatever their goals.
///
/// ```
/// let board: gridways_tiles::Board = "[[1, 2, 3], [4, _, 5]]".parse()?;
/// assert_eq!(board.to_string(), "1 2 3/4 0 5");
/// # Ok::<(), gridways_tiles::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    size: Size,
    tiles: Vec<u32>,
    /// The number of cells, if this is a partial goal with no blank.
    blank: usize,
    /// `None` unless the tiles are a permutation.
    is_odd: Option<bool>,
    pub(crate) stated_goal: Option<Arc<StatedGoal>>,
}

/// What a board's input says about its goal.
#[derive(Debug)]
pub(crate) enum StatedGoal {
    /// The input gives the goal.
    Board(Board),
    /// The input has the first line of the 42 school's files, whose goal is the snail.
    MaybeSnail,
    /// The input has this title, which mentions a goal but does not say which.
    Mentioned(String),
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.blank == other.blank && self.tiles == other.tiles
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, &self.tiles).hash(state);
    }
}

impl Board {
    /// The tile `*`. In a goal, it stands for any tile or the blank. On a board to be solved, it is
    /// a tile that only a `*` of the goal accepts.
    pub const ANY: u32 = u32::MAX;
    const MAX_SIDE: u64 = 4096;

    /// A board from its tiles in reading order. The error names any repeated or missing tile.
    /// O(cells).
    pub fn new(size: Size, tiles: Vec<u32>) -> Result<Self, Error> {
        Self::located(size, tiles).map_err(|(error, _)| error)
    }

    /// As [`new`](Self::new), but tiles may be repeated, or be [`ANY`](Self::ANY). There is one
    /// blank, which a goal with `ANY` may leave out. The verbs take such a board only together with
    /// a partial goal. O(cells).
    ///
    /// ```
    /// use gridways_tiles::{Board, Size};
    ///
    /// let goal = Board::with_repeats(Size::new(2, 2), vec![1, 1, Board::ANY, Board::ANY])?;
    /// assert_eq!(goal.to_string(), "1 1/* *");
    /// # Ok::<(), gridways_tiles::Error>(())
    /// ```
    pub fn with_repeats(size: Size, tiles: Vec<u32>) -> Result<Self, Error> {
        Self::located_with_repeats(size, tiles).map_err(|(error, _)| error)
    }

    /// As [`with_repeats`](Self::with_repeats), but an error comes with the place of the wrong tile.
    pub(crate) fn located_with_repeats(
        size: Size,
        tiles: Vec<u32>,
    ) -> Result<Self, (Error, usize)> {
        let cells = check_length(size, &tiles).map_err(|error| (error, 0))?;
        let mut blanks = (0..cells).filter(|&place| tiles[place] == 0);
        let blank = blanks.next();
        let fault = |message: String, place| Err((Error::invalid(message), place));
        let is_too_large = |&tile: &u32| tile != Self::ANY && tile as usize >= cells;
        if let Some(place) = tiles.iter().position(is_too_large) {
            let (tile, cell, most) = (tiles[place], size.cell(place), cells - 1);
            let advice = format!("number the tiles of a {size} board from 1 to at most {most}");
            return fault(format!("tile {tile}, at {cell}, is too large; {advice}"), place);
        } else if let Some((first, second)) = blank.zip(blanks.next()) {
            let (one, other) = (size.cell(first), size.cell(second));
            return fault(format!("the blank is repeated, at {one} and {other}; keep one"), second);
        } else if blank.is_none() && !tiles.contains(&Self::ANY) {
            return fault("the blank is missing; write 0 for it".into(), 0);
        }
        let (blank, is_odd) = (blank.unwrap_or(cells), is_odd_permutation(&tiles));
        Ok(Self { size, tiles, blank, is_odd, stated_goal: None })
    }

    /// A square board from its tiles in reading order. O(cells).
    pub fn square(tiles: Vec<u32>) -> Result<Self, Error> {
        Self::new(Self::square_size(tiles.len())?, tiles)
    }

    /// A board from its rows, as [`rows`](Self::rows) gives them. O(cells).
    pub fn from_rows(rows: &[impl AsRef<[u32]>]) -> Result<Self, Error> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(ragged) = rows.iter().position(|row| row.as_ref().len() != width) {
            return Err(Error::invalid(format!(
                "row {ragged} has {} cells, the rows before it have {width}; make them equal",
                rows[ragged].as_ref().len()
            )));
        }
        let size = Self::checked_size(rows.len() as u64, width as u64)?;
        Self::new(size, rows.iter().flat_map(|row| row.as_ref()).copied().collect())
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order; 0 is the blank.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The rows from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.tiles.chunks_exact(self.size.cols as usize)
    }

    /// The parity of the permutation: whether sorting the tiles, with the blank as 0, takes an odd
    /// number of swaps.
    pub(crate) fn is_odd(&self) -> bool {
        self.is_odd == Some(true)
    }

    /// Whether it holds every tile once, and so has no repeated tile and no `*`.
    pub fn is_permutation(&self) -> bool {
        self.is_odd.is_some()
    }

    /// The place of the blank. `None` for a partial goal that leaves it to a `*`.
    pub(crate) fn fixed_blank(&self) -> Option<usize> {
        Some(self.blank).filter(|&blank| blank < self.tiles.len())
    }

    /// The place of each tile of a permutation.
    pub(crate) fn places(&self) -> Vec<u32> {
        let mut places = vec![0; self.tiles.len()];
        for (place, &tile) in self.tiles.iter().enumerate() {
            places[tile as usize] = place as u32;
        }
        places
    }

    /// Whether it is a single row or column, where tiles cannot pass each other.
    pub(crate) fn is_line(&self) -> bool {
        self.size.rows == 1 || self.size.cols == 1
    }

    /// Moves the blank one step. Returns `false`, and changes nothing, if that would leave the
    /// board. O(1).
    #[inline]
    pub fn slide(&mut self, direction: Move) -> bool {
        let next = self.fixed_blank().and_then(|blank| direction.neighbour(self.size, blank));
        let Some(next) = next else { return false };
        self.tiles.swap(self.blank, next);
        (self.blank, self.is_odd) = (next, self.is_odd.map(|is_odd| !is_odd));
        true
    }
}

/// What the other gridways crates need of [`Board`], and users do not.
pub trait BoardExt: Sized {
    /// The place of the blank in reading order.
    fn blank(&self) -> usize;

    /// As [`Board::new`], but an error comes with the place of the wrong tile.
    fn located(size: Size, tiles: Vec<u32>) -> Result<Self, (Error, usize)>;

    /// The tiles in reading order, without a copy.
    fn into_tiles(self) -> Vec<u32>;

    /// Validates a puzzle's size: 1 to 4,096 rows and columns.
    fn checked_size(rows: u64, cols: u64) -> Result<Size, Error>;

    /// The size of the square board with this many cells. It is an error if `cells` is not a square
    /// number.
    fn square_size(cells: usize) -> Result<Size, Error>;
}

impl BoardExt for Board {
    #[inline]
    fn blank(&self) -> usize {
        self.blank
    }

    fn located(size: Size, tiles: Vec<u32>) -> Result<Self, (Error, usize)> {
        check_length(size, &tiles).map_err(|error| (error, 0))?;
        let is_odd = is_odd_permutation(&tiles);
        if is_odd.is_none() {
            return Err(wrong_tile(size, &tiles));
        }
        // No early exit inside a block, so that it vectorises.
        let has_no_blank =
            |block: &&[u32; 64]| block.iter().fold(true, |no, &tile| no & (tile != 0));
        let passed = 64 * tiles.as_chunks().0.iter().take_while(has_no_blank).count();
        let blank = passed + tiles[passed..].iter().take_while(|&&tile| tile != 0).count();
        Ok(Self { size, tiles, blank, is_odd, stated_goal: None })
    }

    #[inline]
    fn into_tiles(self) -> Vec<u32> {
        self.tiles
    }

    fn checked_size(rows: u64, cols: u64) -> Result<Size, Error> {
        if rows.max(cols) > Self::MAX_SIDE {
            return Err(Error::too_large(format!(
                "a {rows}x{cols} puzzle is past the limit of {} on a side; use a smaller one",
                Self::MAX_SIDE
            )));
        }
        Size::checked(rows, cols)
    }

    fn square_size(cells: usize) -> Result<Size, Error> {
        let side = cells.isqrt();
        if side * side != cells {
            return Err(Error::invalid(format!(
                "a flat list is a square board, and {cells} cells make no square; write 0 for \
                 the blank, and end each row with /, as in '1 2 3/4 5 0' or '1 0 2/'"
            )));
        }
        Self::checked_size(side as u64, side as u64)
    }
}

/// Checks that `size` is valid and that there is a tile for each cell. Returns their number.
#[inline]
fn check_length(size: Size, tiles: &[u32]) -> Result<usize, Error> {
    let cells = Board::checked_size(size.rows.into(), size.cols.into())?.cells();
    if tiles.len() == cells {
        return Ok(cells);
    }
    Err(Error::invalid(format!(
        "a {size} board has {cells} cells, and this one has {}; list each tile once, and 0 for \
         the blank",
        tiles.len()
    )))
}

/// The error for an invalid list of tiles, and the place of the first tile that is repeated or too
/// large. The message also names the missing tiles.
#[cold]
pub(super) fn wrong_tile(size: Size, tiles: &[u32]) -> (Error, usize) {
    const MAX_NAMED: usize = 4;
    let name = |tile: usize| if tile == 0 { "the blank".into() } else { format!("tile {tile}") };
    let mut present = vec![false; tiles.len()];
    let mut place = usize::MAX;
    for (at, &tile) in tiles.iter().enumerate() {
        match present.get_mut(tile as usize) {
            Some(present) if !*present => *present = true,
            _ => place = place.min(at),
        }
    }
    let mut absent = (0..tiles.len()).filter(|&tile| !present[tile]);
    let named: Vec<String> = absent.by_ref().take(MAX_NAMED).map(name).collect();
    let missing = match (named.as_slice(), absent.count()) {
        ([only], _) => format!("{only} is"),
        ([others @ .., last], 0) => format!("{} and {last} are", others.join(", ")),
        (_, more) => format!("{} and {more} more are", named.join(", ")),
    };
    let (tile, cell) = (name(tiles[place] as usize), size.cell(place));
    let fault = match tiles[..place].iter().position(|&other| other == tiles[place]) {
        Some(first) => format!("{tile} is repeated, at {} and {cell},", size.cell(first)),
        None if tiles[place] == Board::ANY => format!("there is a * at {cell},"),
        None => format!("{tile}, at {cell}, is too large,"),
    };
    let error = Error::invalid(format!(
        "{fault} and {missing} missing; a {size} board holds 0 (the blank) to {} once each",
        tiles.len() - 1
    ));
    (error, place)
}

/// A tile as it is written: its number, or `*`.
pub struct Label(pub u32);

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == Board::ANY {
            write!(f, "{:>1$}", "*", f.width().unwrap_or(0))
        } else {
            self.0.fmt(f)
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Label {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0 == Board::ANY { to.serialize_str("*") } else { to.serialize_u32(self.0) }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, row) in self.rows().enumerate() {
            write!(f, "{}{}", if number == 0 { "" } else { "/" }, Label(row[0]))?;
            row[1..].iter().try_for_each(|&tile| write!(f, " {}", Label(tile)))?;
        }
        // Without its slash, a single row would be read back as a square.
        if self.size.rows == 1 { f.write_str("/") } else { Ok(()) }
    }
}

/// A list of rows, in which [`Board::ANY`] is the string `*`.
#[cfg(feature = "serde")]
impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_permutation() {
            return serializer.collect_seq(self.rows());
        }
        let labels = |row: &[u32]| row.iter().copied().map(Label).collect::<Vec<_>>();
        serializer.collect_seq(self.rows().map(labels))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_tiles_are_named() {
        for (tiles, words) in [
            (vec![1, 2, 2, 0], "tile 2 is repeated, at 0,1 and 1,0, and tile 3 is missing"),
            (vec![1, 2, 3, 4], "tile 4, at 1,1, is too large, and the blank is missing"),
            (vec![0, 0, 0, 1], "the blank is repeated, at 0,0 and 0,1, and tile 2 and tile 3 are"),
            (vec![7; 9], "the blank, tile 1, tile 2, tile 3 and 4 more are missing"),
        ] {
            let message = Board::square(tiles).unwrap_err().to_string();
            assert!(message.contains(words), "{message}");
        }
    }

    #[test]
    fn rows_must_be_equal() {
        assert_eq!(Board::from_rows(&[[1, 2, 3], [4, 0, 5]]), "1 2 3/4 0 5".parse());
        let ragged = Board::from_rows(&[vec![1, 2], vec![3], vec![4, 0, 5]]).unwrap_err();
        assert!(ragged.to_string().starts_with("row 1 has 1 cells"));
    }

    #[test]
    fn sizes_are_limited() {
        let line = |cols| Board::new(Size::new(1, cols), (0..cols).collect());
        assert!(line(4096).is_ok());
        assert!(line(4097).unwrap_err().code().is_limit());
        assert_eq!(line(0).unwrap_err().code(), crate::ErrorCode::InvalidValue);
        assert!(Board::new(Size::new(2, 2), vec![0, 1, 2]).is_err());
    }
}
