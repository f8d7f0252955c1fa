//! Choices that people make by name, such as a notation or a player.

use crate::error::{Error, quote};

/// One of the things to choose from.
pub(crate) struct Name<T: 'static> {
    pub(crate) choice: T,
    /// The usual name, and then any others.
    pub(crate) names: &'static [&'static str],
    /// A line of help. Only the command line shows it.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) about: &'static str,
}

pub(crate) trait Named: Copy + PartialEq + 'static {
    /// What one of these is called, after "is not".
    const KIND: &str;
    const NAMES: &[Name<Self>];

    fn entry(self) -> &'static Name<Self> {
        Self::NAMES.iter().find(|entry| entry.choice == self).expect("every choice is listed")
    }

    fn from_name(text: &str) -> Result<Self, Error> {
        let is_it = |name: &&str| name.eq_ignore_ascii_case(text.trim());
        let found = Self::NAMES.iter().find(|entry| entry.names.iter().any(is_it));
        let known = Self::NAMES.iter().map(|entry| entry.names[0]);
        found.map(|entry| entry.choice).ok_or_else(|| unknown(text, Self::KIND, known))
    }
}

pub(crate) fn unknown<'a>(text: &str, kind: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let known: Vec<&str> = known.collect();
    Error::input(format!("{} is not {kind}: say one of {}", quote(text), known.join(", ")))
}

/// Implements `Named`, `FromStr` and `Display` for an enum, from each variant's names and help.
macro_rules! named {
    ($type:ident, $kind:literal, $($variant:ident: $names:expr, $about:literal;)*) => {
        impl $crate::named::Named for $type {
            const KIND: &str = $kind;
            const NAMES: &[$crate::named::Name<Self>] =
                &[$($crate::named::Name { choice: $type::$variant, names: &$names, about: $about }),*];
        }

        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> Result<$type, Self::Err> {
                $crate::named::Named::from_name(text)
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::named::Named::entry(*self).names[0])
            }
        }
    };
}

pub(crate) use named;
