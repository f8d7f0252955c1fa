//! Reports as text.

use serde::Serialize;

use super::board;
use crate::error::Limit;
use crate::report::{MoveReport, MovesReport, SplitReport, Validity, ValueReport};
use crate::value::Outcome;

const UNKNOWN: &str = "out of reach";

/// A report, as a command prints it.
pub(crate) trait Show: Serialize {
    /// The answer on one line, for a batch.
    fn line(&self) -> String;

    fn text(&self) -> String {
        self.line()
    }

    /// A remark for standard error.
    fn note(&self) -> Option<String> {
        None
    }

    /// The limit that left a part of the answer unknown.
    fn limit(&self) -> Option<Limit> {
        None
    }
}

fn explained(outcome: Outcome) -> String {
    format!("{outcome} ({})", outcome.meaning())
}

impl Show for ValueReport {
    fn line(&self) -> String {
        format!("{}\t{}", self.value, self.outcome)
    }

    fn text(&self) -> String {
        format!(
            "value    {}\noutcome  {}\nstops    {} if Left starts, {} if Right does\n\
             mean     {}, at temperature {}\nbirthday {}",
            self.definition,
            explained(self.outcome),
            self.left_stop,
            self.right_stop,
            self.mean,
            self.temperature,
            self.birthday
        )
    }
}

impl Show for SplitReport {
    fn line(&self) -> String {
        let values: Vec<&str> =
            self.regions.iter().map(|r| r.value.as_deref().unwrap_or("?")).collect();
        let outcome = self.outcome.map_or("?".into(), |outcome| outcome.to_string());
        format!("{}\t{}\t{outcome}", values.join(" + "), self.value.as_deref().unwrap_or("?"))
    }

    fn text(&self) -> String {
        let squares: Vec<&[_]> = self.regions.iter().map(|region| &region.squares[..]).collect();
        let mut text =
            self.grid.map_or(String::new(), |grid| board::with_regions(&grid, &squares) + "\n");
        for (i, region) in self.regions.iter().enumerate() {
            let (name, value) = (board::padded(&board::region_name(i), 2), region.value.as_deref());
            text += &format!("{name} {:<18} {}\n", region.kind, value.unwrap_or(UNKNOWN));
        }
        let no_sum = if self.limit.is_some() { UNKNOWN } else { "too large to write out" };
        text + &format!(
            "\nsum      {}\noutcome  {}\nheight   {}",
            self.value.as_deref().unwrap_or(no_sum),
            self.outcome.map_or(UNKNOWN.into(), explained),
            self.height.map_or(UNKNOWN.into(), |height| height.to_string())
        )
    }

    fn limit(&self) -> Option<Limit> {
        self.limit
    }
}

impl Show for MovesReport {
    fn line(&self) -> String {
        self.moves.iter().map(|listed| listed.name.to_string()).collect::<Vec<String>>().join(",")
    }

    fn text(&self) -> String {
        self.moves.iter().map(|listed| listed.name.to_string()).collect::<Vec<String>>().join("\n")
    }

    fn note(&self) -> Option<String> {
        Some(format!("{} has {} move(s)", self.player, self.moves.len()))
    }
}

impl MoveReport {
    /// The player's number, and then the move's.
    fn numbers(&self) -> String {
        let numbers = |name| format!("{} {name}", self.player as usize + 1);
        self.name.as_ref().map_or("none".into(), numbers)
    }
}

impl Show for MoveReport {
    fn line(&self) -> String {
        format!(
            "{}\t{}\t{}\t{}",
            self.numbers(),
            self.position,
            self.method,
            self.proved.unwrap_or("unproved")
        )
    }

    fn text(&self) -> String {
        format!("{}\n{}", self.numbers(), self.board)
    }

    fn note(&self) -> Option<String> {
        Some(match (&self.name, self.proved) {
            (None, _) => format!("{} has no move, and loses", self.player),
            (_, Some(result)) => {
                format!("method: {}; a proved {result} for {}", self.method, self.player)
            }
            (_, None) => format!("method: {}; nothing is proved", self.method),
        })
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
