//! Writes games and formulas in the chosen notation.

use std::cell::Cell;
use std::cmp::Ordering;

use upstar_games::{AnyPosition, Ruleset};
use upstar_values::error::{Error, Limit};
use upstar_values::short::notation::MAX_TEXT;
use upstar_values::short::{Notation, Player, Rational, Style, Value};

use super::stalks::stalks;
use super::{Shape, Sides, Written};

pub(super) struct Writer {
    style: Style,
    /// The bytes written so far. They are counted to limit the size of an explanation.
    length: Cell<usize>,
}

impl Writer {
    pub(super) fn new(style: Style) -> Writer {
        Writer { style, length: Cell::new(0) }
    }

    pub(super) fn is_latex(&self) -> bool {
        self.style.notation == Notation::Latex
    }

    fn counted(&self, text: String) -> Result<String, Error> {
        self.length.set(self.length.get() + text.len() + 1);
        if self.length.get() > MAX_TEXT { Err(Limit::Text.into()) } else { Ok(text) }
    }

    pub(super) fn value(&self, value: &Value) -> Result<String, Error> {
        self.counted(self.style.write(value)?)
    }

    pub(super) fn values(&self, values: &[Value]) -> Result<Vec<String>, Error> {
        values.iter().map(|value| self.value(value)).collect()
    }

    /// A formula as part of a sentence.
    pub(super) fn math(&self, formula: &str) -> String {
        if self.is_latex() { format!("${formula}$") } else { formula.to_owned() }
    }

    /// A value as part of a sentence.
    pub(super) fn inline(&self, value: &Value) -> Result<String, Error> {
        Ok(self.math(&self.value(value)?))
    }

    /// The text of a move or a position, as a formula.
    pub(super) fn verbatim(&self, text: &str) -> String {
        if self.is_latex() { crate::latex::typewriter(text) } else { text.to_owned() }
    }

    pub(super) fn position(&self, position: &AnyPosition) -> Result<String, Error> {
        let text = match stalks(position) {
            Some(stalks) if stalks.is_empty() => "no edges".to_owned(),
            Some(stalks) => stalks.join(" "),
            None => position.to_string(),
        };
        self.counted(self.verbatim(&text))
    }

    /// The statement that `g` is at least as good as `h` for `player`, as part of a sentence.
    pub(super) fn as_good(&self, player: Player, g: &str, h: &str) -> String {
        let signs = match self.style.notation {
            Notation::Latex => ["\\geq", "\\leq"],
            Notation::Unicode => ["≥", "≤"],
            _ => [">=", "<="],
        };
        self.math(&format!("{g} {} {h}", signs[player as usize]))
    }

    /// The statement that `g` and `h` compare as `order` says, as part of a sentence.
    pub(super) fn relation(&self, g: &str, order: Option<Ordering>, h: &str) -> String {
        let sign = match order {
            Some(Ordering::Less) => '<',
            Some(Ordering::Equal) => '=',
            Some(Ordering::Greater) => '>',
            None => return format!("{} is confused with {}", self.math(g), self.math(h)),
        };
        self.math(&format!("{g} {sign} {h}"))
    }

    pub(super) fn number(&self, number: Rational) -> String {
        if !self.is_latex() || number.is_integer() {
            return number.to_string();
        }
        let sign = if *number.numer() < 0 { "-" } else { "" };
        format!("{sign}\\frac{{{}}}{{{}}}", number.numer().unsigned_abs(), number.denom())
    }

    fn braces(&self, left: &[String], right: &[String]) -> String {
        let left = left.join(",");
        let right = right.join(",");
        match self.style.notation {
            Notation::Latex => format!("\\{{{left} \\mid {right}\\}}"),
            Notation::Angle => format!("<{left}|{right}>"),
            _ => format!("{{{left}|{right}}}"),
        }
    }

    pub(super) fn sides(&self, [left, right]: &Sides) -> Result<String, Error> {
        Ok(self.braces(&self.values(left)?, &self.values(right)?))
    }

    pub(super) fn game(&self, game: &Written) -> Result<String, Error> {
        let all = |games: &[Written]| -> Result<Vec<String>, Error> {
            games.iter().map(|game| self.game(game)).collect()
        };
        match &game.shape {
            Shape::Canonical => self.value(&game.value),
            Shape::Braces([left, right]) => Ok(self.braces(&all(left)?, &all(right)?)),
            Shape::Sum(parts) => Ok(sum(&all(parts)?)),
            Shape::Position(position) => match call(position) {
                Some(call) => self.counted(self.verbatim(&call)),
                None => self.position(position),
            },
        }
    }
}

/// The call that gives a position in the calculator.
fn call(position: &AnyPosition) -> Option<String> {
    match stalks(position).filter(|stalks| !stalks.is_empty()) {
        Some(stalks) => Some(format!("hackenbush(\"{}\")", stalks.join(" "))),
        None => position.expression(),
    }
}

/// Puts an operand in parentheses if it starts with a sign.
pub(super) fn operand(text: &str) -> String {
    let is_signed = text.starts_with(['-', '+', '±']) || text.starts_with("\\pm");
    if is_signed { format!("({text})") } else { text.to_owned() }
}

pub(super) fn sum(parts: &[String]) -> String {
    let others = parts.iter().skip(1).map(|part| operand(part));
    parts.iter().take(1).cloned().chain(others).collect::<Vec<_>>().join(" + ")
}
