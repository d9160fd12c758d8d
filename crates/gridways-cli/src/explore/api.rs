//! The HTTP handlers for questions: they find the verb, receive the file and call the scheduler.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use gridways_explorer::internal::{MAX_FILE_BYTES, Reply, Route};
use serde_json::json;
use tokio::time::timeout;

use super::response::Http;
use super::scheduler::Scheduler;

const MAX_UPLOAD_TIME: Duration = Duration::from_secs(10);

/// `POST /api/{board}/{verb}`
pub(super) async fn answer(
    State(scheduler): State<Arc<Scheduler>>,
    Path((board, verb)): Path<(String, String)>,
    request: Request,
) -> Result<Http, Http> {
    let route = Route::find(&board, &verb).ok_or_else(|| Http(Reply::not_found()))?;
    let query = request.uri().query().unwrap_or_default().to_owned();
    let name = request.headers().get("gridways-question").and_then(|name| name.to_str().ok());
    let name = name.map(str::to_owned);

    // Get a permit before reading the body, so that at most `MAX_RUNNING` files are in memory.
    let permit = match scheduler.acquire().await {
        Ok(permit) => permit,
        Err(busy) => return Err(after_discarding(request.into_body(), busy).await),
    };
    let file = receive(request.into_body()).await?;
    Ok(scheduler.run(permit, name, move |limits| route.answer(&query, &file, limits)).await)
}

/// `GET /progress/{name}`
pub(super) async fn progress(
    State(scheduler): State<Arc<Scheduler>>,
    Path(name): Path<String>,
) -> Http {
    let report = scheduler
        .progress(&name)
        .map(|report| json!({ "stage": report.stage, "done": report.done, "total": report.total }));
    Http(Reply::json(&report))
}

async fn receive(body: Body) -> Result<Bytes, Http> {
    let too_large = || Http(Reply::too_large());
    if body.size_hint().lower() > MAX_FILE_BYTES as u64 {
        return Err(after_discarding(body, too_large()).await);
    }
    match timeout(MAX_UPLOAD_TIME, axum::body::to_bytes(body, MAX_FILE_BYTES)).await {
        Ok(file) => file.map_err(|_| too_large()),
        Err(_) => Err(Http::error(StatusCode::REQUEST_TIMEOUT, "the file took too long to arrive")),
    }
}

/// Reads and drops the body, or a client that is still sending would only see a broken pipe.
async fn after_discarding(mut body: Body, refusal: Http) -> Http {
    let discard = async {
        while let Some(Ok(_)) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {}
    };
    let _ = timeout(MAX_UPLOAD_TIME, discard).await;
    refusal
}
