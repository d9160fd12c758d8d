//! A verb: its options, its help, and the function that answers it.

use std::ops::ControlFlow;

use gridways_core::internal::ErrorExt;

use super::answer::{Answer, AnswerSpec, Fields};
use super::request::Request;
use crate::format::options::types::{BYTES, SECONDS, WHOLE};
use crate::format::options::{Group, Spec, option_table};
use crate::{Error, Limits, Outcome};

option_table! {
    /// The limits of each question. The front end removes them from the options that a verb gets.
    pub static LIMITS: Limits as "Limits" {
        /// Use at most this many threads, or with 0 one per core
        "threads": WHOLE.default("0") => |limits, count| limits.threads(count as usize),
        /// Stop each question after this many seconds
        "time-limit": SECONDS => Limits::time_limit,
        /// Refuse or stop work that needs more bytes than this, such as 512M or 2G
        "memory-limit": BYTES.default("half of the machine's") => Limits::memory_limit,
    }
}

option_table! {
    /// How many items a verb makes or lists. Without it, Python and JavaScript give a single item
    /// in place of a list.
    pub static HOW_MANY: Option<u64> as "HowMany" {
        /// How many to give
        "count": WHOLE => |_, count| Some(count),
    }
}

/// Takes each answer in order, and may end the batch.
pub type Sink<'a, A> = &'a mut dyn FnMut(Outcome<A>) -> ControlFlow<()>;

/// As [`Sink`], for answers as their fields. The list is used again for the next answer, unless
/// the sink takes it.
pub type FieldSink<'a> = &'a mut dyn FnMut(Outcome<&mut Fields>) -> ControlFlow<()>;

/// What a verb is called and what it takes.
pub struct VerbSpec {
    /// As on the command line, such as `solve`.
    pub name: &'static str,
    /// One sentence.
    pub summary: &'static str,
    /// The option tables of the question itself.
    pub groups: &'static [&'static Group],
    /// The options of those tables that this verb does not take.
    pub except: &'static [&'static str],
    /// The option tables for reading its board. They do not apply to an existing `Maze`.
    pub reading: &'static [&'static Group],
    /// The options that Python and JavaScript also take by position, in order.
    pub positional: &'static [&'static str],
}

impl VerbSpec {
    /// The options of the question itself.
    pub fn options(&self) -> impl Iterator<Item = &'static Spec> {
        let specs = self.groups.iter().flat_map(|group| group.specs);
        specs.filter(|spec| !self.except.contains(&spec.name))
    }

    /// The options for reading its board.
    pub fn reading_options(&self) -> impl Iterator<Item = &'static Spec> {
        self.reading.iter().flat_map(|group| group.specs)
    }

    /// The option with this name, among its own, those for reading, and the limits.
    pub fn option(&self, name: &str) -> Option<&'static Spec> {
        let mut all = self.options().chain(self.reading_options()).chain(LIMITS.group.specs);
        all.find(|spec| spec.name == name)
    }
}

/// A verb whose answers are of the type `A`.
pub struct Verb<A> {
    /// Its name and options.
    pub spec: VerbSpec,
    /// Gives the sink one answer for each question of the request. It refuses any option that is
    /// left in the request and that it has no use for.
    pub run: fn(Request, &Limits, Sink<A>) -> Result<(), Error>,
}

impl<A> Verb<A> {
    /// The first answer to `request`.
    pub fn ask(&self, request: Request, limits: &Limits) -> Result<Outcome<A>, Error> {
        let mut first = None;
        (self.run)(request, limits, &mut |answer| {
            first = Some(answer);
            ControlFlow::Break(())
        })?;
        first.ok_or_else(|| Error::invalid("there is no question to answer"))
    }
}

/// A verb of any type, whose answers come as their fields.
pub trait AnyVerb: Sync {
    /// Its name and options.
    fn spec(&self) -> &VerbSpec;

    /// The names and types of its answers' fields.
    fn answer(&self) -> &'static AnswerSpec;

    /// As [`Verb::run`].
    fn run(&self, request: Request, limits: &Limits, each: FieldSink) -> Result<(), Error>;
}

impl<A: Answer> AnyVerb for Verb<A> {
    fn spec(&self) -> &VerbSpec {
        &self.spec
    }

    fn answer(&self) -> &'static AnswerSpec {
        A::SPEC
    }

    fn run(&self, request: Request, limits: &Limits, each: FieldSink) -> Result<(), Error> {
        let mut fields = Fields::new();
        (self.run)(request, limits, &mut |outcome| {
            fields.clear();
            each(outcome.map(|answer| answer.write_fields(&mut fields)).map(|()| &mut fields))
        })
    }
}

/// Hands the sink the only answer.
pub(super) fn give<A>(each: Sink<A>, answer: Outcome<A>) -> Result<(), Error> {
    let _ = each(answer);
    Ok(())
}

/// Adapts a sink to answers that report a stop in their `status`, and not as an `Outcome`.
pub(super) fn answered<'a, A>(each: Sink<'a, A>) -> impl FnMut(A) -> ControlFlow<()> + 'a {
    |answer| each(Outcome::Answered(answer))
}
