//! The independent regions of a board.

use serde::Serialize;
use upstar_games::board::Square;
use upstar_games::{Ruleset, amazons};
use upstar_play::ai::amazons::estimated_stops;
use upstar_values::budget::Budget;
use upstar_values::error::{Error, Limit};
use upstar_values::short::{Outcome, Player, Value};

use crate::api::moves::text::amazons_board;
use crate::api::positions::{Region, RegionKind, part_label, parts_of, sum_text};
use crate::api::{AnyPosition, Engine};

/// The independent regions of a position, with what is proved about each region and about their
/// sum.
///
/// ```
/// use upstar::api::positions::RegionKind;
/// use upstar::api::{Builtin, Engine};
/// use upstar::{Budget, Outcome};
///
/// let position = Builtin::AMAZONS.read("x..#x.o")?.board;
/// let split = Engine::new().split(&position, &Budget::default())?;
/// assert_eq!((split.regions[0].kind, split.regions[1].kind), (RegionKind::Left, RegionKind::Contested));
/// assert_eq!((split.value.as_deref(), split.outcome), (Some("2*"), Some(Outcome::L)));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SplitReport {
    /// The position, written on one line.
    pub position: String,
    /// The regions, in the order of their first squares.
    pub regions: Vec<RegionReport>,
    /// The value of the sum, if it could be computed and is not too long to write out.
    pub value: Option<String>,
    /// The stops, mean and temperature of the sum, if its value is known.
    #[serde(flatten)]
    pub measures: Option<Measures>,
    /// If some region's value is unknown, proved lower and upper bounds on the sum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<[i64; 2]>,
    /// Who wins the sum, if that is proved.
    pub outcome: Option<Outcome>,
    /// The height of the game tree, if it could be found quickly.
    pub height: Option<u32>,
    /// The limit that left a region's value or the outcome unknown, if any.
    #[serde(skip)]
    pub limit: Option<Limit>,
    /// Whether the report's text shows long canonical forms too. JSON always has them.
    #[serde(skip)]
    pub shows_long_forms: bool,
    #[serde(skip)]
    pub(crate) cells: Option<Vec<Vec<char>>>,
    #[serde(skip)]
    pub(crate) is_amazons: bool,
}

/// One region of a [`SplitReport`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RegionReport {
    /// The squares of the region, including those with pieces on them.
    pub squares: Vec<Square>,
    /// In a sum, the part that the region belongs to, counting from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summand: Option<usize>,
    /// Which players have a stake in the region.
    pub kind: RegionKind,
    /// The region written as a position, in a sum or a game that is not played on a board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    /// The value of the region as text, if it could be computed.
    pub value: Option<String>,
    /// The stops, mean and temperature of the region, if its value is known.
    #[serde(flatten)]
    pub measures: Option<Measures>,
    /// For a defective Amazons territory, how many fewer moves its owner has than there are empty
    /// squares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defect: Option<u32>,
    /// If the value is unknown, proved lower and upper bounds on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<[i64; 2]>,
    /// If the value of an Amazons region is unknown, estimates of its left and right stops. They
    /// are not proved, but short searches have corrected them where they could.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<[f64; 2]>,
    /// The value as a [`Value`] object, for further calculation.
    #[serde(skip)]
    pub canonical_form: Option<Value>,
}

/// The numbers that summarise a value. Each is given as text, such as `"37/8"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// The number that best play reaches when Left moves first.
    pub left_stop: String,
    /// The number that best play reaches when Right moves first.
    pub right_stop: String,
    /// The average value of one copy in a sum of many copies.
    pub mean: String,
    /// How much the first move is worth.
    pub temperature: String,
    /// Whether the value is a number, which the other fields then only repeat.
    #[serde(skip)]
    pub(crate) is_number: bool,
}

impl Measures {
    /// This takes far less time than computing the value did, so only the memory is limited.
    fn of(value: &Value, budget: &Budget) -> Option<Measures> {
        let thermograph =
            value.thermograph(&Budget::default().with_memory(budget.memory())).ok()?;
        Some(Measures {
            left_stop: value.stop(Player::Left).to_string(),
            right_stop: value.stop(Player::Right).to_string(),
            mean: thermograph.mean().to_string(),
            temperature: thermograph.temperature().to_string(),
            is_number: value.as_number().is_some(),
        })
    }
}

/// The number of empty squares that the owner of an Amazons territory cannot use, if there are any.
fn defect(territory: &AnyPosition, kind: RegionKind, value: &Value) -> Option<u32> {
    let territory = territory.as_amazons().ok()?;
    let owner = match kind {
        RegionKind::Left => Player::Left,
        RegionKind::Right => Player::Right,
        RegionKind::Contested | RegionKind::Dead => return None,
    };
    let moves = owner.orient(value.as_number()?).to_integer();
    territory.size()?.checked_sub(moves.try_into().ok()?).filter(|&unused| unused > 0)
}

/// If a position is an integer other than zero, the kind of region that it is: a territory.
fn integer_kind(position: &AnyPosition) -> Option<RegionKind> {
    let value = position.as_value()?;
    match Player::BOTH.map(|player| value.options(player).next().is_some()) {
        [true, false] => Some(RegionKind::Left),
        [false, true] => Some(RegionKind::Right),
        _ => None,
    }
}

/// If a region is an Amazons board or the negative of one, that board and whether it is negated.
fn signed_amazons_board(region: &AnyPosition) -> Option<(amazons::Position, bool)> {
    if region.as_value().is_some() {
        return None;
    }
    let board = |position: &AnyPosition| position.as_amazons().ok().cloned();
    board(region).map(|own| (own, false)).or_else(|| Some((board(&region.negative())?, true)))
}

impl Engine {
    /// Splits a position into regions, and proves as much about them as the budget allows.
    ///
    /// For a region whose value cannot be computed, the bounds are improved until the time or node
    /// limit is reached. If the budget has neither limit, only a short search for bounds is made.
    pub fn split(&mut self, position: &AnyPosition, budget: &Budget) -> Result<SplitReport, Error> {
        let mut regions = Vec::new();
        let mut summands = Vec::new();
        for (index, part) in parts_of(position).iter().enumerate() {
            let owner = integer_kind(part);
            let own = part.regions().into_iter();
            regions
                .extend(own.map(|region| Region { kind: owner.unwrap_or(region.kind), ..region }));
            summands.resize(regions.len(), position.summands().map(|_| index));
        }
        let style = self.style;
        let parts: Vec<&AnyPosition> = regions.iter().map(|region| &region.position).collect();
        let has_estimates = parts.iter().any(|part| signed_amazons_board(part).is_some());
        let split = self.workspace.split(
            position,
            &parts,
            &budget.share(if has_estimates { 0.75 } else { 1.0 }),
        )?;
        let mut open = (parts.iter().zip(&split.values))
            .filter(|(part, value)| value.is_err() && signed_amazons_board(part).is_some())
            .count();
        let mut limit = split.outcome.err();
        let mut reports = Vec::new();
        for ((region, value), bounds) in regions.into_iter().zip(split.values).zip(split.bounds) {
            let summand = summands[reports.len()];
            let text = value.as_ref().map_err(|&limit| limit).and_then(|value| style.write(value));
            limit = limit.or(text.as_ref().err().copied());
            let board = value.is_err().then(|| signed_amazons_board(&region.position)).flatten();
            let estimate = board.zip(bounds).map(|((board, is_negated), bounds)| {
                let share = budget.share(1.0 / open as f64);
                open -= 1;
                let [left, right] =
                    estimated_stops(&board.0.planes, &mut self.workspace, &share.share(0.6));
                let stops = if is_negated { [-right, -left] } else { [left, right] };
                self.workspace.correct_stops(&region.position, bounds, stops, &share)
            });
            reports.push(RegionReport {
                estimate: estimate.transpose()?,
                measures: value.as_ref().ok().and_then(|value| Measures::of(value, budget)),
                defect: value
                    .as_ref()
                    .ok()
                    .and_then(|value| defect(&region.position, region.kind, value)),
                position: match summand {
                    Some(_) => Some(part_label(&region.position)),
                    None => region.squares.is_empty().then(|| region.position.to_string()),
                },
                summand,
                squares: region.squares,
                kind: region.kind,
                value: text.ok(),
                bounds,
                canonical_form: value.ok(),
            });
        }
        Ok(SplitReport {
            position: sum_text(position),
            regions: reports,
            measures: split.sum.as_ref().and_then(|sum| Measures::of(sum, budget)),
            shows_long_forms: false,
            value: split.sum.and_then(|sum| style.write(&sum).ok()),
            bounds: split.sum_bounds,
            outcome: split.outcome.ok(),
            height: split.height,
            limit,
            cells: position.cells(),
            is_amazons: amazons_board(position).is_some(),
        })
    }
}
