//! What is embedded in the binary: the page, and the named positions.

use hyper::StatusCode;
use serde_json::{Value as Json, json};

use super::Response;

macro_rules! embed {
    ($folder:literal, $ending:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!($folder, $name, $ending)))),*]
    };
}

const PAGE: &[(&str, &str)] = embed!("page/", "": "index.html", "style.css", "icon.svg", "main.js", "api.js", "dom.js", "board.js", "table.js", "amazons.js", "focus.js", "analyse.js", "findings.js", "calc.js");
const POSITIONS: &[(&str, &str)] = embed!("../../positions/", ".txt": "Endgame", "TestBoard", "Useful", "ThreeWays", "Scope", "Defective", "StarTwo", "Opening4x4", "Opening5x4", "Opening6x6", "StartBoard");

pub(super) fn file(path: &str) -> Response {
    let name =
        Some(path.trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    match PAGE.iter().find(|file| file.0 == name) {
        Some(&(_, text)) => super::response(StatusCode::OK, kind, text),
        None => super::refusal(StatusCode::NOT_FOUND, "there is no such file"),
    }
}

pub(super) fn positions() -> Json {
    json!({ "positions": POSITIONS.iter().map(|(name, text)| json!({ "name": name, "text": text })).collect::<Vec<Json>>() })
}
