//! Reports as text.

use serde::Serialize;
use upstar_games::board::Square;
use upstar_play::ai::{Method, Proved};
use upstar_values::error::Limit;
use upstar_values::short::Outcome;

use super::board;
use super::results::is_short;
use crate::api::moves::text::in_part;
use crate::api::moves::{MoveReport, MovesReport, Perft, Validity};
use crate::api::solve::Verification;
use crate::api::values::{Measures, SplitReport, ValueReport};

const UNKNOWN: &str = "out of reach";

/// A report, as a command prints it.
pub trait Show: Serialize {
    /// The answer on one line, for a batch.
    fn line(&self) -> String;

    /// The full answer. It may contain terminal colour codes.
    fn text(&self) -> String {
        self.line()
    }

    /// The full answer without colour codes.
    fn plain_text(&self) -> String {
        anstream::adapter::strip_str(&self.text()).to_string()
    }

    /// An extra message to print on standard error, if any.
    fn note(&self) -> Option<String> {
        None
    }

    /// The limit that was reached, if one left part of the answer unknown.
    fn limit(&self) -> Option<Limit> {
        None
    }
}

/// The last line of an answer. It repeats the position, so that users can check that it was read as
/// they meant.
pub(super) fn position_line(position: &str) -> String {
    const SHOWN: usize = 500;
    let more = if position.chars().count() > SHOWN { "…" } else { "" };
    format!("position {}{more}", position.chars().take(SHOWN).collect::<String>())
}

pub(super) fn explained(outcome: Outcome) -> String {
    format!("{outcome} ({})", outcome.meaning())
}

impl Show for ValueReport {
    fn line(&self) -> String {
        format!("{}\t{}", self.value.as_deref().unwrap_or("?"), self.outcome)
    }

    fn text(&self) -> String {
        format!(
            "value    {}\noutcome  {}\nstops    {} if Left starts, {} if Right does\n\
             mean     {}, at temperature {}\nbirthday {}\n{}",
            self.definition
                .as_ref()
                .or(self.value.as_ref())
                .map_or("too long to write out", String::as_str),
            explained(self.outcome),
            self.left_stop,
            self.right_stop,
            self.mean,
            self.temperature,
            self.birthday,
            position_line(&self.position)
        )
    }

    fn limit(&self) -> Option<Limit> {
        self.limit
    }
}

/// The value if it is known, otherwise its bounds, and otherwise the text `unknown`.
fn value_or_bounds(value: &Option<String>, bounds: Option<[i64; 2]>, unknown: &str) -> String {
    let between = bounds.map(|[low, high]| format!("between {low} and {high}"));
    value.clone().or(between).unwrap_or(unknown.into())
}

impl SplitReport {
    /// A value with its stops, mean and temperature. A long form is left out unless it is asked for.
    fn described(&self, value: &Option<String>, measures: &Option<Measures>) -> Option<String> {
        let Some(measures) = measures.as_ref().filter(|measures| !measures.is_number) else {
            return value.clone();
        };
        let Measures { left_stop, right_stop, mean, temperature, .. } = measures;
        let numbers =
            format!("stops {left_stop} and {right_stop}, mean {mean}, temperature {temperature}");
        Some(match value.as_ref().filter(|form| self.shows_long_forms || is_short(form)) {
            Some(form) => format!("{form}; {numbers}"),
            None => numbers,
        })
    }

    /// The answer on one line, with `described` applied to each value that is long.
    #[cfg(feature = "cli")]
    pub(crate) fn summary(&self) -> String {
        let mut short = self.clone();
        for region in &mut short.regions {
            if region.value.as_ref().is_some_and(|form| !is_short(form)) {
                region.value =
                    self.described(&region.value, &region.measures).map(|text| format!("({text})"));
            }
        }
        short.value = short.value.filter(|form| is_short(form));
        short.line()
    }
}

/// The board with a letter for each region, followed by one line for each region.
pub(crate) fn regions(split: &SplitReport) -> String {
    let squares: Vec<&[Square]> = split.regions.iter().map(|region| &region.squares[..]).collect();
    let mut text = split.cells.as_ref().map_or(String::new(), |cells| {
        board::with_regions(cells, &squares, split.is_amazons) + "\n"
    });
    for (i, region) in split.regions.iter().enumerate() {
        let name = board::padded(&board::region_name(i), 2);
        text += &format!(
            "{name} {:<18} {}",
            region.kind,
            value_or_bounds(
                &split.described(&region.value, &region.measures),
                region.bounds,
                UNKNOWN
            )
        );
        if let Some(defect) = region.defect {
            text += &format!("; defective: {defect} empty square(s) cannot be used");
        }
        if let Some([left, right]) = region.estimate {
            text += &format!("; estimated stops {left} and {right}");
        }
        text += &match &region.position {
            Some(position) => format!("   ({})\n", in_part(position, region.summand)),
            None => "\n".into(),
        };
    }
    text
}

impl Show for SplitReport {
    fn line(&self) -> String {
        let values: Vec<String> = self
            .regions
            .iter()
            .map(|region| {
                let estimate = region
                    .estimate
                    .map(|[left, right]| format!(" (estimated stops {left} and {right})"));
                value_or_bounds(&region.value, region.bounds, "?") + &estimate.unwrap_or_default()
            })
            .collect();
        let outcome = self.outcome.map_or("?".into(), |outcome| outcome.to_string());
        format!(
            "{}\t{}\t{outcome}",
            values.join(" + "),
            value_or_bounds(&self.value, self.bounds, "?")
        )
    }

    fn text(&self) -> String {
        let no_sum = if self.limit.is_some() { UNKNOWN } else { "too large to write out" };
        regions(self)
            + &format!(
                "\nsum      {}\noutcome  {}\nheight   {}",
                value_or_bounds(&self.described(&self.value, &self.measures), self.bounds, no_sum),
                self.outcome.map_or("not proved".into(), explained),
                self.height.map_or("not found".into(), |height| height.to_string())
            )
    }

    fn limit(&self) -> Option<Limit> {
        self.limit
    }
}

impl Show for MovesReport {
    fn line(&self) -> String {
        self.moves.iter().map(|listed| listed.text.as_str()).collect::<Vec<&str>>().join(",")
    }

    fn text(&self) -> String {
        let lines = self.moves.iter().map(|listed| match listed.scopes {
            Some(scopes) => format!(
                "{}\town scope {}\topponent's {}",
                listed.text, scopes.own_scope, scopes.opponent_scope
            ),
            None => listed.label.clone(),
        });
        lines.collect::<Vec<String>>().join("\n")
    }

    fn note(&self) -> Option<String> {
        Some(format!("{} has {} move(s)", self.player, self.moves.len()))
    }
}

/// Describes how an Amazons move was chosen, with its proved result or its estimated chance to win.
pub(crate) fn grounds(method: Method, proved: Option<Proved>, chance: Option<f64>) -> String {
    match (proved, chance) {
        (Some(result), _) => format!("{method}; a proved {result}"),
        (None, Some(chance)) => {
            format!("{method}; an estimated {:.0}% to win", (100.0 * chance).clamp(1.0, 99.0))
        }
        (None, None) => method.to_string(),
    }
}

impl MoveReport {
    /// The player's number (1 or 2) followed by the move, or "none" if there is no move.
    fn numbers(&self) -> String {
        let numbers = |name| format!("{} {name}", self.player as usize + 1);
        self.name.as_ref().map_or("none".into(), numbers)
    }
}

impl Show for MoveReport {
    fn line(&self) -> String {
        let proved = self.proved.map_or("unproved".into(), |result| result.to_string());
        format!("{}\t{}\t{}\t{proved}", self.numbers(), self.position, self.method)
    }

    fn text(&self) -> String {
        format!("{}\n{}", self.numbers(), self.board)
    }

    fn note(&self) -> Option<String> {
        let Some(name) = &self.name else {
            return Some(format!("{} has no move, and loses", self.player));
        };
        let method = format!("method: {}", grounds(self.method, self.proved, self.estimate));
        let text = &self.step.text;
        // The move is repeated only if people write it differently from the numbers.
        let is_new = !text.is_empty() && *text != name.to_string();
        Some(if is_new { format!("move: {text}\n{method}") } else { method })
    }
}

impl Show for Perft {
    fn line(&self) -> String {
        self.nodes.to_string()
    }
}

impl Show for Validity {
    fn line(&self) -> String {
        u8::from(self.valid).to_string()
    }

    fn note(&self) -> Option<String> {
        self.reason.clone()
    }
}

impl Show for Verification {
    fn line(&self) -> String {
        let Verification { ruleset, position, replies, .. } = self;
        match &self.reason {
            Some(reason) => format!("invalid: {reason}"),
            None => format!(
                "valid: in {ruleset} {position}, {} ({replies} replies)",
                self.claims.join(", and ")
            ),
        }
    }
}
