//! Says which first moves win, and why the others lose.

use upstar_values::error::Error;
use upstar_values::short::{Player, Value};

use super::moves::{Move, has_move};
use super::nim::nim_values;
use super::question::wins;
use super::{Line, MAX_OPTIONS, Positions, Shape, Topic, Working, Written};

impl Working<'_> {
    /// Adds the sections about first moves, and returns a conclusion for each player. With
    /// `shows_losses`, the losing moves of a game that is not a sum are listed too.
    pub(super) fn first_moves(
        &mut self,
        game: &Written,
        parts: &[Written],
        shows_losses: bool,
        positions: &mut dyn Positions,
    ) -> Result<Vec<String>, Error> {
        let is_position = matches!(game.shape, Shape::Position(_));
        let games = if parts.is_empty() { std::slice::from_ref(game) } else { parts };
        self.mex_tables(games)?;
        self.stalk_rule(games)?;
        match nim_values(parts) {
            _ if parts.is_empty() => {}
            Some(sizes) => self.nim_strategy(parts, &sizes)?,
            None => {
                self.hot_sum(parts, positions)?;
                for player in Player::BOTH {
                    self.moves_by_part(parts, player, is_position, positions)?;
                }
            }
        }
        let lists_all = shows_losses && parts.is_empty();
        let nim_sum = self.value.root.as_nimber().filter(|_| !lists_all);
        let mut remarks = Vec::new();
        let mut shown = Vec::new();
        for player in Player::BOTH {
            let mut moves = Default::default();
            if lists_all || self.value.outcome().winner(player) == player {
                moves = self.moves(game, player, nim_sum, positions)?;
            }
            moves.list.retain(|candidate| lists_all || wins(player, &candidate.value));
            remarks.push(self.conclusion(game, player, &moves.list)?);
            let words: Vec<String> = moves.list.iter().map(Move::words).collect();
            let text = if lists_all && !words.is_empty() {
                format!("{player}'s moves:")
            } else if is_position && words.len() > 1 {
                let cut = if moves.is_cut { " (there may be more)" } else { "" };
                format!("{player}'s winning moves{cut}:")
            } else {
                continue;
            };
            if !lists_all && words == shown {
                self.add_section(Topic::Moves, "The same moves win for Right.", Vec::new());
                continue;
            }
            let lines = moves.list.iter().map(|candidate| self.move_line(player, candidate));
            let lines = lines.collect::<Result<_, Error>>()?;
            self.add_section(Topic::Moves, &text, lines);
            shown = words;
        }
        Ok(remarks)
    }

    fn conclusion(&self, game: &Written, player: Player, moves: &[Move]) -> Result<String, Error> {
        if self.value.outcome().winner(player) != player {
            let reason = if has_move(game, player) {
                format!("{} can answer every move", !player)
            } else {
                format!("{player} has no move")
            };
            return Ok(format!("Moving first, {player} loses: {reason}."));
        }
        let Some(best) = self.best(player, moves)?.filter(|best| wins(player, &best.value)) else {
            return Ok(format!(
                "Moving first, {player} wins. There are more than {MAX_OPTIONS} moves, which is \
                 too many to search for the winning one here."
            ));
        };
        let value = self.writer.value(&best.value)?;
        let is_zero = best.value == Value::from(0);
        let comparison = self.writer.as_good(player, &value, "0");
        let reason = match (&game.shape, is_zero) {
            (Shape::Canonical | Shape::Braces(_), true) => String::new(),
            (Shape::Canonical | Shape::Braces(_), false) => format!(", because {comparison}"),
            (_, true) => format!(", which leaves the value {}", self.writer.math(&value)),
            (_, false) => format!(", which leaves the value {comparison}"),
        };
        Ok(format!("Moving first, {player} wins by {}{reason}.", best.words()))
    }

    /// Whether `player` wins by leaving `total`, and why.
    fn verdict(&self, player: Player, total: &Value) -> Result<String, Error> {
        let text = self.writer.value(total)?;
        let opponent = !player;
        if *total == Value::from(0) {
            return Ok(format!("This wins, because {opponent} must move first in a zero game."));
        }
        if wins(player, total) {
            return Ok(format!("This wins, because {}.", self.writer.as_good(player, &text, "0")));
        }
        let reply = total.options(opponent).find(|reply| wins(opponent, reply));
        Ok(match reply.filter(|_| total.as_number().is_none()) {
            Some(reply) if reply == Value::from(0) => {
                let zero = self.writer.inline(&reply)?;
                format!("This loses, because {opponent} can reply to {zero}.")
            }
            Some(reply) => {
                let reply = self.writer.value(&reply)?;
                format!(
                    "This loses, because {opponent} can reply to {}, and {}.",
                    self.writer.math(&reply),
                    self.writer.as_good(opponent, &reply, "0")
                )
            }
            None => {
                let order = total.try_cmp(&Value::from(0), self.budget)?;
                format!("This loses, because {}.", self.writer.relation(&text, order, "0"))
            }
        })
    }

    fn move_line(&self, player: Player, candidate: &Move) -> Result<Line, Error> {
        let value = self.writer.value(&candidate.value)?;
        let mut words = candidate.words();
        if words != format!("moving to {}", self.writer.math(&value)) {
            words += &format!(", which leaves {}", self.writer.math(&value));
        }
        words[..1].make_ascii_uppercase();
        let text = format!("{words}. {}", self.verdict(player, &candidate.value)?);
        Ok(Line {
            player: Some(player),
            part: candidate.part.clone(),
            value: Some(value),
            wins: Some(wins(player, &candidate.value)),
            ..Line::new(text)
        })
    }

    /// Adds a section with the best move of `player` in each part. A region of a position has its
    /// own coordinates, so with `are_regions` a move is named only by its value.
    fn moves_by_part(
        &mut self,
        parts: &[Written],
        player: Player,
        are_regions: bool,
        positions: &mut dyn Positions,
    ) -> Result<(), Error> {
        let mut lines = Vec::new();
        for (number, part) in (1..).zip(parts) {
            let rest = self.value.try_sub(&part.value, self.budget)?;
            let mut moves = self.moves(part, player, None, positions)?;
            for candidate in &mut moves.list {
                if are_regions {
                    *candidate = self.move_to(candidate.value.clone())?;
                }
                candidate.part = None;
                candidate.value = candidate.value.try_add(&rest, self.budget)?;
            }
            let label = format!("P{number}");
            let start = format!("In {label} = {}", self.writer.inline(&part.value)?);
            let mut line = match self.best(player, &moves.list)? {
                _ if moves.is_cut => {
                    Line::new(format!("{start}, there are too many moves to try."))
                }
                None => Line::new(format!("{start}, {player} has no move.")),
                Some(best) => {
                    let total = self.writer.value(&best.value)?;
                    let option = self.writer.value(&best.value.try_sub(&rest, self.budget)?)?;
                    let terms = super::writer::sum(&[option.clone(), self.writer.value(&rest)?]);
                    let text = format!(
                        "{start}, {} makes the total {}. {}",
                        best.words(),
                        self.writer.math(&format!("{terms} = {total}")),
                        self.verdict(player, &best.value)?
                    );
                    Line {
                        option: Some(option),
                        value: Some(total),
                        wins: Some(wins(player, &best.value)),
                        ..Line::new(text)
                    }
                }
            };
            let is_avoided = part.value.as_number().is_some() && rest.as_number().is_none();
            if is_avoided && line.value.is_some() {
                line.text += " By number avoidance, a move in this number is never needed to win.";
            }
            lines.push(Line { player: Some(player), part: Some(label), ..line });
        }
        self.add_section(Topic::Parts, &format!("{player}'s best move in each part:"), lines);
        Ok(())
    }
}
