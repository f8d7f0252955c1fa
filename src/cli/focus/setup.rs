//! The options that the Focus commands share.

use std::time::Duration;

use upstar_games::focus::{Position, Rules, Start};
use upstar_play::ai::focus::Algorithm;
use upstar_values::budget::Budget;
use upstar_values::error::Error;

use crate::api::moves::FocusAi;
use crate::cli::ask::{batch, is_blank, show};
use crate::cli::options::EXACT_TIME;
use crate::cli::watch::Watch;
use crate::cli::{Failure, Options, Status, input};
use crate::render::Show;

#[derive(clap::Args, Clone)]
pub(super) struct Setup {
    /// The rules. In course, a group of k pieces moves up to k squares. In classic, it moves
    /// exactly k squares, and reserves are used
    #[arg(long, default_value = "course", value_name = "course|classic")]
    rules: Rules,
    /// When a player's own pieces fall off a stack, put them in a reserve, from which they can be
    /// placed on any square
    #[arg(long)]
    reserves: bool,
    /// The number of players [default: the number in the starting position, or 2]
    #[arg(long, value_parser = clap::value_parser!(u8).range(2..=4))]
    players: Option<u8>,
    /// The starting position: random, symmetric, a position, or a file that holds one [default:
    /// random for course rules, symmetric for classic]
    #[arg(long)]
    start: Option<String>,
    /// The number of captures needed to win, or 0 if captures do not win [default: 8 for course
    /// rules, 0 for classic]
    #[arg(long, value_name = "N")]
    pub(super) captures: Option<u16>,
    /// End the game after N moves, and decide it by counting
    #[arg(long, value_name = "N", default_value_t = Rules::COURSE.max_moves, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    max_moves: u16,
}

impl Setup {
    pub(super) fn rules(&self) -> Rules {
        let mut rules = self.rules;
        rules.reserves |= self.reserves;
        rules.captures = self.captures.unwrap_or(rules.captures);
        rules.max_moves = self.max_moves;
        rules
    }

    fn parse(&self, text: &str, rules: Rules) -> Result<Position, Error> {
        Position::parse(text, rules, self.players.map(usize::from))
    }

    /// Returns a function that gives the starting position for a seed.
    pub(super) fn starts(
        &self,
        rules: Rules,
    ) -> Result<impl Fn(u64) -> Result<Position, Error> + use<>, Error> {
        let players = self.players.map_or(2, usize::from);
        let fixed = match self.start.as_deref().unwrap_or(if rules.exact_distance {
            "symmetric"
        } else {
            "random"
        }) {
            "random" => None,
            "symmetric" => Some(Position::start(rules, players, Start::Symmetric)?),
            text => Some(input::parse(text, |text| self.parse(text, rules))?),
        };
        Ok(move |seed| {
            fixed.map_or_else(|| Position::start(rules, players, Start::Random(seed)), Ok)
        })
    }
}

/// The positions that a command is asked about.
#[derive(clap::Args)]
pub(super) struct Question {
    /// The position. This is the same as --start
    #[arg(conflicts_with_all = ["start", "batch"])]
    position: Option<String>,
    /// Read one position from each line of FILE (`-` for standard input), and answer each
    #[arg(long, value_name = "FILE", conflicts_with = "start")]
    batch: Option<String>,
    #[command(flatten)]
    pub(super) setup: Setup,
}

impl Question {
    pub(super) fn ask<R: Show>(
        &self,
        rules: Rules,
        seed: u64,
        usual_time: Duration,
        options: &Options,
        answer: impl Fn(&Position, &Budget) -> Result<R, Error>,
    ) -> Result<Status, Failure> {
        let watch = Watch::new(options.budget())?;
        let answer = |position: Position| {
            watch.answer(options.time.unwrap_or(usual_time), |budget| answer(&position, budget))
        };
        if let Some(file) = &self.batch {
            return batch(file, options, is_blank, |line| answer(self.setup.parse(line, rules)?));
        }
        let setup = Setup {
            start: self.position.clone().or(self.setup.start.clone()),
            ..self.setup.clone()
        };
        show(&answer(setup.starts(rules)?(seed)?)?, options)
    }
}

#[derive(clap::Args)]
pub(super) struct Thinking {
    /// How many moves the computer looks ahead [default: as many as --time or --nodes allows, or 4
    /// if neither is given]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=40))]
    depth: Option<u32>,
    /// The search algorithm
    #[arg(long, default_value = "alpha-beta", ignore_case = true, value_parser = crate::cli::names::choice::<Algorithm>())]
    pub(super) search: Algorithm,
}

impl Thinking {
    pub(super) fn applied_to(&self, mut ai: FocusAi, options: &Options) -> FocusAi {
        let is_bounded = options.time.is_some() || options.budget().nodes().is_some();
        ai.depth = ai.depth.or(self.depth).or((!is_bounded).then_some(4));
        ai.algorithm = self.search;
        ai
    }

    /// The time limit for a move. The default is long because the depth normally ends the search
    /// first.
    pub(super) fn time(options: &Options) -> Duration {
        options.time.unwrap_or(10 * EXACT_TIME)
    }
}
