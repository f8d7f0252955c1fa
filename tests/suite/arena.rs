use serde_json::json;

use crate::support::*;

const SMALL: &str = "'.oo.|o..o|x..x|.xx.'";

#[test]
fn a_human_gets_help_and_may_undo() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.txt");
    let typed = format!(
        "d1-d10/d9\nnonsense\nhint\n9 3 3 3 3 6\nundo\nundo\nG1-G7/G8\nsave {}\n",
        file.display()
    );
    let run = piped("play --left min-max --nodes 2000 --seed 1", typed);
    for said in [
        "Illegal move: the amazon is blocked at (0, 3)",
        "is not a move",
        "Hint: ",
        "1. Right (o) plays d1-d7/g7",
        "no move of yours",
        "unfinished",
    ] {
        assert!(run.out.contains(said), "{said}: {}", run.out);
    }
    let saved = std::fs::read_to_string(&file).unwrap();
    assert!(run.status == 0 && saved.contains("g1-g7/g8") && !saved.contains("d1-d7"));
    assert!(
        piped(&format!("play --load {} --left human", file.display()), "moves")
            .out
            .contains("Right (o) to move")
    );
}

#[test]
fn a_game_announces_its_split_and_its_proved_result() {
    let run = run("play --left auto --right auto --nodes 20000 --threads 1 --seed 2");
    for said in ["The board has split", "territory", "Proved: with best play", "has no move"] {
        assert!(run.out.contains(said), "{said}");
    }
}

#[test]
fn records_read_back_in_both_formats() {
    let folder = tempfile::tempdir().unwrap();
    let analyses = ["game.sgf", "game.txt"].map(|name| {
        let file = folder.path().join(name).display().to_string();
        run(&format!(
            "play 'x..#.|.....|.#..o' -p left --left random --right random --seed 3 --save {file}"
        ));
        json(&format!("analyse {file} --time 60s"))
    });
    assert_eq!(analyses[0], analyses[1]);
    assert_eq!(analyses[0]["proved_from"], 1);
}

#[test]
fn records_from_elsewhere_read_alike() {
    for text in [
        "(;GM[18];B[djddgd];W[adfiii])",
        "\u{feff}Game 7\r\n(;FF[4]GM[18]SZ[10]C[a \\] and a ) too]\r\n;W[djddgd](;B[adfiii])(;B[xx]))",
        "format: upstar 1\ngame: amazons\nfirst: right\nd1-d7/g7\na7-f2/i2\n",
        "Round 3, table 12\n\n1. D1-D7(G7) a7-f2(i2)",
        "2 9 3 3 3 3 6\n1,3,0,8,5,8,8 // a comment",
        "d1d7,d7g7 a7f2,f2i2",
    ] {
        let run = piped("analyse - --json", text);
        assert_eq!(run.status, 0, "{text}: {}", run.err);
        let moves: Vec<_> = run.lines()[0]["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|mv| mv["move"].clone())
            .collect();
        assert_eq!(moves, ["d1-d7/g7", "a7-f2/i2"], "{text}");
    }
    for (text, cause) in [
        ("d1-d7/g7\nd7-d8/d9", "line 2: move 2"),
        ("d1-d7/g\na7-f2/i2", "line 1: move 1"),
        ("(;GM[1];B[aa])", "another game"),
        ("(;GM[18];B[djddgd]", "closing bracket"),
        ("format: upstar 3\nd1-d7/g7", "format"),
        ("", "no game"),
    ] {
        let run = piped("analyse -", text);
        assert!(run.status == 2 && run.err.contains(cause), "{text}: {}", run.err);
    }
}

#[test]
fn analyse_marks_a_win_thrown_away() {
    let analysis = &piped("analyse - --json", "start: #.#|o#.|#.#|x##\n3 0 1 2 0 1").lines()[0];
    assert_eq!(
        (&analysis["moves"][0]["threw_away_win"], &analysis["winner"]),
        (&json!(true), &json!("right"))
    );
    assert!(
        ["a1-b2/c3", "a1-b2/a1", "a1-c3/a1"]
            .contains(&analysis["moves"][0]["better"].as_str().unwrap())
    );
}

#[test]
fn the_engine_speaks_uci() {
    let typed = "uci\nsetoption name UCI_Variant value amazons\nisready\nposition startpos moves d1d7,d7g7\nd\n\
                 go perft 1\ngo infinite\nstop\ngo wtime 100 btime 100\nposition fen q*/*Q b - - 0 1\ngo nodes 9\n\
                 position startpos moves a1a2,a2a3\ngo movetime 1";
    let out = piped("engine", typed).out;
    for said in [
        "uciok",
        "readyok",
        "Fen: 3q2q3/10/10/q2Q2*2q/10/10/Q8Q/10/10/6Q3 b",
        "Nodes searched: ",
        "info string Right has no amazon",
    ] {
        assert!(out.contains(said), "{said}: {out}");
    }
    let moves: Vec<&str> = out.lines().filter_map(|line| line.strip_prefix("bestmove ")).collect();
    assert!(
        moves[0].contains(',') && moves[1].contains(',') && moves[2..] == ["(none)"; 2],
        "{out}"
    );
}

#[test]
#[ignore = "needs Python, which CI has"]
fn other_programs_play_whole_games() {
    let engine = format!("'uci:{} engine'", env!("CARGO_BIN_EXE_upstar"));
    let result = json(&format!(
        "match {engine} 'classroom:python3 examples/classroom.py' --start {SMALL} --games 2 --nodes 100000 --grace 60s"
    ));
    for game in result["games"].as_array().unwrap() {
        assert!(game["result"].as_str().unwrap().ends_with("has no move"), "{game}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_faulty_program_forfeits_and_leaves_no_process() {
    let folder = tempfile::tempdir().unwrap();
    let pid = folder.path().join("pid");
    for (player, grace, reason) in [
        ("classroom:false".to_owned(), 60, "crashed"),
        ("classroom:yes".into(), 60, "floods"),
        ("uci:cat /dev/zero".into(), 60, "floods"),
        ("uci:true".into(), 60, "exited before"),
        ("classroom:echo 2 0 0 0 0 0 0".into(), 60, "illegal"),
        ("classroom:printf \"2 0 1 1 1 0 1\\n0 0\"".into(), 60, "board after"),
        (format!("classroom:sh -c \"sleep 100 & echo $! > {}; wait\"", pid.display()), 1, "hangs"),
    ] {
        let result = json(&format!(
            "match '{player}' random --start {SMALL} --games 1 --time 10ms --grace {grace}s"
        ));
        assert_eq!(result["wins"], json!([0, 1]));
        assert!(result["games"][0]["result"].as_str().unwrap().contains(reason), "{result}");
    }
    let status = format!("/proc/{}/status", std::fs::read_to_string(pid).unwrap().trim());
    let has_ended =
        || std::fs::read_to_string(&status).map_or(true, |text| text.contains("zombie"));
    // A process that has been killed ends only when the system next runs it.
    assert!((0..3_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        has_ended()
    }));
}

#[test]
fn moves_are_read_however_they_are_spelt() {
    for text in [
        "W a4-d4/d8\nB a7-b7/b2",
        "1. W a4-d4/d8 B a7-b7/b2",
        "white a4-d4(d8); black A7-B7xB2",
        "(6,0) -> (6,3) -> (2,3)\n(3,0)->(3,1)->(8,1)",
        "1. W (6, 0) → (6, 3) → (2, 3)\n2. B (3,0)-(3,1)/(8,1)",
        r#"["a4-d4/d8","a7-b7/b2"]"#,
        r#"["a4d4,d4d8","3 0 3 1 8 1"]"#,
        "['a4-d4/d8','a7-b7/b2']",
        "a4-d4/d8,a7-b7/b2",
        "[[6,0,6,3,2,3],[3,0,3,1,8,1]]",
        "[\n [[6,0],[6,3],[2,3]],\n [[3,0],[3,1],[8,1]]\n]",
    ] {
        let record = upstar::api::games::Record::read_amazons(text);
        assert_eq!(record.expect(text).written_moves(), ["a4-d4/d8", "a7-b7/b2"], "{text}");
    }
    for text in [r#"["a4-d4/d8","a7-b7"]"#, "[[6,0,6,3,2,3],[3,0]]", "(6,0) -> (6,-3) -> (2,3)"] {
        assert!(upstar::api::games::Record::read_amazons(text).is_err(), "{text}");
    }
    let validate =
        |mv: &str| run(&format!("validate positions/StartBoard.txt --move '{mv}'")).status;
    assert_eq!(["W a4-d4/d8", "B a4-d4/d8", "B 2 6 0 6 3 2 3"].map(validate), [0, 1, 2]);
}
