//! The public position of any ruleset.

use std::fmt;

use super::fallible::Fallible;
use super::impartial::Impartial;
use super::{
    Erased, FallibleRuleset, MoveName, Notated, Region, RegionKind, Ruleset, Sum, ValueGame,
    amazons,
};
use crate::board::{Grid, Layout};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Limit};
use crate::value::{Player, Value};

/// A position of any ruleset: a built-in one, one of your own, a value, or a sum of these.
///
/// [`Builtin::read`](super::Builtin::read) reads one, and it displays inline.
///
/// ```
/// use upstar::api::{AnyPosition, Builtin, Engine};
/// use upstar::{Budget, Player};
///
/// let heaps = "nim".parse::<Builtin>()?.read("1 2")?.board;
/// assert_eq!(heaps.moves(Player::Left, &Budget::default())?.len(), 3);
/// let sum = AnyPosition::sum([heaps, Builtin::AMAZONS.read("x.")?.board]);
/// assert_eq!(Engine::new().canonical_form(&sum, &Budget::default())?.to_string(), "1*3");
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AnyPosition(pub(crate) Erased);

impl AnyPosition {
    /// A position of a ruleset of your own. It has no text, and its moves are numbered from 0.
    pub fn new<P: Ruleset>(position: &P) -> AnyPosition {
        AnyPosition(Erased::of_public(position))
    }

    /// A position of a ruleset whose rules can fail.
    pub fn fallible<P: FallibleRuleset>(position: P) -> AnyPosition {
        AnyPosition::of(Fallible::Position(position))
    }

    /// The disjunctive sum: a move is made in one of the positions.
    pub fn sum(positions: impl IntoIterator<Item = AnyPosition>) -> AnyPosition {
        AnyPosition::of(Sum(positions.into_iter().map(|position| position.0).collect()))
    }

    /// The same position, with both players given the moves of both.
    #[must_use]
    pub fn impartial(&self) -> AnyPosition {
        if self.0.is_impartial() {
            self.clone()
        } else {
            AnyPosition::of(Impartial(self.0.clone()))
        }
    }

    /// Whether its ruleset says that both players have the same moves.
    pub fn is_impartial(&self) -> bool {
        self.0.is_impartial()
    }

    /// Whether play can come back to a position.
    pub fn is_loopy(&self) -> bool {
        self.0.is_loopy()
    }

    pub(crate) fn of<P: Notated>(position: P) -> AnyPosition {
        AnyPosition(Erased::new(position))
    }

    /// The position as the type that it was made from, if that is `P`.
    pub fn downcast<P: 'static>(&self) -> Option<&P> {
        match self.0.downcast::<Fallible<P>>() {
            Some(Fallible::Position(position)) => Some(position),
            _ => self.0.downcast(),
        }
    }

    /// The position, if it is of Amazons.
    ///
    /// # Errors
    /// [`Error::Input`] if it is of another game.
    pub fn as_amazons(&self) -> Result<&amazons::Position, Error> {
        self.downcast().ok_or_else(|| Error::input("this is for Amazons only"))
    }

    /// The value that this was made from, if it was made from one.
    pub fn as_value(&self) -> Option<&Value> {
        self.0.downcast().map(|ValueGame(value)| value)
    }

    /// Every legal move of `player`, with the position after it.
    ///
    /// # Errors
    /// [`Error::Limit`] if the list outgrows the budget, and whatever a fallible ruleset gives.
    pub fn moves(
        &self,
        player: Player,
        budget: &Budget,
    ) -> Result<Vec<(MoveName, AnyPosition)>, Error> {
        let (mut moves, mut meter) = (Vec::new(), Meter::new(budget));
        self.each_move(player, |name, option| {
            meter.tick()?;
            meter.charge(32 + name.heap_bytes() + option.0.heap_bytes())?;
            meter.reserve(&mut moves, 1).map(|()| moves.push((name, option)))
        })?;
        Ok(moves)
    }

    /// The options of `player`, in the order in which the solver would try them. It fails as
    /// [`moves`](AnyPosition::moves) does.
    pub fn ranked_options(
        &self,
        player: Player,
        budget: &Budget,
    ) -> Result<Vec<AnyPosition>, Error> {
        let (mut options, mut meter, mut result) = (Vec::new(), Meter::new(budget), Ok(()));
        self.0.any_option(player, |option| {
            let charged = meter.tick().and_then(|()| meter.charge(32 + option.heap_bytes()));
            result = option.fault().map_or(charged.map_err(Error::from), Err);
            options.push(AnyPosition(option));
            result.is_err()
        });
        result.map(|()| options)
    }

    pub(crate) fn each_move(
        &self,
        player: Player,
        mut visit: impl FnMut(MoveName, AnyPosition) -> Result<(), Limit>,
    ) -> Result<(), Error> {
        let (mut result, mut count) = (Ok(()), 0..);
        let mut fails = |name: MoveName, option: Erased| {
            result = option.fault().map_or_else(|| Ok(visit(name, AnyPosition(option))?), Err);
            result.is_err()
        };
        match self.0.notated() {
            Some(position) => position.any_erased_move(player, &mut fails),
            None => self.0.any_option(player, |option| {
                fails(MoveName::Numbers(count.next().into_iter().collect()), option)
            }),
        };
        result
    }

    /// The move of `player` that leads to `after`.
    pub(crate) fn name_of(&self, after: &Erased, player: Player) -> Option<MoveName> {
        match self.0.notated() {
            Some(position) => position.erased_name_of(after, player),
            None => {
                let index = self.0.options(player).iter().position(|option| option == after)?;
                Some(MoveName::Numbers(vec![index]))
            }
        }
    }

    /// The independent parts, whose sum the position is.
    ///
    /// # Errors
    /// Whatever a fallible ruleset gives.
    pub fn parts(&self) -> Result<Vec<AnyPosition>, Error> {
        let checked = |Region { position, .. }: Region<Erased>| match position.fault() {
            Some(error) => Err(error),
            None => Ok(AnyPosition(position)),
        };
        self.regions().into_iter().map(checked).collect()
    }

    pub(crate) fn regions(&self) -> Vec<Region<Erased>> {
        self.0.notated().map(|position| position.erased_regions()).unwrap_or_else(|| {
            let mut regions = Vec::new();
            self.0.split(|position| {
                let kind = RegionKind::of(|player| position.owner() != Some(!player));
                regions.push(Region { squares: Vec::new(), kind, position });
            });
            regions
        })
    }

    pub(crate) fn rules(&self) -> String {
        self.0.notated().map(|position| position.erased_rules()).unwrap_or_default()
    }

    pub(crate) fn grid(&self) -> Option<Grid> {
        self.0.notated()?.erased_grid()
    }

    /// The position as `layout` came in, with `to_move` if that has a place for it.
    pub(crate) fn write(&self, layout: &Layout, to_move: Player) -> String {
        let written = self.0.notated().map(|position| position.erased_write(layout, to_move));
        written.unwrap_or_else(|| self.to_string())
    }
}

/// The canonical form, as a game to be played.
impl From<Value> for AnyPosition {
    fn from(value: Value) -> AnyPosition {
        AnyPosition::of(ValueGame(value))
    }
}

impl From<amazons::Position> for AnyPosition {
    fn from(position: amazons::Position) -> AnyPosition {
        AnyPosition::of(position)
    }
}

impl fmt::Display for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.notated() {
            Some(position) => position.fmt(f),
            None => f.write_str("a position"),
        }
    }
}

impl fmt::Debug for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
