//! A call of one of the four functions, and what `board` says that it should give.

use std::fmt;

use serde_json::Value;

use crate::board::{self, Board, Color, DropError, Outcome};

#[derive(Clone, Copy, Debug)]
pub enum Call {
    Initialize,
    DropDisc(Board, isize, Color),
    CheckDisc(Board, isize, isize),
    IsGameOver(Board),
}

impl Call {
    pub fn function(&self) -> &'static str {
        match self {
            Call::Initialize => "initialize",
            Call::DropDisc(..) => "drop_disc",
            Call::CheckDisc(..) => "check_disc",
            Call::IsGameOver(_) => "is_game_over",
        }
    }

    pub fn board(&self) -> Option<Board> {
        match *self {
            Call::Initialize => None,
            Call::DropDisc(board, ..) | Call::CheckDisc(board, ..) | Call::IsGameOver(board) => {
                Some(board)
            }
        }
    }

    pub fn arguments(&self) -> Value {
        let board = self.board().map(|board| to_python(&board));
        board.into_iter().chain(self.after_board()).collect()
    }

    fn after_board(&self) -> Vec<Value> {
        match *self {
            Call::Initialize | Call::IsGameOver(_) => Vec::new(),
            Call::DropDisc(_, column, color) => vec![column.into(), color.to_string().into()],
            Call::CheckDisc(_, row, column) => vec![row.into(), column.into()],
        }
    }

    /// The right value, and the board afterwards.
    pub fn expected(&self) -> (Value, Board) {
        // As 0 is, every negative number is off the board.
        let unsigned = |number: isize| number.max(0) as usize;
        let mut board = self.board().unwrap_or_default();
        let value = match *self {
            Call::Initialize => to_python(&board::initialize()),
            Call::DropDisc(_, column, color) => {
                match board::drop_disc(&mut board, unsigned(column), color) {
                    Ok(row) => row.into(),
                    Err(DropError::Full) => "full".into(),
                    Err(DropError::OutOfRange) => Value::Null,
                }
            }
            Call::CheckDisc(_, row, column) => {
                board::check_disc(&board, unsigned(row), unsigned(column)).into()
            }
            Call::IsGameOver(_) => match board::is_game_over(&board) {
                Some(Outcome::Winner(color)) => color.to_string().into(),
                Some(Outcome::Draw) => "draw".into(),
                None => Value::Null,
            },
        };
        (value, board)
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut arguments = Vec::from_iter(self.board().map(|_| "board".to_owned()));
        arguments.extend(self.after_board().iter().map(repr));
        write!(f, "{}({})", self.function(), arguments.join(", "))
    }
}

pub fn to_python(board: &Board) -> Value {
    let cell = |disc: &Option<Color>| match disc {
        Some(Color::Black) => Value::from("b"),
        Some(Color::White) => Value::from("w"),
        None => Value::from(0),
    };
    board
        .iter()
        .map(|row| Value::from_iter(row.iter().map(cell)))
        .collect()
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
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(repr)).join(", ")),
        Value::Object(_) => format!("<{}>", value["type"].as_str().unwrap_or("?").escape_debug()),
    }
}
