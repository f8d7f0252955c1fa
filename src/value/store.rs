//! The store that interns canonical forms for the length of one job.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Player::{Left, Right};
use super::dyadic::{Cut, Dyadic};
use super::form::{Form, Forms, Game, Node};
use super::thermograph::Walls;
use crate::budget::{Budget, Meter, Metered};
use crate::error::Limit;

/// How deeply a value may nest, as a node or as text.
pub(crate) const MAX_NESTING: u32 = 5_000;

#[derive(Debug, Default)]
pub(crate) struct Store {
    pub(crate) forms: Forms,
    pub(crate) meter: Meter,
    /// Nodes by the hash of their options. Of two with one hash, the later takes the next key.
    index: FxHashMap<u64, u32>,
    /// By node.
    pub(super) negatives: Vec<Option<Game>>,
    pub(super) order: FxHashMap<(Game, Form), bool>,
    pub(super) sums: FxHashMap<(Form, Form), Game>,
    pub(super) walls: FxHashMap<Form, Walls>,
    pub(super) birthdays: FxHashMap<Game, u64>,
}

impl Metered for Store {
    #[inline]
    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

impl Store {
    pub(crate) fn new(budget: &Budget) -> Store {
        Store { meter: Meter::new(budget), ..Store::default() }
    }

    /// The game with these options, which must be those of a canonical form that is no number.
    pub(super) fn intern(&mut self, left: &mut [Game], right: &mut [Game]) -> Result<Game, Limit> {
        let forms = &self.forms;
        let left_cut = left.iter().map(|&g| forms.cut(g, Right)).max().unwrap_or(-Cut::TOP);
        let right_cut = right.iter().map(|&g| forms.cut(g, Left)).min().unwrap_or(Cut::TOP);
        let offset = left_cut.stop();
        for side in [&mut *left, &mut *right] {
            side.sort_unstable_by(|&g, &h| forms.storage_order(g, h));
            side.iter_mut().for_each(|g| *g = g.shifted(-offset));
        }
        let (left, right) = (&*left, &*right);
        if let Some(form) = up_star(left, right)? {
            return Ok(Game { offset, form });
        }

        let mut key = FxBuildHasher.hash_one((left, right));
        while let Some(&index) = self.index.get(&key) {
            let index = index as usize;
            if forms.slice(index, Left) == left && forms.slice(index, Right) == right {
                return Ok(Game { offset, form: Form::node(index) });
            }
            key = key.wrapping_add(1);
        }

        let start = forms.options.len();
        let end = u32::try_from(start + left.len() + right.len()).map_err(|_| Limit::Memory)?;
        let mut node = Node {
            cuts: [left_cut + -offset, right_cut + -offset],
            span: [Dyadic::ZERO; 2],
            ends: [start as u32, (start + left.len()) as u32, end],
            depth: 1,
        };
        for &g in left.iter().chain(right) {
            let [low, high] = forms.span(g);
            node.span = [node.span[0].min(low.checked()?), node.span[1].max(high.checked()?)];
            node.depth = node.depth.max(forms.depth(g) + 1);
        }
        if node.depth > MAX_NESTING {
            return Err(Limit::Depth);
        }
        let index = forms.nodes.len();
        self.meter.reserve(&mut self.forms.options, left.len() + right.len())?;
        self.meter.reserve(&mut self.forms.nodes, 1)?;
        self.meter.reserve(&mut self.negatives, 1)?;
        self.meter.insert(&mut self.index, key, index as u32)?;
        self.forms.options.extend(left.iter().chain(right));
        self.forms.nodes.push(node);
        self.negatives.push(None);
        Ok(Game { offset, form: Form::node(index) })
    }

    pub(crate) fn birthday(&mut self, g: Game) -> Result<u64, Limit> {
        if let Some((ups, star)) = g.form.as_up_star() {
            // Each up is born a day after one up fewer, with the star's last bit flipped.
            let steps = ups.unsigned_abs();
            let last = star ^ (steps & 1);
            let rest = if steps > 0 && last == 0 { steps + 1 } else { steps + last };
            return Ok(g.offset.birthday() + rest);
        }
        if let Some(&known) = self.birthdays.get(&g) {
            return Ok(known);
        }
        let options = self.map_options(g, |store, option, _| store.birthday(option))?;
        let birthday = options.into_iter().flatten().max().map_or(0, |day| day + 1);
        self.meter.insert(&mut self.birthdays, g, birthday)?;
        Ok(birthday)
    }
}

/// Recognises a nimber, or ups plus a nimber, from its sorted options.
fn up_star(left: &[Game], right: &[Game]) -> Result<Option<Form>, Limit> {
    let parts = |g: &Game| g.form.as_up_star().filter(|_| g.offset == Dyadic::ZERO);
    if left == right && left.iter().zip(0..).all(|(g, star)| g.as_nimber() == Some(star)) {
        return Form::up_star(0, left.len() as u64).map(Some);
    }
    for (player, own, other) in [(Left, left, right), (Right, right, left)] {
        match (own, other) {
            ([Game::ZERO, Game::STAR], [Game::ZERO]) => {
                return Form::up_star(player.orient(1), 1).map(Some);
            }
            ([Game::ZERO], [option]) => {
                if let Some((ups, star)) = parts(option).filter(|&(ups, _)| player.orient(ups) >= 0)
                {
                    return Form::up_star(ups + player.orient(1), star ^ 1).map(Some);
                }
            }
            _ => {}
        }
    }
    Ok(None)
}
