//! The command-line front end: arguments, input and output. It is not part of the library's API.

mod analyse;
mod arguments;
mod ask;
mod calc;
mod compare;
mod engine;
mod explain;
mod failure;
mod focus;
mod input;
mod r#match;
mod r#move;
mod moves;
mod names;
mod options;
mod perft;
mod pictures;
mod play;
mod play_any;
mod quotient;
mod rules;
mod sequence;
mod series;
#[cfg(feature = "web")]
mod serve;
mod solve;
mod split;
mod survey;
mod table;
mod tournament;
mod validate;
mod value;
mod verify;
mod watch;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use failure::{Failure, Status};
use options::Options;

/// Exact values and perfect play for Amazons and other combinatorial games
#[derive(Parser)]
#[command(name = "upstar", version, after_help = "Example:\n  upstar value 'x.|.#|.o'")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    Value(value::Args),
    Split(split::Args),
    Moves(moves::Args),
    Validate(validate::Args),
    Move(r#move::Args),
    Solve(solve::Args),
    Compare(compare::Args),
    Verify(verify::Args),
    Play(play::Args),
    Match(r#match::Args),
    Tournament(tournament::Args),
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Engine(engine::Args),
    Perft(perft::Args),
    Calc(calc::Args),
    Explain(explain::Args),
    Thermograph(pictures::Thermograph),
    Tree(pictures::Tree),
    Draw(pictures::Draw),
    Survey(survey::Args),
    Sequence(sequence::Args),
    Quotient(quotient::Args),
    Rules(rules::Args),
    Focus(focus::Args),
    #[cfg(feature = "web")]
    Serve(serve::Args),
    /// Print a tab-completion script for a shell
    #[command(after_help = "Example:\n  source <(upstar completions bash)")]
    Completions {
        /// The shell that will run the script
        shell: clap_complete::Shell,
    },
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    run(std::env::args_os()).into()
}

/// Runs a command line and returns its exit status. The first word is the program's name.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let program = Cli::command();
    let words = arguments::with_games_marked(&program, words.into_iter().collect());
    let cli = program.try_get_matches_from(words).and_then(|found| Cli::from_arg_matches(&found));
    let Cli { command, options } = match cli {
        Ok(cli) => cli,
        Err(usage) => {
            usage.print().ok();
            return usage.exit_code() as u8;
        }
    };
    let result = match command {
        Command::Value(args) => value::run(&args, &options),
        Command::Split(args) => split::run(&args, &options),
        Command::Moves(args) => moves::run(&args, &options),
        Command::Validate(args) => validate::run(&args, &options),
        Command::Move(args) => r#move::run(&args, &options),
        Command::Solve(args) => solve::run(&args, &options),
        Command::Compare(args) => compare::run(&args, &options),
        Command::Verify(args) => verify::run(&args, &options),
        Command::Play(args) => play::run(&args, &options),
        Command::Match(args) => r#match::run(&args, &options),
        Command::Tournament(args) => tournament::run(&args, &options),
        Command::Analyse(args) => analyse::run(&args, &options),
        Command::Engine(args) => engine::run(&args, &options),
        Command::Perft(args) => perft::run(&args, &options),
        Command::Calc(args) => calc::run(&args, &options),
        Command::Explain(args) => explain::run(&args, &options),
        Command::Thermograph(args) => pictures::thermograph(&args, &options),
        Command::Tree(args) => pictures::tree(&args, &options),
        Command::Draw(args) => pictures::draw(&args, &options),
        Command::Survey(args) => survey::run(&args, &options),
        Command::Sequence(args) => sequence::run(&args, &options),
        Command::Quotient(args) => quotient::run(&args, &options),
        Command::Rules(args) => rules::run(&args, &options),
        Command::Focus(args) => focus::run(&args, &options),
        #[cfg(feature = "web")]
        Command::Serve(args) => serve::run(&args, &options),
        Command::Completions { shell } => completions(shell),
    };
    result.unwrap_or_else(|failure| failure.report(options.json)).into()
}

fn completions(shell: clap_complete::Shell) -> Result<Status, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "upstar", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Status::Answered)
}

/// Prints a line on standard output. Colour codes are removed if the output does not support them.
fn print(text: &str) -> Result<(), Failure> {
    Ok(anstream::stdout().write_all(format!("{text}\n").as_bytes())?)
}

fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    let line = serde_json::to_string(value).map_err(std::io::Error::from)? + "\n";
    Ok(std::io::stdout().write_all(line.as_bytes())?)
}

/// Prints a line on standard error. A failure to write it is ignored.
fn note(text: &str) {
    writeln!(anstream::stderr(), "{text}").ok();
}

fn show_notes(notes: &[String]) {
    notes.iter().for_each(|text| note(&format!("note: {text}")));
}
