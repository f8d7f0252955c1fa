use super::{Failure, Options, Status, input, print};
use crate::ai::amazons::Ai;
use crate::api::serve_uci;

/// Speak UCI for Amazons, as Fairy-Stockfish does, to a GUI or a match runner
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'position startpos\\ngo movetime 500\\n' | upstar engine"
)]
pub(super) struct Args {
    /// Who chooses the moves
    #[arg(long, default_value = "auto", ignore_case = true)]
    ai: Ai,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let commands = input::lines(std::io::stdin().lock()).map_while(Result::ok);
    serve_uci(commands, &|text| drop(print(text)), args.ai, options.seed(), &options.budget());
    Ok(Status::Answered)
}
