//! JavaScript's values as the library's. What is not plainly right goes to the library's parsers
//! as text, so that a mistake gets the library's own message.

use std::ops::RangeInclusive;
use std::str::FromStr;

use gridways::format::{parse_number, parse_range};
use gridways::{Cell, Error, Size};
use gridways_core::internal::{ErrorExt, excerpt};
use js_sys::{Array, ArrayBuffer, Object};
use wasm_bindgen::prelude::*;

use crate::fault::{Fault, Result, camel_case};
use crate::values::Record;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String, catch)]
    fn stringify(value: &JsValue) -> std::result::Result<String, JsValue>;

    /// An array or a typed array.
    type Sequence;

    #[wasm_bindgen(method, getter)]
    fn length(this: &Sequence) -> u32;

    #[wasm_bindgen(method, indexing_getter)]
    fn item(this: &Sequence, index: u32) -> JsValue;
}

/// The caller's options, which a verb takes one by one under the command line's names.
pub(crate) struct Options {
    given: Vec<(String, JsValue)>,
    asked: Vec<&'static str>,
}

impl Options {
    pub(crate) fn new(options: &Record) -> Self {
        let entry = |key: JsValue| (key.as_string().unwrap_or_default(), options.get(&key));
        let given = Object::keys(options.unchecked_ref::<Object>()).iter().map(entry).collect();
        Self { given, asked: Vec::with_capacity(24) }
    }

    /// `undefined` and `null` count as left out.
    pub(crate) fn take(&mut self, name: &'static str) -> Option<JsValue> {
        self.asked.push(name);
        let at = self.given.iter().position(|(key, _)| spells(key, name))?;
        Some(self.given.remove(at).1).filter(|value| !value.is_null_or_undefined())
    }

    /// What `convert` makes of an option. Its errors name the option.
    pub(crate) fn read<T>(
        &mut self,
        name: &'static str,
        convert: fn(&JsValue) -> Converted<T>,
    ) -> Result<Option<T>> {
        self.take(name).map(|value| convert(&value).map_err(|error| about(name, error))).transpose()
    }

    /// Calls a builder's method with an option, if that is given.
    pub(crate) fn apply<B, T>(
        &mut self,
        builder: B,
        name: &'static str,
        convert: fn(&JsValue) -> Converted<T>,
        method: fn(B, T) -> B,
    ) -> Result<B> {
        Ok(self.read(name, convert)?.into_iter().fold(builder, method))
    }

    /// Refuses an option that nothing took, since the answer would pass it over in silence.
    pub(crate) fn finish(&self) -> Result<()> {
        let Some((key, _)) = self.given.first() else { return Ok(()) };
        let names: Vec<_> = self.asked.iter().map(|name| camel_case(name)).collect();
        let (key, names) = (excerpt(key), names.join(", "));
        Err(Fault::input(format!("unknown option '{key}'; this call takes {names}")))
    }
}

/// Whether `key` is `name` in camel case.
fn spells(key: &str, name: &str) -> bool {
    let mut letters = name.bytes();
    let next = || match letters.next()? {
        b'-' => letters.next().map(|initial| initial.to_ascii_uppercase()),
        letter => Some(letter),
    };
    key.bytes().eq(std::iter::from_fn(next))
}

/// Names the option that an error is about.
pub(crate) fn about(name: &str, error: Error) -> Fault {
    error.in_file(camel_case(name)).into()
}

pub(crate) type Converted<T> = std::result::Result<T, Error>;

/// The value as a message shows it, or as a parser reads it.
pub(crate) fn text(value: &JsValue) -> Converted<String> {
    let shown = value.as_string().or_else(|| stringify(value).ok());
    shown.filter(|shown| shown != "[object Object]").ok_or_else(|| {
        Error::invalid("an object has no meaning here; give a string, a number or an array")
    })
}

/// Anything that the library reads from text, such as a method.
pub(crate) fn parsed<T: FromStr<Err = Error>>(value: &JsValue) -> Converted<T> {
    text(value)?.parse()
}

pub(crate) fn switch(value: &JsValue) -> Converted<bool> {
    value.as_bool().ok_or_else(|| Error::invalid("this is a switch; give true or false"))
}

pub(crate) fn real(value: &JsValue) -> Converted<f64> {
    value.as_f64().ok_or_else(|| Error::invalid("give a number, such as 2.5"))
}

/// A number, a `BigInt`, or text such as `1e9+7`.
pub(crate) fn whole(value: &JsValue) -> Converted<u64> {
    match value.as_f64() {
        Some(number) if number.is_finite() && number > js_sys::Number::MAX_SAFE_INTEGER => {
            Err(Error::invalid(format!(
                "the number {} may have been rounded; give a BigInt, such as 10n ** 18n",
                text(value)?
            )))
        }
        _ => parse_number(&text(value)?),
    }
}

/// A number, a pair with both ends included and `null` for an open one, or text such as `10..20`.
pub(crate) fn range(value: &JsValue) -> Converted<RangeInclusive<u64>> {
    let end = |end: &JsValue, open| if end.is_null_or_undefined() { Ok(open) } else { whole(end) };
    match items(value).map(Vec::from_iter).as_deref() {
        Some([least, most]) => Ok(end(least, 0)?..=end(most, u64::MAX)?),
        Some(_) => Err(Error::invalid("give a number, or [least, most]")),
        None if value.is_string() => parse_range(&text(value)?),
        None => whole(value).map(|only| only..=only),
    }
}

/// The items of an array or a typed array.
pub(crate) fn items(value: &JsValue) -> Option<impl ExactSizeIterator<Item = JsValue>> {
    let sequence: &Sequence = value.unchecked_ref();
    (Array::is_array(value) || ArrayBuffer::is_view(value))
        .then(|| (0..sequence.length()).map(|index| sequence.item(index)))
}

/// Two numbers in an array or a typed array.
pub(crate) fn pair(value: &JsValue) -> Option<[f64; 2]> {
    let mut items = items(value).filter(|items| items.len() == 2)?;
    Some([items.next()?.as_f64()?, items.next()?.as_f64()?])
}

/// A cell as text. An `{x, y}` is refused, since its order is the other way round.
pub(crate) fn place(value: &JsValue) -> Converted<String> {
    text(value).map_err(|_| Error::invalid("a cell is [row, col]; write {x, y} as [y, x]"))
}

pub(crate) fn cell(value: &JsValue) -> Converted<Cell> {
    match pair(value) {
        Some(pair) if pair.iter().all(|&it| f64::from(it as u32) == it) => {
            Ok(Cell::new(pair[0] as u32, pair[1] as u32))
        }
        _ => place(value)?.parse(),
    }
}

/// `[rows, cols]`, a side or `ROWSxCOLS`, as text.
pub(crate) fn sides(value: &JsValue) -> Converted<String> {
    Ok(if pair(value).is_some() { text(value)?.replace(',', "x") } else { text(value)? })
}

pub(crate) fn size(value: &JsValue) -> Converted<Size> {
    sides(value)?.parse()
}

/// The items of a list of places, or the value itself if it is a single place.
pub(crate) fn one_or_many<T>(
    value: &JsValue,
    convert: fn(&JsValue) -> Converted<T>,
) -> Converted<Vec<T>> {
    let is_list =
        items(value).is_some_and(|mut items| items.next().and_then(|it| it.as_f64()).is_none());
    match items(value).filter(|_| is_list) {
        Some(items) => items.map(|item| convert(&item)).collect(),
        None => Ok(vec![convert(value)?]),
    }
}
