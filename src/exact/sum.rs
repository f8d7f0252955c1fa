//! Positions and values side by side, as one game.

use crate::rules::{Ruleset, Visitor, collect_options};
use crate::value::{Player, Value};

/// Beyond this size, two positions are better searched together than one of them valued.
const JOINED: u32 = 12;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Summand<P> {
    Position(P),
    Value(Value),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sum<P>(pub(crate) Vec<Summand<P>>);

impl<P: Ruleset> Sum<P> {
    fn positions(&self) -> Option<Vec<&P>> {
        self.0
            .iter()
            .map(
                |summand| {
                    if let Summand::Position(position) = summand { Some(position) } else { None }
                },
            )
            .collect()
    }

    fn only(&self) -> Option<&P> {
        if let [Summand::Position(position)] = &self.0[..] { Some(position) } else { None }
    }
}

impl<P: Ruleset> Ruleset for Sum<P> {
    fn options(&self, player: Player) -> Vec<Self> {
        collect_options(self, player)
    }

    fn any_option(&self, player: Player, mut test: impl FnMut(Self) -> bool) -> bool {
        self.0.iter().enumerate().any(|(i, summand)| {
            let mut replace = |option: Summand<P>| {
                let mut sum = self.clone();
                sum.0[i] = option;
                test(sum)
            };
            match summand {
                Summand::Position(position) => {
                    position.any_option(player, |option| replace(Summand::Position(option)))
                }
                Summand::Value(value) => {
                    value.options(player).any(|option| replace(Summand::Value(option)))
                }
            }
        })
    }

    fn split(&self, mut visit: impl FnMut(Self)) {
        for summand in &self.0 {
            match summand {
                Summand::Position(position) => {
                    position.split(|part| visit(Sum(vec![Summand::Position(part)])))
                }
                Summand::Value(_) => visit(Sum(vec![summand.clone()])),
            }
        }
    }

    fn join(&self, other: &Self) -> Option<Self> {
        (other.size()? > JOINED).then(|| Sum([&self.0[..], &other.0].concat()))
    }

    fn shortcut(&self) -> Option<Value> {
        if let [Summand::Value(value)] = &self.0[..] {
            Some(value.clone())
        } else {
            self.only()?.shortcut()
        }
    }

    fn size(&self) -> Option<u32> {
        self.positions()?.into_iter().map(P::size).sum()
    }

    fn owner(&self) -> Option<Player> {
        self.only()?.owner()
    }

    /// Answering in whichever position the opponent moved in, a player wins the handicaps of all.
    fn is_sure(&self, player: Player, handicap: i32, mover: Player) -> bool {
        let Some((first, others)) =
            self.positions().and_then(|all| Some((*all.first()?, all[1..].to_vec())))
        else {
            return false;
        };
        let lead = |position: &&P| {
            let size = position.size()? as i32;
            (-size..=size).take_while(|&n| position.is_sure(player, n, !player)).last()
        };
        others
            .iter()
            .map(lead)
            .sum::<Option<i32>>()
            .is_some_and(|lead| first.is_sure(player, handicap - lead, mover))
    }

    fn is_hopeless(&self) -> bool {
        self.only().is_some_and(P::is_hopeless)
    }

    fn heap_bytes(&self) -> usize {
        16 + size_of_val(&self.0[..])
            + self.positions().into_iter().flatten().map(P::heap_bytes).sum::<usize>()
    }

    fn narrow<V: Visitor>(&self, visitor: V) -> Option<V::Output> {
        Some(visitor.visit(self.only()?))
    }
}
