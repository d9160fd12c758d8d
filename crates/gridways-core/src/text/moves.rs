//! Moves as people write them: `RRD`, `r2d`, `2R D`, `right, right, down`, `→→↓`.

use crate::Error;
use crate::internal::{ErrorExt, excerpt};

/// The letters of the four directions, which are numbered in this order.
pub const MOVE_LETTERS: [u8; 4] = *b"UDLR";
const WORD_ENDINGS: [&[u8]; 4] = [b"p", b"own", b"eft", b"ight"];
const ARROWS: [[char; 3]; 4] = [['↑', '⬆', '⇑'], ['↓', '⬇', '⇓'], ['←', '⬅', '⇐'], ['→', '➡', '⇒']];
/// The variation selector that makes the arrow before it an emoji.
const EMOJI_SELECTOR: &str = "\u{FE0F}";

/// For each byte, its direction if it is a move's letter.
const DIRECTIONS: [u8; 256] = {
    let (mut table, mut direction) = ([u8::MAX; 256], 0);
    while direction < 4 {
        table[MOVE_LETTERS[direction] as usize] = direction as u8;
        table[MOVE_LETTERS[direction].to_ascii_lowercase() as usize] = direction as u8;
        direction += 1;
    }
    table
};

/// Calls `each` with the direction and the length of every run of moves. A repeat count follows its
/// move, unless the text starts with a digit, when counts precede their moves. No count may exceed
/// `max_count`.
pub fn read_runs(
    text: &str,
    max_count: usize,
    mut each: impl FnMut(usize, usize) -> Result<(), Error>,
) -> Result<(), Error> {
    let bytes = text.as_bytes();
    let counts_lead =
        bytes.iter().find(|&&byte| !is_separator(byte)).is_some_and(u8::is_ascii_digit);
    let skips_arrows = !text.is_ascii() && arrows_connect(text);
    let (mut at, mut moves) = (0, 0_usize);
    while let Some(&byte) = bytes.get(at) {
        if DIRECTIONS[usize::from(byte)] == u8::MAX {
            if is_separator(byte) {
                at += 1;
                continue;
            } else if skips_arrows && arrow(text, &mut at).is_some() {
                continue;
            }
        }
        let start = at;
        let leading = if counts_lead { repeat_count(text, &mut at, max_count)? } else { 1 };
        let Some(direction) = letter(bytes, &mut at).or_else(|| arrow(text, &mut at)) else {
            return Err(no_move(text, start, moves));
        };
        let count = if counts_lead { leading } else { repeat_count(text, &mut at, max_count)? };
        each(direction, count)?;
        moves = moves.saturating_add(count);
    }
    Ok(())
}

/// Whether a move can begin with this character.
pub fn begins_move(character: char) -> bool {
    "UDLRudlr".contains(character) || ARROWS.as_flattened().contains(&character)
}

fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",;[]\"'->".contains(&byte)
}

/// Whether every arrow points right and stands between two written moves, as in `down → left`.
/// Such arrows only separate the moves, as `->` does.
fn arrows_connect(text: &str) -> bool {
    let is_written = |part: &str| part.contains(|letter: char| letter.is_ascii_alphabetic());
    let mut parts = text.split(ARROWS[3]);
    parts.all(|part| is_written(part) && !part.contains(ARROWS[..3].as_flattened()))
}

#[inline]
fn letter(bytes: &[u8], at: &mut usize) -> Option<usize> {
    let direction = usize::from(DIRECTIONS[usize::from(*bytes.get(*at)?)]);
    let ending = WORD_ENDINGS.get(direction)?;
    *at += 1;
    if bytes.get(*at).is_some_and(|&next| DIRECTIONS[usize::from(next)] == u8::MAX)
        && bytes[*at..].get(..ending.len()).is_some_and(|rest| rest.eq_ignore_ascii_case(ending))
    {
        *at += ending.len();
    }
    Some(direction)
}

fn arrow(text: &str, at: &mut usize) -> Option<usize> {
    let mut arrows = ARROWS.iter().enumerate();
    let (direction, rest) = arrows
        .find_map(|(direction, forms)| Some((direction, text[*at..].strip_prefix(forms)?)))?;
    *at = text.len() - rest.strip_prefix(EMOJI_SELECTOR).unwrap_or(rest).len();
    Some(direction)
}

#[inline]
fn repeat_count(text: &str, at: &mut usize, max_count: usize) -> Result<usize, Error> {
    let digits = text.as_bytes()[*at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits == 0 {
        return Ok(1);
    }
    let number = &text[*at..*at + digits];
    *at += digits;
    number.parse().ok().filter(|&count| count <= max_count).ok_or_else(|| {
        Error::too_large(format!(
            "the repeat count {} is past the limit of {max_count}, which crosses the widest \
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
        moves_before.saturating_add(1),
        excerpt(word)
    ));
    if text.contains('\n') { error.at_line(text[..at].matches('\n').count() + 1) } else { error }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters(text: &str) -> Result<String, Error> {
        let mut letters = String::new();
        read_runs(text, 20, |direction, count| {
            letters.extend(std::iter::repeat_n(char::from(MOVE_LETTERS[direction]), count));
            Ok(())
        })?;
        Ok(letters)
    }

    #[test]
    fn every_spelling_gives_the_same_moves() {
        for text in [
            "RRDLU",
            "r2dlu",
            "R2 D1 L U D0",
            "2RDL1U",
            "['Right', 'right', 'DOWN', 'left', 'up']",
            "R -> R -> D\nL -> U\n",
            "→→↓←↑",
            "→2 ↓ ← ↑",
            "2→, ↓, ←, ↑",
            "➡\u{FE0F}⇒⬇\u{FE0F}⬅⬆",
            "right → right → down ⇒ left → up",
            "R→↓LU",
            "→RDLU",
        ] {
            assert_eq!(letters(text).as_deref(), Ok("RRDLU"), "{text}");
        }
    }

    #[test]
    fn faults_are_named() {
        for (text, words) in [
            ("RRXD", "move 3 is not one of U, D, L and R, at 'XD'"),
            ("RR\nDé", "line 2: move 4"),
            ("2R3", "move 3"),
            ("R 2", "move 2"),
            ("→↗", "move 2"),
            ("R21", "repeat count"),
            ("R99999999999999999999", "repeat count"),
        ] {
            let message = letters(text).unwrap_err().to_string();
            assert!(message.contains(words), "{message}");
        }
    }
}
