//! The class `Verb`, which runs any of the library's verbs.

use std::ops::ControlFlow;
use std::sync::Arc;

use gridways::api::{
    self, AnyVerb, Args, Field, FieldSink, Kind, Request, SolutionFile, SolutionTexts, Solutions,
    Subject,
};
use gridways::format::{QueryFile, WalkQueries, read_walk_queries};
use gridways::{Error, ErrorCode, Limits, Stop, maze, tiles};
use gridways_core::internal::ErrorExt;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyList, PyTuple};

use crate::arguments::{Any, File, push};
use crate::board::Board;
use crate::call::{Keywords, Signature};
use crate::fault::{Fault, Result, in_file};
use crate::fields;
use crate::maze::{Maze, Mazes, queries_in};
use crate::spelling::{keyword, verbs};
use crate::stack::Stack;
use crate::tiles::cache;

/// Roughly the bytes of Python's objects for one answer, without its cells.
const BYTES_PER_ANSWER: u64 = 400;

#[pyclass(frozen, module = "gridways._native")]
pub(crate) struct Verb {
    module: &'static str,
    verb: &'static dyn AnyVerb,
    /// The verb's own options come first, in the order of `VerbSpec::options`.
    signature: Signature,
}

/// A subject that no other Python thread can change while the GIL is released.
enum OwnedSubject {
    None,
    Maze(Arc<maze::Maze>),
    Queries(Arc<maze::Maze>, QueryFile),
    WalkQueries(Option<Arc<maze::Maze>>, WalkQueries),
    Mazes(Py<Mazes>),
    Puzzles(Vec<tiles::Board>),
}

/// The answers to grade: a text for each, or one file of them all.
#[derive(FromPyObject)]
enum Attempts {
    Texts(Vec<PyBackedBytes>),
    File(File),
}

#[pymethods]
impl Verb {
    #[new]
    fn new(module: &str, name: &str) -> Result<Self> {
        let (module, verb) = verbs()
            .find(|&(own, verb)| own == module && verb.spec().name == name)
            .ok_or_else(|| Error::invalid(format!("there is no verb {module} {name}")))?;
        // A walks question may hold any walks option. The library then says which verbs take it.
        let more = if module == "walks" { api::walks::VISITING } else { &[] };
        let specs = verb.spec().options().chain(verb.spec().reading_options());
        let signature = Signature::new(specs.chain(more.iter().flat_map(|group| group.specs)));
        Ok(Self { module, verb, signature })
    }

    fn __getnewargs__(&self) -> (&str, &str) {
        (self.module, self.verb.spec().name)
    }

    #[getter]
    fn name(&self) -> &str {
        self.verb.spec().name
    }

    /// The names of an answer's fields, in order.
    #[getter]
    fn fields(&self) -> Vec<String> {
        self.verb.answer().fields.iter().map(|field| keyword(field.name)).collect()
    }

    /// The keywords whose values are puzzles.
    #[getter]
    fn puzzle_keywords(&self) -> Vec<&str> {
        let puzzles = self.signature.0.iter().filter(|(_, spec)| spec.kind == Kind::Puzzle);
        puzzles.map(|(keyword, _)| keyword.as_str()).collect()
    }

    /// The fields of the first answer. `values` gives the verb's own options by position, which is
    /// faster than giving them in `keywords`.
    #[pyo3(signature = (subject, keywords, values=None, /))]
    fn ask<'py>(
        &self,
        subject: &Any,
        keywords: &Keywords<'py>,
        values: Option<&Bound<'py, PyTuple>>,
    ) -> Result<Bound<'py, PyTuple>> {
        let (mut args, call) = self.signature.read(keywords)?;
        let values = values.iter().flat_map(|values| values.iter_borrowed());
        for (value, (_, spec)) in values.zip(&self.signature.0) {
            push(&mut args, spec, &value)?;
        }
        let (subject, mut first) = (OwnedSubject::new(subject)?, None);
        call.run(|limits| {
            self.run(subject, args, None, 0, limits, &mut |answer| {
                first = Some(answer.map(std::mem::take));
                ControlFlow::Break(())
            })
        })?;
        let answer = first.ok_or_else(|| Error::invalid("there is no question to answer"))?;
        Ok(fields::tuple(keywords.py(), answer.answer()?)?)
    }

    /// The fields of every answer. It refuses to start if `at_least` answers would not fit.
    #[pyo3(signature = (subject, keywords, solutions=None, at_least=0))]
    fn ask_all<'py>(
        &self,
        subject: &Any,
        keywords: &Keywords<'py>,
        solutions: Option<Attempts>,
        at_least: u64,
    ) -> Result<Vec<Bound<'py, PyTuple>>> {
        let (py, (args, call)) = (keywords.py(), self.signature.read(keywords)?);
        let (subject, mut answers) = (OwnedSubject::new(subject)?, Vec::new());
        let mut bytes_left = call.limits.max_memory();
        if at_least.saturating_mul(BYTES_PER_ANSWER) > bytes_left {
            return Err(too_many(at_least));
        }
        call.stream(
            |limits, each| self.run(subject, args, solutions.as_ref(), 0, limits, each),
            |answer| {
                // Only a list of walks can be endless. Any other batch is as long as its input.
                for field in answer.iter().flatten() {
                    if let Field::Walk(cells) = field {
                        let bytes = BYTES_PER_ANSWER + 2 * size_of_val(&cells[..]) as u64;
                        bytes_left = bytes_left.checked_sub(bytes).ok_or(Stop::Memory)?;
                    }
                }
                answers.push(std::mem::take(answer));
                Ok(())
            },
        )?;
        Ok(fields::all(py, answers, |answer| fields::tuple(py, answer))?)
    }

    /// An array for each of the fields `names`, over all answers. It refuses to go on if `count`
    /// answers would not fit. `first` is the number of the first item to generate.
    #[pyo3(signature = (subject, keywords, names, count=0, first=0))]
    fn stack<'py>(
        &self,
        subject: &Any,
        keywords: &Keywords<'py>,
        names: Vec<String>,
        count: usize,
        first: u64,
    ) -> Result<Vec<Any<'py>>> {
        let (py, (args, call)) = (keywords.py(), self.signature.read(keywords)?);
        let (subject, specs) = (OwnedSubject::new(subject)?, self.verb.answer().fields);
        let place = |name: &String| specs.iter().position(|spec| keyword(spec.name) == *name);
        let mut stacks: Vec<_> = names
            .iter()
            .filter_map(place)
            .map(|at| (at, Stack::new(&specs[at], args.has("edge-cases"))))
            .collect();
        // The first answer tells how much room they all need.
        let mut unreserved = Some(call.limits.max_memory());
        call.stream(
            |limits, each| self.run(subject, args, None, first, limits, each),
            |answer| {
                stacks.iter_mut().for_each(|(at, stack)| stack.push(answer[*at].take()));
                let fits = unreserved.take().is_none_or(|mut bytes| {
                    stacks.iter_mut().all(|(_, stack)| stack.reserve(count, &mut bytes))
                });
                if fits { Ok(()) } else { Err(too_many(count as u64)) }
            },
        )?;
        Ok(fields::all(py, stacks, |(_, stack)| stack.into_array(py))?)
    }
}

impl Verb {
    #[inline]
    fn run(
        &self,
        mut subject: OwnedSubject,
        args: Args,
        solutions: Option<&Attempts>,
        first: u64,
        limits: &Limits,
        each: FieldSink,
    ) -> std::result::Result<(), Error> {
        let solutions: Option<&dyn Solutions> = match solutions {
            Some(Attempts::Texts(texts)) => Some(&SolutionTexts(texts)),
            Some(Attempts::File((bytes, name))) => {
                Some(&SolutionFile { bytes, name: name.as_deref() })
            }
            None => None,
        };
        let cache = matches!(self.module, "tiles" | "tables").then(cache);
        let cache = cache.as_ref();
        let walk_queries = match &mut subject {
            OwnedSubject::WalkQueries(_, queries) => Some(std::mem::take(queries)),
            _ => None,
        };
        let run = |subject| {
            self.verb.run(
                Request { subject, args, solutions, walk_queries, cache, first },
                limits,
                each,
            )
        };
        match subject {
            OwnedSubject::None => run(Subject::None),
            OwnedSubject::Maze(ref maze) => run(Subject::Maze(maze)),
            OwnedSubject::Queries(ref maze, queries) => run(Subject::Queries(maze, queries)),
            OwnedSubject::WalkQueries(ref board, _) => {
                run(board.as_deref().map_or(Subject::None, Subject::Maze))
            }
            OwnedSubject::Mazes(ref mazes) => run(Subject::Mazes(mazes.get())),
            OwnedSubject::Puzzles(ref boards) => run(Subject::Puzzles(boards)),
        }
    }
}

impl OwnedSubject {
    /// From a maze, many mazes, a list of boards, a maze with rows of queries, a board for walks
    /// with a file of queries, or `None`.
    #[inline]
    fn new(subject: &Any) -> Result<Self> {
        Ok(if let Ok(maze) = subject.cast::<Maze>() {
            Self::Maze(maze.get().get())
        } else if subject.is_none() {
            Self::None
        } else if let Ok(mazes) = subject.cast::<Mazes>() {
            Self::Mazes(mazes.clone().unbind())
        } else if subject.is_instance_of::<PyList>() {
            let boards: Vec<PyRef<Board>> = subject.extract()?;
            Self::Puzzles(boards.iter().map(|board| board.0.clone()).collect())
        } else if let Ok((board, (bytes, name))) = subject.extract::<(Option<PyRef<Maze>>, File)>()
        {
            let queries =
                read_walk_queries(&bytes, &Limits::new()).map_err(in_file(name.as_deref()))?;
            Self::WalkQueries(
                board.map(|it| it.get()),
                name.iter().fold(queries, |it, name| it.named(name)),
            )
        } else {
            let (maze, rows): (PyRef<Maze>, PyReadonlyArray2<i64>) = subject.extract()?;
            Self::Queries(maze.get(), queries_in(&rows)?.into())
        })
    }
}

fn too_many(count: u64) -> Fault {
    let message = format!(
        "{count} answers do not fit the memory limit; raise <<memory-limit>>, or ask for fewer"
    );
    Error::new(ErrorCode::MemoryLimit, message).into()
}
