//! A call of one of the four functions, and what `board` says that it should give.

use std::fmt;

use serde::Deserialize;

use self::Call::{CheckDisc, DropDisc, Initialize, IsGameOver};
use super::geometry::Cell;
use crate::board::{self, Board, Color, DropError, Outcome};
use crate::grading::item::Item;
use crate::grading::points::Points;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Function {
    Initialize,
    DropDisc,
    CheckDisc,
    IsGameOver,
}

#[derive(Clone, Copy, Debug)]
pub enum Call {
    Initialize,
    DropDisc(Board, isize, Color),
    CheckDisc(Board, Cell),
    IsGameOver(Board),
}

/// What a function's result means, however it is spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    EmptyBoard,
    /// The disc is in this row, and no other cell has changed.
    Landed(usize),
    Full,
    InLine(bool),
    Over(Outcome),
    /// Python's `None`.
    Nothing,
    /// A result that means none of the above, so it is always wrong.
    Nonsense,
}

impl Function {
    pub const ALL: [Function; 4] = [
        Function::Initialize,
        Function::DropDisc,
        Function::CheckDisc,
        Function::IsGameOver,
    ];

    /// What the handout gives for it.
    pub fn points(self) -> Points {
        self.items().iter().map(|item| item.handout_points()).sum()
    }

    pub fn items(self) -> &'static [Item] {
        match self {
            Function::Initialize => &[Item::Initialize],
            Function::DropDisc => &[Item::DropDisc],
            Function::CheckDisc => &[Item::CheckDiscStraight, Item::CheckDiscDiagonal],
            Function::IsGameOver => &[Item::IsGameOver],
        }
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Function::Initialize => "initialize",
            Function::DropDisc => "drop_disc",
            Function::CheckDisc => "check_disc",
            Function::IsGameOver => "is_game_over",
        })
    }
}

impl Call {
    pub fn function(&self) -> Function {
        match self {
            Initialize => Function::Initialize,
            DropDisc(..) => Function::DropDisc,
            CheckDisc(..) => Function::CheckDisc,
            IsGameOver(_) => Function::IsGameOver,
        }
    }

    pub fn board(&self) -> Board {
        match *self {
            Initialize => board::initialize(),
            DropDisc(board, ..) | CheckDisc(board, ..) | IsGameOver(board) => board,
        }
    }

    /// The cell on the board that is asked about, or that the disc is in after this answer.
    pub fn cell(&self, answer: Answer) -> Option<Cell> {
        let cell = match (*self, answer) {
            (CheckDisc(_, cell), _) => cell,
            (DropDisc(_, column, _), Answer::Landed(row)) => Cell::at(row as isize, column),
            _ => return None,
        };
        Some(cell).filter(|cell| cell.is_on_board())
    }

    pub fn right_answer(&self) -> Answer {
        match *self {
            Initialize => Answer::EmptyBoard,
            DropDisc(mut board, column, color) => {
                match board::drop_disc(&mut board, unsigned(column), color) {
                    Ok(row) => Answer::Landed(row),
                    Err(DropError::Full) => Answer::Full,
                    Err(DropError::OutOfRange) => Answer::Nothing,
                }
            }
            CheckDisc(board, Cell { row, column }) => {
                board::check_disc(&board, unsigned(row), unsigned(column))
                    .map_or(Answer::Nothing, Answer::InLine)
            }
            IsGameOver(board) => board::is_game_over(&board).map_or(Answer::Nothing, Answer::Over),
        }
    }

    /// The board after the call, if it gives this answer.
    pub fn board_after(&self, answer: Answer) -> Board {
        let mut board = self.board();
        if let (DropDisc(.., color), Some(cell)) = (*self, self.cell(answer)) {
            cell.set(&mut board, Some(color));
        }
        board
    }
}

/// Turns a negative row or column into 0, which is off the board too.
fn unsigned(number: isize) -> usize {
    number.max(0) as usize
}
