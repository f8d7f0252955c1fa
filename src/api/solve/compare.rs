//! How two games compare, and the strategy that shows it.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use serde::{Serialize, Serializer};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, Limit, limited};
use upstar_values::short::{Outcome, Player, Style};

use super::{Convention, Side, SolveRequest, Step};
use crate::api::positions::{part_label, parts_of, sum_text};
use crate::api::theory::PlayResult;
use crate::api::{AnyPosition, Engine};

/// The time limit for finding a player's other winning moves, once one is proved.
const LISTING_TIME: Duration = Duration::from_secs(2);

/// How a game G compares with a game H. It displays as `=`, `<`, `>` or `||`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// The second player wins G − H.
    Equal,
    /// Right wins G − H, whoever moves first.
    Less,
    /// Left wins G − H, whoever moves first.
    Greater,
    /// The first player wins G − H.
    Confused,
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Relation::Equal => "=",
            Relation::Less => "<",
            Relation::Greater => ">",
            Relation::Confused => "||",
        })
    }
}

impl Serialize for Relation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The answer of [`Engine::compare`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The first game, written on one line.
    pub g: String,
    /// The second game, written on one line.
    pub h: String,
    /// How G compares with H, if that is proved.
    pub relation: Option<Relation>,
    /// The parts of G − H: first those of G, and then the negatives of those of H.
    pub parts: Vec<String>,
    /// How many of the `parts` belong to G. The others make up −H.
    #[serde(skip)]
    pub parts_of_g: usize,
    /// The result of G − H when Left moves first.
    pub left: FirstMoves,
    /// The result of G − H when Right moves first.
    pub right: FirstMoves,
    /// The limit that left the relation unknown or kept the proof from being written, if any.
    #[serde(skip)]
    pub limit: Option<Limit>,
    /// The style in which the text report writes values.
    #[serde(skip)]
    pub(crate) style: Style,
    /// G and H, written in that style.
    #[serde(skip)]
    pub(crate) styled_games: [String; 2],
    /// The `parts`, written in that style.
    #[serde(skip)]
    pub(crate) styled_parts: Vec<String>,
}

/// The result of G − H when one particular player moves first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FirstMoves {
    /// The result, one winning move and a main line.
    #[serde(flatten)]
    pub side: Side,
    /// The first moves that are proved to win.
    pub moves: Vec<Step>,
    /// Whether all other first moves are proved to lose.
    pub complete: bool,
}

impl Engine {
    /// Compares two games by solving their difference, so it does not need their values. With
    /// `proof`, it writes the strategies for [`Verification`](super::Verification) to check.
    ///
    /// ```
    /// use upstar::api::Engine;
    /// use upstar::api::solve::Relation;
    /// use upstar::{Budget, Value};
    ///
    /// let up = "^".parse::<Value>()?.into();
    /// let star = "*".parse::<Value>()?.into();
    /// let comparison = Engine::new().compare(&up, &star, None, &Budget::default())?;
    /// assert_eq!(comparison.relation, Some(Relation::Confused));
    /// # Ok::<(), upstar::Error>(())
    /// ```
    ///
    /// # Errors
    /// Returns [`Error::Input`] if a game is loopy, or if the proof cannot be written.
    pub fn compare(
        &mut self,
        g: &AnyPosition,
        h: &AnyPosition,
        proof: Option<&Path>,
        budget: &Budget,
    ) -> Result<Comparison, Error> {
        if g.is_loopy() || h.is_loopy() {
            return Err(Error::input(
                "this is for short games; compare loopy games in the calculator, as in `over > 0`",
            ));
        }
        let request = SolveRequest {
            plus: vec![h.negative()],
            proof: proof.map(Path::to_owned),
            ..SolveRequest::new(g.clone())
        };
        let report = self.solve(&request, budget)?;
        let difference = request.sum();
        let label = |game: &AnyPosition| match game.summands() {
            Some(_) => sum_text(game),
            None => part_label(game),
        };
        let style = self.style;
        let styled_parts = |game: &AnyPosition| -> Vec<String> {
            let styled = |part: &AnyPosition| {
                let value = part.as_value().and_then(|value| style.write(value).ok());
                value.unwrap_or_else(|| part_label(part))
            };
            parts_of(game).iter().map(styled).collect()
        };
        Ok(Comparison {
            style,
            styled_games: [g, h].map(|game| styled_parts(game).join(" + ")),
            styled_parts: styled_parts(&difference),
            g: label(g),
            h: label(h),
            relation: report.outcome.map(|outcome| match outcome {
                Outcome::P => Relation::Equal,
                Outcome::R => Relation::Less,
                Outcome::L => Relation::Greater,
                Outcome::N => Relation::Confused,
            }),
            parts: parts_of(&difference).iter().map(part_label).collect(),
            parts_of_g: parts_of(g).len(),
            left: self.first_moves(&difference, Player::Left, report.left, &budget.share(0.5))?,
            right: self.first_moves(&difference, Player::Right, report.right, budget)?,
            limit: report.limit,
        })
    }

    /// Adds the other winning moves to the result of `player`, as far as time allows.
    fn first_moves(
        &mut self,
        sum: &AnyPosition,
        player: Player,
        side: Option<Side>,
        budget: &Budget,
    ) -> Result<FirstMoves, Error> {
        let side = side.unwrap_or_default();
        if side.wins != Some(true) {
            return Ok(FirstMoves { complete: side.wins.is_some(), moves: Vec::new(), side });
        }
        let budget = &budget.within(Some(LISTING_TIME));
        let known = side.winning.applied_to(sum);
        let mut moves = vec![side.winning.clone()];
        let mut list = || {
            for after in sum.options(player, &budget.clone().with_memory(budget.memory() / 8))? {
                budget.check()?;
                if Some(&after) != known.as_ref()
                    && self.force(&after, !player, Convention::Normal, budget)?.0
                        == PlayResult::Loss
                {
                    moves.push(self.step(sum, &after, player));
                }
            }
            Ok::<(), Error>(())
        };
        let complete = limited(list())?.is_ok();
        Ok(FirstMoves { side, moves, complete })
    }
}
