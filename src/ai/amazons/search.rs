//! The `search` player: threads that grow one tree, and exact play in territories.

use std::sync::Mutex;

use rand::seq::SliceRandom;

use super::candidates::candidates;
use super::endgame::Situation;
use super::puct::{Leaf, Path, Tree};
use crate::ai::{Choice, Method, Rng, Strategy, seeded};
use crate::budget::{Budget, lock};
use crate::error::Error;
use crate::exact::{Goal, Workspace};
use crate::rules::amazons::{Board, BoardWord, Move, State};
use crate::rules::{Erased, GameState, Ruleset};

/// How many queen's moves are given arrows at the root, and how many whole moves are kept.
const ROOT_WIDTH: [usize; 2] = [48, 80];
/// The same below the root.
const WIDTH: [usize; 2] = [10, 20];
/// The steps that an exact answer may take at a leaf, and at the root.
const EXACT_STEPS: [u64; 2] = [1_000, 200_000];

pub(super) struct Search {
    rng: Rng,
    /// One for each thread, each `None` in a search without exact values.
    workspaces: Vec<Option<Workspace>>,
    exact: bool,
}

impl Search {
    pub(super) fn new(seed: u64, exact: bool) -> Search {
        Search { rng: seeded(seed), workspaces: Vec::new(), exact }
    }

    /// The budget, with a limit if it has none.
    pub(super) fn bounded(budget: &Budget) -> Budget {
        let unlimited = budget.time_left().is_none() && budget.nodes().is_none();
        if unlimited { budget.clone().with_nodes(1_000_000) } else { budget.clone() }
    }

    fn search<W: BoardWord>(
        &mut self,
        board: Board<W>,
        state: &State,
        budget: &Budget,
    ) -> Option<Choice<Move>> {
        self.workspaces.resize_with(budget.threads(), || self.exact.then(Workspace::default));
        let tables = budget.clone().with_memory(budget.memory() / 2 / budget.threads());
        let at_root = || tables.share(0.4).with_nodes(EXACT_STEPS[1]);
        let mut situation = Situation { board, mover: state.player, spare: 0 };
        if let Some(workspace) = &mut self.workspaces[0] {
            situation.settle(workspace, &at_root());
        }
        let (mut moves, evaluations) = candidates(&situation, ROOT_WIDTH, budget);
        for equals in moves.chunk_by_mut(|a, b| a.score == b.score) {
            equals.shuffle(&mut self.rng);
        }

        let (mut mv, mut chance, mut nodes) = (None, 0.0, evaluations);
        if !moves.is_empty() {
            let tree = Mutex::new(Tree::new(situation, &moves, evaluations));
            let at_leaf = tables.clone().with_nodes(EXACT_STEPS[0]);
            std::thread::scope(|scope| {
                let (own, others) = self.workspaces.split_at_mut(1);
                for workspace in others {
                    scope.spawn(|| grow(&tree, workspace.as_mut(), &at_leaf, budget));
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
        // These are the values that the situation was settled with, so the clock need not stop them.
        let budget = Budget::default().with_memory(budget.memory()).with_nodes(EXACT_STEPS[1]);
        let filled = self.workspaces[0].as_mut().and_then(|workspace| {
            territories.iter().find_map(|part| {
                let territory = Erased::new(part.clone());
                let after = workspace
                    .search(Goal::Value, &budget, |search| search.fill(&territory, state.player));
                part.move_to(after.ok()??.downcast()?, state.player)
            })
        });
        filled.or_else(|| state.moves().first().copied())
    }
}

fn grow<W: BoardWord>(
    tree: &Mutex<Tree<W>>,
    mut workspace: Option<&mut Workspace>,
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
        let Some(mut situation) = selected else {
            std::thread::yield_now();
            continue;
        };
        let winner = workspace.as_mut().and_then(|workspace| {
            situation.settle(workspace, exact);
            situation.winner(workspace, exact)
        });
        let (moves, evaluations) =
            if winner.is_none() { candidates(&situation, WIDTH, budget) } else { (Vec::new(), 1) };
        budget.add_steps(evaluations);
        let mut tree = lock(tree);
        tree.evaluations += evaluations;
        let leaf = if moves.is_empty() {
            Leaf::Decided(winner == Some(true))
        } else {
            Leaf::Open(situation, moves)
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
