//! The routes that are about one position or expression.

use serde_json::json;

use super::{Reply, Request, named, whole};
use crate::ai::amazons::Ai;
use crate::board::{Layout, Reading};
use crate::budget::Budget;
use crate::error::{Error, Limit};
use crate::exact::{Evaluator, Solver};
use crate::render::picture::{Curve, Medium, thermographs};
use crate::report::{MoveReport, Operand, Rules, Style, Subject, ThermographReport};
use crate::research::calc::{Answer, Calculator, Object};
use crate::rules::Notated;
use crate::rules::amazons::State;
use crate::value::{Player, Value};

impl Request {
    fn reading(&self) -> Result<Reading<Box<dyn Subject>>, Error> {
        named(self.ruleset.as_ref(), Rules::Amazons)?.read(&self.position)
    }

    fn player(&self) -> Result<Player, Error> {
        let given = self.player.as_ref().map(|name| name.parse()).transpose()?;
        given
            .or(self.reading()?.to_move)
            .ok_or_else(|| Error::input("say who moves, in the field `player`"))
    }

    fn state(&self) -> Result<State, Error> {
        Ok(State { position: self.reading()?.board.as_amazons()?.clone(), player: self.player()? })
    }
}

pub(super) fn board(request: &Request, _: &Budget) -> Reply {
    let Reading { board, to_move, notes, .. } = request.reading()?;
    whole(json!({ "position": board.to_string(), "player": to_move, "notes": notes }))
}

pub(super) fn value(request: &Request, budget: &Budget) -> Reply {
    whole(request.reading()?.board.value(&mut Evaluator::new(), budget, request.style()?)?)
}

pub(super) fn split(request: &Request, budget: &Budget) -> Reply {
    let report = request.reading()?.board.split(&mut Evaluator::new(), budget, request.style()?);
    // What is optional is left out without a word when time is short, so that counts as a limit.
    Ok((
        json!(report),
        report.limit.filter(|&limit| limit != Limit::Reach).or(budget.check().err()),
    ))
}

pub(super) fn moves(request: &Request, _: &Budget) -> Reply {
    whole(request.state().map(|state| Subject::moves(&state.position, state.player))?)
}

pub(super) fn solve(request: &Request, budget: &Budget) -> Reply {
    let players =
        if request.player.is_some() { vec![request.player()?] } else { Player::BOTH.to_vec() };
    let report = request.reading()?.board.solve(
        &[],
        &players,
        &mut Solver::new(),
        budget,
        request.style()?,
    )?;
    Ok((json!(report), report.limit))
}

/// The winning moves that can be proved in time. `complete` tells whether there are no others.
pub(super) fn winning(request: &Request, budget: &Budget) -> Reply {
    let (State { position, player }, mut solver) = (request.state()?, Solver::new());
    let first = solver.solve(&position, player, budget);
    let mut limit = first.as_ref().err().copied();
    let mut moves = Vec::new();
    if let Some(known) = first.as_ref().ok().and_then(|verdict| verdict.option.as_ref()) {
        moves.extend(position.name_of(known, player));
        for (name, after) in
            position.named_moves(player).into_iter().filter(|(_, after)| after != known)
        {
            match budget.check().and_then(|()| solver.solve(&after, !player, budget)) {
                Ok(reply) => moves.extend((!reply.wins).then_some(name)),
                Err(reached) => limit = Some(reached),
            }
        }
    }
    Ok((
        json!({ "wins": first.ok().map(|verdict| verdict.wins), "moves": moves, "complete": limit.is_none() }),
        limit,
    ))
}

pub(super) fn territory(request: &Request, _: &Budget) -> Reply {
    let [left, right] = request.reading()?.board.as_amazons()?.nearer_squares();
    whole(json!({ "left": left, "right": right }))
}

fn picture(value: &Value, style: Style, budget: &Budget) -> Result<serde_json::Value, Limit> {
    let thermograph = value.thermograph(budget)?;
    let mut report = json!(ThermographReport::new(style.value(value)?, &thermograph));
    let name =
        Style { notation: Medium::Svg.notation(), whole: false }.brief(&value.forms, value.root);
    report["svg"] = thermographs(&[Curve { name, thermograph }], Medium::Svg).into();
    Ok(report)
}

pub(super) fn thermograph(request: &Request, budget: &Budget) -> Reply {
    let value = Operand::Position(request.reading()?.board).value(&mut Evaluator::new(), budget)?;
    whole(picture(&value, request.style()?, budget)?)
}

/// The server keeps no state, so the lines that set variables come again with each request.
pub(super) fn calc(request: &Request, budget: &Budget) -> Reply {
    let mut calculator = Calculator::default();
    request.earlier.iter().try_for_each(|line| {
        budget
            .check()
            .map_err(Error::from)
            .and_then(|()| calculator.evaluate(line, budget).map(drop))
    })?;
    let object = calculator.evaluate(&request.expression, budget)?.object;
    let mut answer = json!(Answer::new(&object, request.style()?)?);
    if let Object::Game(value) = &object {
        answer["thermograph"] = picture(value, request.style()?, budget)?;
    }
    whole(answer)
}

pub(super) fn choose(request: &Request, budget: &Budget) -> Reply {
    let state = request.state()?;
    let choice = named(request.ai.as_ref(), Ai::Auto)?
        .strategy(request.seed.unwrap_or(0))
        .choose(&state, budget)?;
    whole(MoveReport::of_choice(&state, choice, &Layout::default())?)
}
