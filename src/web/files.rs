//! The page, which is embedded in the binary.

use hyper::StatusCode;

use super::Response;

macro_rules! embed {
    ($folder:literal, $ending:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!($folder, $name, $ending)))),*]
    };
}

const PAGE: &[(&str, &str)] = embed!("../../page/src/", "":
    "amazons.js",
    "analyse-fields.js",
    "analyse-reading.js",
    "analyse.css",
    "analyse.js",
    "api.js",
    "backend.js",
    "board.js",
    "calc-draft.js",
    "calc.css",
    "calc.js",
    "compare.js",
    "dom.js",
    "edits.js",
    "explain.css",
    "explain.js",
    "figures.js",
    "findings.js",
    "focus.js",
    "help.js",
    "icon.svg",
    "index.html",
    "lead.js",
    "main.js",
    "moves.js",
    "pieces.js",
    "play-parts.js",
    "play-setup.js",
    "play.css",
    "play.js",
    "queue.js",
    "quotient.js",
    "results.js",
    "review.js",
    "rules-board.js",
    "rules-drafts.js",
    "rules-editor.js",
    "rules-game.js",
    "rules-report.js",
    "rules-value.js",
    "rules.css",
    "rules.js",
    "scene-findings.js",
    "scene-pictures.js",
    "scene.css",
    "scene.js",
    "scope.js",
    "session.js",
    "setup.js",
    "shelf.js",
    "store.js",
    "style.css",
    "support.js",
    "tab.js",
    "table-credits.js",
    "table-regions.js",
    "table.css",
    "table.js",
    "task.js",
    "trail.js",
    "tree.js",
    "verdicts.js",
    "worksheet.js"
);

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
