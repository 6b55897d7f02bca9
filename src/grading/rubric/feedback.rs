//! A failed call, put into words for the student.

use serde_json::Value;

use super::probe::{Failure, Wrong};
use crate::board::{Board, Color, initialize};
use crate::grading::cases::call::{equal, repr, to_python};
use crate::grading::report::explain::boards;
use crate::grading::run::python::{Reply, Stop};
use crate::system::escape::escape;

/// What failures with one cause have in common.
pub fn cause(failure: &Failure) -> String {
    match &failure.reply {
        Reply::Raised(exception, _) => exception.clone(),
        Reply::Stopped(stop) => format!("{} {stop:?}", failure.call.function()),
        Reply::Missing | Reply::Returned(_) => explain(failure),
    }
}

pub fn explain(
    Failure {
        call,
        reply,
        wrong,
        note,
    }: &Failure,
) -> String {
    let (right_value, right_board) = call.expected();
    let gives = |actual: &str| {
        format!(
            "  expected: {}\n  actual:   {actual}\n",
            value(&right_value)
        )
    };
    let what = match (reply, wrong) {
        (Reply::Missing, _) => {
            return format!("The file has no function named {}.\n", call.function());
        }
        (Reply::Raised(exception, _), _) => gives(&python_says(exception, 12)),
        (Reply::Stopped(stop), _) => gives(match stop {
            Stop::AskedForInput => "it asked for input",
            Stop::RanTooManyLines | Stop::TimedOut => "it never returned. Look for an endless loop",
            Stop::Crashed => "it brought Python down",
            Stop::NotLoaded => "Python hangs or crashes while it loads the file",
        }),
        (Reply::Returned(returned), Wrong::Value) => gives(&value(&returned.value)),
        (Reply::Returned(returned), Wrong::Board) => {
            let wanted = ("The board afterwards should be:", right_board);
            match from_python(&returned.board) {
                Some(actual) => boards(&[wanted, ("It is:", actual)]),
                None => format!(
                    "{}  actual:   {}\n",
                    boards(&[wanted]),
                    value(&returned.board)
                ),
            }
        }
        (_, Wrong::SharedRows) => {
            "Some rows are one and the same list, as in [[0] * 7] * 6.\n".into()
        }
        (_, Wrong::OldBoard) => "A second call gives lists that the first call gave too.\n".into(),
    };
    let setting = match call.board() {
        None => "\n".to_owned(),
        Some(board) if board == initialize() => ", on an empty board\n".to_owned(),
        Some(board) => format!("\n{}", boards(&[("The board:", board)])),
    };
    let note = note.map(|note| format!("{note}\n")).unwrap_or_default();
    format!("Call: {call}{setting}{what}{note}")
}

/// Python's lines, safe to print, with all but the first indented.
pub fn python_says(text: &str, indent: usize) -> String {
    Vec::from_iter(text.lines().map(escape)).join(&format!("\n{:indent$}", ""))
}

/// A list of lists gets a line for each.
fn value(value: &Value) -> String {
    repr(value).replace("], [", "],\n             [")
}

fn from_python(value: &Value) -> Option<Board> {
    let mut board = initialize();
    for (row, cells) in board.iter_mut().enumerate() {
        for (column, cell) in cells.iter_mut().enumerate() {
            *cell = match value[row][column].as_str() {
                Some("b") => Some(Color::Black),
                Some("w") => Some(Color::White),
                _ => None,
            };
        }
    }
    equal(value, &to_python(&board)).then_some(board)
}
