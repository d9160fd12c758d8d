//! Options as Python spells them. `gridways-codegen` uses this file too, for the docstrings.

use gridways::Hint;
use gridways::api::{self, AnyVerb, Kind};

/// Every verb, with the name of its module in the package.
pub(crate) fn verbs() -> impl Iterator<Item = (&'static str, &'static dyn AnyVerb)> {
    let modules = [
        ("maze", api::maze::VERBS),
        ("tiles", api::tiles::VERBS),
        ("tables", api::tiles::TABLE_VERBS),
        ("walks", api::walks::VERBS),
    ];
    modules.into_iter().flat_map(|(module, verbs)| verbs.iter().map(move |&verb| (module, verb)))
}

/// The keyword of an option, or the attribute of a field. Python reserves `from`.
pub(crate) fn keyword(name: &str) -> String {
    match name.strip_prefix("from") {
        Some(rest) => format!("start{}", rest.replace('-', "_")),
        None => name.replace('-', "_"),
    }
}

/// An option that a message names, such as `moves=8`, `cost={0: 0}` or `start=(1, 2)`.
pub(crate) fn spelled(hint: &Hint) -> String {
    let keyword = keyword(hint.option());
    hint.value().map_or(format!("`{keyword}`"), |_| format!("{keyword}={}", literal(hint)))
}

/// The hint's value as a Python literal. It is `None` where the user must supply the value.
pub(crate) fn literal(hint: &Hint) -> String {
    let kind = verbs().find_map(|(_, verb)| verb.spec().option(hint.option())).map(|it| it.kind);
    match (kind, hint.value()) {
        (Some(Kind::Switch | Kind::SwitchOrTable), None) => "True".into(),
        (_, None) => "None".into(),
        (Some(Kind::Mapping), Some(text)) if let Some((key, value)) = text.rsplit_once('=') => {
            format!("{{{}: {}}}", number_or_string(key), number_or_string(value))
        }
        (Some(Kind::Cell | Kind::Point), Some(text))
            if let Some((first, second)) = text.split_once(',') =>
        {
            format!("({}, {})", number_or_string(first), number_or_string(second))
        }
        (_, Some(text)) => number_or_string(text),
    }
}

/// Text such as `1e18` or `inf` stays a string, which the library reads exactly.
fn number_or_string(text: &str) -> String {
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() && number.to_string() == text => text.into(),
        _ => format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"")),
    }
}
