//! A file of links: a row of `ROW,COL,ROW,COL` and perhaps a cost for each.

use gridways_core::internal::text::{
    CLOSERS, OPENERS, bare_words, before_comment, is_rule, name_words, number, refuse_error_value,
    whole_number,
};
use gridways_core::internal::{ErrorExt, LimitsExt, excerpt};

use super::fields::Splitter;
use super::numpy;
use super::queries::{Columns, expand_cells, may_swap_axes, unclear_names};
use super::text::TextOptions;
use crate::maze::Link;
use crate::{Cell, Error, Limits};

const ADVICE: &str = "write ROW,COL,ROW,COL and perhaps a cost";

/// Reads two-way links from text or a NumPy file. O(bytes).
///
/// Titles may stand above them. Under a header the columns may come in any order, as in a file of
/// queries, and the cost is the column named `cost` or `weight`.
///
/// ```
/// use gridways::maze::Link;
///
/// let links = gridways::format::read_links(b"0,3,7,1\n2,2,5,5,0.5\n", &gridways::Limits::new())?;
/// assert_eq!(links, [Link::new((0, 3), (7, 1)), Link::new((2, 2), (5, 5)).cost(0.5)]);
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_links(bytes: &[u8], limits: &Limits) -> Result<Vec<Link>, Error> {
    let bytes = &*numpy::as_text(bytes, limits)?;
    limits.start().require(16 * bytes.len() as u64, "reading these links")?;
    TextOptions::new().read(bytes, read_text)
}

fn read_text(text: &str) -> Result<Vec<Link>, Error> {
    // Brackets only group the numbers, except in a list of rows on one line, where they end each row.
    let is_nested =
        text.trim().lines().count() == 1 && bare_words(text).filter_map(number).nth(7).is_some();
    let mut rows = Vec::new();
    for (line, at) in text.lines().zip(1..) {
        let line = before_comment(line);
        refuse_error_value(line).map_err(|error| error.at_line(at))?;
        let parts = line.split(|mark| is_nested && CLOSERS.contains(&mark));
        let bare = parts.map(|part| part.replace(OPENERS, " ").replace(CLOSERS, " "));
        rows.extend(
            bare.filter(|row| bare_words(row).next().is_some() && !is_rule(row))
                .map(|row| (row, at)),
        );
    }
    let is_heading = |(row, _): &&(String, usize)| bare_words(row).filter_map(number).count() < 3;
    let (headings, rows) = rows.split_at(rows.iter().take_while(is_heading).count());
    let is_short_row = |row: &str| bare_words(row).all(|word| number(word).is_some());
    if let Some((row, at)) = headings.iter().find(|(row, _)| is_short_row(row)) {
        return Err(not_a_link(row).at_line(*at));
    }
    let header = Header::find(text.lines().take(rows.first().map_or(usize::MAX, |row| row.1 - 1)))?;
    if rows.is_empty() && header.is_none() {
        return Err(Error::unreadable(format!("there is no link here; {ADVICE}")));
    }
    let splitter = Splitter::of(rows.iter().take(8).map(|row| row.0.as_str()));
    let read = |row: &str| match &header {
        Some(header) => header
            .link(&expand_cells(&header.columns, splitter.split(row)))
            .or_else(|error| header.link(&Vec::from_iter(bare_words(row))).map_err(|_| error))
            .map(Some),
        None => Ok(link(&splitter.split(row.trim().trim_start_matches([',', '|'])))
            .or_else(|| link(&Vec::from_iter(bare_words(row))))),
    };
    let read_line = |(row, at): &(String, usize)| {
        read(row).and_then(|link| link.ok_or_else(|| not_a_link(row))).map_err(|it| it.at_line(*at))
    };
    rows.iter().map(read_line).collect()
}

fn link(fields: &[&str]) -> Option<Link> {
    let cell =
        |at: usize| Some(Cell::new(whole_number(fields[at])?, whole_number(fields[at + 1])?));
    let cost = match fields {
        [_, _, _, _] | [_, _, _, _, ""] => 1.0,
        [_, _, _, _, cost] => number(cost).filter(|cost| cost.is_finite())?,
        _ => return None,
    };
    Some(Link::new(cell(0)?, cell(2)?).cost(cost))
}

fn not_a_link(row: &str) -> Error {
    Error::unreadable(format!("'{}' is not a link; {ADVICE}", excerpt(row.trim())))
}

/// Where a row has its link, according to the columns' names.
struct Header {
    columns: Columns,
    /// The place of the cost among a row's values.
    cost: Option<usize>,
    /// If no column is named as the cost, the places and names of the columns that might be it.
    unknown: Vec<(usize, String)>,
}

impl Header {
    /// The last header among these lines, which may be written as a comment.
    fn find<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Option<Self>, Error> {
        let (mut header, mut unclear) = (None, None);
        for (line, at) in lines.zip(1..) {
            let line = line.trim_start_matches('#');
            let names = Splitter::of_header(line)
                .map_or_else(|| bare_words(line).collect(), |splitter| splitter.split(line));
            match Columns::named(&names) {
                Some(columns) => header = Some(Self::new(columns, &names)),
                None if may_swap_axes(&names) || names.len() > 4 && is_index(names[0]) => {
                    unclear = Some(at)
                }
                None => {}
            }
        }
        match (header, unclear) {
            (None, Some(at)) => Err(Error::from(unclear_names()).at_line(at)),
            (header, _) => Ok(header),
        }
    }

    fn new(columns: Columns, names: &[&str]) -> Self {
        let place = |at| at + columns.cell_fields.iter().filter(|&&cell| cell < at).count();
        let others = names.iter().enumerate().map(|(at, name)| (place(at), name.to_string()));
        let mut unknown: Vec<_> =
            others.filter(|(at, name)| !columns.places.contains(at) && !is_index(name)).collect();
        let is_cost = |name| name_words(name).iter().any(|word| word == "cost" || word == "weight");
        let cost = unknown.iter().find(|(_, name)| is_cost(name)).map(|(at, _)| *at);
        if cost.is_some() {
            unknown.clear();
        }
        Self { columns, cost, unknown }
    }

    fn link(&self, values: &[&str]) -> Result<Link, Error> {
        let unreadable = || not_a_link(&values.join(","));
        if values.len() != self.columns.count {
            return Err(unreadable());
        }
        if let Some((_, name)) = self.unknown.iter().find(|(at, _)| number(values[*at]).is_some()) {
            return Err(Error::unreadable(format!(
                "the column '{}' may be the links' cost; if it is, name it cost, and if not, remove it",
                excerpt(name)
            )));
        }
        let places = self.columns.places.into_iter().chain(self.cost);
        link(&places.map(|at| values[at]).collect::<Vec<_>>()).ok_or_else(unreadable)
    }
}

/// Whether a column of this name numbers the rows.
fn is_index(name: &str) -> bool {
    let words = name_words(name);
    words.first().is_none_or(|word| ["id", "index", "n", "no", "unnamed"].contains(&word.as_str()))
}
