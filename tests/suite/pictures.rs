use serde_json::json;

use crate::support::*;

#[test]
fn thermographs_have_exact_labels_in_every_medium() {
    let answer = json("thermograph '{3||2|1}'");
    assert_eq!(answer["right_wall"], json!([["2", "0"], ["2", "1/2"], ["9/4", "3/4"]]));
    assert!(
        run("thermograph '{3||2|1}' 'x.|.#|.o' 0 '*'").out.contains("±2: mean 0, temperature 2")
    );
    let folder = tempfile::tempdir().unwrap();
    for (name, labels) in [
        ("t.svg", [">9/4<", ">3/4<", "↑&lt;2&gt;"]),
        ("t.tex", ["\\frac{9}{4}", "\\frac{3}{4}", "{\\uparrow}^{2}"]),
    ] {
        let file = folder.path().join(name);
        assert_eq!(
            run(&format!("thermograph '{{3||2|1}}' '^<2>' -o {}", file.display())).status,
            0
        );
        let text = std::fs::read_to_string(file).unwrap();
        assert!(labels.iter().all(|label| text.contains(label)), "{text}");
    }
}

#[test]
fn trees_and_boards() {
    let edges = |line: &str| run(line).out.matches(" -> ").count();
    assert_eq!((edges("tree '^*'"), edges("tree x.o"), edges("tree x.o --canonical")), (5, 2, 2));
    assert_eq!(run("tree positions/StartBoard.txt").status, 3);
    let svg = run("draw 'x.|.#|.o'").out;
    assert_eq!((svg.matches("<polygon").count(), svg.matches("<circle").count()), (6, 2));
}
