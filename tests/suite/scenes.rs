//! The routes that give a position as a picture to click on.

use serde_json::{Value as Json, json};
use upstar::api::Builtin;
use upstar::{Budget, Player};

fn ask(route: &str, request: &Json) -> Json {
    let body = request.to_string();
    let answer = upstar::routes::answer(route, body.as_bytes(), 1 << 28, false).unwrap();
    serde_json::from_str(&answer).unwrap()
}

/// The names of everything that the picture of a scene shows.
fn elements(scene: &Json) -> Vec<String> {
    let items = |list: &Json| list.as_array().cloned().unwrap_or_default();
    let mut names = Vec::new();
    for (field, kind) in [("vertices", "vertex"), ("edges", "edge")] {
        for item in items(&scene["graph"][field]) {
            names.push(format!("{kind} {}", item["name"].as_str().unwrap()));
        }
    }
    for (heap, size) in items(&scene["heaps"]["sizes"]).iter().enumerate() {
        let size: u64 = size.as_str().unwrap().parse().unwrap();
        names.extend((0..size).map(|index| format!("counter {heap} {index}")));
    }
    for (row, text) in items(&scene["rows"]).iter().enumerate() {
        let width = text.as_str().unwrap().chars().count();
        names.extend((0..width).map(|column| format!("square {row} {column}")));
    }
    names
}

#[test]
fn every_example_has_its_moves_on_its_picture() {
    for ruleset in Builtin::all() {
        let text = ruleset.description().example.position;
        let position = ruleset.read(text).unwrap().board;
        for player in Player::BOTH {
            let request = json!({ "ruleset": ruleset.name(), "position": text, "player": player });
            let scene = ask("scene", &request);
            let moves = scene["moves"].as_array().unwrap();
            let expected = position.moves(player, &Budget::default()).unwrap();
            assert_eq!(moves.len(), expected.len(), "{ruleset}");
            let shown = elements(&scene);
            assert_eq!(shown.is_empty(), ruleset.name() == "cutcake", "{ruleset}");
            for (listed, (_, after)) in moves.iter().zip(expected) {
                assert_eq!(listed["position"], after.to_string(), "{ruleset}");
                if !ruleset.is_on_grid() || position.is_loopy() {
                    let targets = listed["targets"].as_array().unwrap();
                    assert_eq!(targets.is_empty(), shown.is_empty(), "{ruleset}");
                    assert!(targets.iter().all(|target| shown.iter().any(|name| target == name)));
                }
            }
        }
    }
}

#[test]
fn edits_change_the_position() {
    let cases = json!([
        ["octal", "5 2; 0.77", {"action": "add_counters", "heap": 1, "count": -3}, "5 0; 0.77"],
        ["partizan-subtraction", "5; 1 3; 2 4", {"action": "add_heap"}, "5 1; 1 3; 2 4"],
        ["nim", "4", {"action": "remove_heap", "heap": 0}, "0"],
        ["nim", "4", {"action": "remove_heap", "heap": 1}, null],
        ["wythoff", "3 5", {"action": "add_heap"}, null],
        ["hackenbush", "BRR", {"action": "remove_edge", "name": "1-2:R"}, "ground=ground ground-1:L"],
        ["hackenbush", "B", {"action": "remove_edge", "name": "ground-1:L"}, "ground=ground"],
        ["hackenbush", "B", {"action": "remove_vertex", "name": "ground"}, null],
        ["arc-kayles", "a-b", {"action": "remove_vertex", "name": "a"}, "a"],
        ["arc-kayles", "a", {"action": "add_edge", "colour": "left"}, "1-2"],
        ["snort", "K0", {"action": "add_vertex"}, "1:g"],
        ["snort", "a-b", {"action": "colour_vertex", "name": "b", "colour": "right"}, "a-b b:R"],
        ["digraph-placement", "a>b b-c c>a", {"action": "remove_edge", "name": "a>b"}, "b-c c>a"],
        ["digraph-placement", "a>b", {"action": "add_edge", "from": "b"}, "a>b b>1"],
    ]);
    for case in cases.as_array().unwrap() {
        let scene =
            ask("scene", &json!({"ruleset": case[0], "position": case[1], "edit": case[2]}));
        let expected = ask("board", &json!({"ruleset": case[0], "position": case[3]}));
        assert_eq!(scene["position"], expected["position"], "{case}: {scene}");
        assert_eq!(scene["error"].is_string(), case[3].is_null(), "{case}: {scene}");
    }
}

#[test]
fn winning_moves_that_lead_to_the_same_position_are_all_listed() {
    let answer = ask("scene/winning", &json!({ "position": "K3", "ruleset": "node-kayles" }));
    assert_eq!(answer["moves"].as_array().unwrap().len(), 3);
}
