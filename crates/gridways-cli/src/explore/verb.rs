//! The signature that every board's verbs share.

use gridways::Limits;

use super::flags::Flags;
use super::reply::Answer;

/// Answers one question, given its flags, its file and its limits.
pub(super) type Verb = fn(Flags, &[u8], &Limits) -> Answer;
