//! Runs questions: a few at a time, each within limits, and only while somebody waits for it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;
use gridways::{Cancel, Limits, Progress};
use gridways_explorer::internal::Reply;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::response::Http;

/// How many questions run at once.
pub(super) const MAX_RUNNING: usize = 4;
const MAX_WAIT: Duration = Duration::from_secs(5);

pub(super) struct Scheduler {
    limits: Limits,
    permits: Arc<Semaphore>,
    /// The last report of each running question that was given a name.
    reports: Mutex<HashMap<String, Progress>>,
}

impl Scheduler {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, permits: Arc::new(Semaphore::new(MAX_RUNNING)), reports: Mutex::default() }
    }

    /// Waits for a permit to run one question. After `MAX_WAIT` it gives up with status 503.
    pub(super) async fn acquire(&self) -> Result<OwnedSemaphorePermit, Http> {
        let permit = timeout(MAX_WAIT, self.permits.clone().acquire_owned()).await;
        permit.ok().and_then(Result::ok).ok_or_else(|| {
            let message =
                format!("{MAX_RUNNING} other questions are running; ask again when one ends");
            Http::error(StatusCode::SERVICE_UNAVAILABLE, &message)
        })
    }

    /// Runs `question` on a blocking thread, which holds `permit` until the work ends. Dropping the
    /// future cancels the work. With a `name`, [`Self::progress`] reports on it meanwhile.
    pub(super) async fn run(
        self: Arc<Self>,
        permit: OwnedSemaphorePermit,
        name: Option<String>,
        question: impl FnOnce(&Limits) -> Reply + Send + 'static,
    ) -> Http {
        let cancel = CancelOnDrop(Cancel::new());
        let mut limits = self.limits.clone().cancel(cancel.0.clone());
        if let Some(name) = name.clone() {
            let scheduler = self.clone();
            limits = limits.progress(move |progress| {
                scheduler.reports().insert(name.clone(), progress);
            });
        }
        let work = tokio::task::spawn_blocking(move || {
            let answer = question(&limits);
            name.and_then(|name| self.reports().remove(&name));
            drop(permit);
            Http(answer)
        });
        work.await.unwrap_or_else(|_| {
            let message = "gridways failed on this question; its terminal says more";
            Http::error(StatusCode::INTERNAL_SERVER_ERROR, message)
        })
    }

    /// The last report of the running question called `name`.
    pub(super) fn progress(&self, name: &str) -> Option<Progress> {
        self.reports().get(name).copied()
    }

    fn reports(&self) -> MutexGuard<'_, HashMap<String, Progress>> {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Cancels the work when a client disconnects, which drops the future that holds this guard.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
