//! Domineering: Left places dominoes upright, and Right across.

mod bounds;
mod lattice;
mod tactics;

use std::fmt;
use std::str::FromStr;

use super::grid_rules::Board;
use super::{
    Description, GridRules, Killers, Notated, OnGrid, Pieces, Representation, Ruleset, Symmetries,
    wraps_ruleset,
};
use crate::board::{Grid, Planes, Spelling, Word, components};
use crate::error::Error;
use crate::value::Player;

pub(super) const DESCRIPTION: Description = Description::of_grid::<DomineeringRules>(
    "Left places dominoes upright, and Right across",
    Some(Ok),
);

/// The empty squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Domineering<W>(pub(super) Planes<W, 1>);

impl<W: Word> Domineering<W> {
    #[inline(always)]
    pub(super) fn of(board: &Board<W>) -> Self {
        Domineering(Planes { sets: [board.empty()], frame: board.frame })
    }

    #[inline(always)]
    pub(super) fn board(&self) -> Board<W> {
        Planes { sets: [self.empty(), W::EMPTY, W::EMPTY], frame: self.0.frame }
    }

    #[inline(always)]
    fn empty(&self) -> W {
        self.0.sets[0]
    }

    #[inline(always)]
    fn step(&self, player: Player) -> u32 {
        if player == Player::Left { self.0.frame.stride() } else { 1 }
    }

    /// Where the dominoes of `player` can begin, within `squares`.
    #[inline(always)]
    fn starts(&self, player: Player, squares: W) -> W {
        squares & squares >> self.step(player)
    }

    #[inline(always)]
    pub(super) fn placements(&self, player: Player) -> impl Iterator<Item = Self> {
        let (planes, step) = (self.0, self.step(player));
        self.starts(player, self.empty())
            .members()
            .map(move |start| Domineering(planes.within(!(start | start << step))))
    }

    /// The squares that a domino of `player` could ever cover.
    #[inline(always)]
    fn coverable(&self, player: Player) -> W {
        let starts = self.starts(player, self.empty());
        starts | starts << self.step(player)
    }
}

impl<W: Word> Ruleset for Domineering<W> {
    fn options(&self, player: Player) -> Vec<Self> {
        self.placements(player).collect()
    }

    fn any_option(&self, player: Player, test: impl FnMut(Self) -> bool) -> bool {
        tactics::any_option(self, player, None, test)
    }

    fn split(&self, mut visit: impl FnMut(Self)) {
        let usable = self.coverable(Player::Left) | self.coverable(Player::Right);
        components(usable, usable, |set| self.0.frame.beside(set))
            .for_each(|part| visit(Domineering(self.0.within(part))));
    }

    fn join(&self, other: &Self) -> Option<Self> {
        Some(Domineering(self.0.overlaid(&other.0)))
    }

    /// A quarter turn exchanges the players.
    fn normal_form(&self) -> (Self, bool) {
        let (planes, turned, ()) = self.0.cropped().least(|_| ());
        (Domineering(planes), turned)
    }

    fn size(&self) -> Option<u32> {
        Some(self.empty().count() / 2)
    }

    fn owner(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.coverable(!player).is_empty())
    }

    fn is_sure(&self, player: Player, handicap: i32, mover: Player) -> bool {
        tactics::is_sure(self, player, handicap, mover, &mut Killers::default())
    }

    fn has_bounds(&self) -> bool {
        true
    }
}

/// The same rules, for boards of more than one word.
pub(super) struct DomineeringRules;

impl GridRules for DomineeringRules {
    const NAME: &str = "domineering";
    const RULES: &Self = &DomineeringRules;
    const SPELLINGS: &[&Spelling] =
        &[&Spelling { name: "`. #`", symbols: [".·□", "", "", "#■"] }];
    const SYMMETRIES: Symmetries = Symmetries::Rectangle;
    const PIECES: Pieces = Pieces::Each(0);
    const HAS_BOUNDS: bool = true;
    const JOINS: bool = true;

    fn any_option<W: Word>(
        board: &Board<W>,
        player: Player,
        mut test: impl FnMut(Board<W>) -> bool,
    ) -> bool {
        Domineering::of(board).any_option(player, |option| test(option.board()))
    }

    fn split<W: Word>(board: &Board<W>, mut visit: impl FnMut(Board<W>)) {
        Domineering::of(board).split(|part| visit(part.board()));
    }

    fn normal_form<W: Word>(board: &Board<W>) -> (Board<W>, bool) {
        let (normal, turned) = Domineering::of(board).normal_form();
        (normal.board(), turned)
    }

    fn size<W: Word>(board: &Board<W>) -> Option<u32> {
        Domineering::of(board).size()
    }

    fn owner<W: Word>(board: &Board<W>) -> Option<Player> {
        Domineering::of(board).owner()
    }

    fn is_sure<W: Word>(board: &Board<W>, player: Player, handicap: i32, mover: Player) -> bool {
        Domineering::of(board).is_sure(player, handicap, mover)
    }

    fn representation(board: Board<u64>) -> Representation {
        Representation::Domineering(Domineering::of(&board))
    }

    fn large_representation(board: Board<u128>) -> Representation {
        Representation::LargeDomineering(Domineering::of(&board))
    }
}

/// A Domineering board. It parses from a grid of `.` and `#`, and displays as one. Any other text
/// is an [`Error::Input`].
///
/// ```
/// use upstar::{Budget, Evaluator, domineering::Position};
///
/// let board: Position = "..|..".parse()?;
/// assert_eq!(Evaluator::new().value(&board, &Budget::default())?.to_string(), "±1");
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position(Grid);

impl Position {
    fn inner(&self) -> OnGrid {
        OnGrid::new(self.0, &DomineeringRules)
    }

    fn with_inner(&self, inner: OnGrid) -> Position {
        Position::around(inner)
    }

    fn around(inner: OnGrid) -> Position {
        Position(inner.board())
    }
}

impl Ruleset for Position {
    wraps_ruleset!();
}

impl Notated for Position {
    fn rules(&self) -> String {
        DESCRIPTION.name.into()
    }

    fn grid(&self) -> Option<Grid> {
        Some(self.0)
    }

    fn narrowed(&self) -> Option<Representation> {
        self.inner().narrowed()
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Position, Error> {
        OnGrid::read(text, &DomineeringRules).map(|reading| Position::around(reading.board))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(f)
    }
}
