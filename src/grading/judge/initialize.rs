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
    let (outcome, call) = (&asking.outcomes[0], asking.example(0, &course));
    let (call, returned) = (Evidence::Call(call, Vec::new()), &outcome.returned);
    let mistake = |(cause, does), evidence, quarters| Mistake {
        evidence,
        calls: vec![0],
        ..asking.mistake(cause, does, quarters)
    };
    let all_lost = |claim, evidence| (course.clone(), vec![mistake(claim, evidence, 4)]);
    if let Some(failure) = &outcome.failure {
        return all_lost(Cause::of_failure(failure.kind), call);
    } else if returned.value.is_null() {
        let cause = if has_return { Stub } else { NoReturn };
        return all_lost((cause, "returns nothing"), call);
    } else if !own.is_right(&Call::Initialize, returned) {
        return all_lost((Unexplained, "does not return an empty board"), call);
    } else if returned.board != returned.value {
        return all_lost((Unexplained, "goes wrong the second time"), Evidence::Plain);
    }
    let mut mistakes = Vec::new();
    let mut add = |cause, does, evidence| mistakes.push(mistake((cause, does), evidence, 1));
    let said = |sentence: &str| Evidence::Said(sentence.into());
    if own != course {
        add(EmptyCell, "does not use 0 for an empty cell", call);
    }
    if returned.repeats_a_row {
        let seen = "initialize() returned a board in which one and the same list is several rows.";
        add(SharedRows, "makes one row, and repeats it", said(seen));
    }
    if returned.reuses_a_list {
        let seen = "A second call of initialize() returned lists that the first had returned too.";
        add(SameBoard, "does not make a new board each time", said(seen));
    }
    (own, mistakes)
}
