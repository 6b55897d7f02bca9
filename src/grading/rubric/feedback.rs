//! A failed call, put into words for the student.

use serde_json::Value;

use super::call::{equal, repr, to_python};
use super::probe::{Failure, Wrong};
use crate::board::{Board, Color, initialize};
use crate::grading::explain::boards;
use crate::system::escape::escape;

/// What failures with one cause have in common.
pub fn cause(failure: &Failure) -> String {
    match (failure.kind, failure.reply["raised"].as_str()) {
        (Wrong::Raised, Some(exception)) => exception.to_owned(),
        (Wrong::Stopped, _) => format!("{} {}", failure.call.function(), failure.reply["stopped"]),
        _ => explain(failure),
    }
}

pub fn explain(Failure { call, kind, reply }: &Failure) -> String {
    let (right_value, right_board) = call.expected();
    let returns = |actual: String| {
        format!(
            "  expected: {}\n  actual:   {actual}\n",
            value(&right_value)
        )
    };
    let what = match kind {
        Wrong::Missing => return format!("The file has no function named {}.\n", call.function()),
        Wrong::Value => returns(value(&reply["value"])),
        Wrong::Raised => returns(python_says(reply["raised"].as_str().unwrap_or_default(), 12)),
        Wrong::Stopped => returns(match reply["stopped"].as_str() {
            Some("input") => "it asked for input".into(),
            Some("load") => "Python hangs or crashes while it loads the file".into(),
            Some("crash") => "it brought Python down".into(),
            _ => "it never returned. Look for an endless loop".into(),
        }),
        Wrong::SharedRows => "Some rows are one and the same list, as in [[0] * 7] * 6, so a disc would show in all.\n".into(),
        Wrong::OldBoard => "A second call gives lists that the first call gave, so two games would share them.\n".into(),
        Wrong::Board => {
            let wanted = ("The board afterwards should be:", right_board);
            match from_python(&reply["board"]) {
                Some(actual) => boards(&[wanted, ("It is:", actual)]),
                None => format!("{}  actual:   {}\n", boards(&[wanted]), value(&reply["board"])),
            }
        }
    };
    match call.board() {
        None => format!("Call: {call}\n{what}"),
        Some(board) if board == initialize() => format!("Call: {call}, on an empty board\n{what}"),
        Some(board) => format!("Call: {call}\n{}{what}", boards(&[("The board:", board)])),
    }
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
