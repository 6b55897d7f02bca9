//! From a [`Board`] to a position.

use super::bits::Bits;
use super::discs::Discs;
use super::error::BoardError;
use super::position::Position;
use super::shape::Shape;
use crate::board::{Board, Color};

impl Position {
    /// The position on `board` with `mover` to play. Either colour may have begun, and the board
    /// need not be one that a game can reach.
    ///
    /// # Errors
    ///
    /// If a disc floats, the game is over, or `mover` has neither as many discs as the other
    /// colour nor one fewer.
    ///
    /// ```
    /// use connect4::board::{Color, drop_disc, initialize};
    /// use connect4::solver::Position;
    ///
    /// let mut board = initialize();
    /// drop_disc(&mut board, 4, Color::Black)?;
    /// assert_eq!(Position::from_board(&board, Color::White)?, "4".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_board(board: &Board, mover: Color) -> Result<Position, BoardError> {
        let at = |row: usize, column: usize| board[row - 1][column - 1];
        Position::from_cells(Shape::STANDARD, &at, mover)
    }

    /// The same for any shape. `at` takes a row and a column, counted from 1 at the top left.
    pub(crate) fn from_cells(
        shape: Shape,
        at: &dyn Fn(usize, usize) -> Option<Color>,
        mover: Color,
    ) -> Result<Position, BoardError> {
        let (rows, columns) = (shape.rows(), shape.columns());
        let places = || (1..=rows).flat_map(|row| (1..=columns).map(move |column| (row, column)));
        let cell = |(row, column)| shape.cell(row, column);
        let first_of = |cells: Bits| places().find(|&place| cells & cell(place) != 0);
        let discs_of = |color| -> Bits {
            let own = places().filter(|&(row, column)| at(row, column) == Some(color));
            own.map(cell).sum()
        };
        let discs = Discs {
            mover: discs_of(mover),
            waiter: discs_of(mover.other()),
        };
        if let Some((row, column)) = first_of(discs.filled() & discs.empty(&shape) << 1) {
            return Err(BoardError::Floating { row, column });
        }
        let [black, white] = Color::BOTH.map(|color| discs_of(color).count_ones() as usize);
        if black.abs_diff(white) > 1 {
            return Err(BoardError::Counts { black, white });
        }
        let fours = shape.fours(discs.mover) | shape.fours(discs.waiter);
        if let Some((row, column)) = first_of(fours) {
            return Err(BoardError::Won { row, column });
        }
        if discs.left(&shape) == 0 {
            return Err(BoardError::Full);
        }
        if discs.mover.count_ones() > discs.waiter.count_ones() {
            return Err(BoardError::OutOfTurn(mover));
        }
        Ok(Position { discs, shape })
    }
}
