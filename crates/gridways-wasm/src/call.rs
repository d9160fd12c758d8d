//! One call into the library: its limits, its progress and its notes.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use gridways::api::{LIMITS, Request, Sink, VerbSpec};
use gridways::{Cancel, Error, Limits, Message, Outcome, Progress, Stop};
use gridways_core::internal::LimitsExt;
use gridways_core::internal::parallel::lock;
use js_sys::{Array, Function};
use wasm_bindgen::prelude::*;

use crate::arguments::Arguments;
use crate::errors::{Thrown, worded};
use crate::values::Record;

/// A quarter of WebAssembly's 4 GiB address space, since its memory fragments and never shrinks.
const MEMORY_LIMIT: u64 = 1 << 30;
const MS_BETWEEN_REPORTS: f64 = 50.0;
/// Roughly the size of an answer's JavaScript object, without the contents of its arrays.
const BYTES_PER_ANSWER: u64 = 256;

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
    Limits::set_clock(|| std::time::Duration::from_micros((now() * 1000.0) as u64));
}

/// A verb that is implemented here and not in the library, since its result differs by front end.
pub(crate) struct HostVerb {
    pub(crate) spec: VerbSpec,
    pub(crate) run: fn(Question) -> Result<JsValue, Thrown>,
}

/// What a [`HostVerb`] is given.
#[cfg_attr(not(feature = "full"), allow(dead_code))]
pub(crate) struct Question<'a> {
    pub(crate) call: &'a Call,
    pub(crate) request: Request<'a>,
    /// The call's arguments that are not options.
    pub(crate) input: &'a Record,
    /// The file that the maze was read from.
    pub(crate) file: Option<&'a [u8]>,
}

pub(crate) struct Call {
    pub(crate) limits: Limits,
    listener: Option<Arc<Mutex<Listener>>>,
    on_note: Option<Function>,
}

/// The `progress` callback, when it is next due, and what it has thrown.
struct Listener {
    callback: Function,
    due: f64,
    thrown: Option<JsValue>,
}

impl Call {
    /// Takes the limits and the callbacks out of `arguments`, and reads their tables.
    pub(crate) fn new(arguments: &mut Arguments) -> Result<Self, Error> {
        let limits = LIMITS.take(Limits::new().memory_limit(MEMORY_LIMIT), &mut arguments.args)?;
        arguments.read_tables(&limits)?;
        let on_note = arguments.on_note.take();
        Ok(Self { on_note, ..Self::watched(limits, arguments.progress.take()) })
    }

    /// `progress` is told how far the work is, and cancels it by throwing.
    pub(crate) fn watched(limits: Limits, progress: Option<Function>) -> Self {
        let Some(callback) = progress else {
            return Self { limits, listener: None, on_note: None };
        };
        let listener = Arc::new(Mutex::new(Listener { callback, due: 0.0, thrown: None }));
        let (shared, cancel) = (listener.clone(), Cancel::new());
        let limits = limits.cancel(cancel.clone());
        let limits = limits.progress(move |progress| lock(&shared).report(progress, &cancel));
        Self { limits, listener: Some(listener), on_note: None }
    }

    /// Runs `work`. If `progress` throws, that is thrown in place of the result.
    pub(crate) fn run<T>(
        &self,
        work: impl FnOnce(&Limits) -> Result<T, Error>,
    ) -> Result<T, Thrown> {
        let result = work(&self.limits);
        match self.listener.as_ref().and_then(|listener| lock(listener).thrown.take()) {
            Some(thrown) => Err(Thrown(thrown)),
            None => Ok(result?),
        }
    }

    /// Runs a batch, and converts each answer as it comes. `convert` also gives the answer's bytes,
    /// which count against the memory limit: JavaScript ends the process when it runs out of memory.
    ///
    /// If the batch is known to have `count` answers, it is refused as soon as the first answer's
    /// size shows that they will not all fit.
    pub(crate) fn collect<A>(
        &self,
        count: Option<u64>,
        batch: impl FnOnce(&Limits, Sink<A>) -> Result<(), Error>,
        convert: impl Fn(A) -> Result<(JsValue, usize), Error>,
    ) -> Result<Array, Thrown> {
        let (answers, mut held, mut kept) = (Array::new(), 0, Ok(()));
        let mut keep = |outcome: Outcome<A>| -> Result<(), Thrown> {
            let (answer, bytes) = convert(outcome.answer()?)?;
            if let Some(count) = count.filter(|_| held == 0) {
                self.require(count, bytes)?;
            }
            answers.push(&answer);
            held += bytes as u64 + BYTES_PER_ANSWER;
            if held > self.limits.max_memory() { Err(Stop::Memory.into()) } else { Ok(()) }
        };
        self.require(count.unwrap_or(0), 0)?;
        self.run(|limits| {
            batch(limits, &mut |outcome| {
                kept = keep(outcome);
                if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })?;
        kept.map(|()| answers)
    }

    /// Refuses `count` answers of `bytes` each, if they will not fit.
    pub(crate) fn require(&self, count: u64, bytes: usize) -> Result<(), Error> {
        let total = count.saturating_mul(bytes as u64 + BYTES_PER_ANSWER);
        self.limits.start().require(total, "keeping these answers")
    }

    /// Gives a reader's notes to `onNote`, or else to the console.
    pub(crate) fn report_notes(&self, notes: &[Message]) -> Result<(), Thrown> {
        for note in notes.iter().map(worded) {
            match &self.on_note {
                Some(on_note) => drop(on_note.call1(&JsValue::NULL, &note.into()).map_err(Thrown)?),
                None => warn(&format!("gridways: {note}")),
            }
        }
        Ok(())
    }
}

impl Listener {
    fn report(&mut self, Progress { stage, done, total, .. }: Progress, cancel: &Cancel) {
        if now() < self.due || cancel.is_cancelled() {
            return;
        }
        let report = Record::new().with("stage", stage).with("done", done as f64);
        let report = report.with("total", total.map(|total| total as f64));
        if let Err(thrown) = self.callback.call1(&JsValue::UNDEFINED, &report) {
            self.thrown = Some(thrown);
            cancel.cancel();
        }
        self.due = now() + MS_BETWEEN_REPORTS;
    }
}
