//! The boards that the search is compiled for, as positions in their own right. Proofs and misère
//! play hold millions of these, where a board as it was read would be seven times the size.

use std::fmt;

use super::amazons::Board;
use super::domineering::Domineering;
use super::{AnyGrid, Notated, Representation};
use crate::board::Spelling;

impl Notated for Board<u64> {
    fn narrowed(&self) -> Option<Representation> {
        Some(Representation::Amazons(*self))
    }
}

impl Notated for Domineering<u64> {
    fn narrowed(&self) -> Option<Representation> {
        Some(Representation::Domineering(*self))
    }
}

impl Notated for AnyGrid<u64> {
    fn narrowed(&self) -> Option<Representation> {
        Some(Representation::Grid(*self))
    }
}

impl fmt::Display for Board<u64> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Spelling::LETTERS.write(&self.0, f)
    }
}

impl fmt::Display for Domineering<u64> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Spelling::LETTERS.write(&self.board(), f)
    }
}

impl fmt::Display for AnyGrid<u64> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.spellings()[0].write(&self.board, f)
    }
}
