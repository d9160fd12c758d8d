//! Which options each verb takes.

use gridways_core::internal::ErrorExt;

use crate::{Error, Method, Place, Question, Steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Count,
    Series,
    Recurrence,
    Chance,
    Expect,
    Reach,
    Solve,
    Distances,
    List,
    Sample,
}

use Verb::*;

/// The verbs that accept self-avoiding walks and tours.
const SELF_AVOIDING: &[Verb] = &[Count, Series, Recurrence, Reach, Solve, Sample, List];
/// The verbs whose answer is about the walks to one target.
const WITH_TARGET: &[Verb] =
    &[Count, Series, Recurrence, Chance, Expect, Reach, Solve, List, Sample];
const WITH_STEPS: &[Verb] = &[Count, Series, Chance, Reach, Solve, Distances, List, Sample];

impl Verb {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Refuses the first option of `question` that this verb would ignore.
    pub(crate) fn check(self, question: &Question) -> Result<(), Error> {
        let is_each = question.to == Some(Place::Each);
        // A recurrence is normally in the number of moves. On a strip such as `4xN` it is in the
        // board's length, so the number of moves may be fixed.
        let has_fixed_steps = self == Recurrence && question.strip().is_some();
        let options: [(&str, bool, &[Verb]); 13] = [
            ("tour", question.tour, SELF_AVOIDING),
            ("self-avoiding", question.self_avoiding, SELF_AVOIDING),
            ("closed", question.closed, SELF_AVOIDING),
            ("undirected", question.undirected, SELF_AVOIDING),
            ("cycles", question.cycles, &[Count, Series, Recurrence, Reach, Sample, List]),
            ("legal", question.legal, &[Chance]),
            ("to=each", is_each, &[Count, Series, Distances]),
            ("to", question.to.is_some() && !is_each, WITH_TARGET),
            ("steps", question.steps != Steps::Fewest && !has_fixed_steps, WITH_STEPS),
            ("mod", question.modulus.is_some(), &[Count, Series, Recurrence]),
            ("method", question.method != Method::Auto, &[Count, Series, Chance, Sample]),
            ("path", question.path.is_some(), &[Solve, Sample, List]),
            ("seed", question.seed.is_some(), &[Sample]),
        ];
        for (option, is_given, verbs) in options {
            if is_given && !verbs.contains(&self) {
                let verbs: Vec<String> = verbs.iter().map(|verb| verb.name()).collect();
                return Err(Error::conflict(format!(
                    "{} does not take <<{option}>>; leave it out (it is for {})",
                    self.name(),
                    verbs.join(", ")
                )));
            }
        }
        self.check_pairs(question).map_or(Ok(()), |fault| Err(Error::conflict(fault)))
    }

    /// The error message, if this verb takes an option but the other options leave it with no
    /// effect.
    fn check_pairs(self, question: &Question) -> Option<&'static str> {
        let has_steps = matches!(question.steps, Steps::Exactly(_));
        let has_method = question.method != Method::Auto;
        let may_revisit = !question.self_avoiding && !question.tour && !question.cycles;
        let is_over_lengths = question.strip().is_some();
        let needs_steps = !question.tour && (self != Recurrence || is_over_lengths);
        if question.at_most && self == Expect {
            Some("expect takes no number of moves; leave out <<at-most>>")
        } else if question.at_most && !has_steps && needs_steps {
            Some("<<at-most>> needs a number of moves; give <<steps>>, such as 10")
        } else if has_method && may_revisit && self == Sample {
            Some(
                "sample has only one method for walks that may revisit a cell; leave out <<method>>",
            )
        } else if has_method
            && question.method != Method::Dp
            && may_revisit
            && !has_steps
            && (self == Count || is_over_lengths)
        {
            Some(
                "this <<method>> is for walks of a given length; give <<steps>> a number, or leave out <<method>>",
            )
        } else if question.method == Method::Recurrence && self == Series && !is_over_lengths {
            Some("a series is counted move by move; leave out <<method>>")
        } else if has_method && question.legal {
            Some("<<legal>> has only one method; leave out <<method>>")
        } else if is_over_lengths && question.to == Some(Place::Each) {
            Some(
                "<<to=each>> is for one board; give <<to>> a cell or last, or give <<board>> one size",
            )
        } else {
            None
        }
    }
}
