//! Why a board or a piece of text is not a position.

use std::error::Error;
use std::fmt;

use crate::board::{Color, DropError};

pub const KNOWN_SYMBOLS: &str = "a board is all . O b w r, all . x o, or all 0 1 2";

/// Why a board is not a position. Rows and columns count from 1, and row 1 is on top.
///
/// ```
/// use connect4::board::{Color, initialize};
/// use connect4::solver::{BoardError, Position};
///
/// let mut board = initialize();
/// board[0][3] = Some(Color::Black);
/// let error = Position::from_board(&board, Color::White);
/// assert_eq!(error, Err(BoardError::Floating { row: 1, column: 4 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// A disc has an empty cell under it.
    Floating {
        /// The disc's row.
        row: usize,
        /// The disc's column.
        column: usize,
    },
    /// One colour has two or more discs more than the other.
    Counts {
        /// How many discs are black.
        black: usize,
        /// How many discs are white.
        white: usize,
    },
    /// This colour is to move, but has a disc more than the other.
    OutOfTurn(Color),
    /// There are four in a line.
    Won {
        /// The row of a disc at one end of the line.
        row: usize,
        /// That disc's column.
        column: usize,
    },
    /// No cell is empty.
    Full,
}

/// Why text is not a position. Moves, rows and columns count from 1.
///
/// ```
/// use connect4::solver::{ParseError, Position};
///
/// let error = "44x".parse::<Position>().unwrap_err();
/// assert_eq!(error, ParseError::NotADigit { number: 3, found: 'x' });
/// assert_eq!(error.to_string(), "move 3 is 'x', not a digit");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// A move is not a digit.
    NotADigit {
        /// Which move.
        number: usize,
        /// What stands in its place.
        found: char,
    },
    /// In a list of moves that are written apart, one is not a single digit.
    LongMove {
        /// Which move.
        number: usize,
    },
    /// A number could be a score or more moves, as in `4,4`, `4 453` or `4 4 5,3`.
    Ambiguous,
    /// A move is in a column that is full or does not exist.
    Illegal {
        /// Which move.
        number: usize,
        /// Its column.
        column: usize,
        /// What is wrong with the column.
        cause: DropError,
    },
    /// The last move wins, so there is nothing left to solve.
    Won {
        /// Which move.
        number: usize,
    },
    /// A move follows a win, or a full board.
    AfterTheEnd {
        /// Which move.
        number: usize,
    },
    /// A board has this many rows, and not six.
    Rows(usize),
    /// A row does not have seven cells.
    RowLength {
        /// Which row.
        row: usize,
        /// How many cells it has.
        cells: usize,
    },
    /// A cell is neither empty nor a disc.
    NotACell {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// What stands in its place.
        found: char,
    },
    /// A board does not have this many rows and columns. On 6x7, [`Self::Rows`] and [`Self::RowLength`]
    /// say more.
    NotOfSize {
        /// The rows that it needs.
        rows: usize,
        /// The columns that it needs.
        columns: usize,
    },
    /// A list of cells is longer or shorter than the board.
    CellCount {
        /// How many it has.
        found: usize,
        /// How many the board has.
        needed: usize,
    },
    /// On a narrow board, a list of 0, 1 and 2 could be either.
    MovesOrCells,
    /// On a wide board, a number such as `12` could be either.
    OneMoveOrTwo,
    /// The text is well formed, but the board that it gives is not a position.
    Board(BoardError),
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Floating { row, column } => {
                write!(f, "the disc in row {row}, column {column} is floating")
            }
            Self::Counts { black, white } => write!(
                f,
                "the disc counts are impossible: black has {black} and the other color has {white}"
            ),
            Self::OutOfTurn(color) => write!(f, "{color} has more discs, so it cannot be to move"),
            Self::Won { row, column } => write!(
                f,
                "the game is over: there are four in a line from row {row}, column {column}"
            ),
            Self::Full => write!(f, "the game is over: the board is full"),
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotADigit { number, found } => {
                write!(f, "move {number} is {found:?}, not a digit")
            }
            Self::LongMove { number } => {
                write!(f, "move {number} of the list is not a single digit")
            }
            Self::Ambiguous => {
                f.write_str("a number could be a score or more moves: give the moves alone")
            }
            Self::Illegal {
                number,
                column,
                cause,
            } => write!(f, "move {number} is in column {column}: {cause}"),
            Self::Won { number } => write!(f, "the game is over: move {number} won it"),
            Self::AfterTheEnd { number } => {
                write!(f, "move {number} comes after the end of the game")
            }
            Self::Rows(rows) => write!(f, "a board needs 6 rows, not {rows}"),
            Self::RowLength { row, cells } => write!(f, "row {row} needs 7 cells, not {cells}"),
            Self::NotACell { row, column, found } => write!(
                f,
                "row {row}, column {column} is {found:?}, but {KNOWN_SYMBOLS}"
            ),
            Self::NotOfSize { rows, columns } => {
                write!(f, "a board needs {rows} rows of {columns} cells")
            }
            Self::CellCount { found, needed } => write!(
                f,
                "a list of cells needs {needed} and nothing else, not {found}"
            ),
            Self::MovesOrCells => {
                f.write_str("this could be moves or cells: for a board, join its rows with '/'")
            }
            Self::OneMoveOrTwo => {
                f.write_str("this could be one move or two: put a comma after each move")
            }
            Self::Board(error) => error.fmt(f),
        }
    }
}

impl Error for BoardError {}

impl Error for ParseError {}
