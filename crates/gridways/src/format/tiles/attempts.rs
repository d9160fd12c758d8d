//! Files of solutions to check.

use gridways_core::internal::ErrorExt;
use gridways_core::internal::text::before_comment;
use gridways_tiles::internal::{MAX_MOVES, parse_attempt};

use crate::format::json::{Fields, each_object, field, is_json, unescaped};
use crate::format::text::TextOptions;
use crate::format::{answers, prose};
use crate::tiles::Attempt;
use crate::{Error, Limits};

/// Reads the attempts at `count` boards, as `tiles solve` writes them: JSON Lines, or a line of
/// moves for each board. The moves for a single board may take many lines. They are letters, or the
/// numbers of the tiles that slide. O(bytes + moves).
///
/// ```
/// use gridways::{Limits, tiles::Attempt};
///
/// let attempts = gridways::format::read_moves(b"R2D\nunreachable\n", 2, &Limits::new())?;
/// assert_eq!(attempts, [Attempt::Moves("RRD".parse()?), Attempt::Unreachable]);
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_moves(bytes: &[u8], count: usize, limits: &Limits) -> Result<Vec<Attempt>, Error> {
    TextOptions::new().read(bytes, |text| read_text(text, count, max_moves(limits)))
}

/// As [`read_moves`], but an answer that cannot be read is an [`Attempt::Unreadable`], and the
/// other answers are still read. Every line is an answer, even an empty one or a comment; so is
/// each item of a JSON list. It is still an error if the answers do not number `count`.
///
/// ```
/// use gridways::{Limits, tiles::Attempt};
///
/// let attempts = gridways::format::read_moves_leniently(b"no idea\nRR\n", 2, &Limits::new())?;
/// assert!(matches!(attempts[..], [Attempt::Unreadable(_), Attempt::Moves(_)]));
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_moves_leniently(
    bytes: &[u8],
    count: usize,
    limits: &Limits,
) -> Result<Vec<Attempt>, Error> {
    read_untrusted(bytes, count, limits, |bytes, read| read(bytes))
}

/// As [`read_moves_leniently`], and takes each answer out of prose: the last one that is marked as
/// such, or else the last that can be read.
///
/// ```
/// use gridways::{Limits, tiles::Attempt};
///
/// let attempts = gridways::format::extract_moves(b"Slide **right** twice.", 1, &Limits::new())?;
/// assert_eq!(attempts, [Attempt::Moves("RR".parse()?)]);
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn extract_moves(bytes: &[u8], count: usize, limits: &Limits) -> Result<Vec<Attempt>, Error> {
    read_untrusted(bytes, count, limits, |bytes, read| {
        prose::extract(bytes, limits, |part| match read(part)? {
            // A heading such as `## Answer: RR` would be skipped as a comment.
            Attempt::Moves(moves) if moves.is_empty() && part.contains(&b'#') => {
                Err(Error::unreadable("there are no moves here"))
            }
            attempt => Ok(attempt),
        })
    })
}

/// Reads an answer in one of the plain forms.
type ReadPlain<'a> = &'a dyn Fn(&[u8]) -> Result<Attempt, Error>;

fn read_untrusted(
    bytes: &[u8],
    count: usize,
    limits: &Limits,
    find: impl Fn(&[u8], ReadPlain) -> Result<Attempt, Error>,
) -> Result<Vec<Attempt>, Error> {
    // Each answer has its own share of the limit on moves, so that a huge one cannot use up the
    // shares of the others.
    let share = max_moves(limits) / count.max(1);
    let read_plain = |bytes: &[u8]| {
        let most = share.max(bytes.len().saturating_mul(16)).min(MAX_MOVES);
        Ok(TextOptions::new().read(bytes, |text| read_text(text, 1, most))?.remove(0))
    };
    let read = |bytes: &[u8]| find(bytes, &read_plain);
    let attempts = answers::read_each(bytes, Some(count), limits, read, Attempt::Unreadable)?;
    if attempts.len() == count { Ok(attempts) } else { Err(miscounted(count, attempts.len())) }
}

/// The most moves that fit the memory limit: four to a byte, in vectors that may be half empty.
fn max_moves(limits: &Limits) -> usize {
    limits.max_memory().saturating_mul(2).min(MAX_MOVES as u64) as usize
}

fn miscounted(boards: usize, solutions: usize) -> Error {
    Error::unreadable(format!(
        "there are {boards} boards, and solutions for {solutions}; give one line for each board"
    ))
}

fn read_text(text: &str, count: usize, moves_left: usize) -> Result<Vec<Attempt>, Error> {
    let mut reader = Reader { attempts: Vec::new(), count, moves_left };
    if is_json(text) {
        each_object(text, |fields, _| reader.object(fields))?;
    } else if count == 1 {
        reader.text(&text.lines().map(before_comment).collect::<Vec<_>>().join("\n"))?;
    } else {
        // An empty line is the solution of a board that is already solved. So empty lines are
        // dropped only at the end, after the last board's.
        let is_comment =
            |line: &str| before_comment(line).trim().is_empty() && !line.trim().is_empty();
        let written = text.trim_end().lines().filter(|line| !is_comment(line)).count();
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line));
        for (number, line) in lines.take(written.max(count)) {
            reader.text(before_comment(line)).map_err(|error| error.at_line(number))?;
        }
    }
    if reader.attempts.len() < count {
        return Err(miscounted(count, reader.attempts.len()));
    }
    Ok(reader.attempts)
}

struct Reader {
    attempts: Vec<Attempt>,
    count: usize,
    moves_left: usize,
}

impl Reader {
    fn object(&mut self, fields: &Fields) -> Result<(), Error> {
        // Quotes, commas and brackets all separate moves, so a string and a list read alike.
        let field = |name| field(fields, &[name]);
        let text =
            field("moves").or(field("status").filter(|status| status.contains("unreachable")));
        match text {
            None if field("status").is_none() => {
                Err(Error::unreadable("this object has no \"moves\"; write {\"moves\": \"RRD\"}"))
            }
            _ => self.text(&unescaped(text.unwrap_or("stopped"))),
        }
    }

    fn text(&mut self, text: &str) -> Result<(), Error> {
        if self.attempts.len() == self.count {
            return Err(Error::unreadable(
                "there are more solutions than boards; give one for each",
            ));
        }
        self.attempts.push(match text.trim().trim_matches('"') {
            claim if claim.eq_ignore_ascii_case("unreachable") => Attempt::Unreachable,
            "stopped" => Attempt::Missing,
            _ => {
                let attempt = parse_attempt(text, self.moves_left)?;
                if let Attempt::Moves(moves) = &attempt {
                    self.moves_left -= moves.len();
                }
                attempt
            }
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8], count: usize) -> Result<Vec<Attempt>, Error> {
        read_moves(bytes, count, &Limits::new())
    }

    #[test]
    fn answers_are_taken_out_of_prose() {
        let extracted =
            |text: &str| extract_moves(text.as_bytes(), 1, &Limits::new()).unwrap().remove(0);
        for text in ["## Answer: RRD", "DD fails, so \\boxed{R2 D}.", "Go right twice, then down."]
        {
            assert_eq!(extracted(text), Attempt::Moves("RRD".parse().unwrap()), "{text}");
        }
        assert_eq!(extracted("Slide these: <answer>7, 8</answer>"), Attempt::Tiles(vec![7, 8]));
        assert_eq!(extracted("This puzzle is unsolvable."), Attempt::Unreachable);
        assert!(matches!(extracted("Either RR or DD"), Attempt::Unreadable(_)));
    }

    #[test]
    fn text_and_json_read_alike() {
        let moves = |text: &str| Attempt::Moves(text.parse().unwrap());
        let wanted = vec![moves("RRD"), Attempt::Unreachable, Attempt::Missing, moves("")];
        for text in [
            "R2D\nunreachable\nstopped\n\n",
            "r r d\r\nunreachable\r\nstopped\r\n\r\n\r\n",
            r#"{"moves":"\u2192R\nD"} {"status":"unreachable"} {"status":"stopped"} {"moves":[]}"#,
            r#"{"moves":["R","R","D"]} {"status":"unreachable"} {"status":"stopped"} {"moves":""}"#,
        ] {
            assert_eq!(read(text.as_bytes(), 4).as_ref(), Ok(&wanted), "{text}");
            assert!(read(text.as_bytes(), 2).is_err() && read(text.as_bytes(), 6).is_err());
        }
        assert_eq!(read(b"RR\nD\n", 1), Ok(vec![moves("RRD")]));
        for text in ["7 8\r\n12", "[7, 8, 12]", "7 -> 8 -> 12", r#"{"moves": [7, 8, 12]}"#] {
            assert_eq!(
                read(text.as_bytes(), 1),
                Ok(vec![Attempt::Tiles(vec![7, 8, 12])]),
                "{text}"
            );
        }
    }
}
