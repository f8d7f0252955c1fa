//! Who wins a sum of positions and values.

use std::time::Duration;

use serde::Serialize;

use super::Style;
use crate::budget::Budget;
use crate::error::Limit;
use crate::exact::{Solver, Sum, Summand, Verdict};
use crate::rules::{MoveName, Notated, Ruleset};
use crate::value::{Outcome, Player};

/// The time that a main line may add. Its moves are mostly looked up.
const LINE_TIME: Duration = Duration::from_millis(200);
const LINE_LENGTH: usize = 200;
/// The most time to look up what a search had proved when it met its limit.
const TALLY_TIME: Duration = Duration::from_millis(30);

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SolveReport {
    pub(crate) position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) left: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) right: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) outcome: Option<Outcome>,
    pub(crate) nodes: u64,
    #[serde(skip)]
    pub(crate) limit: Option<Limit>,
}

/// What comes of one player's moving first.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Side {
    pub(crate) wins: Option<bool>,
    #[serde(flatten)]
    pub(crate) winning: Step,
    /// The winner's moves are proved, and the loser's are the likeliest.
    pub(crate) line: Vec<Step>,
    /// Where the result is unknown: the first moves that are proved to lose, and all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) refuted: Option<[usize; 2]>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Step {
    /// For a move in a value, the option to which it goes.
    #[serde(rename = "move")]
    pub(crate) name: Option<MoveName>,
    /// 0 for the position, and from 1 for what is added to it.
    pub(crate) summand: Option<usize>,
}

fn step<P: Notated>(before: &Sum<P>, after: &Sum<P>, player: Player, style: Style) -> Step {
    let summand = before.0.iter().zip(&after.0).position(|(a, b)| a != b);
    let name = summand.and_then(|i| match (&before.0[i], &after.0[i]) {
        (Summand::Position(before), Summand::Position(after)) => before.name_of(after, player),
        (_, Summand::Value(option)) => style.value(option).ok().map(MoveName::Words),
        _ => None,
    });
    Step { name, summand }
}

fn main_line<P: Notated>(
    mut sum: Sum<P>,
    mut player: Player,
    mut verdict: Verdict<Sum<P>>,
    solver: &mut Solver,
    budget: &Budget,
    style: Style,
) -> Vec<Step> {
    let budget = &budget.clone().with_threads(1).with_time(LINE_TIME);
    let mut line = Vec::new();
    while line.len() < LINE_LENGTH {
        let mut option = verdict.option.take();
        if !verdict.wins {
            sum.any_option(player, |first| option.replace(first).is_none());
        }
        let Some(after) = option else { break };
        line.push(step(&sum, &after, player, style));
        (sum, player, verdict.wins) = (after, !player, !verdict.wins);
        if verdict.wins {
            verdict.option =
                solver.solve(&sum, player, budget).ok().and_then(|verdict| verdict.option);
        }
    }
    line
}

impl SolveReport {
    pub(super) fn new<P: Notated>(
        position: String,
        sum: &Sum<P>,
        players: &[Player],
        solver: &mut Solver,
        budget: &Budget,
        style: Style,
    ) -> SolveReport {
        let start = budget.steps();
        let tally_time = budget.time_left().map_or(TALLY_TIME, |time| TALLY_TIME.min(time / 20));
        let tally = || Budget::default().with_memory(budget.memory()).with_time(tally_time);
        let mut verdicts = [Err(Limit::Time), Err(Limit::Time)];
        // The first of two gets half the time, and afterwards whatever the second has left.
        let turns = players
            .iter()
            .zip([1.0 / players.len() as f64, 1.0])
            .chain(players.iter().take(players.len() - 1).zip([1.0]));
        for (&player, share) in turns {
            if matches!(verdicts[player as usize], Err(Limit::Time)) {
                verdicts[player as usize] = solver.solve(sum, player, &budget.share(share));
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
                        .map(|after| step(sum, after, player, style))
                        .unwrap_or_default(),
                    line: main_line(sum.clone(), player, verdict, solver, budget, style),
                    refuted: None,
                },
                Err(_) => {
                    Side { refuted: solver.refuted(sum, player, &tally()), ..Side::default() }
                }
            })
        });
        let wins = |side: &Option<Side>| side.as_ref()?.wins;
        let outcome = wins(&left).zip(wins(&right)).map(|wins| Outcome::from_wins(wins.into()));
        SolveReport { position, left, right, outcome, nodes, limit }
    }
}
