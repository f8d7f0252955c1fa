//! Checks the search for crowded boards against plain recursion and against the general search.

use rand::seq::SliceRandom as _;
use rand::{Rng as _, SeedableRng as _};
use rand_pcg::Pcg64Mcg;
use upstar_games::amazons::Position;

use super::board::Lines;
use super::*;
use crate::plain::{Known, plain_wins};

/// A board with three or four amazons for each player, and `empty` empty squares. The last two
/// shapes need more than 32 bits.
fn crowded(rng: &mut Pcg64Mcg, empty: usize) -> (Position, Amazons<u64>) {
    let [rows, columns] = [[4, 6], [5, 5], [3, 7], [2, 11], [7, 4], [5, 6]][rng.random_range(0..6)];
    let mut cells = vec!['.'; empty];
    for amazon in ['x', 'o'] {
        cells.extend(vec![amazon; rng.random_range(3..=4)]);
    }
    cells.resize(rows * columns, '#');
    cells.shuffle(rng);
    let rows: Vec<String> = cells.chunks(columns).map(String::from_iter).collect();
    let position: Position = rows.join("|").parse().unwrap();
    let board = Amazons(position.inner().0.resized());
    (position, board)
}

#[test]
fn the_tables_give_exactly_the_legal_moves() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut earlier = Vec::new();
    for round in 0..300 {
        let (position, amazons) = crowded(&mut rng, 1 + round % 13);
        let board = Board::new(&amazons, Player::Left, 0);
        let lines = Lines::new(board.frame);
        let mut moves = Vec::new();
        lines.list_moves(&board, &mut moves);
        let found: Vec<Board> = moves.iter().map(|&mv| board.after(mv)).collect();
        let options = amazons.options(Player::Left);
        let expected: Vec<Board> =
            options.iter().map(|option| Board::new(option, Player::Right, 0)).collect();
        assert_eq!(found, expected, "{position}");
        // Killer moves come from other boards, which may have had other frames.
        earlier.extend(&moves);
        for &mv in earlier.iter().rev().take(2000).chain([&Default::default()]) {
            assert_eq!(lines.is_legal(&board, mv), moves.contains(&mv), "{position} {mv:?}");
        }
    }
}

#[test]
fn winners_agree_with_plain_recursion() {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    let mut workspace = Workspace::default();
    for round in 0..120 {
        let (position, board) = crowded(&mut rng, 3 + round % 5);
        let mut known = Known::default();
        for (spare, mover) in (-2..=2).flat_map(|spare| Player::BOTH.map(|mover| (spare, mover))) {
            let rest = Game::integer(spare.into());
            let wins =
                workspace.search(Goal::Win, |search| search.wins_if_crowded(&board, rest, mover));
            let expected = plain_wins(&board, spare, mover, &mut known);
            assert_eq!(wins.unwrap(), Some(expected), "{position} + {spare}");
        }
    }
}

/// These boards are too large for plain recursion. With `Goal::Value`, the general search solves
/// them without the code in this folder.
#[test]
fn winners_of_large_boards_agree_with_the_general_search() {
    let mut rng = Pcg64Mcg::seed_from_u64(3);
    let mut workspace = Workspace::default();
    let mut wins = 0;
    for round in 0..36 {
        let (position, board) = crowded(&mut rng, LARGE_SIZE as usize - round as usize / 6);
        let rest = Game::integer(round % 3 - 1);
        let mover = Player::BOTH[round as usize % 2];
        let solve = |search: &mut Search<'_>| search.wins(&board, rest, mover);
        let expected = Workspace::default().search(Goal::Value, solve).unwrap();
        assert_eq!(workspace.search(Goal::Win, solve).unwrap(), expected, "{position} + {rest:?}");
        wins += usize::from(expected);
    }
    assert!((6..=30).contains(&wins), "the sample has {wins} wins");
}

#[test]
fn all_images_of_a_board_take_the_same_steps() {
    let steps = |text: &str, mover: Player| {
        let board = Amazons::<u64>(text.parse::<Position>().unwrap().inner().0.resized());
        let mut workspace = Workspace::default();
        workspace.search(Goal::Win, |search| search.wins(&board, Game::ZERO, mover)).unwrap();
        workspace.meter.steps()
    };
    let expected = steps(".oo.|o..o|#...|....|x..x|#xx#", Player::Left);
    assert!(expected > 1000);
    assert_eq!(steps("#xx#|x..x|....|#...|o..o|.oo.", Player::Left), expected);
    assert_eq!(steps(".x#.o#|x....o|x....o|.x..o#", Player::Right), expected);
}
