//! Paths to be checked: what `maze solve` writes, with `--json` or without.

use gridways_core::internal::text::{bare_words, before_comment, number};
use gridways_core::internal::{ErrorExt, LimitsExt, excerpt};
use serde_json::{Deserializer, Map, Value};

use super::{TextOptions, numpy};
use crate::maze::Attempt;
use crate::{Cell, Error, Limits};

/// Reads one attempt or a batch. O(bytes).
///
/// An attempt is a JSON object with a `path` or a `status`, a bare list of cells such as
/// `[[0, 0], [0, 1]]` or `[(0, 0), (0, 1)]`, or a line of cells such as `0,0 0,1`. A text with one
/// cell on every line is one path. JSON may be spread over lines, or gathered in a list.
///
/// ```
/// use gridways::{Limits, maze::Attempt};
///
/// let attempts = gridways::format::read_paths(br#"{"status":"unreachable"}"#, &Limits::new())?;
/// assert_eq!(attempts, [Attempt::new(vec![]).unreachable(true)]);
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_paths(bytes: &[u8], limits: &Limits) -> Result<Vec<Attempt>, Error> {
    read(bytes, Form::Cells, limits)
}

/// As [`read_paths`], for any-angle paths: a row or a column may be a fraction, and JSON has `points`.
pub fn read_polylines(bytes: &[u8], limits: &Limits) -> Result<Vec<Attempt>, Error> {
    read(bytes, Form::Points, limits)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Cells,
    Points,
}

type Pair = [f64; 2];

impl Form {
    fn takes(self, number: &f64) -> bool {
        self == Self::Points || number.fract() == 0.0
    }

    /// A negative number is no misreading but a bad step, which is for the check to name.
    fn attempt(self, pairs: &[Pair]) -> Attempt {
        let cell = |&[row, col]: &Pair| Cell::new(row as i32 as u32, col as i32 as u32);
        match self {
            Self::Cells => Attempt::new(pairs.iter().map(cell).collect()),
            Self::Points => Attempt::polyline(pairs),
        }
    }

    fn bad_pair(self, text: &str) -> Error {
        let (pair, whole) = if self == Self::Cells { ("cell", "whole ") } else { ("point", "") };
        Error::unreadable(format!(
            "'{}' is not a {pair}; a path is a list of {whole}ROW,COL pairs, such as [[0, 0], [0, 1]]",
            excerpt(text)
        ))
    }
}

fn read(bytes: &[u8], form: Form, limits: &Limits) -> Result<Vec<Attempt>, Error> {
    let bytes = &*numpy::as_text(bytes, limits)?;
    limits.start().require(memory_to_read(bytes), "reading these paths")?;
    TextOptions::new().read(bytes, |text| read_text(text, form))
}

fn read_text(text: &str, form: Form) -> Result<Vec<Attempt>, Error> {
    let first = text.lines().map(str::trim).find(|line| !is_blank(line)).unwrap_or_default();
    let opening: String = first.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    let is_json = opening.starts_with('{') || ["[", "[[", "[(", "[{", "[]"].contains(&&*opening);
    let attempts = if is_json { read_json(text, form)? } else { read_lines(text, form)? };
    if attempts.is_empty() {
        return Err(Error::unreadable(
            "there is no solution here; give what `maze solve --json` writes",
        ));
    }
    Ok(attempts)
}

/// The text and its cells, a record for each attempt, and the tree of the largest JSON value.
fn memory_to_read(bytes: &[u8]) -> u64 {
    let (mut depth, mut tree, mut largest_tree, mut attempts) = (0_u64, 0, 0, 0);
    for byte in bytes {
        match byte {
            b'[' | b'(' => (depth, tree) = (depth + 1, tree + 160),
            b'{' => (depth, tree) = (depth + 1, tree + 640),
            b',' if depth > 0 => tree += 32,
            b']' | b')' | b'}' if depth > 1 => depth -= 1,
            b']' | b')' | b'}' => (depth, tree, attempts) = (0, 0, attempts + 1),
            b'\n' if depth == 0 => attempts += 1,
            _ => {}
        }
        largest_tree = largest_tree.max(tree);
    }
    10 * bytes.len() as u64 + 100 * attempts + largest_tree
}

fn is_blank(line: &str) -> bool {
    before_comment(line).trim_matches([' ', '\t', ',', ';', '"']).is_empty()
}

fn read_json(text: &str, form: Form) -> Result<Vec<Attempt>, Error> {
    // Comments keep their lines, and Python's tuples become lists.
    let lines = text.lines().map(|line| {
        if line.contains('"') && !is_blank(line) { line } else { before_comment(line) }
    });
    let text = lines.collect::<Vec<_>>().join("\n").replace('(', "[").replace(')', "]");
    let mut values = Deserializer::from_str(&text).into_iter::<Value>();
    let (mut attempts, mut line, mut counted) = (Vec::new(), 1, 0);
    loop {
        let begins = text.len() - text[values.byte_offset()..].trim_start().len();
        line += text[counted..begins].bytes().filter(|&byte| byte == b'\n').count();
        counted = begins;
        let value = match values.next() {
            None => return Ok(attempts),
            Some(value) => value.map_err(|fault| not_json(&fault))?,
        };
        let is_attempt = |item: &Value| item.is_object() || item[0].is_array();
        let batch = value.as_array().filter(|items| items.iter().any(is_attempt));
        for item in batch.map_or(std::slice::from_ref(&value), Vec::as_slice) {
            attempts.push(from_value(item, form).map_err(|error| error.at_line(line))?);
        }
    }
}

fn not_json(fault: &serde_json::Error) -> Error {
    let text = fault.to_string();
    let cause = text.split(" at line ").next().unwrap_or_default();
    let cause = if fault.is_eof() { "it is cut off" } else { cause };
    Error::unreadable(format!("this is not JSON: {cause}; give what `maze solve --json` writes"))
        .at_line(fault.line())
}

fn from_value(value: &Value, form: Form) -> Result<Attempt, Error> {
    match value {
        Value::Object(fields) => from_object(fields, form),
        path => Ok(form.attempt(&pairs(path, form)?)),
    }
}

fn from_object(fields: &Map<String, Value>, form: Form) -> Result<Attempt, Error> {
    let status = fields.get("status").and_then(Value::as_str);
    let field = |name| fields.get(name).filter(|path| !path.is_null());
    let attempt = match (field("points"), field("path")) {
        (Some(points), _) if form == Form::Points => form.attempt(&pairs(points, form)?),
        (_, Some(path)) => Form::Cells.attempt(&pairs(path, Form::Cells)?),
        _ if matches!(status, Some("unreachable" | "stopped")) => Attempt::default(),
        (Some(_), _) => {
            return Err(Error::unreadable(
                "this solution is a polyline; check it with <<any-angle>>",
            ));
        }
        _ => {
            return Err(Error::unreadable(
                "this solution has no \"path\"; give one, as `maze solve --json` does without \
                 <<path=none>>",
            ));
        }
    };
    let attempt = attempt.unreachable(status == Some("unreachable"));
    Ok(fields.get("steps").and_then(Value::as_u64).into_iter().fold(attempt, Attempt::steps))
}

fn pairs(path: &Value, form: Form) -> Result<Vec<Pair>, Error> {
    let pair = |value: &Value| match value.as_array()?.as_slice() {
        [row, col] => {
            Some([row.as_f64()?, col.as_f64()?]).filter(|pair| pair.iter().all(|it| form.takes(it)))
        }
        _ => None,
    };
    let items = path.as_array().ok_or_else(|| form.bad_pair(&path.to_string()))?;
    items.iter().map(|item| pair(item).ok_or_else(|| form.bad_pair(&item.to_string()))).collect()
}

fn read_lines(text: &str, form: Form) -> Result<Vec<Attempt>, Error> {
    let (mut lines, mut is_turned) = (Vec::new(), false);
    for (row, line) in text.lines().zip(1..).filter(|(row, _)| !is_blank(row)) {
        let header = || bare_words(row).collect::<String>().to_lowercase();
        match lines.is_empty().then(header).as_deref() {
            Some("rowcol" | "rowcolumn" | "yx") => is_turned = false,
            Some("colrow" | "columnrow" | "xy") => is_turned = true,
            _ => lines.push(
                from_line(before_comment(row).trim(), form).map_err(|error| error.at_line(line))?,
            ),
        }
    }
    if is_turned {
        lines.iter_mut().flat_map(|(path, _)| path).for_each(|pair| pair.reverse());
    }
    if lines.iter().all(|(path, unreachable)| path.len() == 1 && !unreachable) && lines.len() > 1 {
        return Ok(vec![form.attempt(&lines.iter().map(|(path, _)| path[0]).collect::<Vec<_>>())]);
    }
    Ok(lines.into_iter().map(|(path, claim)| form.attempt(&path).unreachable(claim)).collect())
}

/// The pairs of a line, and whether it says "unreachable".
fn from_line(row: &str, form: Form) -> Result<(Vec<Pair>, bool), Error> {
    if row == "stopped" {
        return Ok((Vec::new(), false));
    }
    let rest = row.strip_prefix("unreachable");
    let spaced = rest.unwrap_or(row).replace("->", " ").replace(':', " ");
    let words: Vec<&str> = bare_words(&spaced).collect();
    let pair = |words: &[&str]| {
        let at =
            |place: usize| number(words.get(place)?).filter(|it| it.is_finite() && form.takes(it));
        at(0).zip(at(1)).map(Pair::from).ok_or_else(|| form.bad_pair(&words.join(",")))
    };
    Ok((words.chunks(2).map(pair).collect::<Result<_, _>>()?, rest.is_some()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(cells: &[(i32, i32)]) -> Attempt {
        Attempt::new(cells.iter().map(|&(row, col)| Cell::new(row as u32, col as u32)).collect())
    }

    #[test]
    fn every_way_of_writing_gives_the_same_path() {
        for text in [
            r#"{"status":"found","path":[[0,0],[-1,2]]}"#,
            "\u{FEFF}{\r\n \"path\": [\r\n  [0, 0],\r\n  [-1.0, 2]\r\n ]\r\n}\r\n",
            "# mine\n[[0, 0], [-1, 2]]",
            "[(0, 0), (-1, 2)]\n\n",
            "[{\"path\": [[0, 0], [-1, 2]]}]",
            "0,0 -1,2 # by the door\n",
            "[[0, 0], // first\n [-1, 2]]",
            "(0, 0) -> (-1, 2)",
            "row,col\n0,0\n-1,2\n",
            "x;y\n0;0\n2;-1\n",
            "```json\n[[0, 0], [-1, 2]]\n```\n",
        ] {
            assert_eq!(
                read_paths(text.as_bytes(), &Limits::new()),
                Ok(vec![path(&[(0, 0), (-1, 2)])]),
                "{text}"
            );
        }
    }

    #[test]
    fn a_batch_keeps_its_claims() {
        let batch =
            [path(&[(1, 1)]), path(&[]).unreachable(true), path(&[(0, 0)]).unreachable(true)];
        let json =
            "[[1,1]]\n{\"status\":\"unreachable\"}\n{\"status\":\"unreachable\",\"path\":[[0,0]]}";
        for text in [json, "1,1\nunreachable\nunreachable: 0,0\n"] {
            assert_eq!(read_paths(text.as_bytes(), &Limits::new()).unwrap(), batch);
        }
    }

    #[test]
    fn a_bad_line_is_named() {
        for (text, cause) in [
            ("[[0,0]]\n\n{\"status\":\"found\"}", "line 3: this solution has no"),
            ("[[0,0]]\n[[0,0],[1]]", "line 2: '[1]'"),
            ("[[0,0]]\n{\"path\":[[0,", "line 2: this is not JSON: it is cut off"),
            ("0,0 0,1\n0,0 0.5,1", "line 2: '0.5,1'"),
            (&"[".repeat(1_000_000), "not JSON"),
            ("0,0\n#N/A,1\n0,2", "line 2: '#N/A,1'"),
            ("\n", "no solution"),
        ] {
            let message = read_paths(text.as_bytes(), &Limits::new()).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
