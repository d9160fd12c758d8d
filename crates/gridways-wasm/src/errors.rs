//! The library's errors and notes, with options spelled as JavaScript takes them.

use gridways::api::{self, AnyVerb, Kind};
use gridways::{Error, ErrorCode, Hint, Message, Reading, Stop};
use gridways_core::internal::ErrorExt;
use js_sys::{Array, JSON};
use wasm_bindgen::JsValue;

use crate::values::{Record, camel_case};

/// The verbs that this module has, by the first word of their full names.
pub(crate) static BOARDS: &[(&str, &[&dyn AnyVerb])] = &[
    ("maze", api::maze::VERBS),
    #[cfg(feature = "full")]
    ("tiles", api::tiles::VERBS),
    #[cfg(feature = "full")]
    ("tables", api::tiles::TABLE_VERBS),
    #[cfg(feature = "full")]
    ("walks", api::walks::VERBS),
];

/// What to throw: a record that `engine.js` turns into one of the package's error classes, or
/// whatever a callback threw.
pub struct Thrown(pub(crate) JsValue);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        let class = match error.code() {
            ErrorCode::Stopped => "StoppedError",
            ErrorCode::SizeLimit | ErrorCode::MemoryLimit | ErrorCode::TooSlow => "TooLargeError",
            _ => "InputError",
        };
        // These two method names are plain text in the messages, so `spell` does not rewrite them.
        let message =
            error.worded(spell).replace("set_cost", "setCost").replace("set_open", "setOpen");
        let record = Record::new()
            .with("errorClass", class)
            .with("code", error.code().name())
            .with("message", message)
            .with("readings", error.readings().iter().map(reading).collect::<Array>());
        Self(record.into())
    }
}

impl From<Stop> for Thrown {
    fn from(stop: Stop) -> Self {
        Error::stopped(stop).into()
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

/// Says in `error` that it is about the argument or option with this name.
pub(crate) fn about(name: &str, error: Error) -> Error {
    error.reworded(|fault| format!("<<{name}>>: {fault}"))
}

pub(crate) fn worded(note: &Message) -> String {
    note.worded(spell)
}

/// An option that the library names, as it is typed here: `moves: 8`, `from: [1, 2]`, `atMost`.
pub(crate) fn spell(hint: &Hint) -> String {
    let name = camel_case(hint.option(), '-');
    match hint.value() {
        Some(value) => format!("`{name}: {}`", literal(kind_of(hint), value, false)),
        None => format!("`{name}`"),
    }
}

/// `{ meaning, options }`. An option whose value the user has to supply is left out.
fn reading(reading: &Reading) -> Record {
    let json_value = |hint: &Hint| match (kind_of(hint), hint.value()) {
        (kind, Some(value)) => Some(literal(kind, value, true)),
        (kind, None) => kind.is_switch().then(|| "true".into()),
    };
    let entry = |hint: &Hint| {
        let values = reading.hints().filter(|other| other.option() == hint.option());
        let value = match &Vec::from_iter(values.filter_map(json_value))[..] {
            [] => return None,
            [only] => only.clone(),
            several => format!("[{}]", several.join(",")),
        };
        Some(format!("\"{}\":{value}", camel_case(hint.option(), '-')))
    };
    let entries = Vec::from_iter(reading.hints().filter_map(entry)).join(",");
    let options = JSON::parse(&format!("{{{entries}}}")).ok();
    Record::new().with("meaning", reading.meaning()).with("options", options)
}

fn kind_of(hint: &Hint) -> Kind {
    let mut verbs = BOARDS.iter().flat_map(|(_, verbs)| *verbs);
    verbs.find_map(|verb| verb.spec().option(hint.option())).map_or(Kind::Text, |spec| spec.kind)
}

/// A value of the command line as JavaScript source, or with `is_json` as JSON.
fn literal(kind: Kind, value: &str, is_json: bool) -> String {
    let is_number = |text: &str| {
        text.parse().is_ok_and(|number: f64| number.is_finite() && number.to_string() == text)
    };
    let quoted = |text: &str| JSON::stringify(&text.into()).map(String::from).unwrap_or_default();
    match (kind, value.rsplit_once('='), value.split_once(',')) {
        (Kind::Mapping, Some((key, value)), _) => {
            let is_word = key.bytes().all(|byte| byte.is_ascii_alphabetic());
            let is_bare = !is_json && (is_word || key.parse::<u32>().is_ok() && is_number(key));
            let key = if is_bare { key.into() } else { quoted(key) };
            format!("{{ {key}: {} }}", literal(Kind::Real, value, is_json))
        }
        (Kind::Cell | Kind::Point, _, Some((first, second)))
            if is_number(first) && is_number(second) =>
        {
            format!("[{first}, {second}]")
        }
        _ if is_number(value) => value.into(),
        _ => quoted(value),
    }
}
