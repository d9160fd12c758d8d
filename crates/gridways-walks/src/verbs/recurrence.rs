//! The linear recurrence of the counts, and their generating function.

use std::fmt;

use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, conclude};

use super::lengths;
use crate::algebra::{Integers, Modulus, Ring};
use crate::counting::cost_model::CostModel;
use crate::counting::nth_term;
use crate::counting::terms::first_terms;
use crate::feasibility::check_time;
use crate::model::setup::Setup;
use crate::model::strip::Boards;
use crate::model::verb::Verb;
use crate::model::visits::Visits;
use crate::{Error, IBig, Limits, Outcome, Question};

/// The answer of [`recurrence`], where a(k) is the number of walks of k moves. For a board such
/// as `4xN`, it is the number on the board of length k.
///
/// Its text is the generating function, as PARI/GP and SymPy's `sympify` read it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Recurrence {
    /// The least L such that a(k) = c₁ a(k−1) + … + c_L a(k−L) holds after the first L terms.
    pub order: usize,
    /// 1 if k is the board's length, since the terms then begin with a(1). Otherwise they begin
    /// with a(0).
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub first: Option<u64>,
    /// c₁ to c_L. The last may be 0.
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::numbers"))]
    pub coefficients: Vec<IBig>,
    /// The first L terms.
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::numbers"))]
    pub initial: Vec<IBig>,
    /// The numerator of Σ a(k) x^k, from the constant up.
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::numbers"))]
    pub numerator: Vec<IBig>,
    /// Its denominator, which starts with 1.
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::numbers"))]
    pub denominator: Vec<IBig>,
    /// A remark for the user.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// Finds and proves the shortest recurrence of the counts. It is over the integers or, if the
/// question has a modulus, over the residues. It takes O(cells²) operations on numbers of O(cells)
/// bits, or on residues.
///
/// If the [`Board`](crate::Board) is one such as `4xN`, the recurrence is in the board's length. The
/// walks must then be self-avoiding, tours or cycles, and the time is exponential in the width.
///
/// ```
/// use gridways_walks::{self as walks, Limits, Size};
///
/// let question = walks::Question::new().board(Size::new(1, 4)).piece("wazir".parse()?);
/// let answer = walks::recurrence(&question, &Limits::new())?.answer()?;
/// assert_eq!(answer.to_string(), "(1) / (1 - x - x^2)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn recurrence(question: &Question, limits: &Limits) -> Result<Outcome<Recurrence>, Error> {
    Verb::Recurrence.check(question)?;
    let budget = &limits.start();
    conclude(match question.modulus.map(Modulus::checked).transpose()? {
        Some(modulus) => find(question, &modulus, budget),
        None => find(question, &Integers, budget),
    })
}

fn find<R: Ring<Value: Into<IBig>>>(
    question: &Question,
    ring: &R,
    budget: &Budget,
) -> Result<Recurrence, Halt> {
    let Some(boards) = Boards::of(question) else {
        let setup = &Setup::new(question)?;
        let found = fit(ring, terms_to_prove(setup, ring, budget)?, None, budget)?;
        return Ok(Recurrence { note: setup.note(), ..found });
    };
    if boards.strip.last.is_some() {
        let board = boards.strip.spelled("N");
        let message = format!("a recurrence is for boards of every length; use <<board={board}>>");
        return Err(Error::conflict(message).into());
    }
    fit(ring, lengths::terms_to_prove(&boards, ring, budget)?, Some(1), budget)
}

/// The counts for 0, 1, 2, … moves: twice as many as a bound on the order of their recurrence.
fn terms_to_prove<R: Ring>(
    setup: &Setup,
    ring: &R,
    budget: &Budget,
) -> Result<Vec<R::Value>, Halt> {
    if setup.visits != Visits::Repeated {
        return Err(Error::conflict(
            "walks that never revisit a cell have a recurrence only in the board's length; give \
             a board such as <<board=4xN>>, or use series for the terms",
        )
        .into());
    } else if setup.is_infinite() && !setup.is_translation_invariant() {
        return Err(Error::invalid(
            "counts on the infinite board need not have a linear recurrence; \
             give <<board>> a size, or use series for the terms",
        )
        .into());
    }
    let arena = &setup.counting_arena(None, budget)?;
    let costs = CostModel::for_total(arena, setup.modulus, u64::MAX, budget)?;
    let proof = nth_term::steps_to_prove(costs.period, setup.at_most);
    let cost = costs.stepping(proof, setup.modulus.is_some()).1;
    let fix = if setup.modulus.is_some() { "use a smaller board" } else { "pass <<mod>>" };
    check_time(
        cost + costs.fitting_cost(proof as usize / 2, proof),
        "proving this recurrence",
        fix,
    )?;
    costs.require(2.0 * (costs.graph.len() as f64 + proof as f64), proof, budget)?;
    let mut terms = first_terms(&costs, ring, proof, budget)?;
    if setup.at_most {
        ring.accumulate(&mut terms);
    }
    Ok(terms)
}

/// The shortest recurrence of `terms`, which begin with a(`first`).
fn fit<R: Ring<Value: Into<IBig>>>(
    ring: &R,
    mut terms: Vec<R::Value>,
    first: Option<u64>,
    budget: &Budget,
) -> Result<Recurrence, Halt> {
    let coefficients = ring.shortest_recurrence(&terms, budget)?;
    let (order, denominator) = (coefficients.len(), ring.denominator(&coefficients));
    terms.truncate(order);
    let backwards: Vec<_> = terms.iter().rev().cloned().collect();
    let mut numerator = vec![R::Value::default(); first.unwrap_or(0) as usize];
    for skipped in (0..order).rev() {
        numerator.push(ring.dot(&denominator, &backwards[skipped..]));
        budget.report("multiplying", (order - skipped) as u64, Some(order as u64))?;
    }
    let list = |values: Vec<R::Value>| values.into_iter().map(Into::into).collect::<Vec<IBig>>();
    let polynomial = |values| {
        let mut values = list(values);
        values.resize(values.iter().rposition(|it| !it.is_zero()).unwrap_or(0) + 1, IBig::ZERO);
        values
    };
    let mut denominator = polynomial(denominator);
    denominator[0] = IBig::ONE;
    Ok(Recurrence {
        order,
        first,
        coefficients: list(coefficients),
        initial: list(terms),
        numerator: polynomial(numerator),
        denominator,
        note: None,
    })
}

impl Recurrence {
    /// The recurrence as people write it: `a(k) = a(k-1) + 2*a(k-3)`.
    pub fn formula(&self) -> String {
        let terms = (1..).zip(&self.coefficients).map(|(back, it)| (it, format!("a(k-{back})")));
        format!("a(k) = {}", sum(terms))
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = |degree| match degree {
            0 => String::new(),
            1 => "x".into(),
            _ => format!("x^{degree}"),
        };
        let [above, below] = [&self.numerator, &self.denominator]
            .map(|polynomial| sum(polynomial.iter().zip((0..).map(power))));
        write!(f, "({above}) / ({below})")
    }
}

fn sum<'a>(terms: impl Iterator<Item = (&'a IBig, String)>) -> String {
    let mut text = String::new();
    for (factor, symbol) in terms.filter(|term| !term.0.is_zero()) {
        let signed = factor.to_string();
        let size = signed.trim_start_matches('-');
        text += match (text.is_empty(), size.len() < signed.len()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match (size, symbol.as_str()) {
            (_, "") => size.into(),
            ("1", _) => symbol,
            _ => format!("{size}*{symbol}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}
