//! `thermograph`, `tree` and `draw`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use upstar_formats::files::{check_replaceable, write_file_with};
use upstar_values::error::{Error, quote};

use super::ask::{Game, read_position, with_notes};
use super::options::EXACT_TIME;
use super::watch::Watch;
use super::{Failure, Options, Status, print, print_json};
use crate::api::moves::MarkedBoard;
use crate::api::values::{ThermographReport, TreeRequest};
use crate::render::{self, Curve, Medium};

#[derive(clap::Args)]
struct Output {
    #[command(flatten)]
    game: Game,
    /// Write to FILE instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Chooses a picture's format from the file's extension. It fails if the file cannot be written, or
/// if it already holds something other than a picture by Upstar.
pub(super) fn medium_of(file: &Path) -> Result<Medium, Error> {
    let medium = match file.extension().map(|text| text.to_string_lossy().to_lowercase()).as_deref()
    {
        Some("svg") => Medium::Svg,
        Some("tex" | "tikz") => Medium::Tikz,
        _ => {
            return Err(Error::input(format!(
                "the file name {} must end in .svg or .tex",
                quote(&file.to_string_lossy())
            )));
        }
    };
    check_replaceable(file, "a picture by Upstar", |start, _| is_our_picture(start))?;
    Ok(medium)
}

fn is_our_picture(start: &str) -> bool {
    let first_line = start.lines().next().unwrap_or_default();
    first_line.starts_with("% Needs \\usepackage{") && start.contains("\\begin{tikzpicture}[x=1pt")
        || first_line.starts_with("<svg ")
            && first_line.contains(r#"font-family="serif" font-size="10""#)
}

fn is_our_game_graph(start: &str) -> bool {
    start.starts_with("digraph {") && start.contains("shape=box style=rounded fontname=monospace")
}

impl Output {
    fn extension(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_string_lossy().to_lowercase())
    }

    fn refusal(&self, cause: &str) -> Error {
        Error::input(format!(
            "{} {cause}",
            quote(&self.output.clone().unwrap_or_default().to_string_lossy())
        ))
    }

    fn medium(&self) -> Result<Option<Medium>, Error> {
        self.output.as_deref().map(medium_of).transpose()
    }

    /// Writes the picture to the output file, or else to standard output. With `--json`, standard
    /// output gets an object whose field `kind` holds the picture. The text is streamed, so a large
    /// picture is never copied.
    fn deliver(
        &self,
        kind: &str,
        picture: &dyn Display,
        options: &Options,
    ) -> Result<Status, Failure> {
        let write = |out: &mut dyn Write, is_json: bool| {
            let mut out = BufWriter::new(out);
            if is_json {
                serde_json::to_writer(
                    &mut out,
                    &BTreeMap::from([(kind, format_args!("{picture}"))]),
                )?;
                writeln!(out)?;
            } else {
                write!(out, "{picture}")?;
            }
            out.flush()
        };
        match &self.output {
            Some(file) => write_file_with(file, &mut |file| write(file, false))?,
            None => write(&mut io::stdout(), options.json)?,
        }
        Ok(Status::Answered)
    }
}

/// Draw the thermographs of values or positions, in the terminal or as SVG or TikZ
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar thermograph '{3||2|1}' 'x...|....|...o' -o plot.svg")]
pub(super) struct Thermograph {
    /// Up to 12 values or positions
    #[arg(required = true, num_args = 1..=12, value_name = "VALUE-OR-POSITION")]
    games: Vec<String>,
    /// Start the plot at temperature -1, so that it also shows the walls of numbers and
    /// infinitesimals
    #[arg(long)]
    below_zero: bool,
    #[command(flatten)]
    output: Output,
}

pub(super) fn thermograph(args: &Thermograph, options: &Options) -> Result<Status, Failure> {
    let medium = args.output.medium()?;
    let style = options.style();
    let watch = Watch::new(options.budget())?;
    let mut engine = options.engine();
    let mut curves = Vec::new();
    for argument in &args.games {
        let curve = watch.answer(options.time.unwrap_or(EXACT_TIME), |budget| {
            let value =
                engine.canonical_form(&args.output.game.operand(argument, budget)?, budget)?;
            Ok(if args.below_zero { Curve::below_zero } else { Curve::new }(value, budget)?)
        })?;
        if options.json {
            print_json(&ThermographReport::new(style.write(&curve.value)?, &curve.thermograph))?;
        }
        curves.push(curve);
    }
    match medium {
        Some(medium) => {
            args.output.deliver("picture", &render::thermographs(&curves, medium), options)
        }
        None if options.json => Ok(Status::Answered),
        None => {
            print(render::thermographs_as_text(&curves, style.notation).trim_end())?;
            Ok(Status::Answered)
        }
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum TreeFormat {
    /// A graph for Graphviz, in which each position appears once
    Dot,
    /// A picture for a screen
    Svg,
    /// A picture for LaTeX
    #[value(alias = "tex", alias = "latex")]
    Tikz,
}

/// Draw the game tree of a position or a value as SVG or TikZ, or export it as Graphviz DOT
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  upstar tree 'x.|.#|.o' -o tree.svg\n  upstar tree '^*' --format tikz\nA value is drawn in canonical form. To keep the options as you wrote them, put the braces in single quotes:\n  upstar tree \"'{0,*|1}'\" -o tree.svg"
)]
pub(super) struct Tree {
    /// A value, a position, or a file that holds a position
    #[arg(value_name = "VALUE-OR-POSITION")]
    game: String,
    /// For a position, use the canonical form of its value instead of its own moves
    #[arg(long)]
    canonical: bool,
    /// Show only the first N moves
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// The output format [default: svg or tikz for a file that ends in .svg or .tex, and otherwise dot]
    #[arg(long, ignore_case = true)]
    format: Option<TreeFormat>,
    #[command(flatten)]
    output: Output,
}

impl Tree {
    /// Chooses the format, and checks that the output file may hold it.
    fn checked_format(&self) -> Result<TreeFormat, Error> {
        let implied = match self.output.extension().as_deref() {
            Some("svg") => Some(TreeFormat::Svg),
            Some("tex" | "tikz") => Some(TreeFormat::Tikz),
            Some("dot" | "gv") => Some(TreeFormat::Dot),
            Some("png" | "pdf" | "jpg" | "jpeg" | "eps") => {
                return Err(self.output.refusal("names a format that Upstar does not write; use a name that ends in .svg, .tex or .dot"));
            }
            _ => None,
        };
        let format = self.format.or(implied).unwrap_or(TreeFormat::Dot);
        if implied.is_some_and(|implied| implied != format) {
            return Err(self.output.refusal("has an ending that does not agree with --format"));
        }
        match (&self.output.output, format) {
            (None, _) => {}
            (Some(file), TreeFormat::Dot) => {
                check_replaceable(file, "a game graph by Upstar", |start, _| {
                    is_our_game_graph(start)
                })?;
            }
            (Some(file), _) => {
                check_replaceable(file, "a picture by Upstar", |start, _| is_our_picture(start))?;
            }
        }
        Ok(format)
    }
}

pub(super) fn tree(args: &Tree, options: &Options) -> Result<Status, Failure> {
    let format = args.checked_format()?;
    let mut engine = options.engine();
    let graph =
        Watch::new(options.budget())?.answer(options.time.unwrap_or(EXACT_TIME), |budget| {
            let position = args.output.game.operand(&args.game, budget)?;
            let request = TreeRequest { position, canonical: args.canonical, depth: args.depth };
            engine.game_tree(&request, budget)
        })?;
    let (kind, text) = match format {
        TreeFormat::Dot => ("dot", render::dot(&graph)),
        TreeFormat::Svg => ("svg", render::tree(&graph, Medium::Svg)?),
        TreeFormat::Tikz => ("tikz", render::tree(&graph, Medium::Tikz)?),
    };
    args.output.deliver(kind, &text, options)
}

/// Draw a board or a graph as SVG, or as TikZ if the output file ends in .tex
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  upstar draw 'x.|.#|.o' -o board.tex\n  upstar draw 'x..|..o' --coordinates --move a2-c2/b1 -o move.svg"
)]
pub(super) struct Draw {
    /// A position, a file that holds one, or `-` for standard input
    position: String,
    /// Label the rows and columns of a board
    #[arg(long)]
    coordinates: bool,
    /// Show a legal move of either player, written as `upstar moves` lists it. Repeat the option
    /// to show several moves from the same position
    #[arg(long = "move", visible_alias = "arrow", value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    output: Output,
}

pub(super) fn draw(args: &Draw, options: &Options) -> Result<Status, Failure> {
    let reading = with_notes(read_position(args.output.game.reader(), &args.position)?);
    let medium = args.output.medium()?.unwrap_or(Medium::Svg);
    if !args.coordinates && args.moves.is_empty() {
        let picture = render::streamed_board(&reading.board, medium)?;
        return args.output.deliver("svg", &picture, options);
    }
    let mut board = MarkedBoard::new(&reading.board)?;
    if args.coordinates {
        board.add_coordinates();
    }
    args.moves.iter().try_for_each(|text| board.add_move(text))?;
    args.output.deliver("svg", &render::marked_board(&board, medium), options)
}
