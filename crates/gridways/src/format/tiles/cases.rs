//! A contest's input: cases of a side, a board and a goal.

use std::collections::VecDeque;
use std::io::Read;

use gridways_core::internal::{ErrorExt, LimitsExt};
use gridways_tiles::internal::BoardExt;

use super::numbers::Numbers;
use crate::format::text::TextOptions;
use crate::tiles::Board;
use crate::{Error, Limits, Size};

/// Streams the cases of a contest's input, each the side n and then two n x n boards, for
/// [`tiles::judge`](crate::tiles::judge). O(bytes), and memory does not grow with their number.
///
/// The numbers may be split into lines in any way, but a first and a second line that each hold
/// one positive number mean that the first is the number of cases. A bad case ends the stream.
///
/// ```
/// use gridways::format::{TextOptions, read_cases};
/// use gridways::{Limits, tiles};
///
/// let input = "2\n1 0 3 2\n1 2 3 0\n".as_bytes();
/// for case in read_cases(input, &TextOptions::new(), &Limits::new()) {
///     let (board, goal) = case?;
///     assert!(tiles::judge(&board, &goal)?.reachable);
/// }
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_cases<R: Read>(reader: R, options: &TextOptions, limits: &Limits) -> Cases<R> {
    Cases {
        numbers: Numbers::new(reader, options.clone()),
        limits: limits.untimed(),
        ahead: VecDeque::new(),
        spares: Vec::new(),
        promised: None,
        case: 0,
        ended: false,
    }
}

/// The pairs of boards that [`read_cases`] reads.
pub struct Cases<R> {
    numbers: Numbers<R>,
    limits: Limits,
    /// Numbers that were read to see whether the first counts the cases.
    ahead: VecDeque<u32>,
    spares: Vec<Vec<u32>>,
    promised: Option<u64>,
    /// The case being read, counted from 1.
    case: u64,
    ended: bool,
}

impl<R: Read> Cases<R> {
    /// Whether all the input read so far is used up, so that the next case may block on more.
    pub fn is_waiting(&self) -> bool {
        self.numbers.buffered() == 0
    }

    /// Returns a case's memory, to be reused for the next case. On big boards, allocating fresh
    /// memory takes a quarter of the time.
    pub fn reuse(&mut self, (board, goal): (Board, Board)) {
        self.spares.clear();
        self.spares.extend([board.into_tiles(), goal.into_tiles()]);
    }

    fn look_for_a_count(&mut self) -> Result<(), Error> {
        let mut lines = Vec::new();
        while lines.len() < 3
            && let Some(&number) = self.numbers.take(1)?.first()
        {
            self.ahead.push_back(number);
            lines.push(self.numbers.line(0));
        }
        let each_alone = lines.len() >= 2 && lines.is_sorted_by(|a, b| a < b);
        if each_alone && self.ahead[0] > 0 && self.ahead[1] > 0 {
            self.promised = self.ahead.pop_front().map(u64::from);
        }
        Ok(())
    }

    fn number(&mut self) -> Result<Option<u32>, Error> {
        match self.ahead.pop_front() {
            None => Ok(self.numbers.take(1)?.first().copied()),
            number => Ok(number),
        }
    }

    fn case(&mut self) -> Result<Option<(Board, Board)>, Error> {
        if self.case == 1 {
            self.look_for_a_count()?;
        }
        let side = match self.number()? {
            // Many contests end their input with a 0.
            Some(0) if self.number()?.is_none() => None,
            side => side,
        };
        let side = match (side, self.promised) {
            (None, Some(count)) if self.case <= count => {
                return Err(Error::unreadable(
                    "the input ends before this case; it may be cut off",
                ));
            }
            (Some(_), Some(count)) if self.case > count => {
                return Err(Error::unreadable(
                    "there are more cases than promised; fix the first line",
                ));
            }
            (None, _) => return Ok(None),
            (Some(side), _) => side.into(),
        };
        let size = Board::checked_size(side, side)?;
        self.limits.start().require(12 * size.cells() as u64, "comparing the boards")?;
        Ok(Some((self.board(size, "first")?, self.board(size, "second")?)))
    }

    fn board(&mut self, size: Size, which: &str) -> Result<Board, Error> {
        /// The most cells to reserve in advance. Beyond that, memory grows only as numbers arrive,
        /// in case the side is wrong.
        const MAX_RESERVED: usize = 1 << 20;
        let cells = size.cells();
        let mut tiles = self.spares.pop().unwrap_or_default();
        tiles.clear();
        tiles.reserve(cells.min(MAX_RESERVED));
        tiles.extend(self.ahead.drain(..cells.min(self.ahead.len())));
        while tiles.len() < cells {
            let more = self.numbers.take(cells - tiles.len())?;
            if more.is_empty() {
                return Err(Error::unreadable(format!(
                    "the input ends after {} of the {cells} cells of the {which} board; \
                     a case is n, then two boards of n x n numbers",
                    tiles.len()
                )));
            }
            tiles.extend_from_slice(more);
        }
        Board::located(size, tiles).map_err(|(error, place)| {
            let error = error.reworded(|fault| format!("in the {which} board, {fault}"));
            error.at_line(self.numbers.line(cells - 1 - place))
        })
    }

    fn explain(&self, error: Error) -> Error {
        let promise =
            self.promised.map(|count| format!(" of the {count} that the first line promises"));
        let (case, promise) = (self.case, promise.unwrap_or_default());
        error
            .reworded(|fault| format!("case {case}{promise}: {fault}"))
            .at_line(self.numbers.line(0))
    }
}

impl<R: Read> Iterator for Cases<R> {
    type Item = Result<(Board, Board), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        self.case += 1;
        let case = self.case().map_err(|error| self.explain(error)).transpose();
        self.ended = !matches!(case, Some(Ok(_)));
        case
    }
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::Random;

    use super::*;

    /// Gives `.1` bytes at a time, as a slow pipe does.
    struct Trickle<'a>(&'a [u8], u64);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            (&mut self.0).take(self.1).read(buffer)
        }
    }

    fn read(bytes: &[u8], step: u64) -> Vec<Result<(Board, Board), Error>> {
        read_cases(Trickle(bytes, step), &TextOptions::new(), &Limits::new()).collect()
    }

    fn shuffled(rows: u32, cols: u32, seed: u64) -> Board {
        let mut tiles: Vec<u32> = (0..rows * cols).collect();
        Random::new(seed).shuffle(&mut tiles);
        Board::new(Size::new(rows, cols), tiles).unwrap()
    }

    #[test]
    fn any_saving_and_any_trickle_give_the_same_cases() {
        let pair = |side| (shuffled(side, side, 1), shuffled(side, side, 2));
        let cases = [pair(3), pair(1), pair(170), pair(4)];
        let text: String =
            cases.iter().map(|(a, b)| format!("{}\n{a}\n{b}\n", a.size().rows)).collect();
        let text = text.replace('/', "\n");
        let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let savings = [
            text.clone(),
            format!("Sample input\n4\n{text}"),
            format!("\u{FEFF}# cases\n{text}0\n"),
            text.replace('\n', " "),
            text.replace('\n', "\r"),
            format!("4\n{text}").replace('\n', "\r"),
            text.replace('\n', "\r\n").replace(" 0 ", " _ "),
            text.replace(' ', "，"),
        ];
        for bytes in savings.into_iter().map(String::into_bytes).chain([utf16]) {
            for step in [7, u64::MAX] {
                assert!(read(&bytes, step) == cases.clone().map(Ok));
            }
        }
    }

    #[test]
    fn a_bad_case_is_named_after_the_good_ones() {
        for (text, words) in [
            (
                "1 0 0\n2\n1 2\n3 0\n1 1\n3 0\n",
                "line 5: case 2: in the second board, tile 1 is rep",
            ),
            ("1 0 0\n2\n1 2\n3 zero\n", "line 4: case 2: 'zero' is not a tile"),
            ("1 0 0\n2\n1 2\n3\n", "line 4: case 2: the input ends after 3 of the 4 cells"),
            ("1 0 0\n2\n1 2\n3\0\0\0", "line 4: case 2: this is binary data"),
            ("1 0 0\n2\n1\0\n", "line 3: case 2: this is binary data"),
            ("1 0 0\n99999\n", "line 2: case 2: a 99999x99999 puzzle is past the limit"),
            ("1 0 0\n0\n1 0 0\n", "case 2: a 0x0 board is empty"),
            ("2\n1\n0 0\n", "case 2 of the 2 that the first line promises: the input ends"),
            ("1\n1\n0 0\n1\n0 0\n", "more cases than promised"),
        ] {
            let [Ok(_), Err(error)] = &read(text.as_bytes(), u64::MAX)[..] else {
                panic!("{text}")
            };
            assert!(error.to_string().contains(words), "{error}");
        }
    }
}
