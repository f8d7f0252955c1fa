//! The one game loop, for all games and all kinds of player.

use super::Record;
use crate::ai::Choice;
use crate::error::Error;
use crate::rules::{Ending, Playable};

pub(crate) enum Action<M> {
    Move(Choice<M>),
    /// Go back to when so many moves had been played.
    Rewind(usize),
    End(Ending),
    Leave,
}

/// The players of a game, and whoever watches it.
pub(crate) trait Table<S: Playable> {
    type Error: From<Error>;

    /// What the player to move does.
    fn act(&mut self, record: &Record<S>) -> Result<Action<S::Move>, Self::Error>;

    /// Sees the game at its start and after each change, with the move that made it if one did.
    fn see(
        &mut self,
        _record: &Record<S>,
        _last: Option<&Choice<S::Move>>,
    ) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// Plays on from the end of `record`. Gives `None` if the game was left unfinished.
pub(crate) fn play<S: Playable, T: Table<S>>(
    record: &mut Record<S>,
    table: &mut T,
) -> Result<Option<Ending>, T::Error> {
    let mut last = None;
    loop {
        table.see(record, last.take().as_ref())?;
        record.ending = record.state().end();
        if record.ending.is_some() {
            return Ok(record.ending.clone());
        }
        match table.act(record)? {
            Action::Move(choice) => {
                record.push(choice.mv)?;
                last = Some(choice);
            }
            Action::Rewind(moves) => record.truncate(moves),
            Action::End(ending) => return Ok(Some(record.ending.insert(ending).clone())),
            Action::Leave => return Ok(None),
        }
    }
}
