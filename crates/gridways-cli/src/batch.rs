//! Printing the answers of a batch as the library hands them over.

use std::ops::ControlFlow;

use gridways::{Error, Outcome, Status};

use crate::console::Console;
use crate::failure::Failure;

impl Console {
    /// Runs `batch` and prints each answer with `print`. A question that was stopped still gets
    /// its line, so that lines and questions stay in step.
    pub(crate) fn stream<T>(
        &mut self,
        batch: impl FnOnce(&mut dyn FnMut(Outcome<T>) -> ControlFlow<()>) -> Result<(), Error>,
        mut print: impl FnMut(&mut Self, T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut printed = Ok(());
        batch(&mut |outcome| {
            printed = match outcome.answer().map_err(Status::Stopped) {
                Ok(answer) => print(self, answer),
                Err(status) => (self.record(status)).and_then(|()| {
                    self.answer(&serde_json::json!({ "status": status }), status.name())
                }),
            };
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        printed
    }
}
