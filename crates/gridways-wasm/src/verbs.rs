//! Running a verb by its name, such as `maze solve`.

use std::ops::ControlFlow;
use std::rc::Rc;

use gridways::Error;
use gridways::api::{self, AnyVerb, HOW_MANY, Request, Subject, Value, VerbSpec};
use gridways::maze::Maze;
use gridways_core::internal::ErrorExt;
use gridways_core::internal::parallel::lock;
use wasm_bindgen::prelude::*;

use crate::answers;
use crate::arguments::{Arguments, Extras};
use crate::call::{Call, HostVerb, Question};
use crate::errors::{BOARDS, Thrown};
use crate::grids::{self, MazeList};
use crate::solutions::GivenSolutions;
use crate::values::Record;
#[cfg(feature = "full")]
use crate::{drawing, puzzles};

/// A maze that is kept between calls.
#[derive(Clone)]
pub(crate) struct KeptMaze {
    pub(crate) maze: Maze,
    /// The default of the option `index`.
    pub(crate) uses_index: bool,
    /// The file that it was read from. If that is a picture, drawings go on top of it.
    pub(crate) file: Option<Rc<[u8]>>,
}

static HOST_VERBS: &[(&str, &HostVerb)] = &[
    #[cfg(feature = "full")]
    ("maze draw", &drawing::MAZE),
    #[cfg(feature = "full")]
    ("tiles draw", &drawing::TILES),
    #[cfg(feature = "full")]
    ("walks draw", &drawing::WALKS),
    #[cfg(feature = "full")]
    ("tiles judge", &puzzles::JUDGE),
    #[cfg(feature = "full")]
    ("tiles generate-cases", &puzzles::GENERATE_CASES),
    #[cfg(feature = "full")]
    ("tiles lengths", &puzzles::LENGTHS),
];

enum Verb {
    Library(&'static dyn AnyVerb),
    Host(&'static HostVerb),
}

impl Verb {
    fn named(name: &str) -> Option<Self> {
        let in_library = BOARDS.iter().find_map(|(board, verbs)| {
            let own_name = name.strip_prefix(board)?.strip_prefix(' ')?;
            verbs.iter().find(|verb| verb.spec().name == own_name)
        });
        let in_host = || HOST_VERBS.iter().find(|verb| verb.0 == name).map(|it| Self::Host(it.1));
        in_library.map(|&verb| Self::Library(verb)).or_else(in_host)
    }

    fn spec(&self) -> &'static VerbSpec {
        match self {
            Self::Library(verb) => verb.spec(),
            Self::Host(verb) => &verb.spec,
        }
    }
}

/// Runs a verb that is not about a kept maze. `Input` in `js/src/engine.js` describes `input`.
#[wasm_bindgen]
pub fn ask(name: &str, options: &Record, input: Option<Record>) -> Result<JsValue, Thrown> {
    run(name, None, options, input)
}

pub(crate) fn run(
    name: &str,
    kept: Option<&KeptMaze>,
    options: &Record,
    input: Option<Record>,
) -> Result<JsValue, Thrown> {
    let verb = Verb::named(name).ok_or_else(|| Error::invalid(format!("no verb is '{name}'")))?;
    let extras = if kept.is_some() { Extras::Limits } else { Extras::LimitsAndReading };
    let mut arguments = Arguments::new(options, verb.spec(), extras)?;
    let call = &Call::new(&mut arguments)?;
    let mut args = arguments.args;
    let given = |name| input.as_ref()?.field::<JsValue>(name);
    let is_batch = given("isBatch").is_some_and(|is_batch| is_batch.is_truthy());

    let queries = given("queries").map(|queries| grids::queries(&queries, call)).transpose()?;
    let mut read_once = None;
    if let Some(grid) = given("grid") {
        let reading = api::maze::reading(Some(verb.spec()), &mut args, queries.as_ref())?;
        let maze = call.run(|limits| grids::read(grid.unchecked_ref(), reading, limits))?;
        call.report_notes(read_once.insert(maze).notes())?;
    }
    let maze = kept.map(|kept| &kept.maze).or(read_once.as_ref());
    let mazes = given("grids").map(|grids| {
        let is_one_file = given("isOneFile").is_some();
        MazeList::new(grids.unchecked_ref(), is_one_file, verb.spec(), &mut args, &call.limits)
    });
    let mazes = mazes.transpose()?;
    #[cfg(feature = "full")]
    let boards = given("boards").map(|it| puzzles::read(&it, is_batch, &mut args, &call.limits));
    #[cfg(not(feature = "full"))]
    let boards = None::<Result<Vec<_>, Error>>;
    let boards = boards.transpose()?;
    let subject = match (maze, queries, &mazes, &boards) {
        (Some(maze), Some(queries), ..) => Subject::Queries(maze, queries),
        (Some(maze), ..) => Subject::Maze(maze),
        (_, _, Some(mazes), _) => Subject::Mazes(mazes),
        (.., Some(boards)) => Subject::Puzzles(boards),
        _ => Subject::None,
    };

    let size = maze.map(Maze::size);
    if kept.is_some_and(|kept| kept.uses_index)
        && let Some(index) = verb.spec().options().find(|spec| spec.name == "index")
        && options.field::<JsValue>("index").is_none()
    {
        args.push(index, Value::Switch(true))?;
    }
    let solutions = given("solutions").map(GivenSolutions);
    let request = Request {
        solutions: solutions.as_ref().map(|solutions| solutions as _),
        #[cfg(feature = "full")]
        walk_queries: given("walkQueries")
            .map(|file| {
                gridways::format::read_walk_queries(
                    &js_sys::Uint8Array::from(file).to_vec(),
                    &call.limits,
                )
            })
            .transpose()?,
        #[cfg(feature = "full")]
        cache: Some(&puzzles::TABLES),
        ..Request::new(subject, args)
    };

    let result = match verb {
        Verb::Library(verb) => answer(verb, call, request, is_batch, size),
        Verb::Host(verb) => {
            let file = kept.and_then(|kept| kept.file.as_deref());
            (verb.run)(Question { call, request, input: &input.unwrap_or_else(Record::new), file })
        }
    };
    mazes.iter().try_for_each(|mazes| call.report_notes(&lock(&mazes.notes)))?;
    result
}

/// An array of all the answers to a batch, or else the only answer.
fn answer(
    verb: &dyn AnyVerb,
    call: &Call,
    request: Request,
    is_batch: bool,
    board: Option<gridways::Size>,
) -> Result<JsValue, Thrown> {
    let convert = |fields| answers::convert(verb.answer(), fields, board);
    if is_batch {
        // For `walks list`, `count` is only an upper bound on the number of answers.
        let count = HOW_MANY.peek(None, &request.args)?.filter(|_| verb.spec().name != "list");
        return Ok(call
            .collect(
                count,
                |limits, each| verb.run(request, limits, &mut |it| each(it.map(std::mem::take))),
                convert,
            )?
            .into());
    }
    let mut first = None;
    call.run(|limits| {
        verb.run(request, limits, &mut |outcome| {
            first = Some(outcome.map(std::mem::take));
            ControlFlow::Break(())
        })
    })?;
    let outcome = first.ok_or_else(|| Error::invalid("there is no question to answer"))?;
    Ok(convert(outcome.answer()?)?.0)
}
