//! The numbers of a stream of text, a block at a time.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use gridways_core::internal::ErrorExt;
use gridways_core::internal::text::{bare_words, before_comment, refuse_error_value};
use gridways_tiles::internal::{is_title, not_a_tile, tile};

use super::digits::{PADDING, parse_plain};
use crate::format::TextOptions;
use crate::format::text::{blank_lines, decode, not_text};
use crate::{Error, ErrorCode};

/// A block and its numbers stay in the second-level cache.
const BLOCK: usize = 1 << 16;
/// A longer line is cut between two numbers.
const MAX_LINE_LENGTH: usize = 1 << 18;

pub(super) struct Numbers<R> {
    reader: R,
    buffer: Vec<u8>,
    has_ended: bool,
    options: TextOptions,
    /// Set if the first bytes show UTF-16. Otherwise each block has its own default encoding.
    utf16: Option<&'static Encoding>,
    /// The encoding of `block`, before it was decoded.
    encoding: &'static Encoding,
    /// Bytes after the last whole line.
    unparsed: Vec<u8>,
    /// The text of `numbers`, and how many lines came before it.
    block: Vec<u8>,
    lines_before: usize,
    numbers: Vec<u32>,
    taken: usize,
    any_number: bool,
    /// What is wrong just after `numbers`.
    fault: Option<Error>,
}

impl<R: Read> Numbers<R> {
    pub(super) fn new(reader: R, options: TextOptions) -> Self {
        Self {
            reader,
            buffer: vec![0; BLOCK],
            has_ended: false,
            options,
            utf16: None,
            encoding: UTF_8,
            unparsed: Vec::new(),
            block: Vec::new(),
            lines_before: 0,
            numbers: Vec::new(),
            taken: 0,
            any_number: false,
            fault: None,
        }
    }

    /// How many can be taken without reading.
    pub(super) fn in_hand(&self) -> usize {
        self.numbers.len() - self.taken
    }

    /// From one to `most` numbers, or none at the end of the input.
    pub(super) fn take(&mut self, most: usize) -> Result<&[u32], Error> {
        while self.in_hand() == 0 && self.next_block()? {}
        let start = self.taken;
        self.taken += most.min(self.in_hand());
        Ok(&self.numbers[start..self.taken])
    }

    /// The line of the number taken `back` numbers before the last, or the nearest line that is
    /// still known. O(block).
    pub(super) fn line(&self, back: usize) -> usize {
        let wanted = self.taken.saturating_sub(back).max(1);
        let (mut seen, mut found) = (0, 0);
        let _ = parse_lines(&self.block, true, |line, _| {
            seen += 1;
            if seen <= wanted {
                found = line;
            }
        });
        self.lines_before + found.max(1)
    }

    fn next_block(&mut self) -> Result<bool, Error> {
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        let end = self.read_lines()?;
        if end == 0 {
            return Ok(false);
        }
        self.lines_before += line_ends(&self.block);
        std::mem::swap(&mut self.block, &mut self.unparsed);
        self.unparsed.clear();
        self.unparsed.extend(self.block.drain(end..));
        self.numbers.clear();
        self.taken = 0;
        let skipped = self.options.skip_lines.saturating_sub(self.lines_before);
        self.block.extend([b' '; PADDING]);
        if skipped > 0 || self.utf16.is_some() || !parse_plain(&self.block, &mut self.numbers) {
            self.numbers.clear();
            let tail = self.decode_block(skipped)?;
            let parsed =
                parse_lines(&self.block, !self.any_number, |_, tile| self.numbers.push(tile));
            let fault = parsed.err().or(tail.map(|error| (error, line_ends(&self.block) + 1)));
            self.fault = fault.map(|(error, line)| {
                self.options.doubt(self.encoding, error).at_line(self.lines_before + line)
            });
        }
        self.any_number |= !self.numbers.is_empty();
        Ok(true)
    }

    /// Replaces the block by its text. The lines before a zero byte still count, since a crash
    /// leaves such bytes at the end of a file: the error for those is returned.
    fn decode_block(&mut self, skipped: usize) -> Result<Option<Error>, Error> {
        let bytes = &self.block[..self.block.len() - PADDING];
        let zero = bytes.iter().position(|&byte| byte == 0).filter(|_| self.utf16.is_none());
        let last_end = |zero| bytes[..zero].iter().rposition(|&byte| byte == b'\n');
        let (sound, rest) =
            bytes.split_at(zero.and_then(last_end).map_or(bytes.len(), |end| end + 1));
        self.encoding = self.utf16.map_or_else(|| self.options.encoding_of(sound), Ok)?;
        let text =
            decode(sound, self.encoding).map_err(|error| error.at_line(self.lines_before + 1))?;
        let (text, tail) =
            (blank_lines(text, skipped).into_owned(), (!rest.is_empty()).then(|| not_text(rest)));
        self.block = text.into_bytes();
        Ok(tail)
    }

    /// Reads until some lines are whole, and says where they end.
    fn read_lines(&mut self) -> Result<usize, Error> {
        while !self.has_ended {
            let old = self.unparsed.len();
            match self.reader.read(&mut self.buffer) {
                Ok(count) => {
                    self.unparsed.extend(&self.buffer[..count]);
                    self.has_ended = count == 0;
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => {
                    return Err(Error::new(
                        ErrorCode::Io,
                        format!("cannot read on: {}; check the file", cause.kind()),
                    ));
                }
            }
            // It takes two bytes to tell UTF-16.
            if self.block.is_empty() && self.lines_before == 0 && old < 2 {
                let encoding = self.options.encoding_of(&self.unparsed)?;
                self.utf16 = [UTF_16LE, UTF_16BE].into_iter().find(|&wide| wide == encoding);
            }
            let ends: &[u8] =
                if self.unparsed.len() > MAX_LINE_LENGTH { b"\n \t\r,;" } else { b"\n" };
            if let Some(end) = self.after_last(ends, if ends.len() == 1 { old & !1 } else { 0 }) {
                return Ok(end);
            } else if ends.len() > 1 {
                break;
            }
        }
        Ok(self.unparsed.len())
    }

    /// The place after the last of these `characters` in the unparsed bytes, `from` an even place on.
    fn after_last(&self, characters: &[u8], from: usize) -> Option<usize> {
        let bytes = &self.unparsed[from..];
        let Some(utf16) = self.utf16 else {
            return bytes
                .iter()
                .rposition(|byte| characters.contains(byte))
                .map(|at| from + at + 1);
        };
        let low = usize::from(utf16 == UTF_16BE);
        let is_wanted = |unit: &[u8; 2]| unit[1 - low] == 0 && characters.contains(&unit[low]);
        bytes.as_chunks().0.iter().rposition(is_wanted).map(|at| from + 2 * at + 2)
    }
}

fn line_ends(text: &[u8]) -> usize {
    match count_of(b'\n', text) {
        0 => count_of(b'\r', text),
        lines => lines,
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn count_of(wanted: u8, text: &[u8]) -> usize {
    // Sums of bytes vectorise eight times as wide as sums of words.
    let (parts, rest) = text.as_chunks::<128>();
    let mut count = rest.iter().filter(|&&byte| byte == wanted).count();
    for part in parts {
        let mut in_part = 0u8;
        for &byte in part {
            in_part += u8::from(byte == wanted);
        }
        count += usize::from(in_part);
    }
    count
}

/// The plain twin of [`parse_plain`], which also takes comments and `_`.
/// It hands over each number with its line.
fn parse_lines(
    block: &[u8],
    mut titles: bool,
    mut take: impl FnMut(usize, u32),
) -> Result<(), (Error, usize)> {
    for (number, line) in (1..).zip(String::from_utf8_lossy(block).lines()) {
        let line = before_comment(line);
        refuse_error_value(line).map_err(|error| (error, number))?;
        if titles && is_title(line) {
            continue;
        }
        for word in line.split('/').flat_map(bare_words) {
            take(number, tile(word).ok_or_else(|| (not_a_tile(word), number))?);
            titles = false;
        }
    }
    Ok(())
}
