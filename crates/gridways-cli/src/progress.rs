//! The progress bar, which appears on a terminal once work passes a second.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use gridways::Progress;
use indicatif::{ProgressBar, ProgressStyle};

const SHOW_AFTER: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);

#[derive(Clone, Default)]
pub(crate) struct Meter(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    latest: Option<Progress>,
    bar: Option<ProgressBar>,
    /// Set by a progress report and reset by `clear`, so waiting for input is not counted.
    working: bool,
}

impl Meter {
    /// Starts the thread that draws. Without it, the meter shows nothing.
    pub(crate) fn show(&self) {
        let meter = self.clone();
        let drawer = move || {
            let mut worked = Duration::ZERO;
            loop {
                thread::sleep(FRAME);
                meter.with(|state| {
                    worked += if state.working { FRAME } else { Duration::ZERO };
                    if state.working && worked >= SHOW_AFTER {
                        state.draw(worked);
                    }
                });
            }
        };
        // If the thread cannot be started, the work goes on without a bar.
        drop(thread::Builder::new().spawn(drawer));
    }

    pub(crate) fn record(&self, progress: Progress) {
        self.with(|state| (state.latest, state.working) = (Some(progress), true));
    }

    /// Takes the bar away, so that text can be printed. The next report brings it back.
    pub(crate) fn clear(&self) {
        self.with(|state| {
            state.working = false;
            if let Some(bar) = state.bar.take() {
                bar.finish_and_clear();
            }
        });
    }

    fn with(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

impl State {
    fn draw(&mut self, worked: Duration) {
        let Some(progress) = self.latest else { return };
        let template = match progress.total {
            Some(_) => "{msg} [{bar:30}] {percent}% {prefix}",
            None => "{msg} {spinner} {human_pos} {prefix}",
        };
        let bar = self.bar.get_or_insert_with(ProgressBar::no_length);
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.update(|state| {
            state.set_len(progress.total.unwrap_or(u64::MAX));
            state.set_pos(progress.done);
        });
        bar.set_prefix(format!("{} s", worked.as_secs()));
        bar.set_message(progress.stage);
    }
}
