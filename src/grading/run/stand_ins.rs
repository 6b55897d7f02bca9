//! Right functions, to put in the place of a student's faulty ones. What then stops going wrong
//! was that function's doing. Their answers come from `board`, so the harness holds no solution.

use serde_json::{Map, Value, json};

use crate::board::{Board, COLUMNS, Color};
use crate::grading::cases::call::{Answer, Call, Function};
use crate::grading::cases::convention::{Convention, Habit};
use crate::grading::cases::geometry::cells;

#[derive(Clone, PartialEq)]
pub struct StandIn {
    pub function: Function,
    pub convention: Convention,
}

impl StandIn {
    pub fn new(function: Function, convention: Convention) -> StandIn {
        StandIn {
            function,
            convention,
        }
    }

    /// Its answer to each call on this board, by the other arguments, with any cell that it fills.
    pub fn answers(&self, board: &Value) -> Value {
        let convention = &self.convention;
        let board = read_leniently(board, convention);
        let calls = match self.function {
            Function::Initialize => vec![Call::Initialize],
            Function::IsGameOver => vec![Call::IsGameOver(board)],
            Function::CheckDisc => Vec::from_iter(
                cells().map(|(row, column)| Call::CheckDisc(board, row as isize, column as isize)),
            ),
            Function::DropDisc => {
                Vec::from_iter((1..=COLUMNS as isize).flat_map(|column| {
                    Color::BOTH.map(|color| Call::DropDisc(board, column, color))
                }))
            }
        };
        // A colour may come as a word or as a letter.
        let words = convention.only(&|habit| *habit != Habit::TakesLetter);
        let letters = convention.with(&Habit::TakesLetter);
        let mut table = Map::new();
        for call in &calls {
            let answer = call.right_answer();
            let mut entry = vec![convention.spell(answer)];
            if let (Call::DropDisc(_, column, color), Answer::Landed(row)) = (*call, answer) {
                entry.push(json!([row - 1, column - 1, convention.cell(Some(color))]));
            }
            for arguments in [words.arguments(call), letters.arguments(call)] {
                let texts = Vec::from_iter(arguments.iter().map(Value::to_string));
                table.insert(texts.join(" ").replace('"', "'"), entry.clone().into());
            }
        }
        json!({
            "arguments": convention.arguments(&calls[0]).len(),
            "calls": table,
            "otherwise": [convention.spell(Answer::Nothing)],
        })
    }
}

/// Whatever is not a disc is an empty cell.
fn read_leniently(value: &Value, convention: &Convention) -> Board {
    let mut board = Board::default();
    for (row, column) in cells() {
        let cell = &value[row - 1][column - 1];
        board[row - 1][column - 1] = Color::BOTH.into_iter().find(|&color| {
            *cell == convention.cell(Some(color)) || *cell == color.to_string()[..1]
        });
    }
    board
}
