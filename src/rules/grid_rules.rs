//! What a game on a grid says of itself. `AnyGrid` and `OnGrid` do the rest.

use super::{
    AnyGrid, AnyPosition, Description, Family, GridFamily, OnGrid, Pieces, Representation,
    Symmetries,
};
use crate::board::{Cell, Grid, Planes, Spelling, Word};
use crate::error::Error;
use crate::value::Player;

/// The empty squares, Left's pieces and Right's. All other squares are dead.
pub(super) type Board<W> = Planes<W, 3>;

/// A ruleset on bitboards of any width. The methods are those of `Ruleset`, and as there, what a
/// game does not declare is assumed not to hold.
pub(crate) trait GridRules: Sync + 'static {
    const NAME: &str;
    /// The one value of the type, which positions point to.
    const RULES: &Self;
    const SPELLINGS: &[&Spelling];
    const SYMMETRIES: Symmetries = Symmetries::None;
    const PIECES: Pieces = Pieces::Any;
    const HAS_BOUNDS: bool = false;
    /// Whether two parts of a split, laid on one board, are still played apart.
    const JOINS: bool = false;
    const IS_IMPARTIAL: bool = false;
    const IS_LOOPY: bool = false;

    /// Why a board is no position of the game, if it is none.
    fn flaw<W: Word>(_board: &Board<W>) -> Option<&'static str> {
        None
    }

    /// Whether a theorem shows at once that the second player wins.
    fn is_zero<W: Word>(_board: &Board<W>) -> bool {
        false
    }

    fn any_option<W: Word>(
        board: &Board<W>,
        player: Player,
        test: impl FnMut(Board<W>) -> bool,
    ) -> bool;

    fn split<W: Word>(board: &Board<W>, mut visit: impl FnMut(Board<W>)) {
        visit(*board);
    }

    fn normal_form<W: Word>(board: &Board<W>) -> (Board<W>, bool) {
        (board.cropped().planes, false)
    }

    /// In an impartial game, what a part's nim-value is kept under. It need be no position.
    fn nim_key<W: Word>(board: &Board<W>) -> Board<W> {
        Self::normal_form(board).0
    }

    fn size<W: Word>(_board: &Board<W>) -> Option<u32> {
        None
    }

    fn owner<W: Word>(_board: &Board<W>) -> Option<Player> {
        None
    }

    fn is_sure<W: Word>(
        _board: &Board<W>,
        _player: Player,
        _handicap: i32,
        _mover: Player,
    ) -> bool {
        false
    }

    /// The type in which a board of one word is searched.
    fn representation(board: Board<u64>) -> Representation
    where
        Self: Sized,
    {
        Representation::Grid(AnyGrid::new(board, Self::RULES))
    }

    /// The same for two words.
    fn large_representation(board: Board<u128>) -> Representation
    where
        Self: Sized,
    {
        Representation::LargeGrid(AnyGrid::new(board, Self::RULES))
    }
}

impl Description {
    pub(super) const fn of_grid<R: GridRules>(
        about: &'static str,
        start: Option<fn(Grid) -> Result<Grid, Error>>,
    ) -> Description {
        let family = Family::Grids(GridFamily {
            spelling: R::SPELLINGS[0],
            symmetries: R::SYMMETRIES,
            pieces: R::PIECES,
            position: if R::IS_LOOPY { None } else { Some(R::representation) },
            flaw: R::flaw,
            regions: Some(|board| {
                let mut count = 0;
                R::split(board, |_| count += 1);
                count
            }),
        });
        let read = |text: &str| {
            let reading = OnGrid::read(text, R::RULES)?;
            R::flaw(&reading.board.board().planes)
                .map_or(Ok(()), |flaw| Err(Error::input(flaw)))?;
            Ok(reading.map(AnyPosition::of))
        };
        Description { name: R::NAME, about, read, start, family }
    }
}

/// A board full of pieces in alternate colours, with Left's at the top left.
pub(super) fn checkerboard(mut grid: Grid) -> Result<Grid, Error> {
    for square in grid.squares() {
        grid.set(square, Cell::Piece(Player::BOTH[(square.row + square.column) % 2]));
    }
    Ok(grid)
}
