//! Option tables: each option is declared once, with its name, type, help and conflicts.
//!
//! The command line, the explorer's routes, Python and JavaScript all read the same tables. A front
//! end turns what its user gave into [`Value`]s and collects them in [`Args`]. A table then moves
//! its own options from there into the library's options struct.

pub(crate) mod types;

use gridways_core::internal::ErrorExt;
use smallvec::SmallVec;

pub use self::types::{Kind, Spec, Value};
use crate::Error;

/// The options of one table, without the type that they set.
#[derive(Debug)]
pub struct Group {
    /// A name for generated types, such as `MazeSolve`.
    pub name: &'static str,
    /// In the order of the help.
    pub specs: &'static [Spec],
}

type Setter<O> = fn(O, Value) -> Result<O, Error>;

/// The options that set fields of an `O`. Declare one with `option_table!`.
pub struct OptionTable<O: 'static> {
    /// The options.
    pub group: Group,
    pub(crate) setters: &'static [Setter<O>],
}

impl<O> OptionTable<O> {
    /// `options` with this table's arguments set, which are removed from `args`.
    #[inline]
    pub fn take(&self, mut options: O, args: &mut Args) -> Result<O, Error> {
        if self.is_in(args) {
            for (spec, value) in args.given.drain_filter(|(spec, _)| self.has(spec)) {
                options = self.setter(spec)(options, value).map_err(|error| spec.blame(error))?;
            }
        }
        Ok(options)
    }

    /// As [`take`](Self::take), but the arguments stay in `args`.
    pub fn peek(&self, options: O, args: &Args) -> Result<O, Error> {
        let own = args.given.iter().filter(|(spec, _)| self.has(spec));
        self.take(options, &mut Args { given: own.cloned().collect() })
    }

    /// Moves this table's arguments out of `args`.
    #[inline]
    pub(crate) fn split_off(&self, args: &mut Args) -> Args {
        match self.is_in(args) {
            true => Args { given: args.given.drain_filter(|(spec, _)| self.has(spec)).collect() },
            false => Args::new(),
        }
    }

    /// Whether any of this table's options is given.
    #[inline]
    pub fn is_in(&self, args: &Args) -> bool {
        args.given.iter().any(|(spec, _)| self.has(spec))
    }

    fn has(&self, spec: &Spec) -> bool {
        self.group.specs.as_ptr_range().contains(&std::ptr::from_ref(spec))
    }

    fn setter(&self, spec: &Spec) -> Setter<O> {
        let at = self.group.specs.iter().position(|own| std::ptr::eq(own, spec));
        self.setters[at.expect("the option is one of this table's")]
    }
}

/// The options that a user gave, in order.
#[derive(Clone, Debug, Default)]
pub struct Args {
    /// A start and a goal take no allocation, which would slow the smallest questions.
    given: SmallVec<[(&'static Spec, Value); 2]>,
}

impl Args {
    /// No options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one value. It refuses a conflict, and a second value for an option that does not repeat.
    /// A switch that is turned off counts as left out, unless it is on by default.
    #[inline]
    pub fn push(&mut self, spec: &'static Spec, value: Value) -> Result<(), Error> {
        if matches!(value, Value::Switch(false)) && spec.default.is_none() {
            return Ok(());
        }
        let name = spec.name;
        // Only the first value of a list is checked, so that a long list takes linear time.
        let is_checked =
            spec.repeats && self.given.last().is_some_and(|(last, _)| std::ptr::eq(*last, spec));
        for (earlier, _) in self.given.iter().take_while(|_| !is_checked) {
            if std::ptr::eq(*earlier, spec) && !spec.repeats {
                return Err(Error::conflict(format!(
                    "<<{name}>> is given more than once; keep one"
                )));
            } else if spec.conflicts.contains(&earlier.name) || earlier.conflicts.contains(&name) {
                return Err(Error::conflict(format!(
                    "<<{}>> and <<{name}>> do not go together; leave one out",
                    earlier.name
                )));
            }
        }
        self.given.push((spec, value));
        Ok(())
    }

    /// Drops every value of this option.
    pub fn remove(&mut self, name: &str) {
        self.given.retain(|(spec, _)| spec.name != name);
    }

    /// The values that are given for this option.
    pub(crate) fn values(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.given.iter().filter(move |(spec, _)| spec.name == name).map(|(_, value)| value)
    }

    /// Whether this option is given.
    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|(spec, _)| spec.name == name)
    }

    /// Refuses the first option that no table took. `reason` completes "the option …".
    #[inline]
    pub fn finish(&self, reason: &str) -> Result<(), Error> {
        self.given
            .first()
            .map_or(Ok(()), |(spec, _)| Err(Error::conflict(format!("<<{}>> {reason}", spec.name))))
    }
}

/// Declares a static [`OptionTable`]. Each entry is its help as a doc comment, its name, its
/// [type](types), and the function that sets it:
///
/// ```text
/// option_table! {
///     /// The options of `solve`.
///     pub static SOLVE: SolveOptions as "MazeSolve" {
///         /// Go to the cell nearest the goal
///         "nearest": SWITCH => SolveOptions::nearest,
///     }
/// }
/// ```
macro_rules! option_table {
    (
        $(#[$meta:meta])*
        $visibility:vis static $table:ident: $options:ty as $group:literal {
            $($(#[doc = $help:literal])+ $name:literal: $type:expr => $set:expr,)+
        }
    ) => {
        $(#[$meta])*
        $visibility static $table: $crate::format::options::OptionTable<$options> = {
            use $crate::format::options::{Group, OptionTable, Spec};
            static SPECS: &[Spec] = &[$($type.spec($name, concat!($($help),+).trim_ascii())),+];
            OptionTable {
                group: Group { name: $group, specs: SPECS },
                setters: &[$(|options, value| $type.set::<$options>(options, value, $set)),+],
            }
        };
    };
}
pub(crate) use option_table;
