//! Printing huge counts, whose conversion to decimal may take as long as the counting did.

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use gridways::walks::{self, Fraction, Point, Solution};
use gridways::{Limits, Status, Stop, Table, UBig};
use gridways_core::internal::LimitsExt;
use serde::Serialize;

use crate::console::{Console, show_path, write_json_line};
use crate::failure::Failure;

/// Formatting gets at least this long, so that a short answer found near the time limit is printed.
const MIN_FORMATTING_TIME: Duration = Duration::from_millis(250);

/// Writes an answer as text. If a limit stops it, the error wraps a [`Stop`].
pub(super) type Text<T> = fn(&T, &Limits, &mut dyn Write) -> io::Result<()>;

/// Prints `answer`. Under a time limit, which has run since `began`, it is printed whole or not at
/// all: another thread formats it, and is abandoned if the time runs out.
pub(super) fn print<T: Serialize + Send + 'static>(
    console: &mut Console,
    began: Instant,
    answer: T,
    text: Text<T>,
) -> Result<(), Failure> {
    let (json, limits) = (console.json, console.limits.clone());
    let max_bytes = limits.max_memory() / 4;
    let write = move |out: &mut dyn Write| {
        if json { write_json_line(&answer, out) } else { text(&answer, &limits, out) }
    };
    let Some(time_limit) = console.limits.max_time() else { return console.write(write) };
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut buffer = BoundedBuffer { bytes: Vec::new(), max_bytes };
        let _ = sender.send(write(&mut buffer).map(|()| buffer.bytes));
    })?;
    let left = time_limit.saturating_sub(began.elapsed()).max(MIN_FORMATTING_TIME);
    let bytes = receiver.recv_timeout(left).map_err(|_| Stop::Time)??;
    console.write(|out| out.write_all(&bytes))
}

/// Prints an answer to one of many queries, whose time limit does not cover the printing.
pub(super) fn print_line<A: Serialize>(
    console: &mut Console,
    answer: &A,
    text: Text<A>,
) -> Result<(), Failure> {
    let (json, limits) = (console.json, console.limits.untimed());
    console
        .write(|out| if json { write_json_line(answer, out) } else { text(answer, &limits, out) })
}

/// A buffer that fails with [`Stop::Memory`] instead of growing past `max_bytes`.
struct BoundedBuffer {
    bytes: Vec<u8>,
    max_bytes: u64,
}

impl Write for BoundedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.bytes.len() + bytes.len()) as u64 > self.max_bytes {
            return Err(io::Error::other(Stop::Memory));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn digits(number: &UBig, limits: &Limits) -> io::Result<String> {
    walks::decimal(number, limits).answer().map_err(io::Error::other)
}

/// The fraction if there is one, and else the decimal.
pub(super) fn write_number(
    exact: Option<&Fraction>,
    decimal: f64,
    limits: &Limits,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(Fraction { numerator, denominator, .. }) = exact else {
        return writeln!(out, "{decimal:?}");
    };
    let numerator = digits(numerator, limits)?;
    match digits(denominator, limits)?.as_str() {
        "1" => writeln!(out, "{numerator}"),
        denominator => writeln!(out, "{numerator}/{denominator}"),
    }
}

/// A count for each cell, as CSV.
pub(super) fn write_counts(
    counts: &Table<UBig>,
    limits: &Limits,
    out: &mut dyn Write,
) -> io::Result<()> {
    for row in counts.rows() {
        for (col, count) in (1..).zip(row) {
            write!(out, "{}{}", digits(count, limits)?, if col < row.len() { ',' } else { '\n' })?;
        }
    }
    Ok(())
}

pub(super) fn note_origin(console: &Console, origin: Option<Point>) {
    if let Some(origin) = origin.filter(|_| !console.json) {
        console.note(format_args!("the top left cell of the table is {origin}"));
    }
}

/// A walk's cells or letters on one line, or its status if there is none.
pub(super) fn print_walk(console: &mut Console, walk: &Solution) -> Result<(), Failure> {
    console.record(walk.status)?;
    walk.note.iter().for_each(|note| console.note(note));
    console.answer(
        walk,
        std::fmt::from_fn(|f| match (&walk.path, walk.steps) {
            _ if let Some(moves) = &walk.moves => f.write_str(moves),
            (Some(path), _) => write!(f, "{}", show_path(path)),
            (None, Some(steps)) if walk.status == Status::Found => write!(f, "{steps} moves"),
            _ => f.write_str(walk.status.name()),
        }),
    )
}
