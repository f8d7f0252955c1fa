//! Everything that the command line, the Python package and the web page can do.
//!
//! Start with [`Builtin`] to read a position, and [`Engine`] to compute with it:
//!
//! ```
//! use upstar::api::{Builtin, Engine};
//! use upstar::{Budget, Outcome};
//!
//! let position = "domineering".parse::<Builtin>()?.read("2x3")?.board;
//! assert_eq!(Engine::new().value(&position, &Budget::default())?.outcome, Outcome::N);
//! # Ok::<(), upstar::Error>(())
//! ```
//!
//! | task | module |
//! |---|---|
//! | Read a position of any ruleset | [`positions`] |
//! | Compute its value, regions, thermograph or game graph | [`values`] |
//! | Prove who wins | [`solve`] |
//! | List, check or choose moves | [`moves`] |
//! | Evaluate expressions | [`calc`] |
//! | Show how a game simplifies, step by step | [`explain`] |
//! | Work with misère play or loopy games | [`theory`] |
//! | Find the period of a heap game or a family of positions | [`sequences`] |
//! | Compute the value of every position in a family | [`surveys`] |
//! | Read, play and review whole games | [`games`] |
//! | Decode and write files | [`files`] |
//!
//! A report serialises to the JSON that `--json` prints. The [`render`](crate::render) module turns
//! reports into text and pictures.

pub mod calc;
mod engine;
pub mod explain;
pub mod files;
pub mod games;
pub mod moves;
pub mod positions;
#[cfg(feature = "routes")]
pub(crate) mod scene;
pub mod sequences;
pub mod solve;
pub mod surveys;
pub mod theory;
pub mod values;

pub use calc::{Calculator, Object};
pub use engine::Engine;
pub use positions::{AnyPosition, Builtin};
pub use surveys::{Survey, SurveyRequest};
pub use theory::QuotientReport;
