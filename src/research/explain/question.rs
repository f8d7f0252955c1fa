//! The question that an expression asks about a game, and the sentences that answer it.

use std::cmp::Ordering;

use upstar_values::error::Error;
use upstar_values::short::{Outcome, Player, Value};

use super::{Positions, Working, Written};

/// What is to be explained about a game.
#[derive(Clone)]
pub(crate) enum Question {
    Value,
    Outcome,
    Stop(Player),
    Temperature,
    Mean,
    Birthday,
    /// Whether the two games compare in one of these ways. The game is their difference.
    Comparison(&'static [Option<Ordering>], Box<[Written; 2]>),
}

/// The end of an explanation.
pub(super) struct Ending {
    pub(super) remarks: Vec<String>,
    /// What the calculator gives for the question, unless that is the value of the game.
    pub(super) answer: Option<String>,
}

impl Working<'_> {
    /// The sentence that states the question.
    pub(super) fn introduction(&self, question: &Question) -> Result<Option<String>, Error> {
        let subject = match question {
            Question::Value => return Ok(None),
            Question::Comparison(_, games) => {
                let first = self.writer.math(&self.writer.game(&games[0])?);
                let second = self.writer.math(&self.writer.game(&games[1])?);
                return Ok(Some(format!(
                    "To compare {first} with {second}, find who wins their difference: the first \
                     plus the negative of the second."
                )));
            }
            Question::Outcome => "outcome".to_owned(),
            Question::Stop(player) => format!("{player} stop"),
            Question::Temperature => "temperature".to_owned(),
            Question::Mean => "mean".to_owned(),
            Question::Birthday => "birthday".to_owned(),
        };
        Ok(Some(format!("To find the {subject}, start from the canonical form.")))
    }

    /// Adds the sections that answer `question`. `parts` are the parts of `game`, if it is a sum.
    pub(super) fn end(
        &mut self,
        question: &Question,
        game: &Written,
        parts: &[Written],
        positions: &mut dyn Positions,
    ) -> Result<Ending, Error> {
        let outcome = self.value.outcome();
        let (subject, answer) = match question {
            Question::Value => {
                self.remaining_options()?;
                let mut remarks = self.first_moves(game, parts, false, positions)?;
                remarks.extend(self.lines_to_stops()?);
                return Ok(Ending { remarks, answer: None });
            }
            Question::Outcome => {
                let mut remarks = self.first_moves(game, parts, true, positions)?;
                remarks.push(format!("So the outcome is {outcome}: {}.", outcome.meaning()));
                return Ok(Ending { remarks, answer: Some(outcome.to_string()) });
            }
            Question::Comparison(orders, games) => {
                let mut remarks = self.first_moves(game, parts, true, positions)?;
                let is_true = orders.contains(&order_of(outcome));
                let first = self.writer.game(&games[0])?;
                let second = self.writer.game(&games[1])?;
                remarks.push(format!(
                    "In the difference, {}. So {}, and the statement is {is_true}.",
                    outcome.meaning(),
                    self.writer.relation(&first, order_of(outcome), &second)
                ));
                return Ok(Ending { remarks, answer: Some(is_true.to_string()) });
            }
            Question::Stop(player) => {
                self.stops(*player)?;
                (format!("{player} stop"), self.writer.number(self.value.stop(*player)))
            }
            Question::Temperature => {
                let temperature = self.cooling()?.temperature();
                ("temperature".to_owned(), self.writer.number(temperature))
            }
            Question::Mean => {
                let mean = self.cooling()?.mean();
                ("mean".to_owned(), self.writer.number(mean))
            }
            Question::Birthday => {
                self.birthdays()?;
                ("birthday".to_owned(), self.value.birthday(self.budget)?.to_string())
            }
        };
        let remark = format!("So the {subject} is {}.", self.writer.math(&answer));
        Ok(Ending { remarks: vec![remark], answer: Some(answer) })
    }
}

/// How a game with this outcome compares with 0.
fn order_of(outcome: Outcome) -> Option<Ordering> {
    match outcome {
        Outcome::L => Some(Ordering::Greater),
        Outcome::R => Some(Ordering::Less),
        Outcome::P => Some(Ordering::Equal),
        Outcome::N => None,
    }
}

/// Whether `player` wins after moving to `game`.
pub(super) fn wins(player: Player, game: &Value) -> bool {
    game.outcome().winner(!player) == player
}
