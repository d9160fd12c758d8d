//! From bytes as they were saved to plain text: every text reader starts here.

use std::borrow::Cow;

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use gridways_core::internal::ErrorExt;
use gridways_core::internal::text::error_value;

use crate::Error;

/// Decodes UTF-8, UTF-16, GBK or Windows-1252, then does as [`normalise`].
/// Plain ASCII with `\n` line ends is not copied.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = match to_unicode(bytes)? {
        Cow::Borrowed(text) => normalise(text),
        Cow::Owned(text) => Cow::Owned(normalise(&text).into_owned()),
    };
    if text.as_bytes().contains(&0) {
        return Err(not_text(bytes));
    }
    Ok(text)
}

/// The encoding that a file's first bytes show to be UTF-16, with or without a byte-order mark.
pub(crate) fn utf16_of(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return (encoding != UTF_8).then_some(encoding);
    }
    let pairs = bytes[..bytes.len().min(512)].as_chunks::<2>().0;
    let mostly_zero = |side: usize| {
        2 * pairs.iter().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count() > pairs.len()
    };
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(side, _)| mostly_zero(side)).map(|hit| hit.1)
}

fn to_unicode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    if let Some(encoding) = utf16_of(bytes) {
        return encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(
            || Error::unreadable("this UTF-16 text is cut off or damaged; save it again, as UTF-8"),
        );
    }
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    if let Ok(text) = std::str::from_utf8(bytes) {
        return Ok(Cow::Borrowed(text));
    }
    // A Western no-break space or accent before a letter also passes for GBK. Everyday Chinese
    // has both bytes high.
    let high = || bytes.chunk_by(|a, b| (*a > 127) == (*b > 127)).filter(|run| run[0] > 127);
    let paired = |run: &&[u8]| run.len() > 1 && run[0] != 0xA0;
    let chinese = (2 * high().filter(paired).count() >= high().count())
        .then(|| GB18030.decode_without_bom_handling_and_without_replacement(bytes));
    Ok(chinese.flatten().unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0))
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

/// Makes every line end `\n`, turns full-width forms, curly quotes, dashes and odd spaces into
/// ASCII, and drops invisible characters. Lines keep their numbers.
pub(crate) fn normalise(text: &str) -> Cow<'_, str> {
    let odd = |byte: &u8| *byte > 127 || *byte == b'\r' || *byte == 0x1A;
    // No early exit inside a block, so that it vectorises.
    if !text.as_bytes().chunks(256).any(|block| block.iter().fold(false, |any, b| any | odd(b))) {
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

/// Whether a line holds no data: a comment, or the fence around a block of Markdown. What a
/// spreadsheet leaves for a faulty value, such as `#N/A` or `#REF!`, is no comment.
pub(crate) fn is_remark(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '"']);
    ["#", "//", "```"].iter().any(|mark| line.starts_with(mark)) && error_value(line).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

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
            assert_eq!(decode(&saved).unwrap(), "1, 0\n0, 9\n", "{saved:?}");
        }
    }

    #[test]
    fn a_spreadsheet_is_named() {
        assert!(decode(b"PK\x03\x04\x14\0\0\0").unwrap_err().to_string().contains("CSV"));
    }
}
