//! The algebra of short games. It knows nothing of any board.

mod canonical;
mod dyadic;
mod form;
mod group;
pub(crate) mod notation;
mod order;
mod owned;
mod player;
mod store;
mod sum;
mod theory;
mod thermograph;

pub(crate) use canonical::Options;
pub use dyadic::Rational;
pub(crate) use dyadic::{Cut, Dyadic};
pub(crate) use form::{Form, Forms, Game};
pub use notation::Notation;
pub use owned::Value;
pub use player::{Outcome, Player};
pub(crate) use store::Store;
pub(crate) use sum::SumSearch;
pub use theory::Property;
pub use thermograph::Thermograph;
