//! A family of boards that differ only in their length, written `4x1..7` or `4xN`.

use gridways_core::internal::{ErrorExt, SizeExt, excerpt};

use crate::internal::PlaceExt;
use crate::{Error, Place, Point, Question, Size};

/// Boards of one width and of several lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Strip {
    pub(crate) width: u32,
    /// Whether the length is the number of rows, and not of columns.
    pub(crate) grows_down: bool,
    /// The least length.
    pub(crate) first: u32,
    /// The greatest length. `None` for `N`, which stands for every length.
    pub(crate) last: Option<u32>,
}

impl Strip {
    /// `None` if neither side of `text` is a range or `N`.
    pub(super) fn parse(text: &str) -> Option<Result<Self, Error>> {
        let (rows, cols) = text.split_once(['x', 'X', '×', '*'])?;
        let varies = |side: &str| side.trim().eq_ignore_ascii_case("n") || side.contains("..");
        let (width, lengths) = if varies(rows) { (cols, rows) } else { (rows, cols) };
        let is_plausible = |c: char| c.is_ascii_digit() || "nN._ ".contains(c);
        if !varies(lengths) || !rows.chars().chain(cols.chars()).all(is_plausible) {
            return None;
        }
        let malformed = || {
            Error::invalid(format!(
                "'{}' is not a range of boards; give one side a number and the other a range \
                 from low to high, or N, such as 4x1..7 or 4xN",
                excerpt(text)
            ))
        };
        let number = |side: &str| {
            let number = side.trim().replace('_', "").parse::<u32>().ok();
            number.filter(|&number| number > 0).ok_or_else(malformed)
        };
        let strip = || {
            let (first, last) = match lengths.split_once("..") {
                Some((first, last)) => (number(first)?, Some(number(last)?)),
                None => (1, None),
            };
            let strip = Self { width: number(width)?, grows_down: varies(rows), first, last };
            strip.size(last.unwrap_or(first).into())?;
            if last.is_some_and(|last| last < first) { Err(malformed()) } else { Ok(strip) }
        };
        Some(strip())
    }

    /// The board of this length.
    pub(crate) fn size(self, length: u64) -> Result<Size, Error> {
        let width = self.width.into();
        if self.grows_down { Size::checked(length, width) } else { Size::checked(width, length) }
    }

    /// The coordinate of `point` along the strip, and its coordinate across it.
    pub(crate) fn along_and_across(self, Point { row, col }: Point) -> (i64, i64) {
        if self.grows_down { (row, col) } else { (col, row) }
    }

    /// This strip as the user would write it, with `lengths` for its long side.
    pub(crate) fn spelled(self, lengths: &str) -> String {
        let width = self.width;
        if self.grows_down { format!("{lengths}x{width}") } else { format!("{width}x{lengths}") }
    }
}

/// A question about the boards of a [`Strip`].
pub(crate) struct Boards<'a> {
    question: &'a Question,
    pub(crate) strip: Strip,
}

impl<'a> Boards<'a> {
    /// `None` if the question is about one board.
    pub(crate) fn of(question: &'a Question) -> Option<Self> {
        Some(Self { question, strip: question.strip()? })
    }

    /// The question on the longest board. With no longest, it is on a board that is long enough for
    /// all the cells that it names. Validating it validates the question.
    pub(crate) fn representative(&self) -> Result<Question, Error> {
        let (near, far) = self.slices_with_places();
        let length = self.strip.last.map_or((near + far + 1) as u64, u64::from);
        Ok(self.question.clone().board(self.strip.size(length)?))
    }

    /// The question on the board of this length, without the blocked cells that it lacks.
    pub(crate) fn of_length(&self, length: u64) -> Result<Question, Error> {
        let size = self.strip.size(length)?;
        let start = self.question.from.unwrap_or(self.question.default_start());
        let mut question = self.question.clone().board(size).from(start);
        question.blocks.retain(|&block| is_on(block, size));
        Ok(question)
    }

    /// Whether the board of this length has the start and the target.
    pub(crate) fn has_ends(&self, length: u64) -> Result<bool, Error> {
        let (size, mut ends) =
            (self.strip.size(length)?, self.question.from.iter().chain(&self.question.to));
        Ok(ends.all(|&end| end == Place::Any || is_on(end, size)))
    }

    /// How many lines across the strip it takes to cover the named cells: those that are counted
    /// from the strip's beginning, and those that are counted from its far end.
    pub(crate) fn slices_with_places(&self) -> (i64, i64) {
        let (mut near, mut far) = (0, 0);
        for place in self.question.places().chain([self.question.default_start()]) {
            match place {
                Place::Cell(point) => {
                    near = near.max(self.strip.along_and_across(point).0.min(1 << 32) + 1)
                }
                Place::Square { rank, .. } if self.strip.grows_down => {
                    far = far.max(i64::from(rank) + 1)
                }
                Place::Square { file, .. } => near = near.max(i64::from(file) + 1),
                Place::Last => far = far.max(1),
                Place::Any | Place::Each => {}
            }
        }
        (near, far)
    }

    /// Whether the far end of each board is joined to its beginning.
    pub(crate) fn joins_ends(&self) -> bool {
        let grows_down = self.strip.grows_down;
        self.question
            .wrap
            .is_some_and(|it| if grows_down { it.joins_rows() } else { it.joins_cols() })
    }
}

fn is_on(place: Place, size: Size) -> bool {
    place.cell_on(size).is_some_and(|cell| size.contains(cell))
}

#[cfg(test)]
#[test]
fn strips_are_read() {
    let read = |text| Strip::parse(text).map(Result::ok);
    let strip = Strip { width: 4, grows_down: false, first: 2, last: Some(1000) };
    assert_eq!(read(" 4 x 2..1_000"), Some(Some(strip)));
    assert_eq!(read("nX4"), Some(Some(Strip { grows_down: true, first: 1, last: None, ..strip })));
    for text in ["NxN", "1..3x1..3", "4x7..1", "4x0..7", "4x1..", "4x..7", "0xN", "9x1..999999999"]
    {
        assert_eq!(read(text), Some(None), "{text}");
    }
    for text in ["4x7", "1..7", "../box", "../x.txt"] {
        assert_eq!(read(text), None, "{text}");
    }
}
