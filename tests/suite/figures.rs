//! Game trees, marked boards, LaTeX tables, and formulas in n.

use std::ops::ControlFlow;

use rand::Rng as _;
use serde_json::json;
use upstar::api::Engine;
use upstar::api::sequences::{FamilyRequest, Formula};
use upstar::api::values::GameGraph;
use upstar::render::{self, Medium};
use upstar::{Notation, Player, Value};

use crate::support::*;

const BLUE: &str = "#0072b2";
const RED: &str = "#d55e00";

/// The first and last points of each line of one colour in an SVG picture.
fn lines(svg: &str, colour: &str) -> Vec<[[f64; 2]; 2]> {
    let ends = |line: &str| {
        let points = line.split('"').nth(1).unwrap().split([' ', ',']);
        let numbers: Vec<f64> = points.map(|number| number.parse().unwrap()).collect();
        let points = numbers.as_chunks::<2>().0;
        [points[0], points[points.len() - 1]]
    };
    svg.lines()
        .filter(|line| line.starts_with("<polyline") && line.contains(colour))
        .map(ends)
        .collect()
}

/// The number of moves of `player` in the whole tree of `g`.
fn edges(g: &Value, player: Player) -> usize {
    let options = Player::BOTH.into_iter().flat_map(|p| g.options(p));
    g.options(player).count() + options.map(|option| edges(&option, player)).sum::<usize>()
}

#[test]
fn each_move_of_a_tree_slants_to_its_player_and_no_two_cross() {
    let mut rng = rng(1);
    for _ in 0..200 {
        let g = random_value(&mut rng);
        let svg = render::tree(&GameGraph::of_value(&g, Notation::Unicode).unwrap(), Medium::Svg)
            .unwrap();
        let [left, right] = [BLUE, RED].map(|colour| lines(&svg, colour));
        assert!(left.iter().all(|[from, to]| to[0] < from[0] && to[1] > from[1]), "{g}");
        assert!(right.iter().all(|[from, to]| to[0] > from[0] && to[1] > from[1]), "{g}");
        let counts = Player::BOTH.map(|player| edges(&g, player));
        if counts[0] + counts[1] < 100 {
            assert_eq!([left.len(), right.len()], counts, "{g}");
        } else {
            assert!([left.len(), right.len()] == counts || svg.contains(">…<"), "{g}");
        }
        let all = [left, right].concat();
        for [a, b] in &all {
            let crosses = |[c, d]: &[[f64; 2]; 2]| b[1] == d[1] && a[0] < c[0] && b[0] >= d[0];
            assert!(!all.iter().any(crosses), "{g}");
        }
    }
}

#[test]
fn a_game_in_quotes_keeps_its_text_and_its_options() {
    let dot = run(r#"tree "'{^,*|^,*}'""#).out;
    let labels: Vec<&str> = dot
        .lines()
        .filter(|line| line.contains("shape"))
        .map(|line| line.split('"').nth(1).unwrap())
        .collect();
    assert_eq!(labels, [r"'{↑,*|↑,*}'\l= {↑|*,↑}\l", r"↑\l", r"*\l", r"0\l"]);
    let dot = run(r#"tree -- "-'{{1|0}|}'""#).out;
    assert!(dot.contains(r"-('{{1|0}|}')\l") && dot.contains(r"-(1)\l"), "{dot}");
    let tikz = run(r#"tree "'{^,*|^,*}'" --format tikz"#).out;
    assert!(tikz.is_ascii() && tikz.contains(r"\ensuremath{\uparrow},*|"), "{tikz}");
    assert!(run("tree --ruleset digraph-placement 'a_1>b' --format svg").out.contains("a_1&gt;b"));
    assert!(
        run("tree --ruleset digraph-placement 'a_1>b' --format tikz")
            .out
            .contains(r"a\symbol{95}1>b")
    );
}

#[test]
fn a_tree_can_be_cut_off_and_its_format_follows_its_file() {
    let svg = run("tree 20000 --depth 2 --format svg").out;
    assert!(lines(&svg, BLUE).len() == 2 && svg.contains(">19998<") && svg.contains(">…<"));
    for too_large in ["5000", "1000", "--ruleset domineering 3x4"] {
        let run = run(&format!("tree {too_large} --format svg"));
        assert!(run.status == 3 && run.err.contains("limit on pictures"), "{}", run.err);
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("t.svg", "<svg"), ("t.tex", "% Needs"), ("t.dot", "digraph")] {
        let file = folder.path().join(name);
        let command = format!("tree x.o -o {}", file.display());
        assert_eq!([run(&command).status, run(&command).status], [0, 0]);
        assert!(std::fs::read_to_string(&file).unwrap().starts_with(start));
        std::fs::write(&file, "my paper").unwrap();
        assert_eq!(run(&command).status, 2);
    }
    assert!(run("tree x.o -o t.svg --format dot").err.contains("does not agree"));
}

#[test]
fn moves_are_drawn_between_their_squares() {
    // A square is 20 points wide, the margin is 2, and an arrow's line stops 6 before its tip.
    let amazons = run("draw 'x..|..o' --move a2-c2/b1").out;
    assert_eq!(lines(&amazons, BLUE).len(), 2);
    assert_eq!(lines(&amazons, BLUE)[0], [[12.0, 12.0], [46.0, 12.0]]);
    assert_eq!(run("draw 'x..|..o' --move '0 0 0 2 1 1'").out, amazons);
    let clobber = run("draw --ruleset clobber xo --move '0 1 0 0'").out;
    assert_eq!(lines(&clobber, RED), [[[32.0, 12.0], [18.0, 12.0]]]);
    let domino = run("draw --ruleset domineering 2x2 --move '0 0 1 0'").out;
    assert!(domino.contains("4.40,4.40 19.60,4.40 19.60,39.60"), "{domino}");
    assert!(run("draw 'x#.|..o' --move a2-c2/b1").err.contains("not a legal move"));
    assert!(run("draw --ruleset snort a-b --coordinates").err.contains("on a grid"));
}

#[test]
fn coordinates_are_those_of_moves() {
    let labels = |line: &str| {
        let svg = run(line).out;
        let texts = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next());
        texts.collect::<String>()
    };
    assert_eq!(labels("draw 'x..|..o' --coordinates"), "21abc");
    assert_eq!(labels("draw --ruleset cram 2x3 --coordinates"), "01012");
}

#[test]
fn a_survey_becomes_a_latex_table() {
    let table = run("survey --size 3x2 --where 'g == +-2' --smallest --format latex").out;
    assert!(table.contains(r"\texttt{xo|.\#|..} & $\pm 2$ & N & $2$ & $0$ \\"), "{table}");
    let long = run("survey --size 2x3 --format latex").out;
    assert_eq!(long.matches("\\texttt").count(), run("survey --size 2x3").lines().len());
    assert!(long.ends_with("\\end{longtable}\n"));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table.tex");
    let command = format!("survey --size 2x3 -o {}", file.display());
    assert_eq!([run(&command).status, run(&command).status], [0, 0]);
    assert!(run(&format!("{command} --resume")).err.contains("cannot be resumed"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), long);
    std::fs::write(&file, "my paper").unwrap();
    assert_eq!(run(&command).status, 2);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "my paper");
}

fn formula_of(last: i64, mut term: impl FnMut(i64) -> String) -> Option<Formula> {
    let request = FamilyRequest::of_list(1, (1..=last).map(|n| v(&term(n)).into()).collect());
    let report = Engine::new().family(&request, &budget(), |_| ControlFlow::Continue(()));
    report.unwrap().rows.remove(0).formula
}

#[test]
fn formulas_are_recognised() {
    let check = |cases: &[&str], term: fn(i64) -> String| {
        let formula = formula_of(20, term).unwrap();
        assert_eq!(formula.cases, cases);
        assert_eq!(formula.start, 1, "{cases:?}");
    };
    check(&["±n"], |n| format!("+-{n}"));
    check(&["1/2^n"], |n| format!("1/{}", 1 << n));
    check(&["Tiny(n)"], |n| format!("Tiny({n})"));
    check(&["Miny(1/2^(n + 1))"], |n| format!("Miny(1/{})", 2 << n));
    check(&["3·2^n"], |n| (3 << n).to_string());
    check(&["2/3 + 1/(3·2^(2n))"], |n| {
        format!("{}/{}", ((2i64 << (2 * n)) + 1) / 3, 1i64 << (2 * n))
    });
    check(&["(n^2 + n)/2"], |n| (n * (n + 1) / 2).to_string());
    check(&["{n | {0 | 1 - 2n}}"], |n| format!("{{{n}|{{0|{}}}}}", 1 - 2 * n));
    check(&["1 + n·↓ + *"], |n| format!("1 + v{n} + *"));
    check(&["*(2n)"], |n| format!("*{}", 2 * n));
    check(&["±(n/2)", "*"], |n| if n % 2 == 0 { format!("+-{}", n / 2) } else { "*".into() });
    check(&["1/2^(n/2)", "1/2^((n - 1)/2)"], |n| format!("1/{}", 1 << (n / 2)));

    let report = json("sequence --ruleset toppling-dominoes 'x o^n x' --to 9");
    let expected = json!({"cases": ["Tiny(n - 2)"], "start": 2, "terms": 8, "proved": false});
    assert_eq!(report["formula"], expected);
}

#[test]
fn coincidences_are_not_formulas() {
    assert_eq!(formula_of(4, |n| format!("+-{n}")), None);
    assert_eq!(formula_of(5, |n| format!("1/{}", 1 << n)), None);
    assert_eq!(formula_of(20, |n| format!("+-{}", n.min(19))), None);
    assert_eq!(formula_of(20, |n| format!("+-{}", n.max(13))), None);
    assert_eq!(formula_of(20, |n| format!("*{}", n % 3)), None);
    // Arithmetic on these terms overflows 128 bits.
    assert_eq!(
        formula_of(9, |n| format!("{} + 1/{}", (1i64 << 62) / n, 1i64 << (60 - n * n % 7))),
        None
    );
    let mut rng = rng(2);
    for last in 5..200 {
        assert_eq!(formula_of(5 + last % 30, |_| format!("+-{}", rng.random_range(0..4))), None);
    }
}
