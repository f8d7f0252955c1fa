//! Checkpoints, from which an interrupted search goes on.

use std::fs;

use rand::Rng as _;
use upstar::Player;
use upstar::api::solve::SolveRequest;
use upstar::api::{AnyPosition, Builtin, Engine};

use crate::support::*;

#[test]
fn short_runs_add_up_to_a_proof_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work");
    for (job, wins) in [
        ("'.oo.|o..o|....|x..x|.xx.' --nodes 40000", false),
        ("--ruleset domineering 7x8 --nodes 30000", false),
        ("--ruleset cram 5x5 --nodes 4000", false),
        ("--ruleset snort 4x5 --nodes 2500", true),
        ("--ruleset domineering 4x6 --misere --nodes 3000", true),
        ("--ruleset clobber '(xo)^30' --nodes 15000", true),
    ] {
        assert_eq!(run(&format!("solve {job} -p left --threads 1")).status, 3);
        let attempt = |i: usize| {
            run(&format!(
                "solve {job} -p left --json --checkpoint {file:?} --threads {}",
                1 + i % 2
            ))
        };
        let last = (0..80).map(attempt).find(|run| run.status != 3).unwrap();
        assert_eq!(last.lines()[0]["left"]["wins"], wins);
        fs::remove_file(&file).unwrap();
    }
}

#[test]
fn a_checkpoint_that_is_damaged_or_foreign_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work");
    let solve = |job: &str| run(&format!("solve {job} --checkpoint {file:?}"));
    assert_eq!(solve("--ruleset domineering 5x6").status, 0);
    let whole = fs::read(&file).unwrap();
    for job in
        ["--ruleset cram 5x6", "--ruleset domineering 6x5", "--ruleset domineering 5x6 --plus 1"]
    {
        assert!(solve(job).err.contains("another job") && fs::read(&file).unwrap() == whole);
    }
    let mut rng = rng(150);
    for i in 0..12 {
        let mut bytes = whole.clone();
        let at = rng.random_range(0..whole.len());
        if i % 2 == 0 {
            bytes[at] ^= 1 << (i / 2)
        } else {
            bytes.truncate(at)
        }
        fs::write(&file, &bytes).unwrap();
        assert_eq!(
            (solve("--ruleset domineering 5x6").status, fs::read(&file).unwrap()),
            (2, bytes)
        );
    }
}

/// The steps of a run that ends, and its answer.
fn steps(job: &str, more: &str) -> (u64, serde_json::Value) {
    let report = json(&format!("solve {job} --threads 1 {more}"));
    let wins = ["left", "right"].map(|side| report[side]["wins"].clone());
    (report["nodes"].as_u64().unwrap(), wins.into())
}

#[test]
fn a_checkpoint_spares_work_in_every_kind_of_game() {
    let folder = tempfile::tempdir().unwrap();
    for (i, job) in [
        "--ruleset cram 3x7",
        "--ruleset snort 4x4",
        "--ruleset col 3x5",
        "--ruleset snort 2x3 --plus 'snort(\"a-b-c-d-e-f\")' --misere",
        "--ruleset node-kayles 4x5",
        "--ruleset hackenbush 'ground-a-b-c-ground:L a-d-e-b:R c-f-g-e ground-g:R' --misere",
        "--ruleset partizan-subtraction '60; 1 3 4; 2 5'",
        "--ruleset octal '9 8; 0.77' --plus 'nim(2)' --misere",
        "--ruleset clobber 3x3 --misere",
        "--ruleset clobber 3x4 --impartial",
        "'x..|...|..o' --misere",
        "--ruleset clobber '(xo)^20'",
        "--ruleset backsliding-toads-and-frogs TTT..FFF",
        "--ruleset fox-and-geese 4x6 --plus '*'",
    ]
    .into_iter()
    .enumerate()
    {
        let checkpoint = format!("--checkpoint {:?}", folder.path().join(i.to_string()));
        let [first, second] = [(); 2].map(|()| steps(job, &checkpoint));
        assert!(second.0 < first.0 / 2 && second.1 == first.1, "{job}: {first:?} {second:?}");
    }
}

#[test]
fn a_checkpoint_only_gains() {
    let folder = tempfile::tempdir().unwrap();
    let job = "--ruleset domineering 6x7";
    let file = folder.path().join("work");
    let checkpoint = |player: &str| format!("--checkpoint {file:?} -p {player}");
    let afresh = ["left", "right"].map(|player| steps(job, &format!("-p {player}")).0);
    std::thread::scope(|scope| {
        for player in ["left", "right"] {
            scope.spawn(move || steps(job, &checkpoint(player)));
        }
    });
    assert!(steps(job, &checkpoint("left")).0 < afresh[0] / 10);
    assert!(steps(job, &checkpoint("right")).0 < afresh[1] / 10);

    fs::remove_file(&file).unwrap();
    steps(job, &checkpoint("right"));
    let size = fs::metadata(&file).unwrap().len() as usize;
    let board = "domineering".parse::<Builtin>().unwrap().read("6x7").unwrap().board;
    let mut request = SolveRequest::new(board);
    request.checkpoint = Some(file.clone());
    Engine::new().solve(&request, &budget().with_memory(30 * size).with_nodes(5_000)).unwrap();
    assert!(fs::metadata(&file).unwrap().len() as usize > size);
    assert!(steps(job, &checkpoint("right")).0 < afresh[1] / 10);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_checkpoint_of_another_solver_is_disowned() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work");
    let solve = || run(&format!("solve 2x4 --ruleset domineering --checkpoint {file:?}"));
    solve();
    let mut bytes = fs::read(&file).unwrap();
    let name = concat!("upstar ", env!("CARGO_PKG_VERSION"));
    let at = bytes.windows(name.len()).position(|bytes| bytes == name.as_bytes()).unwrap();
    bytes[at + name.len()] = 0;
    let checksum = crc32fast::hash(&bytes[24..]);
    bytes[20..24].copy_from_slice(&checksum.to_le_bytes());
    fs::write(&file, &bytes).unwrap();
    let refused = solve();
    assert!(refused.status == 2 && refused.err.contains(name) && fs::read(&file).unwrap() == bytes);
}

#[test]
#[cfg(unix)]
fn a_proof_never_replaces_the_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    fs::create_dir(file("inner")).unwrap();
    std::os::unix::fs::symlink("w", file("link")).unwrap();
    for name in ["./w", "inner/../w", "link"] {
        let run = run(&format!("solve x..o --checkpoint {:?} --proof {:?}", file("w"), file(name)));
        assert!(run.status == 2 && run.err.contains("checkpoint") && !file("w").exists(), "{name}");
    }
}

#[test]
fn loopy_games_have_the_same_results_when_solved_in_short_runs() {
    let folder = tempfile::tempdir().unwrap();
    let mut rng = rng(152);
    let mut interrupted = 0;
    for i in 0..60 {
        let (name, text) = match i % 2 {
            0 => ("fox-and-geese", random_board(&mut rng, 4, 4, "xxxo...........")),
            _ => ("backsliding-toads-and-frogs", random_board(&mut rng, 1, 8, "TTFF....")),
        };
        let position = name.parse::<Builtin>().unwrap().read(&text).unwrap().board;
        let mut request = SolveRequest::new(position);
        let plain = Engine::new().solve(&request, &budget()).unwrap();
        request.checkpoint = Some(folder.path().join(i.to_string()));
        let attempt = |run: u64| {
            let report = Engine::new().solve(&request, &budget().with_nodes(200 * run));
            interrupted += usize::from(report.is_err());
            report.ok()
        };
        let resumed = (1..100).find_map(attempt).unwrap();
        let sides = [(plain.left, resumed.left), (plain.right, resumed.right)];
        for (player, (plain, resumed)) in Player::BOTH.into_iter().zip(sides) {
            let [plain, resumed] = [plain, resumed].map(Option::unwrap);
            assert_eq!((plain.wins, plain.draws), (resumed.wins, resumed.draws), "{text}");
            let Some(option) = resumed.winning.option else { continue };
            let mut reply = SolveRequest::new(option);
            reply.player = Some(!player);
            let reply = Engine::new().solve(&reply, &budget()).unwrap();
            let reply = reply.left.or(reply.right).unwrap();
            assert_eq!((reply.wins, reply.draws), (Some(false), plain.draws), "{text}");
        }
    }
    assert!(interrupted > 20);
}

/// With this little memory, the tables cannot be shared out among the threads.
#[test]
fn saving_goes_on_after_the_memory_runs_out() {
    let folder = tempfile::tempdir().unwrap();
    let sizes = ["1", "2"].map(|threads| {
        let file = folder.path().join(threads);
        let limits = format!("--threads {threads} --memory 8M --nodes 400000");
        assert_eq!(run(&format!("solve 5x5 -p left {limits} --checkpoint {file:?}")).status, 3);
        fs::metadata(file).unwrap().len()
    });
    assert!(sizes[0] > 20_000 && sizes[1] > sizes[0] / 2, "{sizes:?}");
}

#[test]
fn a_checkpoint_is_refused_for_a_ruleset_of_your_own() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Heap(u32);

    impl upstar::Ruleset for Heap {
        fn options(&self, _: Player) -> Vec<Heap> {
            (0..self.0).map(Heap).collect()
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let mut request = SolveRequest::new(AnyPosition::new(&Heap(3)));
    request.checkpoint = Some(folder.path().join("work"));
    let error = Engine::new().solve(&request, &budget()).unwrap_err();
    assert!(error.to_string().contains("only for built-in games"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_released_checkpoint_of_lone_vertices_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work");
    fs::copy("tests/data/released/lone-vertices.checkpoint", &file).unwrap();
    let report = json(&format!("solve --ruleset snort 'a b c:g' --checkpoint {file:?}"));
    assert_eq!(report["outcome"], "N");
}
