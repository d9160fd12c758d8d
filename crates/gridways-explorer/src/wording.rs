//! The command line's words for options and limits, which the routes use too.

use gridways::{Hint, Stop};

/// An option that the library names, as it is typed: `--moves 8`.
pub fn as_flag(hint: &Hint) -> String {
    match hint.value() {
        Some(value) if value.contains(|c| " #*<>|&;'\"".contains(c)) => {
            format!("--{} '{value}'", hint.option())
        }
        Some(value) => format!("--{} {value}", hint.option()),
        None => format!("--{}", hint.option()),
    }
}

/// Which limit stopped a question, and how to go further.
pub fn advice(stop: Stop) -> String {
    match stop {
        Stop::Time => format!("{stop}; raise --time-limit to go further"),
        Stop::Memory => format!("{stop}; raise --memory-limit to go further"),
        _ => stop.to_string(),
    }
}
