//! The causes that name a function's habits.

use serde_json::Value;

use super::cause::Cause::{self, *};
use crate::board::Outcome::Winner;
use crate::grading::cases::call::Answer::{InLine, Over};
use crate::grading::cases::convention::Habit::{self, *};
use crate::grading::cases::convention::{Convention, repr};
use crate::grading::cases::spelling::Spellings;
use crate::system::english::listed;

/// The habits that are the function's anyway, and by cause those that are only if it then loses less.
///
/// So a habit that shows in only some calls never costs more than one that shows in all. Nor does
/// a spelling of the student's own ever cost more than its calls would as wrong answers.
pub fn sort(Spellings { usual, rare }: Spellings) -> (Vec<Habit>, Vec<Vec<Habit>>) {
    let is_known = |habit: &Habit| cause(habit) != OtherSpelling;
    let (certain, mut optional): (Vec<_>, Vec<_>) = usual.into_iter().partition(is_known);
    optional.extend(rare.into_iter().filter(is_known));
    (certain, by_cause(optional))
}

/// The habits, with those of one cause together.
pub fn by_cause(mut habits: Vec<Habit>) -> Vec<Vec<Habit>> {
    habits.sort_by_key(cause);
    let chunks = habits.chunk_by(|a, b| cause(a) == cause(b));
    chunks.map(<[_]>::to_vec).collect()
}

pub fn cause(habit: &Habit) -> Cause {
    let usual = Convention::default();
    match habit {
        RowsFrom0 | ColumnsFrom0 | ReturnsRowFrom0 => CountsFrom0,
        TakesColumnFirst => SwappedArguments,
        TakesLetter => ColourLetter,
        ReturnsNoRow => WrongRow,
        Holds(None, _) => EmptyCell,
        Holds(Some(color), value) if *value == color.to_string() => ColourLetter,
        Returns(Over(Winner(own)), value) if *value == usual.cell(Some(*own)) => ColourLetter,
        Returns(InLine(false), Value::Null) => NoReturn,
        Returns(answer, value) if *value == repr(&usual.spell(*answer)) => StringAnswer,
        Holds(..) | Returns(..) => OtherSpelling,
    }
}

/// What a function with these habits of one cause does.
pub fn claim(habits: &[Habit]) -> String {
    let usual = Convention::default();
    let cell = |disc| repr(&usual.cell(disc));
    let due = |answer| repr(&usual.spell(answer));
    let does = |habit: &Habit| match habit {
        RowsFrom0 => "counts rows from 0".into(),
        ColumnsFrom0 => "counts columns from 0".into(),
        ReturnsRowFrom0 => "returns a row that counts from 0".into(),
        TakesColumnFirst => "takes the column before the row".into(),
        TakesLetter => "takes a letter for the colour".into(),
        ReturnsNoRow => "drops the disc, but does not return its row".into(),
        Holds(disc, own) => format!("puts {} for {} in the board", repr(own), cell(*disc)),
        Returns(answer, own) => format!("returns {} where {} is due", repr(own), due(*answer)),
    };
    match habits {
        [RowsFrom0, ColumnsFrom0] => "counts rows and columns from 0".into(),
        [first @ (Holds(..) | Returns(..)), _, ..] => does(first) + ", and the like",
        _ => listed(&habits.iter().map(does).collect::<Vec<_>>(), "and"),
    }
}
