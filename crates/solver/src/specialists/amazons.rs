//! Hints that speed up the general search for Amazons.

use std::any::Any;

use upstar_games::amazons::Amazons;
use upstar_games::board::Word;
use upstar_games::{Builtin, History, Killers, Representation};
use upstar_values::error::Limit;
use upstar_values::short::{Game, Player};

use crate::search::Search;
use crate::searchable::Searchable;
use crate::table_key::Packed;

impl<W: Word> Searchable for Amazons<W> {
    type Key = Packed<W, 2>;

    const HAS_KILLERS: bool = true;
    const MAX_EVALUATED_SIZE: u32 = 9;

    #[inline]
    fn key(&self) -> Packed<W, 2> {
        Packed::of(&self.0, 0)
    }

    #[inline]
    fn narrowed(&self) -> Option<Representation> {
        Representation::narrower(&self.0, Builtin::AMAZONS)
    }

    #[inline]
    fn code(&self, option: &Self, mover: Player) -> u32 {
        self.move_code(option, mover)
    }

    #[inline]
    fn is_sure_to_move(&self, mover: Player, handicap: i32, killers: &mut Killers) -> bool {
        self.wins_by_bounds(mover, handicap, killers)
    }

    #[inline]
    fn wins_unsplit(
        &self,
        search: &mut Search<'_>,
        rest: Game,
        mover: Player,
    ) -> Result<Option<bool>, Limit> {
        let board = (self as &dyn Any).downcast_ref();
        board.map_or(Ok(None), |board| search.wins_if_crowded(board, rest, mover))
    }

    #[inline]
    fn wins_by_smaller(
        &self,
        search: &mut Search<'_>,
        rest: Game,
        mover: Player,
    ) -> Result<Option<bool>, Limit> {
        search.wins_by_blockers(self, rest, mover)
    }

    #[inline]
    fn any_hopeful_option(
        &self,
        mover: Player,
        handicap: i32,
        replies: Killers,
        history: &History,
        test: impl FnMut(Self) -> bool,
    ) -> bool {
        self.any_unrefuted_option(mover, handicap, replies, history, test)
    }
}
