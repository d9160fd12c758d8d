//! What the server sends back: an answer, a picture or a refusal.

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use gridways::draw::Medium;
use gridways::{Hint, Status, Stop};
use serde::Serialize;
use serde_json::json;

use crate::failure::as_flag;

const JSON: &str = "application/json";

pub(super) type Answer = Result<Reply, Refusal>;

pub(super) struct Reply {
    content_type: &'static str,
    body: Vec<u8>,
    note: Option<String>,
}

impl Reply {
    /// The line that `--json` prints.
    pub(super) fn json(answer: &impl Serialize) -> Self {
        let mut body = serde_json::to_vec(answer).expect("answers have only text as keys");
        body.push(b'\n');
        Self { content_type: JSON, body, note: None }
    }

    pub(super) fn picture(medium: Medium, body: Vec<u8>) -> Self {
        let content_type = match medium {
            Medium::Svg => "image/svg+xml",
            Medium::Png => "image/png",
            _ => "image/gif",
        };
        Self { content_type, body, note: None }
    }

    /// Adds the remark that the command line prints on standard error.
    pub(super) fn note(mut self, note: Option<impl ToString>) -> Self {
        self.note = note.map(|note| note.to_string()).or(self.note);
        self
    }

    /// Notes the limit that stopped a search, if one did.
    pub(super) fn status(self, status: Status) -> Self {
        match status {
            Status::Stopped(stop) => self.note(Some(crate::console::advice(stop))),
            _ => self,
        }
    }
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let mut response = ([(header::CONTENT_TYPE, self.content_type)], self.body).into_response();
        let encode = |note: String| form_urlencoded::byte_serialize(note.as_bytes()).collect();
        let note: Option<String> = self.note.map(encode);
        if let Some(note) = note.and_then(|note| HeaderValue::try_from(note).ok()) {
            response.headers_mut().insert("gridways-note", note);
        }
        response
    }
}

/// Why a request gets no answer.
pub(super) enum Refusal {
    /// Sent as `{"error": ...}`.
    Error(StatusCode, String),
    /// The same, with the library's `code` and `hints` beside it.
    Library(gridways::Error),
    /// Sent as `{"status": "stopped"}`, like the command line's.
    Stopped(Stop),
}

impl Refusal {
    pub(super) fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self::Error(status, message.into())
    }

    pub(super) fn input(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub(super) fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "the explorer has nothing at this address")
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

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        match self {
            Self::Error(code, message) => {
                (code, Reply::json(&json!({ "error": message }))).into_response()
            }
            Self::Library(error) => {
                let hint = |hint: &Hint| json!({ "option": hint.option(), "value": hint.value(), "flag": as_flag(hint) });
                let hints: Vec<_> = error.hints().map(hint).collect();
                let body = json!({ "error": error.worded(as_flag), "code": error.code().name(), "hints": hints });
                (StatusCode::BAD_REQUEST, Reply::json(&body)).into_response()
            }
            Self::Stopped(stop) => {
                let status = Status::Stopped(stop);
                Reply::json(&json!({ "status": status })).status(status).into_response()
            }
        }
    }
}

/// A browser logs every error status as a fault, though a mistyped board is none. So the page asks
/// for a refusal's status in a header.
pub(super) async fn refuse_quietly(request: Request, next: Next) -> Response {
    const STATUS: &str = "gridways-status";
    let is_asked = request.headers().contains_key(STATUS);
    let mut response = next.run(request).await;
    if is_asked {
        let status = std::mem::replace(response.status_mut(), StatusCode::OK);
        response.headers_mut().insert(STATUS, status.as_u16().into());
    }
    response
}
