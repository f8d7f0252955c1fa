//! A position of any ruleset behind one type, so that one compiled search serves them all.

use std::any::Any;
use std::fmt::Display;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::domineering::Domineering;
use super::{AnyGrid, Diagram, MoveName, Notated, Region, Ruleset, amazons, collect_options};
use crate::board::{Grid, Layout};
use crate::budget::Budget;
use crate::error::{Error, Limit};
use crate::value::{Player, Value};

/// A position in one of the types for which the search is compiled. Each costs seconds of every
/// build, so a type is added only where a benchmark pays for it.
#[derive(Clone)]
pub(crate) enum Representation {
    Amazons(amazons::Board<u64>),
    LargeAmazons(amazons::Board<u128>),
    Domineering(Domineering<u64>),
    LargeDomineering(Domineering<u128>),
    Grid(AnyGrid<u64>),
    LargeGrid(AnyGrid<u128>),
    Erased(Erased),
}

impl Representation {
    /// `None` for a board of two words.
    pub(crate) fn compact(self) -> Option<Erased> {
        match self {
            Representation::Amazons(board) => Some(Erased::new(board)),
            Representation::Domineering(board) => Some(Erased::new(board)),
            Representation::Grid(board) => Some(Erased::new(board)),
            Representation::Erased(inner) => Some(inner.compact()),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Erased(Arc<dyn DynRuleset>);

/// `Ruleset`, in a form that a trait object can have.
trait DynRuleset: Send + Sync {
    fn any_option(&self, player: Player, test: &mut dyn FnMut(Erased) -> bool) -> bool;
    /// `None` stands for the position itself, here and in `normal_form`, which saves a copy.
    fn split(&self, visit: &mut dyn FnMut(Option<Erased>));
    fn normal_form(&self) -> (Option<Erased>, bool);
    fn join(&self, other: &Erased) -> Option<Erased>;
    fn shortcut(&self) -> Option<Value>;
    fn size(&self) -> Option<u32>;
    fn owner(&self) -> Option<Player>;
    fn is_sure(&self, player: Player, handicap: i32, mover: Player) -> bool;
    fn has_bounds(&self) -> bool;
    fn is_impartial(&self) -> bool;
    fn solitaire(&self) -> Erased;
    fn is_hopeless(&self) -> bool;
    fn heap_bytes(&self) -> usize;
    fn count_options(&self, player: Player) -> usize;
    fn equals(&self, other: &Erased) -> bool;
    fn digest(&self) -> u64;
    fn as_any(&self) -> &dyn Any;
    fn notated(&self) -> Option<&dyn DynNotated>;
}

/// `Notated`, in a form that a trait object can have.
pub(crate) trait DynNotated: Display {
    fn any_erased_move(
        &self,
        player: Player,
        test: &mut dyn FnMut(MoveName, Erased) -> bool,
    ) -> bool;
    fn erased_name_of(&self, after: &Erased, player: Player) -> Option<MoveName>;
    fn erased_regions(&self) -> Vec<Region<Erased>>;
    fn erased_grid(&self) -> Option<Grid>;
    fn erased_write(&self, layout: &Layout, to_move: Player) -> String;
    fn erased_narrowed(&self) -> Option<Representation>;
    fn erased_fault(&self) -> Option<Error>;
    fn erased_diagram(&self) -> Option<Diagram>;
    fn erased_is_loopy(&self) -> bool;
    fn erased_rules(&self) -> String;
    fn erased_prepare(&self, budget: &Budget) -> Result<(), Limit>;
    fn erased_misere_move(&self) -> Option<Option<Erased>>;
}

impl<P: Notated> DynNotated for P {
    fn any_erased_move(
        &self,
        player: Player,
        test: &mut dyn FnMut(MoveName, Erased) -> bool,
    ) -> bool {
        self.any_move(player, &mut |name, option| test(name, Erased::new(option)))
    }

    fn erased_name_of(&self, after: &Erased, player: Player) -> Option<MoveName> {
        self.name_of(after.downcast()?, player)
    }

    fn erased_regions(&self) -> Vec<Region<Erased>> {
        let erase = |Region { squares, kind, position }| Region {
            squares,
            kind,
            position: Erased::new::<P>(position),
        };
        self.regions().into_iter().map(erase).collect()
    }

    fn erased_grid(&self) -> Option<Grid> {
        self.grid()
    }

    fn erased_write(&self, layout: &Layout, to_move: Player) -> String {
        self.write(layout, to_move)
    }

    fn erased_narrowed(&self) -> Option<Representation> {
        self.narrowed()
    }

    fn erased_fault(&self) -> Option<Error> {
        self.fault()
    }

    fn erased_diagram(&self) -> Option<Diagram> {
        self.diagram()
    }

    fn erased_is_loopy(&self) -> bool {
        self.is_loopy()
    }

    fn erased_rules(&self) -> String {
        self.rules()
    }

    fn erased_prepare(&self, budget: &Budget) -> Result<(), Limit> {
        self.prepare(budget)
    }

    fn erased_misere_move(&self) -> Option<Option<Erased>> {
        self.misere_move().map(|winning| winning.map(Erased::new))
    }
}

/// Tells whether positions of type `P` have text. Those of a user's `Ruleset` have none.
trait Origin<P>: Send + Sync + 'static {
    fn notated(position: &P) -> Option<&dyn DynNotated>;
}

struct WithText;
struct WithoutText;

impl<P: Notated> Origin<P> for WithText {
    fn notated(position: &P) -> Option<&dyn DynNotated> {
        Some(position)
    }
}

impl<P> Origin<P> for WithoutText {
    fn notated(_: &P) -> Option<&dyn DynNotated> {
        None
    }
}

struct Held<P, O>(P, PhantomData<O>);

impl<P: Ruleset, O: Origin<P>> Held<P, O> {
    #[inline(never)]
    fn erase(position: P) -> Erased {
        Erased(Arc::new(Held::<P, O>(position, PhantomData)))
    }

    fn unless_same(&self, position: P) -> Option<Erased> {
        (position != self.0).then(|| Self::erase(position))
    }
}

impl<P: Ruleset, O: Origin<P>> DynRuleset for Held<P, O> {
    fn any_option(&self, player: Player, test: &mut dyn FnMut(Erased) -> bool) -> bool {
        self.0.any_option(player, |option| test(Self::erase(option)))
    }

    fn split(&self, visit: &mut dyn FnMut(Option<Erased>)) {
        self.0.split(|part| visit(self.unless_same(part)));
    }

    fn normal_form(&self) -> (Option<Erased>, bool) {
        let (normal, negated) = self.0.normal_form();
        (self.unless_same(normal), negated)
    }

    fn join(&self, other: &Erased) -> Option<Erased> {
        self.0.join(other.downcast()?).map(Self::erase)
    }

    fn shortcut(&self) -> Option<Value> {
        self.0.shortcut()
    }

    fn size(&self) -> Option<u32> {
        self.0.size()
    }

    fn owner(&self) -> Option<Player> {
        self.0.owner()
    }

    fn is_sure(&self, player: Player, handicap: i32, mover: Player) -> bool {
        self.0.is_sure(player, handicap, mover)
    }

    fn has_bounds(&self) -> bool {
        self.0.has_bounds()
    }

    fn is_impartial(&self) -> bool {
        self.0.is_impartial()
    }

    fn solitaire(&self) -> Erased {
        Self::erase(self.0.solitaire())
    }

    fn is_hopeless(&self) -> bool {
        self.0.is_hopeless()
    }

    fn heap_bytes(&self) -> usize {
        32 + size_of::<P>() + self.0.heap_bytes()
    }

    fn count_options(&self, player: Player) -> usize {
        // Where there are bounds, options are ranked, and listing them is the quicker way.
        if self.0.has_bounds() {
            return self.0.options(player).len();
        }
        let mut count = 0;
        self.any_option(player, &mut |_| {
            count += 1;
            count == 1000
        });
        count
    }

    fn equals(&self, other: &Erased) -> bool {
        other.downcast() == Some(&self.0)
    }

    fn digest(&self) -> u64 {
        let mut hasher = FxHasher::default();
        self.0.hash(&mut hasher);
        hasher.finish()
    }

    fn as_any(&self) -> &dyn Any {
        &self.0
    }

    fn notated(&self) -> Option<&dyn DynNotated> {
        O::notated(&self.0)
    }
}

impl Erased {
    pub(crate) fn new<P: Notated>(position: P) -> Erased {
        Held::<P, WithText>::erase(position)
    }

    /// A position of a type from outside the crate, or of one of our public types.
    pub(crate) fn of_public<P: Ruleset>(position: &P) -> Erased {
        fn built_in<P: Notated>(position: &dyn Any) -> Option<Erased> {
            position.downcast_ref::<P>().cloned().map(Erased::new)
        }
        built_in::<amazons::Position>(position)
            .or_else(|| built_in::<super::domineering::Position>(position))
            .unwrap_or_else(|| Held::<P, WithoutText>::erase(position.clone()))
    }

    pub(crate) fn downcast<P: 'static>(&self) -> Option<&P> {
        self.0.as_any().downcast_ref()
    }

    pub(crate) fn notated(&self) -> Option<&dyn DynNotated> {
        self.0.notated()
    }

    pub(crate) fn narrowed(&self) -> Option<Representation> {
        self.notated()?.erased_narrowed()
    }

    /// The same game on one word, if that holds it.
    pub(crate) fn compact(&self) -> Erased {
        self.narrowed().and_then(Representation::compact).unwrap_or_else(|| self.clone())
    }

    /// It may stop counting at a thousand.
    pub(crate) fn count_options(&self, player: Player) -> usize {
        self.0.count_options(player)
    }

    pub(crate) fn digest(&self) -> u64 {
        self.0.digest()
    }

    pub(crate) fn is_loopy(&self) -> bool {
        self.notated().is_some_and(DynNotated::erased_is_loopy)
    }

    pub(crate) fn refuse_loopy(&self) -> Result<(), Error> {
        let error = || Error::input("this is for short games, and this game is loopy");
        if self.is_loopy() { Err(error()) } else { Ok(()) }
    }

    /// Makes a position ready for the search, which takes only short games.
    pub(crate) fn prepare(&self, budget: &Budget) -> Result<(), Error> {
        self.refuse_loopy()?;
        Ok(self.notated().map_or(Ok(()), |position| position.erased_prepare(budget))?)
    }

    pub(crate) fn fault(&self) -> Option<Error> {
        self.notated()?.erased_fault()
    }
}

impl Ruleset for Erased {
    fn options(&self, player: Player) -> Vec<Erased> {
        collect_options(self, player)
    }

    fn any_option(&self, player: Player, mut test: impl FnMut(Erased) -> bool) -> bool {
        self.0.any_option(player, &mut test)
    }

    fn split(&self, mut visit: impl FnMut(Erased)) {
        self.0.split(&mut |part| visit(part.unwrap_or_else(|| self.clone())));
    }

    fn normal_form(&self) -> (Erased, bool) {
        let (normal, negated) = self.0.normal_form();
        (normal.unwrap_or_else(|| self.clone()), negated)
    }

    fn join(&self, other: &Erased) -> Option<Erased> {
        self.0.join(other)
    }

    fn shortcut(&self) -> Option<Value> {
        self.0.shortcut()
    }

    fn size(&self) -> Option<u32> {
        self.0.size()
    }

    fn owner(&self) -> Option<Player> {
        self.0.owner()
    }

    fn is_sure(&self, player: Player, handicap: i32, mover: Player) -> bool {
        self.0.is_sure(player, handicap, mover)
    }

    fn has_bounds(&self) -> bool {
        self.0.has_bounds()
    }

    fn is_impartial(&self) -> bool {
        self.0.is_impartial()
    }

    fn solitaire(&self) -> Erased {
        self.0.solitaire()
    }

    fn is_hopeless(&self) -> bool {
        self.0.is_hopeless()
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

impl PartialEq for Erased {
    fn eq(&self, other: &Erased) -> bool {
        self.0.equals(other)
    }
}

impl Eq for Erased {}

impl Hash for Erased {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.digest());
    }
}
