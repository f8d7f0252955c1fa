//! Positions of any rulesets, and values, side by side as one game.

use std::fmt;

use super::{AnyPosition, Erased, Notated, Representation, Ruleset, collect_options};
use crate::budget::Budget;
use crate::error::{Error, Limit};
use crate::value::{Player, Value};

/// Beyond this size, two positions are better searched together than one of them valued.
const JOINED: u32 = 12;

/// A canonical form, as a game to be played.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ValueGame(pub(crate) Value);

impl Ruleset for ValueGame {
    fn options(&self, player: Player) -> Vec<ValueGame> {
        collect_options(self, player)
    }

    fn any_option(&self, player: Player, test: impl FnMut(ValueGame) -> bool) -> bool {
        self.0.options(player).map(ValueGame).any(test)
    }

    fn shortcut(&self) -> Option<Value> {
        Some(self.0.clone())
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }

    fn is_impartial(&self) -> bool {
        self.0.root.as_nimber().is_some()
    }
}

impl Notated for ValueGame {}

impl fmt::Display for ValueGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sum(pub(crate) Vec<Erased>);

impl Sum {
    fn only(&self) -> Option<&Erased> {
        if let [summand] = &self.0[..] { Some(summand) } else { None }
    }
}

impl Ruleset for Sum {
    fn options(&self, player: Player) -> Vec<Sum> {
        collect_options(self, player)
    }

    fn any_option(&self, player: Player, mut test: impl FnMut(Sum) -> bool) -> bool {
        self.0.iter().enumerate().any(|(i, summand)| {
            summand.any_option(player, |option| {
                let mut sum = self.clone();
                sum.0[i] = option;
                test(sum)
            })
        })
    }

    fn split(&self, mut visit: impl FnMut(Sum)) {
        self.0.iter().for_each(|summand| summand.split(|part| visit(Sum(vec![part]))));
    }

    /// Where there are no bounds, a search of the sum would visit most pairs of positions.
    fn join(&self, other: &Sum) -> Option<Sum> {
        let pays = other.size()? > JOINED && self.has_bounds() && other.has_bounds();
        pays.then(|| Sum([&self.0[..], &other.0].concat()))
    }

    fn shortcut(&self) -> Option<Value> {
        self.only()?.shortcut()
    }

    fn size(&self) -> Option<u32> {
        self.0.iter().try_fold(0_u32, |sum, summand| sum.checked_add(summand.size()?))
    }

    fn owner(&self) -> Option<Player> {
        self.only()?.owner()
    }

    /// Answering in whichever position the opponent moved in, a player wins the handicaps of all.
    fn is_sure(&self, player: Player, handicap: i32, mover: Player) -> bool {
        let Some((first, others)) = self.0.split_first() else { return false };
        let lead = |position: &Erased| {
            let size = i32::try_from(position.size()?).ok()?;
            (-size..=size).take_while(|&n| position.is_sure(player, n, !player)).last()
        };
        let lead = others.iter().map(lead).sum::<Option<i32>>();
        lead.is_some_and(|lead| first.is_sure(player, handicap - lead, mover))
    }

    fn has_bounds(&self) -> bool {
        self.0.iter().all(Erased::has_bounds)
    }

    fn is_impartial(&self) -> bool {
        self.0.iter().all(Erased::is_impartial)
    }

    fn is_hopeless(&self) -> bool {
        self.only().is_some_and(Erased::is_hopeless)
    }

    fn heap_bytes(&self) -> usize {
        16 + size_of_val(&self.0[..]) + self.0.iter().map(Erased::heap_bytes).sum::<usize>()
    }
}

impl Notated for Sum {
    fn narrowed(&self) -> Option<Representation> {
        self.only().cloned().map(Representation::Erased)
    }

    fn is_loopy(&self) -> bool {
        self.0.iter().any(Erased::is_loopy)
    }

    fn prepare(&self, budget: &Budget) -> Result<(), Limit> {
        self.0
            .iter()
            .filter_map(Erased::notated)
            .try_for_each(|summand| summand.erased_prepare(budget))
    }

    fn misere_move(&self) -> Option<Option<Sum>> {
        Some(self.only()?.notated()?.erased_misere_move()?.map(|after| Sum(vec![after])))
    }

    fn fault(&self) -> Option<Error> {
        self.0.iter().find_map(Erased::fault)
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |summand: &Erased| AnyPosition(summand.clone()).to_string();
        f.write_str(&self.0.iter().map(text).collect::<Vec<String>>().join(" + "))
    }
}
