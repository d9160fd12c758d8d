//! Paths to be checked: what `maze solve` writes, with `--json` or without.

mod form;
mod json;
mod lines;
#[cfg(test)]
mod tests;

use gridways_core::internal::{ErrorExt, LimitsExt};

use self::form::{Form, is_blank};
use super::text::TextOptions;
use super::{answers, numpy, prose};
use crate::maze::Attempt;
use crate::{Error, Limits};

/// The options of [`read_paths`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct PathOptions {
    any_angle: bool,
    lenient: bool,
    extract: bool,
    claims: bool,
    count: Option<usize>,
}

impl PathOptions {
    /// Paths of cells, where an answer that cannot be read is an error.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads any-angle paths: a row or a column may be a fraction, and JSON has `points`.
    pub fn any_angle(self, any_angle: bool) -> Self {
        Self { any_angle, ..self }
    }

    /// An answer that cannot be read is an [invalid attempt](Attempt::unreadable), and the other
    /// answers are still read. Every line is an answer, even an empty one or a comment; so is each
    /// item of a JSON list. If the [`count`](Self::count) is 1, the whole text is the answer.
    pub fn lenient(self, lenient: bool) -> Self {
        Self { lenient, ..self }
    }

    /// Takes each answer out of prose: the last one that is marked as such, or else the last that can be
    /// read. It implies [`lenient`](Self::lenient).
    pub fn extract(self, extract: bool) -> Self {
        Self { extract, ..self }
    }

    /// Under [`lenient`](Self::lenient), also accepts an answer that is only `true` or a cost. By
    /// default such an answer counts as unreadable, so that a solver that was asked for a path cannot
    /// score without one.
    pub fn claims(self, claims: bool) -> Self {
        Self { claims, ..self }
    }

    /// Refuses a bare claim where [`claims`](Self::claims) says so.
    #[doc(hidden)]
    pub fn accept(&self, attempt: Attempt) -> Result<Attempt, Error> {
        if attempt.is_bare_claim() && self.is_lenient() && !self.claims {
            return Err(Error::unreadable(
                "this answer gives no path; to grade such answers, pass <<claims>>",
            ));
        }
        Ok(attempt)
    }

    /// The number of questions, each of which has one answer. It tells a batch of short answers
    /// from one answer on many lines.
    pub fn count(self, count: impl Into<Option<usize>>) -> Self {
        Self { count: count.into(), ..self }
    }

    /// For a front end that converts paths itself.
    #[doc(hidden)]
    pub fn is_any_angle(&self) -> bool {
        self.any_angle
    }

    /// For a front end that converts paths itself.
    #[doc(hidden)]
    pub fn is_lenient(&self) -> bool {
        self.lenient || self.extract
    }
}

/// Reads one attempt or a batch. O(bytes).
///
/// An attempt is a JSON object with a `path`, `moves` or a `status`, a bare list of cells such as
/// `[[0, 0], [0, 1]]` or `[(0, 0), (0, 1)]`, a line of cells such as `0,0 0,1`, or a line of
/// [moves](Attempt::moves). A text with one cell or one move on every line is one path.
/// A line may also be a bare claim: `true`, `false`, `yes`, `no`, a cost, or -1 for no path.
/// JSON may be spread over lines, or gathered in a list.
///
/// ```
/// use gridways::format::{PathOptions, read_paths};
/// use gridways::{Limits, maze::Attempt};
///
/// let text = br#"{"status":"unreachable"}"#;
/// let attempts = read_paths(text, &PathOptions::new(), &Limits::new())?;
/// assert_eq!(attempts, [Attempt::new(vec![]).unreachable(true)]);
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_paths(
    bytes: &[u8],
    options: &PathOptions,
    limits: &Limits,
) -> Result<Vec<Attempt>, Error> {
    let form = if options.any_angle { Form::Points } else { Form::Cells };
    if !options.is_lenient() {
        return read(bytes, form, options.count, limits);
    }
    let one = |bytes: &[u8]| match <[_; 1]>::try_from(read(bytes, form, Some(1), limits)?) {
        Ok([attempt]) => Ok(attempt),
        Err(many) => {
            Err(Error::unreadable(format!("there are {} paths here; give one", many.len())))
        }
    };
    let found = |bytes: &[u8]| {
        if options.extract { prose::extract(bytes, limits, one) } else { one(bytes) }
    };
    let accepted = |bytes: &[u8]| options.accept(found(bytes)?);
    match answers::read_each(bytes, options.count, limits, accepted, Attempt::unreadable)? {
        attempts if attempts.is_empty() => Err(no_solution()),
        attempts => Ok(attempts),
    }
}

fn read(
    bytes: &[u8],
    form: Form,
    count: Option<usize>,
    limits: &Limits,
) -> Result<Vec<Attempt>, Error> {
    let bytes = &*numpy::as_text(bytes, limits)?;
    // No byte of input needs more than 810 bytes of memory, so a short text needs no better
    // estimate.
    let budget = limits.start();
    if budget.fits(810 * bytes.len() as u64).is_err() {
        budget.require(memory_to_read(bytes), "reading these paths")?;
    }
    TextOptions::new().read(bytes, |text| read_text(text, form, count))
}

fn read_text(text: &str, form: Form, count: Option<usize>) -> Result<Vec<Attempt>, Error> {
    let first = text.lines().map(str::trim).find(|line| !is_blank(line)).unwrap_or_default();
    let opening: String = first.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    let is_json = opening.starts_with('{') || ["[", "[[", "[(", "[{", "[]"].contains(&&*opening);
    let attempts = if is_json { json::read(text, form)? } else { lines::read(text, form, count)? };
    if attempts.is_empty() { Err(no_solution()) } else { Ok(attempts) }
}

fn no_solution() -> Error {
    Error::unreadable("there is no solution here; give what `maze solve --json` writes")
}

/// An upper bound on the memory: the text and its cells, a record for each attempt, and the tree of
/// the largest JSON value.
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
    10 * bytes.len() as u64 + 160 * attempts + largest_tree
}
