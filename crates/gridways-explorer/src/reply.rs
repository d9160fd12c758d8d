//! What a route sends back: an answer, a picture or a refusal.

use gridways::draw::Medium;
use gridways::{Hint, Reading, Status, Stop};
use gridways_core::internal::{ErrorExt, excerpt};
use serde::Serialize;
use serde_json::{Value, json};

use crate::wording::{advice, as_flag};

/// The server and the static site's worker refuse a larger file before they copy it.
pub const MAX_FILE_BYTES: usize = 64 << 20;

const OK: u16 = 200;
const BAD_REQUEST: u16 = 400;
const NOT_FOUND: u16 = 404;
const CONTENT_TOO_LARGE: u16 = 413;

pub(crate) type Answer = Result<Reply, Refusal>;

/// A response, in HTTP's terms.
pub struct Reply {
    /// The HTTP status.
    pub code: u16,
    /// The media type of the body.
    pub content_type: &'static str,
    /// JSON or a picture.
    pub body: Vec<u8>,
    note: Option<String>,
}

impl Reply {
    /// The line that `--json` prints.
    pub fn json(answer: &impl Serialize) -> Self {
        let mut body = serde_json::to_vec(answer).expect("answers have only text as keys");
        body.push(b'\n');
        Self { code: OK, content_type: "application/json", body, note: None }
    }

    /// `{"error": ...}`, with an HTTP status.
    pub fn error(code: u16, message: &str) -> Self {
        Self { code, ..Self::json(&json!({ "error": message })) }
    }

    /// For a path that is no route.
    pub fn not_found() -> Self {
        Self::error(NOT_FOUND, "the explorer has nothing at this address")
    }

    /// For a file of over [`MAX_FILE_BYTES`].
    pub fn too_large() -> Self {
        let mib = MAX_FILE_BYTES >> 20;
        let message = format!("the explorer takes files of up to {mib} MiB; use the command line");
        Self::error(CONTENT_TOO_LARGE, &message)
    }

    /// The value of the header `Gridways-Note`, encoded as in a query string.
    pub fn note_header(&self) -> Option<String> {
        self.note.as_ref().map(|note| form_urlencoded::byte_serialize(note.as_bytes()).collect())
    }

    pub(crate) fn picture(medium: Medium, body: Vec<u8>) -> Self {
        let content_type = match medium {
            Medium::Svg => "image/svg+xml",
            Medium::Png => "image/png",
            _ => "image/gif",
        };
        Self::file(content_type, body)
    }

    pub(crate) fn file(content_type: &'static str, body: Vec<u8>) -> Self {
        Self { code: OK, content_type, body, note: None }
    }

    /// Adds the remark that the command line prints on standard error.
    pub(crate) fn note(mut self, note: Option<impl ToString>) -> Self {
        self.note = note.map(|note| note.to_string()).or(self.note);
        self
    }

    /// Notes the limit that stopped a search, if one did.
    pub(crate) fn status(self, status: Status) -> Self {
        match status {
            Status::Stopped(stop) => self.note(Some(advice(stop))),
            _ => self,
        }
    }
}

/// An option that an error or a note names, which the page replaces with its control's label.
pub(crate) fn describe(hint: &Hint) -> Value {
    json!({ "option": hint.option(), "value": hint.value(), "flag": as_flag(hint) })
}

/// Why a question gets no answer.
pub(crate) enum Refusal {
    /// Sent as `{"error": ...}`.
    Input(String),
    /// The same, with the library's `code`, `hints`, and any unknown `symbols` or `readings` beside it.
    Library(gridways::Error),
    /// The map names a file that was not sent. Its name is sent as `needs`.
    Needs(String),
    /// Sent as `{"status": "stopped"}`, like the command line's.
    Stopped(Stop),
}

impl Refusal {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }
}

impl From<gridways::Error> for Refusal {
    fn from(error: gridways::Error) -> Self {
        error.stop().map_or(Self::Library(error), Self::Stopped)
    }
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Input(message) => Self::error(BAD_REQUEST, &message),
            Refusal::Library(error) => {
                let hints: Vec<_> = error.hints().map(describe).collect();
                let mut body = json!({ "error": error.worded(as_flag), "code": error.code().name(), "hints": hints });
                if !error.symbols().is_empty() {
                    body["symbols"] = json!(error.symbols());
                }
                let reading = |reading: &Reading| json!({ "meaning": reading.meaning(), "hints": Vec::from_iter(reading.hints().map(describe)) });
                if !error.readings().is_empty() {
                    body["readings"] = error.readings().iter().map(reading).collect();
                }
                Self { code: BAD_REQUEST, ..Self::json(&body) }
            }
            Refusal::Needs(name) => {
                let error = format!(
                    "this map also needs the file '{}'; open or drop that file too",
                    excerpt(&name)
                );
                Self { code: BAD_REQUEST, ..Self::json(&json!({ "error": error, "needs": name })) }
            }
            Refusal::Stopped(stop) => {
                let status = Status::Stopped(stop);
                Self::json(&json!({ "status": status })).status(status)
            }
        }
    }
}
