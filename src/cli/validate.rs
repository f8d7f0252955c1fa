use super::ask::{Mover, Positions, with_notes};
use super::options::EXACT_TIME;
use super::{Failure, Options, Status, input};
use crate::error::Error;
use crate::report::Validity;
use crate::rules::Notated;
use crate::rules::amazons::{Claim, Position};
use crate::value::Player;

/// Check an Amazons move: print 1 if it is legal, or else 0 and the reason, with exit status 1
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar validate 'x#.o|...#' --move '1 0 0 1 1 0 2'")]
pub(super) struct Args {
    #[command(flatten)]
    positions: Positions,
    #[command(flatten)]
    mover: Mover,
    /// Row and column of from, to and arrow, perhaps after the player; or as in d1-d7/g7
    #[arg(long = "move", value_name = "MOVE", allow_hyphen_values = true)]
    claim: String,
    /// The position that the move should leave
    #[arg(long, value_name = "POSITION")]
    after: Option<String>,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let read = |text: &String| input::parse(text, Position::read).map(with_notes);
    let after = args.after.as_ref().map(read).transpose()?.map(|reading| reading.board);
    let mut verdict = Status::Answered;
    let status = args.positions.ask(options, EXACT_TIME, |reading, _| {
        let before = reading.board.as_amazons()?;
        let claim = Claim::read(&args.claim, before.rows())?;
        let player = claim.player.map_or_else(|| args.mover.of(reading), Ok::<Player, Error>)?;
        let checked = match args.mover.player {
            Some(mover) if mover != player => Err(format!("the move is {player}'s, not {mover}'s")),
            _ => claim.to_move().and_then(|mv| {
                let checked = match &after {
                    Some(after) => mv.check(player, before, after),
                    None => before.play(player, mv).map(drop),
                };
                checked.map_err(|illegal| illegal.to_string())
            }),
        };
        if checked.is_err() {
            verdict = Status::Illegal;
        }
        Ok(Validity { valid: checked.is_ok(), reason: checked.err() })
    })?;
    Ok(status.max(verdict))
}
