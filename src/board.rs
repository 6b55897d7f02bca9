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
    if !(1..=COLUMNS).contains(&column) {
        return Err(DropError::OutOfRange);
    }
    for row in (1..=ROWS).rev() {
        if board[row - 1][column - 1].is_none() {
            board[row - 1][column - 1] = Some(color);
            return Ok(row);
        }
    }
    Err(DropError::Full)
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
    if !(1..=ROWS).contains(&row) || !(1..=COLUMNS).contains(&column) {
        return None;
    }
    match board[row - 1][column - 1] {
        Some(color) => Some(makes_four(board, row, column, color)),
        None => Some(false),
    }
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
                return board[row - 1][column - 1].map(Outcome::Winner);
            }
        }
    }
    if board.as_flattened().contains(&None) {
        return None;
    }
    Some(Outcome::Draw)
}

/// The kinds of line, each as a step down and a step to the right: a row, a column, two diagonals.
pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];

/// The win rule: whether a disc of `color` in this cell is one of four or more in a line.
pub(crate) fn makes_four(
    rows: &[impl AsRef<[Option<Color>]>],
    row: usize,
    column: usize,
    color: Color,
) -> bool {
    for (down, right) in DIRECTIONS {
        let ahead = count_discs(rows, row, column, (down, right), color);
        let behind = count_discs(rows, row, column, (-down, -right), color);
        if behind + 1 + ahead >= 4 {
            return true;
        }
    }
    false
}

/// Walks away from a cell, and counts the discs of `color` until the run breaks or the board ends.
pub(crate) fn count_discs(
    rows: &[impl AsRef<[Option<Color>]>],
    row: usize,
    column: usize,
    (down, right): (isize, isize),
    color: Color,
) -> usize {
    let (mut y, mut x, mut count) = (row - 1, column - 1, 0);
    loop {
        // A step back from index 0 gives a huge index, so `get` finds nothing past any edge.
        y = y.wrapping_add_signed(down);
        x = x.wrapping_add_signed(right);
        match rows.get(y).and_then(|cells| cells.as_ref().get(x)) {
            Some(&cell) if cell == Some(color) => count += 1,
            _ => return count,
        }
    }
}

impl Color {
    pub(crate) const BOTH: [Color; 2] = [Color::Black, Color::White];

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
