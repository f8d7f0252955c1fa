//! Loopy games, against retrograde analysis of their graphs.

use std::cmp::Ordering;

use rand::Rng as _;
use upstar::api::{
    AnyPosition, Calculator, Engine, FallibleRuleset, LoopyValue, Object, PlayResult, Style,
};
use upstar::{Error, Limit, Notation, Player};

use crate::support::*;

#[test]
fn reference_stoppers() {
    let rows = table("stoppers.tsv");
    let lines: Vec<_> = rows.iter().map(|row| vec![row.join(" ")]).collect();
    for (answer, line) in batch("calc", &lines, 0).iter().zip(&lines) {
        assert_eq!(answer["value"], true, "{line:?}");
    }
}

#[test]
fn usual_names_and_sums() {
    for (line, expected) in [
        ("over + under", "over & under"),
        ("on + off", "dud"),
        ("{pass|pass}", "dud"),
        ("over + ^", "over"),
        ("over - 5", "-5over"),
        ("{on|on}", "on"),
        ("tis", "1 & 0"),
        ("a{1||a|0}", "2 & +-1"),
        ("{2&-2|1&-2}", "{2|1} & -2*"),
        ("5^[on]", "5upon"),
        ("Tiny(on)", "{0|{0|off}}"),
        ("outcome(tis)", "PHat"),
        ("degree(over)", "over"),
        ("backsliding_toads_and_frogs(\"T.\")", "on"),
    ] {
        assert_eq!(json(&format!("calc '{line}'"))["value"], expected, "{line}");
    }
    let drawn = json("solve --ruleset backsliding-toads-and-frogs 'T.#.F' -p left");
    assert_eq!((&drawn["left"]["wins"], &drawn["left"]["draws"]), (&false.into(), &true.into()));
    for line in [
        "calc 'pass'",
        "calc '{0+pass|}'",
        "calc '0 & 1'",
        "thermograph over",
        "split --ruleset fox-and-geese 4x4",
    ] {
        assert_eq!(run(line).status, 2, "{line}");
    }
}

/// Left's options and Right's of each node, and the node that is the position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Graph(Vec<[Vec<usize>; 2]>, usize);

impl FallibleRuleset for Graph {
    fn options(&self, player: Player) -> Result<Vec<Graph>, Error> {
        Ok(self.0[self.1][player as usize]
            .iter()
            .map(|&node| Graph(self.0.clone(), node))
            .collect())
    }

    fn is_loopy(&self) -> bool {
        true
    }
}

impl std::fmt::Display for Graph {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{self:?}")
    }
}

fn random_graph(rng: &mut Rng) -> Graph {
    let count = rng.random_range(2..7);
    let mut side = |node: usize| {
        let options = (0..[0, 1, 1, 1, 2][rng.random_range(0..5)] * usize::from(node + 1 < count))
            .map(|_| {
                let least = if rng.random_ratio(1, 3) { 0 } else { node + 1 };
                rng.random_range(least..count)
            });
        options.collect()
    };
    Graph((0..count).map(|node| [side(node), side(node)]).collect(), 0)
}

/// What each player can force in `g + h`, by going over all pairs of nodes until nothing changes.
fn results(g: &Graph, h: &Graph) -> [PlayResult; 2] {
    let mut known = vec![vec![[PlayResult::Draw; 2]; h.0.len()]; g.0.len()];
    loop {
        let before = known.clone();
        for (a, b, mover) in
            (0..g.0.len() * h.0.len() * 2).map(|i| (i / 2 / h.0.len(), i / 2 % h.0.len(), i % 2))
        {
            let in_g = g.0[a][mover].iter().map(|&a| before[a][b][1 - mover]);
            let replies: Vec<_> =
                in_g.chain(h.0[b][mover].iter().map(|&b| before[a][b][1 - mover])).collect();
            if replies.contains(&PlayResult::Loss) {
                known[a][b][mover] = PlayResult::Win;
            } else if !replies.contains(&PlayResult::Draw) {
                known[a][b][mover] = PlayResult::Loss;
            }
        }
        if known == before {
            return known[0][0];
        }
    }
}

#[test]
fn sides_sums_and_order_agree_with_retrograde_analysis() {
    let (mut rng, budget, mut calculator) = (rng(144), &budget(), Calculator::new());
    let mut games: Vec<(Graph, LoopyValue)> = Vec::new();
    for graph in (0..400).map(|_| random_graph(&mut rng)) {
        match Engine::new().loopy_value(&AnyPosition::fallible(graph.clone()), budget) {
            Ok(report) => games.push((graph, report.sides)),
            Err(error) => assert_eq!(error, Limit::Sidling.into()),
        }
    }
    assert!(games.len() > 390 && games.iter().filter(|game| !game.1.is_stopper()).count() > 30);
    for (i, (graph, value)) in games.iter().enumerate() {
        for notation in [Notation::Ascii, Notation::Unicode, Notation::Latex, Notation::Expanded] {
            let text = value.to_text(Style::whole(notation)).unwrap();
            let read = match calculator
                .evaluate(&text, budget)
                .unwrap_or_else(|e| panic!("{text}: {e}"))
                .object
            {
                Object::Game(short) => LoopyValue::from_short(&short, budget).unwrap(),
                Object::Loopy(loopy) => loopy,
                other => panic!("{other:?}"),
            };
            assert_eq!(read, *value, "{text}");
        }
        for (other_graph, other) in &games[i.saturating_sub(5)..i] {
            if let Ok(sum) = value.try_add(other, budget) {
                let outcome = sum.outcome(budget).unwrap();
                assert_eq!(
                    [outcome.left, outcome.right],
                    results(graph, other_graph),
                    "{graph} {other_graph}"
                );
            }
            let order = value.try_cmp(other, budget).unwrap();
            assert_eq!(order == Some(Ordering::Equal), value == other, "{graph} {other_graph}");
            if value.is_stopper() && other.is_stopper() {
                let negative =
                    other_graph.0.iter().map(|[left, right]| [right.clone(), left.clone()]);
                let survives = results(graph, &Graph(negative.collect(), 0))[1] != PlayResult::Win;
                assert_eq!(order.is_some_and(Ordering::is_ge), survives, "{graph} {other_graph}");
            }
        }
    }
}
