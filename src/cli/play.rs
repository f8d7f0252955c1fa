use std::time::Duration;

use upstar_games::Ruleset;
use upstar_games::amazons::{Move, Position, State};
use upstar_play::TurnState;
use upstar_play::ai::Choice;
use upstar_play::ai::amazons::{Ai, is_worth_proving};
use upstar_values::budget::Budget;
use upstar_values::error::Error;
use upstar_values::short::Player;

use super::ask::{Game, InputFormat, Mover, Read, read_position, with_notes};
use super::options::{EXACT_TIME, duration};
use super::table::{Host, Terminal};
use super::watch::Watch;
use super::{Failure, Options, Status, input, play_any};
use crate::api::games::{Entrant, Record, RecordSaver, botzone_opening};
use crate::api::moves::Turn;
use crate::api::positions::RegionKind;
use crate::api::solve::{Convention, SolveRequest};
use crate::api::{AnyPosition, Builtin, Engine};
use crate::render;

/// Play Amazons or any other game in the terminal
///
/// In a game other than Amazons, the computer plays perfectly if it can prove the result within
/// --time. Otherwise it says that its move is a guess.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  upstar play --left auto --right human --time 2s\n  upstar play --ruleset domineering 4x4 --as left\n  upstar play '{1|-1} + nim(3)' --as right --player left"
)]
pub(super) struct Args {
    /// The starting position, or a value or a sum [default: the standard opening of Amazons]
    position: Option<String>,
    #[command(flatten)]
    game: Game,
    /// Use misère play, in which a player who cannot move wins
    #[arg(long)]
    misere: bool,
    /// The side that you play against the computer [default: right]
    #[arg(long = "as", value_name = "SIDE", conflicts_with_all = ["left", "right"])]
    side: Option<Player>,
    /// Who plays Left (x, Black): human, or any player that `upstar match` accepts, such as hard,
    /// hybrid or classroom:COMMAND [default: auto if Right is human, and otherwise human]
    #[arg(long, value_name = "WHO", value_parser = who)]
    left: Option<Who>,
    /// Who plays Right (o, White), which moves first in the standard opening [default: human]
    #[arg(long, value_name = "WHO", value_parser = who, default_value = "human", hide_default_value = true)]
    right: Who,
    #[command(flatten)]
    mover: Mover,
    /// Continue a saved game of Amazons
    #[arg(long, value_name = "RECORD", conflicts_with_all = ["position", "player", "input_format", "impartial", "misere"])]
    load: Option<String>,
    /// Save a game of Amazons to FILE after each move. The format is SGF if the name ends in .sgf,
    /// and otherwise a list of moves
    #[arg(long, value_name = "FILE")]
    save: Option<String>,
    /// How far an external program may exceed --time before it forfeits the game
    #[arg(long, default_value = "5s", value_parser = duration)]
    grace: Duration,
}

/// A computer player, or `None` for a human.
#[derive(Clone)]
struct Who(Option<String>);

/// Checks the name of a built-in player. A program is checked later, when it is seated.
fn who(text: &str) -> Result<Who, Error> {
    if text.eq_ignore_ascii_case("human") {
        return Ok(Who(None));
    }
    if !text.contains(':') {
        Entrant::amazons(text, Duration::ZERO)?;
    }
    Ok(Who(Some(text.parse::<Ai>().map_or(text.to_owned(), |ai| ai.to_string()))))
}

/// Reads the starting position, which is the standard opening by default. Right moves first unless
/// `--player` or the position says otherwise.
pub(super) fn start(
    position: Option<&str>,
    format: &InputFormat,
    mover: &Mover,
) -> Result<State, Error> {
    let reader = format.reader(Builtin::AMAZONS.into(), false);
    let reading = position.map(|text| read_position(reader, text).map(with_notes)).transpose()?;
    amazons_start(reading, mover)
}

fn amazons_start(reading: Option<Read>, mover: &Mover) -> Result<State, Error> {
    let player = mover.player.or(reading.as_ref().and_then(|reading| reading.to_move));
    let position =
        reading.map_or(Ok(Position::opening()), |reading| reading.board.as_amazons().cloned())?;
    Ok(State { position, player: player.unwrap_or(Player::Right) })
}

impl Args {
    /// Who plays Left, and who plays Right.
    fn seats(&self) -> [Who; 2] {
        let opposite = Who(self.right.0.is_none().then(|| Ai::Auto.to_string()));
        match self.side {
            Some(side) => {
                Player::BOTH.map(|player| Who((player != side).then(|| Ai::Auto.to_string())))
            }
            None => [self.left.clone().unwrap_or(opposite), self.right.clone()],
        }
    }

    fn read(&self, argument: &str, options: &Options) -> Result<Read, Error> {
        let budget = options.budget().with_time(EXACT_TIME.max(options.time.unwrap_or_default()));
        let reader = self.game.reader().for_file(argument);
        input::parse(argument, |text| reader.position_or_value(text, &budget)).map(with_notes)
    }
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let reading = args.position.as_deref().map(|text| args.read(text, options)).transpose()?;
    let is_amazons = match &reading {
        Some(reading) => reading.board.as_amazons().is_ok(),
        None => args.game.ruleset == Builtin::AMAZONS && !args.game.impartial,
    };
    if is_amazons && !args.misere {
        play_amazons(reading, args, options)
    } else {
        play_other(reading, args, options)
    }
}

fn play_other(reading: Option<Read>, args: &Args, options: &Options) -> Result<Status, Failure> {
    if args.load.is_some() || args.save.is_some() {
        return Err(Error::input("--load and --save are only for ordinary games of Amazons").into());
    }
    let reading = reading.ok_or_else(|| {
        Error::input(
            "give the position to start from, as in: upstar play --ruleset domineering 4x4",
        )
    })?;
    let seats = args.seats();
    let mut computers = seats.iter().filter_map(|who| who.0.as_ref());
    if let Some(ai) = computers.find(|ai| !matches!(ai.parse(), Ok(Ai::Auto | Ai::Optimal))) {
        let cause = format!("the player {ai} plays only ordinary games of Amazons; use auto");
        return Err(Error::input(cause).into());
    }
    let humans = seats.map(|who| who.0.is_none());
    let usual = if humans == [false, true] { Player::Right } else { Player::Left };
    let first = args.mover.player.or(reading.to_move).unwrap_or(usual);
    let convention = if args.misere { Convention::Misere } else { Convention::Normal };
    play_any::run(Turn::new(reading.board, first, convention)?, humans, options)
}

fn play_amazons(reading: Option<Read>, args: &Args, options: &Options) -> Result<Status, Failure> {
    let seats = args.seats();
    let names: Vec<String> =
        seats.iter().map(|who| who.0.clone().unwrap_or("human".into())).collect();
    let has_bot = names.iter().any(|name| name.starts_with("botzone"));
    let record = match &args.load {
        Some(file) => input::parse_file(file, Record::read_amazons)?,
        None if has_bot && reading.is_none() => Record::new(botzone_opening()),
        None => Record::new(amazons_start(reading, &args.mover)?),
    };
    if has_bot && record.state().position != botzone_opening().position {
        return Err(Error::input("a Botzone bot can play only from Botzone's opening").into());
    }
    let seed = options.seed();
    let mut players = Vec::new();
    let mut programs = [false; 2];
    for (seat, Who(name)) in seats.iter().enumerate() {
        let entrant = name.as_ref().map(|name| Entrant::amazons(name, args.grace)).transpose()?;
        programs[seat] = entrant.as_ref().is_some_and(Entrant::is_program);
        players.push(entrant.map(|entrant| entrant.strategy(seed ^ seat as u64)));
    }
    let budget = options.budget();
    let terminal = Terminal {
        host: Commentator { programs, engine: options.engine(), regions: 1, winner: None },
        players,
        adviser: Ai::Auto.strategy(seed),
        move_time: options.move_time(),
        // The memory is split three ways: between the commentator and either two computer players,
        // or one and the adviser that gives hints.
        watch: Watch::new(budget.clone().with_memory(budget.memory() / 3))?,
        options,
        file: args.save.as_deref(),
        saver: RecordSaver::amazons(&record),
    };
    terminal.run(record, names)
}

/// Announces when the board splits and when the result is proved, without repeating itself.
struct Commentator {
    /// For each seat, whether another program plays in it.
    programs: [bool; 2],
    engine: Engine,
    regions: usize,
    winner: Option<Player>,
}

impl Host<State> for Commentator {
    fn describe(&mut self, record: &Record<State>, budget: &Budget) -> String {
        let State { position, player } = record.state();
        let last = record.moves().last().map_or(Vec::new(), |mv| vec![mv.to, mv.arrow]);
        let mut text = render::amazons_board(position, &last);
        let any = AnyPosition::from(position.clone());

        let regions =
            position.regions().iter().filter(|region| region.kind != RegionKind::Dead).count();
        if regions > std::mem::replace(&mut self.regions, regions)
            && let Ok(split) = self.engine.split(&any, &budget.share(0.5))
        {
            text += &format!(
                "\nThe board has split into {regions} regions with amazons:\n\n{}",
                render::regions(&split)
            );
        }
        if record.state().end().is_none() && is_worth_proving(position) {
            let request = SolveRequest { player: Some(*player), ..SolveRequest::new(any) };
            let wins = self
                .engine
                .solve(&request, budget)
                .ok()
                .and_then(|report| report.left.or(report.right)?.wins);
            let winner = wins.map(|wins| if wins { *player } else { !*player });
            if let Some(winner) =
                winner.filter(|&winner| self.winner.replace(winner) != Some(winner))
            {
                text += &format!("\nProved: with best play from here, {winner} wins.\n");
            }
        }
        text
    }

    fn is_program(&self, seat: usize) -> bool {
        self.programs[seat]
    }

    fn explain(&self, _: &State, choice: &Choice<Move>) -> String {
        render::grounds(choice.method, choice.proved, choice.estimate)
    }
}
