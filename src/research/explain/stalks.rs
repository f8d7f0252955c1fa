//! Hackenbush stalks: their letters, and the rule that gives the value of a red-blue stalk.

use upstar_games::{AnyPosition, Ruleset};
use upstar_values::error::Error;
use upstar_values::short::Rational;

use super::{Line, Shape, Topic, Working, Written};

/// The colours of each stalk from the ground up, such as `BRRB`. It is `None` unless the position
/// consists of Hackenbush stalks with rising numbers as their vertices, as letters are read.
pub(super) fn stalks(position: &AnyPosition) -> Option<Vec<String>> {
    let call = position.expression()?;
    let edges = call.strip_prefix("hackenbush(\"ground=ground")?.strip_suffix("\")")?;
    let mut stalks: Vec<String> = Vec::new();
    let mut top = 0_u32;
    for edge in edges.split_whitespace() {
        let (ends, colour) = edge.split_once(':').unwrap_or((edge, ""));
        let (below, above) = ends.split_once('-')?;
        if below == "ground" {
            stalks.push(String::new());
        } else if below != top.to_string() {
            return None;
        }
        top = above.parse().ok().filter(|&next: &u32| next > top && next.to_string() == above)?;
        stalks.last_mut()?.push(match colour {
            "L" => 'B',
            "R" => 'R',
            _ => 'G',
        });
    }
    Some(stalks)
}

impl Working<'_> {
    /// Adds a section that works out each red-blue stalk among `games`.
    pub(super) fn stalk_rule(&mut self, games: &[Written]) -> Result<(), Error> {
        let mut lines = Vec::new();
        for game in games {
            let Shape::Position(position) = &game.shape else { continue };
            let stalks = stalks(position).unwrap_or_default();
            let [stalk] = &stalks[..] else { continue };
            let Some(terms) = self.stalk_terms(stalk) else { continue };
            let value = self.writer.value(&game.value)?;
            let formula = if terms == value { terms } else { format!("{terms} = {value}") };
            let text = format!("{stalk} is worth {}.", self.writer.math(&formula));
            lines.push(Line { value: Some(value), ..Line::new(text) });
        }
        if !lines.is_empty() {
            let text = "A red-blue stalk can also be read from the ground up. Blue edges are \
                        positive and red edges are negative. Each edge counts 1 until the colour \
                        first changes. From there, each counts half as much as the edge below it.";
            self.add_section(Topic::Stalks, text, lines);
        }
        Ok(())
    }

    /// The sum with one term for each edge. It is `None` if an edge is green, or if a term is too
    /// small to write as a fraction.
    fn stalk_terms(&self, stalk: &str) -> Option<String> {
        let mut terms = String::new();
        let mut denominator = 1_i64;
        for colour in stalk.chars() {
            if denominator > 1 || !stalk.starts_with(colour) {
                denominator = denominator.checked_mul(2)?;
            }
            terms += match (colour, terms.is_empty()) {
                ('B', true) => "",
                ('B', false) => " + ",
                ('R', true) => "-",
                ('R', false) => " - ",
                _ => return None,
            };
            terms += &self.writer.number(Rational::new(1, denominator.into()));
        }
        Some(terms)
    }
}
