//! The HTTP handlers for questions: they find the verb, receive the file and call the scheduler.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use serde_json::json;
use tokio::time::timeout;

use super::flags::Flags;
use super::reply::{Answer, Refusal, Reply};
use super::scheduler::Scheduler;
use super::verb::Verb;
use super::{maze, tiles, walks};

const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_UPLOAD_TIME: Duration = Duration::from_secs(10);

/// `POST /api/{board}/{verb}`
pub(super) async fn answer(
    State(scheduler): State<Arc<Scheduler>>,
    Path((board, verb)): Path<(String, String)>,
    request: Request,
) -> Answer {
    let verb = find_verb(&board, &verb).ok_or_else(Refusal::not_found)?;
    let flags = Flags::parse(request.uri().query().unwrap_or_default());
    let name = request.headers().get("gridways-question").and_then(|name| name.to_str().ok());
    let name = name.map(str::to_owned);

    // The permit comes first, so that no more files are held than there are permits.
    let permit = match scheduler.acquire().await {
        Ok(permit) => permit,
        Err(busy) => return Err(after_discarding(request.into_body(), busy).await),
    };
    let file = receive(request.into_body()).await?;
    scheduler.run(permit, name, move |limits| verb(flags, &file, limits)).await
}

/// `GET /progress/{name}`
pub(super) async fn progress(
    State(scheduler): State<Arc<Scheduler>>,
    Path(name): Path<String>,
) -> Reply {
    let report = scheduler
        .progress(&name)
        .map(|report| json!({ "stage": report.stage, "done": report.done, "total": report.total }));
    Reply::json(&report)
}

fn find_verb(board: &str, verb: &str) -> Option<Verb> {
    let verbs = match board {
        "maze" => maze::VERBS,
        "tiles" => tiles::VERBS,
        "walks" => walks::VERBS,
        _ => return None,
    };
    verbs.iter().find(|(name, _)| *name == verb).map(|&(_, verb)| verb)
}

async fn receive(body: Body) -> Result<Bytes, Refusal> {
    let too_large = || {
        let mib = MAX_FILE_BYTES >> 20;
        let message = format!("the explorer takes files of up to {mib} MiB; use the command line");
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if body.size_hint().lower() > MAX_FILE_BYTES as u64 {
        return Err(after_discarding(body, too_large()).await);
    }
    match timeout(MAX_UPLOAD_TIME, axum::body::to_bytes(body, MAX_FILE_BYTES)).await {
        Ok(file) => file.map_err(|_| too_large()),
        Err(_) => {
            Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the file took too long to arrive"))
        }
    }
}

/// A client that is still sending when the connection closes sees a broken pipe, not the refusal.
async fn after_discarding(mut body: Body, refusal: Refusal) -> Refusal {
    let discard = async {
        while let Some(Ok(_)) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {}
    };
    let _ = timeout(MAX_UPLOAD_TIME, discard).await;
    refusal
}
