//! Every kind of LaTeX output is compiled.

use std::fs;
use std::process::Command;

use crate::support::*;

/// Commands that write a picture to the file that `-o` names.
const PICTURES: &[&str] = &[
    "tree '^*'",
    r#"tree "'{^,*|^,*}'""#,
    "tree 'Tiny(1/2) + ^<2> + *2' --depth 1",
    "tree --ruleset domineering 2x3 --depth 1",
    "tree --ruleset digraph-placement 'a_1>é é>ω_日'",
    "draw --ruleset snort 'é-α α-日本 α-a_1 Ω-þ'",
    "draw --ruleset hackenbush LRL",
    "draw 'x..|.#o' --coordinates --move a2-c2/b2",
    "draw --ruleset domineering 3x3 --coordinates --move '0 0 1 0' --move '2 1 2 2'",
    "thermograph '{3||2|1}' '{1/2|-7/4}' 'Tiny(2)' '^[2]*'",
    "thermograph '+-1000000000000' '{1/1024|0}' --below-zero",
    "sequence --ruleset domineering 2xn --to 6",
    "sequence kayles --to 100",
    // At its usual size, this picture would be wider than TeX allows.
    "draw --ruleset snort P400",
];

/// Commands that print LaTeX for text mode.
const TEXTS: &[&str] = &[
    "survey --size 1x4 --where 'g != 0' --format latex",
    "survey --ruleset domineering --size 2x4 --format latex",
    "sequence --ruleset clobber '(xxo)^n' --to 4 --format latex",
    "sequence --ruleset domineering mxn --to 3 --format latex",
    "sequence kayles --to 200 --format latex",
    "explain '{^,*|^,0}' --latex",
    "explain '{0,*|1}' --latex --why 1",
    "explain '{0,*,*2,*4|0,*,*2,*4}' --latex",
    "explain '{1|-1} + 1/2 - ^' --latex",
    r#"explain 'nim("1 2") - domineering("..|.#")' --latex"#,
    "explain --position 'x.#.o' --latex",
    "explain --position 'é-α α-日_1' --ruleset snort --latex",
];

/// Expressions whose values are printed with `--notation latex`.
const VALUES: &[&str] = &[
    "-1/2 + v*",
    "^3*2",
    "v<3>*",
    "^[2]",
    "Miny(1/2)",
    "Tiny(Tiny(1))",
    "+-(1,{2|0})",
    "{3||2|1}",
    "over",
    "upon + *",
    "dud",
    "{on|0}",
    "{1|pass}",
    "*[2] + *[2]",
    "^ > 0",
];

fn output(line: &str) -> String {
    let run = run(line);
    assert_eq!(run.status, 0, "{line}: {}", run.err);
    run.out
}

#[test]
#[ignore = "needs pdflatex with TikZ, which CI installs"]
fn pdflatex_compiles_every_kind_of_output() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("picture.tex");
    let mut pieces = Vec::new();
    for command in PICTURES {
        output(&format!("{command} -o {picture:?}"));
        pieces.push(fs::read_to_string(&picture).unwrap());
    }
    pieces.extend(TEXTS.iter().map(|command| output(command)));
    for expression in VALUES {
        let value = output(&format!("calc --notation latex -- '{expression}'"));
        pieces.push(format!("${}$", value.trim()));
    }
    let document = format!(
        "\\documentclass{{article}}\n\\usepackage{{amsmath,longtable,tikz}}\n\
         \\begin{{document}}\n{}\n\\end{{document}}\n",
        pieces.join("\n\n")
    );
    fs::write(folder.path().join("all.tex"), document).unwrap();
    let compiled = Command::new("pdflatex")
        .args(["-draftmode", "-halt-on-error", "-interaction=nonstopmode", "all.tex"])
        .current_dir(folder.path())
        .output()
        .unwrap();
    let log = fs::read(folder.path().join("all.log")).unwrap();
    let log = String::from_utf8_lossy(&log);
    assert!(compiled.status.success(), "{log}");
    for fault in ["Missing character", "Font Warning", "Overfull \\vbox"] {
        assert!(!log.contains(fault), "{fault}: {log}");
    }
}

/// Such a plot takes too long to compile in a test. With all its dots, pdfLaTeX runs out of memory.
#[test]
fn a_dense_plot_has_fewer_dots_in_tikz() {
    let folder = tempfile::tempdir().unwrap();
    let dots = |name: &str| {
        let file = folder.path().join(name);
        output(&format!("sequence 0.6 --to 30000 -o {file:?}"));
        fs::read_to_string(file).unwrap().matches("circle").count()
    };
    assert!(dots("plot.svg") > 4_000);
    assert!((2_000..=4_000).contains(&dots("plot.tex")));
}
