//! The kinds of fault that a checked solution can have.

use crate::internal::named;

/// Why a solution is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VerdictCode {
    /// No answer could be read from the text.
    Unreadable,
    /// A step breaks the rules, or the path begins in the wrong place.
    IllegalStep,
    /// Every step is legal, but the last does not reach a goal.
    WrongEnd,
    /// It says something that is not so, such as that there is no path.
    FalseClaim,
}

named!(VerdictCode, "verdict", {
    Unreadable => "unreadable", IllegalStep => "illegal-step", WrongEnd => "wrong-end", FalseClaim => "false-claim",
});

#[cfg(feature = "serde")]
impl serde::Serialize for VerdictCode {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
