//! A file of links: a row of `ROW,COL,ROW,COL` and perhaps a cost for each.

use gridways_core::internal::text::{
    CLOSERS, OPENERS, bare_words, before_comment, is_rule, name_words, number, refuse_error_value,
    whole_number,
};
use gridways_core::internal::{ErrorExt, LimitsExt, excerpt};

use super::fields::Splitter;
use super::numpy;
use super::text::TextOptions;
use crate::maze::Link;
use crate::{Cell, Error, Limits};

/// Reads two-way links from text or a NumPy file. Titles and a header may stand above them. O(bytes).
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
    headings.iter().try_for_each(|(row, at)| {
        check_heading(row, rows.is_empty()).map_err(|it| it.at_line(*at))
    })?;
    let splitter = Splitter::of(rows.iter().take(8).map(|row| row.0.as_str()));
    let read = |(row, at): &(String, usize)| {
        let inner = row.trim().trim_start_matches([',', '|']);
        link(&splitter.split(inner))
            .or_else(|| link(&Vec::from_iter(bare_words(row))))
            .ok_or_else(|| not_a_link(row).at_line(*at))
    };
    rows.iter().map(read).collect()
}

fn link(fields: &[&str]) -> Option<Link> {
    let cell =
        |at: usize| Some(Cell::new(whole_number(fields[at])?, whole_number(fields[at + 1])?));
    match fields {
        [_, _, _, _] => Some(Link::new(cell(0)?, cell(2)?)),
        [_, _, _, _, cost] => Some(Link::new(cell(0)?, cell(2)?).cost(number(cost)?)),
        _ => None,
    }
}

fn not_a_link(row: &str) -> Error {
    Error::unreadable(format!(
        "'{}' is not a link; write ROW,COL,ROW,COL and perhaps a cost",
        excerpt(row.trim())
    ))
}

/// Refuses a header whose columns are in another order, and an incomplete row of numbers that was taken
/// for a header. `is_all` says that no row of links follows.
fn check_heading(heading: &str, is_all: bool) -> Result<(), Error> {
    if bare_words(heading).all(|word| number(word).is_some())
        || is_all && !heading.contains([',', ';', '\t'])
    {
        return Err(not_a_link(heading));
    }
    let names = name_words(heading);
    let first = |axis: &[&str]| names.iter().position(|name| axis.contains(&name.as_str()));
    let (row, col) = (first(&["row", "r", "y"]), first(&["col", "column", "c", "x"]));
    let has_index = heading.trim_start_matches([' ', '"']).starts_with([',', ';', '\t'])
        || names.first().is_some_and(|name| ["id", "index", "n", "no"].contains(&name.as_str()));
    let is_cost_first = first(&["cost", "weight"]).zip(row).is_some_and(|(cost, row)| cost < row);
    if row.zip(col).is_some_and(|(row, col)| col < row) || has_index || is_cost_first {
        return Err(Error::unreadable(
            "a link's columns are ROW,COL,ROW,COL and perhaps a cost, with y before x and no index; \
             rearrange them",
        ));
    }
    Ok(())
}
