//! A route's reply as an HTTP response.

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use gridways_explorer::internal::Reply;

/// Lets axum send a [`Reply`].
pub(super) struct Http(pub(super) Reply);

impl Http {
    pub(super) fn error(status: StatusCode, message: &str) -> Self {
        Self(Reply::error(status.as_u16(), message))
    }
}

impl IntoResponse for Http {
    fn into_response(self) -> Response {
        let Self(reply) = self;
        let status = StatusCode::from_u16(reply.code).expect("a reply's code is an HTTP status");
        let note = reply.note_header().and_then(|note| HeaderValue::try_from(note).ok());
        let mut response =
            (status, [(header::CONTENT_TYPE, reply.content_type)], reply.body).into_response();
        if let Some(note) = note {
            response.headers_mut().insert("gridways-note", note);
        }
        response
    }
}

/// If the request has the header `Gridways-Status`, replies 200 and puts the real status there. The
/// page asks for this, or the browser would log an error for each mistyped board.
pub(super) async fn move_status_to_header(request: Request, next: Next) -> Response {
    const STATUS: &str = "gridways-status";
    let is_asked = request.headers().contains_key(STATUS);
    let mut response = next.run(request).await;
    if is_asked {
        let status = std::mem::replace(response.status_mut(), StatusCode::OK);
        response.headers_mut().insert(STATUS, status.as_u16().into());
    }
    response
}
