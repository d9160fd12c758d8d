//! Which columns of a file of queries hold the start's row and column, and the goal's.
//!
//! Each name is read for its axis and its end, whatever else is in it: `dest_x`, `startY`, `r2`.

use gridways_core::internal::ErrorExt;
use gridways_core::internal::text::{bare_words, error_value, number};

use crate::Error;
use crate::format::fields::Splitter;

/// The words for a row and for a column, by falling certainty.
const AXES: [[&str; 2]; 4] = [["row", "col"], ["y", "x"], ["r", "c"], ["i", "j"]];
const STARTS: [&str; 11] =
    ["s", "start", "from", "src", "source", "orig", "origin", "begin", "init", "initial", "pickup"];
const GOALS: [&str; 14] = [
    "g",
    "t",
    "e",
    "d",
    "goal",
    "to",
    "end",
    "dst",
    "dest",
    "destination",
    "target",
    "final",
    "finish",
    "dropoff",
];

#[derive(Clone, Copy)]
pub(super) struct Columns {
    /// Where the start's row and column are, and the goal's.
    places: [usize; 4],
    pub(super) count: usize,
    /// Whether only their order tells the start from the goal.
    pub(super) is_assumed: bool,
}

/// A column whose name says an axis.
#[derive(Clone)]
struct Coordinate {
    place: usize,
    /// The words of its name but the axis.
    rest: Vec<String>,
}

impl Columns {
    pub(super) const PLAIN: Self = Self { places: [0, 1, 2, 3], count: 4, is_assumed: false };

    /// The columns that `row` names and what parts them, if it is a header. It may be a comment.
    pub(super) fn from_header(row: &str) -> Result<Option<(Self, Option<Splitter>)>, Error> {
        let is_comment = row.starts_with('#') && error_value(row).is_none();
        let row = if is_comment { &row[1..] } else { row };
        let splitter = Splitter::of_header(row);
        let names = splitter
            .as_ref()
            .map_or_else(|| bare_words(row).collect(), |splitter| splitter.split(row));
        let index = names
            .iter()
            .take_while(|name| name.is_empty() || name.starts_with("Unnamed: 0"))
            .count();
        let in_order = Self {
            places: [0, 1, 2, 3].map(|place| place + index),
            count: names.len(),
            is_assumed: false,
        };
        if index > 0 && names[index..] == ["0", "1", "2", "3"] {
            return Ok(Some((in_order, splitter)));
        } else if names.iter().any(|name| number(name).is_some() || error_value(name).is_some()) {
            return Ok(None);
        }
        let names: Vec<Vec<String>> = names.iter().map(|name| words_of(name)).collect();
        let by_axes =
            AXES.map(|axes| [0, 1].map(|axis| coordinates(&names, axes[axis], axes[1 - axis])));
        let says_an_axis = by_axes[..2].iter().flatten().any(|found| !found.is_empty());
        let paired = |[rows, cols]: &[Vec<Coordinate>; 2]| Self::paired(rows, cols, names.len());
        let mixed = [0, 1].map(|axis| [&by_axes[0][axis][..], &by_axes[1][axis]].concat());
        let columns = match (by_axes.iter().chain([&mixed]).find_map(paired), &names[index..]) {
            (Some(columns), _) => columns,
            // Two columns of whole cells.
            (_, [first, second]) if index == 0 && end_of(first) * end_of(second) < 0 => {
                let places = if end_of(first) < 0 { [0, 1, 2, 3] } else { [2, 3, 0, 1] };
                return Ok(Some((Self { places, ..Self::PLAIN }, None)));
            }
            _ if is_comment || names.len() < 4 || splitter.is_none() && names.len() > 4 => {
                return Ok(None);
            }
            _ if says_an_axis => {
                return Err(Error::unreadable(
                    "these names do not settle which column is which; name four of them start_x, start_y, goal_x and goal_y, or the same with row and col",
                ));
            }
            (_, [first, _, third, _]) if end_of(first) > end_of(third) => Self {
                places: [2, 3, 0, 1].map(|place| place + index),
                is_assumed: false,
                ..in_order
            },
            (_, [_, _, _, _]) => Self { is_assumed: true, ..in_order },
            _ => return Ok(None),
        };
        Ok(Some((columns, splitter)))
    }

    /// The columns, if there are two of each axis and their ends can be told.
    fn paired(rows: &[Coordinate], cols: &[Coordinate], count: usize) -> Option<Self> {
        let ([first, second], [one, other]) = (rows, cols) else { return None };
        let rank = |column: &Coordinate| {
            (end_of(&column.rest), column.rest.iter().find_map(|word| word.parse::<u64>().ok()))
        };
        let [from_row, to_row] =
            if rank(second) < rank(first) { [second, first] } else { [first, second] };
        let is_crossed =
            one.rest != other.rest && (one.rest == to_row.rest || rank(other) < rank(one));
        let [from_col, to_col] = if is_crossed { [other, one] } else { [one, other] };
        let is_assumed = rank(from_row) == rank(to_row);
        let mut places = [from_row, from_col, to_row, to_col].map(|column| column.place);
        if is_assumed && places[3] < places[0].min(places[1]) {
            places.rotate_left(2);
        }
        (!is_assumed || rank(from_row).0 == 0).then_some(Self { places, count, is_assumed })
    }

    pub(super) fn pick<'a>(self, values: &[&'a str]) -> Result<[&'a str; 4], Error> {
        if values.len() != self.count {
            return Err(Error::unreadable(format!(
                "this row has {} values and a query has {}; write ROW,COL,ROW,COL, the start \
                 and then the goal, and name any other columns in a header",
                values.len(),
                self.count
            )));
        }
        Ok(self.places.map(|place| values[place]))
    }
}

/// The words and numbers of a name, in lower case: `startX2` is `start`, `x` and `2`.
fn words_of(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for next in name.chars() {
        if last.is_lowercase() && next.is_uppercase() || last.is_numeric() != next.is_numeric() {
            spaced.push(' ');
        }
        spaced.push(next);
        last = next;
    }
    let plain = spaced.to_lowercase().replace("column", "col");
    plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}

/// The columns of one `axis`. It is a word of the name, or it begins or ends one, as in `sx`, where
/// another name has the `partner` axis in its place.
fn coordinates(names: &[Vec<String>], axis: &str, partner: &str) -> Vec<Coordinate> {
    let has_word = |wanted: String| names.iter().flatten().any(|word| *word == wanted);
    let without_axis = |word: &String| {
        let after = word
            .strip_prefix(axis)
            .filter(|rest| rest.is_empty() || has_word(format!("{partner}{rest}")));
        after
            .or(word.strip_suffix(axis).filter(|rest| has_word(format!("{rest}{partner}"))))
            .map(String::from)
    };
    let coordinate = |(place, name): (usize, &Vec<String>)| {
        let (at, stem) =
            name.iter().enumerate().find_map(|(at, word)| Some((at, without_axis(word)?)))?;
        let mut rest = name.clone();
        rest[at] = stem;
        Some(Coordinate { place, rest })
    };
    names.iter().enumerate().filter_map(coordinate).collect()
}

/// -1 if the words name the start, 1 the goal, and 0 neither.
fn end_of(words: &[String]) -> i32 {
    let names = |end: &[&str]| i32::from(words.iter().any(|word| end.contains(&word.as_str())));
    names(&GOALS) - names(&STARTS)
}
