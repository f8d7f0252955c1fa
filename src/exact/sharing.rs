//! How the threads of one search divide the options of a position.

use super::search::Search;
use super::tables::Searched;
use crate::error::Limit;
use crate::value::{Game, Player};

/// From this size, a thread leaves an option to another that is at work on it.
pub(super) const DIVIDED: u32 = 8;

impl Search<'_> {
    #[inline]
    pub(super) fn divides<P: Searched>(&self, position: &P) -> bool {
        self.claims.is_some() && position.size().is_none_or(|size| size >= DIVIDED)
    }

    /// The first of `options` that `mover`, moving first, loses beside `rest`. All threads find the
    /// same one, so that they go on together. Those that are left for later are then in the tables.
    #[inline(never)]
    pub(super) fn first_lost<P: Searched>(
        &mut self,
        options: &[P],
        rest: Game,
        mover: Player,
    ) -> Result<Option<usize>, Limit> {
        let (mut deferred, mut found) = (Vec::new(), None);
        for (i, option) in options.iter().enumerate() {
            let claims = self.claims.filter(|_| self.divides(option));
            let claim = claims.map(|claims| claims.claim(&(option, rest)));
            // The first is the likeliest to end the list, so all threads help with that.
            if i > 0 && matches!(claim, Some(None)) {
                deferred.push(i);
            } else if !self.wins(option, rest, mover)? {
                found = Some(i);
                break;
            }
        }
        for i in deferred {
            if !self.wins(&options[i], rest, mover)? {
                return Ok(Some(i));
            }
        }
        Ok(found)
    }
}
