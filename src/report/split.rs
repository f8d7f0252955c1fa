//! How a board splits.

use serde::Serialize;

use super::Style;
use crate::board::{Grid, Square};
use crate::budget::Budget;
use crate::error::Limit;
use crate::exact::Evaluator;
use crate::rules::{Kind, Notated};
use crate::value::Outcome;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SplitReport {
    pub(crate) position: String,
    pub(crate) regions: Vec<RegionReport>,
    pub(crate) value: Option<String>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) height: Option<u32>,
    #[serde(skip)]
    pub(crate) grid: Option<Grid>,
    /// What kept a region's value or the outcome out of reach.
    #[serde(skip)]
    pub(crate) limit: Option<Limit>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct RegionReport {
    pub(crate) squares: Vec<Square>,
    pub(crate) kind: Kind,
    /// The region as a position, where there is no board to point at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) position: Option<String>,
    pub(crate) value: Option<String>,
}

impl SplitReport {
    pub(crate) fn new<P: Notated>(
        position: &P,
        evaluator: &mut Evaluator,
        budget: &Budget,
        style: Style,
    ) -> SplitReport {
        let regions = position.regions();
        let parts: Vec<&P> = regions.iter().map(|region| &region.position).collect();
        let split = evaluator.split(position, &parts, budget);
        let mut limit = split.outcome.err();
        let mut reports = Vec::new();
        for (region, value) in regions.into_iter().zip(split.values) {
            let value = value.and_then(|value| style.value(&value));
            limit = limit.or(value.as_ref().err().copied());
            reports.push(RegionReport {
                position: region.squares.is_empty().then(|| region.position.to_string()),
                squares: region.squares,
                kind: region.kind,
                value: value.ok(),
            });
        }
        SplitReport {
            position: position.to_string(),
            regions: reports,
            value: split.sum.and_then(|sum| style.value(&sum).ok()),
            outcome: split.outcome.ok(),
            height: split.height,
            grid: position.grid(),
            limit,
        }
    }
}
