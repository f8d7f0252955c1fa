//! The sentences that say why the options of the canonical form stay, and how play reaches its stops.

use upstar_values::error::Error;
use upstar_values::short::{Player, Value};

use super::{Line, Topic, Working, limited};

/// The most replies to one option that are compared with the game one by one.
const MAX_REPLIES: usize = 4;

impl Working<'_> {
    /// Adds a section that says why no option is dominated or reversible. A number or a nimber
    /// needs none, because its own rule gives its form.
    pub(super) fn remaining_options(&mut self) -> Result<(), Error> {
        if self.value.as_number().is_some() || self.value.root.as_nimber().is_some() {
            return Ok(());
        }
        let mut lines = Vec::new();
        for player in Player::BOTH {
            let options = limited(self.value.options(player))?;
            for option in &options {
                let name = self.writer.value(option)?;
                let rivals = match &options[..] {
                    [_] => format!("is {player}'s only option"),
                    [first, second] => {
                        let other = if first == option { second } else { first };
                        format!(
                            "is not comparable with {player}'s other option, {}",
                            self.writer.inline(other)?
                        )
                    }
                    _ => format!("is not comparable with any other option of {player}"),
                };
                let replies = self.replies(!player, option)?;
                let text = format!("{} {rivals}. {replies}", self.writer.math(&name));
                lines.push(Line { player: Some(player), option: Some(name), ..Line::new(text) });
            }
        }
        self.add_section(Topic::Canonical, "Why each option stays:", lines);
        Ok(())
    }

    /// Why no reply of `opponent` reverses `option`.
    fn replies(&self, opponent: Player, option: &Value) -> Result<String, Error> {
        let replies: Vec<Value> = option.options(opponent).take(MAX_REPLIES + 1).collect();
        if replies.is_empty() {
            return Ok(format!("{opponent} has no reply to it."));
        }
        let test = self.writer.as_good(opponent, "X", "G");
        let mut text = format!("{opponent} has no reply X with {test}");
        if replies.len() <= MAX_REPLIES {
            let mut facts = Vec::new();
            for reply in replies {
                let order = reply.try_cmp(&self.value, self.budget)?;
                facts.push(self.writer.relation(&self.writer.value(&reply)?, order, "G"));
            }
            text += &format!(": {}", facts.join("; "));
        }
        Ok(text + ".")
    }

    /// The lines of best play to both stops, if the stops differ.
    pub(super) fn lines_to_stops(&self) -> Result<Vec<String>, Error> {
        if self.value.stop(Player::Left) == self.value.stop(Player::Right) {
            return Ok(Vec::new());
        }
        Player::BOTH.into_iter().map(|player| self.stop(player)).collect()
    }

    /// The line of best play that ends at the stop of `first`.
    fn stop(&self, first: Player) -> Result<String, Error> {
        let stop = self.value.stop(first);
        let mut game = self.value.clone();
        let mut player = first;
        let mut line = Vec::new();
        while game.as_number().is_none() {
            self.budget.check()?;
            let mut options = limited(game.options(player))?.into_iter();
            let Some(best) = options.find(|option| option.stop(!player) == stop) else { break };
            line.push(format!("{player} moves to {}", self.writer.inline(&best)?));
            game = best;
            player = !player;
        }
        let stop = self.writer.inline(&game)?;
        Ok(format!("The {first} stop is {stop}: {}.", line.join(", then ")))
    }
}
