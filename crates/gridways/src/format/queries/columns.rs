//! Which columns of a file of queries hold the start's row and column, and the goal's.
//!
//! Each name is read for its axis and its end, whatever else is in it: `dest_x`, `startY`, `r2`.

use gridways_core::internal::text::name_words;

/// The words for a row and for a column. The earlier pairs are tried first.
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

/// Words that may follow an end in the name of a column that holds whole cells.
const CELL_WORDS: [&str; 16] = [
    "xy", "yx", "rc", "x", "y", "row", "col", "pos", "position", "cell", "point", "node", "loc",
    "location", "coord", "coords",
];

/// A column's name as lower-case words.
type Name = Vec<String>;

/// Where a row has the four numbers of its query.
#[derive(Clone)]
pub(in crate::format) struct Columns {
    /// The places of the start's row and column, and of the goal's, among a row's values.
    pub(in crate::format) places: [usize; 4],
    /// The number of values in a row. A field that holds a whole cell counts as two.
    pub(in crate::format) count: usize,
    /// The fields that hold a whole cell, such as `"(1, 2)"`.
    pub(in crate::format) cell_fields: Vec<usize>,
}

/// A column whose name includes an axis, such as `start_x`.
#[derive(Clone)]
struct Coordinate {
    place: usize,
    /// The words of its name, without the axis.
    rest: Name,
}

impl Columns {
    /// `ROW,COL,ROW,COL`, after `skipped` other columns.
    pub(super) fn in_order(skipped: usize) -> Self {
        let places = [0, 1, 2, 3].map(|place| place + skipped);
        Self { places, count: skipped + 4, cell_fields: Vec::new() }
    }

    /// The columns, if the names say which is the row, the column, the start and the goal.
    pub(in crate::format) fn named(names: &[&str]) -> Option<Self> {
        let names: Vec<Name> = names.iter().map(|name| words_of(name)).collect();
        Self::of_coordinates(&names).or_else(|| Self::of_whole_cells(&names))
    }

    fn of_coordinates(names: &[Name]) -> Option<Self> {
        let by_axes =
            AXES.map(|axes| [0, 1].map(|axis| coordinates(names, axes[axis], axes[1 - axis])));
        let mixed = [0, 1].map(|axis| [&by_axes[0][axis][..], &by_axes[1][axis]].concat());
        let places = by_axes.iter().chain([&mixed]).find_map(|[rows, cols]| pair_up(rows, cols))?;
        Some(Self { places, count: names.len(), cell_fields: Vec::new() })
    }

    /// Reads `start` as the two columns `start row` and `start col`, and `start_xy` as `start x`
    /// and `start y`.
    fn of_whole_cells(names: &[Name]) -> Option<Self> {
        let (mut expanded, mut cell_fields) = (Vec::new(), Vec::new());
        for (place, name) in names.iter().enumerate() {
            let (detail, end): (Name, Name) =
                name.iter().cloned().partition(|word| CELL_WORDS.contains(&word.as_str()));
            let detail = detail.concat();
            let has_one_axis = ["x", "y", "row", "col"].contains(&detail.as_str());
            if end.len() != 1 || end_of(&end) == 0 || has_one_axis {
                expanded.push(name.clone());
                continue;
            }
            let is_col_first = detail.contains("xy") || detail.contains("colrow");
            let axes = if is_col_first { ["col", "row"] } else { ["row", "col"] };
            expanded.extend(axes.map(|axis| vec![end[0].clone(), axis.into()]));
            cell_fields.push(place);
        }
        Some(Self { cell_fields, ..Self::of_coordinates(&expanded)? })
    }
}

/// Whether the names mention both x and y, or put the column before the row. Reading the numbers
/// below them as `ROW,COL` could then swap the axes.
pub(in crate::format) fn may_swap_axes(names: &[&str]) -> bool {
    let names: Vec<Name> = names.iter().map(|name| words_of(name)).collect();
    let words = names.concat();
    let has = |axis, partner| !coordinates(&names, axis, partner).is_empty();
    let mut axes = words.iter().filter(|word| AXES[0].contains(&word.as_str()));
    words.iter().any(|word| word == "xy")
        || has("x", "y") && has("y", "x")
        || axes.next().is_some_and(|first| first == "col") && axes.any(|word| word == "row")
}

/// The places of the start's row and column and of the goal's, if there are two columns of each
/// axis and their names tell the start from the goal.
fn pair_up(rows: &[Coordinate], cols: &[Coordinate]) -> Option<[usize; 4]> {
    let ([first, second], [one, other]) = (rows, cols) else { return None };
    let rank = |column: &Coordinate| {
        (end_of(&column.rest), column.rest.iter().find_map(|word| word.parse::<u64>().ok()))
    };
    // In `row,col,row,col` the names repeat, so they can only be in the usual order.
    let is_repeated = first.rest == second.rest && rank(first).0 == 0;
    if rank(first) == rank(second) && !is_repeated || first.place == one.place {
        return None;
    }
    let [from_row, to_row] =
        if rank(second) < rank(first) { [second, first] } else { [first, second] };
    let is_crossed = one.rest != other.rest && (one.rest == to_row.rest || rank(other) < rank(one));
    let [from_col, to_col] = if is_crossed { [other, one] } else { [one, other] };
    Some([from_row, from_col, to_row, to_col].map(|column| column.place))
}

fn words_of(name: &str) -> Name {
    name_words(name).into_iter().map(|word| word.replace("column", "col")).collect()
}

/// The columns of one `axis`. The axis is a word of the name. It may also begin or end a word, as
/// in `sx`, if another name has the `partner` axis in its place, as `sy` does.
fn coordinates(names: &[Name], axis: &str, partner: &str) -> Vec<Coordinate> {
    let has_word = |wanted: String| names.iter().flatten().any(|word| *word == wanted);
    let without_axis = |word: &String| {
        let after = word
            .strip_prefix(axis)
            .filter(|rest| rest.is_empty() || has_word(format!("{partner}{rest}")));
        after
            .or(word.strip_suffix(axis).filter(|rest| has_word(format!("{rest}{partner}"))))
            .map(String::from)
    };
    let coordinate = |(place, name): (usize, &Name)| {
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
