//! What the search needs from a position type, in addition to the rules of its game.

use upstar_games::board::Word;
use upstar_games::{
    AnyPosition, History, Killers, OnGrid, Representation, Ruleset, SmallRulePosition,
};
use upstar_values::error::Limit;
use upstar_values::short::{Game, Player};

use crate::search::Search;
use crate::table_key::{Packed, TableKey};

/// A type in `Representation`, with hints that make its search faster. Hints never change an
/// answer.
pub(crate) trait Searchable: Ruleset {
    type Key: TableKey;

    /// Whether the type numbers its moves, which allows killer moves. The search then normalizes
    /// only the key, and not the board, so that a move's number keeps its meaning from one position
    /// to the next.
    const HAS_KILLERS: bool = false;
    /// A part of at most this size that splits off is replaced by its value. Larger parts stay on
    /// the board.
    const MAX_EVALUATED_SIZE: u32 = 7;
    /// Whether to use the search in `widening`, which first gives each move a little time. This
    /// helps when the first move in the ranking seldom has the shortest proof.
    const WIDENS: bool = true;
    /// Whether, in the sum of a position and a value, moves in the value are tried before moves on
    /// the board. They lead to positions that many lines of play share, which helps if bounds
    /// decide those positions quickly.
    const TRIES_REST_FIRST: bool = true;

    /// Whether the type's bounds work better on a whole board than with small parts replaced by
    /// their values. The solver then removes only the parts that are settled, and tests the bounds
    /// once, after that.
    const IS_BEST_WHOLE: bool = false;
    /// Whether positions can be impartial. If not, no search for nim-values is compiled for the
    /// type.
    const MAY_BE_IMPARTIAL: bool = false;

    /// The key under which the tables store this position.
    fn key(&self) -> Self::Key;

    /// The position to search for this one's nim-value, and the key under which to store the
    /// answer.
    #[inline]
    fn with_nim_key(&self) -> (Self, Self::Key) {
        let (normal, _) = self.normal_form();
        let key = normal.key();
        (normal, key)
    }

    /// The same game in a type that is cheaper to search, if there is one.
    fn narrowed(&self) -> Option<Representation> {
        None
    }

    /// The number of the move that leads to `option`.
    fn code(&self, _option: &Self, _mover: Player) -> u32 {
        0
    }

    /// Whether there is a quick proof that `mover` wins, either at once or after one of the
    /// `killers`. See `Ruleset::is_sure`.
    fn is_sure_to_move(&self, mover: Player, handicap: i32, _killers: &mut Killers) -> bool {
        self.is_sure(mover, handicap, mover)
    }

    /// Whether `mover` wins `self + rest`, if a specialist searches the position without splitting
    /// it.
    #[inline]
    fn wins_unsplit(
        &self,
        _search: &mut Search<'_>,
        _rest: Game,
        _mover: Player,
    ) -> Result<Option<bool>, Limit> {
        Ok(None)
    }

    /// Whether `mover` wins `self + rest`, if the search of a smaller position proves it.
    #[inline]
    fn wins_by_smaller(
        &self,
        _search: &mut Search<'_>,
        _rest: Game,
        _mover: Player,
    ) -> Result<Option<bool>, Limit> {
        Ok(None)
    }

    /// Like `any_ranked_option`, but it may skip dominated options. It may also skip an option if
    /// one of the `replies` gives the opponent a quick proof of a win with `handicap`.
    #[inline]
    fn any_hopeful_option(
        &self,
        mover: Player,
        _handicap: i32,
        _replies: Killers,
        _history: &History,
        test: impl FnMut(Self) -> bool,
    ) -> bool {
        self.any_ranked_option(mover, test)
    }
}

impl Searchable for AnyPosition {
    type Key = AnyPosition;

    const MAY_BE_IMPARTIAL: bool = true;

    fn key(&self) -> AnyPosition {
        self.clone()
    }

    fn narrowed(&self) -> Option<Representation> {
        self.representation()
    }
}

impl<W: Word> Searchable for OnGrid<W> {
    type Key = Packed<W, 2>;
    const MAY_BE_IMPARTIAL: bool = true;
    const WIDENS: bool = false;
    const TRIES_REST_FIRST: bool = false;

    #[inline]
    fn key(&self) -> Packed<W, 2> {
        Packed::of(&self.board, self.game().id())
    }

    #[inline]
    fn with_nim_key(&self) -> (Self, Packed<W, 2>) {
        (*self, self.nim_key().key())
    }

    #[inline]
    fn narrowed(&self) -> Option<Representation> {
        Representation::narrower(&self.board, self.game())
    }
}

impl Searchable for SmallRulePosition {
    type Key = SmallRulePosition;
    const MAY_BE_IMPARTIAL: bool = true;
    const WIDENS: bool = false;
    const TRIES_REST_FIRST: bool = false;

    #[inline]
    fn key(&self) -> SmallRulePosition {
        *self
    }
}
