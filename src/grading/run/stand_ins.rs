//! Right functions, to put in the place of a student's faulty ones. What then stops going wrong
//! was that function's doing. Their answers come from `board`, so the harness holds no solution.

use serde_json::{Map, Value, json};

use crate::board::{Board, Color};
use crate::grading::cases::call::{Answer, Call, Function};
use crate::grading::cases::convention::{Convention, Habit, held};
use crate::grading::cases::geometry::{Cell, LAST_COLUMN};

#[derive(Clone, PartialEq)]
pub struct StandIn {
    pub function: Function,
    pub convention: Convention,
    pub manner: Manner,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// It lets the student's function run and print, and steps in only when that is wrong.
    Corrects,
    /// For a function that may hang, say.
    Replaces,
}

impl StandIn {
    pub fn new(function: Function, convention: &Convention, manner: Manner) -> StandIn {
        StandIn {
            function,
            convention: convention.clone(),
            manner,
        }
    }

    /// Each one's name, and whether it corrects.
    pub fn to_json(all: &[StandIn]) -> Value {
        let entry = |each: &StandIn| (each.function.to_string(), each.manner == Manner::Corrects);
        all.iter().map(entry).collect()
    }

    /// Its answer to each call on this board, by the other arguments, with any cell that it fills.
    pub fn answers(&self, value: &Value) -> Value {
        let (convention, mut board) = (&self.convention, Board::default());
        for cell in Cell::all() {
            cell.set(&mut board, convention.disc(held(value, cell)).flatten());
        }
        let drops = |column| Color::BOTH.map(|color| Call::DropDisc(board, column, color));
        let check = |cell| Call::CheckDisc(board, cell);
        let calls: Vec<_> = match self.function {
            Function::Initialize => vec![Call::Initialize],
            Function::DropDisc => (1..=LAST_COLUMN).flat_map(drops).collect(),
            Function::CheckDisc => Cell::all().map(check).collect(),
            Function::IsGameOver => vec![Call::IsGameOver(board)],
        };
        // A colour may come as a word or as a letter.
        let letter = [Habit::TakesLetter];
        let spellings = [convention.without(&letter), convention.with(&letter)];
        let mut table = Map::new();
        for call in &calls {
            let answer = call.right_answer();
            let mut entry = vec![convention.spell(answer)];
            if let (Call::DropDisc(_, column, color), Answer::Landed(row)) = (*call, answer) {
                entry.push(json!([row - 1, column - 1, convention.cell(Some(color))]));
            }
            for arguments in spellings.iter().map(|way| way.arguments(call)) {
                table.insert(Value::from(arguments).to_string(), entry.clone().into());
            }
        }
        json!({
            "arguments": convention.arguments(&calls[0]).len(),
            "calls": table,
            "off_board": [convention.spell(Answer::Nothing)],
        })
    }
}
