//! The judging of functions, on replies that are made up here. It needs no Python.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::Judgement;
use super::finding::{Cause, Finding};
use crate::board::{Board, Outcome, is_game_over};
use crate::grading::cases::built_in;
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::convention::{Convention, Returned};
use crate::grading::cases::geometry::{COLUMN, DIAGONAL, Run, at, discs};
use crate::grading::cases::probes::Probes;
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::grading::run::calls::Series;
use crate::grading::run::survey::Definition;
use crate::grading::run::trial::Trial;
use crate::system::dice::Dice;

const JUDGED: [Function; 3] = [
    Function::DropDisc,
    Function::CheckDisc,
    Function::IsGameOver,
];

static PROBES: LazyLock<Probes> = LazyLock::new(|| Probes::new(&built_in()));

fn to_python(board: Board) -> Value {
    let cell = |disc| Convention::default().cell(disc);
    board.map(|row| row.map(cell).to_vec()).to_vec().into()
}

fn right(call: &Call) -> Returned {
    let answer = call.right_answer();
    let is_drop = call.function() == Function::DropDisc;
    Returned {
        value: Convention::default().spell(answer),
        board: if is_drop {
            to_python(call.board_after(answer))
        } else {
            Value::Null
        },
        ..Returned::default()
    }
}

/// The findings for a function that answers rightly, but for what `fault` changes.
fn findings(function: Function, fault: &dyn Fn(usize, &Call, &mut Returned)) -> Vec<Finding> {
    let probes = PROBES.of(function);
    let mut trials = Vec::new();
    for (index, probe) in probes.iter().enumerate() {
        let mut returned = right(&probe.call);
        fault(index, &probe.call, &mut returned);
        trials.push(Some(Trial {
            returned,
            ..Trial::default()
        }));
    }
    let series = Series {
        function,
        asked_in: Convention::default(),
        stand_ins: Vec::new(),
        trials,
    };
    let mut judgement = Judgement::default();
    judgement.add_function(&Definition::At(None), probes, &[series]);
    judgement.findings
}

fn cost(findings: &[Finding]) -> Points {
    let prices = findings.iter().flat_map(Finding::prices);
    prices.map(|price| price.added).sum()
}

fn causes(findings: &[Finding]) -> Vec<Cause> {
    findings.iter().map(|finding| finding.cause).collect()
}

#[test]
fn values_compare_as_in_python() {
    for function in JUDGED {
        let as_floats = findings(function, &|_, _, it| {
            let number = it.value.as_bool().map(f64::from).or(it.value.as_f64());
            it.value = number.map_or(it.value.take(), Value::from);
        });
        assert_eq!(causes(&as_floats), []);
    }
}

#[test]
fn a_stub_earns_nothing() {
    for function in JUDGED {
        for value in json!([null, false, true, 6, "full", "draw", "black", []])
            .as_array()
            .unwrap()
        {
            let stub = findings(function, &|_, call, it| {
                it.value = value.clone();
                it.board = to_python(call.board());
            });
            let all = function.points();
            assert_eq!((causes(&stub), cost(&stub)), (vec![Cause::Stub], all));
        }
    }
    for answer in [true, false] {
        let guarded = findings(Function::CheckDisc, &|_, call, it| {
            if call
                .cell()
                .is_some_and(|cell| at(&call.board(), cell).is_some())
            {
                it.value = answer.into();
            }
        });
        assert_eq!(cost(&guarded), Points::whole(14));
    }
}

#[test]
#[ignore = "slow"]
fn each_wrong_call_costs_something_and_one_more_never_costs_less() {
    for (function, seed) in JUDGED
        .into_iter()
        .flat_map(|it| (0..6).map(move |seed| (it, seed)))
    {
        let (mut dice, count) = (Dice::new(seed, 0), PROBES.of(function).len());
        let (mut is_wrong, mut before) = (vec![false; count], Points::hundredths(100));
        for length in [1, 1, 1, 2, 4, 8, 16, 32, 64, 128] {
            is_wrong
                .iter_mut()
                .skip(dice.below(count))
                .take(length)
                .for_each(|it| *it = true);
            let found = findings(function, &|index, _, it| {
                if is_wrong[index] {
                    it.value = json!([]);
                }
            });
            assert!(cost(&found) >= before, "{function}, seed {seed}");
            before = cost(&found);
        }
    }
}

#[test]
fn a_slip_is_named_only_if_it_gives_every_answer() {
    let is_column = |call: &Call| {
        call.cell().is_some_and(|cell| {
            at(&call.board(), cell).is_some() && Run::through(&call.board(), cell, COLUMN).is_line()
        })
    };
    let missing = |also: &dyn Fn(&Call) -> Option<bool>| {
        causes(&findings(Function::CheckDisc, &|_, call, it| {
            it.value = also(call)
                .or(is_column(call).then_some(false))
                .map_or(it.value.take(), Value::from);
        }))
    };
    assert_eq!(missing(&|_| None), [Cause::MissingDirection]);
    let at_the_centre = |call: &Call| call.cell() == Some((4, 4));
    assert_eq!(
        missing(&|call| (at_the_centre(call) && is_column(call)).then_some(true)),
        [Cause::Unexplained]
    );
    assert_eq!(
        missing(&|call| at_the_centre(call).then_some(true)),
        [Cause::Unexplained]
    );
}

#[test]
fn the_boards_keep_the_items_apart_and_no_answer_is_a_matter_of_taste() {
    for probe in JUDGED.into_iter().flat_map(|it| PROBES.of(it)) {
        let board = probe.call.board();
        let lines = Vec::from_iter(Run::all(&board).into_iter().filter(Run::is_line));
        match probe.item() {
            Item::CheckDiscStraight => assert!(lines.iter().all(|it| !DIAGONAL.contains(&it.way))),
            Item::CheckDiscDiagonal => assert!(lines.iter().all(|it| DIAGONAL.contains(&it.way))),
            _ => assert!(
                discs(&board)
                    .all(|(row, column)| row == 6 || at(&board, (row + 1, column)).is_some())
            ),
        }
        if let Some(Outcome::Winner(winner)) = is_game_over(&board) {
            assert!(
                lines
                    .iter()
                    .all(|line| at(&board, line.cells[0]) == Some(winner))
            );
        }
    }
}
