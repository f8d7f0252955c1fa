//! Misère play of positions: who wins, and for an impartial game its canonical form.

use rustc_hash::FxHashMap;

use super::search::{Goal, check_reach, parts};
use super::{Verdict, Workspace};
use crate::budget::{Budget, Meter, Metered};
use crate::error::Error;
use crate::impartial::{MisereId, MisereStore, MisereValue};
use crate::rules::{Erased, Misere, Ruleset};
use crate::value::{Game, Player};

impl Workspace {
    /// Whether `player` wins moving first, when who cannot move wins, and if so by which move.
    pub(crate) fn solve_misere(
        &mut self,
        position: &Erased,
        player: Player,
        budget: &Budget,
    ) -> Result<Verdict<Erased>, Error> {
        position.refuse_loopy()?;
        if let Some(option) = position.notated().and_then(|position| position.erased_misere_move())
        {
            return Ok(Verdict { wins: option.is_some(), option });
        }
        check_reach(position)?;
        self.race(Goal::Win, budget, &|search| {
            let wins_first = |search: &mut super::search::Search<'_>, position: &Erased, mover| {
                search.wins(&Erased::new(Misere::of(position)), Game::ZERO, mover)
            };
            let wins = wins_first(search, position, player)?;
            let loses = |search: &mut _, option: &Erased| Ok(!wins_first(search, option, !player)?);
            let option = if wins { search.first_accepted(position, player, loses)? } else { None };
            Ok(Verdict { wins, option })
        })
    }
}

struct Forms {
    store: MisereStore,
    known: FxHashMap<Erased, MisereId>,
}

impl Metered for Forms {
    fn meter(&mut self) -> &mut Meter {
        &mut self.store.meter
    }
}

impl Forms {
    fn of(&mut self, position: &Erased) -> Result<MisereId, Error> {
        let mut sum = self.store.game(Vec::new())?;
        for part in parts(position) {
            let term = self.of_part(part.compact().normal_form().0)?;
            sum = self.store.add(sum, term)?;
        }
        Ok(sum)
    }

    fn of_part(&mut self, part: Erased) -> Result<MisereId, Error> {
        if let Some(&known) = self.known.get(&part) {
            return Ok(known);
        }
        part.fault().map_or(Ok(()), Err)?;
        let (mut options, mut result) = (Vec::new(), Ok(()));
        part.any_option(Player::Left, |option| {
            result = self.descend(|this| this.of(&option)).map(|id| options.push(id));
            result.is_err()
        });
        let id = result.and_then(|()| Ok(self.store.game(options)?))?;
        self.store.meter.charge(part.heap_bytes())?;
        self.store.meter.insert(&mut self.known, part, id)?;
        Ok(id)
    }
}

pub(crate) fn misere_form(position: &Erased, budget: &Budget) -> Result<MisereValue, Error> {
    position.refuse_loopy()?;
    if !position.is_impartial() {
        return Err(Error::input("misère canonical forms are for impartial games"));
    }
    let mut forms = Forms { store: MisereStore::new(budget), known: FxHashMap::default() };
    forms.of(position).map(|id| forms.store.export(id))
}
