//! The public value: a frozen copy of a canonical form, free of any store.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Player::{self, Left, Right};
use super::canonical::Options;
use super::dyadic::{Dyadic, Rational};
use super::form::{Form, Forms, Game, Node};
use super::notation::{self, Notation};
use super::store::Store;
use super::{Outcome, Thermograph};
use crate::budget::{Budget, Metered, with_stack};
use crate::error::{Error, Limit};

/// The value of a short game, in canonical form.
///
/// ```
/// use upstar::{Outcome, Value};
///
/// let g: Value = "{2|-2}".parse()?;
/// assert_eq!(g.to_string(), "±2");
/// assert_eq!(g.outcome(), Outcome::N);
/// assert_eq!(&g + &g, Value::from(0));
/// assert!(g < Value::from(3));
/// # Ok::<(), upstar::Error>(())
/// ```
///
/// The operators run on the default [`Budget`], and panic at a [`Limit`], as integers do on
/// overflow. Each has a twin, named `try_`, that takes a budget and returns the limit.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Value {
    /// Just the followers of `root`, numbered in a way that depends on the value alone.
    pub(crate) forms: Arc<Forms>,
    pub(crate) root: Game,
}

impl Forms {
    pub(crate) fn freeze(&self, g: Game) -> Value {
        let mut copy = Forms::default();
        let root = self.copy(g, &mut copy, &mut FxHashMap::default());
        Value { forms: Arc::new(copy), root }
    }

    fn copy(&self, g: Game, into: &mut Forms, copied: &mut FxHashMap<usize, Form>) -> Game {
        let Some(index) = g.form.as_node() else { return g };
        if let Some(&form) = copied.get(&index) {
            return Game { form, ..g };
        }
        let all = self.slice(index, Left).iter().chain(self.slice(index, Right));
        let options: Options =
            with_stack(|| all.map(|&option| self.copy(option, into, copied)).collect());
        let node = self.nodes[index];
        let ends = node.ends.map(|end| end - node.ends[0] + into.options.len() as u32);
        let form = Form::node(into.nodes.len());
        into.options.extend(options);
        into.nodes.push(Node { ends, ..node });
        copied.insert(index, form);
        Game { form, ..g }
    }
}

impl Store {
    /// Each copy holds all its followers, so together they can be far larger than the store.
    pub(crate) fn freeze_all(&mut self, games: &[Game]) -> Result<Vec<Value>, Limit> {
        let mut bytes = 0;
        let freeze = |&g: &Game| {
            let value = self.forms.freeze(g);
            bytes +=
                128 + size_of_val(&value.forms.nodes[..]) + size_of_val(&value.forms.options[..]);
            self.meter.budget().check()?;
            self.meter.charge(bytes).map(|()| self.meter.release(bytes)).map(|()| value)
        };
        games.iter().map(freeze).collect()
    }

    pub(crate) fn thaw(&mut self, value: &Value) -> Result<Game, Limit> {
        self.import(&value.forms, value.root, &mut FxHashMap::default())
    }

    /// Copies a game from another arena. `copied` maps the nodes that were copied from it before.
    pub(crate) fn import(
        &mut self,
        from: &Forms,
        g: Game,
        copied: &mut FxHashMap<usize, Form>,
    ) -> Result<Game, Limit> {
        let Some(index) = g.form.as_node() else { return Ok(g) };
        if let Some(&form) = copied.get(&index) {
            return Ok(Game { form, ..g });
        }
        let mut side = |player: Player| -> Result<Options, Limit> {
            from.slice(index, player)
                .iter()
                .map(|&option| self.descend(|store| store.import(from, option, copied)))
                .collect()
        };
        let (mut left, mut right) = (side(Left)?, side(Right)?);
        let form = self.intern(&mut left, &mut right)?.form;
        copied.insert(index, form);
        Ok(Game { form, ..g })
    }
}

impl Value {
    /// A game that needs no node: a number, plus ups, plus a nimber.
    pub(crate) fn from_leaf(root: Game) -> Value {
        Value { root, ..Value::default() }
    }

    /// Works out something of `values`, in a store of its own.
    pub(super) fn inspect<const N: usize, T, E: From<Limit>>(
        values: [&Value; N],
        budget: &Budget,
        work: impl FnOnce(&mut Store, [Game; N]) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut store = Store::new(budget);
        let mut games = [Game::ZERO; N];
        for (game, value) in games.iter_mut().zip(values) {
            *game = store.thaw(value)?;
        }
        work(&mut store, games)
    }

    /// Works out a value from `values`.
    pub(super) fn derive<const N: usize, E: From<Limit>>(
        values: [&Value; N],
        budget: &Budget,
        work: impl FnOnce(&mut Store, [Game; N]) -> Result<Game, E>,
    ) -> Result<Value, E> {
        Value::inspect(values, budget, |store, games| {
            work(store, games).map(|g| store.forms.freeze(g))
        })
    }

    /// The value of the game with these options.
    pub fn from_options(left: &[Value], right: &[Value], budget: &Budget) -> Result<Value, Limit> {
        Value::derive([], budget, |store, []| {
            let mut thaw = |side: &[Value]| -> Result<Options, Limit> {
                side.iter().map(|value| store.thaw(value)).collect()
            };
            let (left, right) = (thaw(left)?, thaw(right)?);
            store.game([&left, &right])
        })
    }

    /// Reads a value in any notation but LaTeX. `str::parse` does so on the default budget.
    pub fn try_parse(text: &str, budget: &Budget) -> Result<Value, Error> {
        Value::derive([], budget, |store, []| notation::parse(store, text))
    }

    /// The whole text of the value, unless that passes the limit on text.
    pub fn to_text(&self, notation: Notation) -> Result<String, Limit> {
        notation::write(&self.forms, self.root, notation)
    }

    /// The options of `player` in the canonical form.
    pub fn options(&self, player: Player) -> impl Iterator<Item = Value> {
        self.forms.options(self.root, player).map(|option| self.forms.freeze(option))
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        self.forms.outcome(self.root)
    }

    /// The number at which best play arrives when `first` moves first.
    pub fn stop(&self, first: Player) -> Rational {
        self.forms.stop(self.root, first).to_rational()
    }

    /// The number that this value is, if it is one.
    pub fn as_number(&self) -> Option<Rational> {
        self.root.as_number().map(Dyadic::to_rational)
    }

    /// The height of the canonical form.
    pub fn birthday(&self, budget: &Budget) -> Result<u64, Limit> {
        Value::inspect([self], budget, |store, [g]| store.birthday(g))
    }

    /// The thermograph, which holds the temperature and the mean.
    pub fn thermograph(&self, budget: &Budget) -> Result<Thermograph, Limit> {
        Value::inspect([self], budget, |store, [g]| store.thermograph(g))
    }

    /// The disjunctive sum.
    pub fn try_add(&self, other: &Value, budget: &Budget) -> Result<Value, Limit> {
        Value::derive([self, other], budget, |store, [g, h]| store.add(g, h))
    }

    /// The sum with the negative of `other`.
    pub fn try_sub(&self, other: &Value, budget: &Budget) -> Result<Value, Limit> {
        Value::derive([self, other], budget, |store, [g, h]| store.sub(g, h))
    }

    /// The game with the players' roles exchanged.
    pub fn try_neg(&self, budget: &Budget) -> Result<Value, Limit> {
        Value::derive([self], budget, |store, [g]| store.neg(g))
    }

    /// The sum of `n` copies.
    pub fn try_times(&self, n: i64, budget: &Budget) -> Result<Value, Limit> {
        Value::derive([self], budget, |store, [g]| store.times(n, g))
    }

    /// The order of games: `None` if the two are confused.
    pub fn try_cmp(&self, other: &Value, budget: &Budget) -> Result<Option<Ordering>, Limit> {
        Value::inspect([self, other], budget, |store, [g, h]| store.compare(g, h))
    }
}

fn or_panic<T>(result: Result<T, Limit>) -> T {
    result.unwrap_or_else(|limit| panic!("{limit}"))
}

impl From<i32> for Value {
    fn from(n: i32) -> Value {
        Value::from_leaf(Game::integer(n.into()))
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Value, Error> {
        Value::try_parse(text, &Budget::default())
    }
}

/// Unicode notation, abridged with `…` past 10,000 bytes.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&notation::abridge(&self.forms, self.root, Notation::Unicode))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        or_panic(self.try_cmp(other, &Budget::default()))
    }
}

impl Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        or_panic(self.try_neg(&Budget::default()))
    }
}

impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        -&self
    }
}

macro_rules! binary_operator {
    ($name:ident, $method:ident, $twin:ident) => {
        binary_operator!($name, $method, $twin, &Value, &Value);
        binary_operator!($name, $method, $twin, &Value, Value);
        binary_operator!($name, $method, $twin, Value, &Value);
        binary_operator!($name, $method, $twin, Value, Value);
    };
    ($name:ident, $method:ident, $twin:ident, $left:ty, $right:ty) => {
        impl $name<$right> for $left {
            type Output = Value;

            fn $method(self, other: $right) -> Value {
                or_panic(self.$twin(&other, &Budget::default()))
            }
        }
    };
}

binary_operator!(Add, add, try_add);
binary_operator!(Sub, sub, try_sub);
