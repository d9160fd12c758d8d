//! Rules under which the walker carries a state. `rule` is their interface, and `machine` combines
//! those that a [`Walker`] chooses. Each other file is one rule.

mod breaking;
mod keys;
mod machine;
mod options;
mod rule;
mod slide;
mod straight;
mod turns;

pub use keys::Key;
pub(crate) use keys::Keys;
pub(crate) use machine::{Machine, States, headings};
pub use options::{Facing, Walker};
pub use rule::{Move, Next, Position, Rule};
