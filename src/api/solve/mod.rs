//! Proving who wins, and with which moves.
//!
//! Pass a [`SolveRequest`] to [`Engine::solve`](super::Engine::solve). The request can also name a
//! checkpoint file, and a file for a proof that [`Verification`] checks.
//!
//! ```
//! use upstar::api::solve::{Convention, SolveRequest};
//! use upstar::api::{Builtin, Engine};
//! use upstar::{Budget, Outcome};
//!
//! let mut request = SolveRequest::new("nim".parse::<Builtin>()?.read("1 1")?.board);
//! request.convention = Convention::Misere;
//! assert_eq!(Engine::new().solve(&request, &Budget::default())?.outcome, Some(Outcome::N));
//! # Ok::<(), upstar::Error>(())
//! ```

mod checkpoint;
mod compare;
mod margin;
mod outcome;
mod request;
mod winning;

pub use compare::{Comparison, FirstMoves, Relation};
pub use margin::MarginReport;
pub use outcome::Convention;
pub(super) use outcome::forced;
pub use request::{Side, SolveReport, SolveRequest, Step};
pub use upstar_solver::{PositionNamer, Verification};
pub use winning::WinningMoves;
