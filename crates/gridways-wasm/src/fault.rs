//! The library's errors and stops, on their way to becoming the package's error classes.

use gridways::{Error, ErrorKind, Hint, Message, Stop};
use gridways_core::internal::ErrorExt;
use wasm_bindgen::JsValue;

use crate::values::Record;

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// What to throw: a record that `errors.js` knows by its `fault`, or what a callback threw.
pub struct Fault(JsValue);

impl Fault {
    /// A value that is wrong. The template names options as the library's do.
    pub(crate) fn input(template: impl Into<String>) -> Self {
        Error::invalid(template).into()
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let class = match error.kind() {
            _ if error.stop().is_some() => "StoppedError",
            ErrorKind::TooLarge => "TooLargeError",
            _ => "InputError",
        };
        // The library names these two methods in plain text.
        let message =
            error.worded(as_option).replace("set_cost", "setCost").replace("set_open", "setOpen");
        let record = Record::new().with("fault", class).with("code", error.code().name());
        Self(record.with("message", message).into())
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Error::stopped(stop).into()
    }
}

impl From<JsValue> for Fault {
    fn from(thrown: JsValue) -> Self {
        Self(thrown)
    }
}

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        fault.0
    }
}

/// `cut-corners` as `cutCorners`.
pub(crate) fn camel_case(name: &str) -> String {
    let mut words = name.split('-');
    let mut spelled = String::from(words.next().unwrap_or_default());
    for (at, letter) in words.flat_map(str::char_indices) {
        spelled.push(if at == 0 { letter.to_ascii_uppercase() } else { letter });
    }
    spelled
}

/// An option that the library names, as it is typed here: `moves: 8`, `method: "auto"`, `atMost`.
pub(crate) fn as_option(hint: &Hint) -> String {
    let name = camel_case(hint.option());
    match hint.value() {
        Some(pair)
            if name == "cost"
                && let Some((symbol, cost)) = pair.rsplit_once('=') =>
        {
            format!("`cost: {{ \"{symbol}\": {cost} }}`")
        }
        Some(number) if number.parse::<f64>().is_ok() => format!("`{name}: {number}`"),
        Some(text) => format!("`{name}: \"{text}\"`"),
        None => format!("`{name}`"),
    }
}

pub(crate) fn worded(note: &Message) -> String {
    note.worded(as_option)
}
