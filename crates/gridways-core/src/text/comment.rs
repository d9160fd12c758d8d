//! Comments. A spreadsheet's error value, such as `#N/A`, also begins with `#`, but is a cell.

use crate::Error;
use crate::internal::{ErrorExt, excerpt};

/// `#N/A` in several languages. The other error values end in `!` or `?`.
const NOT_AVAILABLE: [&str; 6] = ["N/A", "N/D", "N/B", "NV", "I/T", "Н/Д"];

/// The error value that `text` begins with: `#N/A`, `#DIV/0!`, `#NAME?`, `#¡VALOR!`.
pub fn error_value(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('#')?;
    let after = rest.trim_start_matches(|c: char| c.is_uppercase() || "/0¡¿".contains(c));
    let name = &rest[..rest.len() - after.len()];
    if after.starts_with(['!', '?']) && name.matches(char::is_uppercase).nth(1).is_some() {
        return Some(&text[..name.len() + 2]);
    }
    let is_whole = !after.starts_with(char::is_alphanumeric);
    (is_whole && NOT_AVAILABLE.contains(&name)).then(|| &text[..=name.len()])
}

/// `line` without its comment, which begins at `#` or `//`. The whole line is a comment if it
/// begins with `%`, a Markdown code fence, or Excel's `sep=`.
pub fn before_comment(line: &str) -> &str {
    let opening = line.trim_start_matches([' ', '\t', '"']);
    if ["%", "```", "sep="].iter().any(|mark| opening.starts_with(mark)) {
        return "";
    }
    let hash = line.match_indices('#').find(|&(at, _)| error_value(&line[at..]).is_none());
    let line = hash.map_or(line, |(at, _)| &line[..at]);
    line.split_once("//").map_or(line, |(data, _)| data)
}

/// Refuses an error value outside a comment, which could otherwise be mistaken for a title or a
/// row's label.
pub fn refuse_error_value(line: &str) -> Result<(), Error> {
    line.find('#').and_then(|at| error_value(&line[at..])).map_or(Ok(()), |value| {
        Err(Error::unreadable(format!(
            "'{}' is a spreadsheet's error value; fix that cell, \
             or put a space after # if it begins a comment",
            excerpt(value)
        )))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn error_values_are_told_from_comments() {
        let english = "#N/A #DIV/0! #REF! #VALUE! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR!";
        let others = "#NV #WERT! #ÜBERLAUF! #¡VALOR! #¿NOMBRE? #N/D #Н/Д #ЗНАЧ!";
        for value in english.split(' ').chain(others.split(' ')) {
            assert_eq!(error_value(&format!("{value},1")), Some(value));
            assert_eq!(before_comment(&format!("1,{value} # why")), format!("1,{value} "));
            assert!(refuse_error_value(&format!("1,{value}")).is_err(), "{value}");
        }
        for comment in ["#", "#!", "#0?", "# NUM!", "#why?", "#ROW,COL", "#NVidia", "# was #N/A"] {
            assert_eq!(before_comment(&format!("1 {comment}")), "1 ");
            assert_eq!(refuse_error_value(&format!("1 {comment}")), Ok(()));
        }
    }
}
