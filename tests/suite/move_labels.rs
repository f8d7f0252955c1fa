//! The text of moves for people.

use std::collections::BTreeSet;

use upstar::Player;
use upstar::api::Builtin;
use upstar::api::moves::MovesReport;

use crate::support::*;

#[test]
fn moves_solve_and_play_agree_on_a_label() {
    for (game, label) in [
        ("nim 2", "2 counters from heap 0"),
        ("wythoff '1 1'", "1 counter from both heaps"),
        ("octal '3; kayles'", "1 counter from heap 0, splitting off 1"),
        ("cutcake 1x2", "a strip of width 1 from cake 0"),
        ("domineering 2x1", "(0,0) and (1,0)"),
        ("domineering 1x2 --impartial", "(0,0) and (0,1)"),
        ("games/domineering.rules 2x1", "(0,0) and (1,0)"),
        ("clobber xo", "(0,0) to (0,1)"),
        ("fission '.|x|.'", "(1,0) to (0,0) and (2,0)"),
        ("toppling-dominoes oox", "(0,0) through (0,2)"),
        ("node-kayles P3", "vertex 1"),
    ] {
        let moves = run(&format!("moves --ruleset {game} -p left")).out;
        assert!(moves.lines().any(|line| line == label), "{game}: {moves}");
        let solved = run(&format!("solve --ruleset {game} -p left")).out;
        assert!(solved.contains(&format!("1. Left plays {label}")), "{game}: {solved}");
        let played = piped(&format!("play --ruleset {game} --as left"), format!("{label}\n")).out;
        assert!(played.contains(&format!("Left plays {label}")), "{game}: {played}");
    }
    let drawn = |text: &str| run(&format!("draw --ruleset cram 2x2 --move '{text}'")).out;
    assert!(drawn("0 0 1 0").starts_with("<svg") && drawn("0 0 1 0") == drawn("(0,0) and (1,0)"));
}

#[test]
fn labels_are_distinct_and_never_bare_numbers() {
    let mut rng = rng(34);
    for ruleset in Builtin::all() {
        for _ in 0..5 {
            let board = position(ruleset.name(), &described_position(&mut rng, ruleset));
            for game in [board.negative(), board] {
                let moves = MovesReport::new(&game, Player::Left, &budget()).unwrap().moves;
                let texts: BTreeSet<&str> = moves.iter().map(|mv| mv.text.as_str()).collect();
                let labels: BTreeSet<&str> = moves.iter().map(|mv| mv.label.as_str()).collect();
                assert_eq!(labels.len(), texts.len(), "{ruleset} {game}");
                for label in labels {
                    let is_bare = label.chars().all(|c| c.is_ascii_digit() || c == ' ');
                    assert!(!is_bare, "{ruleset} {game}: {label}");
                }
            }
        }
    }
}

#[test]
fn a_comparison_says_what_a_move_is_in_h() {
    let text = run("compare '1 + *' '{2|-3}'").out;
    for line in [
        "part 2   *   (part of G)",
        "part 3   {3|-2}   (-H)",
        "Left first: wins by moving to 3 in part 3 (Right's move to -3 in H)",
        "Right first: wins by moving to -2 in part 3 (Left's move to 2 in H)",
    ] {
        assert!(text.lines().any(|own| own == line), "{line}: {text}");
    }
    assert!(text.lines().filter(|line| line.contains("in part 2")).all(|line| !line.contains('H')));
}
