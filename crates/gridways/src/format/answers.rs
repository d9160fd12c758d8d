//! Splitting a file of untrusted answers into single answers, before any of them is read.
//!
//! Nothing inside one answer can shift the others: a comment, an empty line and undecodable bytes
//! each count as one answer.

use std::borrow::Cow;

use encoding_rs::UTF_8;
use gridways_core::internal::{ErrorExt, LimitsExt};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::{Error, ErrorCode, Limits};

/// Reads each answer with `read`. If that fails, the answer is `unreadable` with the reason.
///
/// An answer is a line, or an item of a JSON list, or a JSON value that takes several lines. If the
/// `count` is 1, it is the whole text.
pub(super) fn read_each<T>(
    bytes: &[u8],
    count: Option<usize>,
    limits: &Limits,
    read: impl Fn(&[u8]) -> Result<T, Error>,
    unreadable: impl Fn(String) -> T,
) -> Result<Vec<T>, Error> {
    let one = |bytes: &[u8]| match read(bytes) {
        Err(error) if error.code() != ErrorCode::MemoryLimit => {
            Ok(unreadable(error.without_line().worded(|hint| hint.option().into())))
        }
        read => read,
    };
    if count == Some(1) {
        return Ok(vec![one(bytes)?]);
    }
    let lines = bytes.iter().filter(|&&byte| byte == b'\n' || byte == b'\r').count() as u64;
    limits.start().require(6 * bytes.len() as u64 + 256 * lines, "reading these solutions")?;
    let (text, _, _) = UTF_8.decode(bytes);
    let answers = json_values(&text, count).unwrap_or_else(|| self::lines(&text, count));
    answers.into_iter().map(|answer| one(unquoted(answer).as_bytes())).collect()
}

fn lines(text: &str, count: Option<usize>) -> Vec<&str> {
    let mut lines: Vec<&str> = match text.contains('\n') {
        true => text.lines().collect(),
        false => text.split_terminator('\r').collect(),
    };
    let is_spare = |lines: &[&str]| count.is_some_and(|count| lines.len() > count);
    while is_spare(&lines) && lines.last().is_some_and(|last| last.trim().is_empty()) {
        lines.pop();
    }
    lines
}

/// The answers, if the text is a JSON list, or JSON values that span several lines. `None` if it
/// should be split into lines.
fn json_values(text: &str, count: Option<usize>) -> Option<Vec<&str>> {
    let text = text.trim();
    if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(text) {
        // Without a count, a list of cells or of words is one answer.
        let is_answer = |item: &&RawValue| {
            let inside = item.get().strip_prefix('[').map(str::trim_start);
            item.get().starts_with('{') || inside.is_some_and(|inside| inside.starts_with('['))
        };
        let is_batch = count.is_some() || items.iter().any(is_answer);
        return Some(if is_batch {
            items.into_iter().map(RawValue::get).collect()
        } else {
            vec![text]
        });
    }
    let values = Deserializer::from_str(text).into_iter::<&RawValue>();
    let mut values = values.map(|value| value.ok().map(RawValue::get)).peekable();
    values.peek()?.filter(|first| first.contains('\n'))?;
    values.collect()
}

/// The decoded text, if `text` is a JSON string with escapes. Otherwise `text` itself.
fn unquoted(text: &str) -> Cow<'_, str> {
    let decoded =
        (text.starts_with('"') && text.contains('\\')).then(|| serde_json::from_str(text));
    decoded.and_then(Result::ok).map_or(text.into(), Cow::Owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(bytes: &[u8], count: Option<usize>) -> Vec<String> {
        let read = |bytes: &[u8]| match String::from_utf8_lossy(bytes) {
            text if text.contains('\u{FFFD}') => Err(Error::unreadable("damaged").at_line(1)),
            text => Ok(text.split_whitespace().collect()),
        };
        read_each(bytes, count, &Limits::new(), read, |reason| reason).unwrap()
    }

    #[test]
    fn every_answer_keeps_its_place() {
        assert_eq!(split(b"a\n\n# b\r\n\xFF\n\n\n", Some(5)), ["a", "", "#b", "damaged", ""]);
        assert_eq!(split(b"\xFF\n\xE2\x86\x92", Some(2)), ["damaged", "→"]);
        assert_eq!(split(b"a\r\rb\r", None), ["a", "", "b"]);
        assert_eq!(split(b"\xFF\xFEa\0\n\0b\0", None), ["a", "b"]);
        assert_eq!(split(b"a\nb", Some(1)), ["ab"]);
    }

    #[test]
    fn json_may_be_laid_out_in_any_way() {
        assert_eq!(split(br#"["a\nb", null, "\u2192"]"#, Some(3)), ["ab", "null", "→"]);
        assert_eq!(split(b"{\n}\n{\n}", None), ["{}", "{}"]);
        assert_eq!(split(b"{}\n\n{", None), ["{}", "", "{"]);
        assert_eq!(split(b"[[0,0],\n[0,1]]", None), ["[[0,0],[0,1]]"]);
        assert_eq!(split(b"[[[0,0]],[[0,1]]]", None), ["[[0,0]]", "[[0,1]]"]);
    }
}
