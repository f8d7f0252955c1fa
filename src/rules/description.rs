//! What the doors and surveys know of a built-in ruleset.

use std::fmt;
use std::str::FromStr;

use super::{AnyPosition, RULESETS, Representation};
use crate::board::{Grid, Layout, Planes, Reading, Spelling};
use crate::error::Error;
use crate::named::unknown;

/// All that is said of a ruleset outside its positions. Each stands in its game's own file.
pub(crate) struct Description {
    pub(crate) name: &'static str,
    /// The rules, in a line.
    pub(crate) about: &'static str,
    pub(crate) read: fn(&str) -> Result<Reading<AnyPosition>, Error>,
    /// The usual start on an empty board, if the game has one.
    pub(crate) start: Option<fn(Grid) -> Result<Grid, Error>>,
    pub(crate) family: Family,
}

/// How a survey lists the positions of a size.
pub(crate) enum Family {
    Grids(GridFamily),
    Lists(ListFamily),
}

pub(crate) struct GridFamily {
    pub(crate) spelling: &'static Spelling,
    pub(crate) symmetries: Symmetries,
    pub(crate) pieces: Pieces,
    /// Why these planes are no position, if they are none.
    pub(crate) flaw: fn(&Planes<u64, 3>) -> Option<&'static str>,
    /// The position with these planes. Without this, a position is read from its text.
    pub(crate) position: Option<fn(Planes<u64, 3>) -> Representation>,
    /// The number of its regions, where that is to be quicker than by way of its text.
    pub(crate) regions: Option<fn(&Planes<u64, 3>) -> u32>,
}

/// The symmetries of a board that keep its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetries {
    None,
    /// Top for bottom.
    UpsideDown,
    /// Top for bottom, and left for right.
    Rectangle,
    /// Those, and rows for columns.
    Square,
}

/// The pieces of a family, unless a survey says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pieces {
    /// So many for each player, with each other square empty or dead.
    Each(u32),
    /// So many that are no one's. They are written as Left's.
    Neutral(u32),
    /// Any number, with no dead square.
    Any,
}

/// Positions that are a list of items in any order, such as heaps. A size is the number of items,
/// and the most that each can measure.
pub(crate) struct ListFamily {
    /// How many different items there are up to a measure.
    pub(crate) kinds: fn(u32) -> Option<u128>,
    /// The text of an item, from its place in the list, its kind and the measure.
    pub(crate) item: fn(usize, u128, u32) -> String,
    /// Whether a position ends in `;` and what says which game of a class is played.
    pub(crate) has_parameter: bool,
}

/// A built-in ruleset. It parses from its name, and fails on any other.
///
/// ```
/// use upstar::api::Builtin;
///
/// let clobber: Builtin = "clobber".parse()?;
/// assert_eq!(clobber.read("2x3")?.board.to_string(), "xox|oxo");
/// assert!(Builtin::all().any(|ruleset| ruleset.name() == "nim"));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Builtin(usize);

impl Builtin {
    /// The default.
    pub const AMAZONS: Builtin = Builtin(0);

    /// Every built-in ruleset.
    pub fn all() -> impl Iterator<Item = Builtin> {
        (0..RULESETS.len()).map(Builtin)
    }

    pub(crate) fn description(self) -> &'static Description {
        &RULESETS[self.0]
    }

    /// The name, as `--ruleset` takes it.
    pub fn name(self) -> &'static str {
        self.description().name
    }

    /// The rules, in a line.
    pub fn about(self) -> &'static str {
        self.description().about
    }

    /// Whether its positions can be boards.
    pub fn is_on_grid(self) -> bool {
        matches!(self.description().family, Family::Grids(_))
    }

    /// Reads a position in any of the ruleset's spellings, or its usual start from `ROWSxCOLUMNS`.
    ///
    /// # Errors
    /// [`Error::Input`] names the place and the cause where the text is no position, or could be
    /// more than one. [`Error::Limit`] tells that the position is too large.
    pub fn read(self, text: &str) -> Result<Reading<AnyPosition>, Error> {
        let Description { read, start, family, name, .. } = self.description();
        let (Some((rows, columns)), Family::Grids(family)) = (size(text), family) else {
            return read(text);
        };
        let start = start.ok_or_else(|| Error::input(format!("{name} has no usual start")))?;
        let grid = start(Grid::new(rows, columns)?.filled(crate::board::Cell::Empty))?;
        read(&Layout { spelling: family.spelling, ..Layout::default() }.write(&grid))
    }
}

/// The place of a ruleset in the list.
pub(super) const fn place_of(name: &str) -> u16 {
    const fn is_same(a: &[u8], b: &[u8]) -> bool {
        match (a, b) {
            ([x, a @ ..], [y, b @ ..]) => *x == *y && is_same(a, b),
            _ => a.len() == b.len(),
        }
    }
    let mut place = 0;
    while !is_same(RULESETS[place].name.as_bytes(), name.as_bytes()) {
        place += 1;
    }
    place as u16
}

/// Rows and columns, from a text like `4x5`.
pub(crate) fn size(text: &str) -> Option<(usize, usize)> {
    let side = |text: &str| {
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit()) && !text.starts_with('0');
        text.parse().ok().filter(|_| is_number)
    };
    let (rows, columns) = text.trim_start_matches('\u{feff}').trim().split_once(['x', 'X', '×'])?;
    side(rows).zip(side(columns))
}

impl FromStr for Builtin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Builtin, Error> {
        let wanted = text.trim().replace('_', "-");
        let found = Builtin::all().find(|ruleset| ruleset.name().eq_ignore_ascii_case(&wanted));
        found.ok_or_else(|| unknown(text, "a ruleset", Builtin::all().map(Builtin::name)))
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
