//! The rulesets that are built in, by name.

use super::Subject;
use crate::board::{Reading, Wide};
use crate::error::Error;
use crate::rules::clobber::Clobber;
use crate::rules::colouring::{Col, Snort};
use crate::rules::cram::Cram;
use crate::rules::domineering::Domineering;
use crate::rules::hackenbush::Hackenbush;
use crate::rules::heaps::{Nim, Subtraction};
use crate::rules::konane::Konane;
use crate::rules::toads_and_frogs::ToadsAndFrogs;
use crate::rules::{Notated, OnGrid, amazons};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Rules {
    #[default]
    Amazons,
    Domineering,
    Cram,
    Clobber,
    Konane,
    ToadsAndFrogs,
    Nim,
    Subtraction,
    Col,
    Snort,
    Hackenbush,
}

impl Rules {
    pub(crate) fn read(self, text: &str) -> Result<Reading<Box<dyn Subject>>, Error> {
        fn boxed<P: Notated>(text: &str) -> Result<Reading<Box<dyn Subject>>, Error> {
            Ok(P::read(text)?.map(|position| Box::new(position) as Box<dyn Subject>))
        }
        match self {
            Rules::Amazons => boxed::<amazons::Position>(text),
            Rules::Domineering => boxed::<OnGrid<Domineering<Wide>>>(text),
            Rules::Cram => boxed::<OnGrid<Cram<Wide>>>(text),
            Rules::Clobber => boxed::<OnGrid<Clobber<Wide>>>(text),
            Rules::Konane => boxed::<OnGrid<Konane<Wide>>>(text),
            Rules::ToadsAndFrogs => boxed::<OnGrid<ToadsAndFrogs<Wide>>>(text),
            Rules::Nim => boxed::<Nim>(text),
            Rules::Subtraction => boxed::<Subtraction>(text),
            Rules::Col => boxed::<Col>(text),
            Rules::Snort => boxed::<Snort>(text),
            Rules::Hackenbush => boxed::<Hackenbush>(text),
        }
    }
}
