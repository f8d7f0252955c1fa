//! Who wins a sum of positions and values.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use upstar_formats::files::is_same_file;
use upstar_games::{AnyRuleset, Ruleset};
use upstar_solver::{Claim, PositionNamer, ProofRules};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, Limit, limited};
use upstar_values::short::{Outcome, Player};

use super::outcome::Forced;
use super::{Convention, MarginReport};
use crate::api::files::check_writable;
use crate::api::moves::text::move_label;
use crate::api::positions::{MoveName, part_label, parts_of, sum_text, with_part};
use crate::api::theory::PlayResult;
use crate::api::{AnyPosition, Engine};

/// The time limit for finding the main line after a proof. Most of its moves are already in the
/// tables.
const LINE_TIME: Duration = Duration::from_millis(200);
/// The maximum number of moves in a main line.
const LINE_LENGTH: usize = 200;
/// The time limit for counting the first moves that an unfinished search has refuted.
const TALLY_TIME: Duration = Duration::from_millis(30);

/// A request for [`Engine::solve`].
///
/// ```
/// use upstar::api::solve::SolveRequest;
/// use upstar::api::{Builtin, Engine};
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
    /// Games to add to the position. They may be positions of any ruleset, or values.
    pub plus: Vec<AnyPosition>,
    /// The player who moves first. With `None`, the position is solved for each player.
    pub player: Option<Player>,
    /// Normal or misère play. In misère play, `plus` may hold only positions, and no values.
    pub convention: Convention,
    /// Whether to find the [margin](MarginReport) too, once the winner is proved. The request fails
    /// in misère play and for a loopy game, which have no margin.
    pub margin: bool,
    /// A checkpoint file. The search resumes from it if it exists, and updates it as it runs.
    /// Several processes may share one file. The request fails if the file is damaged or belongs to
    /// another job, or if a ruleset is not built in.
    pub checkpoint: Option<PathBuf>,
    /// A file in which to write the winner's whole strategy, for
    /// [`Verification`](super::Verification) to check. A proof can be written only for a short game
    /// in normal play. A position of a ruleset of your own cannot be part of a sum in a proof.
    pub proof: Option<PathBuf>,
    /// How a proof names the positions of a ruleset of your own. Such a ruleset needs this to write
    /// a proof. Built-in games and rule files do not use it.
    pub namer: Option<PositionNamer>,
}

impl SolveRequest {
    /// Creates a request to solve `position` in normal play, once with each player moving first.
    pub fn new(position: AnyPosition) -> SolveRequest {
        SolveRequest {
            position,
            plus: Vec::new(),
            player: None,
            convention: Convention::Normal,
            margin: false,
            checkpoint: None,
            proof: None,
            namer: None,
        }
    }

    /// Like [`new`](SolveRequest::new), but splits a [sum](AnyPosition::sum) into its summands, so
    /// that each move in the report says which summand it is in.
    pub fn of_sum(sum: &AnyPosition) -> SolveRequest {
        match sum.summands() {
            Some([first, others @ ..]) => {
                SolveRequest { plus: others.to_vec(), ..SolveRequest::new(first.clone()) }
            }
            _ => SolveRequest::new(sum.clone()),
        }
    }

    /// The position plus the games that are added to it, as one list of parts.
    pub(super) fn sum(&self) -> AnyPosition {
        AnyPosition::sum([&self.position].into_iter().chain(&self.plus).flat_map(parts_of))
    }

    /// Checks that a proof of this request can be written to `file`, and returns the rules.
    fn provable(&self, file: &Path) -> Result<ProofRules, Error> {
        let sum = self.sum();
        if self.convention != Convention::Normal || sum.is_loopy() {
            return Err(Error::input(
                "a proof can be written only for a short game in normal play",
            ));
        }
        let stored = AnyRuleset::of(&self.position).map(ProofRules::Stored);
        let rules = stored.or(self.namer.map(ProofRules::Own)).filter(|_| self.plus.is_empty());
        let rules = rules.map_or_else(|| ProofRules::of_sum(&sum), Ok)?;
        // An existing file may be overwritten only if it holds a proof.
        let mut head = Vec::new();
        let is_other = std::fs::metadata(file).is_ok_and(|old| old.is_file() && old.len() > 0)
            && std::fs::File::open(file)
                .and_then(|old| old.take(12).read_to_end(&mut head))
                .is_ok()
            && head != b"upstar proof";
        let cause = match &self.checkpoint {
            Some(checkpoint) if is_same_file(checkpoint, file) => "is also the checkpoint file",
            _ if is_other => "exists and is not a proof",
            _ => return check_writable(file).map(|()| rules),
        };
        let name = file.to_string_lossy();
        Err(Error::input(format!("{} {cause}, so it will not be overwritten", name.escape_debug())))
    }
}

/// The answer to a [`SolveRequest`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolveReport {
    /// The position, written on one line.
    pub position: String,
    /// For a sum, its parts: those of the position, and then those of the games added to it. It is
    /// empty if there is only one part.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<String>,
    /// The result when Left moves first, if it was requested.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<Side>,
    /// The result when Right moves first, if it was requested.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<Side>,
    /// The outcome class, if both results are known and neither is a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// The number of steps that the search took.
    pub nodes: u64,
    /// The limit that left a result or a margin unknown or kept the proof from being written, if any.
    #[serde(skip)]
    pub limit: Option<Limit>,
}

/// The result when one particular player moves first.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// Whether the player wins, if that is proved.
    pub wins: Option<bool>,
    /// In a loopy game, whether the player's best result is a draw, in which play never ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draws: Option<bool>,
    /// The winner's margin, if it was requested.
    #[serde(flatten)]
    pub margin: Option<MarginReport>,
    /// A winning move if there is one, or else a drawing move.
    #[serde(flatten)]
    pub winning: Step,
    /// A main line of play. The winner's moves are proved to win. The loser's are the moves that
    /// the solver would try first.
    pub line: Vec<Step>,
    /// Whether the main line goes on to the end of the game.
    #[serde(skip)]
    pub line_is_whole: bool,
    /// If the result is unknown, the number of first moves that are proved to lose, and the total
    /// number of first moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refuted: Option<[usize; 2]>,
}

/// A move in a sum.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The move. A move in a value is named by the option that it leads to.
    #[serde(rename = "move")]
    pub name: Option<MoveName>,
    /// The move as a person reads it, such as `d1-d7/g7` in Amazons. It is empty if there is no move.
    #[serde(skip)]
    pub text: String,
    /// The summand in which the move is made, as an index into [`SolveReport::parts`].
    pub summand: Option<usize>,
    /// That summand after the move.
    #[serde(skip)]
    pub option: Option<AnyPosition>,
}

impl Step {
    /// Plays the move in `position`, which must be the one that was passed to
    /// [`SolveRequest::of_sum`].
    pub fn applied_to(&self, position: &AnyPosition) -> Option<AnyPosition> {
        Some(with_part(position, self.summand?, self.option.as_ref()?))
    }
}

impl Engine {
    /// Proves who wins. This works on much larger positions than computing a value does.
    ///
    /// # Errors
    /// Returns [`Error::Input`] if a checkpoint or a proof cannot be read or written, or if a
    /// margin is requested for a game that has none.
    pub fn solve(&mut self, request: &SolveRequest, budget: &Budget) -> Result<SolveReport, Error> {
        request.check_margin()?;
        let proof = request
            .proof
            .as_ref()
            .map(|file| Ok::<_, Error>((file, request.provable(file)?)))
            .transpose()?;
        let mut report = self.checkpointed(request, budget, |engine, budget| {
            let mut report = engine.decide(request, budget)?;
            if request.margin && proof.is_none() {
                engine.add_margins(request, &mut report, budget)?;
            }
            Ok(report)
        })?;
        if let Some((file, rules)) = proof.filter(|_| report.limit.is_none()) {
            // The search may have taken hours, so check again that no other file has this name.
            request.provable(file)?;
            let sides = Player::BOTH.into_iter().zip([&report.left, &report.right]);
            let claims = sides
                .filter_map(|(player, side)| Some(Claim { player, wins: side.as_ref()?.wins? }));
            let claims: Vec<Claim> = claims.collect();
            let position = match rules {
                ProofRules::Sum => request.sum(),
                ProofRules::Stored(_) | ProofRules::Own(_) => request.position.clone(),
            };
            report.limit =
                limited(self.workspace.write_proof(file, (rules, &position), &claims, budget))?
                    .err();
        }
        // The margins may take all the time that is left, so a proof is written before them.
        if request.margin && proof.is_some() {
            self.checkpointed(request, budget, |engine, budget| {
                engine.add_margins(request, &mut report, budget)
            })?;
        }
        Ok(report)
    }

    /// Runs the searches of a request, without handling its checkpoint or proof.
    fn decide(&mut self, request: &SolveRequest, budget: &Budget) -> Result<SolveReport, Error> {
        let sum = request.sum();
        let players = request.player.map_or(Player::BOTH.to_vec(), |player| vec![player]);
        let start = budget.steps();
        let mut loopy = None;
        if sum.is_loopy() && request.convention == Convention::Normal {
            // A single game graph gives the results for both players.
            loopy = Some(self.workspace.solve_loopy(&sum, budget)?);
        }
        let tally_time = budget.time_left().map_or(TALLY_TIME, |time| TALLY_TIME.min(time / 20));
        let mut results = [Err(Limit::Time), Err(Limit::Time)];
        // With two players, the first gets half of the time. If that is not enough, it gets another
        // turn with whatever time the second player leaves.
        let turns = players
            .iter()
            .zip([1.0 / players.len() as f64, 1.0])
            .chain(players.iter().take(players.len() - 1).zip([1.0]));
        for (&player, share) in turns {
            if matches!(results[player as usize], Err(Limit::Time)) {
                results[player as usize] = match &loopy {
                    Some(plays) => Ok(plays[player as usize].clone()),
                    None => {
                        limited(self.force(&sum, player, request.convention, &budget.share(share)))?
                    }
                };
            }
        }
        let nodes = budget.steps() - start;
        let limit =
            players.iter().find_map(|&player| results[player as usize].as_ref().err().copied());
        let [left, right] = Player::BOTH.map(|player| {
            players.contains(&player).then(|| match results[player as usize].clone() {
                Ok((result, best)) => {
                    let best = best.filter(|_| result != PlayResult::Loss);
                    let winning = best.as_ref().map(|after| self.step(&sum, after, player));
                    let (line, line_is_whole) = match loopy {
                        None => self.main_line(
                            sum.clone(),
                            player,
                            (result, best),
                            request.convention,
                            budget,
                        ),
                        Some(_) => (Vec::new(), false),
                    };
                    Side {
                        wins: Some(result == PlayResult::Win),
                        draws: loopy.is_some().then_some(result == PlayResult::Draw),
                        winning: winning.unwrap_or_default(),
                        line,
                        line_is_whole,
                        margin: None,
                        refuted: None,
                    }
                }
                Err(_) if request.convention == Convention::Misere => Side::default(),
                Err(_) => {
                    let look_up =
                        Budget::default().with_memory(budget.memory()).with_time(tally_time);
                    let tally = self.workspace.tally(&sum, player, &look_up);
                    Side {
                        refuted: tally.map(|tally| [tally.refuted, tally.moves]),
                        ..Side::default()
                    }
                }
            })
        });
        let wins =
            |side: &Option<Side>| side.as_ref().filter(|side| side.draws != Some(true))?.wins;
        let outcome = wins(&left).zip(wins(&right)).map(|wins| Outcome::from_wins(wins.into()));
        let parts = sum.summands().filter(|parts| parts.len() > 1).unwrap_or_default();
        Ok(SolveReport {
            position: sum_text(&request.position),
            parts: parts.iter().map(part_label).collect(),
            left,
            right,
            outcome,
            nodes,
            limit,
        })
    }

    /// Finds the move by which `player` gets from `before` to `after`, and the summand that it is
    /// in.
    pub(in crate::api) fn step(
        &self,
        before: &AnyPosition,
        after: &AnyPosition,
        player: Player,
    ) -> Step {
        let [before, after] =
            [before, after].map(|sum| sum.summands().unwrap_or(std::slice::from_ref(sum)));
        // In a loopy game, a move may leave the position unchanged.
        let passes =
            || before.iter().position(|own| own.any_option(player, |option| option == *own));
        let Some(i) = before.iter().zip(after).position(|(a, b)| a != b).or_else(passes) else {
            return Step::default();
        };
        let option = after[i].clone();
        let name = match option.as_value() {
            Some(value) => self.style.write(value).ok().map(MoveName::Words),
            None => before[i].clone().name_of(&option, player),
        };
        let text = name.as_ref().map(|name| move_label(&before[i], name)).unwrap_or_default();
        Step { name, text, summand: Some(i), option: Some(option) }
    }

    /// Plays out a solved position to get the line for [`Side::line`], and says whether it
    /// reaches the end of the game.
    pub(super) fn main_line(
        &mut self,
        mut sum: AnyPosition,
        mut player: Player,
        (result, mut best): Forced,
        convention: Convention,
        budget: &Budget,
    ) -> (Vec<Step>, bool) {
        let budget = &budget.clone().with_threads(1).with_time(LINE_TIME);
        let mut line = Vec::new();
        let mut wins = result == PlayResult::Win;
        while line.len() < LINE_LENGTH {
            if !wins {
                sum.any_ranked_option(player, |first| best.replace(first).is_none());
            }
            let Some(after) = best.take().filter(|option| option.fault().is_none()) else { break };
            line.push(self.step(&sum, &after, player));
            sum = after;
            player = !player;
            wins = !wins;
            if wins && budget.check().is_ok() {
                best =
                    self.force(&sum, player, convention, budget).ok().and_then(|forced| forced.1);
            }
        }
        (line, !sum.any_option(player, |_| true))
    }
}
