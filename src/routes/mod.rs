//! The JSON routes that the web page calls. Both the server and the WebAssembly worker of the
//! static page answer requests with this code.

mod catalogue;
mod compare;
mod explain;
mod figures;
mod games;
mod positions;
mod quotient;
mod scenes;
mod turns;

use std::str::FromStr;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json, json};
use upstar_values::budget::Budget;
use upstar_values::error::{Error, Limit, quote};

/// The time limit for the first attempt at a request. Most requests finish within it, so easy
/// requests do not have to wait behind hard ones.
pub(crate) const QUICK_TIME: Duration = Duration::from_millis(40);
/// The longest time that a request to the WebAssembly worker may take.
const WORKER_TIME: Duration = Duration::from_secs(10);

/// The fields that any route reads. A route ignores the fields that belong to other routes, so a
/// client can send the same object to several. A field that is not listed here is an error.
const FIELDS: &[&str] = &[
    "names",
    "variables",
    "position",
    "ruleset",
    "rule_file",
    "format",
    "player",
    "ai",
    "notation",
    "time",
    "margin",
    "results",
    "seed",
    "expression",
    "query",
    "game",
    "to",
    "expand",
    "why",
    "g",
    "h",
    "record",
    "upto",
    "branches",
    "move",
    "rules",
    "reserves",
    "players",
    "start",
    "line",
    "coordinates",
    "arrows",
    "edit",
    "canonical",
    "depth",
    "played",
    "impartial",
    "misere",
];

/// A route's answer: a JSON object, and the limit that left part of it unknown, if any.
pub(crate) type Reply = Result<(Json, Option<Limit>), Error>;

pub(crate) struct Route {
    pub(crate) name: &'static str,
    pub(crate) answer: fn(&Json, &Budget) -> Reply,
    /// Whether the route always runs until its time limit, as a computer player does.
    pub(crate) uses_all_time: bool,
}

macro_rules! route {
    ($name:literal, $answer:path, $uses_all_time:literal) => {
        Route {
            name: $name,
            answer: |fields, budget| $answer(&typed(fields)?, budget),
            uses_all_time: $uses_all_time,
        }
    };
}

const ROUTES: &[Route] = &[
    route!("board", positions::board, false),
    route!("value", positions::value, false),
    route!("split", positions::split, false),
    route!("moves", positions::moves, false),
    route!("solve", positions::solve, false),
    route!("compare", compare::compare, false),
    route!("winning", positions::winning, false),
    route!("territory", positions::territory, false),
    route!("thermograph", positions::thermograph, false),
    route!("calc", positions::calc, false),
    route!("calc/reads", positions::reads, false),
    route!("calc/help", catalogue::help, false),
    route!("quotient", quotient::quotient, false),
    route!("explain", explain::explain, false),
    route!("move", positions::choose, true),
    route!("options", positions::options, false),
    route!("draw", figures::draw, false),
    route!("tree", figures::tree, false),
    route!("scene", scenes::scene, false),
    route!("scene/winning", scenes::winning, false),
    route!("rules", positions::rules, false),
    route!("play", positions::play, false),
    route!("reply", positions::reply, false),
    route!("turn", turns::turn, false),
    route!("turn/advice", turns::advice, false),
    route!("version", catalogue::version, false),
    route!("catalogue", catalogue::catalogue, false),
    route!("analyse", games::review, true),
    route!("standing", games::last_standing, true),
    route!("game", games::amazons, false),
    route!("focus/new", games::new_focus, false),
    route!("focus/game", games::focus, false),
    route!("focus/move", games::focus_move, true),
];

impl Route {
    pub(crate) fn named(name: &str) -> Option<&'static Route> {
        ROUTES.iter().find(|route| route.name == name)
    }

    /// The time limit for a request. It is never more than `most`.
    pub(crate) fn time(&self, fields: &Json, most: Duration) -> Result<Duration, Error> {
        let usual = if self.uses_all_time { Duration::from_secs(1) } else { most };
        Ok(time(fields)?.unwrap_or(usual).min(most))
    }
}

/// Parses the body of a request, and rejects unknown fields.
pub(crate) fn fields(body: &[u8]) -> Result<Json, Error> {
    let fields: Map<String, Json> =
        serde_json::from_slice(body).map_err(|error| Error::input(error.to_string()))?;
    match fields.keys().find(|name| !FIELDS.contains(&name.as_str())) {
        Some(name) => Err(Error::input(format!("unknown field {}", quote(name)))),
        None => Ok(fields.into()),
    }
}

fn typed<T: DeserializeOwned>(fields: &Json) -> Result<T, Error> {
    T::deserialize(fields).map_err(|error| Error::input(error.to_string()))
}

/// Reads the field `time`, which every route accepts.
fn time(fields: &Json) -> Result<Option<Duration>, Error> {
    let parse = |text: String| {
        humantime::parse_duration(&text).map_err(|error| Error::input(format!("time: {error}")))
    };
    typed::<Option<String>>(&fields["time"])?.map(parse).transpose()
}

/// Parses an optional field that holds the name of a choice, such as a ruleset or a player.
fn named<T: FromStr<Err = Error>>(name: &Option<String>) -> Result<Option<T>, Error> {
    name.as_deref().map(str::parse).transpose()
}

/// Makes the reply for a report that no limit cut short.
fn whole(report: impl serde::Serialize) -> Reply {
    Ok((json!(report), None))
}

/// Whether more time or memory could give a better answer.
pub(crate) fn is_cut_short(reply: &Reply) -> bool {
    matches!(reply, Ok((_, Some(limit))) | Err(Error::Limit(limit)) if matches!(limit, Limit::Time | Limit::Memory))
}

/// Answers a request from the static page, which has no server. Returns the answer as JSON, or an
/// object with the fields `error` and `is_bad_input`.
///
/// With `is_quick`, the request gets only a short first attempt, and the result is `None` if it
/// needs longer.
pub fn answer(route: &str, body: &[u8], memory: usize, is_quick: bool) -> Option<String> {
    let reply = || {
        let route = Route::named(route).ok_or_else(|| Error::input("there is no such route"))?;
        let fields = fields(body)?;
        let time = match route.time(&fields, WORKER_TIME)? {
            _ if is_quick && route.uses_all_time => return Err(Limit::Time.into()),
            time if is_quick => time.min(QUICK_TIME),
            time => time,
        };
        (route.answer)(&fields, &Budget::default().with_memory(memory).with_time(time))
    };
    match reply() {
        reply if is_quick && is_cut_short(&reply) => None,
        Ok((answer, _)) => Some(answer.to_string()),
        Err(error) => {
            let is_bad_input = matches!(error, Error::Input(_));
            Some(json!({ "error": error.to_string(), "is_bad_input": is_bad_input }).to_string())
        }
    }
}

#[cfg(target_family = "wasm")]
pub use upstar_values::budget::clock::set_clock;
