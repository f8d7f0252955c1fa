//! The library's choices by name, as clap lists, completes and checks them.

use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::ai::amazons::Ai;
use crate::ai::focus::Algorithm;
use crate::api::{Builtin, SurveyFormat};
use crate::named::Named;
use crate::value::Notation;

macro_rules! value_enum {
    ($($type:ty),*) => {$(
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [$type] {
                static ALL: LazyLock<Vec<$type>> = LazyLock::new(|| <$type>::NAMES.iter().map(|name| name.choice).collect());
                &ALL
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                let entry = self.entry();
                Some(PossibleValue::new(entry.names[0]).aliases(&entry.names[1..]).help(entry.about))
            }
        }
    )*};
}

value_enum!(Ai, Algorithm, Notation, SurveyFormat);

impl ValueEnum for Builtin {
    fn value_variants<'a>() -> &'a [Builtin] {
        static ALL: LazyLock<Vec<Builtin>> = LazyLock::new(|| Builtin::all().collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.about()))
    }
}
