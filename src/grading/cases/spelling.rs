//! Inferring from a function's results how it spells its cells and its answers.

use serde_json::Value;

use super::call::{Answer, Call};
use super::convention::{Convention, Habit, Returned, equal};
use crate::board::{Color, ROWS};

pub type Results<'a> = [(Call, &'a Returned)];

pub struct Spelling {
    pub habit: Habit,
    /// Whether it shows on most of the calls where it can.
    pub is_usual: bool,
}

/// The convention in which the function was asked, with the habits that its results usually show.
pub fn usual(asked: &Convention, results: &Results) -> Convention {
    let spellings = spellings(asked, results);
    let usual = spellings.iter().filter(|spelling| spelling.is_usual);
    usual.fold(asked.clone(), |so_far, it| so_far.with(&it.habit))
}

/// Each habit that makes some of the results right.
pub fn spellings(asked: &Convention, results: &Results) -> Vec<Spelling> {
    let mut found = cells(asked, results);
    let mut known = asked.clone();
    known.habits.extend(found.iter().map(|it| it.habit.clone()));

    let is_landing = |(call, _): &&(Call, _)| matches!(call.right_answer(), Answer::Landed(_));
    let landings = Vec::from_iter(results.iter().filter(is_landing));
    for habit in [Habit::ReturnsRowFrom0, Habit::ReturnsNoRow] {
        let other = known.with(&habit);
        let is_mended = |(call, returned): &&&(Call, &Returned)| {
            !known.is_right(call, returned) && other.is_right(call, returned)
        };
        let mended = landings.iter().filter(is_mended).count();
        let is_usual = 2 * mended > landings.len();
        if mended > 0 {
            found.push(Spelling { habit, is_usual });
        }
        if is_usual {
            known = other;
        }
    }

    let mut answers = Vec::new();
    for (call, returned) in results {
        let due = call.right_answer();
        let is_own = match (due, known.read(call, returned)) {
            (Answer::Landed(_) | Answer::EmptyBoard, _) => continue,
            (_, Answer::Nonsense) | (Answer::InLine(false), Answer::Nothing) => {
                let habit = Habit::Returns(due, returned.value.clone());
                known.with(&habit).is_right(call, returned)
            }
            _ => false,
        };
        answers.push((due, is_own.then_some(&returned.value)));
    }
    found.extend(one_to_one(&answers, Habit::Returns));
    found
}

/// What `initialize` puts in an empty cell, and what `drop_disc` puts in the board.
fn cells(asked: &Convention, results: &Results) -> Vec<Spelling> {
    let discs = [None, Some(Color::Black), Some(Color::White)];
    let mut cells = Vec::new();
    for (call, returned) in results {
        let (disc, value) = match (*call, call.right_answer()) {
            (Call::Initialize, _) => (None, returned.value[0].get(0)),
            (Call::DropDisc(_, column, color), Answer::Landed(row @ 1..=ROWS)) => (
                Some(color),
                returned.board[row - 1].get(column as usize - 1),
            ),
            _ => continue,
        };
        let is_own = |value: &&Value| !discs.iter().any(|&it| equal(value, &asked.cell(it)));
        cells.push((disc, value.filter(is_own)));
    }
    one_to_one(&cells, Habit::Holds)
}

/// For each meaning, the value of its own that stands for it most often, unless that value stands
/// for another too. `uses` has each time that a meaning was due, with any such value.
fn one_to_one<Meaning: Copy + PartialEq>(
    uses: &[(Meaning, Option<&Value>)],
    habit: fn(Meaning, Value) -> Habit,
) -> Vec<Spelling> {
    let mut tallies = Vec::<(Meaning, &Value, usize)>::new();
    for &(meaning, value) in uses {
        let Some(value) = value.filter(|value| !value.is_array() && !value.is_object()) else {
            continue;
        };
        match tallies
            .iter_mut()
            .find(|it| it.0 == meaning && it.1 == value)
        {
            Some((.., count)) => *count += 1,
            None => tallies.push((meaning, value, 1)),
        }
    }
    let is_usual = |&(meaning, _, count): &(Meaning, &Value, usize)| {
        2 * count > uses.iter().filter(|it| it.0 == meaning).count()
    };
    let mut spellings = Vec::new();
    for (index, tally @ &(meaning, value, count)) in tallies.iter().enumerate() {
        let is_rival = |(other_index, other): (usize, &(Meaning, &Value, usize))| {
            if other.0 == meaning {
                (other.2, index) > (count, other_index)
            } else {
                equal(other.1, value) && is_usual(other)
            }
        };
        if !tallies.iter().enumerate().any(is_rival) {
            spellings.push(Spelling {
                habit: habit(meaning, value.clone()),
                is_usual: is_usual(tally),
            });
        }
    }
    spellings
}
