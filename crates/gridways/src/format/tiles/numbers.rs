//! The numbers of a stream of text, a block at a time.

use std::io::{self, Read};

use encoding_rs::Decoder;
use gridways_core::internal::ErrorExt;
use gridways_core::internal::text::refuse_error_value;
use gridways_tiles::internal::{is_title, not_a_tile, tile, without_comment, words};

use super::digits::{PADDING, parse_plain};
use crate::format::text::{decode, not_text, utf16_of};
use crate::{Error, ErrorCode};

/// A block and its numbers stay in the second-level cache.
const BLOCK: usize = 1 << 16;
/// A longer line is cut between two numbers.
const MAX_LINE_LENGTH: usize = 1 << 18;

pub(super) struct Numbers<R> {
    source: Source<R>,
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
    pub(super) fn new(reader: R) -> Self {
        Self {
            source: Source {
                reader,
                buffer: vec![0; BLOCK],
                utf16: None,
                started: false,
                ended: false,
            },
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
        self.block.extend([b' '; PADDING]);
        self.numbers.clear();
        self.taken = 0;
        if !parse_plain(&self.block, &mut self.numbers) {
            self.numbers.clear();
            let parsed =
                parse_lines(&self.block, !self.any_number, |_, tile| self.numbers.push(tile));
            self.fault = parsed.err().map(|(error, line)| error.at_line(self.lines_before + line));
        }
        self.any_number |= !self.numbers.is_empty();
        Ok(true)
    }

    /// Reads until some lines are whole, and says where they end.
    fn read_lines(&mut self) -> Result<usize, Error> {
        while !self.source.ended {
            let old = self.unparsed.len();
            self.source.read(&mut self.unparsed).map_err(|cause| {
                Error::new(
                    ErrorCode::Io,
                    format!("cannot read on: {}; check the file", cause.kind()),
                )
            })?;
            if let Some(end) = self.unparsed[old..].iter().rposition(|&byte| byte == b'\n') {
                return Ok(old + end + 1);
            }
            if self.unparsed.len() > MAX_LINE_LENGTH {
                let end = self.unparsed.iter().rposition(|byte| b" \t\r,;".contains(byte));
                return Ok(end.map_or(self.unparsed.len(), |end| end + 1));
            }
        }
        Ok(self.unparsed.len())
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

/// The plain twin of [`parse_plain`], which also takes comments, `_`, and any encoding.
/// It hands over each number with its line.
fn parse_lines(
    block: &[u8],
    mut titles: bool,
    mut take: impl FnMut(usize, u32),
) -> Result<(), (Error, usize)> {
    // The lines before a zero byte still count: a crash leaves such bytes at the end of a file.
    let zero = block.iter().position(|&byte| byte == 0);
    let last_end = |zero| block[..zero].iter().rposition(|&byte| byte == b'\n');
    let (sound, rest) = block.split_at(zero.and_then(last_end).map_or(block.len(), |end| end + 1));
    let text = decode(sound).map_err(|error| (error, 1))?;
    for (number, line) in (1..).zip(text.lines()) {
        let line = without_comment(line);
        refuse_error_value(line).map_err(|error| (error, number))?;
        if titles && is_title(line) {
            continue;
        }
        for word in line.split(['/', '[', ']']).flat_map(words) {
            take(number, tile(word).ok_or_else(|| (not_a_tile(word), number))?);
            titles = false;
        }
    }
    match rest {
        [] => Ok(()),
        _ => Err((not_text(rest), line_ends(sound) + 1)),
    }
}

/// A reader whose UTF-16, if that is what it holds, comes out as UTF-8.
struct Source<R> {
    reader: R,
    buffer: Vec<u8>,
    utf16: Option<Decoder>,
    started: bool,
    ended: bool,
}

impl<R: Read> Source<R> {
    fn read(&mut self, text: &mut Vec<u8>) -> io::Result<()> {
        // It takes two bytes to tell the encoding.
        let least = if self.started { 1 } else { 2 };
        let mut filled = 0;
        while filled < least && !self.ended {
            match self.reader.read(&mut self.buffer[filled..]) {
                Ok(count) => (filled, self.ended) = (filled + count, count == 0),
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(cause),
            }
        }
        let bytes = &self.buffer[..filled];
        if !std::mem::replace(&mut self.started, true) {
            self.utf16 = utf16_of(bytes).map(|encoding| encoding.new_decoder());
        }
        if let Some(decoder) = &mut self.utf16 {
            let mut decoded = String::with_capacity(2 * filled + 16);
            let _ = decoder.decode_to_string(bytes, &mut decoded, self.ended);
            text.extend(decoded.as_bytes());
        } else {
            text.extend(bytes);
        }
        Ok(())
    }
}
