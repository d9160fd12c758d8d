//! The candidates in a text: unbroken runs of moves or of cells, and claims that there is no path.

use std::fmt::Write;
use std::ops::Range;

use gridways_core::internal::text::MOVE_LETTERS;

use super::tokens::{self, Token};

type Placed = (Token, Range<usize>);

pub(super) struct Run {
    pub(super) span: Range<usize>,
    /// The same in plain form: `R2 D1`, `0,0 0,1` or `unreachable`.
    pub(super) text: String,
    is_one_step: bool,
}

impl Run {
    /// Whether the run is likely to be an answer. A single move is often an ordinary word, as in "that
    /// is right".
    pub(super) fn is_clear(&self) -> bool {
        !self.is_one_step
    }
}

/// In the order in which they end.
pub(super) fn find(text: &str) -> Vec<Run> {
    let (tokens, mut runs) = (tokens::split(text), Vec::new());
    let claims = tokens.iter().filter(|(token, _)| *token == Token::Claim);
    let unreachable = |(_, span): &Placed| Run {
        span: span.clone(),
        text: "unreachable".into(),
        is_one_step: false,
    };
    runs.extend(claims.map(unreachable));
    let is_among_cells =
        |token: &Token| matches!(token, Token::Cell(..) | Token::Break | Token::Arrow(_));
    runs.extend(tokens.split(|(token, _)| !is_among_cells(token)).filter_map(cells));
    for stretch in tokens.split(|(token, _)| matches!(token, Token::Other | Token::Claim)) {
        runs.extend(by_notation(stretch).filter_map(moves));
    }
    runs.sort_by_key(|run| run.span.end);
    runs
}

fn cells(stretch: &[Placed]) -> Option<Run> {
    let cell = |(token, span): &Placed| match token {
        Token::Cell(row, col) => Some((format!("{row},{col}"), span.clone())),
        _ => None,
    };
    let (texts, spans): (Vec<_>, Vec<_>) = stretch.iter().filter_map(cell).unzip();
    let [first, .., last] = &spans[..] else { return None };
    Some(Run { span: first.start..last.end, text: texts.join(" "), is_one_step: false })
}

/// Cuts `stretch` where words change to letters or back, as in "right, down (RD)".
fn by_notation(stretch: &[Placed]) -> impl Iterator<Item = &[Placed]> {
    let mut has_words = None;
    stretch.chunk_by(move |(left, _), (right, _)| {
        let is_word = |token: &Token| match token {
            Token::Word(_) => Some(true),
            Token::Letters(_) => Some(false),
            _ => None,
        };
        has_words = is_word(left).or(has_words);
        is_word(right).zip(has_words).is_none_or(|(one, other)| one == other)
    })
}

fn moves(stretch: &[Placed]) -> Option<Run> {
    // Among written moves or cells, an arrow only leads from one to the next.
    let is_written = |token: &Token| matches!(token, Token::Word(_) | Token::Letters(_));
    let skips_arrows =
        stretch.iter().any(|(it, _)| is_written(it) || matches!(it, Token::Cell(..)));
    let is_move =
        |token: &Token| is_written(token) || !skips_arrows && matches!(token, Token::Arrow(_));
    let is_break = |(token, _): &Placed| {
        *token == Token::Break || skips_arrows && matches!(token, Token::Arrow(_))
    };
    let mut all: Vec<(usize, usize)> = Vec::new();
    for clause in stretch.split(is_break) {
        let items =
            clause.iter().map(|it| &it.0).filter(|it| is_move(it) || matches!(it, Token::Count(_)));
        let items = Vec::from_iter(items);
        let counts_lead = matches!(items.first(), Some(Token::Count(_)));
        for (at, token) in items.iter().enumerate() {
            let count = match items.get(if counts_lead { at.wrapping_sub(1) } else { at + 1 }) {
                Some(Token::Count(count)) => *count,
                _ => 1,
            };
            match token {
                Token::Word(direction) | Token::Arrow(direction) => all.push((*direction, count)),
                Token::Letters(runs) if let [(direction, 1)] = runs[..] => {
                    all.push((direction, count))
                }
                Token::Letters(runs) => all.extend(runs),
                _ => {}
            }
        }
    }
    let mut spans = stretch.iter().filter(|(token, _)| is_move(token)).map(|(_, span)| span);
    let (first, mut text) = (spans.next()?, String::new());
    for &(direction, count) in &all {
        let _ = write!(text, "{}{count} ", char::from(MOVE_LETTERS[direction]));
    }
    let span = first.start..spans.next_back().unwrap_or(first).end;
    Some(Run { span, text, is_one_step: matches!(all[..], [(_, 1)]) })
}
