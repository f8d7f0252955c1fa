//! Measures the cost of proving each of the best moves in random crowded positions.

use rand::Rng as _;
use rand::seq::SliceRandom as _;
use upstar_games::amazons::{Amazons, Position};
use upstar_games::board::Frame;
use upstar_play::ai::Rng;
use upstar_solver::amazons_crowded::{Board, FEATURES, Prover};
use upstar_values::budget::{Budget, Meter};
use upstar_values::error::{Error, Limit};
use upstar_values::short::Player;

/// The rows and columns of the boards.
const SHAPES: [[usize; 2]; 7] = [[4, 6], [6, 4], [5, 5], [4, 7], [7, 4], [5, 6], [3, 8]];
/// The numbers of empty squares in the measured positions, and their shares of the steps.
const SIZES: [(u32, f64); 7] =
    [(7, 0.1), (8, 0.15), (9, 0.6), (10, 0.7), (11, 2.0), (12, 2.0), (13, 4.0)];
/// The number of moves with the best quick scores that are measured. Two others are added.
const BEST_MOVES: usize = 12;
/// The step limit for one proof.
const MAX_STEPS: u64 = 300_000;

/// How the attempt to prove one move ended.
#[derive(Clone, Copy)]
pub(super) enum Attempt {
    /// The move wins, and the proof took this many steps.
    Won(f32),
    Lost,
    /// The attempt was stopped after this many steps.
    Stopped(f32),
}

#[derive(Clone)]
pub(super) struct MeasuredMove {
    pub(super) features: [f32; FEATURES],
    pub(super) attempt: Attempt,
}

impl MeasuredMove {
    pub(super) fn cost(&self) -> Option<f32> {
        if let Attempt::Won(steps) = self.attempt { Some(steps) } else { None }
    }
}

/// The moves of one position.
#[derive(Clone)]
pub(super) struct Sample {
    /// The number of empty squares.
    pub(super) size: u32,
    pub(super) moves: Vec<MeasuredMove>,
}

impl Sample {
    /// The cost of the shortest proof, if any move was proved to win.
    pub(super) fn least_cost(&self) -> Option<f32> {
        self.moves.iter().filter_map(MeasuredMove::cost).min_by(f32::total_cmp)
    }
}

/// An opening, or a board with three or four amazons each on random squares.
fn start(rng: &mut Rng) -> Result<Amazons<u64>, Error> {
    let [rows, columns] = SHAPES[rng.random_range(0..SHAPES.len())];
    let position = if rows > 3 && rng.random_ratio(2, 3) {
        Position::opening_of(rows, columns)?
    } else {
        let mut cells = ['x', 'o'].repeat(rng.random_range(3..=4));
        cells.resize(rows * columns, '.');
        cells.shuffle(rng);
        cells.chunks(columns).map(String::from_iter).collect::<Vec<_>>().join("|").parse()?
    };
    Ok(Amazons(position.inner().0.resized()))
}

/// Plays moves like those in a proof until `size` squares are empty. The player who is then to move
/// makes good moves, and the opponent makes any move.
fn play_to(size: u32, mut board: Board, prover: &mut Prover, rng: &mut Rng) -> Option<Board> {
    while board.size() > size {
        let options = prover.ranked_options(&board);
        let choices = match (board.size() - size) % 2 {
            0 => options.len().min(3),
            _ if rng.random() => options.len().div_ceil(4),
            _ => options.len(),
        };
        board = *options.get(rng.random_range(0..choices.max(1)))?;
    }
    Some(board)
}

fn measure_moves(board: &Board, prover: &mut Prover, meter: &mut Meter, rng: &mut Rng) -> Sample {
    let mut sample = Sample { size: board.size(), moves: Vec::new() };
    let options = prover.ranked_options(board);
    for (i, option) in options.iter().enumerate() {
        let least = sample.least_cost();
        if i >= BEST_MOVES / 2 && least.is_none() {
            break;
        } else if i >= BEST_MOVES && rng.random_range(0..options.len()) >= 2 {
            continue;
        }
        let limit = least.map_or(MAX_STEPS, |least| MAX_STEPS.min(3 * least as u64 + 8));
        let start = meter.steps();
        let outer = meter.cap_steps(limit);
        let result = prover.wins(option, meter);
        let steps = (meter.steps() - start) as f32;
        _ = meter.lift_cap(outer);
        let attempt = match result {
            Ok(false) => Attempt::Won(steps),
            Ok(true) => Attempt::Lost,
            Err(_) => Attempt::Stopped(steps),
        };
        sample.moves.push(MeasuredMove { features: board.features_of(option), attempt });
    }
    sample
}

/// Measures positions until about `steps` steps are spent.
pub(super) fn measure(steps: u64, rng: &mut Rng) -> Result<Vec<Sample>, Error> {
    // The prover gets no memory for a table, so that one proof cannot help the next.
    let mut meter = Meter::new(&Budget::default().with_memory(0));
    let mut provers = [3, 4, 5, 6, 7, 8].map(|columns| Prover::new(Frame::with_columns(columns)));
    let mut samples = Vec::new();
    let total: f64 = SIZES.iter().map(|(_, share)| share).sum();
    for (size, share) in SIZES {
        let end = meter.steps() + (steps as f64 * share / total) as u64;
        while meter.steps() < end {
            let amazons = start(rng)?;
            let prover =
                provers.get_mut(amazons.0.frame.stride() as usize - 4).ok_or(Limit::Board)?;
            let mover = Player::BOTH[rng.random_range(0..2)];
            let spare = if rng.random_ratio(1, 5) { rng.random_range(-2..=2) } else { 0 };
            let board = play_to(size, Board::new(&amazons, mover, spare), prover, rng);
            // Playing the moves takes about as long as this many steps.
            meter.spend(100)?;
            if let Some(board) = board.filter(|board| prover.known_result(board).is_none()) {
                samples.push(measure_moves(&board, prover, &mut meter, rng));
            }
        }
    }
    samples.retain(|sample| !sample.moves.is_empty());
    Ok(samples)
}
