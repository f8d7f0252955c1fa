//! What the evaluator needs to know of a game.

use std::hash::Hash;

use crate::value::{Player, Value};

/// The positions of a short game: one in which every run of moves ends, and who cannot move loses.
///
/// Only [`options`](Ruleset::options) is required. The other methods make evaluation faster, and
/// are trusted: what they claim must be a theorem of the game. For rules that can fail, see
/// [`FallibleRuleset`](crate::api::FallibleRuleset).
///
/// ```
/// use upstar::{Budget, Evaluator, Player, Ruleset};
///
/// /// A heap, from which Left takes one counter and Right two.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Heap(u32);
///
/// impl Ruleset for Heap {
///     fn options(&self, player: Player) -> Vec<Heap> {
///         let taken = if player == Player::Left { 1 } else { 2 };
///         self.0.checked_sub(taken).map(Heap).into_iter().collect()
///     }
/// }
///
/// assert_eq!(Evaluator::new().value(&Heap(2), &Budget::default())?.to_string(), "{1|0}");
/// # Ok::<(), upstar::Limit>(())
/// ```
pub trait Ruleset: Clone + Eq + Hash + Send + Sync + 'static {
    /// The positions to which `player` can move.
    fn options(&self, player: Player) -> Vec<Self>;

    /// Whether `test` accepts some option of `player`. Offer the likely best first.
    fn any_option(&self, player: Player, test: impl FnMut(Self) -> bool) -> bool {
        self.options(player).into_iter().any(test)
    }

    /// Visits independent parts whose sum is this position. Parts with no moves may be left out.
    fn split(&self, mut visit: impl FnMut(Self)) {
        visit(self.clone());
    }

    /// The sum of two parts of one [`split`](Ruleset::split), if that can be a position.
    fn join(&self, _other: &Self) -> Option<Self> {
        None
    }

    /// The position that stands for all that are like this one, and whether its game is the
    /// negative of this one's. For misère or impartial play, this and [`split`](Ruleset::split) must
    /// keep the game tree, and not just the value.
    fn normal_form(&self) -> (Self, bool) {
        (self.clone(), false)
    }

    /// The value of a part, if a theorem gives it at once.
    fn shortcut(&self) -> Option<Value> {
        None
    }

    /// A number of moves that no run of play exceeds, if one is known.
    fn size(&self) -> Option<u32> {
        None
    }

    /// Whether both players have the same moves, here and in all that follows. The value is then a
    /// nimber, and is found with no canonical forms.
    fn is_impartial(&self) -> bool {
        false
    }

    /// The only player who can ever move here, if the other never can.
    fn owner(&self) -> Option<Player> {
        None
    }

    /// Whether there is a quick proof that `player` wins, when `mover` moves first and the opponent
    /// of `player` has `handicap` spare moves (if it is negative, `player` has them).
    fn is_sure(&self, _player: Player, _handicap: i32, _mover: Player) -> bool {
        false
    }

    /// Whether [`is_sure`](Ruleset::is_sure) ends searches early. If so, the evaluator rules out
    /// most options by search, and never computes their values.
    fn has_bounds(&self) -> bool {
        false
    }

    /// A position with the same longest run of moves, in which that is easier to find.
    fn solitaire(&self) -> Self {
        self.clone()
    }

    /// Whether this part is so large that it is better refused than tried.
    fn is_hopeless(&self) -> bool {
        false
    }

    /// The bytes that the position holds on the heap, which count against a budget.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// The options that `any_option` offers, for a ruleset that implements only that.
pub(crate) fn collect_options<P: Ruleset>(position: &P, player: Player) -> Vec<P> {
    let mut options = Vec::new();
    position.any_option(player, |option| {
        options.push(option);
        false
    });
    options
}

/// Implements `Ruleset` for a type that holds another ruleset's position: `inner` gives that,
/// `with_inner` puts another in its place, and `around` makes a holder that just fits one.
macro_rules! wraps_ruleset {
    () => {
        fn options(&self, player: $crate::value::Player) -> Vec<Self> {
            $crate::rules::collect_options(self, player)
        }

        fn any_option(
            &self,
            player: $crate::value::Player,
            mut test: impl FnMut(Self) -> bool,
        ) -> bool {
            self.inner().any_option(player, |option| test(self.with_inner(option)))
        }

        fn split(&self, mut visit: impl FnMut(Self)) {
            self.inner().split(|part| visit(self.with_inner(part)));
        }

        fn join(&self, other: &Self) -> Option<Self> {
            self.inner().join(&other.inner()).map(|both| self.with_inner(both))
        }

        fn size(&self) -> Option<u32> {
            self.inner().size()
        }

        fn owner(&self) -> Option<$crate::value::Player> {
            self.inner().owner()
        }

        fn is_sure(
            &self,
            player: $crate::value::Player,
            handicap: i32,
            mover: $crate::value::Player,
        ) -> bool {
            self.inner().is_sure(player, handicap, mover)
        }

        fn solitaire(&self) -> Self {
            self.with_inner(self.inner().solitaire())
        }

        fn is_hopeless(&self) -> bool {
            self.inner().is_hopeless()
        }

        fn is_impartial(&self) -> bool {
            self.inner().is_impartial()
        }

        fn has_bounds(&self) -> bool {
            self.inner().has_bounds()
        }

        fn normal_form(&self) -> (Self, bool) {
            let (inner, negated) = self.inner().normal_form();
            (Self::around(inner), negated)
        }
    };
}

pub(crate) use wraps_ruleset;
