//! How calls and answers are spelled in Python: the course's way, or a student's own.

use serde::Deserialize;
use serde_json::Value;

use self::Habit::*;
use super::call::{Answer, Call, Function};
use super::geometry::{Cell, letter};
use crate::board::{Board, COLUMNS, Color, Outcome, ROWS};

pub const DISCS: [Option<Color>; 3] = [None, Some(Color::Black), Some(Color::White)];

/// One way to differ from the course's tests that leaves the logic as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Habit {
    RowsFrom0,
    ColumnsFrom0,
    TakesColumnFirst,
    TakesLetter,
    ReturnsRowFrom0,
    /// `drop_disc` returns anything else in place of the row.
    ReturnsNoRow,
    /// It returns this value for that answer.
    Returns(Answer, Value),
    /// The board holds this value for such a cell. That goes for all the functions of a file.
    Holds(Option<Color>, Value),
}

/// With no habits, it is that of the course's tests.
#[derive(Clone, Default, PartialEq)]
pub struct Convention {
    pub habits: Vec<Habit>,
}

/// What a call gave back, as the harness saw it.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Returned {
    pub value: Value,
    /// The board after `drop_disc`, or what a second call of `initialize` returned.
    pub board: Value,
    /// Whether one list is several rows of `initialize`'s board.
    pub repeats_a_row: bool,
    /// Whether those two calls returned one of the same lists.
    pub reuses_a_list: bool,
}

impl Habit {
    pub fn is_about_arguments(&self) -> bool {
        [RowsFrom0, ColumnsFrom0, TakesColumnFirst, TakesLetter].contains(self)
    }
}

impl Convention {
    /// This convention, then each other way to give the function its arguments.
    pub fn with_other_arguments(&self, function: Function) -> Vec<Convention> {
        let habits: &[Habit] = match function {
            Function::DropDisc => &[ColumnsFrom0, TakesLetter],
            Function::CheckDisc => &[RowsFrom0, ColumnsFrom0, TakesColumnFirst],
            Function::Initialize | Function::IsGameOver => &[],
        };
        let mut all = vec![self.clone()];
        for habit in habits.chunks(1) {
            all.extend(all.clone().iter().map(|other| other.with(habit)));
        }
        all
    }

    pub fn with(&self, habits: &[Habit]) -> Convention {
        let mut other = self.without(habits);
        other.habits.extend_from_slice(habits);
        let has_no_row = other.has(ReturnsNoRow);
        other.only(|habit| *habit != ReturnsRowFrom0 || !has_no_row)
    }

    pub fn without(&self, habits: &[Habit]) -> Convention {
        self.only(|habit| !habits.contains(habit))
    }

    pub fn only(&self, is_kept: impl FnMut(&Habit) -> bool) -> Convention {
        let mut habits = self.habits.clone();
        habits.retain(is_kept);
        Convention { habits }
    }

    pub fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    /// The arguments that follow the board.
    pub fn arguments(&self, call: &Call) -> Vec<Value> {
        let number = |number: isize, from_0| Value::from(number - isize::from(self.has(from_0)));
        match *call {
            Call::Initialize | Call::IsGameOver(_) => Vec::new(),
            Call::DropDisc(_, column, color) => {
                let mut color = color.to_string();
                if self.has(TakesLetter) {
                    color.truncate(1);
                }
                vec![number(column, ColumnsFrom0), color.into()]
            }
            Call::CheckDisc(_, Cell { row, column }) => {
                let mut cell = vec![number(row, RowsFrom0), number(column, ColumnsFrom0)];
                cell.rotate_left(self.has(TakesColumnFirst).into());
                cell
            }
        }
    }

    pub fn cell(&self, disc: Option<Color>) -> Value {
        let own = self.habits.iter().find_map(|habit| match habit {
            Holds(cell, value) if *cell == disc => Some(value.clone()),
            _ => None,
        });
        own.unwrap_or_else(|| disc.map_or(0.into(), |_| letter(&disc).to_string().into()))
    }

    pub fn spell(&self, answer: Answer) -> Value {
        let own = self.habits.iter().find_map(|habit| match habit {
            Returns(meaning, value) if *meaning == answer => Some(value.clone()),
            _ => None,
        });
        own.unwrap_or_else(|| match answer {
            Answer::EmptyBoard => vec![vec![self.cell(None); COLUMNS]; ROWS].into(),
            Answer::Landed(row) => (row - usize::from(self.has(ReturnsRowFrom0))).into(),
            Answer::Full => "full".into(),
            Answer::InLine(is_in_line) => is_in_line.into(),
            Answer::Over(Outcome::Winner(color)) => color.to_string().into(),
            Answer::Over(Outcome::Draw) => "draw".into(),
            Answer::Nothing | Answer::Nonsense => Value::Null,
        })
    }

    pub fn is_right(&self, call: &Call, returned: &Returned) -> bool {
        self.read(call, returned) == call.right_answer()
    }

    /// An answer may be spelled in this convention, or as the course's tests spell it.
    pub fn read(&self, call: &Call, Returned { value, board, .. }: &Returned) -> Answer {
        let among = |answers: &[Answer]| self.meaning(value, answers);
        let [yes, no] = [true, false].map(Answer::InLine);
        match call {
            Call::Initialize => among(&[Answer::EmptyBoard]),
            Call::DropDisc(before, ..) => match self.board(board) {
                Some(after) if after == *before => among(&[Answer::Full, Answer::Nothing]),
                after => {
                    let mut landings = (1..=ROWS).map(Answer::Landed);
                    match landings.find(|&landed| Some(call.board_after(landed)) == after) {
                        Some(landed) if self.has(ReturnsNoRow) => landed,
                        landed => among(landed.as_slice()),
                    }
                }
            },
            // `None` may be a function's word for `False`, but only on the board.
            Call::CheckDisc(_, cell) if cell.is_on_board() => among(&[yes, no, Answer::Nothing]),
            Call::CheckDisc(..) => among(&[Answer::Nothing, yes, no]),
            Call::IsGameOver(_) => among(&[
                Answer::Nothing,
                Answer::Over(Outcome::Winner(Color::Black)),
                Answer::Over(Outcome::Winner(Color::White)),
                Answer::Over(Outcome::Draw),
            ]),
        }
    }

    fn meaning(&self, value: &Value, answers: &[Answer]) -> Answer {
        let spelled_in = |convention: &Convention| {
            let mut answers = answers.iter().copied();
            answers.find(|&answer| equal(value, &convention.spell(answer)))
        };
        let usual = || spelled_in(&self.only(|habit| !matches!(habit, Returns(..))));
        spelled_in(self).or_else(usual).unwrap_or(Answer::Nonsense)
    }

    /// What a value in the board stands for, if anything. The course's discs are always known.
    pub fn disc(&self, value: &Value) -> Option<Option<Color>> {
        let is_own = |disc: &Option<Color>| equal(value, &self.cell(*disc));
        let is_usual = |disc: &Option<Color>| *value == Convention::default().cell(*disc);
        let own = DISCS.into_iter().find(is_own);
        own.or_else(|| DISCS.into_iter().skip(1).find(is_usual))
    }

    /// The board that this list of lists stands for, if it is one.
    pub fn board(&self, value: &Value) -> Option<Board> {
        let row = |row: &Value| {
            let discs = row.as_array()?.iter().map(|cell| self.disc(cell));
            discs.collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        let rows: Option<Vec<_>> = value.as_array()?.iter().map(row).collect();
        rows?.try_into().ok()
    }
}

/// What a list of lists has in a cell.
pub fn held(board: &Value, Cell { row, column }: Cell) -> &Value {
    &board[row as usize - 1][column as usize - 1]
}

/// Python's `==`, to which `True`, `1` and `1.0` are the same.
pub fn equal(a: &Value, b: &Value) -> bool {
    let number = |value: &Value| value.as_bool().map(f64::from).or(value.as_f64());
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b))
        }
        _ => a == b || (number(a).is_some() && number(a) == number(b)),
    }
}

/// The value as Python would write it.
pub fn repr(value: &Value) -> String {
    match value {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => format!("'{}'", text.escape_debug()),
        Value::Array(items) if items.iter().any(Value::is_array) => "a list of lists".into(),
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(repr).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Object(_) => format!("a value of type {}", repr(&value["type"])),
    }
}
