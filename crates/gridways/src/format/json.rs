//! JSON objects in a file: one, JSON Lines, or an array of them. The values stay text.

use std::borrow::Cow;
use std::collections::BTreeMap;

use gridways_core::internal::ErrorExt;
use serde_json::value::RawValue;

use crate::Error;

pub(super) type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// The text of the first of these fields that is there and not null.
pub(super) fn field<'a>(fields: &Fields<'a>, names: &[&str]) -> Option<&'a str> {
    names.iter().filter_map(|&name| Some(fields.get(name)?.get())).find(|&text| text != "null")
}

/// A JSON string or list of strings as plain text, if it has escapes. Other text stays as it is.
pub(super) fn unescaped(json: &str) -> Cow<'_, str> {
    let words = || serde_json::from_str::<Vec<String>>(json).map(|words| words.join(" "));
    let decoded = json.contains('\\').then(|| serde_json::from_str(json).or_else(|_| words()));
    decoded.and_then(Result::ok).map_or(json.into(), Cow::Owned)
}

/// Skips Markdown fences, comments, commas and square brackets at the start of `text`.
fn next_value(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|mark: char| mark.is_whitespace() || "[,]".contains(mark));
        if !text.starts_with(['#', '/', '`']) {
            return text;
        }
        text = text.split_once('\n').map_or("", |(_, rest)| rest);
    }
}

/// Whether the text starts as JSON objects do, and not as C's `{"#.#", ...}`.
pub(super) fn is_json(text: &str) -> bool {
    let Some(inside) = next_value(text).strip_prefix('{').map(str::trim_start) else {
        return false;
    };
    let after_key = inside.strip_prefix('"').and_then(|key| key.split_once('"'));
    inside.starts_with('}') || after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// The byte offset of `part`, which is a slice of `text`.
pub(super) fn offset_in(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The number of lines of `text` above `part`, which is a slice of it.
pub(super) fn lines_above(part: &str, text: &str) -> usize {
    text[..offset_in(part, text)].matches('\n').count()
}

/// Calls `take` with the fields and the text of each object. An error that names no line gets the
/// object's first line.
pub(super) fn each_object<'a>(
    text: &'a str,
    mut take: impl FnMut(&Fields<'a>, &'a str) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut rest = text;
    loop {
        let next = next_value(rest);
        if next.is_empty() {
            break;
        }
        let mut objects = serde_json::Deserializer::from_str(next).into_iter::<Fields>();
        let Some(fields) = objects.next() else { break };
        let fields = fields.map_err(|cause| {
            let fault = if cause.is_eof() { "is cut off" } else { "is not a JSON object" };
            // A line feed in an unclosed string is reported as column 0 of the next line.
            let is_line_feed = cause.column() == 0 && cause.line() > 1 && !cause.is_eof();
            Error::unreadable(format!("this {fault}; check its brackets and commas"))
                .at_line(lines_above(next, text) + cause.line() - usize::from(is_line_feed))
        })?;
        take(&fields, &next[..objects.byte_offset()])
            .map_err(|error| error.at_line(lines_above(next, text) + 1))?;
        rest = &next[objects.byte_offset()..];
    }
    if text.trim_start().starts_with('[') && !text.trim_end().ends_with(']') {
        let message = "this array is never closed; the text may be cut off";
        return Err(Error::unreadable(message).at_line(lines_above(text.trim_start(), text) + 1));
    }
    Ok(())
}

#[test]
fn an_unclosed_string_is_reported_on_its_own_line() {
    for text in ["{}\n{\"to\n\": 1}", "{}\r\n{\"to\r\n\": 1}"] {
        assert_eq!(each_object(text, |_, _| Ok(())).unwrap_err().line(), Some(2), "{text:?}");
    }
}
