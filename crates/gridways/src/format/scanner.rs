//! A fast scanner for the exact forms in which programs write grids and paths. On data sets in
//! those forms, the general readers are ten times slower.

use crate::Cell;

/// Every method skips the spaces before what it reads, and returns `None` if the text does not
/// match.
pub(super) struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub(super) fn rest(&self) -> &'a str {
        self.text[self.at..].trim_start_matches(' ')
    }

    /// The next byte, if it is ASCII.
    #[inline]
    pub(super) fn next(&mut self) -> Option<u8> {
        loop {
            let byte = *self.text.as_bytes().get(self.at).filter(|byte| byte.is_ascii())?;
            self.at += 1;
            if byte != b' ' {
                return Some(byte);
            }
        }
    }

    #[inline]
    pub(super) fn expect(&mut self, byte: u8) -> Option<()> {
        (self.next()? == byte).then_some(())
    }

    /// `[item, item]`, with at least one item.
    #[inline]
    pub(super) fn list(&mut self, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.expect(b'[')?;
        loop {
            item(self)?;
            match self.next()? {
                b',' => {}
                last => return (last == b']').then_some(()),
            }
        }
    }

    /// `ROW,COL`.
    #[inline]
    pub(super) fn cell(&mut self) -> Option<Cell> {
        let row = self.number()?;
        self.expect(b',')?;
        Some(Cell::new(row, self.number()?))
    }

    /// A whole number below 10^9, with no leading zero.
    #[inline]
    fn number(&mut self) -> Option<u32> {
        let mut number = char::from(self.next()?).to_digit(10)?;
        while let Some(&digit @ b'0'..=b'9') = self.text.as_bytes().get(self.at) {
            if !(1..100_000_000).contains(&number) {
                return None;
            }
            (number, self.at) = (10 * number + u32::from(digit - b'0'), self.at + 1);
        }
        Some(number)
    }
}
