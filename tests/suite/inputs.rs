//! Input in the forms that people write is read as meant, or refused.

use upstar::api::Builtin;
use upstar::api::games::Record;

use crate::support::*;

#[test]
fn every_reference_input_is_read_as_meant() {
    for row in table("inputs.tsv") {
        let [what, input, ruleset, want, or] = &row[..] else { panic!("{row:?}") };
        let file = format!("tests/data/inputs/{input}");
        let input = if std::path::Path::new(&file).exists() { &file } else { input };
        let ruleset = if ruleset.is_empty() { "amazons" } else { ruleset };
        let run = run(&match what.as_str() {
            "batch" => format!("value --batch {input} --json"),
            "board" => format!("moves '{input}' --ruleset {ruleset} -p left --json"),
            "expression" => format!("calc '{input}' --notation expanded"),
            _ => format!("analyse {input} --json --time 1ms"),
        });
        let has_note = run.err.contains("note: ");
        if run.status != 0 || want.is_empty() {
            assert!(run.status == 2 && !or.is_empty(), "{input}: {}", run.err);
            continue;
        }
        let text = std::fs::read_to_string(input).unwrap_or(input.clone());
        let found = match what.as_str() {
            "batch" => run
                .lines()
                .iter()
                .map(|line| line["position"].as_str().unwrap())
                .collect::<Vec<_>>()
                .join(" "),
            "board" => ruleset.parse::<Builtin>().unwrap().read(&text).unwrap().board.to_string(),
            "expression" => run.out.trim().into(),
            _ => run.lines()[0]["moves"].as_array().unwrap().len().to_string(),
        };
        let is_right = found == *want || what == "expression" && found.parse() == Ok(v(want));
        assert!(is_right || or == "note" && has_note, "{input}: {found} {}", run.err);
        assert!(what != "collection" || has_note);
    }
}

#[test]
fn no_move_of_a_record_is_passed_over() {
    for text in [
        "moves: g1-g5/e7 a7-c5/c2",
        "1. g1-g5/e7! {the usual,\nas in a7-a8/a9} 1... a7-c5/c2? 1-0",
        "Event: club\nW: G1-G5xE7\nB: A7-C5xC2\nWhite resigns",
    ] {
        assert_eq!(Record::read_amazons(text).unwrap().moves().len(), 2, "{text}");
    }
    for text in [
        "White then plays the move g1-g5/e7 here\na7-c5/c2",
        "g1-g5/e7\nresign\na7-c5/c2",
        "diagram: x..|...|..o\ng1-g5/e7",
    ] {
        assert!(Record::read_amazons(text).is_err(), "{text}");
    }
    let two = Record::read_amazons("[Event \"a\"]\n1. g1-g5/e7 *\n\n[Event \"b\"]\n1. d1-d7/g7 *")
        .unwrap();
    assert_eq!((two.moves().len(), two.notes.len()), (1, 1));
}

#[test]
fn expressions_as_people_write_them() {
    for (line, value) in [
        ("g = {2|0}; 4*g", "4"),
        ("g = ^; n = 2; n*g", "^^"),
        ("2*^", "^^"),
        ("1*", "1*"),
        ("1* + 1*", "2"),
        ("1* Heat 1", "{2|0}"),
        ("1 + 1 # two", "2"),
        (r"$\left\{\frac{1}{2} \,\middle|\, -\tfrac34\right\}$", "{1/2|-3/4}"),
        (r"\{3 \| 2 \mid 1\}", "{3||2|1}"),
        (r"{1 \mid \uparrow^2}", "{1|^<2>}"),
        ("nim(\"1 1\") : 3", "^[3]"),
        ("-nim(\"1 1\") : 3", "^[3]"),
        ("(nim(\"1 1\") : 1) : 2", "^[3]"),
        ("g = nim(1, 1); g + 1 : 3", "4"),
        ("amazons(\"x...|o...\").FollowerCount", "2784"),
        ("domineering(\"..|..\").LeftOptions", "{1}"),
        ("nim(\"1 1\") ConwayProduct nim(\"1\")", "0"),
    ] {
        let run = piped("calc - --notation ascii", line);
        assert_eq!((run.out.trim(), run.err.as_str()), (value, ""), "{line}");
    }
    for line in ["up = 3; up", "2*Tiny(1)", "3*-1", "1/2^4", "-1.Birthday", "3*2"] {
        assert!(piped("calc -", line).err.starts_with("note: "), "{line}");
    }
    for line in [r"1\frac{1}{2}", r"2^{3} \cdot 1", "g = 1; g*4"] {
        assert_eq!(piped("calc -", line).status, 2, "{line}");
    }
}

#[test]
fn our_latex_reads_back() {
    let mut rng = rng(90);
    let named = ["Tiny(1/2)", "-1/2Miny(2)", "^<3>*", "2v[2]", "^3*5", "+-{^,*2}", "+-(1*)"].map(v);
    for g in (0..300).map(|_| random_value(&mut rng)).chain(named) {
        assert_eq!(v(&g.to_text(upstar::Notation::Latex).unwrap()), g);
    }
}

#[test]
fn commands_as_people_type_them() {
    for (line, field, want) in [
        ("value 4x4 --ruleset cram", "value", "0"),
        ("solve 5x4", "position", ".oo.|o..o|....|x..x|.xx."),
        ("value '{1|-1}'", "value", "+-1"),
        ("value '{1|0}'", "value", "{1|0}"),
        ("calc 1 + 1", "value", "2"),
        ("calc -1 - 1", "value", "-2"),
        ("value --ruleset nim 3 4 5", "value", "*2"),
        ("value --ruleset clobber BWB", "position", "xox"),
        ("solve 'x.o' --plus 'nim(\"1\")' --plus 'domineering(\"..\")'", "outcome", "R"),
    ] {
        assert_eq!(json(line)[field], want, "{line}");
    }
    assert_eq!(run("analyze positions/Game.sgf --time 1ms").status, 0);
    assert!(piped("focus moves -", "A A B B A A\n".repeat(6)).err.contains("has 6 cells"));
    assert!(run("tree x.o -o g.png").err.contains("does not write"));
    let bot = command().args(["match", "random", r"classroom:C:\bots\a.exe"]).output().unwrap();
    assert!(String::from_utf8(bot.stderr).unwrap().contains(r"C:\bots\a.exe"));
}
