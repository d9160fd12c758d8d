//! From bytes as they were saved to plain text: every text reader starts here.

use std::borrow::Cow;

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use gridways_core::internal::{ErrorExt, excerpt};

use crate::{Error, ErrorKind};

/// What a reader may be told about a text file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct TextOptions {
    pub(super) encoding: Option<String>,
    pub(super) skip_lines: usize,
}

impl TextOptions {
    /// The encoding is guessed, and every line is read.
    pub fn new() -> Self {
        Self::default()
    }

    /// The encoding, by its WHATWG label, such as `shift_jis`.
    pub fn encoding(mut self, label: impl Into<String>) -> Self {
        self.encoding = Some(label.into());
        self
    }

    /// Passes over so many lines at the top.
    pub fn skip_lines(mut self, lines: usize) -> Self {
        self.skip_lines = lines;
        self
    }

    /// The encoding that is named, or else the default for `bytes`.
    pub(super) fn encoding_of(&self, bytes: &[u8]) -> Result<&'static Encoding, Error> {
        let Some(label) = &self.encoding else { return Ok(default_encoding(bytes)) };
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Error::invalid(format!(
                "unknown encoding '{}'; give <<encoding>> a label such as utf-8, gbk or shift_jis",
                excerpt(label)
            ))
        })
    }

    /// Hands `parse` the text after the skipped lines. Lines keep their numbers.
    pub(super) fn read<T>(
        &self,
        bytes: &[u8],
        parse: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let encoding = self.encoding_of(bytes)?;
        let parsed = parse(&blank_lines(decode(bytes, encoding)?, self.skip_lines));
        parsed.map_err(|error| self.doubt(encoding, error))
    }

    /// Adds to an error that the encoding was a guess, if it was.
    pub(super) fn doubt(&self, encoding: &'static Encoding, error: Error) -> Error {
        let is_guess = self.encoding.is_none() && [GB18030, WINDOWS_1252].contains(&encoding);
        if !is_guess || error.kind() != ErrorKind::Input {
            return error;
        }
        let name = encoding.name();
        error.reworded(|fault| format!("{fault} (the text was read as {name}; name another <<encoding>>, or save it as UTF-8)"))
    }
}

/// Decodes, then does as [`normalise`]. Plain ASCII is not copied.
pub(super) fn decode<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
) -> Result<Cow<'a, str>, Error> {
    let bare = bytes.strip_prefix(UTF_8_BOM).unwrap_or(bytes);
    let (text, encoding, is_damaged) = encoding.decode(bare);
    if text.contains('\0') {
        return Err(not_text(bytes));
    } else if is_damaged {
        return Err(Error::unreadable(format!(
            "this {} text is cut off or damaged; check <<encoding>>, or save it again as UTF-8",
            encoding.name()
        )));
    }
    Ok(match text {
        Cow::Borrowed(text) => normalise(text),
        Cow::Owned(text) => Cow::Owned(normalise(&text).into_owned()),
    })
}

const UTF_8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// The guess for a file whose encoding is not named. It stays only because programs may rely on it:
/// do not extend it. `chardetng` cannot replace it, since it misreads GBK grids of full-width digits.
fn default_encoding(bytes: &[u8]) -> &'static Encoding {
    let pairs = bytes[..bytes.len().min(512)].as_chunks::<2>().0;
    let mostly_zero = |side: usize| {
        2 * pairs.iter().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count() > pairs.len()
    };
    // A Western no-break space or accent before a letter also passes for GBK. Everyday Chinese
    // has both bytes high.
    let bare = bytes.strip_prefix(UTF_8_BOM).unwrap_or(bytes);
    let high = || bare.chunk_by(|a, b| (*a > 127) == (*b > 127)).filter(|run| run[0] > 127);
    let paired = |run: &&[u8]| run.len() > 1 && run[0] != 0xA0;
    let is_chinese =
        || 2 * high().filter(paired).count() >= high().count() && !GB18030.decode(bare).2;
    match Encoding::for_bom(bare) {
        Some((marked, _)) => marked,
        None if mostly_zero(1) => UTF_16LE,
        None if mostly_zero(0) => UTF_16BE,
        None if str::from_utf8(bare).is_ok() => UTF_8,
        None if is_chinese() => GB18030,
        None => WINDOWS_1252,
    }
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
        _ => "this is binary data, not text; save it as plain UTF-8 text",
    })
}

/// Makes every line end `\n` or `\r\n`, turns full-width forms, curly quotes, dashes and odd spaces
/// into ASCII, and drops invisible characters. Lines keep their numbers.
pub(super) fn normalise(text: &str) -> Cow<'_, str> {
    let odd = |byte: &u8| *byte > 127 || *byte == b'\r' || *byte == 0x1A;
    let Some((last, _)) = text.as_bytes().split_last() else { return text.into() };
    // No early exit, so that it vectorises.
    let pairs = text.as_bytes().iter().copied().zip(text.as_bytes()[1..].iter().copied());
    let is_odd =
        |any, (byte, next)| any | (byte > 127) | (byte == 0x1A) | (byte == b'\r') & (next != b'\n');
    if !pairs.fold(odd(last), is_odd) {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.as_bytes().iter().position(odd) {
        plain.push_str(&rest[..at]);
        let mut characters = rest[at..].chars();
        let character = characters.next();
        rest = characters.as_str();
        if character == Some('\r') {
            // `\r\r\n` is what Python's csv module writes on Windows.
            rest = rest.strip_prefix("\r\n").or(rest.strip_prefix('\n')).unwrap_or(rest);
        }
        plain.extend(character.and_then(plain_form));
    }
    plain.push_str(rest);
    Cow::Owned(plain)
}

fn plain_form(character: char) -> Option<char> {
    Some(match character {
        '\u{1A}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' => return None,
        '\u{2060}' | '\u{FE0F}' | '\u{FEFF}' => return None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{FF01}'..='\u{FF5E}' => char::from((u32::from(character) - 0xFEE0) as u8),
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '−' | '‐' | '‑' | '–' | '—' => '-',
        '、' => ',',
        _ if character.is_whitespace() => ' ',
        _ => character,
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
            b"1,\xA00\n0,\xA09\n".to_vec(),
            GB18030.encode("1， 0\n0， 9\n").0.into_owned(),
            utf16("\u{FEFF}1, 0\n0, 9\n", u16::to_be_bytes),
            utf16("1, 0\r\n0, 9\r\n", u16::to_le_bytes),
        ] {
            assert_eq!(read(&saved, TextOptions::new()).unwrap(), "1, 0\n0, 9\n", "{saved:?}");
        }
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
