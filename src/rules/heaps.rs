//! Nim (`3 4 5`), and subtraction games (`10 7; 1 3 4`), in which only so many may be taken.

use std::fmt;
use std::sync::Arc;

use super::edge_list::Common;
use super::{
    AnyPosition, Description, Family, ListFamily, MoveName, Notated, Ruleset, collect_options,
};
use crate::board::{Reading, lines};
use crate::error::{Error, Limit, quote};
use crate::value::{Form, Player, Value};

const MAX_HEAPS: usize = 100;
/// Of counters times heaps, which is the size of the list of all options.
const MAX_WORK: u64 = 5_000_000;

pub(super) const NIM: Description = Description {
    name: "nim",
    about: "A move takes any number of counters from one heap",
    read: |text| Ok(Heaps::read(text, false)?.map(AnyPosition::of)),
    start: None,
    family: family(false),
};

pub(super) const SUBTRACTION: Description = Description {
    name: "subtraction",
    about: "A move takes one of the given amounts from one heap",
    read: |text| Ok(Heaps::read(text, true)?.map(AnyPosition::of)),
    start: None,
    family: family(true),
};

const fn family(has_parameter: bool) -> Family {
    let kinds = |largest: u32| Some(u128::from(largest) + 1);
    Family::Lists(ListFamily { kinds, item: |_, heap, _| heap.to_string(), has_parameter })
}

/// The amounts that may be taken in a subtraction game, in order.
struct Amounts {
    set: Vec<u32>,
    /// By heap, up to the largest of the position that was read.
    nim_values: Vec<u8>,
}

impl Amounts {
    fn new(set: Vec<u32>, largest: u32) -> Amounts {
        let mut nim_values: Vec<u8> = Vec::with_capacity(largest as usize + 1);
        for heap in 0..=largest {
            let options = set.iter().map_while(|&amount| heap.checked_sub(amount));
            let seen = options.fold(0_u128, |seen, option| seen | 1 << nim_values[option as usize]);
            nim_values.push(seen.trailing_ones() as u8);
        }
        Amounts { set, nim_values }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Heaps {
    heaps: Vec<u32>,
    /// `None` in Nim.
    amounts: Option<Common<Amounts>>,
}

impl Heaps {
    /// Each heap and amount that can be taken from it.
    fn moves(&self) -> impl Iterator<Item = (usize, u32)> {
        let set = self.amounts.as_ref().map_or(&[][..], |amounts| &amounts.set);
        self.heaps.iter().enumerate().flat_map(move |(i, &heap)| {
            let any = 1..=if set.is_empty() { heap } else { 0 };
            let given = set.iter().copied().take_while(move |&amount| amount <= heap);
            given.chain(any).map(move |amount| (i, amount))
        })
    }

    fn after(&self, (heap, amount): (usize, u32)) -> Heaps {
        let mut after = self.clone();
        after.heaps[heap] -= amount;
        after
    }

    fn nim_value(&self) -> u32 {
        let of = |&heap: &u32| match &self.amounts {
            Some(amounts) => amounts.nim_values[heap as usize].into(),
            None => heap,
        };
        self.heaps.iter().map(of).fold(0, |sum, nim_value| sum ^ nim_value)
    }

    /// In Nim, the move to a nim-sum of zero, if there is one.
    fn bouton(&self) -> Option<(usize, u32)> {
        let sum = self.amounts.is_none().then(|| self.nim_value())?;
        let i = self.heaps.iter().position(|heap| heap ^ sum < *heap)?;
        Some((i, self.heaps[i] - (self.heaps[i] ^ sum)))
    }
}

impl Ruleset for Heaps {
    fn options(&self, player: Player) -> Vec<Heaps> {
        collect_options(self, player)
    }

    fn any_option(&self, _: Player, test: impl FnMut(Heaps) -> bool) -> bool {
        let best = self.bouton();
        let others = self.moves().filter(|&mv| Some(mv) != best);
        best.into_iter().chain(others).map(|mv| self.after(mv)).any(test)
    }

    fn split(&self, mut visit: impl FnMut(Heaps)) {
        for &heap in &self.heaps {
            visit(Heaps { heaps: vec![heap], amounts: self.amounts.clone() });
        }
    }

    fn shortcut(&self) -> Option<Value> {
        Some(Value::from_leaf(Form::up_star(0, self.nim_value().into()).ok()?.into()))
    }

    fn size(&self) -> Option<u32> {
        let least = self.amounts.as_ref().map_or(1, |amounts| amounts.set[0]);
        Some(self.heaps.iter().map(|heap| heap / least).sum())
    }

    fn heap_bytes(&self) -> usize {
        16 + size_of_val(&self.heaps[..])
    }
}

impl Heaps {
    fn read(text: &str, is_subtraction: bool) -> Result<Reading<Heaps>, Error> {
        let mut lists = [Vec::new(), Vec::new()];
        let (mut list, mut notes) = (0, Vec::new());
        for (line, text) in lines(text)? {
            // A title is a line of words above the numbers.
            if lists[0].is_empty() && text.trim_start().starts_with(char::is_alphabetic) {
                if text.contains(|c: char| c.is_ascii_digit()) && notes.is_empty() {
                    notes
                        .push(format!("line {line}, {}, is taken for a title", quote(text.trim())));
                }
                continue;
            }
            for (i, part) in text.split(';').enumerate() {
                list = list.max(usize::from(is_subtraction && i > 0));
                for word in part
                    .split(|c: char| c.is_whitespace() || ",[](){}\"".contains(c))
                    .filter(|word| !word.is_empty())
                {
                    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
                        return Err(Error::at(
                            line,
                            None,
                            format!("{} is not a count", quote(word)),
                        ));
                    }
                    lists[list].push(word.parse::<u32>().map_err(|_| Limit::Heaps)?);
                }
            }
        }
        let [heaps, mut set] = lists;
        set.sort_unstable();
        set.dedup();
        if heaps.is_empty() || is_subtraction && set.first().is_none_or(|&least| least == 0) {
            let wanted = if is_subtraction {
                "heaps, then `;` and the positive amounts that may be taken: 10 7; 1 3 4"
            } else {
                "heaps: 3 4 5"
            };
            return Err(Error::input(format!("give the {wanted}")));
        }
        let counters: u64 = heaps.iter().copied().map(u64::from).sum();
        if heaps.len().max(set.len()) > MAX_HEAPS
            || counters * heaps.len().max(set.len()) as u64 > MAX_WORK
        {
            return Err(Limit::Heaps.into());
        }
        let largest = heaps.iter().copied().max().unwrap_or(0);
        let amounts = is_subtraction.then(|| Common(Arc::new(Amounts::new(set, largest))));
        Ok(Reading { notes, ..Reading::plain(Heaps { heaps, amounts }) })
    }
}

/// A move is the heap, from 0, and how many are taken.
impl Notated for Heaps {
    fn any_move(&self, _: Player, test: &mut dyn FnMut(MoveName, Heaps) -> bool) -> bool {
        self.moves().any(|mv| test(MoveName::Numbers(vec![mv.0, mv.1 as usize]), self.after(mv)))
    }

    fn name_of(&self, after: &Heaps, _: Player) -> Option<MoveName> {
        let i = self.heaps.iter().zip(&after.heaps).position(|(old, new)| old > new)?;
        Some(MoveName::Numbers(vec![i, (self.heaps[i] - after.heaps[i]) as usize]))
    }
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list =
            |numbers: &[u32]| numbers.iter().map(u32::to_string).collect::<Vec<String>>().join(" ");
        f.write_str(&list(&self.heaps))?;
        self.amounts.as_ref().map_or(Ok(()), |amounts| write!(f, "; {}", list(&amounts.set)))
    }
}
