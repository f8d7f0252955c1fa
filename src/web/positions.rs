//! The routes that are about one position or expression.

use serde::Deserialize;
use serde_json::json;

use super::routes::{Reply, named, whole};
use crate::ai::amazons::Ai;
use crate::api::{
    Answer, AnyPosition, Builtin, Calculator, Engine, MoveReport, MovesReport, Object, Reading,
    SolveRequest, Style, ThermographReport,
};
use crate::budget::Budget;
use crate::error::{Error, Limit};
use crate::render::{Curve, Medium, thermographs};
use crate::value::{Notation, Player, Value};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Question {
    position: String,
    ruleset: Option<String>,
    player: Option<String>,
    notation: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Turn {
    #[serde(flatten)]
    question: Question,
    ai: Option<String>,
    seed: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Calculation {
    expression: String,
    /// The server keeps no state, so the lines that set variables come again with each request.
    earlier: Vec<String>,
    notation: Option<String>,
}

fn style(notation: &Option<String>) -> Result<Style, Error> {
    Ok(Style::whole(named(notation)?.unwrap_or(Notation::Ascii)))
}

impl Question {
    fn reading(&self) -> Result<Reading<AnyPosition>, Error> {
        named::<Builtin>(&self.ruleset)?.unwrap_or_default().read(&self.position)
    }

    fn turn(&self) -> Result<(AnyPosition, Player), Error> {
        let reading = self.reading()?;
        let player = named(&self.player)?.or(reading.to_move);
        Ok((
            reading.board,
            player.ok_or_else(|| Error::input("say who moves, in the field `player`"))?,
        ))
    }

    fn engine(&self) -> Result<Engine, Error> {
        Ok(Engine::new().with_style(style(&self.notation)?))
    }
}

pub(super) fn board(request: &Question, _: &Budget) -> Reply {
    let Reading { board, to_move, notes, .. } = request.reading()?;
    whole(json!({ "position": board.to_string(), "player": to_move, "notes": notes }))
}

pub(super) fn value(request: &Question, budget: &Budget) -> Reply {
    let report = request.engine()?.value(&request.reading()?.board, budget)?;
    Ok((json!(report), report.limit))
}

pub(super) fn split(request: &Question, budget: &Budget) -> Reply {
    let report = request.engine()?.split(&request.reading()?.board, budget)?;
    // What is optional is left out without a word when time is short, so that counts as a limit.
    Ok((
        json!(report),
        budget.check().err().or(report.limit.filter(|&limit| limit != Limit::Reach)),
    ))
}

pub(super) fn moves(request: &Question, budget: &Budget) -> Reply {
    let (position, player) = request.turn()?;
    // As JSON, a move takes several times the memory.
    whole(MovesReport::new(&position, player, &budget.clone().with_memory(budget.memory() / 4))?)
}

pub(super) fn solve(request: &Question, budget: &Budget) -> Reply {
    let asked = SolveRequest {
        player: named(&request.player)?,
        ..SolveRequest::new(request.reading()?.board)
    };
    let report = request.engine()?.solve(&asked, budget)?;
    Ok((json!(report), report.limit))
}

pub(super) fn winning(request: &Question, budget: &Budget) -> Reply {
    let (position, player) = request.turn()?;
    let report = request.engine()?.winning_moves(&position, player, budget)?;
    Ok((json!(report), report.limit))
}

pub(super) fn territory(request: &Question, _: &Budget) -> Reply {
    let [left, right] = request.reading()?.board.as_amazons()?.nearer_squares();
    whole(json!({ "left": left, "right": right }))
}

fn picture(value: Value, style: Style, budget: &Budget) -> Result<serde_json::Value, Limit> {
    let curve = Curve::new(value, budget)?;
    let mut report = json!(ThermographReport::new(style.write(&curve.value)?, &curve.thermograph));
    report["svg"] = thermographs(&[curve], Medium::Svg).into();
    Ok(report)
}

pub(super) fn thermograph(request: &Question, budget: &Budget) -> Reply {
    let value = request.engine()?.canonical_form(&request.reading()?.board, budget)?;
    whole(picture(value, style(&request.notation)?, budget)?)
}

pub(super) fn calc(request: &Calculation, budget: &Budget) -> Reply {
    let (mut calculator, style) = (Calculator::new(), style(&request.notation)?);
    for line in &request.earlier {
        budget.check()?;
        calculator.evaluate(line, budget)?;
    }
    let result = calculator.evaluate(&request.expression, budget)?;
    let mut answer = json!(Answer::new(&result.object, style)?);
    if let Object::Game(value) = result.object {
        answer["thermograph"] = picture(value, style, budget)?;
    }
    if !result.notes.is_empty() {
        answer["notes"] = result.notes.into();
    }
    whole(answer)
}

pub(super) fn choose(request: &Turn, budget: &Budget) -> Reply {
    let (position, player) = request.question.turn()?;
    let mut strategy =
        named::<Ai>(&request.ai)?.unwrap_or_default().strategy(request.seed.unwrap_or(0));
    whole(MoveReport::choose(&Reading::plain(position), player, strategy.as_mut(), budget)?)
}
