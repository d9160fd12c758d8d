//! Splitting prose into moves, counts, cells, and the words between them.

use std::ops::Range;

use gridways_core::internal::text::read_runs;

/// In the order of the directions: up, down, left and right.
const DIRECTIONS: [[&str; 2]; 4] =
    [["up", "north"], ["down", "south"], ["left", "west"], ["right", "east"]];
const ARROWS: [&str; 4] = ["↑⬆⇑", "↓⬇⇓", "←⬅⇐", "→➡⇒"];
const NUMBERS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];
const TIMES: [&str; 3] = ["once", "twice", "thrice"];
const BREAKS: [&str; 6] = ["then", "and", "next", "finally", "first", "followed"];
const FILLERS: [&str; 19] = [
    "go", "move", "moves", "head", "walk", "slide", "step", "steps", "cell", "cells", "square",
    "squares", "times", "by", "again", "more", "x", "the", "a",
];

/// After these words, "left" and "right" name no move.
const NO_MOVE_AFTER: [&str; 6] = ["top", "bottom", "upper", "lower", "s", "all"];

/// English words that consist of the letters of moves.
const WORDS_OF_LETTERS: [&str; 3] = ["dull", "dud", "lull"];

/// Ways to say that there is no path.
const CLAIMS: [&str; 18] = [
    "no path",
    "no valid path",
    "no such path",
    "no route",
    "no way",
    "no solution",
    "no valid solution",
    "unreachable",
    "not reachable",
    "cannot be reached",
    "can't be reached",
    "cannot reach",
    "can't reach",
    "impossible",
    "unsolvable",
    "not solvable",
    "cannot be solved",
    "not possible",
];

/// After a claim, these words show that it is about a part of the maze.
const QUALIFIERS: [&str; 5] = ["through", "via", "shorter", "that", "there"];

/// The longest run of one move that is read.
const MAX_COUNT: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// A direction as a word.
    Word(usize),
    Arrow(usize),
    /// Directions as letters, each with its count.
    Letters(Vec<(usize, usize)>),
    Count(usize),
    Cell(i64, i64),
    Claim,
    /// Separates one move with its count from the next.
    Break,
    /// The word "to", which may stand among moves, but not among the cells of a path.
    To,
    Other,
}

/// Words and marks that mean nothing within a path give no token.
pub(super) fn split(text: &str) -> Vec<(Token, Range<usize>)> {
    let (mut tokens, mut at, mut last_word) = (Vec::new(), 0, String::new());
    while let Some(first) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        let word = &rest[..rest.find(|mark: char| !mark.is_alphanumeric()).unwrap_or(rest.len())];
        let (token, length) = match cell(rest).or_else(|| claim(rest, word)) {
            Some((token, length)) => (Some(token), length),
            None if word.is_empty() => mark(first, rest),
            None if is_label(before, word, &rest[word.len()..]) => {
                (Some(Token::Break), word.len() + 1)
            }
            None => (classify(word, &last_word, before.ends_with('\'')), word.len()),
        };
        if !word.is_empty() || token == Some(Token::Break) {
            last_word = word.to_lowercase();
        }
        tokens.extend(token.map(|token| (token, at..at + length)));
        at += length;
    }
    tokens
}

/// `(3, 4)`, `[3,4]` or `3,4`, with its length in bytes.
fn cell(text: &str) -> Option<(Token, usize)> {
    fn coordinate(text: &str) -> Option<(i64, &str)> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let rest = digits.trim_start_matches(|mark: char| mark.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    }
    let inner = text.strip_prefix(['(', '[']);
    let padding: &[char] = if inner.is_some() { &[' '] } else { &[] };
    let (row, rest) = coordinate(inner.unwrap_or(text).trim_start_matches(padding))?;
    let (col, rest) = coordinate(rest.strip_prefix(',')?.trim_start_matches(padding))?;
    let rest = if inner.is_some() { rest.trim_start().strip_prefix([')', ']'])? } else { rest };
    Some((Token::Cell(row, col), text.len() - rest.len()))
}

fn claim(text: &str, first_word: &str) -> Option<(Token, usize)> {
    let begins =
        |claim: &&&str| text.get(..claim.len()).is_some_and(|it| it.eq_ignore_ascii_case(claim));
    let claim = CLAIMS.iter().filter(|_| !first_word.is_empty()).find(begins)?;
    let next = text[claim.len()..].strip_prefix(' ').unwrap_or_default();
    let is_qualified = QUALIFIERS.iter().any(|word| next.starts_with(word));
    Some((if is_qualified { Token::Other } else { Token::Claim }, claim.len()))
}

/// Whether `word` numbers an item of a list, as in `2.` at the start of a line or in `Step 2:`.
fn is_label(before: &str, word: &str, after: &str) -> bool {
    let begins_line = || {
        let above = before.trim_end_matches([' ', '*']);
        above.is_empty() || above.ends_with('\n')
    };
    word.bytes().all(|byte| byte.is_ascii_digit())
        && (after.starts_with(':') || after.starts_with(['.', ')']) && begins_line())
}

fn mark(mark: char, text: &str) -> (Option<Token>, usize) {
    let inside = text.strip_prefix('(').map(|rest| rest.trim_start_matches(['x', '×']));
    let digits =
        inside.map(|rest| rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count()));
    if let Some((digits, rest)) = digits.filter(|(_, rest)| rest.starts_with(')'))
        && let Ok(count) = digits.parse()
    {
        return (Some(Token::Count(count)), text.len() - rest.len() + 1);
    }
    let token = match ARROWS.iter().position(|arrows| arrows.contains(mark)) {
        Some(direction) => Some(Token::Arrow(direction)),
        None if ",;.\n()>".contains(mark) => Some(Token::Break),
        None if mark.is_whitespace() || "-*`\"'[]{}$\\_•×\u{FE0F}".contains(mark) => None,
        None => Some(Token::Other),
    };
    (token, mark.len_utf8())
}

fn classify(word: &str, last_word: &str, follows_apostrophe: bool) -> Option<Token> {
    let lower = &*word.to_lowercase();
    let stem = lower.trim_end_matches("wards").trim_end_matches("ward");
    let place = |names: &[&str]| names.iter().position(|name| *name == lower).map(|at| at + 1);
    let count = lower.trim_matches('x').parse().ok().or(place(&NUMBERS)).or(place(&TIMES));
    Some(match DIRECTIONS.iter().position(|names| names.contains(&stem)) {
        Some(_) if NO_MOVE_AFTER.contains(&last_word) => Token::Other,
        Some(direction) => Token::Word(direction),
        None if let Some(count) = count => Token::Count(count),
        None if FILLERS.contains(&lower) => return None,
        None if BREAKS.contains(&lower) => Token::Break,
        None if lower == "to" => Token::To,
        None if follows_apostrophe && word == "d" || WORDS_OF_LETTERS.contains(&lower) => {
            Token::Other
        }
        None => letters(word).map_or(Token::Other, Token::Letters),
    })
}

fn letters(word: &str) -> Option<Vec<(usize, usize)>> {
    let (mut runs, has_one_case) =
        (Vec::new(), word == word.to_uppercase() || word == word.to_lowercase());
    let is_plain = word.chars().all(|mark| "UDLRudlr".contains(mark) || mark.is_ascii_digit());
    let read = read_runs(word, MAX_COUNT, |direction, count| {
        runs.push((direction, count));
        Ok(())
    });
    (is_plain && has_one_case && read.is_ok()).then_some(runs)
}
