//! Taking one answer out of prose, such as a language model writes.
//!
//! Exactly one candidate is taken, whether or not it is right, so listing several gains nothing.

mod runs;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

use encoding_rs::UTF_8;
use gridways_core::internal::{ErrorExt, LimitsExt};

use self::runs::Run;
use super::normalise::normalise;
use crate::{Error, Limits};

/// LaTeX's names for the arrows, and what else formats an answer.
const FORMATTING: [(&str, &str); 12] = [
    ("\\rightarrow", "→"),
    ("\\leftarrow", "←"),
    ("\\uparrow", "↑"),
    ("\\downarrow", "↓"),
    ("\\texttt", ""),
    ("\\textbf", ""),
    ("\\text", ""),
    ("\\mathrm", ""),
    ("\\mathtt", ""),
    ("\\times", "x"),
    ("\\to", "->"),
    ("\\,", " "),
];

/// Reads the answer in `bytes` with `read`, which takes moves, cells or a claim in their plain forms.
///
/// The answer is the last one in `<answer>` tags, in `\boxed{…}` or after "Answer:". Failing that, it is
/// the last in bold or as code, and failing that the last anywhere. Outside those marks, a single move
/// counts only if the text has no longer candidate.
pub(super) fn extract<T>(
    bytes: &[u8],
    limits: &Limits,
    read: impl Fn(&[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    limits.start().require(128 * bytes.len() as u64, "searching this text for its answer")?;
    let (text, _, _) = UTF_8.decode(bytes);
    let after_thoughts = text.rsplit("</think>").next().unwrap_or_default();
    let text = normalise(after_thoughts.split("<think>").next().unwrap_or_default());
    let text = FORMATTING.iter().fold(text.into_owned(), |text, (from, to)| text.replace(from, to));
    let whole = |part: &str| read(text_or_compass(part).as_bytes());
    let verbatim = read(text.trim().as_bytes()).or_else(|_| whole(&text));
    if verbatim.is_ok() {
        return verbatim;
    }
    let is_answer = |part: &str| {
        let is_plain = |part: &str| !bare(part).is_empty() && whole(part).is_ok();
        is_plain(part) || is_plain(first_sentence(part)) || !runs::find(part).is_empty()
    };
    let mut marks = enclosed(&text, "<answer>", "</answer>");
    marks.extend(boxed(&text));
    // A label may only announce an answer, as in "the answer is below".
    marks.extend(labelled(&text).into_iter().rev().take(8).find(|it| is_answer(&text[it.clone()])));
    marks.sort_by_key(|mark| mark.start);
    if let Some(last) = marks.last() {
        marks.iter().rev().nth(1).map_or(Ok(()), |before| refuse_choice(&text, before, last))?;
        let part = &text[last.clone()];
        return whole(part).or_else(|fault| {
            let found = runs::find(part);
            match found.iter().position(Run::is_clear).or(found.first().map(|_| 0)) {
                Some(first) => read(chosen(part, &found, first)?.as_bytes()),
                None => whole(first_sentence(part)).map_err(|_| fault),
            }
        });
    }
    let (found, mut stressed) = (runs::find(&text), enclosed(&text, "**", "**"));
    stressed.extend(enclosed(&text, "`", "`"));
    stressed.sort_by_key(|span| span.start);
    let is_stressed = |run: &Run| {
        let before = stressed.partition_point(|span| span.start < run.span.end);
        stressed[..before].last().is_some_and(|span| span.end > run.span.start)
    };
    let rank = |&at: &usize| (found[at].is_clear(), is_stressed(&found[at]));
    match ((0..found.len()).max_by_key(rank), stressed.last()) {
        (Some(last), _) => read(chosen(&text, &found, last)?.as_bytes()),
        (None, Some(span)) => whole(&text[span.clone()]).map_err(|_| no_answer()),
        (None, None) => Err(no_answer()),
    }
}

fn first_sentence(text: &str) -> &str {
    text.split(". ").next().unwrap_or_default()
}

fn no_answer() -> Error {
    Error::unreadable("no answer was found in this text; it needs moves, cells, or 'no path'")
}

/// The text of the run at `place`, unless it is offered as an alternative to its neighbour.
fn chosen<'a>(text: &str, found: &'a [Run], place: usize) -> Result<&'a str, Error> {
    let around = &found[place.saturating_sub(1)..found.len().min(place + 2)];
    around.windows(2).try_for_each(|pair| refuse_choice(text, &pair[0].span, &pair[1].span))?;
    Ok(&found[place].text)
}

fn refuse_choice(text: &str, first: &Range<usize>, second: &Range<usize>) -> Result<(), Error> {
    let between = text.get(first.end..second.start).unwrap_or_default().to_lowercase();
    let words = between.split(|letter: char| !letter.is_alphabetic());
    let words = Vec::from_iter(words.filter(|word| !["", "boxed", "answer"].contains(word)));
    if words.len() <= 3 && words.iter().any(|word| ["or", "alternatively"].contains(word)) {
        return Err(Error::unreadable("this answer offers several candidates; it must give one"));
    }
    Ok(())
}

/// `part` without its formatting and its final full stop.
fn bare(part: &str) -> String {
    let plain = part.replace(['*', '`', '$', '{', '}', '\\'], " ");
    plain.trim().trim_end_matches(['.', '!']).trim().into()
}

/// As [`bare`], but if the only letters are `N`, `S`, `W` and `E`, they become `U`, `D`, `L` and `R`.
/// Among other words they are left alone, since `S` and `E` then more often mean the start and the end.
fn text_or_compass(part: &str) -> String {
    let text = bare(part);
    let letter = |mark: char| "NSWE".find(mark).map_or(mark, |at| char::from(b"UDLR"[at]));
    match text.chars().all(|mark| "NSWE".contains(mark) || !mark.is_alphabetic()) {
        true => text.chars().map(letter).collect(),
        false => text,
    }
}

/// What stands between each `opening` and the next `closing`, in either case.
fn enclosed(text: &str, opening: &str, closing: &str) -> Vec<Range<usize>> {
    let (lower, mut spans, mut from) = (text.to_ascii_lowercase(), Vec::new(), 0);
    while let Some(start) = lower[from..].find(opening).map(|at| from + at + opening.len())
        && let Some(length) = lower[start..].find(closing)
    {
        spans.push(start..start + length);
        from = start + length + closing.len();
    }
    spans
}

/// What stands inside each `\boxed{…}`, which may hold other braces.
fn boxed(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut open) = (Vec::new(), Vec::new());
    for (at, brace) in text.match_indices(['{', '}']) {
        if brace == "{" {
            open.push(at);
        } else if let Some(start) = open.pop().filter(|&start| text[..start].ends_with("\\boxed")) {
            spans.push(start + 1..at);
        }
    }
    spans
}

/// What follows each "Answer:" or "answer is", up to the end of its paragraph.
fn labelled(text: &str) -> Vec<Range<usize>> {
    let lower = text.to_ascii_lowercase();
    let after = |(at, word): (usize, &str)| {
        let rest = lower[at + word.len()..].trim_start_matches(['*', ' ']);
        let rest = rest.strip_prefix(':').or_else(|| {
            rest.strip_prefix("is").filter(|it| !it.starts_with(char::is_alphabetic))
        })?;
        let rest = rest.trim_start_matches(|mark: char| mark.is_whitespace() || mark == ':');
        Some(text.len() - rest.len())
    };
    let starts = Vec::from_iter(lower.match_indices("answer").filter_map(after));
    let limits = starts.iter().skip(1).copied().chain([text.len()]);
    let paragraph = |(&start, limit): (&usize, usize)| {
        start..text[start..limit].find("\n\n").map_or(limit, |length| start + length)
    };
    starts.iter().zip(limits).map(paragraph).collect()
}
