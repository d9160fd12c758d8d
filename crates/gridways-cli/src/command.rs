//! A verb's flags: those from its option tables, and those that only the command line has.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use gridways::Limits;
use gridways::api::{Args, HEIGHTS, Kind, RULES, SHAPES, Spec, Value, VerbSpec, WALKER};
use gridways::format::{read_links, read_puzzle, read_raster};
use gridways::tiles::{BoardOptions, Goal};
use gridways_core::internal::message;

use crate::console::Console;
use crate::failure::{Failure, as_flag};
use crate::input::Input;

/// A command that has verbs: a board, or `tiles tables`.
pub(crate) struct Family {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) after_help: &'static str,
    pub(crate) verbs: &'static [CliVerb],
}

impl Family {
    pub(crate) fn verb(&self, name: &str) -> &CliVerb {
        self.verbs
            .iter()
            .find(|verb| verb.spec.name == name)
            .expect("clap matched one of these verbs")
    }
}

/// How the command line offers one verb.
pub(crate) struct CliVerb {
    pub(crate) spec: &'static VerbSpec,
    /// The arguments that only the command line has, most of which name files.
    pub(crate) own: &'static [fn() -> Arg],
    /// Remarks and examples, shown after the flags.
    pub(crate) after_help: &'static str,
    pub(crate) run: fn(Call, &mut Console) -> Result<(), Failure>,
}

impl CliVerb {
    /// Adds this verb's flags and examples to its `command`.
    pub(crate) fn describe(&self, command: Command) -> Command {
        let headings = [
            (&WALKER.group, "What the walker carries"),
            (&RULES.group, "Rules of moving"),
            (&SHAPES.group, "Shapes, links and special cells"),
            (&HEIGHTS.group, "Heights and metres"),
        ];
        let under = |spec: &'static Spec, otherwise: Option<&'static str>| {
            let own =
                headings.iter().find(|it| it.0.specs.iter().any(|own| std::ptr::eq(own, spec)));
            own.map(|it| it.1).or(otherwise).into_iter().fold(flag(spec), Arg::help_heading)
        };
        let reading = self.spec.reading_options().filter(|spec| spec.is_flag);
        let reading = reading.map(|spec| under(spec, Some("Reading the file")));
        command
            .args(self.spec.options().filter(|spec| spec.is_flag).map(|spec| under(spec, None)))
            .args(self.own.iter().map(|make| make()))
            .args(reading)
            .after_help(self.after_help)
    }

    pub(crate) fn call(&self, matches: &ArgMatches, console: &mut Console) -> Result<(), Failure> {
        let specs = self.spec.options().chain(self.spec.reading_options());
        let args = given(specs.filter(|spec| spec.is_flag), matches, &console.limits)?;
        (self.run)(Call { spec: self.spec, args, matches }, console)
    }
}

/// The arguments that the user gave to a verb.
pub(crate) struct Call<'a> {
    pub(crate) spec: &'static VerbSpec,
    /// The values given for the options in the verb's option tables.
    pub(crate) args: Args,
    matches: &'a ArgMatches,
}

impl<'a> Call<'a> {
    /// The value of a flag as it was typed, if the verb has that flag and it was given.
    pub(crate) fn typed(&self, flag: &str) -> Option<&'a OsStr> {
        self.matches.try_get_raw(flag).ok()??.next()
    }

    pub(crate) fn path(&self, flag: &str) -> Option<&'a Path> {
        self.typed(flag).map(Path::new)
    }

    pub(crate) fn is_on(&self, switch: &str) -> bool {
        self.matches.get_flag(switch)
    }

    /// Sets one of the verb's options, replacing any value that the user gave.
    pub(crate) fn set(&mut self, option: &str, value: Value) -> Result<(), Failure> {
        self.args.remove(option);
        Ok(self.spec.option(option).map_or(Ok(()), |spec| self.args.push(spec, value))?)
    }
}

/// One of the command line's own flags, which names a file.
pub(crate) fn file_flag(name: &'static str, placeholder: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .value_name(placeholder)
        .value_parser(value_parser!(PathBuf))
        .help(help)
}

/// The file that a verb reads, given by position.
pub(crate) fn input_file(help: &'static str) -> Arg {
    Arg::new("file").value_name("FILE").value_parser(value_parser!(PathBuf)).help(help)
}

/// `--solution`, which takes a file or the answer itself. That answer may be empty.
pub(crate) fn solution_flag(help: &'static str) -> Arg {
    file_flag("solution", "MOVES|FILE", help).value_parser(value_parser!(OsString)).required(true)
}

pub(crate) fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

/// The flag for an option in an option table. The library parses its value.
pub(crate) fn flag(spec: &Spec) -> Arg {
    let mut help = message(spec.help).worded(as_flag);
    help += if spec.kind == Kind::Puzzle { ", or a file with one" } else { "" };
    help += if spec.repeats { "; may be repeated" } else { "" };
    help.extend(spec.default.map(|default| format!(" [default: {default}]")));
    let flag = Arg::new(spec.name).long(spec.name).help(help);
    if spec.kind == Kind::Switch {
        return flag.action(ArgAction::SetTrue);
    }
    let flag = flag.value_name(spec.placeholder).value_parser(value_parser!(OsString));
    let flag = flag.action(if spec.repeats { ArgAction::Append } else { ArgAction::Set });
    match spec.kind {
        Kind::Choice(names) => flag.value_parser(PossibleValuesParser::new(names)),
        Kind::SwitchOrTable => flag.num_args(0..=1).require_equals(true).default_missing_value(""),
        Kind::Symbol
        | Kind::Link
        | Kind::Quantities
        | Kind::Mapping
        | Kind::Cell
        | Kind::Point
        | Kind::Offsets
        | Kind::Quantity => flag.allow_hyphen_values(true),
        _ => flag.allow_negative_numbers(true),
    }
}

/// The values that `matches` holds for these options. Files that they name are read.
pub(crate) fn given(
    specs: impl Iterator<Item = &'static Spec>,
    matches: &ArgMatches,
    limits: &Limits,
) -> Result<Args, Failure> {
    let mut args = Args::new();
    for spec in specs {
        if spec.kind == Kind::Switch {
            args.push(spec, Value::Switch(matches.get_flag(spec.name)))?;
            continue;
        }
        for typed in matches.get_raw(spec.name).into_iter().flatten() {
            let (text, path) = (typed.to_string_lossy(), Path::new(typed));
            let read = || Input::read(Some(path), limits);
            let value = match spec.kind {
                Kind::SwitchOrTable if text.is_empty() => Value::Switch(true),
                Kind::Table | Kind::SwitchOrTable => {
                    Value::Table(read()?.parse(|bytes| read_raster(bytes, limits))?.into())
                }
                Kind::Links => Value::Links(read()?.parse(|bytes| read_links(bytes, limits))?),
                Kind::Puzzle if text.parse::<Goal>().is_err() && path.exists() => {
                    let options = BoardOptions::for_goal();
                    Value::Puzzle(
                        read()?.parse(|bytes| read_puzzle(bytes, &options, limits))?.into(),
                    )
                }
                _ => Value::Text(text.into()),
            };
            args.push(spec, value)?;
        }
    }
    Ok(args)
}
