use std::collections::HashMap;

use rand::Rng as _;
use serde_json::json;
use upstar::amazons::Position;
use upstar::{Budget, Evaluator, Player, Ruleset, Solver, Value};

use crate::plain::{self, Bare};
use crate::support::*;

/// Up to four amazons a side, as in the small openings.
fn crowded(rng: &mut Rng, most_empty: usize) -> String {
    let mut some = |symbol: &str, range| symbol.repeat(rng.random_range(range));
    let symbols = some("x", 1..5) + &some("o", 1..5) + &some(".", 2..most_empty + 1);
    let rows = rng.random_range(2..=4);
    let columns = symbols.len().div_ceil(rows) + rng.random_range(0..=1);
    random_board(rng, rows, columns, &symbols)
}

/// Checks every quick proof against the value, and counts them.
fn check_bounds<P: Ruleset + std::fmt::Display>(position: &P, value: &Value) -> usize {
    let mut proofs = 0;
    for (player, handicap) in
        Player::BOTH.into_iter().flat_map(|player| (-7..8).map(move |n| (player, n)))
    {
        let outcome = (value
            - Value::from(if player == Player::Left { handicap } else { -handicap }))
        .outcome();
        for mover in
            Player::BOTH.into_iter().filter(|&mover| position.is_sure(player, handicap, mover))
        {
            assert_eq!(
                outcome.winner(mover),
                player,
                "{position}, handicap {handicap}, {mover} first"
            );
            proofs += 1;
        }
    }
    proofs
}

#[test]
fn every_bound_agrees_with_the_value_of_the_bare_rules() {
    let mut rng = rng(70);
    let mut slow = Evaluator::new();
    let mut proofs = 0;
    for _ in 0..700 {
        let inline = crowded(&mut rng, 5);
        let value = slow.value(&plain::Amazons::new(&inline), &budget()).unwrap();
        proofs += check_bounds(&inline.parse::<Position>().unwrap(), &value);
        let board = position("domineering", &random_board(&mut rng, 4, 4, &".".repeat(11)));
        proofs += check_bounds(&board, &slow.value(&Bare(board.clone()), &budget()).unwrap());
    }
    assert!(proofs > 30_000);
}

/// A survey takes every option, so its values owe nothing to the bounds.
#[test]
fn domineering_bounds_hold_on_every_small_board() {
    for size in ["4x4", "3x5", "2x7"] {
        for line in run(&format!("survey --ruleset domineering --size {size}")).lines() {
            let board = position("domineering", line["position"].as_str().unwrap());
            let value = v(line["value"].as_str().unwrap());
            for (player, mover) in
                Player::BOTH.into_iter().flat_map(|p| Player::BOTH.map(|m| (p, m)))
            {
                let lead = (-9..9).take_while(|&n| board.is_sure(player, n, mover)).last().unwrap();
                let spare = Value::from(if player == Player::Left { lead } else { -lead });
                assert_eq!((&value - spare).outcome().winner(mover), player, "{board}");
            }
        }
    }
}

/// Shapes that wander over large boards meet each way of holding a board in words.
#[test]
fn domineering_agrees_with_plain_values_on_boards_of_all_widths() {
    let mut rng = rng(75);
    let mut solver = Solver::new();
    for (rows, columns) in [(5, 5), (8, 8), (3, 20), (22, 2), (9, 10), (14, 14)].repeat(20) {
        let mut cells = vec![vec![b'#'; columns]; rows];
        for _ in 0..rng.random_range(1..=2) {
            let mut row = rng.random_range(0..rows);
            let mut column = rng.random_range(0..columns);
            for _ in 0..9 {
                cells[row][column] = b'.';
                match rng.random_range(0..4) {
                    0 => row = row.saturating_sub(1),
                    1 => row = (row + 1).min(rows - 1),
                    _ => column = (column + 1) % columns,
                }
            }
        }
        let board = position("domineering", &plain::Amazons(cells).inline());
        let value = Evaluator::new().value(&Bare(board.clone()), &budget()).unwrap();
        check_bounds(&board, &value);
        assert_eq!(Evaluator::new().value(&board, &budget()).unwrap(), value, "{board}");
        for player in Player::BOTH {
            let verdict = solver.solve(&board, player, &budget()).unwrap();
            assert_eq!(verdict.wins, value.outcome().winner(player) == player, "{board}");
        }
    }
}

#[test]
fn the_solver_agrees_with_the_evaluator() {
    let mut rng = rng(71);
    let mut evaluator = Evaluator::new();
    let mut solver = Solver::new();
    for _ in 0..3000 {
        let position: Position = crowded(&mut rng, 7).parse().unwrap();
        let value = evaluator.value(&position, &budget()).unwrap();
        check_bounds(&position, &value);
        for player in Player::BOTH {
            let verdict = solver.solve(&position, player, &budget()).unwrap();
            assert_eq!(verdict.wins, value.outcome().winner(player) == player, "{position}");
            let after = verdict
                .option
                .map(|after| evaluator.value(&after, &budget()).unwrap().outcome().winner(!player));
            assert_eq!(after, verdict.wins.then_some(player), "{position}");
        }
    }
}

#[test]
fn the_solver_agrees_with_negamax_in_any_memory() {
    let mut rng = rng(72);
    let mut solvers = [(Solver::new(), budget()), (Solver::new(), budget().with_memory(8 << 20))];
    for i in 0..16 {
        let inline = if i % 2 == 0 {
            random_board(&mut rng, 4, 4, "xo..........")
        } else {
            random_board(&mut rng, 4, 4, "xxxxoooo.......")
        };
        let wins = plain::wins(&plain::Amazons::new(&inline), Player::Left, &mut HashMap::new());
        for (solver, budget) in &mut solvers {
            assert_eq!(
                solver
                    .solve(&inline.parse::<Position>().unwrap(), Player::Left, budget)
                    .unwrap()
                    .wins,
                wins,
                "{inline}"
            );
        }
    }
}

#[test]
fn regions_too_large_to_value_are_bounded_one_by_one() {
    let mut rng = rng(74);
    let mut evaluator = Evaluator::new();
    let mut solver = Solver::new();
    for i in 0..30 {
        let regions = [(); 2].map(|()| random_board(&mut rng, 2, 5, "xo........"));
        let mut value = |text: &str| evaluator.value(&text.parse::<Position>().unwrap(), &budget());
        let spare = format!("{}{}", ["x", "o"][i % 2], &"....####"[i % 5..][..4]);
        let parts = [&regions[0], &regions[1], &spare];
        let sum = parts.iter().fold(Value::from(0), |sum, part| sum + value(part).unwrap());
        let position: Position = parts.map(String::as_str).join("|#####|").parse().unwrap();
        for player in Player::BOTH {
            let wins = solver.solve(&position, player, &budget()).unwrap().wins;
            assert_eq!(wins, sum.outcome().winner(player) == player, "{position}");
        }
    }
}

#[test]
fn reference_outcomes() {
    let rows = table("amazons-solve.tsv");
    for threads in [1, 2] {
        for (row, answer) in rows.iter().zip(batch(&format!("solve --threads {threads}"), &rows, 0))
        {
            assert_eq!(answer["outcome"], row[1], "{}", row[0]);
        }
    }
    assert_eq!(json("solve '.oo.|o..o|x..x|.xx.'")["outcome"], "P");
    assert_eq!(json("solve '.o.o.|o...o|x...x|.x.x.'")["outcome"], "N");
    assert_eq!(json("solve '.oo.|o..o|....|x..x|.xx.'")["outcome"], "P");
}

#[test]
fn sums_of_positions_and_values() {
    let mut rng = rng(73);
    let mut evaluator = Evaluator::new();
    for i in 0..40 {
        let [a, b] = [(); 2].map(|()| random_amazons(&mut rng, 8));
        let mut value =
            |text: &str| evaluator.value(&text.parse::<Position>().unwrap(), &budget()).unwrap();
        // The finest numbers, and the largest, go past the cache.
        let balance =
            -Value::number(value(&a).stop(Player::Left) + value(&b).stop(Player::Right)).unwrap();
        let plus = balance
            + v(&random_game(&mut rng, 2))
            + v(["0", "1/1024", "-1/1099511627776", "{1000|-1000}"][i % 4]);
        let answer = json(&format!(
            "solve '{a}' --plus '{b}|{}' --plus '{plus}'",
            "#".repeat(b.find('|').unwrap_or(b.len()))
        ));
        assert_eq!(
            answer["outcome"],
            (value(&a) + value(&b) + &plus).outcome().to_string(),
            "{a} {b} {plus}"
        );
    }
    let answer = json("solve 'x.o' --plus '{5|-5}' --player left");
    assert_eq!(
        (&answer["left"]["move"], &answer["left"]["summand"], &answer["right"]),
        (&json!("5"), &json!(1), &json!(null))
    );
    assert_eq!(json("solve --ruleset nim '3 4' --plus '*7'")["outcome"], "P");
    assert_eq!(json("solve --ruleset domineering '.....|.....|.....|.....|.....'")["outcome"], "P");
}

#[test]
fn a_main_line_is_legal_and_ends_with_the_winner() {
    let start = "x...|....|...o";
    let answer = json(&format!("solve '{start}' -p left"));
    let moves: Vec<String> = answer["left"]["line"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| spaced(&step["move"]))
        .collect();
    let analysis =
        &piped("analyse - --json --time 60s", format!("start: {start}\n{}", moves.join("\n")))
            .lines()[0];
    assert_eq!(
        (&analysis["winner"], spaced(&answer["left"]["move"])),
        (&json!("left"), moves[0].clone())
    );
}

#[test]
fn at_a_limit_the_answer_is_unknown() {
    for position in
        ["positions/StartBoard.txt", "'.o..o.|o....o|......|......|x....x|.x..x.' --nodes 20000"]
    {
        let run = run(&format!("solve {position} --json"));
        let answer = &run.lines()[0];
        assert!(
            run.status == 3 && answer["left"]["wins"].is_null() && answer["outcome"].is_null(),
            "{answer}"
        );
    }
}

#[test]
fn the_clock_is_read_before_a_large_position_is_expanded() {
    let position: Position = ".o..o.|o....o|......|......|x....x|.x..x.".parse().unwrap();
    let budget = Budget::default().with_time(std::time::Duration::ZERO);
    assert_eq!(Solver::new().solve(&position, Player::Left, &budget), Err(upstar::Limit::Time));
    assert_eq!(Evaluator::new().value(&position, &budget), Err(upstar::Limit::Time));
    assert_eq!(budget.steps(), 0);
}

#[test]
fn optimal_does_not_wait_for_the_value_of_a_crowded_region() {
    let position = "#o..|ox#.|...o|x.ox|..x#".parse::<Position>().unwrap();
    let budget = budget();
    let verdict = Solver::new().optimal(&position, Player::Left, &budget).unwrap();
    let after = plain::Amazons::new(&verdict.option.unwrap().to_string());
    assert!(verdict.wins && !plain::wins(&after, Player::Right, &mut HashMap::new()));
    assert!(budget.steps() < 500_000, "{}", budget.steps());
}

#[test]
fn a_proof_goes_on_when_its_tables_are_full() {
    let opening: Position = ".oo.|o..o|....|x..x|.xx.".parse().unwrap();
    for threads in [1, 2] {
        let budget = Budget::default().with_memory(threads * (8 << 20)).with_threads(threads);
        assert_eq!(Solver::new().solve(&opening, Player::Left, &budget).map(|v| v.wins), Ok(false));
        assert_eq!(budget.helper_steps() > 0, threads > 1);
    }
}

/// Other threads start only once a search has proved long. So boards are drawn until enough have.
#[test]
fn the_threaded_solver_agrees_with_negamax_on_larger_boards() {
    let mut rng = rng(75);
    let mut winners = [0, 0];
    for i in 0..400 {
        let inline = random_board(
            &mut rng,
            4,
            4 + i % 2,
            &(["xxoo", "xxxooo"][i % 2].to_owned() + &".".repeat(11 - i % 2)),
        );
        let position = inline.parse::<Position>().unwrap();
        let player = Player::BOTH[i / 2 % 2];
        let threads = budget().with_threads(3).with_memory(32 << 20);
        let verdict = Solver::new().solve(&position, player, &threads).unwrap();
        if threads.helper_steps() == 0 || winners[usize::from(verdict.wins)] == 2 {
            continue;
        }
        let memo = &mut HashMap::new();
        match verdict.option {
            Some(after) => {
                assert!(verdict.wins && position.options(player).contains(&after), "{inline}");
                assert!(!plain::wins_quickly(&after.to_string(), !player, memo), "{inline}");
            }
            None => {
                assert!(!verdict.wins && !plain::wins_quickly(&inline, player, memo), "{inline}")
            }
        }
        winners[usize::from(verdict.wins)] += 1;
        if winners == [2, 2] {
            return;
        }
    }
    panic!("other threads worked on too few boards: {winners:?}");
}

/// A change that is not meant to alter the search must leave these as they are.
#[test]
fn node_counts_show_when_a_search_changes() {
    let nodes =
        |line: &str| json(&format!("solve {line} --player left --threads 1"))["nodes"].clone();
    assert_eq!(nodes("'.o.o.|o...o|x...x|.x.x.'"), 2_108);
    assert_eq!(nodes("--ruleset domineering 7x7"), 4_576);
    assert_eq!(nodes("--ruleset clobber 2x12"), 484_072);
    assert_eq!(nodes("x.o"), 6);
}
