//! What the page lists: the named positions, the games and the calculator's functions.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use upstar_games::Family;
use upstar_games::board::Cell;
use upstar_values::budget::Budget;

use super::{Reply, whole};
use crate::api::scene::takes_graphs;
use crate::api::{Builtin, Calculator};

macro_rules! named_positions {
    ($($name:literal, $player:literal, $about:literal;)*) => {
        &[$([$name, $player, $about, include_str!(concat!("../../positions/", $name, ".txt"))]),*]
    };
}

/// For each position: its name, the player to move, a description, and its text.
const POSITIONS: &[[&str; 4]] = named_positions! {
    "Endgame", "right", "a real game, split into regions";
    "TestBoard", "left", "a small fight, worth ±2";
    "Useful", "left", "both scope rules throw away a win";
    "ThreeWays", "left", "three ways of playing, three moves";
    "Scope", "left", "the classroom example of scopes";
    "Defective", "left", "two empty squares, but one move";
    "StarTwo", "left", "worth *2";
    "StarThree", "left", "worth *3";
    "StarFour", "left", "worth *4";
    "Opening4x4", "right", "the second player wins";
    "Opening5x4", "right", "the first player wins";
    "Opening6x6", "right", "a short game, not yet solved";
    "StartBoard", "right", "the opening";
};

macro_rules! rule_files {
    ($($name:literal, $position:literal;)*) => {
        &[$([$name, $position, include_str!(concat!("../../games/", $name, ".rules"))]),*]
    };
}

/// For each example of a rule file: its name, a small position to start from, and its text.
const RULE_FILES: &[[&str; 3]] = rule_files! {
    "clobber", "3x4";
    "amazons", "x...|....|...o";
    "backsliding", "xx..oo";
    "clobbineering", "xo..|....|..xo";
    "cram", "3x4";
    "domineering", "4x4";
    "elephants", "xx..x..o.oo";
    "fission", ".....|.x...|...x.|.....";
    "konane", "xoxo|o..x|xoxo|oxox";
    "l-cram", "4x4";
    "pawns", "ooo|...|...|xxx";
    "snort", "3x3";
    "toads-and-frogs", "xxx..ooo";
};

/// Returns the named positions, all games, the short games that are played on a grid, the examples
/// of rule files, and the calculator's functions.
pub(super) fn catalogue(_: &Json, _: &Budget) -> Reply {
    let on_grid = |ruleset: Builtin| {
        let Family::Grids(family) = &ruleset.description().family else { return None };
        let symbols = Cell::ALL.map(|cell| family.spellings[0].symbol(cell));
        let is_short = ruleset.read(symbols[0]).is_ok_and(|reading| !reading.board.is_loopy());
        is_short.then(
            || json!({ "name": ruleset.name(), "about": ruleset.about(), "symbols": symbols, "kinds": ruleset.cell_kinds() }),
        )
    };
    let named = |[name, player, about, text]: &[&str; 4]| json!({ "name": name, "player": player, "about": about, "text": text });
    let example = |[name, position, text]: &[&str; 3]| json!({ "name": name, "position": position, "text": text });
    let game = |ruleset: Builtin| json!({ "name": ruleset.name(), "about": ruleset.about(), "position": ruleset.description().example.position, "takes_graphs": takes_graphs(ruleset) });
    whole(json!({
        "games": Builtin::all().map(game).collect::<Json>(),
        "rule_files": RULE_FILES.iter().map(example).collect::<Json>(),
        "positions": POSITIONS.iter().map(named).collect::<Json>(),
        "rulesets": Builtin::all().filter_map(on_grid).collect::<Json>(),
        "functions": Calculator::functions(),
        "help": Calculator::help(),
    }))
}

pub(super) fn version(_: &Json, _: &Budget) -> Reply {
    whole(json!({ "version": env!("CARGO_PKG_VERSION") }))
}

#[derive(Deserialize)]
pub(super) struct Search {
    query: String,
}

pub(super) fn help(request: &Search, _: &Budget) -> Reply {
    whole(json!({ "help": Calculator::find_help(&request.query) }))
}
