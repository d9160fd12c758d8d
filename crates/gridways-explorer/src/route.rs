//! Finding a route by its path, and the default limits of a question.

use std::time::Duration;

use gridways::Limits;

use crate::flags::{Flags, Handler};
use crate::reply::Reply;
use crate::{maze, tiles, walks};

/// The default time limit of one question.
pub const TIME_LIMIT: Duration = Duration::from_secs(20);
/// The default memory limit of one question, in bytes.
pub const MEMORY_LIMIT: u64 = 1 << 30;

/// `/api/{board}/{verb}`
#[derive(Clone, Copy)]
pub struct Route(Handler);

impl Route {
    /// `None` if there is no such route.
    pub fn find(board: &str, verb: &str) -> Option<Self> {
        let verbs = match board {
            "maze" => maze::VERBS,
            "tiles" => tiles::VERBS,
            "walks" => walks::VERBS,
            _ => return None,
        };
        verbs.iter().find(|(name, _)| *name == verb).map(|&(_, verb)| Self(verb))
    }

    /// The answer or the refusal, for a query string without its `?`.
    pub fn answer(self, query: &str, file: &[u8], limits: &Limits) -> Reply {
        self.0(Flags::parse(query), file, limits).unwrap_or_else(Reply::from)
    }
}
