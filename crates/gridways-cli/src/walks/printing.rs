//! Printing answers whose digits may take as long as the counting did.

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use gridways::walks::{self, Point, Solution};
use gridways::{Limits, Status, Stop, Table, UBig};
use serde::Serialize;

use crate::console::{Console, show_path, write_json_line};
use crate::failure::Failure;

/// A short answer that was found in time is not lost to a thread's slow start.
const GRACE: Duration = Duration::from_millis(250);

/// Writes an answer as text. A [`Stop`] travels inside the error.
pub(super) type Text<T> = fn(&T, &Limits, &mut dyn Write) -> io::Result<()>;

/// Prints `answer`. Under a time limit, which has run since `began`, it is printed whole or not at
/// all: another thread prepares it, and is left behind if it is late.
pub(super) fn print<T: Serialize + Send + 'static>(
    console: &mut Console,
    began: Instant,
    answer: T,
    text: Text<T>,
) -> Result<(), Failure> {
    let (json, limits) = (console.json, console.limits.clone());
    let room = limits.clone();
    let write = move |out: &mut dyn Write| {
        if json { write_json_line(&answer, out) } else { text(&answer, &limits, out) }
    };
    let Some(time_limit) = console.limits.max_time() else { return console.write(write) };
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut held = Held { bytes: Vec::new(), most: room.max_memory() / 4 };
        let _ = sender.send(write(&mut held).map(|()| held.bytes));
    })?;
    let left = time_limit.saturating_sub(began.elapsed()).max(GRACE);
    let bytes = receiver.recv_timeout(left).map_err(|_| Stop::Time)??;
    console.write(|out| out.write_all(&bytes))
}

/// Output that is held back, up to a share of the memory limit.
struct Held {
    bytes: Vec<u8>,
    most: u64,
}

impl Write for Held {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.bytes.len() + bytes.len()) as u64 > self.most {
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
