use serde_json::json;
use upstar::api::Calculator;

use crate::support::*;

#[test]
fn reference_expressions() {
    let rows = table("expressions.tsv");
    for (row, answer) in rows.iter().zip(batch("calc", &rows, 0)) {
        assert_eq!(v(answer["value"].as_str().unwrap()), v(&row[1]), "{}", row[0]);
    }
}

#[test]
fn the_language() {
    let cases = [
        ("g = {3||2|1}", json!("{3||2|1}")),
        ("h := 2 * g - g; h == g", json!(true)),
        ("g.Temperature + LeftStop(g)", json!("15/4")),
        ("{g.Mean + 1|-g}", json!("{13/4|||-1|-2||-3}")),
        ("3*2 - 3 * 2", json!("-3*2")),
        ("1+-2", json!("{3|-1}")),
        ("-1^ + 1", json!("^")),
        ("-(1^)", json!("-1v")),
        ("<2|-2> <> 0 and v < 0 and not vv >= v", json!(true)),
        ("outcome(*) == N", json!(true)),
        ("false and atomic_weight(1) == 1", json!(false)),
        ("(1 + 2) / 4", json!("3/4")),
        ("amazons(\"x.|.#|.o\") + *2", json!("+-(2*2)")),
        ("game.grid.Amazons(\"x..|..o\").CanonicalForm == amazons('x..|..o')", json!(true)),
        ("game.grid.Domineering(Grid.Empty(2, 2))", json!("+-1")),
        ("game.strip.ToadsAndFrogs(\"t.f\") + nim(1, 2)", json!("*2")),
        ("{2147483647|0}+1 // at once", json!("{2147483648|1}")),
        ("is_switch(+-1) && IsAllSmall(^*) && !is_all_small(Tiny(1)) && *3.IsNimber", json!(true)),
        ("left_options(^*)", json!(["0", "*"])),
        ("follower_count(1000000000000*)", json!("1000000000002")),
        ("^.PowTo(2) - ^.Pow(2)", json!("^")),
        ("conway_product(*2, *3)", json!("*")),
        ("*2 ConwayProduct *2 + * == * and 1 : -1 + 1 == 3/2 and *:1 == ^*", json!(true)),
        ("subordinate(3/8, 1) == -3/2 and (^[3]*).Subordinate(*) == 3", json!(true)),
        ("^.PowTo(5).Subordinate('{*|*}')", json!("5")),
        ("^.PowTo(5).Subordinate({*|*})", json!("^[5]")),
        ("subordinate(nim(1, 1) : 3, nim(1, 1))", json!("3")),
        ("subordinate('{-2|2}' : 1, '{-2|2}')", json!("1")),
        ("subordinate(upon, '{*|*}')", json!("on")),
        ("subordinate(backsliding_toads_and_frogs('TT.FF'), 0)", json!("*")),
        ("^.PowTo(1/2) == ^ : -1 and ^.Pow(3/2) == {0 | * - (^ : -1)}", json!(true)),
        ("floor(-5/4) + (5/4).Ceiling + abs(-3) + sign(-9)", json!("2")),
        ("numerator(6/8) Max denominator(6/8) Min 9", json!("4")),
        ("nim_sum(5, 6) NimProduct 2", json!("1")),
        ("-7 % 3 + div(-7, 3) + div(7, -2)", json!("-5")),
        ("*(2 + 4) + *(1)", json!("*7")),
        ("stop({2|1}, Player.Right)", json!("1")),
        ("'{-2|2}' : 1", json!("1")),
        ("'{{*|*}|2}' : -1 == 1/2", json!(true)),
        ("left_options('{0,-1|}')", json!(["0", "-1"])),
        ("conjunctive_sum(*3, *9) == *3 and conjunctive_sum(4, 2) == 2", json!(true)),
        ("ordinal_product(*3, *4) == *12 and ordinal_product(2, 1/2) == 5/4", json!(true)),
        ("game.heap.Nim(5).NimValue", json!("5")),
        ("game.graph.Col(\"L-R\")", json!("0")),
        ("game.graph.Col(\"L-.\") == col('c:L c-a a-b')", json!(true)),
        ("game.graph.Snort(\":A---:A;R\") == snort('a-b-c-a') - 1", json!(true)),
        ("game.graph.Snort(\"-(-;-(-;-))\") == snort('a-b-c b-d-e d-f')", json!(true)),
        ("game.graph.Hackenbush(\"lrr\")", json!("1/4")),
        ("game.graph.ChildishHackenbush(\"lrr\") == childish_hackenbush('BRR')", json!(true)),
        ("game.graph.ArcKayles(\"---\") == arc_kayles('P4')", json!(true)),
        ("game.graph.Hackenbush(\"(e:{top};ee:{top};r)\")", json!("-1*")),
    ];
    let rows: Vec<Vec<String>> = cases.iter().map(|case| vec![case.0.into()]).collect();
    for ((line, expected), answer) in cases.iter().zip(batch("calc", &rows, 0)) {
        assert_eq!(&answer["value"], expected, "{line}");
    }
    assert_eq!(json("calc -1/2")["value"], "-1/2");
    assert_eq!(piped("calc", "g = *\n\ng + g\ng + ^").out, "0\n↑*\n");
}

#[test]
fn nimbers_multiply_by_the_mex_rule() {
    let mut table = [[0_usize; 20]; 20];
    let mut rows = Vec::new();
    for (a, b) in (0..20).flat_map(|a| (0..20).map(move |b| (a, b))) {
        let pairs = (0..a).flat_map(|i| (0..b).map(move |j| (i, j)));
        let taken: Vec<usize> =
            pairs.map(|(i, j)| table[i][b] ^ table[a][j] ^ table[i][j]).collect();
        table[a][b] = (0..).find(|n| !taken.contains(n)).unwrap();
        rows.push(vec![format!("conway_product(*{a}, *{b}) == *{}", table[a][b])]);
    }
    rows.push(vec!["conway_product(*65536, *65536) == *98304".into()]);
    for (row, answer) in rows.iter().zip(batch("calc", &rows, 0)) {
        assert_eq!(answer["value"], true, "{row:?}");
    }
}

#[test]
fn errors_point_at_their_column() {
    for (line, status, message) in [
        ("{1|0} junk", 2, "column 7"),
        ("1 + (2", 2, "column 5: this `(` is never closed"),
        ("2 + cool(1)", 2, "column 5: this takes 2"),
        ("nothing(1)", 2, "not a function"),
        ("1 + x", 2, "column 5: `x` is not defined"),
        ("v = 1", 2, "cannot be a variable"),
        ("(1)*2", 2, "needs spaces"),
        ("1/3", 2, "not a short game"),
        ("amazons(\"x..|.o\")", 2, "cells"),
        ("subordinate(*, 1)", 2, "no game was found"),
        ("^.PowTo(-1)", 2, "too low"),
        ("game.graph.Snort(\"-(-\")", 2, "expected `;`"),
        ("game.graph.Col(\"L:A-R:A\")", 2, "two colours"),
        ("on.Temperature", 2, "expected a short game, but this is a loopy game"),
        ("omega", 2, "transfinite games are not supported"),
        ("(* + *2).MisereCanonicalForm", 2, "a value of normal play has no misère form"),
        ("quotient(kayles(5))", 2, "use misere_quotient(position)"),
        ("followers(1000000000000)", 3, "memory"),
        ("9223372036854775807 * 2", 3, "limit on numbers"),
        (&"(".repeat(100_000), 3, "limit on depth"),
        (&"-".repeat(100_000), 3, "limit on depth"),
    ] {
        let run = piped("calc -", line);
        assert!(run.status == status && run.err.contains(message), "{message}: {}", run.err);
    }
    assert_eq!(run("calc *30 --notation expanded --json").status, 3);
}

#[test]
fn mistakes_are_marked_where_they_are_and_explained() {
    for (line, start) in [
        ("1 + amazons('x.|.q|.o')", "column 18: `q` is not a cell"),
        ("amazons( “x.|.q”)", "column 15: `q`"),
        ("'x.|.q'.Amazons", "column 6: `q`"),
        ("amazons('x.\n.q')", "line 2, column 2: `q`"),
        ("kayles('3 x')", "column 11: `x`"),
        ("game.graph.Snort('-(-')", "column 22: expected `;`"),
        ("cool({4|0, 1)", "column 6: this `{` is never closed"),
        ("{{1|2|3}", "column 1: this `{` is never closed"),
        ("mean(1|2})", "column 9: this `}` has no `{`"),
        ("amazons('x.) + 1", "column 9: this `'` is never closed"),
        ("'(' + nothing", "column 7: `nothing` is not defined"),
        ("temprature(1)", "column 1: `temprature` is not a function; did you mean `temperature`?"),
        ("1.Maen", "column 3: `Maen` is not a function; did you mean `mean`?"),
        ("undr", "column 1: `undr` is not defined; did you mean `under`?"),
    ] {
        let error = Calculator::new().evaluate(line, &budget()).unwrap_err().to_string();
        assert!(error.starts_with(start), "{line}: {error}");
    }
}

#[test]
fn a_variable_that_hides_a_name_works_and_warns() {
    for (name, count) in [("over", 1), ("Up", 1), ("P", 1), ("pass", 1), ("g", 0), ("mean", 0)] {
        let mut calculator = Calculator::new();
        for line in [format!("{name} = 3; {name} == 3"), format!("{name} + {name} == 6")] {
            let result = calculator.evaluate(&line, &budget()).unwrap();
            assert_eq!(result.object, upstar::api::Object::Truth(true), "{line}");
            assert_eq!(result.notes.len(), count, "{line}");
        }
    }
}

#[test]
fn help_is_found_by_name_by_everyday_words_and_despite_a_typo() {
    for (query, name) in [
        ("on", "on"),
        ("dud", "dud"),
        ("LeftStop", "left_stop"),
        ("who wins?", "outcome"),
        ("simplify", "canonical_form"),
        ("cooling", "cool"),
        ("xor", "nim_sum"),
        ("temprature", "temperature"),
    ] {
        assert_eq!(Calculator::find_help(query)[0].names[0], name, "{query}");
    }
    assert!(Calculator::find_help("zzzz").is_empty());
    assert_eq!(Calculator::find_help("").len(), Calculator::help().len());
}

#[test]
fn every_function_has_one_row_of_help_whose_example_holds() {
    let rows = Calculator::help();
    let mut functions = Calculator::functions();
    let calls = rows.iter().filter(|row| row.topic != "Named games");
    let mut named: Vec<&str> = calls.flat_map(|row| row.names.clone()).collect();
    named.sort_unstable();
    functions.sort_unstable();
    assert_eq!(named, functions, "src/research/calc/help.tsv has a row for each function");
    let examples: Vec<&str> = rows.iter().map(|row| row.example).collect();
    let printed = piped("calc --notation ascii --threads 1", examples.join("\n"));
    assert_eq!(printed.out.lines().count(), rows.len(), "{}", printed.err);
    for (row, result) in rows.iter().zip(printed.out.lines()) {
        let bracket = if row.topic == "Named games" { "" } else { "(" };
        let is_used = |name: &&str| row.example.contains(&format!("{name}{bracket}"));
        assert!(row.names.iter().any(is_used), "{row:?}");
        assert_eq!(result, row.result, "{}", row.example);
    }
}

/// With `UPSTAR_WRITE_DOCS=1` this writes the page's tables anew.
#[test]
fn the_page_of_functions_is_that_of_the_table() {
    let path = "docs/functions.md";
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let mut expected = page.split("\n## ").next().unwrap().to_owned();
    let mut topic = "";
    // The page leaves out the rulesets, so that adding a game does not change it.
    let is_ruleset = |name: &str| name.parse::<upstar::api::Builtin>().is_ok();
    for row in Calculator::help().into_iter().filter(|row| !is_ruleset(row.names[0])) {
        if std::mem::replace(&mut topic, row.topic) != row.topic {
            expected += &format!("\n## {topic}\n\n| function | gives | example | result |\n");
            expected += "|---|---|---|---|\n";
        }
        let meaning = row.meaning.replace('*', "\\*");
        let cells = [
            format!("`{}`", row.call),
            meaning,
            format!("`{}`", row.example),
            format!("`{}`", row.result),
        ];
        expected += &format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
    }
    if std::env::var_os("UPSTAR_WRITE_DOCS").is_some() {
        std::fs::write(path, expected).unwrap();
    } else {
        assert!(page == expected, "{path} is out of date: run this test with UPSTAR_WRITE_DOCS=1");
    }
}

#[test]
fn notation_is_explained_only_where_it_appears() {
    for (line, start) in [
        ("over + under", Some("S & T")),
        ("on + off", Some("dud")),
        ("genus(dawsons_kayles(10))", Some("A genus")),
        ("*[2] + *[2]", Some("*[")),
        ("over", None),
        ("1^3", None),
        ("outcome(^)", None),
    ] {
        let said = Calculator::new().evaluate(line, &budget()).unwrap().object.explanations();
        assert_eq!(said.len(), start.iter().len(), "{line}");
        assert!(said.iter().zip(start).all(|(text, start)| text.starts_with(start)), "{line}");
    }
}
