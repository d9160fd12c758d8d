//! Moves as people write them: `RRD`, `r2d`, `2R D`, `right, right, down`.

use std::str::FromStr;

use gridways_core::internal::{ErrorExt, excerpt};

use crate::{Error, Move, Moves};

/// Three times what the largest board needs, and 256 MiB when packed.
pub const MAX_MOVES: usize = 1 << 30;
/// No board is wide enough for more moves in one direction.
const MAX_RUN_LENGTH: usize = 4095;

/// For each byte, `move as u8` if it is a move's letter.
const LETTERS: [u8; 256] = {
    let (mut table, mut code) = ([u8::MAX; 256], 0);
    while code < 4 {
        table[b"UDLR"[code] as usize] = code as u8;
        table[b"udlr"[code] as usize] = code as u8;
        code += 1;
    }
    table
};
const WORD_ENDINGS: [&[u8]; 4] = [b"p", b"own", b"eft", b"ight"];

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_moves(text, MAX_MOVES)
    }
}

/// Reads at most `most` moves. Counts follow their letters, unless the text starts with one.
pub fn parse_moves(text: &str, most: usize) -> Result<Moves, Error> {
    let bytes = text.as_bytes();
    let counts_lead =
        bytes.iter().find(|b| b.is_ascii_alphanumeric()).is_some_and(u8::is_ascii_digit);
    let mut moves = Moves::default();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if LETTERS[usize::from(byte)] == u8::MAX && is_separator(byte) {
            at += 1;
            continue;
        }
        let start = at;
        let leading = if counts_lead { repeat_count(text, &mut at)? } else { 1 };
        let Some(direction) = direction(bytes, &mut at) else {
            return Err(no_move(text, start, moves.len()));
        };
        let count = if counts_lead { leading } else { repeat_count(text, &mut at)? };
        if moves.len() + count > most {
            return Err(Error::too_large(
                "these moves are past the limit of 2^30, or of <<memory-limit>>; check fewer at once",
            ));
        }
        moves.push_run(direction, count);
    }
    Ok(moves)
}

fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",;[]\"'->".contains(&byte)
}

#[inline]
fn direction(bytes: &[u8], at: &mut usize) -> Option<Move> {
    let code = usize::from(LETTERS[usize::from(*bytes.get(*at)?)]);
    let direction = *Move::ALL.get(code)?;
    *at += 1;
    if bytes.get(*at).is_some_and(|&next| LETTERS[usize::from(next)] == u8::MAX) {
        let ending = WORD_ENDINGS[code];
        if bytes[*at..].get(..ending.len()).is_some_and(|rest| rest.eq_ignore_ascii_case(ending)) {
            *at += ending.len();
        }
    }
    Some(direction)
}

#[inline]
fn repeat_count(text: &str, at: &mut usize) -> Result<usize, Error> {
    let digits = text.as_bytes()[*at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits == 0 {
        return Ok(1);
    }
    let number = &text[*at..*at + digits];
    *at += digits;
    number.parse().ok().filter(|&count| count <= MAX_RUN_LENGTH).ok_or_else(|| {
        Error::too_large(format!(
            "the repeat count {} is past the limit of {MAX_RUN_LENGTH}, which crosses the widest \
             board; check the moves",
            excerpt(number)
        ))
    })
}

#[cold]
fn no_move(text: &str, at: usize, moves_before: usize) -> Error {
    let word = text[at..].split_whitespace().next().unwrap_or_default();
    let error = Error::unreadable(format!(
        "move {} is not one of U, D, L and R, at '{}'; write moves such as RRDL or R2DL",
        moves_before + 1,
        excerpt(word)
    ));
    if text.contains('\n') { error.at_line(text[..at].matches('\n').count() + 1) } else { error }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_moves() {
        for text in [
            "RRDLU",
            "r2dlu",
            "R2 D1 L U D0",
            "2RDL1U",
            "['Right', 'right', 'DOWN', 'left', 'up']",
            "R -> R -> D\nL -> U\n",
        ] {
            assert_eq!(text.parse::<Moves>().unwrap().to_string(), "RRDLU", "{text}");
        }
    }

    #[test]
    fn faults_are_named() {
        for (text, words) in [
            ("RRXD", "move 3 is not one of U, D, L and R, at 'XD'"),
            ("RR\nDé", "line 2: move 4"),
            ("2R3", "move 3"),
            ("R 2", "move 2"),
            ("R99999999999999999999", "repeat count"),
            ("R9L9R9", "past the limit"),
        ] {
            let message = parse_moves(text, 20).unwrap_err().to_string();
            assert!(message.contains(words), "{message}");
        }
    }
}
