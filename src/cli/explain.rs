use upstar_values::error::Error;
use upstar_values::short::Notation;

use super::ask::{Game, show, with_notes};
use super::options::EXACT_TIME;
use super::watch::Watch;
use super::{Failure, Options, Status, input};
use crate::api::Calculator;
use crate::api::explain::ExplainRequest;
use crate::api::positions::Builtin;
use crate::api::values::Style;

/// Show step by step how an expression or a position simplifies to its canonical form
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  upstar explain '{0,*|1}'\n  upstar explain '{0,*|1}' --why 1\n  \
                        upstar explain --position 2x3 --ruleset domineering --expand L1"
)]
pub(super) struct Args {
    /// An expression for a short game, such as '{0,*|1}' or '^ + *', or a question about one, such
    /// as 'temperature({4|1})' or '^ > *'
    #[arg(required_unless_present = "position")]
    expression: Option<String>,
    /// Explain a position: its text, a file that holds it, or `-` for standard input
    #[arg(long, conflicts_with = "expression")]
    position: Option<String>,
    /// Prove the comparison on which a step rests. 2 is the second step, and 2.1 is the first case
    /// in its proof
    #[arg(long, value_name = "STEP")]
    why: Option<String>,
    /// Explain an option or a part instead. L1 is Left's first option, R2 is Right's second, P1 is
    /// the first part of a sum, H0 is heap 0, and L1.R2 goes two levels down
    #[arg(long, value_name = "LABEL")]
    expand: Option<String>,
    /// Show long working in full
    #[arg(long)]
    unfold: bool,
    /// Write the working as LaTeX
    #[arg(long, conflicts_with_all = ["json", "notation"])]
    latex: bool,
    #[command(flatten)]
    game: Game,
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let request = ExplainRequest {
        expand: args.expand.clone(),
        why: args.why.clone(),
        style: args.latex.then(|| Style::whole(Notation::Latex)),
    };
    let mut engine = options.engine();
    let watch = Watch::new(options.budget())?;
    let time = options.time.unwrap_or(EXACT_TIME);
    let mut explanation = if let Some(argument) = &args.position {
        let reader = args.game.reader().for_file(argument);
        let budget = watch.budget.clone().with_time(time);
        let (text, reading) = input::parse(argument, |text| {
            Ok((text.to_owned(), reader.position_or_value(text, &budget)?))
        })?;
        let position = with_notes(reading).board;
        watch.answer(time, |budget| match args.game.impartial {
            true => engine.explain_position(&position, &request, budget),
            false => engine.explain_as_read(&text, &position, &request, budget),
        })?
    } else if args.game.impartial || args.game.ruleset != Builtin::default() {
        return Err(Error::input("--ruleset and --impartial go with --position").into());
    } else {
        let line = args.expression.as_deref().unwrap_or_default();
        watch.answer(time, |budget| {
            match engine.explain(line, &mut Calculator::new(), &request, budget) {
                Err(Error::Input(error))
                    if args.game.reader().position(line).is_ok()
                        && Calculator::new().written(line, budget).is_err() =>
                {
                    Err(Error::input(format!(
                        "{error}. To explain this text as a board, put --position before it"
                    )))
                }
                result => result,
            }
        })?
    };
    explanation.is_unfolded = args.unfold;
    show(&explanation, options)
}
