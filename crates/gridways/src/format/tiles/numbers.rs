//! The numbers of a stream of text, a block at a time.

use std::io::{self, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use gridways_core::internal::ErrorExt;
use gridways_core::internal::text::{bare_words, before_comment, refuse_error_value};
use gridways_tiles::internal::{is_title, not_a_tile, tile};

use super::digits::{PADDING, parse_plain};
use crate::format::normalise::normalise;
use crate::format::text::TextOptions;
use crate::format::text::{advise_encoding, blank_lines, not_text};
use crate::{Error, ErrorCode};

/// The bytes read at a time. At 64 KiB, a block and its numbers stay in the second-level cache.
const BLOCK: usize = 1 << 16;
/// A longer line is cut between two numbers.
const MAX_LINE_LENGTH: usize = 1 << 18;

pub(super) struct Numbers<R> {
    /// The input, decoded to UTF-8.
    reader: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    has_ended: bool,
    skip_lines: usize,
    /// Bytes after the last whole line.
    unparsed: Vec<u8>,
    /// The text of `numbers`, and how many lines came before it.
    block: Vec<u8>,
    lines_before: usize,
    numbers: Vec<u32>,
    taken: usize,
    any_number: bool,
    /// The error to report once all of `numbers` has been taken.
    fault: Option<Error>,
}

impl<R: Read> Numbers<R> {
    pub(super) fn new(reader: R, options: TextOptions) -> Self {
        let encoding = options.named_encoding();
        let reader = DecodeReaderBytesBuilder::new()
            .encoding(encoding.clone().ok().filter(|&encoding| encoding != UTF_8))
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(reader);
        Self {
            reader,
            buffer: vec![0; BLOCK],
            has_ended: false,
            skip_lines: options.skip_lines,
            unparsed: Vec::new(),
            block: Vec::new(),
            lines_before: 0,
            numbers: Vec::new(),
            taken: 0,
            any_number: false,
            fault: encoding.err(),
        }
    }

    /// How many numbers can be taken without reading more input.
    pub(super) fn buffered(&self) -> usize {
        self.numbers.len() - self.taken
    }

    /// From one to `most` numbers, or none at the end of the input.
    pub(super) fn take(&mut self, most: usize) -> Result<&[u32], Error> {
        while self.buffered() == 0 && self.next_block()? {}
        let start = self.taken;
        self.taken += most.min(self.buffered());
        Ok(&self.numbers[start..self.taken])
    }

    /// The line of the number taken `back` numbers before the last, or the nearest line that is
    /// still known. O(block).
    pub(super) fn line(&self, back: usize) -> usize {
        let wanted = self.taken.saturating_sub(back).max(1);
        let (mut seen, mut found) = (0, 0);
        // A block of plain digits was not normalised, and its lines may end in a lone `\r`.
        let text = String::from_utf8_lossy(&self.block);
        let _ = parse_lines(normalise(&text).as_bytes(), true, |line, _| {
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
        let skipped = self.skip_lines.saturating_sub(self.lines_before);
        self.block.extend([b' '; PADDING]);
        if skipped > 0 || !parse_plain(&self.block, &mut self.numbers) {
            self.numbers.clear();
            let tail = self.normalise_block(skipped);
            let parsed =
                parse_lines(&self.block, !self.any_number, |_, tile| self.numbers.push(tile));
            let fault = parsed.err().or(tail.map(|error| (error, line_ends(&self.block) + 1)));
            self.fault = fault.map(|(error, line)| {
                advise_encoding(error, &String::from_utf8_lossy(&self.block))
                    .at_line(self.lines_before + line)
            });
        }
        self.any_number |= !self.numbers.is_empty();
        Ok(true)
    }

    /// Replaces the block by its normalised text. If it has a zero byte, as a file may after a
    /// crash, only the lines before that byte are kept, and the error for the rest is returned.
    fn normalise_block(&mut self, skipped: usize) -> Option<Error> {
        let bytes = &self.block[..self.block.len() - PADDING];
        let line_start =
            |at| bytes[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let zero = bytes.iter().position(|&byte| byte == 0);
        let (sound, rest) = bytes.split_at(zero.map_or(bytes.len(), line_start));
        let tail = zero.map(|_| not_text(rest));
        let text = String::from_utf8_lossy(sound);
        self.block = blank_lines(normalise(&text), skipped).into_owned().into_bytes();
        tail
    }

    /// Reads until `unparsed` holds at least one whole line, and returns the offset after the last.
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
            let ends: &[u8] =
                if self.unparsed.len() > MAX_LINE_LENGTH { b"\n \t\r,;" } else { b"\n" };
            let from = if ends.len() == 1 { old } else { 0 };
            if let Some(end) = self.unparsed[from..].iter().rposition(|byte| ends.contains(byte)) {
                return Ok(from + end + 1);
            } else if ends.len() > 1 {
                break;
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

/// The general counterpart of [`parse_plain`]: it also accepts comments and `_`, and titles if
/// `titles` is set. It calls `take` with each number's line and value.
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
