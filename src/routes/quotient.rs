//! The route that computes a misère quotient.

use serde::Deserialize;
use serde_json::json;
use upstar_values::budget::Budget;
use upstar_values::error::Error;

use super::Reply;
use crate::api::sequences::HeapGame;
use crate::api::{Calculator, QuotientReport};
use crate::render::Show;

/// The answer lists every heap, so the number of heaps is limited.
const MAX_HEAP: u64 = 10_000;

#[derive(Deserialize)]
pub(super) struct Request {
    game: Option<String>,
    to: Option<u64>,
    expression: Option<String>,
}

pub(super) fn quotient(request: &Request, budget: &Budget) -> Reply {
    let (report, notes) = match (&request.game, &request.expression, request.to) {
        (Some(_), None, Some(last)) if last > MAX_HEAP => {
            return Err(Error::input(format!("the largest heap is at most {MAX_HEAP}")));
        }
        (Some(game), None, last) => {
            let game: HeapGame = game.parse()?;
            (QuotientReport::of_heaps(&game, last, budget)?, json!(game.note().as_slice()))
        }
        (None, Some(expression), None) => {
            let (position, notes) = Calculator::new().misere_position(expression, budget)?;
            (QuotientReport::of_positions(&[position], budget)?, json!(notes))
        }
        _ => return Err(Error::input("give either `game` and perhaps `to`, or `expression`")),
    };
    let mut answer = json!(report);
    answer["summary"] = report.line().into();
    answer["notes"] = notes;
    Ok((answer, report.limit))
}
