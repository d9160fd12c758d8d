//! What each symbol of a grid means: the meaning that an option gives, or else the built-in one.

use std::fmt;

use gridways_core::internal::text::number;
use gridways_core::internal::{ErrorExt, excerpt};
use gridways_maze::internal::cost_of_nav2_value;

use super::options::{MazeOptions, Unknown};
use crate::Error;
use crate::format::normalise::normalise;
use crate::format::raster::Samples;
use crate::format::text::UNDECODABLE;
use crate::maze::Slope;

/// What a cell holds. A digit is a number.
#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Number(f64),
    Character(char),
}

impl Symbol {
    pub(super) const ZERO: Self = Self::Number(0.0);
    pub(super) const ONE: Self = Self::Number(1.0);
    pub(super) const NINE: Self = Self::Number(9.0);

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

    /// The symbol that an option names, as it was typed.
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::parse(&normalise(name))
    }

    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// The text that names this symbol in an option such as `wall`.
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
    /// Open, at a cost. It holds the bits of an `f64`, so that meanings can be compared.
    Cost(u64),
}

/// Which set of built-in meanings applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    /// 0, 1, 9 and 255, and the marks `S`, `E` and `G`.
    Numbers,
    /// `#`, `.` and their like, and the marks.
    Drawn,
    /// Both `Numbers` and `Drawn`, for an array of characters.
    Mixed,
    /// `.`, `G` and `S` are ground, and `@`, `O`, `T` and `W` are blocked.
    MovingAi,
    /// A level's tile numbers, none of which has a meaning of its own.
    Tiles,
}

/// What the numbers of a grid stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbers {
    Symbols,
    Costs,
    Heights,
    /// nav2's cost values.
    Costmap,
}

/// The meaning of every symbol of one grid.
#[derive(Clone)]
pub(super) struct Legend {
    pub(super) alphabet: Alphabet,
    pub(super) named: Vec<(Symbol, Meaning)>,
    /// The meaning that an option gives to `other`.
    pub(super) other: Option<Meaning>,
    /// Symbols whose built-in meaning is ambiguous in this grid. They count as unknown symbols.
    pub(super) withdrawn: Vec<Symbol>,
    /// The symbols of portals, one-way cells, keys and doors. They are open unless they are named.
    pub(super) tags: Vec<Symbol>,
    pub(super) numbers: Numbers,
    /// Whether heights are the letters `a` to `z`.
    pub(super) has_letters: bool,
    /// Whether a cost of 0 is a free cell, and not a wall.
    pub(super) zero_is_free: bool,
    /// Set for a raster, in which NaN stands for no data.
    pub(super) is_raster: bool,
    pub(super) unknown: Unknown,
    /// Whether 0 is open and 1 is the wall, which either `open=0` or `wall=1` brings about.
    pub(super) swaps: bool,
    /// Set for a patch. Its meanings were settled when its maze was read, and are not revised.
    pub(super) is_settled: bool,
}

impl Legend {
    pub(super) fn new(options: &MazeOptions, alphabet: Alphabet) -> Result<Self, Error> {
        if options.heights && options.numbers() != Numbers::Heights {
            return Err(Error::conflict(
                "the map's numbers cannot be both heights and costs; give <<heights>> or <<costs>> a second table",
            ));
        }
        let mut legend = Self {
            alphabet,
            named: Vec::new(),
            other: None,
            withdrawn: Vec::new(),
            tags: Vec::new(),
            numbers: options.numbers(),
            has_letters: options.heights && alphabet == Alphabet::Mixed,
            zero_is_free: options.extras().slope == Some(Slope::Naismith),
            is_raster: false,
            unknown: options.unknown.unwrap_or_default(),
            swaps: false,
            is_settled: false,
        };
        for (name, meaning) in &options.legend {
            legend.add(&normalise(name), *meaning)?;
        }
        legend.swaps = matches!(
            [Symbol::ZERO, Symbol::ONE].map(|symbol| legend.named(symbol)),
            [None | Some(Meaning::Open), Some(Meaning::Wall)] | [Some(Meaning::Open), None]
        );
        for name in options.extras().tags.iter().flat_map(|tag| tag.names()) {
            let symbol = Symbol::named(name).ok_or_else(|| not_a_symbol(name))?;
            if legend.named(symbol) == Some(Meaning::Wall) {
                return Err(two_meanings(name));
            }
            legend.tags.push(symbol);
        }
        Ok(legend)
    }

    pub(super) fn for_raster(self) -> Self {
        Self { zero_is_free: true, is_raster: true, ..self }
    }

    pub(super) fn numbers_are_costs(&self) -> bool {
        matches!(self.numbers, Numbers::Costs | Numbers::Costmap)
    }

    /// Whether every number is read as a cost or a height, and no option gives any number another
    /// meaning.
    pub(super) fn has_only_values(&self) -> bool {
        matches!(self.numbers, Numbers::Costs | Numbers::Heights)
            && self.named.is_empty()
            && self.other.is_none()
            && self.tags.is_empty()
    }

    /// Whether `samples` can be used directly as costs or heights, without looking each up in the
    /// legend. Costs cannot if one is negative, or if both 0 and a non-finite value would mean a wall.
    pub(super) fn takes_as_they_are(&self, samples: &Samples) -> bool {
        let has_two_walls =
            || samples.any(|value| value == 0.0) && samples.any(|value| !value.is_finite());
        self.has_only_values()
            && (self.numbers == Numbers::Heights
                || !samples.any(|value| value < 0.0) && (self.zero_is_free || !has_two_walls()))
    }

    /// The height of a cell with this symbol, or NaN.
    pub(super) fn height(&self, symbol: Symbol) -> f64 {
        match symbol {
            Symbol::Number(height) => height,
            Symbol::Character(letter @ 'a'..='z') if self.has_letters => {
                (letter as u8 - b'a').into()
            }
            Symbol::Character('S') if self.has_letters => 0.0,
            Symbol::Character('E') if self.has_letters => 25.0,
            Symbol::Character(_) => f64::NAN,
        }
    }

    fn add(&mut self, name: &str, meaning: Meaning) -> Result<(), Error> {
        let shown = excerpt(name);
        if matches!(meaning, Meaning::Cost(bits) if !(0.0..f64::INFINITY).contains(&f64::from_bits(bits)))
        {
            return Err(Error::invalid(format!(
                "the cost of '{shown}' must be finite and not negative; to close it, name it with <<wall>>"
            )));
        }
        let earlier = match Symbol::parse(name) {
            Some(symbol) => {
                let earlier = self.named(symbol);
                self.named.push((symbol, meaning));
                // A huge no-data value, such as 1e20, often reaches the file rounded to 32 bits.
                if let Symbol::Number(huge) = symbol
                    && huge.abs() > 1e16
                {
                    self.named.push((Symbol::Number(f64::from(huge as f32)), meaning));
                }
                earlier
            }
            None if name == "other" && !matches!(meaning, Meaning::Start | Meaning::Goal) => {
                self.other.replace(meaning)
            }
            None => return Err(not_a_symbol(name)),
        };
        if earlier.is_some_and(|earlier| earlier != meaning) {
            return Err(two_meanings(name));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn meaning(&self, symbol: Symbol) -> Option<Meaning> {
        match symbol {
            Symbol::Character(UNDECODABLE) => None,
            // With costs or heights, `other` applies only to a number that has no named or built-in
            // meaning.
            Symbol::Number(number)
                if self.numbers != Numbers::Symbols || self.is_raster && number.is_nan() =>
            {
                self.listed(symbol).or(self.other.filter(|_| !self.withdrawn.contains(&symbol)))
            }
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
        let entry = self.named.iter().find(|entry| entry.0 == symbol);
        entry.map(|entry| entry.1).or_else(|| self.tags.contains(&symbol).then_some(Meaning::Open))
    }

    /// Whether no option gives `symbol` a meaning, by name or as `other`.
    pub(super) fn is_unnamed(&self, symbol: Symbol) -> bool {
        self.other.is_none() && self.named(symbol).is_none()
    }

    /// The symbols that the options give this meaning.
    pub(super) fn names(&self, meaning: Meaning) -> impl Iterator<Item = Symbol> {
        self.named.iter().filter(move |entry| entry.1 == meaning).map(|entry| entry.0)
    }

    pub(super) fn named_numbers(&self) -> impl Iterator<Item = f64> {
        self.named.iter().filter_map(|entry| match entry.0 {
            Symbol::Number(number) => Some(number),
            Symbol::Character(_) => None,
        })
    }

    /// Whether the maze gets costs.
    pub(super) fn has_costs(&self) -> bool {
        let mut meanings = self.named.iter().map(|entry| entry.1).chain(self.other);
        self.numbers_are_costs() || meanings.any(|meaning| matches!(meaning, Meaning::Cost(_)))
    }

    /// Whether 0, 1, 9 and 255 are the only numbers with a meaning, as built in or swapped.
    pub(super) fn is_binary(&self) -> bool {
        let is_built_in = |&(symbol, meaning): &(Symbol, Meaning)| {
            !symbol.is_number() || self.built_in(symbol) == Some(meaning)
        };
        self.alphabet == Alphabet::Numbers
            && self.other.is_none()
            && self.withdrawn.is_empty()
            && self.tags.is_empty()
            && self.numbers == Numbers::Symbols
            && !self.has_costs()
            && self.named.iter().all(is_built_in)
    }

    /// Whether 0 is a wall only by default in a grid of these `symbols`. A 9 shows that the grid
    /// follows the 0/1/9 convention, in which 0 is certainly the wall.
    pub(super) fn assumes_zero_is_wall(&self, symbols: &[Symbol]) -> bool {
        self.is_unnamed(Symbol::ZERO)
            && self.is_unnamed(Symbol::ONE)
            && self.meaning(Symbol::ZERO) == Some(Meaning::Wall)
            && !self.has_costs()
            && symbols.contains(&Symbol::ZERO)
            && !symbols.contains(&Symbol::NINE)
    }

    /// The legend for a grid that holds these `symbols`, if they change any meaning.
    pub(super) fn revised(&self, symbols: &[Symbol]) -> Option<Self> {
        if self.is_settled {
            return None;
        }
        let second_number = self.second_number(symbols);
        let mut legend = self.clone();
        legend.named.extend(second_number);
        let is_in_doubt = |symbol: &Symbol| legend.is_in_doubt(*symbol, symbols);
        legend.withdrawn = symbols.iter().copied().filter(is_in_doubt).collect();
        (second_number.is_some() || !legend.withdrawn.is_empty()).then_some(legend)
    }

    /// In a grid of two numbers, naming one settles the other. If the options name only walls, the
    /// one number left is open; if they name only open cells, it is the wall.
    fn second_number(&self, symbols: &[Symbol]) -> Option<(Symbol, Meaning)> {
        let is_left = |&symbol: &Symbol| {
            let is_settled = match symbol {
                Symbol::Number(9.0) => self.alphabet != Alphabet::Tiles,
                Symbol::Number(255.0) => self.alphabet != Alphabet::Tiles && self.swaps,
                Symbol::Number(number) => self.is_raster && number.is_nan(),
                Symbol::Character(_) => false,
            };
            symbol.is_number() && self.is_unnamed(symbol) && !is_settled
        };
        let mut left = symbols.iter().copied().filter(is_left);
        let (number, None) = (left.next()?, left.next()) else { return None };
        let names_wall = self.names(Meaning::Wall).next().is_some();
        let open_numbers = || self.names(Meaning::Open).filter(|symbol| symbol.is_number());
        let meaning = match names_wall {
            _ if self.has_costs()
                || self.numbers == Numbers::Heights
                || matches!(self.alphabet, Alphabet::Drawn | Alphabet::MovingAi) =>
            {
                return None;
            }
            true if open_numbers().next().is_none() => Meaning::Open,
            false if open_numbers().any(|open| symbols.contains(&open)) => Meaning::Wall,
            _ => return None,
        };
        (self.meaning(number) != Some(meaning)).then_some((number, meaning))
    }

    /// Some built-in meanings are only conventions: `X` is a wall in one file, and a trail or the
    /// goal in another. Such a symbol is in doubt if the grid has another one that has, or may
    /// have, the same meaning.
    fn is_in_doubt(&self, symbol: Symbol, symbols: &[Symbol]) -> bool {
        let meaning = self.meaning(symbol);
        let has_rival = || {
            symbols.iter().any(|&rival| match self.meaning(rival) {
                None => meaning == Some(Meaning::Wall) && rival.is_number() == symbol.is_number(),
                _ if self.tags.contains(&rival)
                    || self.is_raster && rival == Symbol::Number(f64::NAN) =>
                {
                    false
                }
                same => same == meaning && rival != symbol,
            })
        };
        match symbol {
            _ if self.named(symbol).is_some() || self.alphabet == Alphabet::MovingAi => false,
            _ if matches!(self.numbers, Numbers::Heights | Numbers::Costmap) => false,
            Symbol::Number(0.0) if self.numbers_are_costs() && !self.zero_is_free => {
                let names_no_data = self.names(Meaning::Wall).any(Symbol::is_number);
                names_no_data || self.other == Some(Meaning::Wall) || has_rival()
            }
            _ if self.other.is_some() => false,
            // With 0 named as open, 1 is the wall only because nothing else is.
            Symbol::Number(1.0) => meaning == Some(Meaning::Wall) && has_rival(),
            Symbol::Number(9.0 | 255.0) => !self.numbers_are_costs() && has_rival(),
            Symbol::Character('X' | 'x' | '@' | 'E' | 'e' | 'G' | 'g' | 'S' | 's') => has_rival(),
            _ => false,
        }
    }

    #[inline]
    pub(super) fn built_in(&self, symbol: Symbol) -> Option<Meaning> {
        use Alphabet::{Drawn, Mixed, MovingAi, Tiles};
        use Meaning::{Cost, Goal, Open, Start, Wall};
        let [zero, one] = if self.swaps { [Open, Wall] } else { [Wall, Open] };
        Some(match (self.alphabet, symbol) {
            _ if self.withdrawn.contains(&symbol) => return None,
            (_, Symbol::Number(number)) if self.is_raster && number.is_nan() => Wall,
            (_, Symbol::Number(value)) if self.numbers != Numbers::Symbols => {
                self.meaning_of_value(value)?
            }
            (_, Symbol::Character('a'..='z')) if self.has_letters => Open,
            // Beside a 0 that has a cost, 1 may be the wall or more terrain.
            (_, Symbol::Number(1.0)) if matches!(self.named(Symbol::ZERO), Some(Cost(_))) => {
                return None;
            }
            (Alphabet::Numbers | Mixed, Symbol::Number(0.0)) => zero,
            (Alphabet::Numbers | Mixed, Symbol::Number(1.0 | 255.0)) => one,
            (Alphabet::Numbers | Mixed, Symbol::Number(9.0)) => Goal,
            (MovingAi, Symbol::Character('.' | 'G' | 'S')) => Open,
            (MovingAi, Symbol::Character('@' | 'O' | 'T' | 'W' | '#')) => Wall,
            (MovingAi | Tiles, _) => return None,
            (_, Symbol::Character('S' | 's')) => Start,
            (_, Symbol::Character('E' | 'e' | 'G' | 'g')) => Goal,
            (Drawn | Mixed, Symbol::Character('#' | '@' | 'X' | 'x' | '█' | '■' | '▓' | '⬛')) => {
                Wall
            }
            (Drawn | Mixed, Symbol::Character('.' | ' ' | '·' | '□' | '⬜')) => Open,
            _ => return None,
        })
    }

    #[inline]
    fn meaning_of_value(&self, value: f64) -> Option<Meaning> {
        Some(match (self.numbers, value) {
            (Numbers::Costmap, 255.0) if self.unknown == Unknown::Open => Meaning::Open,
            (Numbers::Costmap, 253.0 | 254.0 | 255.0) => Meaning::Wall,
            (Numbers::Costmap, 0.0..=252.0) => Meaning::Cost(cost_of_nav2_value(value).to_bits()),
            (Numbers::Costmap, _) | (Numbers::Costs, ..0.0) => return None,
            _ if !value.is_finite() => Meaning::Wall,
            (Numbers::Heights, _) => Meaning::Open,
            (_, 0.0) if !self.zero_is_free => Meaning::Wall,
            _ => Meaning::Cost(value.to_bits()),
        })
    }
}

fn not_a_symbol(name: &str) -> Error {
    Error::invalid(format!(
        "'{}' is not a symbol; name one character or number at a time",
        excerpt(name)
    ))
}

fn two_meanings(name: &str) -> Error {
    Error::conflict(format!("'{}' is given two meanings; keep one", excerpt(name)))
}
