//! Runs questions: a few at a time, each within limits, and only while somebody waits for it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use gridways::{Cancel, Limits, Progress};
use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::flags::Flags;
use super::reply::{Answer, Refusal, Reply};
use super::{maze, tiles, walks};

pub(super) const AT_ONCE: usize = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(5);
const LARGEST_FILE: usize = 64 << 20;
const LONGEST_UPLOAD: Duration = Duration::from_secs(10);

/// Takes the flags, the file and the limits.
pub(super) type Verb = fn(Flags, &[u8], &Limits) -> Answer;

pub(super) struct Desk {
    limits: Limits,
    turns: Arc<Semaphore>,
    /// The last report of each running question that was given a name.
    reports: Mutex<HashMap<String, Progress>>,
}

impl Desk {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, turns: Arc::new(Semaphore::new(AT_ONCE)), reports: Mutex::default() }
    }

    fn reports(&self) -> MutexGuard<'_, HashMap<String, Progress>> {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn turn(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let turn = timeout(LONGEST_WAIT, self.turns.clone().acquire_owned()).await;
        turn.ok().and_then(Result::ok).ok_or_else(|| {
            let message = format!("{AT_ONCE} other questions are running; ask again when one ends");
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
        })
    }
}

/// A client that hangs up has its request's future dropped, and this with it.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// `POST /api/{board}/{verb}`
pub(super) async fn answer(
    State(desk): State<Arc<Desk>>,
    Path((board, verb)): Path<(String, String)>,
    request: Request,
) -> Answer {
    let verbs = match board.as_str() {
        "maze" => maze::VERBS,
        "tiles" => tiles::VERBS,
        "walks" => walks::VERBS,
        _ => &[],
    };
    let &(_, verb) = verbs.iter().find(|(name, _)| *name == verb).ok_or_else(Refusal::not_found)?;
    let flags = Flags::parse(request.uri().query().unwrap_or_default());
    let name = request.headers().get("gridways-question").and_then(|name| name.to_str().ok());
    let name = name.map(str::to_owned);
    // The turn comes first, so that no more files are held than there are turns.
    let turn = desk.turn().await?;
    let file = receive(request.into_body()).await?;
    let cancel = CancelOnDrop(Cancel::new());
    let mut limits = desk.limits.clone().cancel(cancel.0.clone());
    if let Some(name) = name.clone() {
        let desk = desk.clone();
        limits = limits.progress(move |progress| {
            desk.reports().insert(name.clone(), progress);
        });
    }
    let work = tokio::task::spawn_blocking(move || {
        let answer = verb(flags, &file, &limits);
        name.and_then(|name| desk.reports().remove(&name));
        drop(turn);
        answer
    });
    work.await.unwrap_or_else(|_| {
        let message = "gridways failed on this question; its terminal says more";
        Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, message))
    })
}

async fn receive(body: Body) -> Result<Bytes, Refusal> {
    let too_large = || {
        let most = LARGEST_FILE >> 20;
        let message = format!("the explorer takes files of up to {most} MiB; use the command line");
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if body.size_hint().lower() > LARGEST_FILE as u64 {
        return Err(too_large());
    }
    match timeout(LONGEST_UPLOAD, axum::body::to_bytes(body, LARGEST_FILE)).await {
        Ok(file) => file.map_err(|_| too_large()),
        Err(_) => {
            Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the file took too long to arrive"))
        }
    }
}

/// `GET /progress/{name}`
pub(super) async fn progress(State(desk): State<Arc<Desk>>, Path(name): Path<String>) -> Reply {
    let report = desk.reports().get(&name).copied();
    Reply::json(
        &report.map(
            |report| json!({ "stage": report.stage, "done": report.done, "total": report.total }),
        ),
    )
}
