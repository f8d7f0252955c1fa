//! A bitboard that points to its rules, so that all games on a grid share one compiled search
//! without a position on the heap.

use std::hash::{Hash, Hasher};

use super::grid_rules::Board;
use super::{GridRules, Packed, Representation, Ruleset, Tactics, collect_options};
use crate::board::{Narrowed, Spelling, Wide, Word};
use crate::value::{Player, Value};

/// `GridRules`, in a form that a trait object can have.
pub(crate) trait DynGrid: OnWord<u64> + OnWord<u128> + OnWord<Wide> + Sync {
    /// Its place in the list of rulesets.
    fn id(&self) -> u16;
    fn spellings(&self) -> &'static [&'static Spelling];
    fn has_bounds(&self) -> bool;
    fn joins(&self) -> bool;
    fn is_impartial(&self) -> bool;
    fn is_loopy(&self) -> bool;
    fn representation(&self, board: Board<u64>) -> Representation;
    fn large_representation(&self, board: Board<u128>) -> Representation;
}

pub(crate) trait OnWord<W> {
    fn any_option(
        &self,
        board: &Board<W>,
        player: Player,
        test: &mut dyn FnMut(Board<W>) -> bool,
    ) -> bool;
    fn split(&self, board: &Board<W>, visit: &mut dyn FnMut(Board<W>));
    fn normal_form(&self, board: &Board<W>) -> (Board<W>, bool);
    fn nim_key(&self, board: &Board<W>) -> Board<W>;
    fn is_zero(&self, board: &Board<W>) -> bool;
    fn size(&self, board: &Board<W>) -> Option<u32>;
    fn owner(&self, board: &Board<W>) -> Option<Player>;
    fn is_sure(&self, board: &Board<W>, player: Player, handicap: i32, mover: Player) -> bool;
}

impl<R: GridRules> DynGrid for R {
    fn id(&self) -> u16 {
        const { super::description::place_of(R::NAME) }
    }

    fn spellings(&self) -> &'static [&'static Spelling] {
        R::SPELLINGS
    }

    fn has_bounds(&self) -> bool {
        R::HAS_BOUNDS
    }

    fn joins(&self) -> bool {
        R::JOINS
    }

    fn is_impartial(&self) -> bool {
        R::IS_IMPARTIAL
    }

    fn is_loopy(&self) -> bool {
        R::IS_LOOPY
    }

    fn representation(&self, board: Board<u64>) -> Representation {
        <R as GridRules>::representation(board)
    }

    fn large_representation(&self, board: Board<u128>) -> Representation {
        <R as GridRules>::large_representation(board)
    }
}

impl<W: Word, R: GridRules> OnWord<W> for R {
    fn any_option(
        &self,
        board: &Board<W>,
        player: Player,
        test: &mut dyn FnMut(Board<W>) -> bool,
    ) -> bool {
        <R as GridRules>::any_option(board, player, test)
    }

    fn split(&self, board: &Board<W>, visit: &mut dyn FnMut(Board<W>)) {
        <R as GridRules>::split(board, visit);
    }

    fn normal_form(&self, board: &Board<W>) -> (Board<W>, bool) {
        <R as GridRules>::normal_form(board)
    }

    fn nim_key(&self, board: &Board<W>) -> Board<W> {
        <R as GridRules>::nim_key(board)
    }

    fn is_zero(&self, board: &Board<W>) -> bool {
        <R as GridRules>::is_zero(board)
    }

    fn size(&self, board: &Board<W>) -> Option<u32> {
        <R as GridRules>::size(board)
    }

    fn owner(&self, board: &Board<W>) -> Option<Player> {
        <R as GridRules>::owner(board)
    }

    fn is_sure(&self, board: &Board<W>, player: Player, handicap: i32, mover: Player) -> bool {
        <R as GridRules>::is_sure(board, player, handicap, mover)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct AnyGrid<W> {
    pub(crate) board: Board<W>,
    pub(super) rules: &'static dyn DynGrid,
}

impl<W: Word> AnyGrid<W> {
    #[inline(always)]
    pub(super) fn new(board: Board<W>, rules: &'static dyn DynGrid) -> AnyGrid<W> {
        AnyGrid { board, rules }
    }

    /// The same game on a narrower word, if one holds it.
    pub(crate) fn narrowed(&self) -> Option<Representation> {
        Some(match self.board.narrowed()? {
            Narrowed::One(board) => self.rules.representation(board),
            Narrowed::Two(board) => self.rules.large_representation(board),
        })
    }
}

impl<W: Word> Ruleset for AnyGrid<W>
where
    dyn DynGrid: OnWord<W>,
{
    fn options(&self, player: Player) -> Vec<Self> {
        collect_options(self, player)
    }

    fn any_option(&self, player: Player, mut test: impl FnMut(Self) -> bool) -> bool {
        self.rules.any_option(&self.board, player, &mut |board| test(AnyGrid { board, ..*self }))
    }

    fn split(&self, mut visit: impl FnMut(Self)) {
        self.rules.split(&self.board, &mut |board| visit(AnyGrid { board, ..*self }));
    }

    fn join(&self, other: &Self) -> Option<Self> {
        self.rules.joins().then(|| AnyGrid { board: self.board.overlaid(&other.board), ..*self })
    }

    fn normal_form(&self) -> (Self, bool) {
        let (board, negated) = self.rules.normal_form(&self.board);
        (AnyGrid { board, ..*self }, negated)
    }

    fn shortcut(&self) -> Option<Value> {
        self.rules.is_zero(&self.board).then(Value::default)
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }

    fn size(&self) -> Option<u32> {
        self.rules.size(&self.board)
    }

    fn owner(&self) -> Option<Player> {
        self.rules.owner(&self.board)
    }

    fn is_sure(&self, player: Player, handicap: i32, mover: Player) -> bool {
        self.rules.is_sure(&self.board, player, handicap, mover)
    }

    fn has_bounds(&self) -> bool {
        self.rules.has_bounds()
    }
}

impl<W: Word> Tactics for AnyGrid<W>
where
    dyn DynGrid: OnWord<W>,
{
    type Key = Packed<W, 2>;

    const MAY_BE_IMPARTIAL: bool = true;
    const WIDENS: bool = false;
    const TRIES_REST_FIRST: bool = false;

    #[inline]
    fn with_nim_key(&self) -> (Self, Packed<W, 2>) {
        (*self, AnyGrid { board: self.rules.nim_key(&self.board), ..*self }.key())
    }

    #[inline]
    fn key(&self) -> Packed<W, 2> {
        Packed::of(&self.board, self.rules.id())
    }

    #[inline]
    fn narrowed(&self) -> Option<Representation> {
        AnyGrid::narrowed(self)
    }
}

impl<W: Word> PartialEq for AnyGrid<W> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board
            && (std::ptr::eq(self.rules, other.rules) || self.rules.id() == other.rules.id())
    }
}

impl<W: Word> Eq for AnyGrid<W> {}

impl<W: Word> Hash for AnyGrid<W> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.hash(state);
    }
}
