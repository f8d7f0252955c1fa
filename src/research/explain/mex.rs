//! The table that derives the nim-values of a heap game, from the empty heap upwards.

use std::collections::BTreeSet;

use upstar_games::heaps;
use upstar_values::error::Error;
use upstar_values::impartial::HeapGame;

use super::{Line, Shape, Topic, Working, Written};

/// The largest heap in a table.
const MAX_HEAP: u64 = 100;
/// A row lists its moves one by one only if there are at most this many.
const MAX_MOVES: usize = 12;

fn list<T: ToString>(entries: impl IntoIterator<Item = T>, separator: &str) -> String {
    entries.into_iter().map(|entry| entry.to_string()).collect::<Vec<_>>().join(separator)
}

impl Working<'_> {
    /// Adds a table for each heap game among `games`. Nim needs none.
    pub(super) fn mex_tables(&mut self, games: &[Written]) -> Result<(), Error> {
        let mut tables: Vec<(&HeapGame, u64)> = Vec::new();
        for game in games {
            let Shape::Position(position) = &game.shape else { continue };
            let Some((rules, sizes)) = heaps::of(position) else { continue };
            let size = sizes.iter().copied().max().unwrap_or(0);
            match tables.iter_mut().find(|(other, _)| *other == rules) {
                Some((_, largest)) => *largest = size.max(*largest),
                None if rules.is_nim() => {}
                None => tables.push((rules, size)),
            }
        }
        tables.into_iter().try_for_each(|(rules, largest)| self.mex_table(rules, largest))
    }

    fn mex_table(&mut self, rules: &HeapGame, largest: u64) -> Result<(), Error> {
        let mut nim_values: Vec<u64> = Vec::new();
        let mut lines = Vec::new();
        let mut has_splits = false;
        for size in 0..=largest.min(MAX_HEAP) {
            self.budget.check()?;
            let mut options = Vec::new();
            let mut values = Vec::new();
            for remains in rules.moves(size, u64::MAX) {
                let pieces: Vec<u64> = remains.heaps().collect();
                has_splits |= pieces.len() > 1;
                values.push(pieces.iter().fold(0, |sum, &piece| sum ^ nim_values[piece as usize]));
                options.push(if pieces.is_empty() { "0".to_owned() } else { list(pieces, "+") });
            }
            let reached: BTreeSet<u64> = values.iter().copied().collect();
            let mex = (0..).take_while(|value| reached.contains(value)).count() as u64;
            let moves = match options.len() {
                0 => "there is no move".to_owned(),
                1 => format!("the only move leaves {}, with nim-value {}", options[0], values[0]),
                2..=MAX_MOVES => format!(
                    "the moves leave {}, with nim-values {}",
                    list(options, ", "),
                    list(values, ", ")
                ),
                count => format!("the {count} moves reach the nim-values {}", list(reached, ", ")),
            };
            let text = format!("Size {size}: {moves}. The mex is {mex}.");
            lines.push(Line { value: Some(mex.to_string()), ..Line::new(text) });
            nim_values.push(mex);
        }
        let mut text = format!(
            "The nim-value of a heap in the game {} is the mex of its options' nim-values: the \
             least of 0, 1, 2 and so on that is missing. Work upwards from the empty heap.",
            self.writer.math(&self.writer.verbatim(&rules.to_string()))
        );
        if has_splits {
            text += " If a move leaves several heaps, take the nim-sum of their nim-values.";
        }
        if largest > MAX_HEAP {
            text += &format!(
                " The table stops at its limit, size {MAX_HEAP}. Larger heaps follow the same rule."
            );
        }
        self.add_section(Topic::Mex, &text, lines);
        Ok(())
    }
}
