//! Moves: all of them, the one chosen, and whether one is legal.

use serde::Serialize;
use upstar_games::Ruleset;
use upstar_games::amazons::{Position, State, TypedMove};
use upstar_play::ai::amazons::{Ai, scopes};
use upstar_play::ai::{Method, Proved, Strategy};
use upstar_solver::loopy_play;
use upstar_values::budget::{Budget, Meter};
use upstar_values::error::Error;
use upstar_values::short::{Notation, Player};

use super::Scopes;
use super::text::{in_part, move_label, move_text};
use crate::api::positions::{MoveName, Reading, parts_of};
use crate::api::solve::{Step, forced};
use crate::api::theory::PlayResult;
use crate::api::{AnyPosition, Engine};

/// The legal moves of a player.
///
/// ```
/// use upstar::api::moves::MovesReport;
/// use upstar::api::Builtin;
/// use upstar::{Budget, Player};
///
/// let position = Builtin::AMAZONS.read("x.")?.board;
/// let report = MovesReport::new(&position, Player::Left, &Budget::default())?;
/// assert_eq!(report.moves[0].name.to_string(), "0 0 0 1 0 0");
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MovesReport {
    /// The player whose moves are listed.
    pub player: Player,
    /// The moves.
    pub moves: Vec<ListedMove>,
}

/// One move of a [`MovesReport`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListedMove {
    /// The move.
    #[serde(rename = "move")]
    pub name: MoveName,
    /// In a sum, the part in which the move is made, counting from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summand: Option<usize>,
    /// The move in short, such as `d1-d7/g7` in Amazons or `1 2` in Nim.
    #[serde(skip)]
    pub text: String,
    /// The move as a person reads it, such as `2 counters from heap 1` in Nim.
    #[serde(skip)]
    pub label: String,
    /// In Amazons, the players' scopes after the move.
    #[serde(flatten)]
    pub scopes: Option<Scopes>,
}

impl MovesReport {
    /// Lists the legal moves of `player`. It returns [`Error::Limit`] if the list exceeds the
    /// budget.
    pub fn new(
        position: &AnyPosition,
        player: Player,
        budget: &Budget,
    ) -> Result<MovesReport, Error> {
        let mut moves = Vec::new();
        let mut meter = Meter::new(budget);
        let mut list =
            |name: MoveName, [text, label]: [String; 2], summand, scopes: Option<Scopes>| {
                // Count the heap memory of the name, and of the copies that are made to print it.
                meter.charge(64 + 4 * name.heap_bytes() + 2 * label.len())?;
                let text = in_part(&text, summand);
                let label = in_part(&label, summand);
                meter
                    .reserve(&mut moves, 1)
                    .map(|()| moves.push(ListedMove { name, summand, text, label, scopes }))
            };
        match position.as_amazons() {
            Ok(board) => {
                scopes(board, player, budget)?.into_iter().try_for_each(|(mv, scopes)| {
                    let name = MoveName::of_squares(mv.squares());
                    let text = move_text(position, &name);
                    list(name, [text.clone(), text], None, Some(scopes))
                })?
            }
            Err(_) => {
                let mut clock = Meter::new(budget);
                for (index, part) in parts_of(position).iter().enumerate() {
                    let summand = position.summands().map(|_| index);
                    part.each_move(player, |name, option| {
                        clock.tick()?;
                        let text = move_text(part, &name);
                        match option.as_value().filter(|_| summand.is_some()) {
                            Some(value) => {
                                let name = MoveName::Words(value.to_text(Notation::Ascii)?);
                                let text = format!("to {text}");
                                list(name, [text.clone(), text], summand, None)
                            }
                            None => {
                                let label = move_label(part, &name);
                                list(name, [text, label], summand, None)
                            }
                        }
                    })?;
                }
            }
        }
        Ok(MovesReport { player, moves })
    }
}

/// A chosen move, with what is proved or estimated about it.
///
/// ```
/// use upstar::api::{Builtin, Engine};
/// use upstar::{Budget, Player, Proved};
///
/// let reading = Builtin::AMAZONS.read("1 0 2")?;
/// let report = Engine::new().optimal(&reading, Player::Left, &Budget::default())?;
/// assert_eq!((report.board.as_str(), report.proved), ("3 1 2", Some(Proved::Win)));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MoveReport {
    /// The player who moves.
    pub player: Player,
    /// The move, or `None` if the player has no legal move.
    #[serde(rename = "move")]
    pub name: Option<MoveName>,
    /// The position after the move, written on one line.
    pub position: String,
    /// The method by which the move was chosen.
    pub method: Method,
    /// The player's result under perfect play, if it was proved.
    pub proved: Option<Proved>,
    /// The player's chance of winning, as estimated by a search.
    pub estimate: Option<f64>,
    /// The number of positions that the search visited.
    pub nodes: u64,
    /// The position after the move, written in the same format as the input.
    #[serde(skip)]
    pub board: String,
    /// The position after the move, as an object from which play can continue.
    #[serde(skip)]
    pub after: AnyPosition,
    /// For a sum, the summand in which the move is made, and the move's name within that summand.
    #[serde(skip)]
    pub step: Step,
}

impl MoveReport {
    fn proved(
        reading: &Reading<AnyPosition>,
        player: Player,
        after: Option<AnyPosition>,
        wins: bool,
    ) -> MoveReport {
        let name = after.as_ref().and_then(|after| reading.board.name_of(after, player));
        let to_move = if after.is_some() { !player } else { player };
        let after = after.unwrap_or_else(|| reading.board.clone());
        MoveReport {
            player,
            name,
            position: after.to_string(),
            method: Method::Proof,
            proved: Some(Proved::of(wins)),
            estimate: None,
            nodes: 0,
            board: after.write(&reading.layout, to_move),
            after,
            step: Step::default(),
        }
    }

    /// Asks `strategy` for a move in an Amazons position.
    ///
    /// # Errors
    /// Returns any error of the strategy, or [`Error::Input`] if the position is not of Amazons.
    pub fn choose(
        reading: &Reading<AnyPosition>,
        player: Player,
        strategy: &mut dyn Strategy<State>,
        budget: &Budget,
    ) -> Result<MoveReport, Error> {
        let state = State { position: reading.board.as_amazons()?.clone(), player };
        let Some(choice) = strategy.choose(&state, budget)? else {
            return Ok(MoveReport::proved(reading, player, None, false));
        };
        Ok(MoveReport {
            method: choice.method,
            proved: choice.proved,
            estimate: choice.estimate.filter(|_| choice.proved.is_none()),
            nodes: choice.nodes,
            ..MoveReport::proved(
                reading,
                player,
                Some(state.after(choice.mv)?.position.into()),
                false,
            )
        })
    }
}

impl Engine {
    /// Finds the move with the best stop. If the player wins, it is a winning move with the largest
    /// margin. The win is proved first, and the moves are compared in the time that is left.
    ///
    /// In a drawn position of a loopy game, it finds a move that keeps the draw, and `proved` is
    /// `None`.
    pub fn optimal(
        &mut self,
        reading: &Reading<AnyPosition>,
        player: Player,
        budget: &Budget,
    ) -> Result<MoveReport, Error> {
        let position = &reading.board;
        let (result, after) = self.best_move(position, player, budget)?;
        let step =
            after.as_ref().map(|after| self.step(position, after, player)).unwrap_or_default();
        let report = MoveReport::proved(reading, player, after, result == PlayResult::Win);
        Ok(MoveReport {
            step,
            proved: report.proved.filter(|_| result != PlayResult::Draw),
            ..report
        })
    }

    /// The result that `player` can force, and the position after the move that
    /// [`optimal`](Engine::optimal) reports.
    pub(super) fn best_move(
        &mut self,
        position: &AnyPosition,
        player: Player,
        budget: &Budget,
    ) -> Result<(PlayResult, Option<AnyPosition>), Error> {
        Ok(match position.is_loopy() {
            true => loopy_play(position, budget)?[player as usize].clone(),
            false => forced(self.workspace.optimal(position, player, budget)?),
        })
    }
}

/// Chooses moves in any game. It uses a built-in computer player for Amazons, and perfect play for
/// other games.
///
/// ```
/// use upstar::api::moves::Chooser;
/// use upstar::api::{Builtin, Engine};
/// use upstar::{Budget, Player, amazons::Ai};
///
/// let heaps = "nim".parse::<Builtin>()?.read("2 5")?;
/// let mut chooser = Chooser::new(Ai::Auto, 0);
/// assert!(chooser.is_exact(&heaps.board));
/// let report = chooser.choose(&mut Engine::new(), &heaps, Player::Left, &Budget::default())?;
/// assert_eq!(report.position, "2 2");
/// # Ok::<(), upstar::Error>(())
/// ```
pub struct Chooser {
    /// `None` for the classroom hybrid.
    ai: Option<Ai>,
    strategy: Box<dyn Strategy<State>>,
}

impl Chooser {
    /// Creates a chooser whose random choices are determined by `seed`. In games other than
    /// Amazons, `Ai::Auto` means `Ai::Optimal`.
    pub fn new(ai: Ai, seed: u64) -> Chooser {
        Chooser { ai: Some(ai), strategy: ai.strategy(seed) }
    }

    /// Creates the classroom hybrid. It plays perfectly when the game tree is at most `max_height`
    /// moves high, and otherwise plays as `fallback`. See [`Ai::as_fallback`].
    pub fn hybrid(fallback: Ai, max_height: u32, seed: u64) -> Chooser {
        Chooser { ai: None, strategy: fallback.as_fallback(max_height, seed) }
    }

    fn is_optimal(&self, position: &AnyPosition) -> bool {
        self.ai == Some(Ai::Optimal) || self.ai == Some(Ai::Auto) && position.as_amazons().is_err()
    }

    /// Whether the chooser must finish a proof before it can move in `position`. If not, it can
    /// give its best move so far when its time runs out.
    pub fn is_exact(&self, position: &AnyPosition) -> bool {
        self.ai.is_none() || self.is_optimal(position)
    }

    /// Chooses a move for `player`.
    ///
    /// # Errors
    /// Returns the errors of [`Engine::optimal`] and [`MoveReport::choose`].
    pub fn choose(
        &mut self,
        engine: &mut Engine,
        reading: &Reading<AnyPosition>,
        player: Player,
        budget: &Budget,
    ) -> Result<MoveReport, Error> {
        if self.is_optimal(&reading.board) {
            return engine.optimal(reading, player, budget);
        }
        let report = MoveReport::choose(reading, player, self.strategy.as_mut(), budget)?;
        Ok(MoveReport { step: engine.step(&reading.board, &report.after, player), ..report })
    }
}

/// Whether an Amazons move is legal.
///
/// ```
/// use upstar::{Player, api::moves::Validity};
///
/// let checked = Validity::check(&"x#.".parse()?, "a1-c1/a1", Some(Player::Left), None)?;
/// assert!(!checked.valid && checked.reason.is_some_and(|reason| reason.contains("blocked")));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Validity {
    /// Whether the move is legal.
    pub valid: bool,
    /// If the move is illegal, the reason.
    pub reason: Option<String>,
}

impl Validity {
    /// Checks a move given as text. If `after` is given, the move must also lead to that position.
    ///
    /// # Errors
    /// Returns [`Error::Input`] if the text cannot be read as a move, or if neither the text nor
    /// `player` says who moves.
    pub fn check(
        before: &Position,
        mv: &str,
        player: Option<Player>,
        after: Option<&Position>,
    ) -> Result<Validity, Error> {
        let typed = TypedMove::read(mv, before.rows())?;
        let mover = typed.player.or(player).ok_or_else(|| {
            Error::input("the player to move is not given; add --player left or --player right")
        })?;
        let checked = match player {
            Some(player) if player != mover => {
                Err(format!("the move is {mover}'s, not {player}'s"))
            }
            _ => typed.to_move().and_then(|mv| {
                let checked = match after {
                    Some(after) => mv.check(mover, before, after),
                    None => before.play(mover, mv).map(drop),
                };
                checked.map_err(|illegal| illegal.to_string())
            }),
        };
        Ok(Validity { valid: checked.is_ok(), reason: checked.err() })
    }
}

/// The number of move sequences of a given length, as `upstar perft` prints it.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Perft {
    /// The number of sequences.
    pub nodes: u64,
}
