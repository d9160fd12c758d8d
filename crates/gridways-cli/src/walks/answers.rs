//! Printing and drawing the answers about walks.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use gridways::api::{HOW_MANY, Verb, walks as api};
use gridways::draw::WalksDrawing;
use gridways::format::{TableFormat, write_table};
use gridways::walks::{
    Chance, Count, Expectation, Expected, Fraction, Place, Reach, Series, Solution,
};
use gridways::{Limits, Status};

use super::board::Walk;
use super::printing::{
    Text, digits, note_origin, print, print_line, print_walk, write_counts, write_number,
};
use crate::command::Call;
use crate::console::Console;
use crate::drawing::DrawFlag;
use crate::failure::Failure;
use crate::table_out::TableOut;

/// The question, when the work on it began, and its answer.
fn ask<A>(verb: &Verb<A>, call: &Call, console: &Console) -> Result<(Walk, Instant, A), Failure> {
    let (walk, began) = (Walk::load(call, console)?, Instant::now());
    let answer = console.ask(verb, walk.request())?;
    Ok((walk, began, answer))
}

/// Answers the queries in the file at `path`, one on each line. `note` takes an answer's note.
fn each_query<A>(
    verb: &Verb<A>,
    (path, call): (&Path, &Call),
    console: &mut Console,
    note: fn(&mut A) -> Option<String>,
    print: impl Fn(&mut Console, A) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let walk = Walk::load(call, console)?;
    console.print_each(verb, walk.batch(path, call, console)?, |console, number, mut answer| {
        if let Some(note) = note(&mut answer) {
            console.note(format_args!("query {number}: {note}"));
        }
        print(console, answer)
    })
}

pub(super) fn count(call: Call, console: &mut Console) -> Result<(), Failure> {
    if let Some(path) = call.path("queries") {
        let print = |console: &mut Console, answer| print_line(console, &answer, write_count);
        return each_query(&api::COUNT, (path, &call), console, |it| it.note.take(), print);
    }
    let draw = DrawFlag::of(&call);
    if draw.is_asked()
        && call.typed("to").is_none_or(|to| to.to_string_lossy().parse() != Ok(Place::Each))
    {
        return Err(Failure::usage(
            "--draw shows the counts as a heat map; add --to each, or use sample to draw a walk",
        ));
    }
    let (walk, began, answer) = ask(&api::COUNT, &call, console)?;
    if answer.counts.is_some() {
        let question = walk.question()?;
        let drawing = WalksDrawing::of_counts(&question, &answer)?;
        console.draw(draw, drawing.size(), |medium, limits| drawing.render(medium, limits))?;
    }
    answer.note.iter().for_each(|note| console.note(note));
    note_origin(console, answer.origin);
    if let Some(steps) = answer.steps.filter(|_| console.is_interactive()) {
        console.note(format_args!("these are the shortest walks, of {steps} moves"));
    }
    if draw.is_asked() && !console.json {
        return Ok(());
    }
    print(console, began, answer, write_count)
}

fn write_count(answer: &Count, limits: &Limits, out: &mut dyn Write) -> io::Result<()> {
    answer.counts.iter().try_for_each(|counts| write_counts(counts, limits, out))?;
    answer.count.iter().try_for_each(|count| writeln!(out, "{}", digits(count, limits)?))
}

pub(super) fn reach(call: Call, console: &mut Console) -> Result<(), Failure> {
    if let Some(path) = call.path("queries") {
        let print =
            |console: &mut Console, answer: Reach| console.answer(&answer, answer.reachable);
        return each_query(&api::REACH, (path, &call), console, |it| it.note.take(), print);
    }
    let (_, _, answer) = ask(&api::REACH, &call, console)?;
    answer.note.iter().for_each(|note| console.note(note));
    console.answer(&answer, answer.reachable)
}

pub(super) fn solve(call: Call, console: &mut Console) -> Result<(), Failure> {
    if let Some(path) = call.path("queries") {
        let print = |console: &mut Console, walk| print_walk(console, &walk);
        return each_query(&api::SOLVE, (path, &call), console, |it| it.note.take(), print);
    }
    let (walk, _, solution) = ask(&api::SOLVE, &call, console)?;
    draw_walk(console, DrawFlag::of(&call), &walk, &solution)?;
    if let Some(steps) = solution.steps.filter(|_| console.is_interactive() && !call.is_on("tour"))
    {
        console.note(format_args!("the fewest moves: {steps}"));
    }
    print_walk(console, &solution)
}

fn draw_walk(
    console: &mut Console,
    draw: DrawFlag,
    walk: &Walk,
    solution: &Solution,
) -> Result<(), Failure> {
    if !draw.is_asked() && !console.is_interactive() {
        return Ok(());
    }
    match WalksDrawing::of_walk(&walk.question()?, solution.path.as_deref().unwrap_or_default()) {
        Ok(it) => console.draw(draw, it.size(), |medium, limits| it.render(medium, limits)),
        Err(error) if draw.is_asked() => Err(error.into()),
        Err(_) => Ok(()),
    }
}

pub(super) fn distances(call: Call, console: &mut Console) -> Result<(), Failure> {
    let (out, draw) = (TableOut::new(call.path("out"), console)?, DrawFlag::of(&call));
    let (walk, began, answer) = ask(&api::DISTANCES, &call, console)?;
    let question = walk.question()?;
    let drawing = WalksDrawing::of_distances(&question, &answer);
    console.draw(draw, drawing.size(), |medium, limits| drawing.render(medium, limits))?;
    answer.note.iter().for_each(|note| console.note(note));
    note_origin(console, answer.origin);
    out.save(&answer.distances, console)?;
    if !console.json && (out.is_asked() || draw.is_asked()) {
        return Ok(());
    }
    print(console, began, answer, |it, _, out| write_table(&it.distances, TableFormat::Csv, out))
}

pub(super) fn series(call: Call, console: &mut Console) -> Result<(), Failure> {
    let (_, began, answer) = ask(&api::SERIES, &call, console)?;
    answer.note.iter().for_each(|note| console.note(note));
    note_origin(console, answer.origin);
    let text = if answer.tables.is_some() { write_tables } else { write_b_file };
    print(console, began, answer, text)
}

fn write_tables(answer: &Series, limits: &Limits, out: &mut dyn Write) -> io::Result<()> {
    answer.tables.iter().flatten().enumerate().try_for_each(|(steps, table)| {
        writeln!(out, "# k = {steps}")?;
        write_counts(table, limits, out)
    })
}

fn write_b_file(answer: &Series, limits: &Limits, out: &mut dyn Write) -> io::Result<()> {
    let mut terms = (answer.first.unwrap_or(0)..).zip(&answer.terms);
    terms.try_for_each(|(index, term)| writeln!(out, "{index} {}", digits(term, limits)?))
}

pub(super) fn recurrence(call: Call, console: &mut Console) -> Result<(), Failure> {
    let (_, began, answer) = ask(&api::RECURRENCE, &call, console)?;
    answer.note.iter().for_each(|note| console.note(note));
    print(console, began, answer, |answer, _, out| {
        writeln!(
            out,
            "{} for k >= {}",
            answer.formula(),
            answer.first.unwrap_or(0) + answer.order as u64
        )?;
        let initial: Vec<String> = answer.initial.iter().map(ToString::to_string).collect();
        writeln!(out, "initial = [{}]", initial.join(", "))?;
        writeln!(out, "{answer}")
    })
}

pub(super) fn chance(call: Call, console: &mut Console) -> Result<(), Failure> {
    let text: Text<Chance> =
        |it, limits, out| write_number(it.chance.as_ref(), it.decimal, limits, out);
    if let Some(path) = call.path("queries") {
        let print = |console: &mut Console, answer| print_line(console, &answer, text);
        return each_query(&api::CHANCE, (path, &call), console, |it| it.note.take(), print);
    }
    let (_, began, answer) = ask(&api::CHANCE, &call, console)?;
    answer.note.iter().for_each(|note| console.note(note));
    let rounded = rounded_note(answer.chance.as_ref(), answer.decimal, console);
    print(console, began, answer, text)?;
    rounded.iter().for_each(|note| console.note(note));
    Ok(())
}

pub(super) fn expect(call: Call, console: &mut Console) -> Result<(), Failure> {
    fn fraction(answer: &Expectation) -> Option<&Fraction> {
        if let Some(Expected::Finite(time)) = &answer.expected { Some(time) } else { None }
    }
    let text: Text<Expectation> =
        |it, limits, out| write_number(fraction(it), it.decimal, limits, out);
    if let Some(path) = call.path("queries") {
        let print = |console: &mut Console, answer| print_line(console, &answer, text);
        return each_query(&api::EXPECT, (path, &call), console, |it| it.note.take(), print);
    }
    let (_, began, answer) = ask(&api::EXPECT, &call, console)?;
    answer.note.iter().for_each(|note| console.note(note));
    let rounded = rounded_note(fraction(&answer), answer.decimal, console);
    print(console, began, answer, text)?;
    rounded.iter().for_each(|note| console.note(note));
    Ok(())
}

/// On a terminal, a fraction that is not whole is followed by its decimal.
fn rounded_note(exact: Option<&Fraction>, decimal: f64, console: &Console) -> Option<String> {
    let is_shown = exact.is_some_and(|it| !it.denominator.is_one()) && decimal.is_normal();
    (is_shown && console.is_interactive()).then(|| format!("about {decimal:?}"))
}

pub(super) fn sample(call: Call, console: &mut Console) -> Result<(), Failure> {
    let (draw, is_single) =
        (DrawFlag::of(&call), HOW_MANY.peek(None, &call.args)?.unwrap_or(1) == 1);
    if draw.is_asked() && !is_single {
        return Err(Failure::usage("--draw shows one walk; leave out --count"));
    }
    let walk = Walk::load(&call, console)?;
    console.print_each(&api::SAMPLE, walk.request(), |console, _, solution| {
        if is_single {
            draw_walk(console, draw, &walk, &solution)?;
        }
        print_walk(console, &solution)
    })
}

pub(super) fn list(call: Call, console: &mut Console) -> Result<(), Failure> {
    let walk = Walk::load(&call, console)?;
    console.print_each(&api::LIST, walk.request(), |console, _, solution| {
        if solution.status != Status::Unreachable {
            return print_walk(console, &solution);
        }
        // Standard output stays empty, so that its number of lines is the number of walks.
        console.note(solution.note.as_deref().unwrap_or("there is no such walk"));
        Ok(())
    })
}
