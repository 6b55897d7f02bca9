//! The judging of functions, on replies that are made up here. It needs no Python.

use serde_json::{Value, json};

use super::cause::Cause;
use super::functions::{Asking, cost};
use crate::board::Board;
use crate::grading::cases::call::Call;
use crate::grading::cases::call::Function::{self, CheckDisc, DropDisc, IsGameOver};
use crate::grading::cases::calls::{self, CallCase};
use crate::grading::cases::convention::{Convention, Returned};
use crate::grading::cases::geometry::{Cell, Way};
use crate::grading::cases::tags::Tags;
use crate::grading::points::Points;
use crate::grading::run::outcome::Outcome;
use crate::system::dice::Dice;

const JUDGED: [Function; 3] = [DropDisc, CheckDisc, IsGameOver];

fn to_python(board: Board) -> Value {
    json!(board.map(|row| row.map(|disc| Convention::default().cell(disc))))
}

/// The causes and the cost for a function that answers rightly, but for what `fault` changes.
fn judge(
    function: Function,
    mut fault: impl FnMut(&CallCase, &mut Returned),
) -> (Vec<Cause>, Points) {
    let (convention, mut outcomes) = (Convention::default(), Vec::new());
    for case in calls::of(function) {
        let mut outcome = Outcome::default();
        outcome.returned.value = convention.spell(case.right);
        outcome.returned.board = to_python(case.call.board_after(case.right));
        fault(case, &mut outcome.returned);
        outcomes.push(outcome);
    }
    let asking = Asking {
        function,
        convention,
        stand_ins: Vec::new(),
        outcomes,
    };
    let (_, mistakes) = asking.judge().unwrap();
    let causes = mistakes.iter().map(|mistake| mistake.cause);
    (causes.collect(), cost(&mistakes))
}

#[test]
fn values_compare_as_in_python() {
    for function in JUDGED {
        let (causes, _) = judge(function, |_, Returned { value, .. }| {
            let number = value.as_bool().map(f64::from).or(value.as_f64());
            *value = number.map_or(value.take(), Value::from);
        });
        assert_eq!(causes, []);
    }
}

#[test]
fn a_stub_earns_nothing() {
    let values = json!([null, false, true, 6, "full", "draw", "black", []]);
    for function in JUDGED {
        for value in values.as_array().unwrap() {
            let stub = judge(function, |case, returned| {
                returned.value = value.clone();
                returned.board = to_python(case.call.board());
            });
            assert_eq!(stub, (vec![Cause::Stub], function.points()));
        }
    }
    for answer in [true, false] {
        let (_, cost) = judge(CheckDisc, |case, returned| {
            if case.tags().intersects(Tags::LINE | Tags::NO_LINE) {
                returned.value = answer.into();
            }
        });
        assert_eq!(cost, Points::whole(14));
    }
}

#[test]
#[ignore = "slow"]
fn each_wrong_call_costs_something_and_one_more_never_costs_less() {
    for (seed, function) in (0..).zip(JUDGED.repeat(6)) {
        let (mut dice, count) = (Dice::new(seed, 0), calls::of(function).len());
        let (mut is_wrong, mut before) = (vec![false; count], Points::whole(1));
        for length in [1, 1, 1, 2, 4, 8, 16, 32, 64, 128] {
            let start = dice.below(count);
            is_wrong[start..count.min(start + length)].fill(true);
            let mut is_wrong = is_wrong.iter();
            let (_, cost) = judge(function, |_, returned| {
                if is_wrong.next() == Some(&true) {
                    returned.value = json!([]);
                }
            });
            assert!(cost >= before, "{function}, seed {seed}");
            before = cost;
        }
    }
}

#[test]
fn a_slip_is_named_only_if_it_gives_every_answer() {
    let centre = Cell { row: 4, column: 4 };
    for (true_at_the_centre, cause) in [
        (Tags::DRAW, Cause::MissingDirection),
        (Tags::LINE, Cause::Unexplained),
        (Tags::NO_LINE, Cause::Unexplained),
    ] {
        let (causes, _) = judge(CheckDisc, |case, returned| {
            let is_central = matches!(case.call, Call::CheckDisc(_, cell) if cell == centre);
            if is_central && case.tags().contains(true_at_the_centre) {
                returned.value = true.into();
            } else if case.tags().contains(Tags::way(Way::Column)) {
                returned.value = false.into();
            }
        });
        assert_eq!(causes, [cause]);
    }
}
