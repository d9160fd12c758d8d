//! One call into the library: its keywords, its limits, the GIL, Ctrl-C and progress.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use gridways::api::{Args, FieldSink, Fields, LIMITS, Spec};
use gridways::{Cancel, Error, Limits, Progress};
use gridways_core::internal::parallel::lock;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::push;
use crate::fault::Result;
use crate::spelling::keyword;

pub(crate) type Keywords<'py> = Bound<'py, PyDict>;

/// The keywords that a function takes, each with its option. The limits are always among them.
pub(crate) struct Signature(pub(crate) Vec<(String, &'static Spec)>);

impl Signature {
    pub(crate) fn new(specs: impl IntoIterator<Item = &'static Spec>) -> Self {
        let specs = specs.into_iter().chain(LIMITS.group.specs);
        Self(specs.map(|spec| (keyword(spec.name), spec)).collect())
    }

    /// The options among `keywords`, and a call with the limits among them.
    pub(crate) fn read<'py>(&self, keywords: &Keywords<'py>) -> Result<(Args, Call<'py>)> {
        let (py, mut args) = (keywords.py(), Args::new());
        let mut call = Call::with_default_limits(py);
        if keywords.is_empty() {
            return Ok((args, call));
        }
        for (name, value) in keywords {
            let name = name.cast::<PyString>().map_err(PyErr::from)?.to_str()?;
            if let Some((_, spec)) = self.0.iter().find(|(keyword, _)| keyword == name) {
                push(&mut args, spec, &value)?;
            } else if name != "progress" {
                let message = format!("got an unexpected keyword argument '{name}'");
                return Err(PyTypeError::new_err(message).into());
            } else if !value.is_none() {
                let report = py.import("gridways._progress")?.call_method1("listener", (value,))?;
                let pending = Mutex::default();
                call.listener = Some(Arc::new(Listener { report: report.unbind(), pending }));
            }
        }
        call.limits = LIMITS.take(call.limits, &mut args)?;
        Ok((args, call))
    }
}

pub(crate) struct Call<'py> {
    py: Python<'py>,
    pub(crate) limits: Limits,
    listener: Option<Arc<Listener>>,
}

/// Any of the library's threads may leave a report here, and the calling thread passes it on.
struct Listener {
    report: Py<PyAny>,
    pending: Mutex<Option<Progress>>,
}

impl Listener {
    fn deliver(&self, py: Python<'_>) -> PyResult<()> {
        let Some(progress) = lock(&self.pending).take() else { return Ok(()) };
        self.report.call1(py, (progress.stage, progress.done, progress.total)).map(drop)
    }
}

thread_local! {
    /// The exception that cancelled this thread's call, until the call ends and raises it.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Runs Python's signal handlers and the listener. True if the work must stop.
fn poll(listener: Option<&Listener>) -> bool {
    let poll = |py: Python<'_>| {
        py.check_signals()?;
        listener.map_or(Ok(()), |listener| listener.deliver(py))
    };
    if RAISED.with_borrow(Option::is_none) {
        RAISED.set(Python::try_attach(poll).and_then(PyResult::err));
    }
    RAISED.with_borrow(Option::is_some)
}

impl<'py> Call<'py> {
    #[inline]
    pub(crate) fn with_default_limits(py: Python<'py>) -> Self {
        Self { py, limits: Limits::new(), listener: None }
    }

    /// For a function that takes the limits and no other keyword.
    pub(crate) fn new(limits: &Keywords<'py>) -> Result<Self> {
        Ok(Signature::new([]).read(limits)?.1)
    }

    /// Runs `work` without the GIL. Signal handlers and the listener run on this thread meanwhile.
    /// If one raises an exception, the work is cancelled and that exception is raised.
    #[inline]
    pub(crate) fn run<T: Send>(
        self,
        work: impl FnOnce(&Limits) -> std::result::Result<T, Error> + Send,
    ) -> Result<T> {
        let cancel = Cancel::new();
        let limits = self.limits.cancel(cancel.clone());
        let answer = self.py.detach(|| match self.listener.clone() {
            None => cancel.polling(|| poll(None), || work(&limits)),
            Some(listener) => {
                let shared = listener.clone();
                let limits = limits.progress(move |latest| *lock(&shared.pending) = Some(latest));
                cancel.polling(move || poll(Some(&listener)), || work(&limits))
            }
        });
        if let Some(raised) = RAISED.take() {
            return Err(raised.into());
        }
        self.listener.map_or(Ok(()), |listener| listener.deliver(self.py))?;
        Ok(answer?)
    }

    /// Runs a batch, and passes each answer to `keep` until a limit stops one or `keep` fails.
    pub(crate) fn stream(
        self,
        batch: impl FnOnce(&Limits, FieldSink) -> std::result::Result<(), Error> + Send,
        mut keep: impl FnMut(&mut Fields) -> Result<()> + Send,
    ) -> Result<()> {
        let (py, listener) = (self.py, self.listener.clone());
        let (mut kept, mut count) = (Ok(()), 0u64);
        self.run(|limits| {
            batch(limits, &mut |outcome| {
                kept = outcome.answer().map_err(Into::into).and_then(&mut keep);
                count += 1;
                if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })?;
        kept?;
        if let Some(listener) = listener {
            listener.report.call1(py, (py.None(), count, count))?;
        }
        Ok(())
    }
}
