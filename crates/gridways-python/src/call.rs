//! One call into the library: its limits, the GIL, Ctrl-C and progress.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gridways::format::parse_bytes;
use gridways::{Cancel, Error, Limits, Progress};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::{Any, text, whole_number};
use crate::fault::{Fault, Result};

pub(crate) type Keywords<'py> = Bound<'py, PyDict>;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Call<'py> {
    pub(crate) py: Python<'py>,
    pub(crate) limits: Limits,
    listener: Option<Py<PyAny>>,
}

/// What the library's threads and the calling thread share.
#[derive(Default)]
struct Watch {
    listener: Option<Py<PyAny>>,
    unheard: Mutex<Option<Progress>>,
    raised: Mutex<Option<PyErr>>,
}

impl<'py> Call<'py> {
    /// From `threads`, `time_limit`, `memory_limit` and `progress`.
    pub(crate) fn new(limits: &Keywords<'py>) -> Result<Self> {
        Self::with_keywords(limits, |_, _| Ok(false))
    }

    /// As [`new`](Self::new), where `other` says whether it takes a keyword that is no limit.
    pub(crate) fn with_keywords(
        keywords: &Keywords<'py>,
        mut other: impl FnMut(&str, &Any<'py>) -> Result<bool>,
    ) -> Result<Self> {
        let (mut limits, mut listener) = (Limits::new(), None);
        for (name, value) in keywords {
            match text(&name)?.as_str() {
                "threads" | "time_limit" | "memory_limit" | "progress" if value.is_none() => {}
                "threads" => limits = limits.threads(whole_number(&value, "threads")? as usize),
                "time_limit" => limits = limits.time_limit(seconds(&value)?),
                "memory_limit" => limits = limits.memory_limit(bytes(&value)?),
                "progress" => {
                    let module = keywords.py().import("gridways._progress")?;
                    listener = Some(module.call_method1("listener", (value,))?.unbind());
                }
                name if other(name, &value)? => {}
                name => {
                    let message = format!("got an unexpected keyword argument '{name}'");
                    return Err(PyTypeError::new_err(message).into());
                }
            }
        }
        Ok(Self { py: keywords.py(), limits, listener })
    }

    /// Runs `work` without the GIL. Signal handlers and the listener run on this thread as it goes,
    /// and an exception of theirs cancels the work and is raised in place of its answer.
    pub(crate) fn run<T: Send>(
        self,
        work: impl FnOnce(&Limits) -> std::result::Result<T, Error> + Send,
    ) -> Result<T> {
        let cancel = Cancel::new();
        let watch = Arc::new(Watch { listener: self.listener, ..Watch::default() });
        let mut limits = self.limits.cancel(cancel.clone());
        if watch.listener.is_some() {
            let watch = watch.clone();
            limits = limits.progress(move |progress| *lock(&watch.unheard) = Some(progress));
        }
        let polled = watch.clone();
        let answer = self.py.detach(|| cancel.polling(move || polled.poll(), || work(&limits)));
        if let Some(raised) = lock(&watch.raised).take() {
            return Err(raised.into());
        }
        watch.tell(self.py)?;
        Ok(answer?)
    }

    /// Runs one of the library's batches and gathers its answers, of which there are `count`.
    pub(crate) fn gather<T: Send>(
        self,
        count: u64,
        batch: impl FnOnce(&Limits, Sink<T>) -> std::result::Result<(), Error> + Send,
    ) -> Result<Vec<T>> {
        let mut answers = Vec::new();
        self.stream(count, batch, |answer| {
            answers.push(answer);
            Ok(())
        })?;
        Ok(answers)
    }

    /// As [`gather`](Self::gather), but hands each answer to `keep`, until that fails.
    pub(crate) fn stream<T>(
        self,
        count: u64,
        batch: impl FnOnce(&Limits, Sink<T>) -> std::result::Result<(), Error> + Send,
        mut keep: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let py = self.py;
        let listener = self.listener.as_ref().map(|listener| listener.clone_ref(py));
        let mut kept = Ok(());
        self.run(|limits| {
            batch(limits, &mut |answer| {
                kept = keep(answer);
                if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })?;
        kept?;
        if let Some(listener) = listener {
            listener.call1(py, (py.None(), count, count))?;
        }
        Ok(())
    }

    /// Room for a data set of `count` items, each of `values`.
    pub(crate) fn room<T>(&self, count: u64, values: usize) -> Result<Vec<T>> {
        let total = usize::try_from(count).unwrap_or(usize::MAX).saturating_mul(values);
        let mut room = Vec::new();
        if total.saturating_mul(size_of::<T>()) as u64 > self.limits.max_memory()
            || room.try_reserve_exact(total).is_err()
        {
            return Err(Fault::too_large(format!(
                "{count} answers do not fit the memory limit; raise memory_limit, or ask for fewer"
            )));
        }
        Ok(room)
    }
}

pub(crate) type Sink<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

impl Watch {
    /// Whether Python wants the work to stop.
    fn poll(&self) -> bool {
        let polled = Python::try_attach(|py| py.check_signals().and_then(|()| self.tell(py)));
        let Some(Err(raised)) = polled else { return false };
        *lock(&self.raised) = Some(raised);
        true
    }

    fn tell(&self, py: Python<'_>) -> PyResult<()> {
        let Some(listener) = &self.listener else { return Ok(()) };
        let Some(progress) = lock(&self.unheard).take() else { return Ok(()) };
        listener.call1(py, (progress.stage, progress.done, progress.total)).map(drop)
    }
}

fn seconds(value: &Any) -> Result<Duration> {
    match value.extract::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err(Fault::input("time_limit: give a number of seconds, such as 10 or 0.5")),
    }
}

fn bytes(value: &Any) -> Result<u64> {
    if value.is_instance_of::<PyString>() {
        return Ok(parse_bytes(&text(value)?)?);
    }
    whole_number(value, "memory_limit")
}
