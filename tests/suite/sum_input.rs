//! How the commands read sums, signs and multiples.

use std::fs;

use crate::support::*;

fn value(arguments: &str) -> upstar::Value {
    v(json(&format!("value {arguments}"))["value"].as_str().unwrap())
}

#[test]
fn a_game_may_start_with_a_sign() {
    for command in [
        "value",
        "solve",
        "split",
        "moves -p left",
        "compare 0",
        "explain",
        "explain --position",
        "calc",
        "tree",
        "thermograph",
        "solve x.o --plus",
        "play --left auto --right auto",
    ] {
        for game in ["'-1 + *'", r#"'-nim("3")'"#, "-1", "-v", "'-pow(^, 2)'", "+3"] {
            let run = run(&format!("{command} {game} --time 20s"));
            assert_eq!(run.status, 0, "{command} {game}: {}", run.err);
        }
    }
    assert_eq!(value("'-1 + *'"), v("-1*"));
    assert_eq!(value("-1/2"), v("-1/2"));
    assert_eq!(run("compare -1 --json -- -2").lines()[0]["relation"], ">");
    assert_eq!(json("solve -pleft '-1 + *'")["left"]["wins"], false);
}

#[test]
fn a_mistyped_option_is_a_usage_error() {
    for command in ["value", "value x.o", "solve '-1 + *'", "compare 0", "explain", "calc", "tree"]
    {
        for option in ["--jsn", "-json", "-z", "--tme=5s"] {
            let run = run(&format!("{command} {option}"));
            assert!(
                run.status == 2 && run.err.contains("Usage"),
                "{command} {option}: {}",
                run.err
            );
        }
    }
    assert!(run("value --ruleset hackenbush LR -v").err.contains("Usage"));
}

#[test]
fn a_term_with_one_reading_is_accepted() {
    for (ruleset, text, expected) in [
        ("hackenbush", "LR + LR - 1", "0"),
        ("hackenbush", "-1 + LR", "-1/2"),
        ("hackenbush", "1 + *", "1*"),
        ("domineering", "+(1 + *)", "1*"),
        ("domineering", "2 * {2|0}", "2"),
        ("nim", "3 4 + +1", "1*7"),
        ("nim", "+3", "3"),
        ("nim", "+(3 - 1)", "2"),
        ("nim", "1/2 + *", "1/2*"),
        ("snort", "+3", "3"),
    ] {
        assert_eq!(value(&format!("--ruleset {ruleset} '{text}'")), v(expected), "{text}");
        let compare = format!("compare --ruleset {ruleset} '{text}' '+({expected})'");
        assert_eq!(json(&compare)["relation"], "=", "{text}");
    }
    assert_eq!(value("--ruleset nim '3 + 1'"), v("*2"));
}

#[test]
fn a_refusal_shows_what_to_type_for_each_reading() {
    for (ruleset, text, meanings) in [
        ("nim", "3 - 1", ["2", "*2"]),
        ("nim", "3-1", ["2", "*2"]),
        ("nim", "1 + *", ["1*", "0"]),
        ("nim", r#"2 - nim("2")"#, ["2*2", "0"]),
        ("nim", r#"2-nim("2")"#, ["2*2", "0"]),
        ("nim", "nim(2)+2", ["2*2", "0"]),
        ("nim", "nim(2) - (1 + *)", ["-1*3", "*2"]),
        ("nim", "3 4 - 1", ["-1*7", "*6"]),
        ("octal", "3 - 1; 0.77", ["3*", "*2"]),
        ("snort", "a-b - 1", ["{0|-2}", "{1*|-1*}"]),
        ("snort", "1-2 + *", ["-1*", "{1*|-1*}"]),
    ] {
        for command in ["value", "compare '*'"] {
            let refusal = run(&format!("{command} --ruleset {ruleset} '{text}'"));
            assert!(refusal.status == 2 && refusal.err.contains("ambiguous"), "{text}");
            let advice: Vec<&str> = refusal.err.split("write `").skip(1).collect();
            assert_eq!(advice.len(), 2, "{}", refusal.err);
            for (advice, meaning) in advice.iter().zip(meanings) {
                let typed = advice.split('`').next().unwrap();
                assert_eq!(value(&format!("--ruleset {ruleset} '{typed}'")), v(meaning), "{typed}");
            }
        }
    }
}

#[test]
fn a_multiple_is_a_sum_of_copies() {
    for (text, parts) in [
        ("2 * {1|-1}", 2),
        ("{2|-1} * 3", 3),
        ("-2 * ({2|-1} + nim(1))", 4),
        ("(1 + 1) * 2 * {2|0} - *", 5),
        ("1000 * {2|0}", 1000),
        ("1001 * {2|0}", 1),
        ("2 * 3", 1),
    ] {
        let split = json(&format!("split '{text}'"));
        assert_eq!(split["regions"].as_array().unwrap().len(), parts, "{text}");
        assert_eq!(split["value"], json(&format!("calc '{text}'"))["value"], "{text}");
    }
    assert_eq!(json("moves '2 * {1|-1}' -p left")["moves"][1]["summand"], 1);
    assert_eq!(run("explain '2 * {0,*|1}' --expand P2").status, 0);
}

#[test]
fn each_amazons_part_has_estimates() {
    let board = "x.x..|.....|.....|x....|....o";
    for (sign, direction) in [('+', 1.0), ('-', -1.0)] {
        let run = run(&format!("split '{board} {sign} {board}' --nodes 20000 --threads 1 --json"));
        let regions = &run.lines()[0]["regions"];
        let mean = |i: usize| {
            let stops = regions[i]["estimate"].as_array().unwrap();
            stops.iter().map(|stop| stop.as_f64().unwrap()).sum::<f64>() / 2.0
        };
        assert!(mean(0) > 0.0 && mean(1) * direction > 0.0, "{regions}");
    }
}

#[test]
fn released_checkpoints_of_sums_still_open() {
    let folder = tempfile::tempdir().unwrap();
    for (name, game) in [
        ("values", "'{1|-1} + {1|-1}'"),
        ("games", r#"'nim("3 4") + domineering("...|...")'"#),
        ("boards", "'x..|..o + x.|.o'"),
        ("multiple", "'3 * {1|-1}'"),
        ("heaps", "'nim(3) + kayles(4)'"),
        ("plus", "--ruleset domineering 5x5 --plus '1/2 + *' --plus 'nim(1) + nim(2)'"),
        ("difference", "x.o --plus 'nim(3) - nim(1)'"),
        ("loopy", "'over + 1'"),
        ("quoted", r#""'{0,*|1}'""#),
        ("ordinal", r#"'nim(2) : domineering("..|..")'"#),
        ("negative", r#"x.o --plus '-domineering("2x3")'"#),
    ] {
        let file = folder.path().join(name);
        fs::copy(format!("tests/data/released/sums/{name}.checkpoint"), &file).unwrap();
        let expected = json(&format!("solve {game}"));
        // The second run opens the file as the first one left it.
        for _ in 0..2 {
            let resumed = json(&format!("solve {game} --checkpoint {file:?}"));
            assert_eq!(resumed["outcome"], expected["outcome"], "{name}");
        }
        let other = run(&format!("solve '{{9|8}} + *5' --checkpoint {file:?}"));
        assert!(other.status == 2 && other.err.contains("another job"), "{name}");
    }
}

/// The texts that a refusal tells the user to write.
fn advice(command: &str) -> Vec<String> {
    let refusal = run(command);
    assert_eq!(refusal.status, 2, "{command}: {}", refusal.out);
    let texts = refusal.err.split("write `").skip(1);
    texts.map(|text| text.split('`').next().unwrap().to_owned()).collect()
}

#[test]
fn a_minus_is_not_silently_an_empty_square() {
    for ruleset in ["clobber", "games/clobber.rules"] {
        let value = |text: &str| value(&format!("--ruleset {ruleset} '{text}'"));
        for (text, meanings) in [
            ("-xxo + xxo", ["0", "^^"]),
            ("xxo + -xxo", ["0", "^^"]),
            ("xxo-xxo", ["0", "^^"]),
            ("-xxo", ["v", "^"]),
            ("-xxo--", ["v", "^"]),
            ("-xxo + 1", ["v", "^"]),
        ] {
            for command in ["value", "solve", "compare 0"] {
                let advice = advice(&format!("{command} --ruleset {ruleset} -- '{text}'"));
                let values: Vec<_> = advice.iter().map(|text| value(text)).collect();
                assert_eq!(values, meanings.map(v), "{text}");
            }
        }
        assert_eq!(value("xxo-|----"), v("^"));
        for board in ["-xxo", "-xxo\n", "-xxo\n----\n"] {
            let run = piped(&format!("value --ruleset {ruleset} - --json"), board);
            assert_eq!(v(run.lines()[0]["value"].as_str().unwrap()), v("^"));
        }
    }
}

#[test]
fn a_value_without_braces_is_not_silently_a_board() {
    assert_eq!(advice("solve '2|0'"), ["{2|0}", "o|."]);
    assert_eq!(advice("value '3|1'")[0], "{3|1}");
    assert_eq!(advice("value '3|1 + 1'")[0], "{3|1}");
    assert_eq!(advice("value '10|20 + 1'"), ["{10|20}", "x.|o."]);
    for board in ["10|20", "1,0|2,0", "1 0|2 0"] {
        assert_eq!(value(&format!("'{board}'")), value("'x.|o.'"));
    }
}

#[test]
fn positions_take_signs_parentheses_and_multiples() {
    for (ruleset, text, expected) in [
        ("domineering", "-2x1", "-1"),
        ("domineering", "-1x2", "1"),
        ("domineering", "2 * 2x1", "2"),
        ("domineering", "2x1 * -3", "-3"),
        ("domineering", "-2x1 + 2x2", "{0|-2}"),
        ("domineering", "2x2 - (2x1 + 2x1)", "{-1|-3}"),
        ("clobber", "-(xxo)", "v"),
        ("snort", "(P4 0:L) - 1", "{1|-2}"),
    ] {
        assert_eq!(value(&format!("--ruleset {ruleset} '{text}'")), v(expected), "{text}");
    }
    let graphs = advice("value --ruleset snort 'P3 - P4 0:L'");
    assert_eq!(graphs, [r#"snort("P3") - snort("P4 0:L")"#]);
    assert_eq!(advice("value --ruleset domineering 2x1-2x2"), ["(2x1) - (2x2)"]);
    for text in ["'2 * 3'", "'1000 * (1000 * 2x1)'", "'-1,0|0,0'"] {
        assert_eq!(run(&format!("value --ruleset domineering {text}")).status, 2, "{text}");
    }
}

#[test]
fn a_refusal_names_what_to_change() {
    let impartial = run("solve --ruleset domineering '2x1 + 1' --impartial").err;
    assert!(impartial.contains("--impartial") && !impartial.contains("--plus"), "{impartial}");
    assert_eq!(advice("explain '^ || *'"), ["G <> H"]);
    let folder = tempfile::tempdir().unwrap();
    let solve =
        format!("solve --ruleset domineering 2x2 --checkpoint {:?}", folder.path().join("c"));
    json(&solve);
    for option in ["--misere", "--impartial"] {
        let refusal = run(&format!("{solve} {option}")).err;
        assert!(refusal.contains(&format!("without {option}")), "{refusal}");
    }
}

#[test]
fn a_comparison_keeps_to_one_notation() {
    let report = run("compare '{3||2|1}' '^' --notation latex").out;
    assert!(report.is_ascii() && report.contains("H        {\\uparrow}"), "{report}");
}
