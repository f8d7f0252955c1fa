//! Gradient descent on the network's weights, with the Adam optimizer.
//!
//! The loss has two parts. One is a cross-entropy that makes the network prefer the moves with the
//! shortest proofs. The other is a squared error that makes its output the logarithm of the cost,
//! for the moves that it prefers.

use std::array;

use rand::Rng as _;
use upstar_play::ai::Rng;
use upstar_solver::amazons_crowded::{FEATURES, Model, UNITS};

use super::samples::{Attempt, Sample};

const BATCH_SIZE: usize = 16;
const LEARNING_RATE: f32 = 0.006;
const WEIGHT_DECAY: f32 = 0.01;
/// A move should be chosen with a probability proportional to its cost to the power of minus this.
const SHARPNESS: f32 = 3.0;
/// A losing move should be given at least this many times the usual cost for its size of board.
const LOSS_FACTOR: f32 = 40.0;

type Features = [f32; FEATURES];

fn dot(weights: &[f32], values: &[f32]) -> f32 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

fn add_multiple(sums: &mut [f32], factor: f32, terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

/// The output of the network, and those of its hidden units.
pub(super) fn output(model: &Model, features: &Features) -> (f32, [f32; UNITS]) {
    let units = array::from_fn(|i| (model.biases[i] + dot(&model.hidden[i], features)).max(0.0));
    (model.offset + dot(&model.direct, features) + dot(&model.outputs, &units), units)
}

/// Adds the gradient of one position's loss. `usual` is the usual cost for its size of board.
fn add_gradient(gradient: &mut Model, model: &Model, sample: &Sample, usual: f32) {
    let outputs: Vec<_> = sample.moves.iter().map(|mv| output(model, &mv.features)).collect();
    let lowest = outputs.iter().map(|output| output.0).fold(f32::MAX, f32::min);
    let preference = |output: f32| (SHARPNESS * (lowest - output)).exp();
    let preferences: f32 = outputs.iter().map(|output| preference(output.0)).sum();
    let merit = |cost: Option<f32>| cost.map_or(0.0, |cost| (usual / (cost + 2.0)).powf(SHARPNESS));
    let merits: f32 = sample.moves.iter().map(|mv| merit(mv.cost())).sum();
    // Most of the time of a proof goes into its hard positions, so they count for more.
    let importance = sample.least_cost().map_or(1.0, |least| (least / usual).sqrt());
    for (mv, (output, units)) in sample.moves.iter().zip(outputs) {
        let chance = preference(output) / preferences;
        let error = match mv.attempt {
            Attempt::Won(steps) => output - (steps + 2.0).ln(),
            Attempt::Lost => (output - (LOSS_FACTOR * usual).ln()).min(0.0),
            Attempt::Stopped(steps) => (output - (3.0 * steps).ln()).min(0.0),
        };
        let shortfall = if merits > 0.0 { merit(mv.cost()) / merits - chance } else { 0.0 };
        let slope = importance * (SHARPNESS * shortfall + chance * error);
        gradient.offset += slope;
        add_multiple(&mut gradient.direct, slope, &mv.features);
        add_multiple(&mut gradient.outputs, slope, &units);
        for i in (0..UNITS).filter(|&i| units[i] > 0.0) {
            gradient.biases[i] += slope * model.outputs[i];
            add_multiple(&mut gradient.hidden[i], slope * model.outputs[i], &mv.features);
        }
    }
}

/// Shifts and scales each feature to a mean of 0 and a spread of about 1. Returns the means and the
/// divisors.
fn standardize(samples: &mut [Sample]) -> [Features; 2] {
    let mean = |term: &dyn Fn(&Features) -> f32| {
        let sum: f64 =
            samples.iter().map(|sample| f64::from(term(&sample.moves[0].features))).sum();
        (sum / samples.len().max(1) as f64) as f32
    };
    let means: Features = array::from_fn(|i| mean(&|x| x[i]));
    let spreads: Features = array::from_fn(|i| mean(&|x| (x[i] - means[i]).powi(2)).sqrt() + 0.3);
    for mv in samples.iter_mut().flat_map(|sample| &mut sample.moves) {
        mv.features = array::from_fn(|i| (mv.features[i] - means[i]) / spreads[i]);
    }
    [means, spreads]
}

/// The usual cost of the shortest proof. Large costs count for less than in a plain mean.
fn usual_cost(samples: &[Sample]) -> f32 {
    let roots: Vec<f32> = samples.iter().filter_map(Sample::least_cost).map(f32::sqrt).collect();
    (roots.iter().sum::<f32>() / roots.len().max(1) as f32).powi(2).max(1.0)
}

/// Fits a network to the samples, which must be sorted by size. Each size is drawn equally often.
pub(super) fn fit(mut samples: Vec<Sample>, batches: u32, rng: &mut Rng) -> Model {
    let [means, spreads] = standardize(&mut samples);
    let groups = samples.chunk_by(|a, b| a.size == b.size);
    let groups: Vec<(&[Sample], f32)> = groups.map(|group| (group, usual_cost(group))).collect();
    let mut model = Model::ZERO;
    model.weights().for_each(|weight| *weight = rng.random_range(-0.15..0.15));
    model.offset = 4.0;
    let mut moments = vec![[0.0_f32; 2]; model.weights().count()];
    for batch in (0..batches).filter(|_| !groups.is_empty()) {
        let mut gradient = Model::ZERO;
        for _ in 0..BATCH_SIZE {
            let (group, usual) = groups[rng.random_range(0..groups.len())];
            add_gradient(&mut gradient, &model, &group[rng.random_range(0..group.len())], usual);
        }
        let warm_up = (batch as f32 / 200.0).min(1.0);
        let rate = LEARNING_RATE * warm_up * (1.0 - batch as f32 / batches as f32);
        for ((weight, slope), [mean, square]) in
            model.weights().zip(gradient.weights()).zip(&mut moments)
        {
            *mean = 0.9 * *mean + 0.1 * *slope;
            *square = 0.99 * *square + 0.01 * *slope * *slope;
            *weight -= rate * (*mean / (square.sqrt() + 1e-6) + WEIGHT_DECAY * *weight);
        }
    }
    // Change the weights so that they apply to features that are not standardized.
    let rows = model.hidden.iter_mut().chain([&mut model.direct]);
    for (row, bias) in rows.zip(model.biases.iter_mut().chain([&mut model.offset])) {
        *row = array::from_fn(|i| row[i] / spreads[i]);
        *bias -= dot(row, &means);
    }
    model
}
