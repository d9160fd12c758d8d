//! Running one of the library's verbs, and printing or saving its answers as they come.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use gridways::api::{Request, Verb};
use gridways::{Limits, Outcome, Status};

use crate::console::Console;
use crate::failure::Failure;

/// Runs `verb`, and passes each answer to `take`. The first error from `take` ends the batch.
fn for_each_answer<A>(
    verb: &Verb<A>,
    request: Request,
    limits: &Limits,
    mut take: impl FnMut(Outcome<A>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut taken = Ok(());
    (verb.run)(request, limits, &mut |outcome| {
        taken = take(outcome);
        if taken.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    taken
}

impl Console {
    /// The answer to a single question.
    pub(crate) fn ask<A>(&self, verb: &Verb<A>, request: Request) -> Result<A, Failure> {
        Ok(verb.ask(request, &self.limits)?.answer()?)
    }

    /// Prints each answer with `print`, which is also given its number from 1. A question that a
    /// limit stopped still gets a line, so that line N always answers question N.
    pub(crate) fn print_each<A>(
        &mut self,
        verb: &Verb<A>,
        request: Request,
        mut print: impl FnMut(&mut Self, usize, A) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut number = 0;
        for_each_answer(verb, request, &self.limits.clone(), |outcome| {
            number += 1;
            match outcome.answer().map_err(Status::Stopped) {
                Ok(answer) => print(self, number, answer),
                Err(status) => {
                    self.record(status)?;
                    self.answer(&serde_json::json!({ "status": status }), status.name())
                }
            }
        })
    }

    /// Writes each answer to the file at `path`. If `write` fails, the file is not replaced.
    pub(crate) fn save_each<A>(
        &mut self,
        path: &Path,
        verb: &Verb<A>,
        request: Request,
        mut write: impl FnMut(Outcome<A>, &mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (limits, mut failure) = (self.limits.clone(), None);
        let saved = self.save(path, |out| {
            failure = for_each_answer(verb, request, &limits, |answer| write(answer, out)).err();
            if failure.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
        });
        failure.map_or(saved, Err)
    }
}
