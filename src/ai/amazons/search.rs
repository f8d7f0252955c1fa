//! The `search` player: threads that grow one tree, and exact play in territories.

use std::sync::Mutex;

use rand::seq::SliceRandom;

use super::candidates::candidates;
use super::puct::{Leaf, Path, Tree};
use super::settle::Field;
use crate::ai::{Choice, Method, Rng, Strategy, seeded};
use crate::budget::{Budget, lock};
use crate::error::Error;
use crate::exact::Evaluator;
use crate::rules::amazons::{Board, Move, State, Terrain};
use crate::rules::{GameState, Ruleset};

/// How many queen's moves are given arrows at the root, and how many whole moves are kept.
const ROOT_WIDTH: [usize; 2] = [48, 80];
/// The same below the root.
const WIDTH: [usize; 2] = [10, 20];
/// The steps that an exact answer may take at a leaf, and at the root.
const EXACT_STEPS: [u64; 2] = [1_000, 200_000];

pub(super) struct Search {
    rng: Rng,
    /// One for each thread, each `None` in a search without exact values.
    evaluators: Vec<Option<Evaluator>>,
    exact: bool,
}

impl Search {
    pub(super) fn new(seed: u64, exact: bool) -> Search {
        Search { rng: seeded(seed), evaluators: Vec::new(), exact }
    }

    /// The budget, with a limit if it has none.
    pub(super) fn bounded(budget: &Budget) -> Budget {
        let unlimited = budget.time_left().is_none() && budget.nodes().is_none();
        if unlimited { budget.clone().with_nodes(1_000_000) } else { budget.clone() }
    }

    fn search<W: Terrain>(
        &mut self,
        board: Board<W>,
        state: &State,
        budget: &Budget,
    ) -> Option<Choice<Move>> {
        self.evaluators.resize_with(budget.threads(), || self.exact.then(Evaluator::new));
        let tables = budget.clone().with_memory(budget.memory() / 2 / budget.threads());
        let at_root = || tables.share(0.4).with_nodes(EXACT_STEPS[1]);
        let mut field = Field { board, mover: state.player, spare: 0 };
        if let Some(evaluator) = &mut self.evaluators[0] {
            field.settle(evaluator, &at_root());
        }
        let (mut moves, evaluations) = candidates(&field, ROOT_WIDTH, budget);
        for equals in moves.chunk_by_mut(|a, b| a.score == b.score) {
            equals.shuffle(&mut self.rng);
        }

        let (mut mv, mut chance, mut nodes) = (None, 0.0, evaluations);
        if !moves.is_empty() {
            let tree = Mutex::new(Tree::new(field, &moves, evaluations));
            let at_leaf = tables.clone().with_nodes(EXACT_STEPS[0]);
            std::thread::scope(|scope| {
                let (own, others) = self.evaluators.split_at_mut(1);
                for evaluator in others {
                    scope.spawn(|| grow(&tree, evaluator.as_mut(), &at_leaf, budget));
                }
                grow(&tree, own[0].as_mut(), &at_leaf, budget);
            });
            let tree = lock(&tree);
            ((mv, chance), nodes) = (tree.best(), tree.evaluations);
        }
        let mv = match mv {
            Some(indices) => board.name(indices),
            None => self.spare_move(state, &at_root())?,
        };
        Some(Choice { estimate: Some(chance), nodes, ..Choice::new(mv, Method::Search) })
    }

    /// A move in one of the mover's territories that wastes nothing.
    fn spare_move(&mut self, state: &State, budget: &Budget) -> Option<Move> {
        let mut territories = Vec::new();
        state.position.split(|part| territories.push(part));
        territories.retain(|part| part.owner() == Some(state.player));
        territories.sort_by_key(Ruleset::size);
        // These are the values that the field was settled with, so the clock need not stop them.
        let budget = Budget::default().with_memory(budget.memory()).with_nodes(EXACT_STEPS[1]);
        let filled = self.evaluators[0].as_mut().and_then(|evaluator| {
            territories.iter().find_map(|part| {
                let after = evaluator
                    .job(&budget, |evaluator| evaluator.fill(part, state.player))
                    .ok()??;
                part.move_to(&after, state.player)
            })
        });
        filled.or_else(|| state.moves().first().copied())
    }
}

fn grow<W: Terrain>(
    tree: &Mutex<Tree<W>>,
    mut evaluator: Option<&mut Evaluator>,
    exact: &Budget,
    budget: &Budget,
) {
    let mut path = Path::new();
    while budget.check().is_ok() {
        let selected = {
            let mut tree = lock(tree);
            let spent = budget.nodes().is_some_and(|nodes| tree.evaluations >= nodes);
            if spent || tree.bytes > budget.memory() / 2 || !tree.is_open() {
                return;
            }
            tree.select(&mut path)
        };
        let Some(mut field) = selected else {
            std::thread::yield_now();
            continue;
        };
        let winner = evaluator.as_mut().and_then(|evaluator| {
            field.settle(evaluator, exact);
            field.winner(evaluator, exact)
        });
        let (moves, evaluations) =
            if winner.is_none() { candidates(&field, WIDTH, budget) } else { (Vec::new(), 1) };
        budget.add_steps(evaluations);
        let mut tree = lock(tree);
        tree.evaluations += evaluations;
        let leaf = if moves.is_empty() {
            Leaf::Decided(winner == Some(true))
        } else {
            Leaf::Open(field, moves)
        };
        tree.back_up(&path, leaf);
    }
}

impl Strategy<State> for Search {
    fn choose(&mut self, state: &State, budget: &Budget) -> Result<Option<Choice<Move>>, Error> {
        let budget = &Search::bounded(budget);
        Ok(match state.position.standard() {
            Some(board) => self.search(board, state, budget),
            None => self.search(state.position.inner(), state, budget),
        })
    }
}
