use std::time::Duration;

use super::ask::{Positions, operand};
use super::options::EXACT_TIME;
use super::{Failure, Options, Status};
use crate::error::Error;
use crate::exact::Solver;
use crate::report::Operand;
use crate::value::Player;

/// Prove who wins, far beyond the reach of values. It takes up to 30 minutes unless --time says
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  upstar solve '.oo.|o..o|....|x..x|.xx.'\n  upstar solve 'x...|...o' --plus -1/2 --plus 'x.|.o'"
)]
pub(super) struct Args {
    #[command(flatten)]
    positions: Positions,
    /// Play the position beside another, or beside a value
    #[arg(long, value_name = "POSITION-OR-VALUE", allow_hyphen_values = true)]
    plus: Vec<String>,
    /// Ask only whether this player wins moving first
    #[arg(long, short)]
    player: Option<Player>,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let budget = options.budget().with_time(options.time.unwrap_or(EXACT_TIME));
    let read = |text: &String| operand(text, args.positions.ruleset, &budget);
    let plus: Vec<Operand> = args.plus.iter().map(read).collect::<Result<_, Error>>()?;
    let players = args.player.map_or(Player::BOTH.to_vec(), |player| vec![player]);
    let mut solver = Solver::new();
    args.positions.ask(options, Duration::from_secs(30 * 60), |reading, budget| {
        reading.board.solve(&plus, &players, &mut solver, budget, options.style())
    })
}
