//! Characters that word processors and input methods put in place of ASCII.

use std::borrow::Cow;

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
