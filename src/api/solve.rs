//! Who wins a sum of positions and values.

use std::time::Duration;

use serde::Serialize;

use super::{AnyPosition, Engine, MoveName};
use crate::budget::Budget;
use crate::error::{Error, Limit, limited};
use crate::exact::Verdict;
use crate::rules::{Erased, Ruleset, Sum};
use crate::value::{Outcome, Player};

/// The time that a main line may add. Its moves are mostly looked up.
const LINE_TIME: Duration = Duration::from_millis(200);
const LINE_LENGTH: usize = 200;
/// The most time to look up what a search had proved when it met its limit.
const TALLY_TIME: Duration = Duration::from_millis(30);

/// What [`Engine::solve`] is asked.
///
/// ```
/// use upstar::api::{Builtin, Engine, SolveRequest};
/// use upstar::{Budget, Outcome, Value};
///
/// let mut request = SolveRequest::new(Builtin::AMAZONS.read("x.|.#|.o")?.board);
/// request.plus = vec![Value::from(3).into(), "nim".parse::<Builtin>()?.read("5")?.board];
/// assert_eq!(Engine::new().solve(&request, &Budget::default())?.outcome, Some(Outcome::L));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveRequest {
    /// The position.
    pub position: AnyPosition,
    /// What is played beside it: positions of any rulesets, and values.
    pub plus: Vec<AnyPosition>,
    /// The only player whose moving first is asked about, if not both.
    pub player: Option<Player>,
}

impl SolveRequest {
    /// Asks who wins `position` alone, with either player first.
    pub fn new(position: AnyPosition) -> SolveRequest {
        SolveRequest { position, plus: Vec::new(), player: None }
    }
}

/// The answer to a [`SolveRequest`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolveReport {
    /// The position, inline.
    pub position: String,
    /// With Left first, if that was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<Side>,
    /// With Right first, if that was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<Side>,
    /// The outcome class, once both are known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// The steps that the search took.
    pub nodes: u64,
    /// What left a side unknown.
    #[serde(skip)]
    pub limit: Option<Limit>,
}

/// What comes of one player's moving first.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// Whether the player wins, if that is proved.
    pub wins: Option<bool>,
    /// A winning move, if there is one.
    #[serde(flatten)]
    pub winning: Step,
    /// The winner's moves are proved, and the loser's are the likeliest.
    pub line: Vec<Step>,
    /// Where the result is unknown: the first moves that are proved to lose, and all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refuted: Option<[usize; 2]>,
}

/// A move in a sum.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The move. For a move in a value, the option to which it goes.
    #[serde(rename = "move")]
    pub name: Option<MoveName>,
    /// 0 for the position, and from 1 for what is added to it.
    pub summand: Option<usize>,
    /// What that summand becomes.
    #[serde(skip)]
    pub option: Option<AnyPosition>,
}

impl Engine {
    /// Proves who wins, far beyond the reach of values.
    pub fn solve(&mut self, request: &SolveRequest, budget: &Budget) -> Result<SolveReport, Error> {
        let sum = AnyPosition::sum([&request.position].into_iter().chain(&request.plus).cloned()).0;
        let players = request.player.map_or(Player::BOTH.to_vec(), |player| vec![player]);
        let start = budget.steps();
        let tally_time = budget.time_left().map_or(TALLY_TIME, |time| TALLY_TIME.min(time / 20));
        let mut verdicts = [Err(Limit::Time), Err(Limit::Time)];
        // The first of two gets half the time, and afterwards whatever the second has left.
        let turns = players
            .iter()
            .zip([1.0 / players.len() as f64, 1.0])
            .chain(players.iter().take(players.len() - 1).zip([1.0]));
        for (&player, share) in turns {
            if matches!(verdicts[player as usize], Err(Limit::Time)) {
                verdicts[player as usize] =
                    limited(self.workspace.solve(&sum, player, &budget.share(share)))?;
            }
        }
        let nodes = budget.steps() - start;
        let limit =
            players.iter().find_map(|&player| verdicts[player as usize].as_ref().err().copied());
        let [left, right] = Player::BOTH.map(|player| {
            players.contains(&player).then(|| match verdicts[player as usize].clone() {
                Ok(verdict) => Side {
                    wins: Some(verdict.wins),
                    winning: verdict
                        .option
                        .as_ref()
                        .map(|after| self.step(&sum, after, player))
                        .unwrap_or_default(),
                    line: self.main_line(sum.clone(), player, verdict, budget),
                    refuted: None,
                },
                Err(_) => {
                    let glance =
                        Budget::default().with_memory(budget.memory()).with_time(tally_time);
                    let tally = self.workspace.tally(&sum, player, &glance);
                    Side {
                        refuted: tally.map(|tally| [tally.refuted, tally.moves]),
                        ..Side::default()
                    }
                }
            })
        });
        let wins = |side: &Option<Side>| side.as_ref()?.wins;
        let outcome = wins(&left).zip(wins(&right)).map(|wins| Outcome::from_wins(wins.into()));
        Ok(SolveReport {
            position: request.position.to_string(),
            left,
            right,
            outcome,
            nodes,
            limit,
        })
    }

    fn step(&self, before: &Erased, after: &Erased, player: Player) -> Step {
        let Some((Sum(before), Sum(after))) = before.downcast().zip(after.downcast()) else {
            return Step::default();
        };
        let Some(i) = before.iter().zip(after).position(|(a, b)| a != b) else {
            return Step::default();
        };
        let option = AnyPosition(after[i].clone());
        let name = match option.as_value() {
            Some(value) => self.style.write(value).ok().map(MoveName::Words),
            None => AnyPosition(before[i].clone()).name_of(&option.0, player),
        };
        Step { name, summand: Some(i), option: Some(option) }
    }

    fn main_line(
        &mut self,
        mut sum: Erased,
        mut player: Player,
        mut verdict: Verdict<Erased>,
        budget: &Budget,
    ) -> Vec<Step> {
        let budget = &budget.clone().with_threads(1).with_time(LINE_TIME);
        let mut line = Vec::new();
        while line.len() < LINE_LENGTH {
            let mut option = verdict.option.take();
            if !verdict.wins {
                sum.any_option(player, |first| option.replace(first).is_none());
            }
            let Some(after) = option.filter(|option| option.fault().is_none()) else { break };
            line.push(self.step(&sum, &after, player));
            (sum, player, verdict.wins) = (after, !player, !verdict.wins);
            if verdict.wins && budget.check().is_ok() {
                verdict.option = self
                    .workspace
                    .solve(&sum, player, budget)
                    .ok()
                    .and_then(|verdict| verdict.option);
            }
        }
        line
    }
}
