//! Tournaments, forfeits, and the players that `match` and `play` can seat.

use std::fs;

use serde_json::json;

use crate::support::*;

const START: &str = "--start 'x...|....|....|...o'";

#[test]
fn standings_agree_with_the_games_and_ratings_fit_the_scores() {
    let report = json(&format!(
        "tournament Bad=classroom:false A=min-max random hybrid:max-min:3 {START} --random-moves 2 --games 4 --jobs 2 --time 1m --seed 1"
    ));
    let games = report["games"].as_array().unwrap();
    let rows = report["standings"].as_array().unwrap();
    assert_eq!(games.len(), 24);
    assert!(rows.is_sorted_by(|a, b| a["points"].as_f64() >= b["points"].as_f64()));
    assert_eq!(rows[3]["name"], "Bad");
    assert_eq!(rows[3]["forfeits"], 12);
    for row in rows {
        let wins = games.iter().filter(|game| game["winner"] == row["name"]).count() as f64;
        assert_eq!(row["points"], wins);
        assert_eq!(row["games"], 12);
        // At the maximum of the likelihood, the expected score equals the actual score.
        let elo = |row: &serde_json::Value| row["elo_estimate"].as_f64().unwrap();
        let chance = |other| 1.0 / (1.0 + 10_f64.powf((elo(other) - elo(row)) / 400.0));
        let chances: f64 = rows.iter().filter(|&other| other != row).map(chance).sum();
        assert!((chances * (4.0 + 1.0 / 3.0) - (wins + 0.5)).abs() < 0.01, "{row}");
    }
    let opening = |game: &serde_json::Value| game["moves"].as_array().unwrap()[..2].to_vec();
    assert!(games[..12].iter().all(|game| opening(game) == opening(&games[0])));
}

#[test]
fn a_tournament_resumes_from_a_journal_cut_anywhere() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().display();
    let line = format!(
        "tournament ../a=min-max +b=max-min random {START} --records {path} --csv {path}/out.csv"
    );
    let whole = json(&format!("{line} --seed 7"));
    let journal = folder.path().join("tournament.journal");
    let bytes = fs::read(&journal).unwrap();
    for length in [bytes.len() / 2, bytes.len() - 1, bytes.len()] {
        fs::write(&journal, &bytes[..length]).unwrap();
        fs::remove_file(folder.path().join("game-001-___a-_b.sgf")).unwrap();
        let resumed = json(&line);
        assert_ne!(resumed["resumed"], 0);
        assert_eq!(resumed["games"], whole["games"]);
        assert_eq!(fs::read(&journal).unwrap(), bytes);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 8);
    }
    assert!(fs::read_to_string(folder.path().join("out.csv")).unwrap().contains(", +b,"));
    for change in ["--seed 8", "--games 4", "--time 2s", "--random-moves 1"] {
        let other = run(&format!("{line} {change}"));
        assert!(other.status == 2 && other.err.contains("another tournament"), "{}", other.err);
    }
    assert_eq!(run(&format!("tournament easy random --csv {path}/tournament.journal")).status, 2);
    assert_eq!(fs::read(&journal).unwrap(), bytes);
}

#[test]
fn bad_players_are_refused_before_any_game() {
    for player in ["classroom:no-such-program", "'uci:python3 missing'", "hybrid:easy"] {
        for command in ["match random", "tournament random easy", "play --left"] {
            let run = run(&format!("{command} {player}"));
            assert_eq!((run.status, run.out.as_str()), (2, ""), "{command} {player}");
        }
    }
    assert!(run("tournament a=random a=easy").err.contains("two players are named"));
}

#[cfg(unix)]
#[test]
fn a_forfeit_shows_the_position_and_the_end_of_standard_error() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("bot.sh");
    fs::write(&script, "seq 100000 >&2; printf '\\033[2Joops' >&2; exit 1").unwrap();
    let player = format!("'classroom:sh {}'", script.display());
    let report = json(&format!("match {player} random {START} --games 1"));
    let forfeit = &report["games"][0]["forfeit"];
    assert_eq!(forfeit["position"], "x...|....|....|...o");
    let stderr = forfeit["stderr"].as_str().unwrap();
    assert!(stderr.len() < 200 && stderr.ends_with("100000\n\\u{1b}[2Joops"), "{stderr}");
    let game = run(&format!("play 'x...|...o' --left hybrid --right {player}"));
    assert!(game.status == 0 && game.err.contains("oops"), "{}", game.err);
}

#[test]
fn focus_players_meet_in_a_tournament() {
    let report = json("focus tournament random Best=tuned:2 material:1 --seed 1");
    assert_eq!(report["standings"][0]["name"], "Best");
    assert_eq!(report["total"], json!(6));
}
