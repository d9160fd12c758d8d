//! Keeps other web sites out.
//!
//! Any page that the user visits can send requests to the loopback address. Such a request has that
//! page's `Origin` or, after DNS rebinding, that page's domain as its `Host`.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::response::Http;

/// The page loads nothing from elsewhere, runs no inline script and cannot be framed.
const POLICY: &str = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";

pub(super) async fn refuse_other_sites(request: Request, next: Next) -> Response {
    let mut response = match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(reason) => Http::error(StatusCode::FORBIDDEN, reason).into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    if !is_loopback(host) {
        return Err("the explorer answers only at 127.0.0.1 or localhost");
    }
    let own = format!("http://{host}");
    if headers.get_all(header::ORIGIN).iter().any(|origin| origin != &own) {
        return Err("the explorer answers only its own page");
    }
    Ok(())
}

/// Any port will do, so that the explorer can be reached through a forwarded one.
fn is_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| name.eq_ignore_ascii_case(own))
}
