//! Compares the moves in a hot sum by the temperatures of its parts and by the final scores.

use std::cmp::Reverse;

use upstar_values::error::Error;
use upstar_values::short::{Player, Rational, Value};

use super::question::wins;
use super::writer::sum;
use super::{Line, Positions, Topic, Working, Written, limited};

/// A move in one part of the sum.
struct Choice {
    index: usize,
    option: Value,
    total: Value,
}

fn is_hot(game: &Value) -> bool {
    game.stop(Player::Left) != game.stop(Player::Right)
}

impl Working<'_> {
    /// Adds the sections for a sum that has a hot part and is not a number.
    pub(super) fn hot_sum(
        &mut self,
        parts: &[Written],
        positions: &mut dyn Positions,
    ) -> Result<(), Error> {
        if self.value.as_number().is_some() || !parts.iter().any(|part| is_hot(&part.value)) {
            return Ok(());
        }
        let mut temperatures = Vec::new();
        let mut lines = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let thermograph = part.value.thermograph(self.budget)?;
            let mean = self.writer.number(thermograph.mean());
            let temperature = self.writer.number(thermograph.temperature());
            let label = self.part_label(index);
            let text = format!(
                "{label} = {} has mean {} and temperature {}.",
                self.writer.inline(&part.value)?,
                self.writer.math(&mean),
                self.writer.math(&temperature)
            );
            lines.push(Line {
                part: Some(label),
                value: Some(mean),
                temperature: Some(temperature),
                ..Line::new(text)
            });
            temperatures.push(thermograph.temperature());
        }
        let text = "The mean of a part is its fair value, and its temperature measures how urgent \
                    it is to move there:";
        self.add_section(Topic::Temperatures, text, lines);
        for player in Player::BOTH {
            if let Some(choices) = self.choices(parts, player, positions)? {
                self.scores(parts, &temperatures, player, &choices)?;
            }
        }
        Ok(())
    }

    /// The moves of `player`, with equal options of a part given once. It is `None` if there are too
    /// many to list.
    fn choices(
        &self,
        parts: &[Written],
        player: Player,
        positions: &mut dyn Positions,
    ) -> Result<Option<Vec<Choice>>, Error> {
        let mut choices: Vec<Choice> = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let rest = self.value.try_sub(&part.value, self.budget)?;
            let moves = self.moves(part, player, None, positions)?;
            if moves.is_cut {
                return Ok(None);
            }
            let first = choices.len();
            for option in moves.list.into_iter().map(|candidate| candidate.value) {
                if choices[first..].iter().all(|other| other.option != option) {
                    let total = option.try_add(&rest, self.budget)?;
                    choices.push(Choice { index, option, total });
                }
            }
        }
        Ok(Some(choices))
    }

    /// Adds the stop after each of `choices`, and says which is best.
    fn scores(
        &mut self,
        parts: &[Written],
        temperatures: &[Rational],
        player: Player,
        choices: &[Choice],
    ) -> Result<(), Error> {
        let is_hottest = |index: usize| temperatures.iter().all(|t| *t <= temperatures[index]);
        let rank = |choice: &&Choice| {
            let stop = player.orient(choice.total.stop(!player));
            Reverse((stop, wins(player, &choice.total), is_hottest(choice.index)))
        };
        let Some(best) = choices.iter().min_by_key(rank) else { return Ok(()) };
        let mut lines = Vec::new();
        for in_part in choices.chunk_by(|a, b| a.index == b.index) {
            let mut in_part: Vec<&Choice> = in_part.iter().collect();
            in_part.sort_by_key(rank);
            for (place, choice) in in_part.into_iter().enumerate() {
                let stop = self.writer.number(choice.total.stop(!player));
                let option = self.writer.value(&choice.option)?;
                let label = self.part_label(choice.index);
                let mut text = format!(
                    "Moving to {} in {label} leads to the stop {}.",
                    self.writer.math(&option),
                    self.writer.math(&stop)
                );
                if place == 0 {
                    text += &self.play_on(parts, temperatures, player, choice)?;
                }
                lines.push(Line {
                    player: Some(player),
                    part: Some(label),
                    option: Some(option),
                    value: Some(stop),
                    wins: Some(wins(player, &choice.total)),
                    ..Line::new(text)
                });
            }
        }
        let wish = ["high", "low"][player as usize];
        let text = format!(
            "The stop (the final score with best play) after each move of {player}, who wants it \
             {wish}:"
        );
        self.add_section(Topic::Scores, &text, lines);

        let hottest = (0..parts.len()).filter(|&index| is_hottest(index));
        let hottest: Vec<String> = hottest.map(|index| self.part_label(index)).collect();
        let place = match (is_hottest(best.index), hottest.len()) {
            (true, 1) => "This is the hottest part.".to_owned(),
            (true, _) => "This is one of the hottest parts.".to_owned(),
            (false, _) => format!(
                "This is not the hottest part: no move in {} does as well.",
                hottest.join(" or ")
            ),
        };
        let text = format!(
            "So a best move for {player} is to {} in {}, with the stop {}. {place}",
            self.writer.inline(&best.option)?,
            self.part_label(best.index),
            self.writer.math(&self.writer.number(best.total.stop(!player)))
        );
        self.add_section(Topic::Scores, &text, Vec::new());
        Ok(())
    }

    /// A line of best play after `first` makes `choice`. It ends when the sum is a number or no part
    /// is hot.
    fn play_on(
        &self,
        parts: &[Written],
        temperatures: &[Rational],
        first: Player,
        choice: &Choice,
    ) -> Result<String, Error> {
        let mut values: Vec<Value> = parts.iter().map(|part| part.value.clone()).collect();
        values[choice.index] = choice.option.clone();
        let mut order: Vec<usize> = (0..parts.len()).collect();
        order.sort_by_key(|&index| Reverse(temperatures[index]));
        let mut total = choice.total.clone();
        let mut player = !first;
        let mut line = Vec::new();
        while total.as_number().is_none() && values.iter().any(is_hot) {
            let Some(next) = self.move_to_stop(&values, &order, &total, player)? else { break };
            let option = self.writer.inline(&next.option)?;
            line.push(format!("{player} moves to {option} in {}", self.part_label(next.index)));
            values[next.index] = next.option;
            total = next.total;
            player = !player;
        }
        let terms = sum(&self.writer.values(&values)?);
        let end = self.writer.math(&format!("{terms} = {}", self.writer.value(&total)?));
        Ok(if line.is_empty() {
            format!(" It leaves {end}.")
        } else {
            format!(" Then {}, which leaves {end}.", line.join(", then "))
        })
    }

    /// A move that keeps the stop of `total`, the sum of `values`. The parts are tried in `order`.
    fn move_to_stop(
        &self,
        values: &[Value],
        order: &[usize],
        total: &Value,
        player: Player,
    ) -> Result<Option<Choice>, Error> {
        for &index in order.iter().filter(|&&index| values[index].as_number().is_none()) {
            let rest = total.try_sub(&values[index], self.budget)?;
            for option in limited(values[index].options(player))? {
                self.budget.check()?;
                let after = option.try_add(&rest, self.budget)?;
                if after.stop(!player) == total.stop(player) {
                    return Ok(Some(Choice { index, option, total: after }));
                }
            }
        }
        Ok(None)
    }
}
