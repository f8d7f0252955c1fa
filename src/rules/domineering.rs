//! Domineering: Left places dominoes upright, and Right across.

use std::fmt;
use std::str::FromStr;

use multiversion::multiversion;
use smallvec::SmallVec;

use super::{GridRules, Notated, OnGrid, Ruleset, narrow_planes, wraps_ruleset};
use crate::board::{Planes, Spelling, Wide, Word, components};
use crate::error::Error;
use crate::value::Player;

/// The empty squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Domineering<W>(pub(super) Planes<W, 1>);

impl<W: Word> Domineering<W> {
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
        self.starts(player, planes.sets[0])
            .members()
            .map(move |start| Domineering(planes.within(!(start | start << step))))
    }

    /// The most dominoes of `player` that fit in `squares`, laid from the start of each line.
    #[inline(always)]
    fn packing(&self, player: Player, mut squares: W) -> W {
        let (step, mut laid) = (self.step(player), W::EMPTY);
        loop {
            let starts = self.starts(player, squares);
            let first = starts & !(starts << step);
            if first.is_empty() {
                return laid;
            }
            laid = laid | first;
            squares = squares & !(first | first << step);
        }
    }

    /// The squares that a domino of `player` could ever cover.
    #[inline(always)]
    fn coverable(&self, player: Player) -> W {
        let starts = self.starts(player, self.0.sets[0]);
        starts | starts << self.step(player)
    }
}

/// Among a packing of `player`'s dominoes, an opposing one destroys at most two, and none that lies
/// where the opponent cannot play. So `player` is sure of those, and of every third of the rest.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn sure_lead<W: Word>(board: &Domineering<W>, player: Player, mover: Player) -> i32 {
    let (empty, step) = (board.0.sets[0], board.step(player));
    let exposed = board.coverable(!player);
    let safe = board.packing(player, empty & !exposed);
    let rest = board.packing(player, empty & !(safe | safe << step));
    // A domino across destroys two only if it covers a square of each.
    let covered = (rest | rest << step) & exposed;
    let cycle = if board.starts(!player, covered).is_empty() { 2 } else { 3 };
    let won = (rest.count() + if mover == player { cycle - 1 } else { 0 }) / cycle;
    (safe.count() + won) as i32 - board.packing(!player, empty).count() as i32
}

/// Each option with its promise: the moves that a side has room for, and those it is sure of.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn ranked<W: Word>(board: &Domineering<W>, player: Player) -> SmallVec<[(i32, W); 32]> {
    let mut options = SmallVec::new();
    for option in board.placements(player) {
        let empty = option.0.sets[0];
        let room = |side: Player| {
            let safe = option.packing(side, empty & !option.coverable(!side));
            (4 * (option.packing(side, empty).count() + safe.count())
                + option.starts(side, empty).count()) as i32
        };
        options.push((room(!player) - room(player), empty));
    }
    options.sort_unstable_by_key(|option: &(i32, W)| option.0);
    options
}

impl<W: Word> Ruleset for Domineering<W> {
    fn options(&self, player: Player) -> Vec<Self> {
        self.placements(player).collect()
    }

    fn any_option(&self, player: Player, mut test: impl FnMut(Self) -> bool) -> bool {
        ranked(self, player).into_iter().any(|(_, empty)| test(Domineering(self.0.within(empty))))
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
        Some(self.0.sets[0].count() / 2)
    }

    fn owner(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.coverable(!player).is_empty())
    }

    fn is_sure(&self, player: Player, handicap: i32, mover: Player) -> bool {
        sure_lead(self, player, mover) >= handicap + i32::from(mover == player)
    }

    fn has_bounds(&self) -> bool {
        true
    }

    narrow_planes!(Domineering);
}

impl<W: Word> GridRules<W> for Domineering<W> {
    const SPELLING: &'static Spelling = &Spelling { name: "`. #`", symbols: [".", "", "", "#"] };

    fn from_planes(planes: Planes<W, 3>) -> Self {
        Domineering(Planes { sets: [planes.sets[0]], frame: planes.frame })
    }

    fn to_planes(&self) -> Planes<W, 3> {
        Planes { sets: [self.0.sets[0], W::EMPTY, W::EMPTY], frame: self.0.frame }
    }
}

/// A Domineering board. It parses from a grid of `.` and `#`, and displays as one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position(OnGrid<Domineering<Wide>>);

impl Position {
    fn inner(&self) -> OnGrid<Domineering<Wide>> {
        self.0.clone()
    }

    fn with_inner(&self, inner: OnGrid<Domineering<Wide>>) -> Position {
        Position(inner)
    }
}

impl Ruleset for Position {
    wraps_ruleset!();
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Position, Error> {
        OnGrid::read(text).map(|reading| Position(reading.board))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
