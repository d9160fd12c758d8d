//! From bytes as they were saved to plain text: every text reader starts here.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use gridways_core::internal::{ErrorExt, excerpt};

use super::normalise::normalise;
use super::options::option_table;
use super::options::types::{TEXT, WHOLE};
use crate::{Error, ErrorCode};

/// Stands in decoded text for bytes that are not valid in its encoding.
pub(super) const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;

/// The options for reading a text file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct TextOptions {
    pub(super) encoding: Option<String>,
    pub(super) skip_lines: usize,
}

option_table! {
    /// How a text file is saved.
    pub static TEXT_OPTIONS: TextOptions as "Text" {
        /// Pass over so many lines at the top of the file
        "skip-lines": WHOLE => |options, lines| options.skip_lines(lines.try_into().unwrap_or(usize::MAX)),
        /// The file's encoding, such as shift_jis
        "encoding": TEXT.placeholder("LABEL").default("UTF-8, or what a byte-order mark says") => TextOptions::encoding,
    }
}

impl TextOptions {
    /// The text is UTF-8, or what its byte-order mark says, and every line is read.
    pub fn new() -> Self {
        Self::default()
    }

    /// The encoding, by its WHATWG label, such as `shift_jis`.
    pub fn encoding(mut self, label: impl Into<String>) -> Self {
        self.encoding = Some(label.into());
        self
    }

    /// Skips this many lines at the top.
    pub fn skip_lines(mut self, lines: usize) -> Self {
        self.skip_lines = lines;
        self
    }

    /// The encoding that is named, or else UTF-8. A byte-order mark overrules it.
    pub(super) fn named_encoding(&self) -> Result<&'static Encoding, Error> {
        let Some(label) = &self.encoding else { return Ok(UTF_8) };
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Error::invalid(format!(
                "unknown encoding '{}'; give <<encoding>> a label such as utf-8, gbk or shift_jis",
                excerpt(label)
            ))
        })
    }

    /// The text exactly as it is, for XML and JSON, in which a name may hold any character.
    pub(super) fn decode<'a>(&self, bytes: &'a [u8]) -> Result<Cow<'a, str>, Error> {
        Ok(blank_lines(self.named_encoding()?.decode(bytes).0, self.skip_lines))
    }

    /// Decodes and [normalises](normalise) `bytes`, and hands `parse` the text after the skipped
    /// lines. Lines keep their numbers, and plain ASCII is not copied.
    ///
    /// Undecodable bytes become [`UNDECODABLE`]. That does no harm in a title or a comment. In data,
    /// `parse` refuses it like any other unknown character.
    pub(super) fn read<T>(
        &self,
        bytes: &[u8],
        parse: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (text, _, _) = self.named_encoding()?.decode(bytes);
        if text.contains('\0') {
            return Err(not_text(bytes));
        }
        let text = blank_lines(normalise(&text), self.skip_lines);
        parse(&text).map_err(|error| advise_encoding(error, &text))
    }
}

/// Adds to an error in reading `text` that undecodable bytes may be its cause, if there are any.
pub(super) fn advise_encoding(error: Error, text: &str) -> Error {
    let is_about_text = matches!(error.code(), ErrorCode::Unreadable | ErrorCode::UnknownSymbol);
    if !is_about_text || !text.contains(UNDECODABLE) {
        return error;
    }
    error.reworded(|fault| {
        format!(
            "{fault}. Some bytes of this file could not be decoded: name its encoding, \
             such as <<encoding=windows-1252>> or <<encoding=gbk>>, or save it as UTF-8"
        )
    })
}

/// `text` with its first `count` lines emptied.
pub(super) fn blank_lines(text: Cow<'_, str>, count: usize) -> Cow<'_, str> {
    let Some((last, line)) = text.match_indices('\n').map(|end| end.0).zip(1..=count).last() else {
        return if count == 0 { text } else { "".into() };
    };
    Cow::Owned("\n".repeat(line) + if line == count { &text[last + 1..] } else { "" })
}

pub(super) fn not_text(bytes: &[u8]) -> Error {
    Error::unreadable(match bytes {
        [b'P', b'K', 3, 4, ..] => {
            "this is a zip archive or a spreadsheet, not text; unpack it, or export it as CSV"
        }
        [0xD0, 0xCF, 0x11, 0xE0, ..] => "this is an Office file, not text; export it as CSV",
        [0x1F, 0x8B, ..] => "this file is compressed; unpack it first, with gunzip",
        _ => {
            "this is binary data, or UTF-16 with no byte-order mark; save it as UTF-8 text, or pass <<encoding=utf-16le>>"
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8], options: TextOptions) -> Result<String, Error> {
        options.read(bytes, |text| Ok(text.replace("\r\n", "\n")))
    }

    #[test]
    fn options_name_the_encoding_and_skip_lines() {
        let japanese = encoding_rs::SHIFT_JIS.encode("迷路\n■□\n").0;
        let options = TextOptions::new().encoding("sjis");
        assert_eq!(read(&japanese, options.clone()).unwrap(), "迷路\n■□\n");
        assert_eq!(read(&japanese, options.clone().skip_lines(1)).unwrap(), "\n■□\n");
        assert_eq!(read(b"a\nb", options.skip_lines(9)).unwrap(), "\n");
        assert!(read(b"a", TextOptions::new().encoding("klingon")).is_err());
        let refusal = TextOptions::new().read(&japanese, |_| Err::<(), _>(Error::unreadable("no")));
        assert_eq!(refusal.unwrap_err().hints().next().unwrap().option(), "encoding");
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for saved in [
            "\u{FEFF}1, 0\r\n0, 9\r\n".into(),
            "1, 0\r0, 9\r\u{1A}".into(),
            "1, 0\r\r\n0, 9\r\r\n".into(),
            "１，\u{3000}０\n0,\u{A0}9\u{200B}\n".into(),
            utf16("\u{FEFF}1, 0\n0, 9\n", u16::to_be_bytes),
            utf16("\u{FEFF}1, 0\r\n0, 9\r\n", u16::to_le_bytes),
        ] {
            assert_eq!(read(&saved, TextOptions::new()).unwrap(), "1, 0\n0, 9\n", "{saved:?}");
        }
    }

    #[test]
    fn no_encoding_is_guessed() {
        assert_eq!(read(b"Gr\xF6\xDFe\n1", TextOptions::new()).unwrap(), "Gr\u{FFFD}\u{FFFD}e\n1");
        let unmarked = b"1\x00,\x009\x00";
        let refusal = read(unmarked, TextOptions::new()).unwrap_err();
        assert_eq!(refusal.hints().next().unwrap().value(), Some("utf-16le"));
        assert_eq!(read(unmarked, TextOptions::new().encoding("utf-16le")).unwrap(), "1,9");
    }

    #[test]
    fn a_spreadsheet_is_named() {
        assert!(
            read(b"PK\x03\x04\x14\0\0\0", TextOptions::new())
                .unwrap_err()
                .to_string()
                .contains("CSV")
        );
    }
}
