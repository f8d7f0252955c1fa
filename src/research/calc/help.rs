//! The calculator's help: what each function does, and what the notation in an answer means.
//!
//! In `help.tsv`, a line that starts with `#` names a topic. Each other line describes one function
//! or named game in four columns: how it is called, its meaning, an example, and the example's result. The built-in
//! rulesets are not in that file. Their rows are made from their descriptions.

use std::sync::LazyLock;

use serde::Serialize;
use upstar_games::{Builtin, Contact, Family, Input};
use upstar_values::short::{Notation, Style};

use super::{Calculator, Object};

/// A function or named game of the calculator, as [`Calculator::help`] lists it.
///
/// ```
/// use upstar::api::Calculator;
///
/// let mean = Calculator::help().into_iter().find(|row| row.names == ["mean"]).unwrap();
/// assert_eq!((mean.example, mean.result), ("mean({4|1})", "5/2"));
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FunctionHelp {
    /// The heading under which the function is listed.
    pub topic: &'static str,
    /// The function's name, followed by any aliases.
    pub names: Vec<&'static str>,
    /// Each name with its arguments, as in `cool(g, t)`.
    pub call: &'static str,
    /// What the function returns.
    pub meaning: &'static str,
    /// An expression that uses the function.
    pub example: &'static str,
    /// The result of the example, in ASCII notation.
    pub result: &'static str,
}

/// Reads one row of `help.tsv`.
fn table_row(topic: &'static str, line: &'static str) -> Option<FunctionHelp> {
    let [call, meaning, example, result] = line.split('\t').collect::<Vec<_>>().try_into().ok()?;
    let names = call.split("), ").filter_map(|call| call.split('(').next()).collect();
    Some(FunctionHelp { topic, names, call, meaning, example, result })
}

/// The help for the function that reads positions of a built-in ruleset.
struct RulesetHelp {
    ruleset: Builtin,
    topic: &'static str,
    name: String,
    call: String,
    example: String,
}

/// The texts are built once and never freed, because [`FunctionHelp`] holds `&'static str`.
static RULESETS: LazyLock<Vec<RulesetHelp>> =
    LazyLock::new(|| Builtin::all().map(RulesetHelp::new).collect());

impl RulesetHelp {
    fn new(ruleset: Builtin) -> RulesetHelp {
        let description = ruleset.description();
        let (topic, parameter) = match (description.input, &description.family) {
            (Input::Graph | Input::RootedGraph, _) => ("Graphs", "graph"),
            (Input::Heaps, _) => ("Heaps", "sizes"),
            (_, Family::Lists(lists)) if lists.has_parameter => ("Heaps", "text"),
            (_, Family::Lists(_)) => ("Positions", "text"),
            (_, Family::Grids(grids)) if grids.contact == Contact::Row => ("Positions", "row"),
            (_, Family::Grids(_)) => ("Positions", "board"),
        };
        let position = description.example.position;
        let arguments = match description.input {
            Input::Heaps => position.split_whitespace().collect::<Vec<_>>().join(", "),
            _ => format!("\"{position}\""),
        };
        let name = ruleset.name().replace('-', "_");
        let call = format!("{name}({parameter})");
        let example = format!("{name}({arguments})");
        RulesetHelp { ruleset, topic, name, call, example }
    }

    fn row(&'static self) -> FunctionHelp {
        FunctionHelp {
            topic: self.topic,
            names: vec![self.name.as_str()],
            call: &self.call,
            meaning: self.ruleset.about(),
            example: &self.example,
            result: self.ruleset.description().example.value,
        }
    }
}

impl Calculator {
    /// Every function and named game, with its meaning and an example, grouped by topic.
    pub fn help() -> Vec<FunctionHelp> {
        let topics = include_str!("help.tsv").split("# ").filter_map(|text| text.split_once('\n'));
        let mut rows = Vec::new();
        for (topic, lines) in topics {
            let topic = topic.trim();
            rows.extend(RULESETS.iter().filter(|help| help.topic == topic).map(RulesetHelp::row));
            rows.extend(lines.lines().filter_map(|line| table_row(topic, line)));
        }
        rows
    }
}

const SIDES: &str = "S & T is a game in which play may never end. It is worth S if Left wins all endless play, and T if Right does.";
const DUD: &str = "dud is on & off: both players can pass for ever, so any sum with it is a draw.";
const GENUS: &str = "A genus is the nim-value in normal play, followed by ^ and the misère nim-values of the game plus 0, 1, 2… heaps of size 2. The last two digits repeat for ever. For a tame or restive game, only the first digit is shown.";
const MISERE: &str = "*[…] is a game of misère play. A digit is a Nim heap, and options are written side by side. A game followed by # is the game whose only move is to that game. Inner brackets add a Nim heap.";

impl Object {
    /// Explains each notation in this result that a newcomer would not guess: `&`, `dud`, a genus,
    /// and a misère form.
    pub fn explanations(&self) -> Vec<&'static str> {
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
        let is_genus = |(before, after): (&str, &str)| {
            is_number(before) && after.trim_matches(['(', ')']).split(',').all(is_number)
        };
        match self {
            Object::Loopy(value) if !value.is_stopper() => {
                let text = value.to_text(Style::abridged(Notation::Ascii));
                vec![if text.is_ok_and(|text| text == "dud") { DUD } else { SIDES }]
            }
            Object::Text(text) if text.split_once('^').is_some_and(is_genus) => vec![GENUS],
            Object::Misere(_) => vec![MISERE],
            Object::List(items) => {
                let mut all: Vec<_> = items.iter().flat_map(Object::explanations).collect();
                all.sort_unstable();
                all.dedup();
                all
            }
            _ => Vec::new(),
        }
    }
}
