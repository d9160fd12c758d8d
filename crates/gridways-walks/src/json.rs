//! Big numbers as the decimal strings that JSON needs.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use crate::algebra::decimal::Digits;
use crate::{Expected, Fraction, Point, Table, UBig};

struct Decimal<T>(T);

impl<T: Display> Serialize for Decimal<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        number(&self.0, serializer)
    }
}

fn number<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

pub(crate) fn numbers<S: Serializer>(values: &[impl Display], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(values.iter().map(Decimal))
}

pub(crate) fn counts<S: Serializer>(values: &[UBig], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(values.iter().map(Digits).map(Decimal))
}

pub(crate) fn some_count<S: Serializer>(value: &Option<UBig>, to: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(Digits).map(Decimal).serialize(to)
}

struct Rows<'a>(&'a Table<UBig>);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(
            self.0.rows().map(|row| row.iter().map(Digits).map(Decimal).collect::<Vec<_>>()),
        )
    }
}

pub(crate) fn some_table<S: Serializer>(
    table: &Option<Table<UBig>>,
    to: S,
) -> Result<S::Ok, S::Error> {
    table.as_ref().map(Rows).serialize(to)
}

pub(crate) fn some_tables<S: Serializer>(
    tables: &Option<Vec<Table<UBig>>>,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_seq(tables.iter().flatten().map(Rows))
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        number(self, serializer)
    }
}

impl Serialize for Expected {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        number(self, serializer)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.col].serialize(serializer)
    }
}
