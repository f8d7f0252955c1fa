//! Finds who wins the sum of a position and a value. The value is called `rest` throughout.

use upstar_games::Representation;
use upstar_values::error::Limit;
use upstar_values::short::{Game, Player};

use crate::cache::{Key, Question, ShortForm};
use crate::couples::is_impartial;
use crate::search::{Goal, Search, parts};
use crate::searchable::Searchable;
use crate::tables::{is_large, with_position};
use crate::widening::MIN_WIDENED_SIZE;

/// A part of at most this size is always evaluated, because its value costs less than the searches
/// that it saves.
pub(crate) const SMALL: u32 = 2;
/// The step limit for evaluating a large territory, which is quick if it can be filled completely.
pub(crate) const FILLING_STEPS: u64 = 300;
/// The maximum number of options that are listed for threads to divide. Their memory is not charged
/// to the meter.
const MAX_LISTED_OPTIONS: usize = 500;

/// Whether a part should be replaced by its value as soon as it splits off.
#[inline]
fn is_cheap<P: Searchable>(part: &P) -> bool {
    part.size().is_none_or(|size| size <= P::MAX_EVALUATED_SIZE)
        || is_impartial(part)
        || part.shortcut().is_some()
        || part.has_method()
}

impl Search<'_> {
    /// Whether `mover` wins `position + rest`, moving first.
    #[inline(never)]
    pub fn wins_sum(
        &mut self,
        position: &Representation,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        with_position!(position, |position| self.wins(position, rest, mover))
    }

    /// Like `wins_sum`, for a position of a concrete type.
    #[inline(never)]
    pub(crate) fn wins<P: Searchable>(
        &mut self,
        position: &P,
        mut rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        self.algebra.meter.tick()?;
        if let Some(wins) = position.wins_unsplit(self, rest, mover)? {
            return Ok(wins);
        }
        let keeps_whole = P::IS_BEST_WHOLE && self.goal == Goal::Win;
        if !keeps_whole && let Some(wins) = self.sure_winner(position, rest, mover) {
            return Ok(wins);
        }
        let mut parts = parts(position);
        let largest =
            (0..parts.len()).max_by_key(|&i| (parts[i].owner().is_none(), parts[i].size()));
        let Some(mut main) = largest.map(|i| parts.swap_remove(i)) else {
            return Ok(self.algebra.forms.wins_first(rest, mover));
        };
        for part in &parts {
            let value = match (is_cheap(part), part.owner()) {
                (_, None) if keeps_whole && part.size() > Some(1) => None,
                (true, _) => Some(self.part_value(part)?),
                (false, Some(_)) => self.attempt(FILLING_STEPS, |this| this.part_value(part))?,
                (false, None) => None,
            };
            match value.is_none().then(|| main.join(part)).flatten() {
                Some(both) => main = both,
                None => {
                    let value = value.map_or_else(|| self.part_value(part), Ok)?;
                    rest = self.algebra.add(rest, value)?;
                }
            }
        }
        if let Some(owner) = main.owner() {
            let needed = (-owner.orient(self.algebra.forms.cut(rest, mover))).floor() + 1;
            return Ok(self.lasts(&main, needed.max(0) as u32)? == (owner == mover));
        }
        if main.size().is_some_and(|size| size <= SMALL)
            || main.shortcut().is_some()
            || main.has_method()
        {
            let value = self.part_value(&main)?;
            return self.sum_wins(value, rest, mover);
        }
        if is_impartial(&main) {
            return match rest.as_nimber() {
                Some(nimber) => self.has_nim_value(&main, nimber).map(|is_zero| !is_zero),
                // When a nonzero number is added to a nimber, the number decides who wins.
                None if rest.as_number().is_some() => {
                    Ok(self.algebra.forms.wins_first(rest, mover))
                }
                None => self.part_value(&main).and_then(|value| self.sum_wins(value, rest, mover)),
            };
        }
        if (keeps_whole || main != *position)
            && let Some(wins) = self.sure_winner(&main, rest, mover)
        {
            return Ok(wins);
        }
        self.part_wins(&main, rest, mover)
    }

    fn sum_wins(&mut self, g: Game, h: Game, mover: Player) -> Result<bool, Limit> {
        let negative = self.algebra.neg(h)?;
        Ok(!self.algebra.prefers(!mover, g, negative)?)
    }

    /// The greatest number of spare moves for `player` such that `rest` is at least as good.
    #[inline]
    fn spare_moves(&self, rest: Game, player: Player) -> i32 {
        player.orient(self.algebra.forms.cut(rest, !player)).floor()
    }

    /// Whether `mover` wins, if the ruleset's bounds decide it without a search.
    #[inline]
    fn sure_winner<P: Searchable>(
        &mut self,
        position: &P,
        rest: Game,
        mover: Player,
    ) -> Option<bool> {
        let handicap = -self.spare_moves(rest, mover);
        let is_won = match P::HAS_KILLERS {
            true => position.is_sure_to_move(mover, handicap, self.killers(position, 0, mover)),
            false => position.is_sure(mover, handicap, mover),
        };
        (is_won || position.is_sure(!mover, -self.spare_moves(rest, !mover), mover))
            .then_some(is_won)
    }

    #[inline(never)]
    fn narrowed_wins(
        &mut self,
        part: &Representation,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        with_position!(part, |part| match part.wins_unsplit(self, rest, mover)? {
            Some(wins) => Ok(wins),
            None => self.part_wins(part, rest, mover),
        })
    }

    fn part_wins<P: Searchable>(
        &mut self,
        part: &P,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        if let Some(narrowed) = part.narrowed() {
            return self.narrowed_wins(&narrowed, rest, mover);
        }
        if let Some(wins) = self.specialist_wins(part, rest, mover)? {
            return Ok(wins);
        }
        let (normal, negated) = part.normal_form();
        let normalized = if negated { (self.algebra.neg(rest)?, !mover) } else { (rest, mover) };
        // A proof evaluates only small parts, so most of its positions need no lookup.
        let may_be_valued =
            self.goal != Goal::Win || part.size() <= self.tables::<P>().0.largest_valued;
        if may_be_valued && let Some(value) = self.tables::<P>().0.quick_value(&normal) {
            return self.sum_wins(value, normalized.0, normalized.1);
        }
        let (part, (rest, mover)) =
            if P::HAS_KILLERS { (part, (rest, mover)) } else { (&normal, normalized) };
        let spare_moves = self.spare_moves(rest, mover);
        // Results for the part plus an integer are useful for every form, so first test whether the
        // mover wins with just the integer bound on `rest`.
        if rest.as_number().is_none() && spare_moves.abs() < 500 {
            let key = Key { position: normal.key(), form: ShortForm(0) };
            let question = Question { key, number: 64 * spare_moves as i16, mover: normalized.1 };
            let integer = Game::integer(mover.orient(spare_moves).into());
            let is_too_few = !P::HAS_KILLERS && part.is_sure(!mover, spare_moves, mover);
            if !is_too_few && self.cached_wins(question, part, integer, mover)? {
                return Ok(true);
            }
        }
        let number = normalized.1.orient(normalized.0.offset).to_sixty_fourths();
        let Some((number, form)) = number.zip(ShortForm::of(normalized.0.form)) else {
            return self.uncached_wins((normal.clone(), normalized.0, normalized.1));
        };
        let key = Key { position: normal.key(), form };
        self.cached_wins(Question { key, number, mover: normalized.1 }, part, rest, mover)
    }

    /// Answers `question` from the cache, or else by a search. It must be the normal form of the
    /// question whether `mover` wins `part + rest`.
    fn cached_wins<P: Searchable>(
        &mut self,
        question: Question<P::Key>,
        part: &P,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        let is_large = is_large(part);
        if let Some(known) = self.tables::<P>().0.cache(is_large).get(&question) {
            return Ok(known);
        }
        let start = self.algebra.meter.steps();
        let wins = self.expand(part, |this| this.has_winning_move(part, rest, mover))?;
        self.has_progressed |= is_large && question.key.form.is_leaf();
        let (tables, meter) = self.tables::<P>();
        tables.cache(is_large).insert(question, wins, meter.steps() - start, meter).map(|()| wins)
    }

    #[cold]
    fn uncached_wins<P: Searchable>(&mut self, key: (P, Game, Player)) -> Result<bool, Limit> {
        if let Some(&known) = self.tables::<P>().0.uncached.get(&key) {
            return Ok(known);
        }
        let wins = self.expand(&key.0, |this| this.has_winning_move(&key.0, key.1, key.2))?;
        let (tables, meter) = self.tables();
        meter.charge(key.0.heap_bytes())?;
        meter.insert(&mut tables.uncached, key, wins).map(|()| wins)
    }

    #[inline(never)]
    fn has_winning_move<P: Searchable>(
        &mut self,
        part: &P,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        if self.goal == Goal::Win
            && let Some(wins) = part.wins_by_smaller(self, rest, mover)?
        {
            return Ok(wins);
        }
        let on_board = |this: &mut Self| this.wins_on_board(part, rest, mover);
        let in_rest = |this: &mut Self| {
            let mut i = 0;
            while let Some(option) = this.algebra.forms.option(rest, mover, i) {
                if !this.wins(part, option, !mover)? {
                    return Ok(true);
                }
                i += 1;
            }
            Ok(false)
        };
        // Moves in a number are tried last. They cannot be skipped, because the part may be a
        // number too.
        let is_first = P::TRIES_REST_FIRST && rest.as_number().is_none();
        Ok(is_first && in_rest(self)? || on_board(self)? || !is_first && in_rest(self)?)
    }

    fn wins_on_board<P: Searchable>(
        &mut self,
        part: &P,
        rest: Game,
        mover: Player,
    ) -> Result<bool, Limit> {
        if P::WIDENS
            && self.goal == Goal::Win
            && part.size().is_none_or(|size| size >= MIN_WIDENED_SIZE)
        {
            return self.wins_by_widening(part, rest, mover);
        }
        if self.divides(part) {
            let mut options = Vec::new();
            self.any_hopeful(part, rest, mover, &mut |_, option| {
                options.push(option);
                Ok(options.len() > MAX_LISTED_OPTIONS)
            })?;
            if options.len() <= MAX_LISTED_OPTIONS {
                let winning = self.first_lost(&options, rest, !mover)?;
                winning.inspect(|&i| self.record_killer(part, &options[i], mover));
                return Ok(winning.is_some());
            }
        }
        self.any_hopeful(part, rest, mover, &mut |this, option| {
            let wins = !this.wins(&option, rest, !mover)?;
            if wins {
                this.record_killer(part, &option, mover);
            }
            Ok(wins)
        })
    }

    /// The index of the first option such that `mover`, moving first, loses `option + rest`.
    #[inline(never)]
    pub(crate) fn first_lost<P: Searchable>(
        &mut self,
        options: &[P],
        rest: Game,
        mover: Player,
    ) -> Result<Option<usize>, Limit> {
        let is_lost = |this: &mut Self, i: usize| Ok(!this.wins(&options[i], rest, mover)?);
        self.first_passing(options.len(), |i| &options[i], rest, is_lost)
    }

    /// Whether `test` accepts any option. It may skip options that are known to lose when added to
    /// `rest`.
    #[inline(never)]
    pub(crate) fn any_hopeful<P: Searchable>(
        &mut self,
        part: &P,
        rest: Game,
        mover: Player,
        test: &mut dyn FnMut(&mut Self, P) -> Result<bool, Limit>,
    ) -> Result<bool, Limit> {
        let replies =
            if P::HAS_KILLERS { *self.killers(part, 1, !mover) } else { Default::default() };
        let mut result = Ok(false);
        part.any_hopeful_option(
            mover,
            -self.spare_moves(rest, !mover),
            replies,
            self.history,
            |option| {
                result = test(self, option);
                result != Ok(false)
            },
        );
        result
    }

    #[inline]
    pub(crate) fn record_killer<P: Searchable>(&mut self, part: &P, option: &P, mover: Player) {
        if P::HAS_KILLERS {
            self.killers(part, 0, mover).promote(part.code(option, mover));
        }
    }
}
