//! A table of plain numbers, such as the starting values of a distance field.

use gridways_core::internal::text::{CLOSERS, OPENERS, before_comment, number};
use gridways_core::internal::{Budget, ErrorExt, LimitsExt, SizeExt, TableExt, excerpt};

use super::fields::Splitter;
use super::numpy::{self, Dtype, Npy};
use super::text::TextOptions;
use crate::{Cell, Error, Limits, Size, Table};

const READING: &str = "reading this table";

/// Reads what [`write_table`](super::write_table) writes, or a pasted array: a number for each
/// cell, with no header. `inf`, `nan` and `null` are numbers too. O(bytes).
///
/// ```
/// let table = gridways::format::read_table(b"0,inf\n-2.5,1\n", &gridways::Limits::new())?;
/// assert_eq!(table.values(), [0.0, f64::INFINITY, -2.5, 1.0]);
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_table(bytes: &[u8], limits: &Limits) -> Result<Table<f64>, Error> {
    if !bytes.starts_with(numpy::MAGIC) {
        return TextOptions::new().read(bytes, |text| read_text(text, &limits.start()));
    }
    let Npy { data, dtype, shape, strides } = Npy::parse(bytes)?;
    let (&[rows, cols], &[down, right]) = (&shape[..], &strides[..]) else {
        return Err(Error::unreadable(format!(
            "this array has the shape {shape:?}, and a table has two dimensions; reshape it"
        )));
    };
    let (size, dtype) = (Size::checked(rows as u64, cols as u64)?, Dtype::parse(dtype)?);
    limits.start().require(8 * size.cells() as u64, READING)?;
    let offset =
        |cell: Cell| cell.row as usize * down as usize + cell.col as usize * right as usize;
    let value = |cell| dtype.number(dtype.item(&data[offset(cell)..]));
    Ok(Table::new(size, size.iter().map(value).collect()))
}

pub(super) fn read_text(text: &str, budget: &Budget) -> Result<Table<f64>, Error> {
    budget.require(6 * text.len() as u64, READING)?;
    let lines = text.lines().map(before_comment).zip(1..);
    let rows = lines.flat_map(|(line, number)| {
        let rows = line.split(CLOSERS).filter_map(|row| row.rsplit(OPENERS).next());
        rows.filter(|row| row.contains(|c: char| c.is_alphanumeric() || c == '∞'))
            .map(move |row| (row, number))
    });
    let splitter = Splitter::of(rows.clone().take(8).map(|(row, _)| row));
    let (mut values, mut count, mut width) = (Vec::new(), 0, None);
    for (row, line) in rows {
        let fields = splitter.split(row);
        let cols = *width.get_or_insert(fields.len());
        if fields.len() != cols {
            return Err(Error::unreadable(format!(
                "this row has {} values, but the rows above have {cols}; write inf in an empty cell",
                fields.len()
            ))
            .at_line(line));
        }
        for field in fields {
            values.push(number(field).ok_or_else(|| {
                Error::unreadable(format!(
                    "'{}' is not a number; leave out any header, and write inf in an empty cell",
                    excerpt(field)
                ))
                .at_line(line)
            })?);
        }
        count += 1;
    }
    let cols =
        width.ok_or_else(|| Error::unreadable("there are no numbers here; give one a cell"))?;
    Ok(Table::new(Size::checked(count, cols as u64)?, values))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{TableFormat, write_table};

    #[test]
    fn every_way_of_saving_gives_the_same_table() {
        let table = Table::new(Size::new(2, 2), vec![0.0, f64::INFINITY, -2.5, 1e3]);
        let mut npy = Vec::new();
        write_table(&table, TableFormat::Npy, &mut npy).unwrap();
        for saved in [
            &npy[..],
            b"0,inf\r\n-2.5,1000\r\n",
            b"# seeds\n0;inf\n-2,5;1000\n",
            b"0\tinf\n\n-2.5\t1e3",
            b"array([[ 0. , inf],\n       [-2.5, 1e3]])",
            b"[[0, Infinity], [-2.5, 1000]]",
        ] {
            assert_eq!(
                read_table(saved, &Limits::new()).unwrap(),
                table,
                "{}",
                saved.escape_ascii()
            );
        }
        for (wrong, cause) in [("0,1\n2\n", "line 2"), ("a,b\n0,1", "header"), ("", "no numbers")] {
            let error = read_table(wrong.as_bytes(), &Limits::new()).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
