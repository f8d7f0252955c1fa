//! The types that hold an explanation.

use serde::Serialize;
use upstar_values::short::{Outcome, Player};

/// The working that reduces a game to its canonical form.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The question in words, if it is not about the value of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// The answer to that question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    /// The game as it was given. For a comparison, it is the difference of the two games.
    pub game: String,
    /// The canonical form.
    pub value: String,
    /// Who wins.
    pub outcome: Outcome,
    /// The steps, in the order in which they are taken.
    pub steps: Vec<Step>,
    /// The reasoning that follows the canonical form.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<Section>,
    /// The conclusions: who wins and how, the stops, or the answer to the question.
    pub remarks: Vec<String>,
    /// The proof of a comparison, if one was requested.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Why>,
    /// Warnings about an expression that is easy to misread.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Whether the text shows long working in full. JSON always does.
    #[serde(skip)]
    pub is_unfolded: bool,
    #[serde(skip)]
    pub(crate) is_latex: bool,
}

/// The rule that a step applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// A name such as `↑` is replaced by its options.
    Definition,
    /// Each option in braces is replaced by its value.
    Options,
    /// The moves of a position are listed, with the value of each.
    Moves,
    /// A position is split into regions.
    Split,
    /// Each part of a sum is replaced by its value.
    Parts,
    /// The options of a sum are listed.
    Sum,
    /// The options of a sum are listed, without the moves in numbers.
    Translation,
    /// Numbers are added.
    Arithmetic,
    /// Nimbers are added.
    NimSum,
    /// A dominated option is removed.
    Dominated,
    /// A reversible option is bypassed.
    Reversible,
    /// The game is the simplest number between its options.
    Simplicity,
    /// The game is the least nimber that is not an option.
    Mex,
    /// The canonical form is given its usual name.
    Name,
}

/// One step of an [`Explanation`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The rule that is applied.
    pub rule: Rule,
    /// The step in words.
    pub text: String,
    /// The game after the step, as text that the calculator reads.
    pub result: String,
    /// The player whose option is removed or bypassed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Player>,
    /// The option that is removed or bypassed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<String>,
    /// The option that dominates it, or the reply through which it reverses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// The options that replace a reversible option.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replacements: Option<Vec<String>>,
    /// The options or parts that the step lists.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Item>,
    /// In a nim-sum, each part in binary, and then their sum.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub binary: Vec<BinaryRow>,
    /// Whether the step rests on a comparison whose proof can be requested.
    pub has_why: bool,
}

impl Step {
    pub(super) fn new(rule: Rule, text: String, result: String) -> Step {
        Step {
            rule,
            text,
            result,
            player: None,
            option: None,
            by: None,
            replacements: None,
            items: Vec::new(),
            binary: Vec::new(),
            has_why: false,
        }
    }
}

/// One row of a nim-sum.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BinaryRow {
    /// The label of a part, or `sum` in the last row.
    pub label: String,
    /// The nim-value, in decimal.
    pub size: String,
    /// The nim-value, in binary. All rows have the same number of digits.
    pub digits: String,
}

/// What a [`Section`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topic {
    /// Why each option of the canonical form stays.
    Canonical,
    /// The nim-values of a heap game, from the empty heap upwards.
    Mex,
    /// The values of red-blue Hackenbush stalks, edge by edge.
    Stalks,
    /// The mean and the temperature of each part of a hot sum.
    Temperatures,
    /// The stop after each move of one player in a hot sum, or which of those moves is best.
    Scores,
    /// The best move of one player in each part of a sum.
    Parts,
    /// How each part of a sum of nimbers must change.
    Nim,
    /// Moves of one player in the whole game.
    Moves,
    /// The stops, derived from those of the options.
    Stops,
    /// The temperature and the mean, derived from the walls of the options.
    Cooling,
    /// The birthday, derived from those of the options.
    Birthday,
}

/// A piece of reasoning that follows the canonical form.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// What it is about.
    pub topic: Topic,
    /// The heading, or the rule that the lines apply.
    pub text: String,
    /// The cases.
    pub lines: Vec<Line>,
}

/// One case of a [`Section`].
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The case in words.
    pub text: String,
    /// The game whose stop, walls or birthday the line derives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// The player who moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Player>,
    /// The label of the part in which the move is made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    /// The option to which the game or the part is moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<String>,
    /// The result: the total after a move, a stop, a taxed score, a mean, a birthday, a
    /// nim-value or the value of a stalk.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// The temperature of `game` or `part`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<String>,
    /// Whether the move wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins: Option<bool>,
}

impl Line {
    pub(super) fn new(text: String) -> Line {
        Line { text, ..Line::default() }
    }
}

/// An option or a part, which can be explained in turn.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// `L1` for Left's first option, `R1` for Right's, and `P1` for the first part of a sum.
    /// The heaps of a position are `H0`, `H1` and so on.
    pub label: String,
    /// Its value.
    pub value: String,
    /// Where it comes from and what its value is, in words.
    pub text: String,
}

/// One level of the proof of a comparison.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Why {
    /// The comparison and the method of its proof, in words.
    pub text: String,
    /// The cases of the proof.
    pub reasons: Vec<Reason>,
}

/// One case of a proof. It rests on a simpler comparison.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// The path that requests the proof of the simpler comparison, such as `2.1`.
    pub path: String,
    /// The case in words.
    pub text: String,
    /// The side of the simpler comparison that is at least as great as the other.
    pub greater: String,
    /// The other side.
    pub lesser: String,
}
