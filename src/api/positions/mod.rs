//! Reading positions from text.
//!
//! [`Builtin`] names a built-in ruleset. It reads a text into a [`Reading`], which holds the position
//! as an [`AnyPosition`], together with any notes on how the text was understood. A [`RuleFile`]
//! defines a game in a few lines of text, and an [`AnyRuleset`] is either kind of ruleset.
//!
//! ```
//! use upstar::api::positions::Builtin;
//! use upstar::{Budget, Player};
//!
//! let position = "domineering".parse::<Builtin>()?.read("2x2")?.board;
//! assert_eq!(position.moves(Player::Left, &Budget::default())?.len(), 2);
//! # Ok::<(), upstar::Error>(())
//! ```

#[cfg(any(feature = "cli", feature = "routes"))]
mod ambiguity;
mod declarations;
mod parts;
#[cfg(any(feature = "cli", feature = "routes"))]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod reader;
mod rules;
#[cfg(any(feature = "cli", feature = "routes"))]
mod signs;
#[cfg(any(feature = "cli", feature = "routes"))]
mod terms;

pub use declarations::{Counterexample, Declaration, DeclarationCheck};
pub(crate) use parts::{part_label, parts_of, sum_text, with_part};
#[cfg(any(feature = "cli", feature = "routes"))]
pub(crate) use reader::Reader;
pub use rules::{RuleReport, RulesReport, load_rules, ruleset_named};
pub use upstar_formats::Format;
#[doc(hidden)]
pub use upstar_formats::graphs::without_neutral_colours;
pub use upstar_games::board::Reading;
pub use upstar_games::rule_files::{Drawing, Symmetry};
pub use upstar_games::{AnyPosition, AnyRuleset, Builtin, MoveName, Region, RegionKind, RuleFile};
