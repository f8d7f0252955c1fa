//! The page, and the JSON API that it asks.

mod amazons;
mod files;
mod games;
mod guard;
mod jobs;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::budget::Budget;
use crate::error::{Error, Limit, quote};
use crate::report::Style;
use crate::value::Notation;
use jobs::Jobs;

const MAX_BODY: usize = 256 << 10;

/// The fields of all requests. Each route reads those that it needs.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Request {
    position: String,
    ruleset: Option<String>,
    player: Option<String>,
    ai: Option<String>,
    notation: Option<String>,
    time: Option<String>,
    seed: Option<u64>,
    expression: String,
    earlier: Vec<String>,
    record: String,
    upto: Option<usize>,
    #[serde(rename = "move")]
    mv: Option<String>,
    rules: Option<String>,
    reserves: bool,
    players: Option<usize>,
    start: Option<String>,
}

/// A JSON object, and the limit that left a part of it unknown.
type Reply = Result<(Json, Option<Limit>), Error>;
type Route = fn(&Request, &Budget) -> Reply;

/// Each route, and whether it uses all its time however small the question.
const ROUTES: [(&str, Route, bool); 14] = [
    ("board", amazons::board, false),
    ("value", amazons::value, false),
    ("split", amazons::split, false),
    ("moves", amazons::moves, false),
    ("solve", amazons::solve, false),
    ("winning", amazons::winning, false),
    ("territory", amazons::territory, false),
    ("thermograph", amazons::thermograph, false),
    ("calc", amazons::calc, false),
    ("move", amazons::choose, true),
    ("game", games::amazons, false),
    ("focus/new", games::new_focus, false),
    ("focus/game", games::focus, false),
    ("focus/move", games::focus_move, true),
];

fn named<T: clap::ValueEnum>(name: Option<&String>, usual: T) -> Result<T, Error> {
    name.map_or(Ok(usual), |name| {
        T::from_str(name, true).map_err(|_| Error::input(format!("{} is not known", quote(name))))
    })
}

fn whole(report: impl serde::Serialize) -> Reply {
    Ok((json!(report), None))
}

impl Request {
    fn style(&self) -> Result<Style, Error> {
        Ok(Style { notation: named(self.notation.as_ref(), Notation::Ascii)?, whole: true })
    }

    fn time(&self, usual: Duration) -> Result<Duration, Error> {
        let parse = |text: &String| {
            humantime::parse_duration(text).map_err(|error| Error::input(format!("time: {error}")))
        };
        self.time.as_ref().map_or(Ok(usual), parse)
    }
}

fn reply(status: StatusCode, body: &Json) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body.to_string()).into_response()
}

fn refusal(status: StatusCode, cause: impl ToString) -> Response {
    reply(status, &json!({ "error": cause.to_string() }))
}

async fn api(
    State(jobs): State<Arc<Jobs>>,
    Path(name): Path<String>,
    body: Result<Bytes, BytesRejection>,
) -> Response {
    let Some(&(_, route, thinks)) = ROUTES.iter().find(|route| route.0 == name) else {
        return refusal(StatusCode::NOT_FOUND, "there is no such route");
    };
    match body.map(|body| serde_json::from_slice::<Request>(&body)) {
        Ok(Ok(request)) => jobs.run(request, route, thinks).await,
        Ok(Err(error)) => refusal(StatusCode::BAD_REQUEST, error),
        Err(rejection) => refusal(
            rejection.status(),
            format!("a request is at most {MAX_BODY} bytes, and must arrive whole"),
        ),
    }
}

/// Serves until the process ends. All requests together keep within the memory of `budget`, and
/// each within `time`.
pub(crate) fn serve(listener: TcpListener, budget: &Budget, time: Duration) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let routes = Router::new()
        .route("/api/positions", get(async || reply(StatusCode::OK, &files::positions())))
        .route("/api/{*name}", post(api))
        .fallback(get(files::file))
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(axum::middleware::from_fn_with_state(port, guard::guard))
        .with_state(Arc::new(Jobs::new(budget, time)));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}
