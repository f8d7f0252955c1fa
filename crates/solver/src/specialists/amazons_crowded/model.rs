//! A small neural network that predicts the cost of proving that a move wins. It changes the speed
//! of the search, and never its answers. `cargo xtask proof-costs` fits its weights.

use multiversion::multiversion;
use upstar_games::board::{Frame, Word};

use super::board::{Board, Move};
use super::ranking::BATCH;

/// The number of inputs of the network.
pub const FEATURES: usize = 32;
/// The number of hidden units.
pub const UNITS: usize = 16;
/// The number of features that count the squares in a set. They come first.
const COUNTS: usize = 29;

/// The weights of the network. Its output is the natural logarithm of a number of steps. For a move
/// that probably loses, it is far above the usual cost.
#[derive(Clone)]
pub struct Model {
    /// For each hidden unit, the weights of the features.
    pub hidden: [[f32; FEATURES]; UNITS],
    /// The constant that is added to each hidden unit.
    pub biases: [f32; UNITS],
    /// The weight of each hidden unit in the output.
    pub outputs: [f32; UNITS],
    /// The weight of each feature in the output.
    pub direct: [f32; FEATURES],
    /// The constant that is added to the output.
    pub offset: f32,
}

impl Model {
    /// The network whose weights are all zero.
    pub const ZERO: Model = Model {
        hidden: [[0.0; FEATURES]; UNITS],
        biases: [0.0; UNITS],
        outputs: [0.0; UNITS],
        direct: [0.0; FEATURES],
        offset: 0.0,
    };

    /// All the weights, in the order in which `weights.bin` stores them as little-endian floats.
    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let hidden = self.hidden.as_flattened_mut().iter_mut();
        let units = self.biases.iter_mut().chain(&mut self.outputs);
        hidden.chain(units).chain(&mut self.direct).chain([&mut self.offset])
    }

    pub(super) fn built_in() -> Box<Model> {
        let mut model = Box::new(Model::ZERO);
        let (stored, _) = include_bytes!("weights.bin").as_chunks();
        for (weight, &bytes) in model.weights().zip(stored) {
            *weight = f32::from_le_bytes(bytes);
        }
        model
    }
}

/// For k from 1 to 4, the squares with at least k empty neighbours.
#[inline(always)]
fn by_neighbours<W: Word>(frame: Frame, empty: W) -> [W; 4] {
    let mut at_least = [W::EMPTY; 4];
    for by in frame.axes() {
        for shifted in [empty << by, empty >> by] {
            let [one, two, three, four] = at_least;
            at_least =
                [one | shifted, two | one & shifted, three | two & shifted, four | three & shifted];
        }
    }
    at_least
}

/// The empty squares that a queen's move of at most three squares reaches.
#[inline(always)]
fn in_sight<W: Word>(frame: Frame, amazons: W, empty: W) -> W {
    let mut reached = W::EMPTY;
    for by in frame.axes() {
        let mut up = amazons;
        let mut down = amazons;
        for _ in 0..3 {
            up = up << by & empty;
            down = down >> by & empty;
            reached = reached | up | down;
        }
    }
    reached
}

/// The sets whose sizes describe a position. `own` holds the amazons of the player who has moved.
#[inline(always)]
fn counted_sets<W: Word>(frame: Frame, empty: W, own: W, other: W) -> [W; COUNTS] {
    let own_near = frame.around(own) & empty;
    let other_near = frame.around(other) & empty;
    let mut own_first = own_near & !other_near;
    let mut other_first = other_near & !own_near;
    let mut own_zone = own_near | own;
    let mut other_zone = other_near | other;
    let other_within_two = frame.around(other_zone) & empty;
    for _ in 0..4 {
        own_zone = frame.around(own_zone) & (empty | own);
        other_zone = frame.around(other_zone) & (empty | other);
        own_first = own_first | own_zone & !other_zone & empty;
        other_first = other_first | other_zone & !own_zone & empty;
    }
    let own_zone = own_zone & empty;
    let other_zone = other_zone & empty;
    let own_sight = in_sight(frame, own, empty);
    let other_sight = in_sight(frame, other, empty);
    let [one, two, three, four] = by_neighbours(frame, empty);
    [
        empty,
        own_near & !other_near,
        other_near & !own_near,
        own_near & other_near,
        own_zone & !other_zone,
        other_zone & !own_zone,
        own_zone & other_zone,
        own_first,
        other_first,
        own_sight & !other_sight,
        other_sight & !own_sight,
        own_sight & other_sight,
        own & one,
        own & two,
        own & three,
        own & four,
        other & one,
        other & two,
        other & three,
        other & four,
        other_zone & !one,
        other_zone & two,
        other_zone & three,
        own & frame.around(other_zone),
        own & frame.around(empty & !other_zone),
        other & frame.around(empty & !own_zone),
        own & one & !frame.around(other),
        other & one & !frame.around(own),
        other_within_two,
    ]
}

#[inline(always)]
fn features_in<W: Word>(board: &Board, moves: &[Move; BATCH]) -> [[f32; BATCH]; FEATURES] {
    let mut sets = [[W::EMPTY; BATCH]; COUNTS];
    for (lane, mv) in moves.iter().enumerate() {
        let [from, to, arrow] = mv.squares::<W>();
        let empty = W::from_low(board.empty) ^ from ^ to ^ arrow;
        let own = W::from_low(board.own) ^ from ^ to;
        let counted = counted_sets(board.frame, empty, own, W::from_low(board.other));
        for (sets, set) in sets.iter_mut().zip(counted) {
            sets[lane] = set;
        }
    }
    let mut features = [[0.0; BATCH]; FEATURES];
    for (features, sets) in features.iter_mut().zip(&sets) {
        for (feature, set) in features.iter_mut().zip(sets) {
            *feature = set.count() as i32 as f32;
        }
    }
    // If all the squares get filled, parity decides who moves last.
    let shared = features[6];
    features[COUNTS] = [((board.size() as i32 - 1 + board.spare) & 1) as f32; BATCH];
    features[COUNTS + 1] = shared.map(|count| (count as i32 & 1) as f32);
    features[COUNTS + 2] = [board.spare as f32; BATCH];
    features
}

/// The features of the positions after several moves.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"), attrs(inline(never)))]
pub(super) fn features(board: &Board, moves: &[Move; BATCH]) -> [[f32; BATCH]; FEATURES] {
    if board.is_narrow() {
        features_in::<u32>(board, moves)
    } else {
        features_in::<u64>(board, moves)
    }
}

impl Board {
    /// The inputs of the network for the move that leads to `option`.
    pub fn features_of(&self, option: &Board) -> [f32; FEATURES] {
        features(self, &[self.move_to(option); BATCH]).map(|lanes| lanes[0])
    }
}

#[inline(always)]
fn add_multiple(sums: &mut [f32; BATCH], weight: f32, terms: &[f32; BATCH]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += weight * term;
    }
}

/// The output of the network for several positions.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"), attrs(inline(never)))]
pub(super) fn log_costs(model: &Model, features: &[[f32; BATCH]; FEATURES]) -> [f32; BATCH] {
    // This many sums fit in the vector registers at once.
    const GROUP: usize = 8;
    let mut costs = [model.offset; BATCH];
    for (&weight, feature) in model.direct.iter().zip(features) {
        add_multiple(&mut costs, weight, feature);
    }
    for first in (0..UNITS).step_by(GROUP) {
        let mut sums: [_; GROUP] = std::array::from_fn(|unit| [model.biases[first + unit]; BATCH]);
        for (i, feature) in features.iter().enumerate() {
            for (unit, sums) in sums.iter_mut().enumerate() {
                add_multiple(sums, model.hidden[first + unit][i], feature);
            }
        }
        for (unit, sums) in sums.iter().enumerate() {
            let active = sums.map(|sum| if sum > 0.0 { sum } else { 0.0 });
            add_multiple(&mut costs, model.outputs[first + unit], &active);
        }
    }
    costs
}
