//! Times whole `upstar` processes from a cold start, on one thread unless a row says otherwise.
//!
//! `cargo bench` runs the quick sections, and `cargo bench -- NAME` runs the section NAME.
//!
//! `winners.py` times the longer proofs of who wins.
//!
//! Two environment variables add other programs to the comparison:
//!
//! - `UPSTAR_PEER` names a program that prints canonical forms when it is given `POSITION`,
//!   `--ruleset domineering POSITION` or `--batch FILE`. It is timed on each row that it supports.
//! - `UPSTAR_BASE` names another build of `upstar`. It is timed on every row. In the two sections
//!   on margins, it finds the margin by bisection with `solve --plus`.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use upstar::amazons::{Ai, State};
use upstar::{Budget, Evaluator, Random, Ruleset, Solver, Strategy};

const UPSTAR: &str = env!("CARGO_BIN_EXE_upstar");

/// Returns the median time of as many runs as fit in two seconds, up to 11 runs.
fn seconds(program: &str, arguments: &[&str]) -> f64 {
    let mut times: Vec<f64> = Vec::new();
    while times.len() < 11 && times.iter().sum::<f64>() < 2.0 {
        let start = Instant::now();
        let status = Command::new(program)
            .args(arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        if !status.expect("the program starts").success() {
            return f64::NAN;
        }
        times.push(start.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Prints a row, and returns the ratio of the other program's time to ours.
fn row(arguments: &[&str], peer_arguments: Option<&[&str]>) -> Option<f64> {
    let ours = seconds(UPSTAR, arguments);
    let base = std::env::var("UPSTAR_BASE").ok().map(|base| (base, arguments));
    let peer = base
        .or(std::env::var("UPSTAR_PEER").ok().zip(peer_arguments))
        .map(|(peer, arguments)| seconds(&peer, arguments));
    let beside = peer.map_or(String::new(), |peer| {
        format!("; peer {peer:.2} s, {:.1} times as long", peer / ours)
    });
    println!("{ours:9.4} s  {}{beside}", arguments.join(" "));
    peer.map(|peer| peer / ours)
}

fn output(arguments: &[&str]) -> Vec<serde_json::Value> {
    let bytes =
        Command::new(UPSTAR).args(arguments).arg("--json").output().expect("upstar starts").stdout;
    serde_json::Deserializer::from_slice(&bytes).into_iter().map_while(Result::ok).collect()
}

fn amazons(kind: &str, threads: &str) {
    let tables = [
        include_str!("../tests/data/amazons-bench.tsv"),
        include_str!("../tests/data/amazons-harder.tsv"),
        include_str!("../tests/data/amazons-open.tsv"),
    ];
    let rows =
        tables.into_iter().flat_map(str::lines).map(|line| line.split('\t').collect::<Vec<&str>>());
    let time = |fields: Vec<&str>| {
        row(
            &["value", fields[1], "--time", "5m", "--threads", threads],
            ["timed", "pair"].contains(&kind).then_some(&[fields[1]]),
        )
    };
    let ratios: Vec<f64> = rows.filter(|fields| fields[0] == kind).filter_map(time).collect();
    if !ratios.is_empty() {
        println!(
            "geometric mean: {:.1}",
            ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
        );
    }
}

/// The time that `program` needs to find a margin by bisection, with one process for each step.
fn bisection_seconds(program: &str, position: &str, player: &str) -> f64 {
    let mut total = 0.0;
    let mut wins = |plus: i32| {
        let plus = format!("--plus={plus}");
        let arguments = ["solve", position, "--player", player, &plus, "--threads", "1", "--json"];
        total += seconds(program, &arguments);
        let output = Command::new(program).args(arguments).output().expect("the program starts");
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect("it is JSON");
        report[player]["wins"].as_bool().expect("the winner is proved")
    };
    let result = wins(0);
    let sign = if result == (player == "left") { -1 } else { 1 };
    let mut least = 0;
    let mut most = position.matches('.').count() as i32;
    while least < most {
        let middle = (least + most + 1) / 2;
        if wins(sign * middle) == result {
            least = middle;
        } else {
            most = middle - 1;
        }
    }
    total
}

/// Times the margins of real endgames. With `UPSTAR_BASE`, both kinds of row are compared with the
/// time that the other build needs for the `game` row of the same game.
fn margins(kind: &str) {
    let lines = include_str!("margins.tsv").lines().filter(|line| !line.starts_with("//"));
    let rows: Vec<Vec<&str>> = lines.map(|line| line.split('\t').collect()).collect();
    let mut ratios = Vec::new();
    for pair in rows.chunks(2) {
        let fields = pair.iter().find(|fields| fields[0] == kind).expect("a game has both rows");
        let player = fields[3];
        let arguments =
            ["solve", fields[2], "--player", player, "--margin", "--threads", "1", "--time", "1m"];
        let answer = &output(&arguments)[0][player];
        let Some(margin) = answer["margin"].as_u64() else {
            println!("{:>9} s  {}", "over 60", fields[2]);
            ratios.push(0.0);
            continue;
        };
        if kind == "game" {
            assert_eq!([answer["wins"].to_string(), margin.to_string()], fields[4..6]);
        }
        let ours = seconds(UPSTAR, &[&arguments[..], &["--json"]].concat());
        print!("{ours:9.4} s  {}: margin {margin}", fields[2]);
        if let Ok(base) = std::env::var("UPSTAR_BASE") {
            let theirs = bisection_seconds(&base, pair[0][2], pair[0][3]);
            print!("; bisection {theirs:.3} s, {:.1} times as long", theirs / ours);
            ratios.push(theirs / ours);
        }
        println!();
    }
    if std::env::var("UPSTAR_BASE").is_ok() {
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        let faster = ratios.iter().filter(|&&ratio| ratio >= 1.0).count();
        println!("geometric mean: {mean:.1}; {faster} of {} rows are as fast", ratios.len());
    }
}

/// Open boards with one amazon each in opposite corners, on one thread and on two.
fn corners() {
    for (rows, columns) in [(4, 4), (3, 6), (3, 7), (2, 13), (4, 5)] {
        let board = vec![".".repeat(columns); rows].join("|");
        let board = format!("x{}o", &board[1..board.len() - 1]);
        for threads in ["1", "2"] {
            row(&["value", &board, "--time", "10m", "--threads", threads], None);
        }
    }
}

fn shapes() {
    lines(&[
        "survey --shapes --size 4x5 --where g==*3",
        "survey --shapes --ruleset domineering --empty 1-15 --where temperature(g)>=2",
    ]);
}

/// The graphs of order 8 come from nauty's `geng`, where that is installed.
fn graphs() {
    let value = |ruleset: &str, graph: &str| {
        let arguments = ["value", "--ruleset", ruleset, graph, "--time", "5m", "--threads", "1"];
        row(&arguments, (ruleset == "snort").then_some(&arguments[1..4]));
    };
    let tree = |colours: [&str; 2]| {
        let edge = |i: usize| format!(" v{}-v{i}{}", (i - 1) * 5 / 8, colours[i * i / 3 % 2]);
        "ground=v0".to_owned() + &(1..=120).map(edge).collect::<String>()
    };
    let caterpillar = |spine: usize, legs: usize| {
        let along = (1..spine).map(|i| format!("{}-{i} ", i - 1));
        along
            .chain((0..spine * legs).map(|i| format!("{}-{} ", i / legs, spine + i)))
            .collect::<String>()
    };
    value("snort", "a");
    value("snort", &caterpillar(1, 100));
    [[":L", ":R"], ["", ""]].into_iter().for_each(|colours| value("hackenbush", &tree(colours)));
    for (spine, legs) in [(8, 1), (6, 2), (10, 1), (8, 2)] {
        value("snort", &caterpillar(spine, legs));
    }
    ["4x4", "2x8", "3x6", "4x5", "4x6"].into_iter().for_each(|grid| value("snort", grid));
    ["3x16", "3x30"].into_iter().for_each(|grid| value("node-kayles", grid));
    let geng = |name| Command::new(name).args(["-c", "-q", "8"]).output().ok();
    if let Some(listed) = geng("geng").or_else(|| geng("nauty-geng")) {
        let file = format!("{}/order-8.g6", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&file, listed.stdout).expect("the target folder can be written");
        let arguments = ["survey", "--ruleset", "snort", "--from", &file, "--threads", "1"];
        row(&arguments, Some(&arguments[1..5]));
    }
}

fn rows() {
    lines(&[
        "solve --ruleset clobber (xo)^34 --player left",
        "solve --ruleset clobber (xo)^50 --player left",
        "value --ruleset clobber (xo)^200 --impartial",
    ]);
}

/// Values each position by a rule file and by the built-in game.
fn rule_files() {
    let ratio = |&(game, position): &(&str, &str)| {
        let time = |ruleset: &str| {
            seconds(
                UPSTAR,
                &["value", "--ruleset", ruleset, position, "--threads", "1", "--time", "5m"],
            )
        };
        let built_in = time(game);
        let file = time(&format!("{}/games/{game}.rules", env!("CARGO_MANIFEST_DIR")));
        println!(
            "{file:9.4} s  {game} {position}; built in {built_in:.4} s, ratio {:.2}",
            file / built_in
        );
        file / built_in
    };
    let plain = [
        ("clobber", "xoxo|oxox|xoxo|oxox"),
        ("clobber", "xoxoxoxo|oxoxoxox"),
        ("konane", "xoxox|ox.xo|xo.ox|oxoxo|xoxox"),
        ("konane", "xoxoxo|ox..ox|xoxoxo|oxoxox"),
        ("toads-and-frogs", "xxxxx.....ooooo"),
        ("toads-and-frogs", "xxx.xx...o.ooo."),
        ("elephants", "x.xx.x.x.x...o..o.oo.o."),
        ("elephants", "xxxxxx..........oooooo"),
        ("fission", "......|..x...|......|...x..|......"),
        ("fission", ".....|.....|.x.x.|.....|.....|....."),
        ("cram", "......|......|......|......|......"),
        ("cram", ".......|.......|.......|.......|......."),
    ];
    let product: f64 = plain.iter().map(ratio).product();
    println!("geometric mean: {:.2}", product.powf(1.0 / plain.len() as f64));
    // The built-in versions of these games have bounds of their own.
    for special in [("amazons", "x...|....|....|...o"), ("domineering", "5x7")] {
        ratio(&special);
    }
}

/// Measures the error of the estimated stops for the `game` rows. Each estimate gets a tenth of the
/// time that the exact value takes.
fn estimates() {
    let rows = include_str!("../tests/data/amazons-harder.tsv")
        .lines()
        .map(|line| line.split('\t').collect::<Vec<&str>>());
    let mut errors = Vec::new();
    for fields in rows.filter(|fields| fields[0] == "game") {
        let time =
            format!("{:.0}us", 1e5 * seconds(UPSTAR, &["value", fields[1], "--threads", "1"]));
        let split = output(&["split", fields[1], "--time", &time, "--threads", "1"]);
        for (side, stop) in fields[2..4].iter().enumerate() {
            let exact = stop
                .parse::<upstar::Value>()
                .expect("a stop is a number")
                .stop(upstar::Player::Left);
            let estimate = split[0]["regions"][0]["estimate"][side].as_f64();
            errors.extend(
                estimate.map(|estimate| {
                    (estimate - *exact.numer() as f64 / *exact.denom() as f64).abs()
                }),
            );
        }
    }
    errors.sort_by(f64::total_cmp);
    println!("errors: {errors:?}");
}

/// For positions from self-play, counts those in which every region gets a value within 3 s, and
/// measures the gap between the bounds of the other regions after 1 s.
fn midgames() {
    let split = |time: &str| {
        output(&[
            "split",
            "--batch",
            "tests/data/amazons-midgames.tsv",
            "--time",
            time,
            "--threads",
            "1",
        ])
    };
    let regions = |report: &serde_json::Value| report["regions"].as_array().cloned();
    let all: Vec<_> = split("3s").iter().filter_map(regions).collect();
    let valued =
        all.iter().filter(|regions| regions.iter().all(|region| region["value"].is_string()));
    println!("{} of {} are wholly valued in 3 s", valued.count(), all.len());
    let width = |region: serde_json::Value| {
        Some(region["bounds"][1].as_i64()? - region["bounds"][0].as_i64()?)
    };
    let mut widths: Vec<i64> =
        split("1s").iter().filter_map(regions).flatten().filter_map(width).collect();
    widths.sort_unstable();
    println!("widths after 1 s: {widths:?}");
}

fn lines(lines: &[&str]) {
    for line in lines {
        row(
            &line.split(' ').chain(["--threads", "1", "--time", "5m"]).collect::<Vec<&str>>(),
            None,
        );
    }
}

/// Cram. The boards are written out in full, so that older builds in `UPSTAR_BASE` can read them.
fn impartial() {
    for (rows, columns) in [(5, 6), (4, 7), (3, 10)] {
        lines(&[&format!("value --ruleset cram {}", vec![".".repeat(columns); rows].join("|"))]);
    }
    lines(&["value --ruleset cram 5x7", "sequence 0.56 --to 700000"]);
}

/// The first row measures the start-up time.
fn quotients() {
    lines(&[
        "calc 0",
        "quotient kayles",
        "quotient 0.07 --to 30",
        "quotient 0.07 --to 33",
        "quotient 0.644",
        "quotient --ruleset cram 3x4",
    ]);
    row(&["solve", "--misere", "--ruleset", "octal", "1000000000000 777 25; kayles"], None);
    for (game, last, order) in [("0.07", "33", 638), ("0.644", "10000", 172)] {
        assert_eq!(output(&["quotient", game, "--to", last])[0]["order"], order, "{game}");
    }
}

fn domineering() {
    for (rows, columns) in [(5, 5), (5, 6), (6, 6)] {
        let board = vec![".".repeat(columns); rows].join("|");
        let peer = ["--ruleset", "domineering", &board];
        row(
            &["value", "--ruleset", "domineering", &board, "--threads", "1"],
            (columns == 5).then_some(&peer),
        );
    }
}

fn survey() {
    let list = format!("{}/survey.txt", env!("CARGO_TARGET_TMPDIR"));
    let lines = output(&["survey", "--size", "2x6"]);
    let positions: Vec<&str> = lines.iter().filter_map(|line| line["position"].as_str()).collect();
    std::fs::write(&list, positions.join("\n")).expect("the list is written");
    row(&["survey", "--size", "2x6", "--threads", "1"], Some(&["--batch", &list]));
    for (size, threads) in [("2x6", "2"), ("2x8", "1"), ("2x8", "2")] {
        row(&["survey", "--size", size, "--threads", threads], None);
    }
}

fn solve() {
    for opening in [".oo.|o..o|x..x|.xx.", ".oo.|o..o|....|x..x|.xx.", ".o.o.|o...o|x...x|.x.x."] {
        row(&["solve", opening, "--threads", "1"], None);
    }
}

/// The counts are the same on every run, so they show whether a change has altered a search.
fn search() {
    let lines = [
        "move tests/data/boards/good/StartBoard-fen.txt --ai search --nodes 1000000 --threads 1 --seed 1",
        "focus perft --start symmetric --depth 5",
        "focus move --depth 6 --seed 1",
        "focus move --depth 6 --seed 2",
        "focus move --depth 6 --seed 3",
        "focus move --depth 5 --seed 1",
    ];
    for arguments in lines.map(|line| line.split(' ').collect::<Vec<&str>>()) {
        row(&arguments, None);
        println!("{:13}{} nodes", "", output(&arguments)[0]["nodes"]);
    }
}

/// Finds the move from which the winner can be proved within a second, as a median over 100 games
/// of self-play. It tries both the values of the regions and the solver, each with empty tables.
fn proofs() {
    let second = || Budget::default().with_time(Duration::from_secs(1));
    let by_values = |state: &State| {
        let mut evaluator = Evaluator::new();
        let budget = second();
        let mut is_settled = true;
        state
            .position
            .split(|part| is_settled = is_settled && evaluator.value(&part, &budget).is_ok());
        is_settled
    };
    let by_solver =
        |state: &State| Solver::new().solve(&state.position, state.player, &second()).is_ok();
    let mut firsts = [Vec::new(), Vec::new()];
    for seed in 0..100 {
        let mut players: [Box<dyn Strategy<State>>; 2] =
            [Box::new(Random::new(seed)), Ai::Search.strategy(seed)];
        let mut game = vec![State::opening()];
        while let Some(state) = game.last().filter(|state| !state.moves().is_empty()) {
            let choice = players[usize::from(game.len() > 2)]
                .choose(state, &Budget::default().with_nodes(20_000));
            let mv = choice.ok().flatten().expect("there is a move").mv;
            game.push(State {
                position: state.position.play(state.player, mv).expect("it is legal"),
                player: !state.player,
            });
        }
        firsts[0].push(game.iter().rposition(|state| !by_values(state)).map_or(1, |i| i + 2));
        firsts[1].push(game.iter().rposition(|state| !by_solver(state)).map_or(1, |i| i + 2));
    }
    for (name, mut moves) in ["values", "solver"].into_iter().zip(firsts) {
        moves.sort_unstable();
        println!("by {name}: median move {}, quartiles {} and {}", moves[50], moves[25], moves[75]);
    }
}

/// Compares the estimated winning chances with the actual results, over 400 games of self-play.
fn calibration() {
    let mut tenths = [(0, 0.0, 0); 10];
    for seed in 0..400 {
        let mut random = Random::new(seed);
        let mut state = State::opening();
        let mut chances = Vec::new();
        let mut players = [Ai::Search.strategy(seed), Ai::Search.strategy(seed + 1)];
        for ply in 0.. {
            let player = if ply < 2 { &mut random } else { players[ply % 2].as_mut() };
            let choice = player.choose(&state, &Budget::default().with_nodes(10_000));
            let Some(choice) = choice.expect("a search always answers") else { break };
            chances.extend(choice.estimate.map(|chance| (state.player, chance)));
            state = state.after(choice.mv).expect("it is legal");
        }
        for (player, chance) in chances {
            let (count, sum, wins) = &mut tenths[((chance * 10.0) as usize).min(9)];
            (*count, *sum) = (*count + 1, *sum + chance);
            *wins += u32::from(player != state.player);
        }
    }
    for (count, sum, wins) in tenths {
        let [given, won] = [sum, wins.into()].map(|total| 100.0 * total / f64::from(count));
        println!("given {given:4.1}%, won {won:4.1}% of {count}");
    }
}

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let sections: [(&str, bool, fn()); 25] = [
        ("timed", true, || amazons("timed", "1")),
        ("reach", true, || amazons("reach", "1")),
        ("frontier", false, || amazons("frontier", "1")),
        ("pair", true, || amazons("pair", "1")),
        ("three", true, || amazons("three", "1")),
        ("corners", false, corners),
        ("shapes", false, shapes),
        ("graphs", false, graphs),
        ("rows", false, rows),
        ("rule-files", false, rule_files),
        ("estimates", false, estimates),
        ("game", true, || amazons("game", "1")),
        ("small", true, || amazons("small", "1")),
        ("threads", false, || amazons("game", "2")),
        ("midgames", false, midgames),
        ("impartial", false, impartial),
        ("quotients", true, quotients),
        ("domineering", true, domineering),
        ("survey", true, survey),
        ("solve", true, solve),
        ("game-margins", true, || margins("game")),
        ("earlier-margins", false, || margins("earlier")),
        ("search", true, search),
        ("proofs", false, proofs),
        ("calibration", false, calibration),
    ];
    for (name, is_quick, run) in sections {
        if wanted.iter().any(|word| word == name) || wanted.is_empty() && is_quick {
            println!("{name}");
            run();
        }
    }
}
