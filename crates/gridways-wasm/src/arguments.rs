//! The caller's options as the library's [`Args`], each converted according to its [`Kind`].
//!
//! Most values go to the library as text, so that a mistake gets the library's own message.

use gridways::api::{Args, Kind, LIMITS, Spec, Value, VerbSpec};
use gridways::format::Raster;
use gridways::{Error, Limits, Size};
use gridways_core::internal::{ErrorExt, LimitsExt, excerpt};
use js_sys::{Float64Array, Function, Number, Object};
use wasm_bindgen::prelude::*;

use crate::errors::about;
use crate::values::{self, Record, camel_case, items, pair, text};

/// Which options a call takes beside those of its verb's question.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extras {
    None,
    /// The limits and the callbacks.
    Limits,
    /// Those, and the options for reading a board.
    LimitsAndReading,
}

/// The options of one call.
#[derive(Default)]
pub(crate) struct Arguments {
    pub(crate) args: Args,
    pub(crate) progress: Option<Function>,
    pub(crate) on_note: Option<Function>,
    /// The options that are tables or files, which are converted once the limits are known.
    tables: Vec<(&'static Spec, JsValue)>,
}

impl Arguments {
    /// Refuses an unknown option. One that is `undefined` or `null` counts as left out.
    pub(crate) fn new(options: &Record, verb: &VerbSpec, extras: Extras) -> Result<Self, Error> {
        let has_limits = extras != Extras::None;
        // A module has one thread.
        let limits =
            || LIMITS.group.specs.iter().filter(|spec| has_limits && spec.name != "threads");
        let mut arguments = Self::default();
        for key in Object::keys(options.unchecked_ref::<Object>()).iter() {
            let name = values::name_text(&key)?;
            let value = Some(options.get(&key)).filter(|value| !value.is_null_or_undefined());
            // Pass on reading options even for a `Maze`: the library says why it refuses them.
            let mut specs = verb.options().chain(limits()).chain(verb.reading_options());
            match (specs.find(|spec| is_camel_case_of(&name, spec.name)), value) {
                (Some(spec), Some(value)) => arguments.add(spec, value)?,
                (Some(_), None) => {}
                (None, value) if has_limits && name == "progress" => {
                    arguments.progress = callback("progress", value)?;
                }
                (None, value) if has_limits && name == "onNote" => {
                    arguments.on_note = callback("on-note", value)?;
                }
                (None, _) => {
                    let reading =
                        verb.reading_options().filter(|_| extras == Extras::LimitsAndReading);
                    let specs = verb.options().chain(reading).chain(limits());
                    let mut known = Vec::from_iter(specs.map(|spec| camel_case(spec.name, '-')));
                    known.extend(has_limits.then(|| "progress, onNote".into()));
                    let (name, known) = (excerpt(&name), known.join(", "));
                    let message = format!("unknown option '{name}'; this call takes {known}");
                    return Err(Error::invalid(message));
                }
            }
        }
        Ok(arguments)
    }

    /// Adds the tables to the other options.
    pub(crate) fn read_tables(&mut self, limits: &Limits) -> Result<(), Error> {
        for (spec, value) in self.tables.drain(..) {
            let read = if spec.kind == Kind::Links { links } else { table };
            self.args.push(spec, read(&value, limits).map_err(|error| spec.blame(error))?)?;
        }
        Ok(())
    }

    fn add(&mut self, spec: &'static Spec, value: JsValue) -> Result<(), Error> {
        let blame = |error| spec.blame(error);
        match spec.kind {
            Kind::SwitchOrTable if let Some(is_on) = value.as_bool() => {
                return self.args.push(spec, Value::Switch(is_on));
            }
            Kind::Table | Kind::SwitchOrTable | Kind::Links => {
                self.tables.push((spec, value));
                return Ok(());
            }
            // These two are the usual cases in a game loop, so they skip the test for a list.
            Kind::Choice(_) if !spec.repeats => {
                return self.args.push(spec, convert(spec.kind, &value).map_err(blame)?);
            }
            Kind::Cell if let Some(cell) = pair(&value).and_then(values::exact_cell) => {
                return self.args.push(spec, Value::Cell(cell));
            }
            _ => {}
        }
        let list = split(spec, value).map_err(blame)?;
        // Ignoring an empty list would silently use the default, such as the marked goals.
        if list.is_empty() && (spec.default.is_some() || spec.kind == Kind::Point) {
            return Err(blame(Error::invalid("this list is empty; give at least one value")));
        }
        list.iter()
            .try_for_each(|item| self.args.push(spec, convert(spec.kind, item).map_err(blame)?))
    }
}

fn is_camel_case_of(key: &str, name: &str) -> bool {
    let mut letters = name.bytes();
    let next = || match letters.next()? {
        b'-' => letters.next().map(|initial| initial.to_ascii_uppercase()),
        letter => Some(letter),
    };
    key.bytes().eq(std::iter::from_fn(next))
}

fn callback(name: &str, value: Option<JsValue>) -> Result<Option<Function>, Error> {
    let function = value.map(JsValue::dyn_into).transpose();
    function.map_err(|_| about(name, Error::invalid("give a function")))
}

/// One value for each time that the command line would repeat the flag.
fn split(spec: &Spec, value: JsValue) -> Result<Vec<JsValue>, Error> {
    let list = match spec.kind {
        Kind::Mapping if value.is_object() && text(&value).is_err() => {
            let record: &Record = value.unchecked_ref();
            let entry = |key| Ok(format!("{}={}", text(&key)?, text(&record.get(&key))?).into());
            return Object::keys(value.unchecked_ref::<Object>()).iter().map(entry).collect();
        }
        Kind::Mapping => {
            return Err(Error::invalid("give symbols and their values, such as { W: 4 }"));
        }
        Kind::Cell | Kind::Point | Kind::Link => values::list_of_pairs(&value).map(Vec::from_iter),
        _ if spec.repeats => items(&value).map(Vec::from_iter),
        _ => None,
    };
    Ok(list.unwrap_or_else(|| vec![value]))
}

fn convert(kind: Kind, value: &JsValue) -> Result<Value, Error> {
    Ok(Value::Text(match kind {
        Kind::Switch => return values::switch(value).map(Value::Switch),
        Kind::Real if let Some(number) = value.as_f64() => return Ok(Value::Real(number)),
        #[cfg(feature = "full")]
        Kind::Puzzle if let Some(file) = value.dyn_ref::<js_sys::Uint8Array>() => {
            let options = gridways::tiles::BoardOptions::for_goal();
            return gridways::format::read_puzzle(&file.to_vec(), &options, &Limits::new())
                .map(Box::new)
                .map(Value::Puzzle);
        }
        Kind::Choice(_) => values::name_text(value)?.into(),
        Kind::Whole => whole_text(value)?,
        Kind::Cell => values::cell_text(value)?,
        Kind::Size | Kind::Board => values::size_text(value)?,
        Kind::Range => range_text(value)?,
        Kind::Offsets if let Some(offsets) = values::list_of_pairs(value) => {
            offsets.map(|offset| Ok(text(&offset)? + " ")).collect::<Result<_, Error>>()?
        }
        _ => text(value)?,
    }))
}

/// A number, a `BigInt`, or text such as `1e9+7`.
pub(crate) fn whole_text(value: &JsValue) -> Result<String, Error> {
    let text = text(value)?;
    match value.as_f64() {
        Some(number) if number.is_finite() && number > Number::MAX_SAFE_INTEGER => {
            Err(Error::invalid(format!(
                "the number {text} may have been rounded; give a BigInt, such as 10n ** 18n"
            )))
        }
        _ => Ok(text),
    }
}

/// A number, a pair with both ends included and `null` for an open one, or text such as `10..20`.
fn range_text(value: &JsValue) -> Result<String, Error> {
    let end = |end: &JsValue, open: &str| match end.is_null_or_undefined() {
        true => Ok(open.into()),
        false => whole_text(end),
    };
    match items(value).map(Vec::from_iter).as_deref() {
        Some([least, most]) => Ok(format!("{}..{}", end(least, "0")?, end(most, "")?)),
        Some(_) => Err(Error::invalid("give a number, or [least, most]")),
        None => whole_text(value),
    }
}

/// A file's bytes, or an array with a row for each link.
fn links(value: &JsValue, _limits: &Limits) -> Result<Value, Error> {
    #[cfg(feature = "full")]
    if let Some(file) = value.dyn_ref::<js_sys::Uint8Array>() {
        return gridways::format::read_links(&file.to_vec(), _limits).map(Value::Links);
    }
    let rows = items(value).ok_or_else(|| Error::invalid("give rows of [row, col, row, col]"))?;
    rows.map(|row| text(&row)?.parse()).collect::<Result<_, _>>().map(Value::Links)
}

/// A file's bytes, or `{ values, shape }`. Values with no shape are one row, which may hold all the cells.
fn table(value: &JsValue, limits: &Limits) -> Result<Value, Error> {
    #[cfg(feature = "full")]
    if let Some(file) = value.dyn_ref::<js_sys::Uint8Array>() {
        return gridways::format::read_raster(&file.to_vec(), limits)
            .map(|it| Value::Table(it.into()));
    }
    let table: &Record = value.unchecked_ref();
    let values = table.field::<Float64Array>("values").unwrap_or_default();
    let size = table.field("shape").map(|shape| values::size(&shape)).transpose()?;
    limits.start().require(8 * u64::from(values.length()), "reading this table")?;
    let raster = Raster::new(size.unwrap_or(Size::new(1, values.length())), values.to_vec())?;
    Ok(Value::Table(raster.into()))
}
