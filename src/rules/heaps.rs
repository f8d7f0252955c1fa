//! Nim (`3 4 5`), and subtraction games (`10 7; 1 3 4`), in which only so many may be taken.

use std::fmt;
use std::sync::Arc;

use super::{MoveName, Notated, Ruleset, collect_options};
use crate::board::{Reading, lines};
use crate::error::{Error, Limit, quote};
use crate::value::{Form, Player, Value};

const MAX_HEAPS: usize = 100;
/// Of counters times heaps, which is the size of the list of all options.
const MAX_WORK: u64 = 5_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Heaps<const SUBTRACTION: bool> {
    heaps: Vec<u32>,
    /// The amounts that may be taken, in order. In Nim it is empty, and any may be.
    set: Arc<[u32]>,
}

pub(crate) type Nim = Heaps<false>;
pub(crate) type Subtraction = Heaps<true>;

impl<const SUBTRACTION: bool> Heaps<SUBTRACTION> {
    /// Each heap and amount that can be taken from it.
    fn moves(&self) -> impl Iterator<Item = (usize, u32)> {
        self.heaps.iter().enumerate().flat_map(move |(i, &heap)| {
            let any = 1..=if SUBTRACTION { 0 } else { heap };
            self.set
                .iter()
                .copied()
                .take_while(move |&amount| amount <= heap)
                .chain(any)
                .map(move |amount| (i, amount))
        })
    }

    fn after(&self, (heap, amount): (usize, u32)) -> Self {
        let mut after = self.clone();
        after.heaps[heap] -= amount;
        after
    }

    /// The least nimber that is no option, by a table of all smaller heaps.
    fn grundy(&self, heap: usize) -> u32 {
        let mut table: Vec<u8> = Vec::with_capacity(heap + 1);
        for n in 0..=heap {
            let options = self.set.iter().map_while(|&amount| n.checked_sub(amount as usize));
            table.push(
                options.fold(0_u128, |seen, option| seen | 1 << table[option]).trailing_ones()
                    as u8,
            );
        }
        table[heap].into()
    }
}

impl<const SUBTRACTION: bool> Ruleset for Heaps<SUBTRACTION> {
    fn options(&self, player: Player) -> Vec<Self> {
        collect_options(self, player)
    }

    fn any_option(&self, _: Player, test: impl FnMut(Self) -> bool) -> bool {
        self.moves().map(|mv| self.after(mv)).any(test)
    }

    fn split(&self, mut visit: impl FnMut(Self)) {
        self.heaps
            .iter()
            .for_each(|&heap| visit(Heaps { heaps: vec![heap], set: Arc::clone(&self.set) }));
    }

    fn shortcut(&self) -> Option<Value> {
        let nimber = |&heap: &u32| if SUBTRACTION { self.grundy(heap as usize) } else { heap };
        let sum = self.heaps.iter().map(nimber).fold(0, |sum, nimber| sum ^ nimber);
        Some(Value::from_leaf(Form::up_star(0, sum.into()).ok()?.into()))
    }

    fn size(&self) -> Option<u32> {
        Some(self.heaps.iter().map(|heap| heap / self.set.first().unwrap_or(&1)).sum())
    }

    fn heap_bytes(&self) -> usize {
        16 + size_of_val(&self.heaps[..])
    }
}

impl<const SUBTRACTION: bool> Notated for Heaps<SUBTRACTION> {
    fn read(text: &str) -> Result<Reading<Self>, Error> {
        let mut lists = [Vec::new(), Vec::new()];
        let mut list = 0;
        for (line, text) in lines(text)? {
            // A title is a line of words above the numbers.
            if lists[0].is_empty() && text.trim_start().starts_with(char::is_alphabetic) {
                continue;
            }
            for (i, part) in text.split(';').enumerate() {
                list = list.max(usize::from(SUBTRACTION && i > 0));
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
        if heaps.is_empty() || SUBTRACTION && set.first().is_none_or(|&least| least == 0) {
            let wanted = if SUBTRACTION {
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
        Ok(Reading::plain(Heaps { heaps, set: set.into() }))
    }

    /// The heap, from 0, and how many are taken.
    fn named_moves(&self, _: Player) -> Vec<(MoveName, Self)> {
        self.moves()
            .map(|mv| (MoveName::Numbers(vec![mv.0, mv.1 as usize]), self.after(mv)))
            .collect()
    }
}

impl<const SUBTRACTION: bool> fmt::Display for Heaps<SUBTRACTION> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list =
            |numbers: &[u32]| numbers.iter().map(u32::to_string).collect::<Vec<String>>().join(" ");
        f.write_str(&list(&self.heaps))?;
        if SUBTRACTION { write!(f, "; {}", list(&self.set)) } else { Ok(()) }
    }
}
