//! Parses moves from text, with the same parser as for mazes.

use std::str::FromStr;

use gridways_core::internal::ErrorExt;
use gridways_core::internal::text::{bare_words, read_runs, whole_number};

use crate::{Attempt, Error, Move, Moves};

/// The most moves that are read. It is three times what the largest board needs, and takes 256 MiB
/// when packed.
pub const MAX_MOVES: usize = 1 << 30;
/// The largest repeat count. No board is wide enough for more moves in one direction.
const MAX_RUN_LENGTH: usize = 4095;

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_moves(text, MAX_MOVES)
    }
}

/// Parses moves. It is an error if there are more than `most`.
pub fn parse_moves(text: &str, most: usize) -> Result<Moves, Error> {
    let mut moves = Moves::default();
    read_runs(text, MAX_RUN_LENGTH, |direction, count| {
        if moves.len() + count > most {
            return Err(Error::too_large(
                "these moves are past the limit of 2^30, or of <<memory-limit>>; check fewer at once",
            ));
        }
        moves.push_run(Move::ALL[direction], count);
        Ok(())
    })?;
    Ok(moves)
}

/// Parses a solution: the numbers of the tiles that slide, or else as [`parse_moves`] does.
pub fn parse_attempt(text: &str, most: usize) -> Result<Attempt, Error> {
    let first = text.chars().find(|first| first.is_alphanumeric());
    if first.is_some_and(|first| first.is_ascii_digit()) {
        let words = bare_words(text).flat_map(|word| word.split("->"));
        if let Some(tiles) = words.filter(|word| !word.is_empty()).map(whole_number).collect() {
            return Ok(Attempt::Tiles(tiles));
        }
    }
    parse_moves(text, most).map(Attempt::Moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_alone_are_tiles_and_numbers_with_letters_are_counts() {
        assert_eq!(parse_attempt("7.0, 8e0", 9), Ok(Attempt::Tiles(vec![7, 8])));
        assert_eq!(parse_attempt("2D 1R", 9), Ok(Attempt::Moves("DDR".parse().unwrap())));
    }

    #[test]
    fn moves_are_read_up_to_the_limit() {
        assert_eq!(parse_moves("r2 down ← U", 5).unwrap().to_string(), "RRDLU");
        assert!(parse_moves("R9L9R9", 20).unwrap_err().to_string().contains("past the limit"));
    }
}
