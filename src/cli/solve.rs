use std::time::Duration;

use super::ask::Positions;
use super::options::EXACT_TIME;
use super::{Failure, Options, Status};
use crate::api::{AnyPosition, SolveRequest};
use crate::error::Error;
use crate::value::Player;

/// Prove who wins, far beyond the reach of values. It takes up to 30 minutes unless --time says
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  upstar solve '.oo.|o..o|....|x..x|.xx.'\n  upstar solve 'x...|...o' --plus -1/2 --plus 'x.|.o'"
)]
pub(super) struct Args {
    #[command(flatten)]
    positions: Positions,
    /// Play the position beside another, beside a value, or beside one of another game, as in 'nim("3 4")'
    #[arg(long, value_name = "POSITION-OR-VALUE", allow_hyphen_values = true)]
    plus: Vec<String>,
    /// Ask only whether this player wins moving first
    #[arg(long, short)]
    player: Option<Player>,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let budget = options.budget().with_time(options.time.unwrap_or(EXACT_TIME));
    let read = |text: &String| args.positions.game.operand(text, &budget);
    let plus: Vec<AnyPosition> = args.plus.iter().map(read).collect::<Result<_, Error>>()?;
    let mut engine = options.engine();
    args.positions.ask(options, Duration::from_secs(30 * 60), |reading, budget| {
        let request = SolveRequest {
            plus: plus.clone(),
            player: args.player,
            ..SolveRequest::new(reading.board.clone())
        };
        engine.solve(&request, budget)
    })
}
