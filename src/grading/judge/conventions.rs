//! The conventions in which a function's results can be read, and the causes that name them.

use serde_json::Value;

use super::finding::Cause;
use crate::board::Outcome;
use crate::grading::cases::call::Answer;
use crate::grading::cases::convention::{Convention, Habit, repr};
use crate::grading::cases::spelling::{self, Results};
use crate::system::english::listed;

/// First the convention with the function's usual habits, and then that with each other cause's too.
///
/// So a habit that shows in only some calls never costs more than one that shows in all. Nor does
/// a spelling of the student's own ever cost more than its calls would as wrong answers.
pub fn readings(asked_in: &Convention, results: &Results) -> Vec<Convention> {
    let mut usual = asked_in.clone();
    let mut optional = Convention::default();
    for spelling in spelling::spellings(asked_in, results) {
        match (spelling.is_usual, cause(&spelling.habit)) {
            (false, Cause::OtherSpelling) => {}
            (false, _) | (true, Cause::OtherSpelling) => optional.habits.push(spelling.habit),
            (true, _) => usual = usual.with(&spelling.habit),
        }
    }
    let mut readings = vec![usual.clone()];
    for habits in by_cause(&optional) {
        readings.push(
            habits
                .iter()
                .fold(usual.clone(), |own, habit| own.with(habit)),
        );
    }
    readings
}

/// The convention's habits, with those of one cause together.
pub fn by_cause(convention: &Convention) -> Vec<Vec<Habit>> {
    let mut habits = convention.habits.clone();
    habits.sort_by_key(|habit| cause(habit) as usize);
    Vec::from_iter(
        habits
            .chunk_by(|a, b| cause(a) == cause(b))
            .map(<[_]>::to_vec),
    )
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
        _ => listed(&Vec::from_iter(habits.iter().map(does)), "and"),
    }
}
