//! One call into the library: its limits, its progress and its notes.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridways::format::parse_bytes;
use gridways::{Cancel, Error, Limits, Message, Progress, Stop};
use gridways_core::internal::parallel::lock;
use gridways_core::internal::{ErrorExt, LimitsExt};
use js_sys::{Array, Function};
use wasm_bindgen::prelude::*;

use crate::arguments::{Converted, Options, text};
use crate::fault::{Result, worded};
use crate::values::{Record, number};

/// A quarter of what a module can address, since its memory fragments and never shrinks.
const MEMORY_LIMIT: u64 = 1 << 30;
const MS_BETWEEN_REPORTS: f64 = 50.0;
/// Roughly what the engine spends on an answer, beside the contents of its arrays.
const BYTES_AN_ANSWER: u64 = 256;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn warn(message: &str);

    /// In milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[cfg(target_family = "wasm")]
#[wasm_bindgen(start)]
fn start() {
    Limits::set_clock(|| Duration::from_micros((now() * 1000.0) as u64));
}

pub(crate) type Sink<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

pub(crate) struct Call {
    pub(crate) limits: Limits,
    listener: Option<Arc<Mutex<Listener>>>,
    on_note: Option<Function>,
}

struct Listener {
    callback: Function,
    due: f64,
    thrown: Option<JsValue>,
}

impl Call {
    /// Takes the options that every call has, which are the last: any other is refused.
    pub(crate) fn new(options: &mut Options) -> Result<Self> {
        let limits = Limits::new().memory_limit(MEMORY_LIMIT);
        let limits = options.apply(limits, "time-limit", seconds, Limits::time_limit)?;
        let bytes = |value: &JsValue| parse_bytes(&text(value)?);
        let limits = options.apply(limits, "memory-limit", bytes, Limits::memory_limit)?;
        let (progress, on_note) =
            (options.read("progress", function)?, options.read("on-note", function)?);
        options.finish()?;
        Ok(Self { on_note, ..Self::watched(limits, progress) })
    }

    /// `progress` hears how far the work is, and cancels it by throwing.
    pub(crate) fn watched(limits: Limits, progress: Option<Function>) -> Self {
        let Some(callback) = progress else {
            return Self { limits, listener: None, on_note: None };
        };
        let listener = Arc::new(Mutex::new(Listener { callback, due: 0.0, thrown: None }));
        let (shared, cancel) = (listener.clone(), Cancel::new());
        let limits = limits.cancel(cancel.clone());
        let limits = limits.progress(move |progress| lock(&shared).tell(progress, &cancel));
        Self { limits, listener: Some(listener), on_note: None }
    }

    /// Runs `work`. What the listener throws is thrown in place of its answer.
    pub(crate) fn run<T>(&self, work: impl FnOnce(&Limits) -> Converted<T>) -> Result<T> {
        let answer = work(&self.limits);
        self.rethrow()?;
        Ok(answer?)
    }

    fn rethrow(&self) -> Result<()> {
        let thrown = self.listener.as_ref().and_then(|listener| lock(listener).thrown.take());
        thrown.map_or(Ok(()), |thrown| Err(thrown.into()))
    }

    /// Runs a batch, and converts each answer as it comes. `convert` also gives the bytes in the
    /// answer's arrays: the engine ends the process when it runs out of memory, so they count.
    pub(crate) fn gather<T>(
        &self,
        batch: impl FnOnce(&Limits, Sink<T>) -> Converted<()>,
        convert: impl Fn(T) -> Result<(JsValue, usize)>,
    ) -> Result<Array> {
        let (answers, mut held, mut kept) = (Array::new(), 0, Ok(()));
        let mut keep = |answer| -> Result<()> {
            let (answer, bytes) = convert(answer)?;
            answers.push(&answer);
            held += bytes as u64 + BYTES_AN_ANSWER;
            if held > self.limits.max_memory() { Err(Stop::Memory.into()) } else { Ok(()) }
        };
        self.run(|limits| {
            batch(limits, &mut |answer| {
                kept = keep(answer);
                if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })?;
        kept.map(|()| answers)
    }

    /// Refuses `count` answers of `bytes` each, if they will not fit.
    pub(crate) fn require(&self, count: u64, bytes: usize) -> Result<()> {
        let total = count.saturating_mul(bytes as u64 + BYTES_AN_ANSWER);
        Ok(self.limits.start().require(total, "keeping these answers")?)
    }

    /// For a bare answer, which has no field to carry a note.
    pub(crate) fn note(&self, note: Option<String>) -> Result<()> {
        if let Some((on_note, note)) = self.on_note.as_ref().zip(note) {
            on_note.call1(&JsValue::UNDEFINED, &note.into())?;
        }
        Ok(())
    }

    /// For what a reader dropped or assumed, which the caller should see unasked.
    pub(crate) fn warn(&self, notes: &[Message]) -> Result<()> {
        notes.iter().map(worded).try_for_each(|note| {
            if self.on_note.is_none() {
                warn(&format!("gridways: {note}"));
            }
            self.note(Some(note))
        })
    }
}

impl Listener {
    fn tell(&mut self, Progress { stage, done, total, .. }: Progress, cancel: &Cancel) {
        if now() < self.due || cancel.is_cancelled() {
            return;
        }
        let report = Record::new().with("stage", stage).with("done", done as f64);
        let report = report.with("total", number(total));
        if let Err(thrown) = self.callback.call1(&JsValue::UNDEFINED, &report) {
            self.thrown = Some(thrown);
            cancel.cancel();
        }
        self.due = now() + MS_BETWEEN_REPORTS;
    }
}

/// The answer of a verb with the option `count`: the list, or without that option its one item.
pub(crate) fn one_or_all(count: Option<u64>, answers: Array) -> JsValue {
    if count.is_some() { answers.into() } else { answers.get(0) }
}

fn seconds(value: &JsValue) -> Converted<Duration> {
    match value.as_f64() {
        Some(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err(Error::invalid("give a number of seconds, such as 10 or 0.5")),
    }
}

fn function(value: &JsValue) -> Converted<Function> {
    value.clone().dyn_into().map_err(|_| Error::invalid("give a function"))
}
