//! `/api/walks/...`: everything is a flag, and a board is never a file.

use gridways::Limits;
use gridways::format::{parse_number, read_question};
use gridways::walks::{self, Question};
use serde_json::json;

use crate::flags::Flags;
use crate::reply::{Answer, Refusal, Reply};
use crate::verb::Verb;

/// About five million digits. Writing digits heeds no time limit, so it has to be short.
const MAX_BYTES: usize = 2 << 20;

pub(crate) const VERBS: &[(&str, Verb)] = &[
    ("read", read),
    ("count", count),
    ("solve", solve),
    ("sample", sample),
    ("recurrence", recurrence),
];

/// Checks that a question can be read, and gives its number of moves in plain digits.
fn read(mut flags: Flags, _: &[u8], _: &Limits) -> Answer {
    let steps = flags.text("steps")?.filter(|text| !text.trim().eq_ignore_ascii_case("any"));
    let steps = steps.map(|text| parse_number(&text)).transpose()?;
    let _ = load(flags)?;
    Ok(Reply::json(&steps.map_or(json!({}), |steps| json!({ "steps": steps.to_string() }))))
}

fn count(flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let answer = walks::count(&load(flags)?, limits)?.answer()?;
    let numbers = answer.count.iter().chain(answer.counts.iter().flat_map(|table| table.values()));
    if numbers.map(|number| size_of_val(number.as_words())).sum::<usize>() > MAX_BYTES {
        return Err(Refusal::input(
            "the answer has over five million digits; give a modulus, or use the command line",
        ));
    }
    Ok(Reply::json(&answer).note(answer.note))
}

fn solve(flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let walk = walks::solve(&load(flags)?, limits)?;
    Ok(Reply::json(&walk).note(walk.note).status(walk.status))
}

fn sample(mut flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let seed = flags.number("seed")?.unwrap_or(0);
    let walk = walks::sample(&load(flags)?.seed(seed), limits)?;
    Ok(Reply::json(&walk).note(walk.note).status(walk.status))
}

fn recurrence(flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let answer = walks::recurrence(&load(flags)?, limits)?.answer()?;
    Ok(Reply::json(&answer).note(answer.note))
}

fn load(mut flags: Flags) -> Result<Question, Refusal> {
    let mut pairs =
        flags.pairs(&["board", "piece", "block", "from", "to", "steps", "mod"], &["block"])?;
    for name in ["self-avoiding", "tour", "closed", "undirected"] {
        pairs.extend(flags.switch(name)?.then(|| (name, String::new())));
    }
    let question = read_question(pairs)?;
    flags.finish()?;
    Ok(question)
}
