//! The causes that name a function's habits.

use serde_json::Value;

use super::cause::Cause;
use crate::board::Outcome;
use crate::grading::cases::call::Answer;
use crate::grading::cases::convention::{Convention, Habit, repr};
use crate::grading::cases::spelling::Spellings;
use crate::system::english::listed;

/// The habits that are the function's anyway, and by cause those that are only if it then loses less.
///
/// So a habit that shows in only some calls never costs more than one that shows in all. Nor does
/// a spelling of the student's own ever cost more than its calls would as wrong answers.
pub fn sort(Spellings { usual, rare }: Spellings) -> (Vec<Habit>, Vec<Vec<Habit>>) {
    let is_known = |habit: &Habit| cause(habit) != Cause::OtherSpelling;
    let (certain, mut optional): (Vec<_>, Vec<_>) = usual.into_iter().partition(is_known);
    optional.extend(rare.into_iter().filter(is_known));
    (certain, by_cause(optional))
}

/// The habits, with those of one cause together.
pub fn by_cause(mut habits: Vec<Habit>) -> Vec<Vec<Habit>> {
    habits.sort_by_key(cause);
    habits
        .chunk_by(|a, b| cause(a) == cause(b))
        .map(<[_]>::to_vec)
        .collect()
}

pub fn cause(habit: &Habit) -> Cause {
    let usual = Convention::default();
    match habit {
        Habit::RowsFrom0 | Habit::ColumnsFrom0 | Habit::ReturnsRowFrom0 => Cause::CountsFrom0,
        Habit::TakesColumnFirst => Cause::SwappedArguments,
        Habit::TakesLetter => Cause::ColourLetter,
        Habit::ReturnsNoRow => Cause::WrongRow,
        Habit::Holds(None, _) => Cause::EmptyCell,
        Habit::Holds(Some(color), value) if *value == color.to_string() => Cause::ColourLetter,
        Habit::Returns(Answer::Over(Outcome::Winner(color)), value)
            if *value == usual.cell(Some(*color)) =>
        {
            Cause::ColourLetter
        }
        Habit::Returns(Answer::InLine(false), Value::Null) => Cause::NoReturn,
        Habit::Returns(answer, value) if *value == repr(&usual.spell(*answer)) => {
            Cause::StringAnswer
        }
        Habit::Holds(..) | Habit::Returns(..) => Cause::OtherSpelling,
    }
}

/// What a function with these habits of one cause does.
pub fn claim(habits: &[Habit]) -> String {
    let usual = Convention::default();
    let does = |habit: &Habit| match habit {
        Habit::RowsFrom0 => "counts rows from 0".into(),
        Habit::ColumnsFrom0 => "counts columns from 0".into(),
        Habit::ReturnsRowFrom0 => "returns a row that counts from 0".into(),
        Habit::TakesColumnFirst => "takes the column before the row".into(),
        Habit::TakesLetter => "takes a letter for the colour".into(),
        Habit::ReturnsNoRow => "drops the disc, but does not return its row".into(),
        Habit::Holds(disc, value) => format!(
            "puts {} for {} in the board",
            repr(value),
            repr(&usual.cell(*disc))
        ),
        Habit::Returns(answer, value) => format!(
            "returns {} where {} is due",
            repr(value),
            repr(&usual.spell(*answer))
        ),
    };
    match habits {
        [Habit::RowsFrom0, Habit::ColumnsFrom0] => "counts rows and columns from 0".into(),
        [first @ (Habit::Holds(..) | Habit::Returns(..)), _, ..] => does(first) + ", and the like",
        _ => listed(&habits.iter().map(does).collect::<Vec<_>>(), "and"),
    }
}
