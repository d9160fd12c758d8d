//! The verbs as the front ends call them: by name, with options from [tables](OptionTable), and with
//! answers as lists of [fields](Field). This module may change in any release.
//!
//! To add an option, add a line to its verb's table here. The command line and the routes read the
//! tables as they run, and `cargo run -p gridways-codegen` rewrites the Python signatures and the
//! TypeScript types.

mod answer;
pub mod maze;
mod request;
pub mod tiles;
mod verb;
pub mod walks;

pub use self::answer::{
    Answer, AnswerSpec, Array, Field, FieldSpec, FieldType, Fields, ItemType, Items, Shape,
};
pub use self::request::{MovesReader, Request, SolutionFile, SolutionTexts, Solutions, Subject};
pub use self::verb::{AnyVerb, FieldSink, HOW_MANY, LIMITS, Sink, Verb, VerbSpec};
pub use crate::format::option_tables::{BODY, GRID, HEIGHTS, RULES, SHAPES, TEXT_OPTIONS, WALKER};
pub use crate::format::options::{Args, Group, Kind, OptionTable, Spec, Value};
