use std::io::{self, IsTerminal};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Context, Editor};
use upstar_values::error::{Error, quote};

use super::ask::{batch, show};
use super::options::EXACT_TIME;
use super::watch::Watch;
use super::{Failure, Options, Status, input, note, print, show_notes};
use crate::api::Calculator;
use crate::api::calc::Answer;
use crate::research::calc::{ends_in_comment, is_comment};

/// Calculate with game values, from an expression, a file or an interactive prompt
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  upstar calc 'amazons(\"x.|.#|.o\") + *2'\n  upstar calc 'g = {3||2|1}; g.Cool(1/2)'\n  upstar calc help cool"
)]
pub(super) struct Args {
    /// An expression, a file of expressions, or `-` for standard input [default: start the prompt]
    expression: Option<String>,
    /// The remaining words of an expression that was not put in quotes
    #[arg(hide = true)]
    rest: Vec<String>,
    /// Evaluate each line of FILE (`-` for standard input), and continue after errors
    #[arg(long, value_name = "FILE", conflicts_with = "expression")]
    batch: Option<String>,
}

struct Session<'a> {
    calculator: Calculator,
    watch: Watch,
    options: &'a Options,
    /// The explanations of notation that the prompt has already shown, so that each appears only
    /// once. It is `None` outside the prompt.
    explained: Option<Vec<&'static str>>,
}

impl Session<'_> {
    /// Evaluates a line. Returns the answer, and whether the line was an assignment.
    fn answer(&mut self, line: &str) -> Result<(Answer, bool), Error> {
        let time = self.options.time.unwrap_or(EXACT_TIME);
        let result = self.watch.run(time, |budget| self.calculator.evaluate(line, budget))?;
        show_notes(&result.notes);
        if let Some(explained) = &mut self.explained {
            for text in result.object.explanations() {
                if !explained.contains(&text) {
                    note(text);
                    explained.push(text);
                }
            }
        }
        Ok((Answer::new(&result.object, self.options.style())?, result.is_assignment))
    }

    /// Runs a file of expressions. It prints every result except those of assignments, and stops at
    /// the first error.
    fn script(&mut self, file: &str) -> Result<Status, Failure> {
        let mut lines = (1..).zip(input::lines(input::open(file)?));
        while let Some((number, line)) = lines.next() {
            let mut line = line?;
            let mut is_open = ends_in_comment(&line);
            // Skip the lines inside a block comment, up to the one that closes it.
            while is_open && let Some((_, next)) = lines.next() {
                if let Some((_, after)) = next?.split_once("*/") {
                    line = format!("{line} */{after}");
                    is_open = ends_in_comment(&line);
                }
            }
            match (!is_comment(&line)).then(|| self.answer(&line)).transpose() {
                Ok(Some((answer, false))) => drop(show(&answer, self.options)?),
                Ok(_) => {}
                Err(Error::Input(error)) => {
                    return Err(Error::at(number, error.column, error.cause).into());
                }
                Err(limit) => return Err(limit.into()),
            }
        }
        Ok(Status::Answered)
    }

    fn prompt(&mut self) -> Result<Status, Failure> {
        let mut editor: Editor<Names, FileHistory> = Editor::new().map_err(io::Error::other)?;
        let history = dirs::home_dir().map(|home| home.join(".upstar_history"));
        // The prompt works without a history, so an error in reading the file is ignored.
        history.as_ref().map(|file| editor.load_history(file));
        note(
            "Type an expression. Tab completes a name, `help` lists the functions, and Ctrl-D quits.",
        );
        self.explained = Some(Vec::new());
        loop {
            editor.set_helper(Some(Names(
                [Calculator::functions(), self.calculator.variables().map(String::from).collect()]
                    .concat(),
            )));
            let line = match editor.readline("> ") {
                Ok(line) if ["quit", "exit"].contains(&line.trim()) => return Ok(Status::Answered),
                Ok(line) => line,
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => return Ok(Status::Answered),
                Err(error) => return Err(io::Error::other(error).into()),
            };
            editor.add_history_entry(&line).map_err(io::Error::other)?;
            history.as_ref().map(|file| editor.append_history(file));
            if let Some(word) = asks_for_help(&line) {
                help(word).unwrap_or_else(|failure| failure.report(false));
            } else if !is_comment(&line) {
                match self.answer(&line) {
                    Ok((answer, _)) => drop(show(&answer, self.options)?),
                    Err(error) => drop(pointing(error, &line).report(false)),
                }
                self.watch.rearm();
            }
        }
    }
}

/// If the line is a request for help, returns the topic, which may be empty. A line such as `help +
/// 1` is not a request, because `help` can also be a variable.
fn asks_for_help(line: &str) -> Option<&str> {
    let (first, word) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    let is_word = word.chars().all(|c| c.is_alphabetic() || "_ ".contains(c));
    (first == "help" && is_word).then(|| word.trim())
}

/// Prints the functions whose name or topic contains `word`, each with an example. If `word` is
/// empty, it lists all functions.
fn help(word: &str) -> Result<Status, Failure> {
    let mut lines = Vec::new();
    let mut topic = "";
    for row in Calculator::find_help(word) {
        lines.extend((topic != row.topic).then(|| row.topic.to_owned()));
        topic = row.topic;
        lines.push(format!("  {}: {}", row.call, row.meaning));
        lines
            .extend((!word.is_empty()).then(|| format!("      {} is {}", row.example, row.result)));
    }
    if lines.is_empty() {
        return Err(Error::input(format!("no function or topic is named {}", quote(word))).into());
    }
    lines.extend(
        word.is_empty()
            .then(|| "For examples, add a function or a topic, as in `help cool`.".into()),
    );
    print(&lines.join("\n")).map(|()| Status::Answered)
}

/// If the line is short, adds it to the error message, with a `^` under the column of the error.
fn pointing(error: Error, line: &str) -> Failure {
    match error {
        Error::Input(mut error) if line.len() < 200 && !line.contains(char::is_control) => {
            error
                .cause
                .extend(error.column.map(|column| format!("\n  {line}\n  {:>column$}", "^")));
            Error::Input(error).into()
        }
        error => error.into(),
    }
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let mut session = Session {
        calculator: Calculator::default(),
        watch: Watch::new(options.budget())?,
        options,
        explained: None,
    };
    let expression = args
        .expression
        .as_ref()
        .map(|first| [std::slice::from_ref(first), &args.rest].concat().join(" "));
    match (&args.batch, expression.as_deref()) {
        (Some(file), _) => batch(file, options, is_comment, |line| Ok(session.answer(line)?.0)),
        (_, None) if io::stdin().is_terminal() => session.prompt(),
        (_, None | Some("-")) => session.script("-"),
        (_, Some(file)) if std::path::Path::new(file).is_file() => session.script(file),
        (_, Some(line)) => {
            if let Some(word) = asks_for_help(line) {
                return help(word);
            }
            show(&session.answer(line).map_err(|error| pointing(error, line))?.0, options)
        }
    }
}

/// The names of functions and variables, which the prompt offers as completions.
struct Names(Vec<String>);

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..end].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
        let typed = line[start..end].to_lowercase();
        Ok((
            start,
            self.0.iter().filter(|name| name.to_lowercase().starts_with(&typed)).cloned().collect(),
        ))
    }
}

impl rustyline::hint::Hinter for Names {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Names {}

impl rustyline::validate::Validator for Names {}

impl rustyline::Helper for Names {}
