//! Divides the options of a position among the threads of a search.
//!
//! All threads search the same tree. When a thread meets a move that another thread is searching,
//! it postpones that move. By the time it returns, the result is usually in the tables. This is
//! Weill's ABDADA algorithm.

use std::hash::Hash;

use upstar_values::budget::Reservation;
use upstar_values::error::Limit;

use crate::search::Search;
use crate::searchable::Searchable;

/// Threads reserve only positions of at least this size.
const MIN_DIVIDED_SIZE: u32 = 8;

impl<'a> Search<'a> {
    /// Whether threads divide the work at this position.
    #[inline]
    pub(crate) fn divides<P: Searchable>(&self, position: &P) -> bool {
        self.reservations.is_some() && position.size().is_none_or(|size| size >= MIN_DIVIDED_SIZE)
    }

    /// Tries to reserve `question` about `option` for this thread.
    ///
    /// Returns `None` if the thread should postpone the option. Otherwise it returns the
    /// reservation, if one was made. The first option of a list is never postponed: it is the most
    /// likely to decide the position, so all threads help with it.
    #[inline]
    pub(crate) fn reserve<P: Searchable>(
        &self,
        option: &P,
        question: impl Hash,
        is_first: bool,
    ) -> Option<Option<Reservation<'a>>> {
        let Some(all) = self.reservations.filter(|_| self.divides(option)) else {
            return Some(None);
        };
        let reservation = all.reserve((option, question));
        (reservation.is_some() || is_first).then_some(reservation)
    }

    /// The index of the first of `count` options that passes `test`. `question` identifies the test
    /// to other threads. All threads find the same option, so they continue along the same path.
    #[inline]
    pub(crate) fn first_passing<'p, P: Searchable>(
        &mut self,
        count: usize,
        option: impl Fn(usize) -> &'p P,
        question: impl Hash + Copy,
        mut test: impl FnMut(&mut Self, usize) -> Result<bool, Limit>,
    ) -> Result<Option<usize>, Limit> {
        let mut deferred = Vec::new();
        let mut found = None;
        for i in 0..count {
            match self.reserve(option(i), question, i == 0) {
                None => deferred.push(i),
                Some(_reserved) if test(self, i)? => {
                    found = Some(i);
                    break;
                }
                Some(_) => {}
            }
        }
        for i in deferred {
            if test(self, i)? {
                return Ok(Some(i));
            }
        }
        Ok(found)
    }
}
