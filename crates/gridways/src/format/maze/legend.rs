//! What each symbol of a grid means: what the user says, or else what its alphabet does.

use std::fmt;

use gridways_core::internal::text::number;
use gridways_core::internal::{ErrorExt, excerpt};

use super::MazeOptions;
use crate::Error;
use crate::format::text::normalise;

/// What a cell holds. A digit is a number.
#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Number(f64),
    Character(char),
}

impl Symbol {
    #[inline]
    pub(super) fn of(character: char) -> Self {
        character
            .to_digit(10)
            .map_or(Self::Character(character), |digit| Self::Number(digit.into()))
    }

    #[inline]
    pub(super) fn parse(word: &str) -> Option<Self> {
        number(word).map(Self::Number).or_else(|| word.parse().ok().map(Self::Character))
    }

    /// As a legend's option takes it.
    pub(super) fn name(self) -> String {
        match self {
            Self::Number(_) => self.to_string(),
            Self::Character(character) => character.into(),
        }
    }
}

impl PartialEq for Symbol {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Number(one), Self::Number(other)) => {
                one == other || one.is_nan() && other.is_nan()
            }
            (Self::Character(one), Self::Character(other)) => one == other,
            _ => false,
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(format!("{number:?}").trim_end_matches(".0")),
            Self::Character(character) => write!(f, "'{}'", excerpt(&character.to_string())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Wall,
    Open,
    Start,
    Goal,
    /// Open, at the cost with these bits.
    Cost(u64),
}

/// The built-in meanings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    /// 0, 1, 9 and 255, and the marks `S`, `E` and `G`.
    Numbers,
    /// `#`, `.` and their like, and the marks.
    Drawn,
    /// Both of those, in an array of characters.
    Mixed,
    /// `.`, `G` and `S` are ground, and other terrain is blocked.
    MovingAi,
}

#[derive(Clone)]
pub(super) struct Legend {
    alphabet: Alphabet,
    named: Vec<(Symbol, Meaning)>,
    other: Option<Meaning>,
    pub(super) numbers_are_costs: bool,
    /// Whether 1 is named as the wall and 0 is not named, which makes 0 open.
    pub(super) swaps: bool,
}

impl Legend {
    pub(super) fn new(options: &MazeOptions, alphabet: Alphabet) -> Result<Self, Error> {
        let (mut named, mut other) = (Vec::new(), None);
        named.extend(
            (options.wall > 0).then_some((Symbol::Number(options.wall as f64), Meaning::Wall)),
        );
        for (name, meaning) in
            options.legend.iter().map(|(name, meaning)| (normalise(name), *meaning))
        {
            let shown = excerpt(&name);
            if matches!(meaning, Meaning::Cost(bits) if !(f64::from_bits(bits) > 0.0 && f64::from_bits(bits).is_finite()))
            {
                return Err(Error::invalid(format!(
                    "the cost of '{shown}' must be above 0 and finite; to close it, name it with <<wall>>"
                )));
            }
            let earlier = match Symbol::parse(&name) {
                Some(symbol) => {
                    let earlier = named.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1);
                    named.push((symbol, meaning));
                    earlier
                }
                None if name == "other" && !matches!(meaning, Meaning::Start | Meaning::Goal) => {
                    other.replace(meaning)
                }
                None => {
                    return Err(Error::invalid(format!(
                        "'{shown}' is not a symbol; name one character or number at a time"
                    )));
                }
            };
            if earlier.is_some_and(|earlier| earlier != meaning) {
                return Err(Error::conflict(format!("'{shown}' is given two meanings; keep one")));
            }
        }
        let mut legend =
            Self { alphabet, named, other, numbers_are_costs: options.costs, swaps: false };
        legend.swaps = legend.named(Symbol::Number(1.0)) == Some(Meaning::Wall)
            && legend.named(Symbol::Number(0.0)).is_none();
        Ok(legend)
    }

    pub(super) fn with_alphabet(&self, alphabet: Alphabet) -> Self {
        Self { alphabet, ..self.clone() }
    }

    #[inline]
    pub(super) fn meaning(&self, symbol: Symbol) -> Option<Meaning> {
        match symbol {
            // With costs a number has the meaning that the user gave it, so it is not "other".
            Symbol::Number(_) if self.numbers_are_costs => self.listed(symbol).or(self.other),
            _ => self.named(symbol).or(self.other).or_else(|| self.built_in(symbol)),
        }
    }

    /// As [`meaning`](Self::meaning), but a symbol that is only "other" has none.
    #[inline]
    pub(super) fn listed(&self, symbol: Symbol) -> Option<Meaning> {
        self.named(symbol).or_else(|| self.built_in(symbol))
    }

    #[inline]
    pub(super) fn named(&self, symbol: Symbol) -> Option<Meaning> {
        self.named.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1)
    }

    /// Whether `symbol` has its built-in meaning.
    pub(super) fn leaves(&self, symbol: Symbol) -> bool {
        self.other.is_none() && self.named(symbol).is_none()
    }

    pub(super) fn has_other(&self) -> bool {
        self.other.is_some()
    }

    pub(super) fn names(&self, meaning: Meaning) -> bool {
        self.named.iter().any(|entry| entry.1 == meaning)
    }

    /// Whether the maze gets costs.
    pub(super) fn has_costs(&self) -> bool {
        let mut meanings = self.named.iter().map(|entry| entry.1).chain(self.other);
        self.numbers_are_costs || meanings.any(|meaning| matches!(meaning, Meaning::Cost(_)))
    }

    /// Whether 0, 1, 9 and 255 are the only numbers, as built in or swapped.
    pub(super) fn is_binary(&self) -> bool {
        let is_built_in = |&(symbol, meaning): &(Symbol, Meaning)| match symbol {
            Symbol::Number(number) => meaning == Meaning::Wall && number == f64::from(self.swaps),
            Symbol::Character(_) => true,
        };
        self.alphabet == Alphabet::Numbers
            && !self.has_other()
            && !self.has_costs()
            && self.named.iter().all(is_built_in)
    }

    #[inline]
    fn built_in(&self, symbol: Symbol) -> Option<Meaning> {
        use Alphabet::{Drawn, Mixed, MovingAi, Numbers};
        use Meaning::{Goal, Open, Start, Wall};
        let [zero, one] = if self.swaps { [Open, Wall] } else { [Wall, Open] };
        Some(match (self.alphabet, symbol) {
            (_, Symbol::Number(cost)) if self.numbers_are_costs => match cost {
                ..0.0 => return None,
                _ if cost == 0.0 || !cost.is_finite() => Wall,
                _ => Meaning::Cost(cost.to_bits()),
            },
            (Numbers | Mixed, Symbol::Number(0.0)) => zero,
            (Numbers | Mixed, Symbol::Number(1.0 | 255.0)) => one,
            (Numbers | Mixed, Symbol::Number(9.0)) => Goal,
            (MovingAi, Symbol::Character('.' | 'G' | 'S')) => Open,
            (MovingAi, Symbol::Character(',' | ';')) => return None,
            (MovingAi, Symbol::Character('!'..='~')) => Wall,
            (_, Symbol::Character('S' | 's')) => Start,
            (_, Symbol::Character('E' | 'e' | 'G' | 'g')) => Goal,
            (Drawn | Mixed, Symbol::Character('#' | '@' | 'X' | 'x' | '█' | '■' | '▓' | '⬛')) => {
                Wall
            }
            (Drawn | Mixed, Symbol::Character('.' | ' ' | '·' | '□' | '⬜')) => Open,
            _ => return None,
        })
    }
}
