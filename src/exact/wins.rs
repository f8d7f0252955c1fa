//! Who wins a position plus a value.

use super::cache::{Key, Question};
use super::search::{Goal, Search, any_option, parts};
use super::tables::{Searched, is_large, with_position};
use super::widening::WIDENED;
use crate::error::Limit;
use crate::rules::Representation;
use crate::value::{Game, Player};

/// Up to this size, a value costs less than the searches that it saves.
pub(super) const SMALL: u32 = 2;
/// Up to this size, a part that splits off is replaced by its value. Larger ones stay on the board.
const VALUED: u32 = 7;
/// The steps in which a larger territory may show that it can be filled.
const FILLING: u64 = 300;

#[inline]
fn is_cheap<P: Searched>(part: &P) -> bool {
    part.size().is_none_or(|size| size <= VALUED) || part.shortcut().is_some()
}

impl Search<'_> {
    /// Whether `mover` wins `position + rest`, moving first.
    #[inline(never)]
    pub(crate) fn wins_sum(
        &mut self,
        position: &Representation,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        with_position!(position, |position| self.wins(position, rest, mover))
    }

    #[inline(never)]
    pub(super) fn wins<P: Searched>(
        &mut self,
        position: &P,
        mut rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        self.store.meter.tick()?;
        if let Some(wins) = self.sure_winner(position, rest, mover) {
            return Ok(wins);
        }
        let mut parts = parts(position);
        let largest =
            (0..parts.len()).max_by_key(|&i| (parts[i].owner().is_none(), parts[i].size()));
        let Some(mut main) = largest.map(|i| parts.swap_remove(i)) else {
            return Ok(self.store.forms.wins_first(rest, mover));
        };
        for part in &parts {
            let value = match (is_cheap(part), part.owner()) {
                (true, _) => Some(self.part_value(part)?),
                (false, Some(_)) => self.attempt(FILLING, |this| this.part_value(part))?,
                (false, None) => None,
            };
            match value.is_none().then(|| main.join(part)).flatten() {
                Some(both) => main = both,
                None => {
                    let value = value.map_or_else(|| self.part_value(part), Ok)?;
                    rest = self.store.add(rest, value)?;
                }
            }
        }
        if let Some(owner) = main.owner() {
            let needed = (-owner.orient(self.store.forms.cut(rest, mover))).floor() + 1;
            return Ok(self.lasts(&main, needed.max(0) as u32)? == (owner == mover));
        }
        if main.size().is_some_and(|size| size <= SMALL) || main.shortcut().is_some() {
            let value = self.part_value(&main)?;
            return self.sum_wins(value, rest, mover);
        }
        if main != *position
            && let Some(wins) = self.sure_winner(&main, rest, mover)
        {
            return Ok(wins);
        }
        self.part_wins(&main, rest, mover)
    }

    fn sum_wins(&mut self, g: Game, h: Game, mover: Player) -> Result<bool, Limit> {
        let negative = self.store.neg(h)?;
        Ok(!self.store.prefers(!mover, g, negative)?)
    }

    /// The most spare moves for `player` that `rest` is as good as.
    #[inline]
    fn spare_moves(&self, rest: Game, player: Player) -> i32 {
        player.orient(self.store.forms.cut(rest, !player)).floor()
    }

    #[inline]
    fn sure_winner<P: Searched>(&self, position: &P, rest: Game, mover: Player) -> Option<bool> {
        let is_sure =
            |player: Player| position.is_sure(player, -self.spare_moves(rest, player), mover);
        if is_sure(mover) { Some(true) } else { is_sure(!mover).then_some(false) }
    }

    #[inline(never)]
    fn narrowed_wins(
        &mut self,
        part: &Representation,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        with_position!(part, |part| self.part_wins(part, rest, mover))
    }

    fn part_wins<P: Searched>(
        &mut self,
        part: &P,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        if let Some(narrowed) = part.narrowed() {
            return self.narrowed_wins(&narrowed, rest, mover);
        }
        let (part, negated) = part.normal_form();
        let (rest, mover) = if negated { (self.store.neg(rest)?, !mover) } else { (rest, mover) };
        if let Some(value) = self.tables::<P>().0.value_at_hand(&part) {
            return self.sum_wins(value, rest, mover);
        }
        let spare_moves = self.spare_moves(rest, mover);
        // Searches beside integers are shared by all forms, so first see if one is enough.
        if rest.as_number().is_none()
            && spare_moves.abs() < 500
            && self.cached_wins(
                part.clone(),
                Game::integer(mover.orient(spare_moves).into()),
                mover,
            )?
        {
            return Ok(true);
        }
        self.cached_wins(part, rest, mover)
    }

    fn cached_wins<P: Searched>(
        &mut self,
        part: P,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        let Some(number) = mover.orient(rest.offset).to_sixty_fourths() else {
            return self.uncached_wins((part, rest, mover));
        };
        let is_large = is_large(&part);
        let question = Question { key: Key { position: part, form: rest.form }, number, mover };
        if let Some(known) = self.tables::<P>().0.cache(is_large).get(&question) {
            return Ok(known);
        }
        let part = &question.key.position;
        let wins = self.expand(part, |this| this.has_winning_move(part, rest, mover))?;
        let (tables, meter) = self.tables::<P>();
        tables.cache(is_large).insert(question, wins, meter)?;
        self.has_progressed |= is_large && rest.form.as_up_star().is_some();
        Ok(wins)
    }

    #[cold]
    fn uncached_wins<P: Searched>(&mut self, key: (P, Game, Player)) -> Result<bool, Limit> {
        if let Some(&known) = self.tables::<P>().0.uncached.get(&key) {
            return Ok(known);
        }
        let wins = self.expand(&key.0, |this| this.has_winning_move(&key.0, key.1, key.2))?;
        let (tables, meter) = self.tables();
        meter.charge(key.0.heap_bytes())?;
        meter.insert(&mut tables.uncached, key, wins).map(|()| wins)
    }

    #[inline(never)]
    fn has_winning_move<P: Searched>(
        &mut self,
        part: &P,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        let on_board = |this: &mut Self| this.wins_on_board(part, rest, mover);
        let in_rest = |this: &mut Self| {
            let mut i = 0;
            while let Some(option) = this.store.forms.option(rest, mover, i) {
                if !this.wins(part, option, !mover)? {
                    return Ok(true);
                }
                i += 1;
            }
            Ok(false)
        };
        // A move in a number comes last. It cannot be skipped, as the part may be a number too.
        let is_number = rest.as_number().is_some();
        Ok(!is_number && in_rest(self)? || on_board(self)? || is_number && in_rest(self)?)
    }

    fn wins_on_board<P: Searched>(
        &mut self,
        part: &P,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        if self.goal == Goal::Win && part.size().is_none_or(|size| size >= WIDENED) {
            return self.wins_by_widening(part, rest, mover);
        }
        any_option(part, mover, |option| Ok(!self.wins(&option, rest, !mover)?))
    }
}
