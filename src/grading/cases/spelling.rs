//! Inferring from a function's results how it spells its cells and its answers.

use serde_json::Value;

use super::call::{Answer, Call};
use super::calls::CallCase;
use super::convention::{Convention, DISCS, Habit, Returned, equal, held};
use crate::board::Color;
use crate::grading::distinct::distinct;

pub type Results<'a> = [(&'a CallCase, &'a Returned)];

/// Habits that each make some of the results right.
#[derive(Default)]
pub struct Spellings {
    /// Each of these shows on most of the calls where it can.
    pub usual: Vec<Habit>,
    pub rare: Vec<Habit>,
}

pub fn infer(asked_in: &Convention, results: &Results) -> Spellings {
    let mut found = Spellings::default();
    found.add_one_to_one(&cells(asked_in, results), Habit::Holds);
    let mut known = asked_in.with(&found.usual).with(&found.rare);

    let is_landing = |case: &CallCase| matches!(case.right, Answer::Landed(_) | Answer::EmptyBoard);
    let (landings, others): (Vec<_>, Vec<_>) = results.iter().partition(|pair| is_landing(pair.0));
    for habit in [Habit::ReturnsRowFrom0, Habit::ReturnsNoRow] {
        let other = known.with(std::slice::from_ref(&habit));
        let is_mended = |(case, returned): &&(&CallCase, &Returned)| {
            !known.is_right(&case.call, returned) && other.is_right(&case.call, returned)
        };
        let mended = landings.iter().copied().filter(is_mended).count();
        if 2 * mended > landings.len() {
            found.usual.push(habit);
            known = other;
        } else if mended > 0 {
            found.rare.push(habit);
        }
    }

    let mut answers = Vec::new();
    for &(CallCase { call, right, .. }, returned) in others {
        let meaning = known.read(call, returned);
        let is_none_for_false = (*right, meaning) == (Answer::InLine(false), Answer::Nothing);
        let is_unknown = meaning == Answer::Nonsense || is_none_for_false;
        let habit = Habit::Returns(*right, returned.value.clone());
        let is_own = is_unknown && known.with(&[habit]).is_right(call, returned);
        answers.push((*right, is_own.then_some(&returned.value)));
    }
    found.add_one_to_one(&answers, Habit::Returns);
    found
}

/// Each time that a meaning was due, with the value that stood for it if that is the student's own.
type Uses<'a, Meaning> = Vec<(Meaning, Option<&'a Value>)>;

/// What `initialize` puts in an empty cell, and what `drop_disc` puts in the board.
fn cells<'a>(asked_in: &Convention, results: &Results<'a>) -> Uses<'a, Option<Color>> {
    let is_own = |value: &&Value| !DISCS.iter().any(|&disc| equal(value, &asked_in.cell(disc)));
    let mut cells = Vec::new();
    for (case, returned) in results {
        let (disc, value) = match (case.call, case.call.cell(case.right)) {
            (Call::Initialize, _) => (None, &returned.value[0][0]),
            (Call::DropDisc(.., color), Some(cell)) => (Some(color), held(&returned.board, cell)),
            _ => continue,
        };
        cells.push((disc, Some(value).filter(is_own)));
    }
    cells
}

impl Spellings {
    /// For each meaning, the value that stands for it most often, unless that usually means another.
    fn add_one_to_one<Meaning: Copy + PartialEq>(
        &mut self,
        uses: &Uses<Meaning>,
        habit: fn(Meaning, Value) -> Habit,
    ) {
        let mut commonest = Vec::new();
        for meaning in distinct(uses.iter().map(|&(meaning, _)| meaning)) {
            let due: Vec<_> = uses.iter().filter(|(own, _)| *own == meaning).collect();
            let mut values: Vec<_> = due.iter().filter_map(|(_, value)| *value).collect();
            values.retain(|value| !value.is_array() && !value.is_object());
            values.sort_by_cached_key(|value| value.to_string());
            if let Some(same) = values.chunk_by(|a, b| a == b).max_by_key(|same| same.len()) {
                commonest.push((meaning, same[0], 2 * same.len() > due.len()));
            }
        }
        for &(meaning, value, is_usual) in &commonest {
            let is_rival = |&(other, own, is_usual): &(Meaning, &Value, bool)| {
                other != meaning && is_usual && equal(own, value)
            };
            match (commonest.iter().any(is_rival), is_usual) {
                (true, _) => {}
                (_, true) => self.usual.push(habit(meaning, value.clone())),
                (_, false) => self.rare.push(habit(meaning, value.clone())),
            }
        }
    }
}
