//! Judging `initialize`, from what two calls of it returned.

use super::finding::{Cause, Evidence, Example, Finding, Scope, SpoiledCalls, name_failure};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::convention::Convention;
use crate::grading::cases::spelling;
use crate::grading::points::Points;
use crate::grading::run::calls::Series;
use crate::grading::run::trial::{Place, Trial};

/// Adds its findings, and returns the convention of the board that it makes.
pub fn judge(series: &Series, definition: &Place, findings: &mut Vec<Finding>) -> Convention {
    let trials = Vec::from_iter(series.trials.iter().flatten());
    let mut add = |cause, does: &str, trial: &Trial, price: fn(Points) -> Points| {
        let example = Example {
            call: Call::Initialize,
            convention: Convention::default(),
            trial: trial.clone(),
        };
        let raised_at = trial.failure.as_ref().and_then(|it| it.place.clone());
        findings.push(Finding {
            cause,
            claim: format!("initialize {does}"),
            place: raised_at.or(definition.clone()),
            evidence: Evidence::Call(Box::new(example), Vec::new()),
            scope: Scope::Function(SpoiledCalls {
                probes: vec![0, 1],
                ..SpoiledCalls::priced(Function::Initialize, price)
            }),
        });
    };
    let results = Vec::from_iter(trials.iter().map(|it| (Call::Initialize, &it.returned)));
    let own = spelling::usual(&series.asked_in, &results);
    for trial in &trials {
        let has_return = trial.return_statement("initialize").is_some();
        let (cause, does) = match &trial.failure {
            Some(failure) => name_failure(failure),
            None if own.is_right(&Call::Initialize, &trial.returned) => continue,
            None if has_return && trial.returned.value.is_null() => {
                (Cause::Stub, "returns nothing")
            }
            None if trial.returned.value.is_null() => (Cause::NoReturn, "returns nothing"),
            None => (
                Cause::Unexplained,
                "does not return six rows of seven zeros",
            ),
        };
        add(cause, does, trial, |all| all);
        return Convention::default();
    }
    let quarter = |all: Points| all.share(1, 4);
    if own != series.asked_in {
        add(
            Cause::EmptyCell,
            "does not use 0 for an empty cell",
            trials[0],
            quarter,
        );
    }
    if let Some(trial) = trials.iter().find(|it| it.returned.repeats_a_row) {
        add(
            Cause::SharedRows,
            "makes one row, and repeats it",
            trial,
            quarter,
        );
    }
    if let Some(trial) = trials.iter().find(|it| it.returned.reuses_a_list) {
        add(
            Cause::SameBoard,
            "does not make a new board at each call",
            trial,
            quarter,
        );
    }
    own
}
