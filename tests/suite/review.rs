//! Levels, sequential tests, and the review of a game.

use crate::support::*;

#[test]
fn a_sequential_test_ends_early_and_orders_the_levels() {
    let test = |players: &str| json(&format!("match {players} --sprt 0,200 --seed 1 --start 8x8"));
    for players in ["easy random", "medium easy", "hard medium"] {
        let report = test(players);
        assert!(
            report["sprt"]["accepted"] == 200.0 && report["games"].as_array().unwrap().len() < 200,
            "{players}"
        );
    }
    assert_eq!(test("easy hard")["sprt"]["accepted"], 0.0);
    assert_eq!(run("match easy hard --sprt 20,0").status, 2);
}

#[test]
fn every_move_has_a_proof_or_an_estimate() {
    let review = json("analyse positions/Game.sgf --nodes 20000 --threads 1");
    let moves = review["moves"].as_array().unwrap();
    assert!(moves.iter().all(|judged| judged["winner"].is_null() == judged["estimate"].is_f64()));
    assert!(moves.iter().all(|judged| (judged["mistake"] == true) == judged["better"].is_string()));
    assert!(moves[29]["estimate"].as_f64().unwrap() < 0.3);
    assert!((5..35).contains(&review["turned_at"].as_u64().unwrap()), "{review}");
}
