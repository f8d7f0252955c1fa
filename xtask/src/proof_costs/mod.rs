//! Fits the network that predicts the cost of proofs on crowded Amazons boards.

mod fit;
mod samples;

use std::path::PathBuf;

use upstar_formats::files::{check_replaceable, write_file};
use upstar_play::ai::seeded;
use upstar_solver::amazons_crowded::Model;
use upstar_values::error::Error;

/// Fit the network that chooses moves in proofs on crowded Amazons boards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask proof-costs --steps 400000000 -o weights.bin")]
pub struct Args {
    /// The number of search steps to spend on measuring proofs
    #[arg(long, default_value_t = 400_000_000)]
    steps: u64,
    /// The number of batches of gradient descent
    #[arg(long, default_value_t = 25_000)]
    batches: u32,
    /// The seed for all random choices
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// The file for the weights
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

/// Measures proofs with the weights that are built in, and fits new weights to them.
pub fn run(args: &Args) -> Result<(), Error> {
    let bytes =
        |mut model: Model| model.weights().flat_map(|w| w.to_le_bytes()).collect::<Vec<_>>();
    let length = bytes(Model::ZERO).len() as u64;
    check_replaceable(&args.output, "a file of weights", |_, found| found == length)?;
    let mut rng = seeded(args.seed.into());
    let samples = samples::measure(args.steps, &mut rng)?;
    eprintln!("{} positions", samples.len());
    write_file(&args.output, &bytes(fit::fit(samples, args.batches, &mut rng)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fitting_lowers_the_cost_of_the_chosen_moves() {
        let samples = samples::measure(1_000_000, &mut seeded(1)).unwrap();
        // The number of positions in which the model chooses a winning move with a short proof.
        let good_choices = |batches| {
            let model = fit::fit(samples.clone(), batches, &mut seeded(2));
            let is_good = |sample: &&samples::Sample| {
                let output = |mv: &&samples::MeasuredMove| fit::output(&model, &mv.features).0;
                let chosen = sample.moves.iter().min_by(|a, b| output(a).total_cmp(&output(b)));
                let cost = chosen.unwrap().cost();
                cost.zip(sample.least_cost()).is_some_and(|(cost, least)| cost <= 1.5 * least)
            };
            samples.iter().filter(is_good).count()
        };
        assert!(good_choices(300) > good_choices(0) * 5 / 4);
    }
}
