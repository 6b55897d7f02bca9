//! How calls and answers are spelled in Python: the handout's way, or a student's own.

use serde_json::Value;

use super::call::{Answer, Call, Function};
use super::geometry::cells;
use crate::board::{Board, COLUMNS, Color, Outcome, ROWS};

/// One way to differ from the handout that leaves the logic as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    RowsFrom0,
    ColumnsFrom0,
    TakesColumnFirst,
    TakesLetter,
    ReturnsRowFrom0,
    /// `drop_disc` returns anything else in place of the row.
    ReturnsNoRow,
    ReturnsLetter,
    ReturnsStrings,
    ReturnsNoneForFalse,
}

/// The habits that show in a function's results. The others are about its arguments.
const SPELLINGS: [Habit; 5] = [
    Habit::ReturnsStrings,
    Habit::ReturnsLetter,
    Habit::ReturnsNoneForFalse,
    Habit::ReturnsRowFrom0,
    Habit::ReturnsNoRow,
];

#[derive(Clone, PartialEq)]
pub struct Convention {
    /// What an empty cell holds.
    pub empty: Value,
    pub habits: Vec<Habit>,
}

/// What a call gave back, as the harness saw it.
#[derive(Clone, Default)]
pub struct Returned {
    pub value: Value,
    /// The board after `drop_disc`.
    pub board: Value,
}

impl Convention {
    pub fn handout() -> Convention {
        Convention {
            empty: 0.into(),
            habits: Vec::new(),
        }
    }

    /// The handout's convention, but with the empty cell of this result of `initialize`.
    pub fn of_empty_board(board: &Value) -> Convention {
        let empty = board[0][0].clone();
        let is_disc = matches!(empty.as_str(), Some("b" | "w"));
        let is_plain = !(is_disc || empty.is_array() || empty.is_object());
        let own = Convention {
            empty,
            habits: Vec::new(),
        };
        let is_own = is_plain && own.board(board) == Some(Board::default());
        if is_own && !equal(&own.empty, &0.into()) {
            own
        } else {
            Convention::handout()
        }
    }

    /// This convention, then each other way to give the function its arguments.
    pub fn with_other_arguments(&self, function: Function) -> Vec<Convention> {
        let habits: &[Habit] = match function {
            Function::DropDisc => &[Habit::ColumnsFrom0, Habit::TakesLetter],
            Function::CheckDisc => &[
                Habit::RowsFrom0,
                Habit::ColumnsFrom0,
                Habit::TakesColumnFirst,
            ],
            Function::Initialize | Function::IsGameOver => &[],
        };
        let mut all = vec![self.clone()];
        for &habit in habits {
            all.extend(Vec::from_iter(all.iter().map(|it| it.with(habit))));
        }
        all
    }

    /// Adds each habit of answering that these results show. A function has a habit if that is how
    /// it spells some answer on most of the calls where that answer is due.
    pub fn with_spelling_of(mut self, results: &[(Call, &Returned)]) -> Convention {
        // All the rows count as one answer.
        let due = |call: &Call| match call.right_answer() {
            Answer::Landed(_) => Answer::Landed(ROWS),
            answer => answer,
        };
        for habit in SPELLINGS {
            let (other, mut votes) = (self.with(habit), Vec::<(Answer, isize)>::new());
            for (call, returned) in results {
                let is_mended = !self.is_right(call, returned) && other.is_right(call, returned);
                let (answer, vote) = (due(call), if is_mended { 1 } else { -1 });
                match votes.iter_mut().find(|it| it.0 == answer) {
                    Some((_, lead)) => *lead += vote,
                    None => votes.push((answer, vote)),
                }
            }
            if votes.iter().any(|it| it.1 > 0) {
                self = other;
            }
        }
        self
    }

    /// This convention with each habit of answering that it lacks.
    pub fn with_other_spellings(&self) -> Vec<Convention> {
        let others = SPELLINGS.into_iter().filter(|&habit| !self.has(habit));
        Vec::from_iter(others.map(|habit| match habit {
            Habit::ReturnsNoRow => self.without(Habit::ReturnsRowFrom0).with(habit),
            _ => self.with(habit),
        }))
    }

    pub fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    fn with(&self, habit: Habit) -> Convention {
        let mut other = self.clone();
        other.habits.push(habit);
        other
    }

    pub fn without(&self, habit: Habit) -> Convention {
        let mut other = self.clone();
        other.habits.retain(|&it| it != habit);
        other
    }

    pub fn without_spelling(&self) -> Convention {
        SPELLINGS
            .into_iter()
            .fold(self.clone(), |rest, it| rest.without(it))
    }

    /// The arguments that follow the board.
    pub fn arguments(&self, call: &Call) -> Vec<Value> {
        let number = |number: isize, from_0| Value::from(number - isize::from(self.has(from_0)));
        match *call {
            Call::Initialize | Call::IsGameOver(_) => Vec::new(),
            Call::DropDisc(_, column, color) => vec![
                number(column, Habit::ColumnsFrom0),
                self.color(color, Habit::TakesLetter),
            ],
            Call::CheckDisc(_, row, column) => {
                let (row, column) = (
                    number(row, Habit::RowsFrom0),
                    number(column, Habit::ColumnsFrom0),
                );
                if self.has(Habit::TakesColumnFirst) {
                    vec![column, row]
                } else {
                    vec![row, column]
                }
            }
        }
    }

    pub fn spell(&self, answer: Answer) -> Value {
        match answer {
            Answer::EmptyBoard => vec![vec![self.empty.clone(); COLUMNS]; ROWS].into(),
            Answer::Landed(row) => (row - usize::from(self.has(Habit::ReturnsRowFrom0))).into(),
            Answer::Full => "full".into(),
            Answer::InLine(is_in_line) => is_in_line.into(),
            Answer::Over(Outcome::Winner(color)) => self.color(color, Habit::ReturnsLetter),
            Answer::Over(Outcome::Draw) => "draw".into(),
            Answer::Nothing | Answer::Nonsense => Value::Null,
        }
    }

    fn color(&self, color: Color, as_letter: Habit) -> Value {
        let name = color.to_string();
        name[..if self.has(as_letter) { 1 } else { name.len() }].into()
    }

    pub fn is_right(&self, call: &Call, returned: &Returned) -> bool {
        self.read(call, returned) == call.right_answer()
    }

    pub fn read(&self, call: &Call, Returned { value, board }: &Returned) -> Answer {
        let value = match value.as_str().filter(|_| self.has(Habit::ReturnsStrings)) {
            Some("True") => &Value::Bool(true),
            Some("False") => &Value::Bool(false),
            Some("None") => &Value::Null,
            _ => value,
        };
        let among = |answers: &[Answer]| {
            let found = answers.iter().find(|&&it| equal(value, &self.spell(it)));
            found.copied().unwrap_or(Answer::Nonsense)
        };
        match call {
            Call::Initialize => among(&[Answer::EmptyBoard]),
            Call::DropDisc(before, ..) => match self.board(board) {
                Some(after) if after == *before => among(&[Answer::Full, Answer::Nothing]),
                after => {
                    let mut landings = (1..=ROWS).map(Answer::Landed);
                    match landings.find(|&it| Some(call.board_after(it)) == after) {
                        Some(landed) if self.has(Habit::ReturnsNoRow) => landed,
                        landed => among(landed.as_slice()),
                    }
                }
            },
            Call::CheckDisc(..) => {
                match among(&[Answer::InLine(true), Answer::InLine(false), Answer::Nothing]) {
                    Answer::Nothing
                        if self.has(Habit::ReturnsNoneForFalse) && call.cell().is_some() =>
                    {
                        Answer::InLine(false)
                    }
                    answer => answer,
                }
            }
            Call::IsGameOver(_) => among(&[
                Answer::Nothing,
                Answer::Over(Outcome::Winner(Color::Black)),
                Answer::Over(Outcome::Winner(Color::White)),
                Answer::Over(Outcome::Draw),
            ]),
        }
    }

    /// The board that this list of lists stands for, if it is one.
    pub fn board(&self, value: &Value) -> Option<Board> {
        let has_length =
            |list: &Value, length| list.as_array().is_some_and(|it| it.len() == length);
        let mut board = Board::default();
        for (row, column) in cells() {
            let cells = &value[row - 1];
            board[row - 1][column - 1] = match cells[column - 1].as_str() {
                _ if !has_length(value, ROWS) || !has_length(cells, COLUMNS) => return None,
                Some("b") => Some(Color::Black),
                Some("w") => Some(Color::White),
                _ if equal(&cells[column - 1], &self.empty) => None,
                _ => return None,
            };
        }
        Some(board)
    }
}

/// The board as 42 letters, top row first, with `.` for an empty cell.
pub fn board_text(board: &Board) -> String {
    let letter = |disc: &Option<Color>| match disc {
        Some(Color::Black) => 'b',
        Some(Color::White) => 'w',
        None => '.',
    };
    board.as_flattened().iter().map(letter).collect()
}

/// Python's `==`, to which `True`, `1` and `1.0` are the same.
fn equal(a: &Value, b: &Value) -> bool {
    let number = |value: &Value| value.as_bool().map(f64::from).or(value.as_f64());
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b))
        }
        _ => a == b || (number(a).is_some() && number(a) == number(b)),
    }
}
