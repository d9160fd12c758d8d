//! Parses Betza's notation for pieces. Only the part on which its dialects agree is supported.

use gridways_core::internal::{ErrorExt, excerpt};

use super::leap::Leap;
use crate::{Error, Point};

/// The pieces that have names, each with its notation.
pub(super) const NAMED: [(&str, &str); 13] = [
    ("knight", "N"),
    ("king", "K"),
    ("rook", "R"),
    ("bishop", "B"),
    ("queen", "Q"),
    ("wazir", "W"),
    ("ferz", "F"),
    ("camel", "C"),
    ("zebra", "Z"),
    ("giraffe", GIRAFFE),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("janggi-elephant", "nZ"),
];
/// The giraffe is listed by its offsets, since Betza's notation has no agreed letter for it.
pub(super) const GIRAFFE: &str = "1,4 4,1 -1,4 -4,1 1,-4 4,-1 -1,-4 -4,-1";
pub(super) const NAMES: &[&str] = &{
    let mut names = [""; NAMED.len()];
    let mut place = 0;
    while place < names.len() {
        names[place] = NAMED[place].0;
        place += 1;
    }
    names
};

/// The leaps that a capital letter stands for, and whether they ride.
fn letter(capital: char) -> Option<(&'static [(i64, i64)], bool)> {
    Some(match capital {
        'W' => (&[(0, 1)], false),
        'F' => (&[(1, 1)], false),
        'D' => (&[(0, 2)], false),
        'N' => (&[(1, 2)], false),
        'A' => (&[(2, 2)], false),
        'H' => (&[(0, 3)], false),
        'C' => (&[(1, 3)], false),
        'Z' => (&[(2, 3)], false),
        'G' => (&[(3, 3)], false),
        'K' => (&[(0, 1), (1, 1)], false),
        'R' => (&[(0, 1)], true),
        'B' => (&[(1, 1)], true),
        'Q' => (&[(0, 1), (1, 1)], true),
        _ => return None,
    })
}

pub(crate) fn parse(text: &str) -> Result<Vec<Leap>, Error> {
    if !text.contains(|c| letter(c).is_some()) || is_a_word(text) {
        return Err(unknown(text));
    }
    let mut atoms = std::collections::BTreeSet::new();
    let mut rest = text.chars().peekable();
    while let Some(first) = rest.next() {
        let lame = first == 'n';
        let capital = if lame { rest.next().ok_or_else(|| unknown(text))? } else { first };
        let (shapes, rides) = letter(capital).ok_or_else(|| unsupported_modifier(text, capital))?;
        let rides = rest.next_if_eq(&capital).is_some() || rides;
        atoms.extend(shapes.iter().map(|&shape| (shape, lame, rides)));
    }
    let leaps = atoms.into_iter().flat_map(|(shape, lame, rides)| atom(shape, lame, rides));
    Ok(leaps.collect())
}

/// Whether `text` is a misspelt name, such as `Knigt`. Betza notation never ends in a lower-case
/// letter, since each modifier comes before a capital.
fn is_a_word(text: &str) -> bool {
    text.ends_with(|c: char| c.is_lowercase())
}

/// A leap in all eight directions, some of which may coincide.
pub(crate) fn atom((a, b): (i64, i64), lame: bool, rides: bool) -> impl Iterator<Item = Leap> {
    let images = [(a, b), (b, -a), (-a, -b), (-b, a), (b, a), (a, -b), (-b, -a), (-a, b)];
    images.into_iter().map(Point::from).map(move |offset| {
        let legs = if lame { legs(offset) } else { Vec::new() };
        Leap { offset, legs, rides }
    })
}

/// The cells that a lame leaper passes: straight along the longer axis until the rest is diagonal,
/// and then diagonally.
fn legs(offset: Point) -> Vec<Point> {
    let length = offset.row.abs().max(offset.col.abs());
    let along = |whole: i64, step: i64| whole.signum() * (whole.abs() - (length - step)).max(0);
    (1..length).map(|step| Point::new(along(offset.row, step), along(offset.col, step))).collect()
}

fn unknown(text: &str) -> Error {
    Error::unreadable(format!(
        "unknown piece '{}'; use one of {}, Betza notation such as WN or nA, or <<offsets>>",
        excerpt(text),
        NAMES.join(", ")
    ))
}

fn unsupported_modifier(text: &str, modifier: char) -> Error {
    let meaning = match modifier {
        'f' => "forward",
        'b' => "backward",
        'l' => "left",
        'r' => "right",
        's' => "sideways",
        'v' => "vertical",
        'h' => "half",
        'm' => "move only",
        'c' => "capture only",
        'i' => "initial",
        'j' => "jumping",
        'p' => "hopping",
        'g' => "grasshopper",
        'o' => "cylindrical",
        'q' => "circular",
        'z' => "crooked",
        'a' => "again",
        'e' => "en passant",
        't' => "then",
        '0'..='9' => "a range",
        _ => return unknown(text),
    };
    Error::unreadable(format!(
        "the Betza modifier '{modifier}' ({meaning}) in '{}' is not supported, since dialects \
         disagree on modifiers; list the moves with <<offsets>>, such as '-1,0 0,1'",
        excerpt(text)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Piece;

    #[test]
    fn spellings_of_one_piece_agree() {
        for (one, other) in [("K", "FW"), ("Q", "WWFF"), ("RW", "R"), ("nNN", "nNNnN"), ("nW", "W")]
        {
            assert_eq!(one.parse::<Piece>().unwrap(), other.parse().unwrap(), "{one}");
        }
        assert_ne!(parse("NN"), parse("N"));
    }

    #[test]
    fn a_lame_leaper_goes_straight_first() {
        assert_eq!(legs(Point::new(-2, 1)), [Point::new(-1, 0)]);
        assert_eq!(legs(Point::new(2, -2)), [Point::new(1, -1)]);
        assert_eq!(legs(Point::new(2, 3)), [Point::new(0, 1), Point::new(1, 2)]);
        assert_eq!(legs(Point::new(3, 1)), [Point::new(1, 0), Point::new(2, 0)]);
    }

    #[test]
    fn other_notation_is_refused_by_name() {
        for (text, cause) in [
            ("fN", "'f' (forward)"),
            ("WmR", "'m' (move only)"),
            ("R4", "a range"),
            ("Knigt", "knight"),
            ("Nn", "unknown piece"),
            ("nnN", "unknown piece"),
            ("NX", "unknown piece"),
            ("", "unknown piece"),
        ] {
            let message = parse(text).unwrap_err().to_string();
            assert!(
                message.contains(cause) && message.contains("`Piece::from_offsets`"),
                "{message}"
            );
        }
    }
}
