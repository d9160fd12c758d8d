//! Where answers, notes and progress go, and the exit code of the run.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use gridways::{Cancel, Limits, Message, Status, Stop};
use gridways_core::internal::Drafts;
use gridways_explorer::internal::advice;
use serde::Serialize;

use crate::failure::{Failure, as_flag};
use crate::files::{has_output_files, is_stdio};
use crate::progress::Meter;

const WRONG_SOLUTION: u8 = 1;
const REFUSED: u8 = 2;
const STOPPED: u8 = 3;
const INTERRUPTED: u8 = 130;

/// After Ctrl-C, the process exits within this time, even if the work has not stopped.
const GRACE: Duration = Duration::from_millis(400);
/// Unless standard output is a terminal, printing an answer flushes it at most this often.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

pub(crate) struct Console {
    pub(crate) limits: Limits,
    pub(crate) json: bool,
    quiet: bool,
    terminal: bool,
    out: BufWriter<Stdout>,
    flushed: Instant,
    /// The files that the command has written, which appear only if all of it succeeds.
    drafts: Drafts,
    meter: Meter,
    cancel: Cancel,
    exit: u8,
}

impl Console {
    pub(crate) fn new(json: bool, quiet: bool) -> Self {
        let (cancel, meter) = (Cancel::new(), Meter::default());
        let mut limits = Limits::new().cancel(cancel.clone());
        if !quiet && io::stderr().is_terminal() {
            meter.show();
            let meter = meter.clone();
            limits = limits.progress(move |progress| meter.record(progress));
        }
        let interrupt = cancel.clone();
        // If this fails, the default handler ends the process, which a shell also reports as 130.
        let _ = ctrlc::set_handler(move || {
            interrupt.cancel();
            std::thread::sleep(GRACE);
            std::process::exit(INTERRUPTED.into());
        });
        Self {
            limits,
            json,
            quiet,
            terminal: io::stdout().is_terminal(),
            out: BufWriter::with_capacity(1 << 16, io::stdout()),
            flushed: Instant::now(),
            drafts: Drafts::default(),
            meter,
            cancel,
            exit: 0,
        }
    }

    /// Whether to add drawings and remarks: output is a terminal, with no `--json` or `--quiet`.
    pub(crate) fn is_interactive(&self) -> bool {
        self.terminal && !self.json && !self.quiet
    }

    /// Whether a drawing on the terminal may be coloured. Under `--json` it goes to standard error.
    pub(crate) fn has_colour(&self) -> bool {
        let is_terminal = if self.json { io::stderr().is_terminal() } else { self.terminal };
        is_terminal
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    /// Prints one answer on a line: `json` under `--json`, else `text`.
    pub(crate) fn answer(
        &mut self,
        json: &impl Serialize,
        text: impl Display,
    ) -> Result<(), Failure> {
        let as_json = self.json;
        self.write(|out| if as_json { write_json_line(json, out) } else { writeln!(out, "{text}") })
    }

    /// Writes to standard output.
    pub(crate) fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        if self.cancel.is_cancelled() {
            return Err(Stop::Cancelled.into());
        }
        if self.terminal {
            self.meter.clear();
        }
        write(&mut self.out)?;
        if self.terminal || self.flushed.elapsed() >= FLUSH_INTERVAL {
            self.flush()?;
        }
        Ok(())
    }

    /// Call this before slow work, so that earlier answers do not wait in the buffer.
    pub(crate) fn flush(&mut self) -> Result<(), Failure> {
        self.flushed = Instant::now();
        Ok(self.out.flush()?)
    }

    /// Writes a temporary file, which [`finish`](Self::finish) renames. `-` is standard output.
    pub(crate) fn save(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        if is_stdio(path) {
            return match self.write(write) {
                // The files are still wanted when nobody reads standard output.
                Err(Failure::ClosedPipe) if has_output_files() => Ok(()),
                written => written,
            };
        }
        // Flush first, since the path may be another name for standard output.
        match self.flush() {
            Ok(()) | Err(Failure::ClosedPipe) => Ok(self.drafts.write(path, write)?),
            failed => failed,
        }
    }

    /// Drops the files written so far, so that none is replaced.
    pub(crate) fn discard_files(&mut self) {
        self.drafts = Drafts::default();
    }

    pub(crate) fn note(&self, note: impl Display) {
        if !self.quiet {
            self.print_stderr(format_args!("note: {note}"));
        }
    }

    /// Passes on the library's notes, with the options that they name spelled as flags.
    pub(crate) fn print_notes<'a>(&self, notes: impl IntoIterator<Item = &'a Message>) {
        notes.into_iter().for_each(|note| self.note(note.worded(as_flag)));
    }

    /// Records how a search ended. The first one that a limit stops sets exit 3 and prints a note.
    pub(crate) fn record(&mut self, status: Status) -> Result<(), Failure> {
        match status {
            Status::Stopped(Stop::Cancelled) => return Err(Stop::Cancelled.into()),
            Status::Stopped(stop) if self.exit != STOPPED => {
                self.exit = STOPPED;
                self.note(advice(stop));
            }
            _ => {}
        }
        Ok(())
    }

    /// Records that `check` found a solution wrong, and says why: exit 1.
    pub(crate) fn reject(&mut self, reason: impl Display) {
        self.exit = self.exit.max(WRONG_SOLUTION);
        self.print_stderr(format_args!("wrong: {reason}"));
    }

    pub(crate) fn finish(mut self, result: Result<(), Failure>) -> ExitCode {
        self.meter.clear();
        let result = match result {
            Err(Failure::Stopped(stop)) => {
                self.discard_files();
                self.report_stop(stop)
            }
            other => other,
        };
        let result = match result.and(self.flush()) {
            Ok(()) | Err(Failure::ClosedPipe) if !self.cancel.is_cancelled() => {
                std::mem::take(&mut self.drafts).commit().map_err(Failure::from)
            }
            failed => failed,
        };
        ExitCode::from(match result {
            _ if self.cancel.is_cancelled() => INTERRUPTED,
            Err(Failure::Refused(message)) => {
                self.print_stderr(format_args!("error: {message}"));
                REFUSED
            }
            _ => self.exit,
        })
    }

    fn report_stop(&mut self, stop: Stop) -> Result<(), Failure> {
        let status = Status::Stopped(stop);
        self.record(status)?;
        if self.json { self.answer(&serde_json::json!({ "status": status }), "") } else { Ok(()) }
    }

    pub(crate) fn print_stderr(&self, line: impl Display) {
        self.meter.clear();
        // Ignore a closed standard error, so that the answer is still printed.
        let _ = writeln!(io::stderr(), "{line}");
    }
}

pub(crate) fn write_json_line(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// A path on one line, as `maze check` reads it: `0,0 0,1 1,1`.
pub(crate) fn show_path(path: &[impl Display]) -> impl Display {
    fmt::from_fn(move |f| {
        let mut cells = path.iter();
        cells.next().map_or(Ok(()), |first| first.fmt(f))?;
        cells.try_for_each(|cell| write!(f, " {cell}"))
    })
}
