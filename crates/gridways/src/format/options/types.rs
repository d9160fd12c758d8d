//! The types of options, and the values that front ends hand over for them.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use gridways_core::internal::text::number;
use gridways_core::internal::{ErrorExt, cell_or_last, excerpt};

use crate::format::Raster;
use crate::format::number::{parse_bytes, parse_number, parse_range};
use crate::maze::Link;
use crate::{Cell, Error, Size, tiles};

/// One option, as every front end presents it.
#[derive(Debug)]
pub struct Spec {
    /// As on the command line, such as `fewest-turns`.
    pub name: &'static str,
    /// One sentence with no full stop. It names other options as a message does: `<<moves=8>>`.
    pub help: &'static str,
    /// Which values it takes.
    pub kind: Kind,
    /// Stands for the value in the command line's help, such as `ROW,COL`.
    pub placeholder: &'static str,
    /// The default value, as the help shows it. A switch that is on by default has `true`.
    pub default: Option<&'static str>,
    /// Whether it may be given several times, which is a list in Python and JavaScript.
    pub repeats: bool,
    /// The options that it cannot be given with.
    pub conflicts: &'static [&'static str],
    /// False for an option that the command line sets by itself.
    pub is_flag: bool,
}

impl Spec {
    /// Puts this option's name before the message of `error`, unless the message names it already.
    pub fn blame(&self, error: Error) -> Error {
        if error.hints().any(|hint| hint.option() == self.name) {
            return error;
        }
        error.without_line().reworded(|fault| format!("<<{}>>: {fault}", self.name))
    }
}

/// What a front end needs to know of an option's type, to accept its host's values for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// On or off.
    Switch,
    /// A whole number from 0, or text such as `1e9+7`.
    Whole,
    /// Any number.
    Real,
    /// A number, or text with a unit: `0.3m`, `512M`.
    Quantity,
    /// One or two quantities, as the text `30` or `30,20`.
    Quantities,
    /// One of these names.
    Choice(&'static [&'static str]),
    /// Any text.
    Text,
    /// A character, a number or a colour's name.
    Symbol,
    /// A symbol and its value, as the text `X=Y`. A host's dictionary gives one for each entry.
    Mapping,
    /// A row and a column, or text such as `3,4` or `b3`.
    Cell,
    /// An x and a y in metres, as the text `X,Y`.
    Point,
    /// Rows and columns, or the side of a square, as the text `3x4` or `3`.
    Size,
    /// Both ends of a range, as the text `10..20`, `10..` or `10`.
    Range,
    /// Pairs of whole numbers, as the text `0,1 1,0`.
    Offsets,
    /// A number for each cell. The front end reads the file or the array.
    Table,
    /// A switch, or a table in place of "on".
    SwitchOrTable,
    /// Two cells and perhaps a cost, as the text `0,3,7,1,2.5`.
    Link,
    /// Many links. The front end reads the file or the array.
    Links,
    /// The name of a goal, a board as text, or a board that the front end has read.
    Puzzle,
    /// A size or `infinite`. A front end passes a grid as the request's subject instead.
    Board,
}

impl Kind {
    /// Whether it can be on or off.
    #[inline]
    pub fn is_switch(self) -> bool {
        matches!(self, Self::Switch | Self::SwitchOrTable)
    }
}

/// An option's value. Every kind but [`Kind::Table`] and [`Kind::Links`] accepts `Text`. The other variants let Python
/// and JavaScript pass a value without formatting it as text.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Value {
    Text(String),
    Switch(bool),
    Whole(u64),
    Real(f64),
    Cell(Cell),
    Table(Arc<Raster>),
    Links(Vec<Link>),
    Puzzle(Box<tiles::Board>),
}

impl Value {
    /// The value as the command line would have it.
    pub(crate) fn text(self) -> Result<String, Error> {
        Ok(match self {
            Self::Text(text) => text,
            Self::Switch(is_on) => is_on.to_string(),
            Self::Whole(number) => number.to_string(),
            Self::Real(number) => number.to_string(),
            Self::Cell(cell) => cell.to_string(),
            Self::Table(_) | Self::Links(_) | Self::Puzzle(_) => {
                return Err(Error::invalid("give a single value"));
            }
        })
    }

    pub(crate) fn parse<T: FromStr<Err = Error>>(self) -> Result<T, Error> {
        self.text()?.parse()
    }
}

/// An option's type: how it is presented, and how a [`Value`] becomes a `T`.
pub(crate) struct Type<T> {
    spec: Spec,
    convert: fn(Value) -> Result<T, Error>,
}

impl<T> Type<T> {
    pub(crate) const fn new(
        kind: Kind,
        placeholder: &'static str,
        convert: fn(Value) -> Result<T, Error>,
    ) -> Self {
        let (name, help, default, conflicts) = ("", "", None, &[]);
        let spec = Spec {
            name,
            help,
            kind,
            placeholder,
            default,
            repeats: false,
            conflicts,
            is_flag: true,
        };
        Self { spec, convert }
    }

    pub(crate) const fn placeholder(mut self, placeholder: &'static str) -> Self {
        self.spec.placeholder = placeholder;
        self
    }

    pub(crate) const fn default(mut self, default: &'static str) -> Self {
        self.spec.default = Some(default);
        self
    }

    pub(crate) const fn repeats(mut self) -> Self {
        self.spec.repeats = true;
        self
    }

    pub(crate) const fn conflicts(mut self, options: &'static [&'static str]) -> Self {
        self.spec.conflicts = options;
        self
    }

    pub(crate) const fn no_flag(mut self) -> Self {
        self.spec.is_flag = false;
        self
    }

    pub(crate) const fn spec(self, name: &'static str, help: &'static str) -> Spec {
        Spec { name, help, ..self.spec }
    }

    pub(crate) fn set<O>(self, options: O, value: Value, set: fn(O, T) -> O) -> Result<O, Error> {
        Ok(set(options, (self.convert)(value)?))
    }
}

/// The type of an option that takes one of an enum's `NAMES`.
macro_rules! choice {
    ($enum:ty, $placeholder:literal) => {{
        use $crate::format::options::types::{Kind, Type, Value};
        Type::<$enum>::new(Kind::Choice(<$enum>::NAMES), $placeholder, Value::parse)
    }};
}
pub(crate) use choice;

pub(crate) const SWITCH: Type<bool> = Type::new(Kind::Switch, "", |value| match value {
    Value::Switch(is_on) => Ok(is_on),
    Value::Text(text) if text.is_empty() => Ok(true),
    _ => Err(Error::invalid("this is a switch; give it no value")),
});

pub(crate) const WHOLE: Type<u64> = Type::new(Kind::Whole, "N", whole);

pub(crate) const REAL: Type<f64> = Type::new(Kind::Real, "X", real);

pub(crate) const SECONDS: Type<Duration> = Type::new(Kind::Real, "SECONDS", |value| {
    let seconds = match value {
        Value::Text(text) => text.trim().trim_end_matches('s').parse().ok(),
        other => real(other).ok(),
    };
    let seconds = seconds.filter(|&seconds| seconds >= 0.0);
    let time = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    time.ok_or_else(|| Error::invalid("give a number of seconds, such as 10 or 0.5"))
});

pub(crate) const BYTES: Type<u64> =
    Type::new(Kind::Quantity, "SIZE", |value| parse_bytes(&value.text()?));

pub(crate) const TEXT: Type<String> = Type::new(Kind::Text, "TEXT", Value::text);

/// The word `last` gives a cell that the maze's size must [resolve](gridways_core::internal::SizeExt::resolve).
pub(crate) const CELL: Type<Cell> = Type::new(Kind::Cell, "ROW,COL", |value| match value {
    Value::Cell(cell) => Ok(cell),
    other => cell_or_last(&other.text()?),
});

pub(crate) const POINT: Type<[f64; 2]> = Type::new(Kind::Point, "X,Y", |value| {
    let coordinate = |text: &str| text.trim_matches([' ', '(', ')', '[', ']']).parse().ok();
    let text = value.text()?;
    let point = text.split_once(',').and_then(|(x, y)| Some([coordinate(x)?, coordinate(y)?]));
    point.ok_or_else(|| Error::invalid("give x and y in metres, such as 1.5,-2"))
});

pub(crate) const SIZE: Type<Size> = Type::new(Kind::Size, "ROWSxCOLS", Value::parse);

pub(crate) const RANGE: Type<RangeInclusive<u64>> =
    Type::new(Kind::Range, "A..B", |value| parse_range(&value.text()?));

pub(crate) const TABLE: Type<Arc<Raster>> = Type::new(Kind::Table, "FILE", |value| match value {
    Value::Table(table) => Ok(table),
    _ => Err(Error::invalid("give a table with a number for each cell")),
});

pub(crate) fn whole(value: Value) -> Result<u64, Error> {
    match value {
        Value::Whole(number) => Ok(number),
        other => parse_number(&other.text()?),
    }
}

fn real(value: Value) -> Result<f64, Error> {
    if let Value::Real(number) = value {
        return Ok(number);
    }
    let text = value.text()?;
    // The readers take `true` for 1, which is no value for an option.
    let is_word = ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
    let parsed = number(text.trim()).filter(|_| !is_word);
    parsed.ok_or_else(|| Error::invalid(format!("'{}' is not a number", excerpt(&text))))
}
