//! Options that are chosen by name, spelled the same in every front end.

use crate::Error;
use crate::internal::{ErrorExt, excerpt};

/// Gives a plain enum `NAMES`, `name`, `Display` and `FromStr`.
///
/// `named!(Method, "method", { Auto => "auto", Dp => "dp" });`
#[doc(hidden)]
#[macro_export]
macro_rules! __named {
    ($type:ty, $what:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            /// The names that [`str::parse`] takes.
            pub const NAMES: &'static [&'static str] = &[$($name),+];

            /// The name on the command line and in Python.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let named = |name: &str| match name {
                    $($name => Some(Self::$variant),)+
                    _ => None,
                };
                named(text)
                    .or_else(|| named(&text.trim().to_ascii_lowercase().replace('_', "-")))
                    .ok_or_else(|| $crate::internal::unknown_name($what, text, Self::NAMES))
            }
        }
    };
}

/// The error for a `text` that is not among `names`. `what` is the kind of name, such as "method".
pub fn unknown_name(what: &str, text: &str, names: &[&str]) -> Error {
    Error::invalid(format!("unknown {what} '{}'; use one of {}", excerpt(text), names.join(", ")))
}
