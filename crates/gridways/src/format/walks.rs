//! A question about walks, from its options as text.

use gridways_core::internal::unknown_name;

use super::parse_number;
use crate::Error;
use crate::walks::{Board, Piece, Place, Question, Steps};

const NAMES: [&str; 17] = [
    "board",
    "block",
    "piece",
    "offsets",
    "ride",
    "from",
    "to",
    "steps",
    "at-most",
    "mod",
    "method",
    "seed",
    "self-avoiding",
    "tour",
    "closed",
    "undirected",
    "path",
];

/// Builds a question from options named as on the command line. A switch ignores its text, and
/// `board` is a size or `infinite`.
///
/// ```
/// let question = gridways::format::read_question([("piece", "king"), ("steps", "1e3")])?;
/// assert_eq!(question, gridways::walks::Question::new().piece("king".parse()?).steps(1000));
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_question<'a>(
    options: impl IntoIterator<Item = (&'a str, impl AsRef<str>)>,
) -> Result<Question, Error> {
    options.into_iter().try_fold(Question::new(), |question, (name, text)| {
        let text = text.as_ref();
        Ok(match name {
            "board" => question.board(text.parse::<Board>()?),
            "block" => question.block(text.parse::<Place>()?),
            "piece" => question.piece(text.parse()?),
            "offsets" => question.piece(Piece::parse_offsets(text)?),
            "ride" => question.ride(true),
            "from" => question.from(text.parse::<Place>()?),
            "to" => question.to(text.parse::<Place>()?),
            "steps" if text.trim().eq_ignore_ascii_case("any") => question.steps(Steps::Any),
            "steps" => question.steps(parse_number(text)?),
            "at-most" => question.at_most(true),
            "self-avoiding" => question.self_avoiding(true),
            "tour" => question.tour(true),
            "closed" => question.closed(true),
            "undirected" => question.undirected(true),
            "path" => question.path(text.parse()?),
            "mod" => question.modulus(parse_number(text)?),
            "method" => question.method(text.parse()?),
            "seed" => question.seed(parse_number(text)?),
            _ => return Err(unknown_name("option", name, &NAMES)),
        })
    })
}
