//! `/api/walks/...`: everything is a flag, and a board is never a file.

use gridways::Limits;
use gridways::api::{Request, Subject, Verb, walks as api};
use gridways::format::parse_number;
use gridways::walks::{Count, Solution};
use serde_json::json;

use crate::flags::{Flags, Handler};
use crate::reply::{Answer, Refusal, Reply};

/// About five million digits. The time limit cannot stop the conversion to decimal.
const MAX_BITS: f64 = (16 << 20) as f64;

pub(crate) const VERBS: &[(&str, Handler)] = &[
    ("read", read),
    ("count", count),
    ("solve", |flags, _, limits| walk(&api::SOLVE, flags, limits)),
    ("sample", |flags, _, limits| walk(&api::SAMPLE, flags, limits)),
    ("recurrence", recurrence),
    ("expect", expect),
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
    let too_long = || {
        Refusal::input(
            "the answer has over five million digits, which is the explorer's limit; give --mod a modulus, or use the command line",
        )
    };
    if predict_bits(&flags, limits).is_some_and(|bits| bits > MAX_BITS) {
        return Err(too_long());
    }
    let answer = ask(&api::COUNT, flags, limits)?;
    if bits(&answer) > MAX_BITS {
        return Err(too_long());
    }
    Ok(Reply::json(&answer).note(answer.note))
}

/// The bits of an answer's numbers, each rounded up to whole words.
fn bits(answer: &Count) -> f64 {
    let numbers = answer.count.iter().chain(answer.counts.iter().flat_map(|table| table.values()));
    numbers.map(|number| 8 * size_of_val(number.as_words())).sum::<usize>() as f64
}

/// Predicts the size in bits of an exact count with very many moves, if it grows exponentially. It
/// extrapolates from the counts for two smaller numbers of moves. Both equal `steps` modulo 120, since
/// a count may vary periodically with the moves, for example by being 0 for every odd number.
fn predict_bits(flags: &Flags, limits: &Limits) -> Option<f64> {
    const SAMPLE: u64 = 1680;
    let steps = parse_number(flags.peek("steps")?)
        .ok()
        .filter(|&steps| steps > 100 * SAMPLE && flags.peek("mod").is_none())?;
    let [short, long] = [1, 2].map(|times| {
        let answer =
            ask(&api::COUNT, flags.clone().with("steps", times * SAMPLE + steps % 120), limits);
        answer.map_or(0.0, |answer| bits(&answer))
    });
    // The length of a polynomial count hardly changes, except by rounding to a word.
    (long > 1.75 * short && short > 256.0).then(|| (long - short) * steps as f64 / SAMPLE as f64)
}

fn walk(verb: &Verb<Solution>, flags: Flags, limits: &Limits) -> Answer {
    let walk = ask(verb, flags, limits)?;
    Ok(Reply::json(&walk).note(walk.note).status(walk.status))
}

fn recurrence(flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let answer = ask(&api::RECURRENCE, flags, limits)?;
    Ok(Reply::json(&answer).note(answer.note))
}

fn expect(flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let answer = ask(&api::EXPECT, flags, limits)?;
    Ok(Reply::json(&answer).note(answer.note))
}
