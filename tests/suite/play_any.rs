//! Playing any position, value or sum against the engine.

use rand::Rng as _;
use upstar::api::moves::Turn;
use upstar::api::solve::Convention;
use upstar::api::theory::PlayResult;
use upstar::api::{AnyPosition, Builtin, Engine};
use upstar::render::Show;
use upstar::{Player, Ruleset};

use crate::support::*;

/// Whether `player` wins moving first, by trying every line of play.
fn wins(position: &AnyPosition, player: Player, convention: Convention) -> bool {
    let options = Ruleset::options(position, player);
    if options.is_empty() {
        return convention == Convention::Misere;
    }
    options.iter().any(|option| !wins(option, !player, convention))
}

#[test]
fn winners_mistakes_and_advice_agree_with_a_plain_search() {
    let mut rng = rng(1);
    let mut engine = Engine::new();
    let mut mistakes = 0;
    for round in 0..60 {
        let convention = [Convention::Normal, Convention::Misere][round % 2];
        let clobber = position("clobber", &random_board(&mut rng, 2, 2, "xxoo"));
        let other = match convention {
            Convention::Normal => v(&random_game(&mut rng, 1)).into(),
            Convention::Misere => position("nim", "1 2"),
        };
        let inner = AnyPosition::sum([position("domineering", "..|.#").negative(), other]);
        let start = AnyPosition::sum([clobber, inner]);
        let mut turn = Turn::new(start, Player::BOTH[round / 2 % 2], convention).unwrap();
        let mut previous: Option<Turn> = None;
        loop {
            let wins_from = |turn: &Turn| wins(turn.position(), turn.player(), convention);
            let report = engine.assess(&turn, previous.as_ref(), &budget()).unwrap();
            let winner = if wins_from(&turn) { turn.player() } else { !turn.player() };
            assert_eq!((report.winner, report.parts.len()), (Some(winner), 3), "{turn:?}");
            let is_mistake = previous.as_ref().is_some_and(wins_from) && wins_from(&turn);
            assert_eq!(report.mistake.is_some(), is_mistake, "{turn:?}");
            if let (Some(mistake), Some(previous)) = (&report.mistake, &previous) {
                assert!(!wins_from(&previous.after(&mistake.better)));
                mistakes += 1;
            }
            let after: Vec<_> = report.moves.iter().map(|listed| listed.after.clone()).collect();
            assert_eq!(after, turn.position().options(turn.player(), &budget()).unwrap());
            if after.is_empty() {
                assert!(engine.advise(&turn, &budget()).is_err());
                break;
            }
            let advice = engine.advise(&turn, &budget()).unwrap();
            assert_eq!(advice.proved == Some(PlayResult::Win), wins_from(&turn));
            assert_eq!(wins_from(&turn.after(&advice.chosen)), !wins_from(&turn));
            let next = turn.after(&report.moves[rng.random_range(0..after.len())]);
            previous = Some(std::mem::replace(&mut turn, next));
        }
    }
    assert!(mistakes > 5);
}

#[test]
fn every_listed_move_of_every_game_can_be_typed() {
    let mut rng = rng(2);
    let mut engine = Engine::new();
    let quick = budget().with_nodes(200);
    for ruleset in Builtin::all() {
        let plain = ruleset.read(&described_position(&mut rng, ruleset)).unwrap().board;
        let difference = AnyPosition::sum([plain.clone(), plain.negative()]);
        for start in [plain.clone(), plain.impartial(), difference] {
            let turn = Turn::new(start, Player::Left, Convention::Normal).unwrap();
            let report = engine.assess(&turn, None, &quick).unwrap();
            for (number, listed) in (1..).zip(&report.moves).take(8) {
                let read = |typed: &str| engine.read_move(&turn, typed, &budget());
                assert_eq!(read(&format!("{number}")).unwrap().after, listed.after);
                let mut namesakes = report.moves.iter().filter(|other| other.text == listed.text);
                let is_unique = namesakes.all(|other| other.after == listed.after);
                let expected = is_unique.then(|| listed.after.clone());
                let found = read(&listed.text).ok().map(|found| found.after);
                assert_eq!(found, expected, "{ruleset}: {}", listed.text);
            }
            if !report.moves.is_empty() {
                let advice = engine.advise(&turn, &quick).unwrap();
                let number = advice.chosen.number.unwrap();
                assert_eq!(report.moves[number - 1].after, advice.chosen.after, "{ruleset}");
            }
        }
    }
}

#[test]
fn a_move_beyond_a_long_list_is_found_and_read() {
    let mut engine = Engine::new();
    let turn = Turn::new(position("nim", "9000 2"), Player::Left, Convention::Normal).unwrap();
    assert!(!engine.assess(&turn, None, &budget()).unwrap().complete);
    let advice = engine.advise(&turn, &budget()).unwrap();
    assert_eq!(advice.chosen.after.to_string(), "2 2");
    let read = engine.read_move(&turn, &advice.chosen.text, &budget()).unwrap();
    assert_eq!(read.after, advice.chosen.after);
}

#[test]
fn an_unproved_move_is_called_a_guess() {
    for convention in [Convention::Normal, Convention::Misere] {
        let turn = Turn::new(position("clobber", "6x6"), Player::Left, convention).unwrap();
        let small = budget().with_nodes(500);
        let report = Engine::new().assess(&turn, None, &small).unwrap();
        assert!(report.winner.is_none() && report.verdict().contains("not proved"));
        let advice = Engine::new().advise(&turn, &small).unwrap();
        assert!(advice.proved.is_none() && advice.line().contains("a guess"));
    }
}

fn assert_in_order(text: &str, expected: &[&str]) {
    let mut rest = text;
    for piece in expected {
        rest = rest.split_once(piece).unwrap_or_else(|| panic!("no {piece:?} in:\n{text}")).1;
    }
}

#[test]
fn the_terminal_takes_moves_hints_and_undo() {
    let typed = "undo\n99\nnonsense\nhint\n1\nundo\n0 1\n";
    let run = piped("play --ruleset nim '2 3' --as left --time 1m", typed);
    assert_eq!(run.status, 0, "{}", run.err);
    let expected = [
        "Left to move. With best play, Left wins.",
        "no move of yours to undo",
        "numbered from 1 to 5",
        "is not a legal move for Left",
        "Hint: 1 counter from heap 1 → 2 2  (proved to win)",
        "Left's move threw away a win",
        "Move 2: Right plays",
        "Position: 2 3",
        "Move 1: Left plays 1 counter from heap 0 → 1 3",
        "The game is left unfinished.",
    ];
    assert_in_order(&run.out, &expected);
}

#[test]
fn a_whole_number_is_a_place_in_the_list_and_not_a_value() {
    for typed in ["1\n", "to 3\n"] {
        let run = piped("play '{3|1}' --as left --time 1m", typed);
        assert_in_order(&run.out, &["Left plays to 3", "Right has no move, so Left wins."]);
    }
    assert!(piped("play '{3|1}' --as left", "3\n").out.contains("numbered from 1 to 1"));
}

#[test]
fn computers_finish_every_kind_of_game() {
    for (game, winner) in [
        ("--ruleset nim '1 1'", Some("Right")),
        ("--ruleset nim '1 1' --misere", Some("Left")),
        ("--ruleset domineering 1x2 --impartial", Some("Left")),
        ("--ruleset games/clobber.rules xo --player right", Some("Right")),
        ("x. --misere", Some("Right")),
        ("'nim(2) + nim(2)'", Some("Right")),
        ("--ruleset games/backsliding.rules 'x.#.o'", None),
    ] {
        let run = run(&format!("play {game} --left auto --right auto --time 1m --json"));
        assert_eq!(run.status, 0, "{game}: {}", run.err);
        assert_eq!(run.lines().last().unwrap()["winner"].as_str(), winner, "{game}");
    }
}

#[test]
fn options_that_do_not_apply_are_refused() {
    for (options, cause) in [
        ("--ruleset nim", "give the position"),
        ("--ruleset nim 3 --save game.txt", "only for ordinary games of Amazons"),
        ("--ruleset nim --load game.txt", "only for ordinary games of Amazons"),
        ("--ruleset nim 3 --left easy", "plays only ordinary games of Amazons"),
        ("'{1|0}' --misere", "says nothing of misère play"),
        ("--ruleset games/backsliding.rules x.o --misere", "loopy"),
    ] {
        let run = run(&format!("play {options}"));
        assert!(run.status == 2 && run.err.contains(cause), "{options}: {}", run.err);
    }
}
