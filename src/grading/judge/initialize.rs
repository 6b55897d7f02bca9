//! Judging `initialize`, from what two calls of it returned.

use super::cause::Cause::{self, EmptyCell, NoReturn, SameBoard, SharedRows, Stub, Unexplained};
use super::functions::Asking;
use super::mistake::{Evidence, Mistake};
use crate::grading::cases::call::Call;
use crate::grading::cases::convention::Convention;
use crate::grading::cases::spelling;

/// The convention of the board that it makes, and its mistakes.
pub fn judge(asking: &Asking, has_return: bool) -> (Convention, Vec<Mistake>) {
    let course = Convention::default();
    let own = course.with(&spelling::infer(&course, &asking.results()).usual);
    let mistake = |cause, does, evidence, quarters| Mistake {
        evidence,
        calls: vec![0, 1],
        ..asking.mistake(cause, does, quarters)
    };
    let call = |index| Evidence::Call(asking.example(index, &course), Vec::new());
    for (index, outcome) in asking.outcomes.iter().enumerate() {
        let (cause, does) = match (&outcome.failure, outcome.returned.value.is_null()) {
            (Some(failure), _) => Cause::of_failure(failure.kind),
            (_, true) => (if has_return { Stub } else { NoReturn }, "returns nothing"),
            _ if own.is_right(&Call::Initialize, &outcome.returned) => continue,
            _ if index == 0 => (Unexplained, "does not return six rows of seven zeros"),
            _ => (Unexplained, "goes wrong when it is called again"),
        };
        return (course.clone(), vec![mistake(cause, does, call(index), 4)]);
    }
    let (last, mut mistakes) = (&asking.outcomes[1].returned, Vec::new());
    let mut add = |cause, does, evidence| mistakes.push(mistake(cause, does, evidence, 1));
    let said = |sentence: &str| Evidence::Said(sentence.into());
    if own != course {
        add(EmptyCell, "does not use 0 for an empty cell", call(0));
    }
    if last.repeats_a_row {
        let seen = "initialize() returned a board in which one and the same list is several rows.";
        add(SharedRows, "makes one row, and repeats it", said(seen));
    }
    if last.reuses_a_list {
        let seen = "A second call of initialize() returned lists that the first had returned too.";
        add(SameBoard, "does not make a new board each time", said(seen));
    }
    (own, mistakes)
}
