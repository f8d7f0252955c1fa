//! The longest run of moves: the height of a game tree, and the value of a territory.

use super::Evaluator;
use super::evaluator::parts;
use super::wins::any_option;
use crate::error::Limit;
use crate::rules::{Ruleset, Visitor};
use crate::value::Player;

impl Evaluator {
    pub(crate) fn longest_run<P: Ruleset>(&mut self, position: &P) -> Result<u32, Limit> {
        parts(position).iter().map(|part| self.part_run(part)).sum()
    }

    pub(super) fn part_run<P: Ruleset>(&mut self, part: &P) -> Result<u32, Limit> {
        if let Some(mut moves) = part.size() {
            // Most parts can be filled, and then the first line that does so ends the search.
            while !self.part_lasts(part, moves)? {
                moves -= 1;
            }
            return Ok(moves);
        }
        let (part, _) = part.normal_form();
        if let Some(&[moves, _]) =
            self.tables::<P>().0.runs.get(&part).filter(|run| run[0] == run[1])
        {
            return Ok(moves);
        }
        let mut moves = 0;
        for player in Player::BOTH {
            any_option(&part, player, |option| {
                moves = moves.max(1 + self.expand(&option, |this| this.longest_run(&option))?);
                Ok(false)
            })?;
        }
        self.note_run(part, [moves; 2]).map(|()| moves)
    }

    /// Whether some run has as many as `moves` moves.
    pub(super) fn lasts<P: Ruleset>(
        &mut self,
        position: &P,
        mut moves: u32,
    ) -> Result<bool, Limit> {
        self.store.meter.tick()?;
        let mut parts = parts(position);
        if parts.iter().map(P::size).sum::<Option<u32>>().is_some_and(|most| most < moves) {
            return Ok(false);
        }
        parts.sort_by_cached_key(P::size);
        let Some(largest) = parts.pop() else { return Ok(moves == 0) };
        for part in &parts {
            if self.part_lasts(part, moves)? {
                return Ok(true);
            }
            moves = moves.saturating_sub(self.part_run(part)?);
        }
        self.part_lasts(&largest, moves)
    }

    fn part_lasts<P: Ruleset>(&mut self, part: &P, moves: u32) -> Result<bool, Limit> {
        struct Narrowed<'a>(&'a mut Evaluator, u32);
        impl Visitor for Narrowed<'_> {
            type Output = Result<bool, Limit>;
            fn visit<Q: Ruleset>(self, part: &Q) -> Result<bool, Limit> {
                self.0.part_lasts(part, self.1)
            }
        }
        if moves == 0 || part.size().is_some_and(|most| most < moves) {
            return Ok(moves == 0);
        }
        if part.owner().is_some_and(|owner| part.is_sure(owner, moves as i32, !owner)) {
            return Ok(true);
        }
        if let Some(lasts) = part.narrow(Narrowed(self, moves)) {
            return lasts;
        }
        let (part, _) = part.normal_form();
        let [least, most] = self.tables::<P>().0.runs.get(&part).copied().unwrap_or([0, u32::MAX]);
        if moves <= least || moves > most {
            return Ok(moves <= least);
        }
        let lasts = self.expand(&part, |this| {
            let mut goes_on =
                |player: Player| any_option(&part, player, |option| this.lasts(&option, moves - 1));
            Ok(goes_on(Player::Left)? || goes_on(Player::Right)?)
        })?;
        self.note_run(part, if lasts { [moves, most] } else { [least, moves - 1] }).map(|()| lasts)
    }

    fn note_run<P: Ruleset>(&mut self, part: P, bounds: [u32; 2]) -> Result<(), Limit> {
        let (tables, meter) = self.tables();
        meter.charge(part.heap_bytes())?;
        meter.insert(&mut tables.runs, part, bounds)
    }
}
