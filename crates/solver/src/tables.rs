//! The tables of what has been proved about positions. They are kept from one search to the next.

use std::any::Any;

use rustc_hash::FxHashMap;
use upstar_games::Ruleset;
use upstar_values::budget::{Meter, SharedMap};
use upstar_values::error::Limit;
use upstar_values::short::{Game, Player};

use crate::cache::Cache;
use crate::checkpoint::{Journal, Storable};
use crate::couples::NimKnowledge;
use crate::memo::Memo;
use crate::searchable::Searchable;
use crate::specialists::{Specialists, compiled_types};

/// Results for positions of at least this size are shared between threads. For smaller positions,
/// the lock would cost more than it saves.
const MIN_SHARED_SIZE: u32 = 7;

/// Lower and upper bounds on the length of the longest run of moves.
#[derive(Clone, Copy)]
pub(crate) struct RunBounds {
    pub(crate) least: u32,
    pub(crate) most: u32,
}

/// The tables for one type of position. Their positions are in normal form, unless a field says
/// otherwise.
pub(crate) struct TablesOf<P: Searchable> {
    values: SharedMap<P, Game>,
    /// This thread's own copy of the values of small positions. It is present once `values` is
    /// shared.
    small_values: Option<FxHashMap<P, Game>>,
    /// The size of the largest position whose value this thread has stored.
    pub(crate) largest_valued: Option<u32>,
    /// The values of recent options, without normalization. Consecutive positions in a survey share
    /// most of their options.
    pub(crate) recent: FxHashMap<P, Game>,
    pub(crate) runs: FxHashMap<P, RunBounds>,
    pub(crate) nim_values: SharedMap<P::Key, NimKnowledge>,
    /// The nim-values of tiny parts, without normalization.
    pub(crate) tiny_nim_values: Memo<P>,
    small_cache: Cache<P::Key>,
    pub(crate) large_cache: Cache<P::Key>,
    /// Who wins a position plus a value, for values whose numbers are too large or too precise to
    /// fit in a `Cache`.
    pub(crate) uncached: FxHashMap<(P, Game, Player), bool>,
}

impl<P: Searchable> Default for TablesOf<P> {
    fn default() -> TablesOf<P> {
        TablesOf {
            values: SharedMap::default(),
            small_values: None,
            largest_valued: None,
            recent: FxHashMap::default(),
            runs: FxHashMap::default(),
            nim_values: SharedMap::default(),
            tiny_nim_values: Memo::default(),
            small_cache: Cache::default(),
            large_cache: Cache::default(),
            uncached: FxHashMap::default(),
        }
    }
}

#[inline]
pub(crate) fn is_large<P: Ruleset>(position: &P) -> bool {
    position.size().is_none_or(|size| size >= MIN_SHARED_SIZE)
}

impl<P: Searchable> TablesOf<P> {
    #[inline]
    pub(crate) fn cache(&mut self, is_large: bool) -> &mut Cache<P::Key> {
        if is_large { &mut self.large_cache } else { &mut self.small_cache }
    }

    /// The value of a position, if it can be found cheaply. For a small position this reads only
    /// the thread's own copy, so it may miss a value that another thread has found.
    #[inline]
    pub(crate) fn quick_value(&self, position: &P) -> Option<Game> {
        match &self.small_values {
            Some(copies) if !is_large(position) => copies.get(position).copied(),
            _ => self.values.get(position),
        }
    }

    /// The value of a position, if any thread has found it.
    #[inline]
    pub(crate) fn value(&mut self, position: &P, meter: &mut Meter) -> Result<Option<Game>, Limit> {
        let mut value = self.quick_value(position);
        if value.is_none()
            && let Some(copies) = self.small_values.as_mut().filter(|_| !is_large(position))
        {
            value = self.values.get(position);
            value.map_or(Ok(()), |value| meter.insert(copies, position.clone(), value))?;
        }
        Ok(value)
    }

    pub(crate) fn record_value(
        &mut self,
        position: P,
        value: Game,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        meter.charge(position.heap_bytes())?;
        self.largest_valued = self.largest_valued.max(position.size());
        self.values.insert(position, value, meter)
    }

    #[cold]
    fn fork(&mut self, meter: &mut Meter) -> Result<TablesOf<P>, Limit> {
        self.small_values.get_or_insert_default();
        Ok(TablesOf {
            values: self.values.fork(meter)?,
            small_values: Some(FxHashMap::default()),
            largest_valued: self.largest_valued,
            nim_values: if P::MAY_BE_IMPARTIAL {
                self.nim_values.fork(meter)?
            } else {
                SharedMap::default()
            },
            large_cache: self.large_cache.fork(meter)?,
            ..TablesOf::default()
        })
    }

    #[cold]
    fn watch(&mut self, meter: &mut Meter) -> Result<TablesOf<P>, Limit> {
        let large_cache = self.large_cache.fork(meter)?;
        let nim_values = self.nim_values.fork(meter)?;
        Ok(TablesOf { large_cache, nim_values, ..TablesOf::default() })
    }

    #[cold]
    fn forget_values(&mut self) -> usize {
        // The table is emptied in place, because a checkpoint may be sharing it.
        self.nim_values.for_each_shard(|entries| *entries = FxHashMap::default());
        let TablesOf { large_cache, nim_values, .. } = std::mem::take(self);
        *self = TablesOf { large_cache, nim_values, ..TablesOf::default() };
        self.large_cache.forget_nodes()
    }
}

/// Declares `Tables`, with a field for each variant of `Representation`.
macro_rules! tables {
    ($($id:literal $variant:ident $field:ident: $type:ty,)*) => {
        #[derive(Default)]
        pub(crate) struct Tables {
            $(pub(crate) $field: TablesOf<$type>,)*
            pub(crate) specialists: Specialists,
            /// Present while a checkpoint is kept.
            pub(crate) journal: Option<Journal>,
        }

        impl Tables {
            /// The tables for positions of type `P`. The type tests are resolved at compile time.
            #[inline(always)]
            pub(crate) fn of<P: Searchable>(&mut self) -> &mut TablesOf<P> {
                $(if let Some(tables) = (&mut self.$field as &mut dyn Any).downcast_mut() {
                    return tables;
                })*
                unreachable!("every searchable type is in `compiled_types!`")
            }

            /// Tables for another thread. They share the results for large positions with these.
            pub(crate) fn fork(&mut self, meter: &mut Meter) -> Result<Tables, Limit> {
                Ok(Tables { $($field: self.$field.fork(meter)?,)* ..Tables::default() })
            }

            /// A view that shares the tables that a checkpoint stores, so that they can be saved
            /// while a search runs.
            pub(crate) fn watch(&mut self, meter: &mut Meter) -> Result<Tables, Limit> {
                Ok(Tables { $($field: self.$field.watch(meter)?,)* ..Tables::default() })
            }

            /// The tables that a checkpoint stores, each with the id of its position type.
            pub(crate) fn stored(&mut self) -> Vec<(u8, &mut dyn Storable)> {
                vec![$(($id, &mut self.$field)),*]
            }

            /// Empties the caches of winners in place, so that they stay shared with a checkpoint.
            pub(crate) fn forget_winners(&mut self) {
                $(self.$field.large_cache.clear();)*
            }

            /// Drops everything except the winners of large positions that do not refer to the
            /// store. Returns the bytes that are still in use.
            pub(crate) fn forget_values(&mut self) -> usize {
                self.specialists = Specialists::default();
                [$(self.$field.forget_values()),*].iter().sum()
            }
        }
    };
}

compiled_types!(tables);

/// Evaluates `$work` with `$position` bound to the position inside a `Representation`, as its
/// concrete type.
macro_rules! with_position {
    ($representation:expr, |$position:ident| $work:expr) => {
        $crate::specialists::compiled_types!(with_position @ $representation, $position, $work;)
    };
    (@ $representation:expr, $position:ident, $work:expr; $($id:literal $variant:ident $field:ident: $type:ty,)*) => {
        match $representation {
            $(upstar_games::Representation::$variant($position) => $work,)*
        }
    };
}

pub(crate) use with_position;
