//! Judging `initialize`, from what two calls of it returned.

use super::cause::Cause;
use super::functions::Asking;
use super::mistake::{Evidence, Mistake, Scope, SpoiledCalls};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::convention::Convention;
use crate::grading::cases::spelling;

/// The convention of the board that it makes, and its mistakes.
pub fn judge(asking: &Asking, has_return: bool) -> (Convention, Vec<Mistake>) {
    let course = Convention::default();
    let own = course.with_all(&spelling::infer(&course, &asking.results()).usual);
    let mistake = |cause, does: &str, evidence, quarters| {
        let calls = SpoiledCalls {
            cases: vec![0, 1],
            ..SpoiledCalls::costing(Function::Initialize, quarters)
        };
        Mistake::new(
            cause,
            format!("initialize {does}"),
            evidence,
            Scope::Function(calls),
        )
    };
    let call = |index| Evidence::Call(asking.example(index, &course, &course), Vec::new());
    for (index, outcome) in asking.outcomes.iter().enumerate() {
        let (cause, does) = match (&outcome.failure, outcome.returned.value.is_null()) {
            (Some(failure), _) => Cause::of_failure(failure),
            (None, true) if has_return => (Cause::Stub, "returns nothing"),
            (None, true) => (Cause::NoReturn, "returns nothing"),
            (None, false) if own.is_right(&Call::Initialize, &outcome.returned) => continue,
            (None, false) if index == 0 => (
                Cause::Unexplained,
                "does not return six rows of seven zeros",
            ),
            (None, false) => (Cause::Unexplained, "goes wrong when it is called again"),
        };
        return (course.clone(), vec![mistake(cause, does, call(index), 4)]);
    }
    let said = |sentence: &str| Evidence::Said(vec![sentence.into()]);
    let (last, mut mistakes) = (&asking.outcomes[1].returned, Vec::new());
    if own != course {
        mistakes.push(mistake(
            Cause::EmptyCell,
            "does not use 0 for an empty cell",
            call(0),
            1,
        ));
    }
    if last.repeats_a_row {
        let seen =
            said("initialize() returned a board in which one and the same list is several rows.");
        mistakes.push(mistake(
            Cause::SharedRows,
            "makes one row, and repeats it",
            seen,
            1,
        ));
    }
    if last.reuses_a_list {
        let seen =
            said("A second call of initialize() returned lists that the first had returned too.");
        mistakes.push(mistake(
            Cause::SameBoard,
            "does not make a new board at each call",
            seen,
            1,
        ));
    }
    (own, mistakes)
}
