//! Replays the steps of `explain` with a plain implementation of games.

mod questions;

use std::cell::RefCell;
use std::collections::HashMap;

use rand::Rng as _;
use upstar::api::explain::{ExplainRequest, Explanation, Rule};
use upstar::api::values::Style;
use upstar::api::{Calculator, Engine};
use upstar::{Notation, Player};

use crate::support::*;

/// Game trees, compared by the definition. A game is an index into `sides`. The options of each
/// player are kept sorted, so two games have the same index exactly if they have the same tree.
#[derive(Default)]
struct Trees {
    sides: RefCell<Vec<[Vec<usize>; 2]>>,
    known: RefCell<HashMap<[usize; 2], bool>>,
}

impl Trees {
    fn game(&self, mut sides: [Vec<usize>; 2]) -> usize {
        sides.iter_mut().for_each(|side| side.sort_unstable());
        let mut all = self.sides.borrow_mut();
        all.iter().position(|other| *other == sides).unwrap_or_else(|| {
            all.push(sides);
            all.len() - 1
        })
    }

    fn options(&self, g: usize, player: Player) -> Vec<usize> {
        self.sides.borrow()[g][player as usize].clone()
    }

    /// The number `numerator / denominator`, by the usual construction.
    fn number(&self, numerator: i64, denominator: i64) -> usize {
        let below = || vec![self.number(numerator - 1, denominator)];
        let above = || vec![self.number(numerator + 1, denominator)];
        match (numerator, denominator) {
            (0, _) => self.game([vec![], vec![]]),
            (1.., 1) => self.game([below(), vec![]]),
            (_, 1) => self.game([vec![], above()]),
            _ if numerator % 2 == 0 => self.number(numerator / 2, denominator / 2),
            _ => self.game([below(), above()]),
        }
    }

    /// Reads the expanded notation, without simplifying.
    fn read(&self, text: &str) -> usize {
        let Some(inside) = text.strip_prefix('{') else {
            let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
            return self.number(numerator.parse().unwrap(), denominator.parse().unwrap());
        };
        let mut sides = [vec![], vec![]];
        let mut side = 0;
        let mut depth = 0;
        let mut start = 0;
        for (at, symbol) in inside.char_indices() {
            match symbol {
                ',' | '|' | '}' if depth == 0 => {
                    if start < at {
                        sides[side].push(self.read(&inside[start..at]));
                    }
                    side += usize::from(symbol == '|');
                    start = at + 1;
                }
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
        }
        self.game(sides)
    }

    fn at_least(&self, g: usize, h: usize) -> bool {
        if let Some(&known) = self.known.borrow().get(&[g, h]) {
            return known;
        }
        let result = !self.options(g, Player::Right).into_iter().any(|r| self.at_least(h, r))
            && !self.options(h, Player::Left).into_iter().any(|l| self.at_least(l, g));
        self.known.borrow_mut().insert([g, h], result);
        result
    }

    fn as_good(&self, player: Player, g: usize, h: usize) -> bool {
        if player == Player::Left { self.at_least(g, h) } else { self.at_least(h, g) }
    }

    fn equal(&self, g: usize, h: usize) -> bool {
        self.at_least(g, h) && self.at_least(h, g)
    }

    fn is_canonical(&self, g: usize) -> bool {
        Player::BOTH.into_iter().all(|player| {
            let options = self.options(g, player);
            options.iter().all(|&option| {
                options.iter().filter(|&&other| self.as_good(player, other, option)).count() == 1
                    && !self.options(option, !player).iter().any(|&r| self.as_good(!player, r, g))
                    && self.is_canonical(option)
            })
        })
    }

    /// Checks each step from the first one with a single game as its result. Returns the last game.
    fn replay(&self, explanation: &Explanation, start: Option<usize>) -> usize {
        let mut current = start;
        for step in explanation.steps.iter().filter(|step| !step.result.contains('+')) {
            let next = self.read(&step.result);
            if let (Some(g), Some(player)) = (current, step.player) {
                let option = self.read(step.option.as_ref().unwrap());
                let by = self.read(step.by.as_ref().unwrap());
                let mut sides = Player::BOTH.map(|player| self.options(g, player));
                let side = &mut sides[player as usize];
                side.remove(side.iter().position(|&other| other == option).unwrap());
                if step.rule == Rule::Dominated {
                    assert!(side.contains(&by) && self.as_good(player, by, option), "{step:?}");
                } else {
                    assert!(self.options(option, !player).contains(&by), "{step:?}");
                    assert!(self.as_good(!player, by, g), "{step:?}");
                    side.extend(self.options(by, player));
                }
                assert_eq!(self.game(sides), next, "{step:?}");
            }
            assert!(current.is_none_or(|g| self.equal(g, next)), "{step:?}");
            assert!(step.rule != Rule::Name || current == Some(next), "{step:?}");
            current = Some(next);
        }
        let last = current.unwrap();
        assert!(self.is_canonical(last), "{explanation:?}");
        assert_eq!(last, self.read(&explanation.value), "{explanation:?}");
        last
    }

    /// The differences to which `player` can move from `g - h`.
    fn moves(&self, [g, h]: [usize; 2], player: Player) -> Vec<[usize; 2]> {
        let in_g = self.options(g, player).into_iter().map(|option| [option, h]);
        in_g.chain(self.options(h, !player).into_iter().map(|option| [g, option])).collect()
    }
}

fn engine() -> Engine {
    Engine::new().with_style(Style::whole(Notation::Expanded))
}

fn explained(expression: &str, why: Option<String>) -> Explanation {
    let mut request = ExplainRequest::default();
    request.why = why;
    engine().explain(expression, &mut Calculator::new(), &request, &budget()).unwrap()
}

#[test]
fn each_step_is_legal_and_the_last_is_canonical() {
    let mut rng = rng(34);
    let mut rules = Vec::new();
    for _ in 0..400 {
        let trees = Trees::default();
        let explanation = explained(&random_game(&mut rng, 3), None);
        trees.replay(&explanation, Some(trees.read(&explanation.game)));
        rules.extend(explanation.steps.iter().map(|step| step.rule));
    }
    for rule in [Rule::Options, Rule::Dominated, Rule::Reversible, Rule::Simplicity, Rule::Mex] {
        assert!(rules.contains(&rule), "{rule:?}");
    }
}

#[test]
fn sums_and_positions_reduce_to_their_values() {
    let mut rng = rng(35);
    for _ in 0..100 {
        let sum = format!("{} - {}", random_game(&mut rng, 2), random_game(&mut rng, 1));
        let board = random_board(&mut rng, 3, 3, ".......");
        for expression in [sum, format!("domineering(\"{board}\")")] {
            Trees::default().replay(&explained(&expression, None), None);
        }
    }
}

#[test]
fn a_proof_answers_every_move_with_a_winning_move() {
    let mut rng = rng(36);
    let mut cases = 0;
    for _ in 0..100 {
        let trees = Trees::default();
        let expression = random_game(&mut rng, 3);
        let explanation = explained(&expression, None);
        let mut current = trees.read(&explanation.game);
        for (number, step) in (1..).zip(&explanation.steps) {
            let before = std::mem::replace(&mut current, trees.read(&step.result));
            let Some(player) = step.player else { continue };
            let by = trees.read(step.by.as_ref().unwrap());
            let mut claim = match step.rule {
                Rule::Dominated => player.first([by, trees.read(step.option.as_ref().unwrap())]),
                _ => player.first([before, by]),
            };
            let mut path = number.to_string();
            loop {
                let why = explained(&expression, Some(path)).why.unwrap();
                if why.text.contains("same game") || why.text.contains("arithmetic") {
                    assert!(trees.at_least(claim[0], claim[1]));
                    break;
                }
                let answers =
                    why.reasons.iter().map(|r| [trees.read(&r.greater), trees.read(&r.lesser)]);
                let answers: Vec<[usize; 2]> = answers.collect();
                let moves = trees.moves(claim, Player::Right);
                assert_eq!(answers.len(), moves.len(), "{why:?}");
                assert!(answers.iter().all(|&[g, h]| trees.at_least(g, h)), "{why:?}");
                for after in moves {
                    let replies = trees.moves(after, Player::Left);
                    assert!(answers.iter().any(|answer| replies.contains(answer)), "{why:?}");
                    cases += 1;
                }
                if answers.is_empty() {
                    break;
                }
                let chosen = rng.random_range(0..answers.len());
                claim = answers[chosen];
                path = why.reasons[chosen].path.clone();
            }
        }
    }
    assert!(cases > 50);
}

#[test]
fn the_command_explains_what_was_written() {
    let rules = |line: &str| {
        let report = json(&format!("explain {line}"));
        let steps = report["steps"].as_array().unwrap();
        for step in steps {
            assert_eq!(v(step["result"].as_str().unwrap()), v(report["value"].as_str().unwrap()));
        }
        steps.iter().map(|step| step["rule"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(rules("'{0,*|1}'"), "reversible simplicity");
    assert_eq!(rules("'-{0,*|1}'"), "reversible simplicity");
    assert_eq!(rules("'{{1,2|0}|-1}' --expand L1"), "dominated");
    assert_eq!(rules("'{0,*,*3|0,*,*3}'"), "mex");
    assert_eq!(rules("'{2|0} + 1'"), "translation");
    assert_eq!(rules("--position '3 5' --ruleset nim"), "split nim-sum");
    for bad in
        ["on", "'on > 0'", "'{0,*|1}' --why 0", "'{0,*|1}' --why 1.7", "0 --expand L1", "*9999"]
    {
        assert_eq!(run(&format!("explain {bad}")).status, 2, "{bad}");
    }
    let long = "explain '{1,2,3,4,5,6,7,8,9,10,11,12,13,14,15|}'";
    assert!(run(long).out.contains("7 steps are folded"));
    assert!(!run(&format!("{long} --unfold")).out.contains("folded"));
}
