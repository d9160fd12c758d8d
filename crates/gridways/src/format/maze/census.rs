//! Which symbols a grid holds and where its marks are, and the refusal if a symbol has no meaning.

use gridways_core::internal::{Doubt, ErrorExt};

use super::legend::{Alphabet, Legend, Meaning, Numbers, Symbol};
use crate::maze::Maze;
use crate::{Cell, Error, ErrorCode};

/// The most unknown symbols that a refusal lists. It is enough for all 52 letters.
const MAX_UNKNOWN: usize = 64;

/// Where a symbol stands: its cell, and in a text its line.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) cell: Cell,
    pub(super) line: Option<usize>,
}

impl Place {
    fn locate(self, error: Error) -> Error {
        self.line.into_iter().fold(error, Error::at_line)
    }
}

/// A symbol with no meaning.
struct Unknown {
    symbol: Symbol,
    count: u64,
    first: Place,
}

#[derive(Default)]
pub(super) struct Census {
    /// Each different symbol, except costs and those that have a meaning only as `other`.
    pub(super) symbols: Vec<Symbol>,
    unknown: Vec<Unknown>,
    starts: Vec<Cell>,
    /// The cells whose symbols are the legend's tags.
    pub(super) tagged: Vec<(Symbol, Cell)>,
}

impl Census {
    #[inline]
    pub(super) fn record(
        &mut self,
        symbol: Symbol,
        meaning: Option<Meaning>,
        place: Place,
        legend: &Legend,
    ) {
        // A cell between thin walls may be drawn several lines high, with its mark on each.
        if legend.tags.contains(&symbol) && self.tagged.last() != Some(&(symbol, place.cell)) {
            self.tagged.push((symbol, place.cell));
        }
        match meaning {
            None => self.count_unknown(symbol, place),
            Some(Meaning::Cost(_)) if symbol.is_number() && legend.numbers_are_costs() => {}
            Some(Meaning::Open) if symbol.is_number() && legend.numbers == Numbers::Heights => {}
            Some(Meaning::Start) => {
                self.starts.push(place.cell);
                self.add(symbol);
            }
            Some(_) if self.symbols.contains(&symbol) || legend.listed(symbol).is_none() => {}
            Some(_) => self.symbols.push(symbol),
        }
    }

    pub(super) fn add(&mut self, symbol: Symbol) {
        if !self.symbols.contains(&symbol) {
            self.symbols.push(symbol);
        }
    }

    /// The memory of its lists of cells.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.tagged[..])
    }

    /// Marks the starts and these `goals` on `maze`. Call [`check`](Self::check) first.
    pub(super) fn mark(&self, maze: Maze, goals: Vec<Cell>) -> Result<Maze, Error> {
        let mut starts = self.starts.clone();
        starts.sort_unstable();
        starts.dedup();
        maze.with_starts(starts)?.with_goals(goals)
    }

    /// Refuses unknown symbols, and a named mark that no cell has.
    pub(super) fn check(&self, legend: &Legend) -> Result<(), Error> {
        if let Some(first) = self.unknown.first() {
            let names = self.unknown.iter().map(|unknown| unknown.symbol.name()).collect();
            return Err(first.first.locate(self.refuse_unknown(legend)).with_symbols(names));
        }
        for (mark, option) in [(Meaning::Start, "start-mark"), (Meaning::Goal, "goal-mark")] {
            if let Some(symbol) = legend.names(mark).next().filter(|_| !legend.is_settled)
                && !legend.names(mark).any(|symbol| self.symbols.contains(&symbol))
            {
                return Err(Error::invalid(format!(
                    "no cell holds {symbol}, which <<{option}>> names; correct it, or leave it out"
                )));
            }
        }
        Ok(())
    }

    #[cold]
    fn count_unknown(&mut self, symbol: Symbol, place: Place) {
        if let Some(known) = self.unknown.iter_mut().find(|unknown| unknown.symbol == symbol) {
            known.count += 1;
        } else if self.unknown.len() < MAX_UNKNOWN {
            self.unknown.push(Unknown { symbol, count: 1, first: place });
            self.symbols.push(symbol);
        }
    }

    fn refuse_unknown(&self, legend: &Legend) -> Error {
        let is_zero_cost =
            |unknown: &&Unknown| legend.numbers_are_costs() && unknown.symbol == Symbol::ZERO;
        let (zero, others): (Vec<_>, Vec<_>) = self.unknown.iter().partition(is_zero_cost);
        let zero_doubt = |what: &str| {
            Doubt::new(what)
                .reading("0 is a wall too", "pass <<wall=0>>")
                .reading("0 is a cell that costs nothing", "pass <<cost=0=0>>")
        };
        if others.is_empty() {
            return zero_doubt("these costs hold a 0, and another value stands for walls").into();
        }
        let all_are = |is: fn(f64) -> bool| {
            others
                .iter()
                .all(|unknown| matches!(unknown.symbol, Symbol::Number(number) if is(number)))
        };
        let list = describe(&others);
        let mut message = match others[..] {
            _ if legend.numbers == Numbers::Costmap => format!(
                "a costmap holds 0 to 255, and not {list}; for an occupancy grid, pass <<wall=100>> \
                 <<wall=-1>> <<open=other>> in place of <<format>>"
            ),
            _ if legend.numbers_are_costs() && all_are(|number| number < 0.0) => format!(
                "a cost cannot be negative: {list}; if that stands for no data, name it with <<wall>>"
            ),
            [_] => format!("unknown symbol {list}; say what it means with {LEGEND_OPTIONS}"),
            _ => format!("unknown symbols {list}; say what they mean with {LEGEND_OPTIONS}"),
        };
        let are_symbols = legend.numbers == Numbers::Symbols;
        if legend.alphabet == Alphabet::Tiles {
            message += ", where 'other' stands for all the rest";
        } else if are_symbols
            && self.symbols.contains(&Symbol::Number(254.0))
            && all_are(|it| it <= 255.0 && it.fract() == 0.0)
            && self.symbols.contains(&Symbol::ZERO)
        {
            message +=
                ", or pass <<format=costmap>> for nav2's cost values, or <<costs>> for other costs";
        } else if are_symbols && legend.is_raster {
            message += ", or read the numbers with <<costs>> or <<heights>>";
        } else if are_symbols && all_are(|number| number > 0.0 || number.is_nan()) {
            message += ", or pass <<costs>> to read numbers as terrain costs";
        } else if legend.alphabet == Alphabet::MovingAi {
            message += ", or give a cost with <<cost>>";
        }
        if legend.assumes_zero_is_wall(&self.symbols) {
            message += ". If 1 is the wall and 0 the floor, add <<wall=1>>";
        }
        match zero[..] {
            [] => Error::new(ErrorCode::UnknownSymbol, message),
            _ => zero_doubt(&(message + ". These costs also hold a 0")).into(),
        }
    }
}

const LEGEND_OPTIONS: &str = "<<wall>>, <<open>>, <<start-mark>> or <<goal-mark>>";

/// `'A' (once, line 1) and 'B' (3 times, first line 2)`. Of many numbers, only the first are shown.
fn describe(unknown: &[&Unknown]) -> String {
    const MAX_NUMBERS: usize = 12;
    let shown = if unknown[0].symbol.is_number() { MAX_NUMBERS } else { MAX_UNKNOWN - 1 };
    let one = |Unknown { symbol, count, first, .. }: &&Unknown| {
        let place = first.line.map_or(format!("at {}", first.cell), |line| format!("line {line}"));
        match count {
            1 => format!("{symbol} (once, {place})"),
            _ => format!("{symbol} ({count} times, first {place})"),
        }
    };
    let mut list: Vec<String> = unknown.iter().take(shown).map(one).collect();
    list.extend((unknown.len() > shown).then(|| "more".into()));
    let last = list.pop().unwrap_or_default();
    if list.is_empty() { last } else { format!("{} and {last}", list.join(", ")) }
}
