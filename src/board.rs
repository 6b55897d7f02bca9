//! The rules of Connect Four, with no input or output.
//!
//! Rows and columns count from 1, and row 1 is on top. The functions take any arrangement of
//! discs, even one that no game could reach.

use std::fmt;

pub(crate) const ROWS: usize = 6;
pub(crate) const COLUMNS: usize = 7;

/// Six rows of seven cells, top row first. An empty cell is `None`.
///
/// Arrays count from 0, so row 6, column 4 is `board[5][3]`.
pub type Board = [[Option<Color>; COLUMNS]; ROWS];

/// The colour of a disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Drawn as `b`.
    Black,
    /// Drawn as `w`.
    White,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This colour has four in a line.
    Winner(Color),
    /// The board is full and nobody has four in a line.
    Draw,
}

/// Why a disc could not be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DropError {
    /// The column has no empty cell.
    Full,
    /// The board has no such column.
    OutOfRange,
}

/// Makes an empty board.
///
/// ```
/// use connect4::board::initialize;
///
/// let board = initialize();
/// assert_eq!(board.len(), 6); // six rows
/// assert_eq!(board[0], [None; 7]); // of seven empty cells
/// ```
pub fn initialize() -> Board {
    [[None; COLUMNS]; ROWS]
}

/// Drops a disc into the lowest empty cell of a column, and returns the row where it lands.
///
/// # Errors
///
/// If the column is full or does not exist, the board stays as it was.
///
/// ```
/// use connect4::board::{Color, DropError, drop_disc, initialize};
///
/// let mut board = initialize();
/// assert_eq!(drop_disc(&mut board, 4, Color::Black), Ok(6)); // the bottom row
/// assert_eq!(drop_disc(&mut board, 4, Color::White), Ok(5)); // on top of it
/// assert_eq!(drop_disc(&mut board, 8, Color::Black), Err(DropError::OutOfRange));
/// ```
pub fn drop_disc(board: &mut Board, column: usize, color: Color) -> Result<usize, DropError> {
    board.drop_disc(column, color)
}

/// Tells whether the disc in this cell is part of four or more in a line.
///
/// The answer is `Some(false)` for an empty cell, and `None` for a cell off the board.
///
/// ```
/// use connect4::board::{Color, check_disc, drop_disc, initialize};
///
/// let mut board = initialize();
/// for column in [1, 2, 3, 4, 7] {
///     drop_disc(&mut board, column, Color::Black).unwrap();
/// }
/// // The bottom row is now  b b b b . . b
/// assert_eq!(check_disc(&board, 6, 2), Some(true));
/// assert_eq!(check_disc(&board, 6, 7), Some(false));
/// assert_eq!(check_disc(&board, 0, 1), None);
/// ```
pub fn check_disc(board: &Board, row: usize, column: usize) -> Option<bool> {
    board.check_disc(row, column)
}

/// Tells how the game ended, or returns `None` if it goes on.
///
/// A win on a full board is a win. If both colours have a line, the winner is the one met first
/// when reading the board like a page.
///
/// ```
/// use connect4::board::{Color, Outcome, drop_disc, initialize, is_game_over};
///
/// let mut board = initialize();
/// for _ in 0..3 {
///     drop_disc(&mut board, 1, Color::White).unwrap();
/// }
/// assert_eq!(is_game_over(&board), None); // three are not enough
///
/// drop_disc(&mut board, 1, Color::White).unwrap();
/// assert_eq!(is_game_over(&board), Some(Outcome::Winner(Color::White)));
/// ```
pub fn is_game_over(board: &Board) -> Option<Outcome> {
    for row in 1..=ROWS {
        for column in 1..=COLUMNS {
            if check_disc(board, row, column) == Some(true) {
                return board.get(row, column).map(Outcome::Winner);
            }
        }
    }
    board.is_full().then_some(Outcome::Draw)
}

/// A row and a column.
pub(crate) type Cell = (usize, usize);

/// One step: so many rows down, and so many columns to the right.
pub(crate) type Direction = (isize, isize);

/// The kinds of line: across, down and the two diagonals.
pub(crate) const DIRECTIONS: [Direction; 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];

/// A board of any size. It supplies the first four methods, and gets the rules in return.
pub(crate) trait Grid {
    fn rows(&self) -> usize;
    fn columns(&self) -> usize;
    fn get(&self, row: usize, column: usize) -> Option<Color>;
    fn set(&mut self, row: usize, column: usize, disc: Option<Color>);

    fn has_cell(&self, row: usize, column: usize) -> bool {
        (1..=self.rows()).contains(&row) && (1..=self.columns()).contains(&column)
    }

    fn is_full(&self) -> bool {
        (1..=self.columns()).all(|column| self.landing_row(column).is_err())
    }

    fn landing_row(&self, column: usize) -> Result<usize, DropError> {
        if !self.has_cell(1, column) {
            return Err(DropError::OutOfRange);
        }
        (1..=self.rows())
            .rev()
            .find(|&row| self.get(row, column).is_none())
            .ok_or(DropError::Full)
    }

    fn drop_disc(&mut self, column: usize, color: Color) -> Result<usize, DropError> {
        let row = self.landing_row(column)?;
        self.set(row, column, Some(color));
        Ok(row)
    }

    fn check_disc(&self, row: usize, column: usize) -> Option<bool> {
        if !self.has_cell(row, column) {
            return None;
        }
        Some(
            self.get(row, column)
                .is_some_and(|color| self.makes_four((row, column), color)),
        )
    }

    /// Whether a disc of `color` in `cell` is, or would be, one of four in a line.
    fn makes_four(&self, cell: Cell, color: Color) -> bool {
        DIRECTIONS
            .iter()
            .any(|&direction| self.line(cell, color, direction).count() >= 4)
    }

    /// `cell`, and the unbroken run of `color` on each side of it.
    fn line(
        &self,
        cell: Cell,
        color: Color,
        (down, right): Direction,
    ) -> impl Iterator<Item = Cell> {
        let walk = move |down: isize, right: isize| {
            (1..)
                .map(move |steps| {
                    (
                        cell.0.wrapping_add_signed(steps * down),
                        cell.1.wrapping_add_signed(steps * right),
                    )
                })
                .take_while(move |&(row, column)| {
                    self.has_cell(row, column) && self.get(row, column) == Some(color)
                })
        };
        walk(-down, -right).chain([cell]).chain(walk(down, right))
    }
}

impl Grid for Board {
    fn rows(&self) -> usize {
        ROWS
    }

    fn columns(&self) -> usize {
        COLUMNS
    }

    fn get(&self, row: usize, column: usize) -> Option<Color> {
        self[row - 1][column - 1]
    }

    fn set(&mut self, row: usize, column: usize, disc: Option<Color>) {
        self[row - 1][column - 1] = disc;
    }
}

impl Color {
    pub(crate) fn other(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Color::Black => "black",
            Color::White => "white",
        })
    }
}

impl fmt::Display for DropError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            DropError::Full => "the column is full",
            DropError::OutOfRange => "there is no such column",
        })
    }
}

impl std::error::Error for DropError {}
