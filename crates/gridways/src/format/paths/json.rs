//! Attempts as JSON.

use gridways_core::internal::ErrorExt;
use gridways_core::internal::text::before_comment;
use serde_json::{Deserializer, Map, Value};

use super::form::{Form, Pair, is_blank};
use crate::format::json::unescaped;
use crate::format::scanner::Scanner;
use crate::maze::Attempt;
use crate::{Cell, Error};

pub(super) fn read(text: &str, form: Form) -> Result<Vec<Attempt>, Error> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let quick = (form == Form::Cells).then(|| lines.map(read_line).collect());
    quick.flatten().map_or_else(|| read_values(text, form), Ok)
}

/// The fast path for a line as programs write it: a list of cells, or an object whose last field is
/// `path`, or whose last two are `path` and `moves`.
fn read_line(line: &str) -> Option<Attempt> {
    const KEY: &str = "\"path\":";
    if line.starts_with('[') {
        return cells(line).map(Attempt::new);
    }
    let Some((head, list)) = line.strip_suffix('}')?.split_once(KEY) else {
        return from_object(&serde_json::from_str(line).ok()?, Form::Cells).ok();
    };
    let lettered = list.strip_suffix('"').map(|list| list.trim_end_matches(['U', 'D', 'L', 'R']));
    let list = lettered.and_then(|list| list.strip_suffix(",\"moves\":\"")).unwrap_or(list);
    let fields = serde_json::from_str(&format!("{head}{KEY}0}}")).ok()?;
    let is_whole_key = head.ends_with(['{', ',', ' ']);
    is_whole_key.then_some(with_claims(Attempt::new(cells(list)?), &fields))
}

fn cells(list: &str) -> Option<Vec<Cell>> {
    let (mut scanner, mut cells) = (Scanner::new(list), Vec::with_capacity(list.len() / 6));
    scanner.list(|scanner| {
        scanner.expect(b'[')?;
        cells.push(scanner.cell()?);
        scanner.expect(b']')
    })?;
    scanner.rest().is_empty().then_some(cells)
}

/// The general reader, for JSON in any layout. [`read_line`] is the quick one.
pub(super) fn read_values(text: &str, form: Form) -> Result<Vec<Attempt>, Error> {
    // Comments are emptied, so that lines keep their numbers. Python's tuples become lists.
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
        (_, Some(path)) if !path.is_string() && !path[0].is_string() => {
            Form::Cells.attempt(&pairs(path, Form::Cells)?)
        }
        _ if let Some(moves) = field("path").or(field("moves")) => {
            Attempt::moves(&unescaped(&moves.to_string())).map_err(Error::without_line)?
        }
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
    Ok(with_claims(attempt, fields))
}

/// `attempt` with the `status` and the number of `steps` that `fields` claim.
fn with_claims(attempt: Attempt, fields: &Map<String, Value>) -> Attempt {
    let attempt = attempt.unreachable(fields.get("status").is_some_and(|it| it == "unreachable"));
    fields.get("steps").and_then(Value::as_u64).into_iter().fold(attempt, Attempt::steps)
}

fn pairs(path: &Value, form: Form) -> Result<Vec<Pair>, Error> {
    let pair = |value: &Value| match value.as_array()?.as_slice() {
        [row, col] => Some([row.as_f64()?, col.as_f64()?])
            .filter(|pair| pair.iter().all(|it| form.accepts(it))),
        _ => None,
    };
    let items = path.as_array().ok_or_else(|| form.bad_pair(&path.to_string()))?;
    items.iter().map(|item| pair(item).ok_or_else(|| form.bad_pair(&item.to_string()))).collect()
}
