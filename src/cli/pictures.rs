//! `thermograph`, `tree` and `draw`.

use super::ask::{operand, with_notes};
use super::options::EXACT_TIME;
use super::watch::Watch;
use super::{Failure, Options, Status, input, print, print_json, write_file};
use crate::error::{Error, quote};
use crate::exact::Evaluator;
use crate::render::picture::{self, Curve, Medium};
use crate::report::{Operand, Rules, Style, ThermographReport, canonical_graph};

#[derive(clap::Args)]
struct Output {
    /// The game that positions are of
    #[arg(long, default_value = "amazons", ignore_case = true)]
    ruleset: Rules,
    /// Write to a file
    #[arg(long, short, value_name = "FILE")]
    output: Option<String>,
}

impl Output {
    fn medium(&self) -> Result<Option<Medium>, Error> {
        let medium =
            |file: &String| match file.rsplit('.').next().unwrap_or("").to_lowercase().as_str() {
                "svg" => Ok(Medium::Svg),
                "tex" | "tikz" => Ok(Medium::Tikz),
                _ => Err(Error::input(format!("{} must end in .svg or .tex", quote(file)))),
            };
        self.output.as_ref().map(medium).transpose()
    }

    /// To the file, or else to standard output, as the JSON field `kind` if that is asked for.
    fn deliver(&self, kind: &str, text: &str, options: &Options) -> Result<Status, Failure> {
        match &self.output {
            Some(file) => write_file(file, text)?,
            None if options.json => print_json(&serde_json::json!({ kind: text }))?,
            None => print(text.trim_end())?,
        }
        Ok(Status::Answered)
    }
}

/// Draw the thermographs of values or positions, in the terminal or as SVG or TikZ
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar thermograph '{3||2|1}' 'x...|....|...o' -o plot.svg")]
pub(super) struct Thermograph {
    /// Up to 12. One that starts with `-` goes after `--`, unless it is a number
    #[arg(required = true, num_args = 1..=12, value_name = "VALUE-OR-POSITION", allow_negative_numbers = true)]
    games: Vec<String>,
    #[command(flatten)]
    output: Output,
}

pub(super) fn thermograph(args: &Thermograph, options: &Options) -> Result<Status, Failure> {
    let (medium, style) = (args.output.medium()?, options.style());
    let (watch, mut evaluator) = (Watch::new(options.budget())?, Evaluator::new());
    let mut curves = Vec::new();
    for argument in &args.games {
        let (value, thermograph) = watch.answer(options.time.unwrap_or(EXACT_TIME), |budget| {
            let value =
                operand(argument, args.output.ruleset, budget)?.value(&mut evaluator, budget)?;
            Ok(value.thermograph(budget).map(|thermograph| (value, thermograph))?)
        })?;
        if options.json {
            print_json(&ThermographReport::new(style.value(&value)?, &thermograph))?;
        }
        let style =
            Style { notation: medium.map_or(style.notation, Medium::notation), whole: false };
        curves.push(Curve { name: style.brief(&value.forms, value.root), thermograph });
    }
    match medium {
        Some(medium) => {
            args.output.deliver("picture", &picture::thermographs(&curves, medium), options)
        }
        None if options.json => Ok(Status::Answered),
        None => args.output.deliver("picture", &picture::thermographs_as_text(&curves), options),
    }
}

/// Export the game graph of a position, or the canonical form of a value, as Graphviz DOT
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar tree 'x.|.#|.o' | dot -Tsvg > tree.svg")]
pub(super) struct Tree {
    #[arg(value_name = "VALUE-OR-POSITION", allow_hyphen_values = true)]
    game: String,
    /// For a position, the canonical form of its value
    #[arg(long)]
    canonical: bool,
    #[command(flatten)]
    output: Output,
}

pub(super) fn tree(args: &Tree, options: &Options) -> Result<Status, Failure> {
    let (mut evaluator, style) = (Evaluator::new(), options.style());
    let graph =
        Watch::new(options.budget())?.answer(options.time.unwrap_or(EXACT_TIME), |budget| {
            Ok(match operand(&args.game, args.output.ruleset, budget)? {
                Operand::Position(position) if !args.canonical => {
                    evaluator.job(budget, |evaluator| position.graph(evaluator, style))?
                }
                operand => canonical_graph(&operand.value(&mut evaluator, budget)?, style)?,
            })
        })?;
    args.output.deliver("dot", &picture::dot(&graph), options)
}

/// Draw a board as SVG, or as TikZ to a file that ends in .tex
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar draw 'x.|.#|.o' -o board.tex")]
pub(super) struct Draw {
    /// A file, `-` for standard input, or the position itself
    position: String,
    #[command(flatten)]
    output: Output,
}

pub(super) fn draw(args: &Draw, options: &Options) -> Result<Status, Failure> {
    let reading = with_notes(input::parse(&args.position, |text| args.output.ruleset.read(text))?);
    let grid = reading
        .board
        .board()
        .ok_or_else(|| Error::input("only a position on a grid can be drawn"))?;
    args.output.deliver(
        "svg",
        &picture::board(&grid, args.output.medium()?.unwrap_or(Medium::Svg)),
        options,
    )
}
