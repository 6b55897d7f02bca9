//! From a [`Board`] to a position.

use super::bits::{self, BOARD, Bits};
use super::error::BoardError;
use super::position::Position;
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
        let (black, white) = (discs(board, Color::Black), discs(board, Color::White));
        let filled = black | white;
        if let Some((row, column)) = first_cell(filled & (BOARD & !filled) << 1) {
            return Err(BoardError::Floating { row, column });
        }
        let [blacks, whites] = [black, white].map(|discs| discs.count_ones() as usize);
        if blacks.abs_diff(whites) > 1 {
            return Err(BoardError::Counts {
                black: blacks,
                white: whites,
            });
        }
        if let Some((row, column)) = first_cell(bits::fours(black) | bits::fours(white)) {
            return Err(BoardError::Won { row, column });
        }
        if filled == BOARD {
            return Err(BoardError::Full);
        }
        if blacks != whites && mover != turn(board) {
            return Err(BoardError::OutOfTurn(mover));
        }
        let mover = discs(board, mover);
        let waiter = filled ^ mover;
        Ok(Position { mover, waiter })
    }
}

/// Who moves when nothing else says: the colour with fewer discs, and black when they are level.
pub fn turn(board: &Board) -> Color {
    let count = |color| discs(board, color).count_ones();
    if count(Color::White) < count(Color::Black) {
        Color::White
    } else {
        Color::Black
    }
}

fn discs(board: &Board, color: Color) -> Bits {
    let mut discs = 0;
    for (row, cells) in (1..).zip(board) {
        for (column, &cell) in (1..).zip(cells) {
            if cell == Some(color) {
                discs |= bits::cell(row, column);
            }
        }
    }
    discs
}

/// The row and column of the first of `cells`, reading the board like a page.
fn first_cell(cells: Bits) -> Option<(usize, usize)> {
    (1..=6)
        .flat_map(|row| (1..=7).map(move |column| (row, column)))
        .find(|&(row, column)| cells & bits::cell(row, column) != 0)
}
