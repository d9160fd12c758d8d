//! `/api/walks/...`: everything is a flag, and a board is never a file.

use gridways::Limits;
use gridways::api::{Request, Subject, Verb, walks as api};
use gridways::format::parse_number;
use gridways::walks::Solution;
use serde_json::json;

use crate::flags::{Flags, Handler};
use crate::reply::{Answer, Refusal, Reply};

/// About five million digits. The time limit cannot stop the conversion to decimal.
const MAX_BYTES: usize = 2 << 20;

pub(crate) const VERBS: &[(&str, Handler)] = &[
    ("read", read),
    ("count", count),
    ("solve", |flags, _, limits| walk(&api::SOLVE, flags, limits)),
    ("sample", |flags, _, limits| walk(&api::SAMPLE, flags, limits)),
    ("recurrence", recurrence),
];

fn ask<A>(verb: &Verb<A>, flags: Flags, limits: &Limits) -> Result<A, Refusal> {
    Ok(verb.ask(Request::new(Subject::None, flags.into_args(&verb.spec)?), limits)?.answer()?)
}

/// Checks that a question can be read, and gives its number of moves in plain digits.
fn read(flags: Flags, _: &[u8], _: &Limits) -> Answer {
    let steps = flags.peek("steps").filter(|text| !text.trim().eq_ignore_ascii_case("any"));
    let steps = steps.map(parse_number).transpose()?;
    let _ = api::question(Request::new(Subject::None, flags.into_args(&api::COUNT.spec)?))?;
    Ok(Reply::json(&steps.map_or(json!({}), |steps| json!({ "steps": steps.to_string() }))))
}

fn count(flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let answer = ask(&api::COUNT, flags, limits)?;
    let numbers = answer.count.iter().chain(answer.counts.iter().flat_map(|table| table.values()));
    if numbers.map(|number| size_of_val(number.as_words())).sum::<usize>() > MAX_BYTES {
        return Err(Refusal::input(
            "the answer has over five million digits; give a modulus, or use the command line",
        ));
    }
    Ok(Reply::json(&answer).note(answer.note))
}

fn walk(verb: &Verb<Solution>, flags: Flags, limits: &Limits) -> Answer {
    let walk = ask(verb, flags, limits)?;
    Ok(Reply::json(&walk).note(walk.note).status(walk.status))
}

fn recurrence(flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let answer = ask(&api::RECURRENCE, flags, limits)?;
    Ok(Reply::json(&answer).note(answer.note))
}
