//! Reading values, in all notations at once.

use num_rational::Ratio;

use super::Cursor;
use crate::budget::with_stack;
use crate::error::{Error, Limit};
use crate::value::Player::{self, Left, Right};
use crate::value::store::MAX_NESTING;
use crate::value::{Dyadic, Form, Game, Options, Store};

pub(crate) const MINUS: &[&str] = &["-", "−"];
const PLUS_MINUS: &[&str] = &["±", "+-", "+−"];
const STAR: &[&str] = &["*", "∗"];
const BARS: [char; 4] = ['|', '∣', '‖', '∥'];
const UNSUPPORTED: [(&str, &[&str]); 3] = [
    ("loopy", &["on", "off", "over", "under", "dud", "upon", "downon", "pass", "hot", "oof"]),
    ("transfinite", &["omega", "ω", "inf", "infinity"]),
    (
        "misère",
        &[
            "misere",
            "misère",
            "miserenimber",
            "miserecanonicalform",
            "misereoutcomeclass",
            "miserenimvalue",
            "genus",
        ],
    ),
];

/// Reads a whole text: a value, or a sum of values.
pub(crate) fn parse(store: &mut Store, text: &str) -> Result<Game, Error> {
    let mut values = Values { cursor: Cursor::new(text)?, store };
    let g = values.option()?;
    values.cursor.finish()?;
    Ok(g)
}

struct Values<'a, 't> {
    cursor: Cursor<'t>,
    store: &'a mut Store,
}

impl Values<'_, '_> {
    fn term(&mut self) -> Result<Game, Error> {
        self.nested(|this| {
            if let Some(g) = this.literal()? {
                Ok(g)
            } else if this.cursor.eat(MINUS) {
                let g = this.term()?;
                Ok(this.store.neg(g)?)
            } else if this.cursor.eat(&["("]) {
                let g = this.option()?;
                this.cursor.expect(&[")"]).map(|()| g)
            } else {
                Err(this.unsupported().unwrap_or_else(|| this.cursor.unexpected("a value")))
            }
        })
    }
}

impl<'t> Grammar<'t> for Values<'_, 't> {
    fn cursor(&mut self) -> &mut Cursor<'t> {
        &mut self.cursor
    }

    fn store(&mut self) -> &mut Store {
        self.store
    }

    fn option(&mut self) -> Result<Game, Error> {
        let mut total = self.term()?;
        while let Some(side) = self.sign() {
            let term = self.term()?;
            total = self.store.add_for(side, total, term)?;
        }
        Ok(total)
    }

    fn stake(&mut self) -> Result<Game, Error> {
        self.term()
    }
}

/// The grammar of values, for a language that says what may stand inside their brackets.
pub(crate) trait Grammar<'t>: Sized {
    fn cursor(&mut self) -> &mut Cursor<'t>;

    fn store(&mut self) -> &mut Store;

    /// Reads what stands between commas and bars.
    fn option(&mut self) -> Result<Game, Error>;

    /// Reads what follows a `±` without brackets.
    fn stake(&mut self) -> Result<Game, Error>;

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.store().meter.tick()?;
        self.cursor().skip_space().enter()?;
        let result = with_stack(|| read(self));
        self.cursor().leave();
        result
    }

    /// Reads the sign between two terms: Left for plus. A `±` is left to the term that it begins.
    fn sign(&mut self) -> Option<Player> {
        let cursor = self.cursor().skip_space();
        if { *cursor }.eat(PLUS_MINUS) || cursor.eat(&["+"]) {
            Some(Left)
        } else {
            cursor.eat(MINUS).then_some(Right)
        }
    }

    /// The error for a word that names a game which is not short.
    fn unsupported(&mut self) -> Option<Error> {
        let cursor = *self.cursor();
        let word = { cursor }.word().to_lowercase().replace('_', "");
        let (kind, _) = UNSUPPORTED.iter().find(|(_, words)| words.contains(&word.as_str()))?;
        Some(
            cursor
                .error(format!("{kind} games are not supported: only short games in normal play")),
        )
    }

    /// Reads one value, the longest that matches, if one comes next.
    fn literal(&mut self) -> Result<Option<Game>, Error> {
        for (open, close) in [("{", "}"), ("<", ">"), ("⟨", "⟩"), ("〈", "〉")] {
            if self.cursor().eat(&[open]) {
                let (lists, bars) = self.lists(close)?;
                return self.fold(&lists, &bars).map(Some);
            }
        }
        if self.cursor().eat(PLUS_MINUS) {
            return self.switch().map(Some);
        }
        let mut total = None;
        for part in [Self::number, Self::ups, Self::nimber, Self::tiny] {
            if let Some(g) = part(self)? {
                total = Some(self.store().add(total.unwrap_or(Game::ZERO), g)?);
            }
        }
        Ok(total)
    }

    /// Reads lists of options up to `close`, and the runs of bars between them.
    fn lists(&mut self, close: &str) -> Result<(Vec<Options>, Vec<Bars<'t>>), Error> {
        let (mut lists, mut bars) = (Vec::new(), Vec::new());
        loop {
            let mut list = Options::new();
            let rest = self.cursor().skip_space().rest();
            if !rest.starts_with(BARS) && !rest.starts_with(close) {
                list.push(self.option()?);
                while self.cursor().skip_space().eat(&[","]) {
                    list.push(self.option()?);
                }
            }
            lists.push(list);
            let place = *self.cursor().skip_space();
            let run = self.cursor().take_while(|c| BARS.contains(&c));
            match run.chars().map(|c| if BARS[..2].contains(&c) { 1 } else { 2 }).sum() {
                0 => return self.cursor().expect(&[close]).map(|()| (lists, bars)),
                _ if bars.len() >= 1 << 12 => return Err(Limit::Depth.into()),
                count => bars.push(Bars { count, place }),
            }
        }
    }

    /// Parts the lists at the longest run of bars, which binds most loosely.
    fn fold(&mut self, lists: &[Options], bars: &[Bars<'t>]) -> Result<Game, Error> {
        let Some((last, top)) = bars.iter().enumerate().max_by_key(|(_, bars)| bars.count) else {
            return Err(self
                .cursor()
                .error("a game needs a bar between Left's and Right's options"));
        };
        if bars[..last].iter().any(|bars| bars.count == top.count) {
            return Err(top.place.error("these bars are ambiguous: write {3||2|1} or {3|2||1}"));
        }
        let mut side = |lists: &[Options], bars: &[Bars<'t>]| match lists {
            [list] => Ok(list.clone()),
            _ => with_stack(|| self.fold(lists, bars)).map(|g| Options::from_slice(&[g])),
        };
        let left = side(&lists[..=last], &bars[..last])?;
        let right = side(&lists[last + 1..], &bars[last + 1..])?;
        Ok(self.store().game([&left, &right])?)
    }

    /// Reads what follows `±`: a value, or Left's options in brackets.
    fn switch(&mut self) -> Result<Game, Error> {
        let brackets = [("{", "}"), ("(", ")")];
        let left = match brackets.iter().find(|(open, _)| self.cursor().skip_space().eat(&[open])) {
            Some((_, close)) => match self.lists(close)? {
                (mut lists, bars) if bars.is_empty() && !lists[0].is_empty() => lists.remove(0),
                (lists, bars) => Options::from_slice(&[self.fold(&lists, &bars)?]),
            },
            None => Options::from_slice(&[self.stake()?]),
        };
        let store = self.store();
        let right: Options = left.iter().map(|&g| store.neg(g)).collect::<Result<_, Limit>>()?;
        Ok(store.game([&left, &right])?)
    }

    fn number(&mut self) -> Result<Option<Game>, Error> {
        let start = *self.cursor();
        let mut cursor = start;
        let sign = if cursor.eat(MINUS) { -1 } else { 1 };
        let Some(mut numerator) = cursor.digits::<i128>()? else { return Ok(None) };
        let mut denominator = 1;
        let mut ahead = cursor;
        if ahead.eat(&["."]) && ahead.at_digit() {
            for digit in ahead.take_while(|c| c.is_ascii_digit()).bytes() {
                let shift = |x: i128, digit: u8| x.checked_mul(10)?.checked_add(digit.into());
                numerator = shift(numerator, digit - b'0').ok_or(Limit::Number)?;
                denominator = shift(denominator, 0).ok_or(Limit::Number)?;
            }
            cursor = ahead;
        } else if ahead.skip_space().eat(&["/", "⁄"]) && ahead.skip_space().at_digit() {
            denominator = ahead
                .digits()?
                .filter(|&d| d > 0)
                .ok_or_else(|| start.error("division by zero"))?;
            cursor = ahead;
        }
        *self.cursor() = cursor;
        let short = Dyadic::short(Ratio::new(sign * numerator, denominator))
            .map_err(|error| start.place(error))?;
        Ok(Some(Game::number(short)))
    }

    /// Reads `^`, `^^`, `^3`, `^<2>` or `^[2]`, or the same of downs.
    fn ups(&mut self) -> Result<Option<Game>, Error> {
        let mut cursor = *self.cursor();
        let side = if cursor.rest().starts_with(['^', '↑', '⇑']) { Left } else { Right };
        let [single, double]: [&[&str]; 2] =
            if side == Left { [&["^", "↑"], &["⇑"]] } else { [&["v", "↓"], &["⇓"]] };
        let mut count = 0;
        while let Some(step) = [(single, 1), (double, 2)].iter().find(|step| cursor.eat(step.0)) {
            count += step.1;
        }
        let mut g = Game::from(Form::up_star(count, 0)?);
        if count == 1 {
            if let Some(n) = cursor.digits()? {
                g = Form::up_star(n, 0)?.into();
            } else if let Some(n) = index(&mut cursor, "[", "]")? {
                g = self.store().up_run(n)?;
            } else if let Some(n) = index(&mut cursor, "<", ">")? {
                g = self.store().up_power(n)?;
            }
        }
        // A `v` may also begin a word.
        if count == 0 || !{ cursor }.word().is_empty() && !{ cursor }.eat(&["Tiny(", "Miny("]) {
            return Ok(None);
        }
        *self.cursor() = cursor;
        Ok(Some(self.store().add_for(side, Game::ZERO, g)?))
    }

    fn nimber(&mut self) -> Result<Option<Game>, Error> {
        if !self.cursor().eat(STAR) {
            return Ok(None);
        }
        if self.cursor().rest().starts_with('[') {
            return Err(self.cursor().error("misère games are not supported"));
        }
        Ok(Some(Form::up_star(0, self.cursor().digits()?.unwrap_or(1))?.into()))
    }

    fn tiny(&mut self) -> Result<Option<Game>, Error> {
        for (side, name, sign) in [(Left, "tiny", "⧾"), (Right, "miny", "⧿")] {
            let mut cursor = *self.cursor();
            let named = cursor.word().eq_ignore_ascii_case(name) && cursor.skip_space().eat(&["("]);
            let subscript = if named {
                *self.cursor() = cursor;
                let g = self.option()?;
                self.cursor().expect(&[")"]).map(|()| g)?
            } else if self.cursor().eat(&[sign]) {
                self.stake()?
            } else {
                continue;
            };
            let tiny = self.store().tiny(subscript)?;
            return Ok(Some(self.store().add_for(side, Game::ZERO, tiny)?));
        }
        Ok(None)
    }
}

/// A run of bars.
pub(crate) struct Bars<'t> {
    count: usize,
    place: Cursor<'t>,
}

/// Reads a positive count in brackets, if one comes next.
fn index(cursor: &mut Cursor<'_>, open: &str, close: &str) -> Result<Option<u32>, Limit> {
    let mut ahead = *cursor;
    if ahead.eat(&[open])
        && let Some(n @ 1..) = ahead.skip_space().digits()?
        && ahead.skip_space().eat(&[close])
    {
        *cursor = ahead;
        return if n > MAX_NESTING { Err(Limit::Depth) } else { Ok(Some(n)) };
    }
    Ok(None)
}
