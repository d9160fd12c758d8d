//! What a question is about: boards, pieces and places, and their validation.

pub(crate) mod betza;
pub(crate) mod board;
#[cfg(feature = "maze")]
mod from_maze;
pub(crate) mod leap;
pub(crate) mod path_form;
pub(crate) mod piece;
pub(crate) mod place;
pub(crate) mod question;
pub(crate) mod setup;
pub(crate) mod strip;
pub(crate) mod verb;
pub(crate) mod visits;
pub(crate) mod wrapping;
