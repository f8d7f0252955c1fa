//! The search for boards with many empty squares. It tries the move with the lowest estimated cost,
//! and turns to another move if the proof takes far longer than the estimate.

use upstar_games::Ruleset;
use upstar_games::amazons::Amazons;
use upstar_values::budget::Metered;
use upstar_values::error::Limit;
use upstar_values::short::Game;
use upstar_values::short::Player::{Left, Right};

use super::board::{Board, Move};
use super::is_one_fight;
use super::lookahead::lookahead_steps;
use super::ranking::BATCH;
use crate::cache::{Key, Question, ShortForm};
use crate::search::Search;
use crate::searchable::Searchable;
use crate::table_key::Packed;

/// This search takes every board with at least this many empty squares. Its results go into the
/// cache that threads share and that checkpoints store.
pub(super) const LARGE_SIZE: u32 = 13;
/// It also takes the first few plies of a smaller problem, so that such a problem can be divided
/// and resumed too.
const FIRST_PLIES: u32 = 4;
/// The fewest empty squares that it takes in those plies.
const MIN_SIZE: u32 = 9;
/// A problem with fewer empty squares than this is too quick to be worth dividing.
pub(super) const MIN_ROOT_SIZE: u32 = 10;
/// Each depth of lookahead may take this share of the estimated cost of the proof.
const LOOKAHEAD_SHARE: f32 = 1.0 / 12.0;
/// A rough speed of the search, which is used only to fit its work to a time limit.
const STEPS_PER_SECOND: f32 = 4e6;
/// The most moves that get a lookahead at one depth.
const MAX_COMPARED: usize = 24;
/// A move is given this many times its estimated cost, before the search turns to another.
const PATIENCE: f32 = 8.0;

/// Once this many of the best moves are refuted, the position is expected to be lost.
const MAX_REFUTED: usize = 2;

/// The likely result for the player to move.
#[derive(Clone, Copy, PartialEq)]
enum Expected {
    /// One move is enough, so it pays to look for the cheapest.
    Win,
    /// Every move must be refuted, so their order matters little.
    Loss,
}

/// Where a position is in the search.
#[derive(Clone, Copy)]
pub(super) struct Place {
    expected: Expected,
    /// The number of moves since the search began.
    ply: u32,
}

impl Place {
    pub(super) const ROOT: Place = Place { expected: Expected::Win, ply: 0 };

    fn next(self, expected: Expected) -> Place {
        Place { expected, ply: self.ply + 1 }
    }
}

/// A move that has not been refuted.
struct Candidate {
    mv: Move,
    /// The estimated steps needed to prove that it wins.
    cost: f32,
}

fn sort(candidates: &mut [Candidate]) {
    candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
}

/// The question about a board that the general search would put in its cache.
fn question(board: &Board) -> Question<Packed<u64, 2>> {
    let (normal, negated) = board.amazons().normal_form();
    Question {
        key: Key { position: normal.key(), form: ShortForm(0) },
        number: 64 * board.spare as i16,
        mover: if negated { Right } else { Left },
    }
}

impl Search<'_> {
    /// The steps that roughly fit in the time that is left.
    fn steps_in_time(&self) -> f32 {
        let time = self.algebra.meter.budget().time_left();
        time.map_or(f32::MAX, |time| time.as_secs_f32() * STEPS_PER_SECOND)
    }

    /// The smallest number of empty squares that this search takes at `place`.
    fn min_size(&self, place: Place) -> u32 {
        let usual = if place.ply < FIRST_PLIES { MIN_SIZE } else { LARGE_SIZE };
        if self.tables.journal.is_none() {
            return usual;
        }
        // A short run must store results that are small enough to finish within it. Each empty
        // square makes a hard board about four times as expensive.
        let nodes = self.algebra.meter.budget().nodes().map_or(f32::MAX, |nodes| nodes as f32);
        usual.min(nodes.min(self.steps_in_time()).max(1.0).log(4.0) as u32 + 1)
    }

    /// Whether the player to move wins, if that is known without a search. The shared cache is
    /// read only for boards of at least `min_size` empty squares.
    pub(super) fn known_crowded_result(
        &mut self,
        board: &Board,
        min_size: u32,
    ) -> Result<Option<bool>, Limit> {
        let known = self.prover(board)?.0.known_result(board);
        if known.is_some() || board.size() < min_size {
            return Ok(known);
        }
        Ok(self.tables::<Amazons<u64>>().0.large_cache.get(&question(board)))
    }

    /// Whether the player to move wins.
    pub(super) fn crowded_wins(&mut self, board: &Board, place: Place) -> Result<bool, Limit> {
        if board.size() < self.min_size(place) {
            let (prover, meter) = self.prover(board)?;
            return prover.wins(board, meter);
        }
        self.algebra.meter.tick()?;
        if let Some(wins) = self.known_crowded_result(board, 0)? {
            return Ok(wins);
        }
        let start = self.algebra.meter.steps();
        let wins = self.descend(|this| {
            if board.size() >= LARGE_SIZE && !is_one_fight(&board.amazons()) {
                return this.wins(&board.amazons(), Game::integer(board.spare.into()), Left);
            } else if this.wins_by_cheapest_move(board, place)? {
                return Ok(true);
            }
            let Some(option) = board.after_spare_move() else { return Ok(false) };
            Ok(!this.crowded_wins(&option, place.next(Expected::Win))?)
        })?;
        self.has_progressed = true;
        let (tables, meter) = self.tables::<Amazons<u64>>();
        tables.large_cache.insert(question(board), wins, meter.steps() - start, meter)?;
        Ok(wins)
    }

    /// All the moves on the board, with their estimated costs.
    fn candidates(&mut self, board: &Board) -> Result<Vec<Candidate>, Limit> {
        let (prover, meter) = self.prover(board)?;
        let moves = prover.scored_moves(board).to_vec();
        meter.spend(moves.len() as u64 / 4)?;
        let mut candidates = Vec::new();
        for moves in moves.chunks(BATCH) {
            let batch = std::array::from_fn(|i| moves[i.min(moves.len() - 1)]);
            let costs = prover.log_costs(board, &batch).map(|log| log.clamp(0.0, 40.0).exp());
            candidates.extend(moves.iter().zip(costs).map(|(&mv, cost)| Candidate { mv, cost }));
        }
        // The network tends to trust sharp moves that a single reply refutes. Favouring a good
        // quick score corrects this.
        let best = moves.iter().max().map_or(0, |mv| mv.score());
        let penalty = |mv: Move| ((best - mv.score()).min(320) as f32 / 150.0).exp();
        candidates.iter_mut().for_each(|candidate| candidate.cost *= penalty(candidate.mv));
        sort(&mut candidates);
        Ok(candidates)
    }

    /// Improves the estimates of the best moves, by as deep a lookahead as their cost justifies.
    fn refine(&mut self, board: &Board, candidates: &mut [Candidate]) -> Result<(), Limit> {
        // If every move loses, the estimates are far above the real cost of the position.
        let usual_cost = 3_f32.powi(board.size() as i32 - 2);
        // A lookahead proves nothing, so it must leave most of a short budget to the search.
        let steps_left = self.algebra.meter.steps_left() as f32;
        let most = usual_cost.min(steps_left).min(self.steps_in_time());
        for depth in 0.. {
            let allowed = candidates.first().map_or(0.0, |best| best.cost.min(most));
            let count = (LOOKAHEAD_SHARE * allowed / lookahead_steps(depth)) as usize;
            let (compared, others) =
                candidates.split_at_mut(count.min(MAX_COMPARED).min(candidates.len()));
            if compared.len() < 2 {
                break;
            }
            let mut log_change = 0.0;
            for candidate in &mut *compared {
                let sampled = self.loss_cost(&board.after(candidate.mv), depth)?;
                let change = (sampled / candidate.cost).sqrt();
                candidate.cost *= change;
                log_change += change.ln().min(3.0);
            }
            // The other estimates probably had the same bias.
            let change = (log_change / compared.len() as f32).max(0.0).exp();
            others.iter_mut().for_each(|candidate| candidate.cost *= change);
            sort(candidates);
        }
        Ok(())
    }

    /// Whether the player wins by a move on the board.
    fn wins_by_cheapest_move(&mut self, board: &Board, place: Place) -> Result<bool, Limit> {
        let mut candidates = self.candidates(board)?;
        let total = candidates.len();
        let min_size = self.min_size(place.next(Expected::Loss));
        for candidate in candidates.iter().take(MAX_COMPARED) {
            if self.known_crowded_result(&board.after(candidate.mv), min_size)? == Some(false) {
                return Ok(true);
            }
        }
        if place.expected == Expected::Win {
            self.refine(board, &mut candidates)?;
        }
        while !candidates.is_empty() {
            // In a position that seems won, all threads help with the best move. In one that seems
            // lost, each thread takes a move of its own while any is free.
            let seems_lost =
                place.expected == Expected::Loss || total - candidates.len() >= MAX_REFUTED;
            let free = candidates.iter().enumerate().find_map(|(i, candidate)| {
                // Mirror images have equal estimates, so they must count as the same task.
                let option = board.after(candidate.mv);
                let (normal, negated) = option.amazons().normal_form();
                Some((i, self.reserve(&normal, (option.spare, negated), !seems_lost)?))
            });
            let (i, _reservation) = free.unwrap_or((0, None));
            let Candidate { mv, cost } = candidates[i];
            // The work on a small board is not stored, so it would be lost if a move were put aside.
            let steps = candidates
                .get(i + 1)
                .filter(|_| board.size() >= LARGE_SIZE)
                .map_or(u64::MAX, |next| (PATIENCE * next.cost.min(2.0 * cost)) as u64);
            let steps = steps.saturating_add(100);
            let next = place.next(if seems_lost { Expected::Win } else { Expected::Loss });
            match self.attempt(steps, |this| this.crowded_wins(&board.after(mv), next))? {
                Some(false) => {
                    self.prover(board)?.0.record_killer(board, mv);
                    return Ok(true);
                }
                Some(true) => _ = candidates.remove(i),
                None => {
                    candidates[i].cost += steps as f32;
                    sort(&mut candidates);
                }
            }
        }
        Ok(false)
    }
}
