//! The judging of functions, on replies in the harness's form. It needs no Python.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::*;
use crate::board::{Board, Outcome, is_game_over};
use crate::grading::cases::boards;
use crate::grading::cases::call::{equal, to_python};

static RUBRIC: LazyLock<Rubric> = LazyLock::new(|| Rubric::new(Weight::all(&[]), Spacing::Exact));

/// The grade for functions that reply rightly, but for what `fault` changes.
fn grade(fault: &dyn Fn(&Call, &mut Value)) -> Grade {
    let mut address = 0;
    let mut caller = |call: &Call| {
        let (value, board) = call.expected();
        address += 7;
        let addresses = Vec::from_iter(address..address + 7);
        let mut reply =
            json!({ "value": value, "board": to_python(&board), "addresses": addresses });
        fault(call, &mut reply);
        Ok(Reply::new(&reply))
    };
    Grade {
        weights: RUBRIC.weights,
        losses: RUBRIC.try_functions(&mut caller).unwrap(),
        remarks: Vec::new(),
        note: None,
    }
}

/// The points of the five items for functions.
fn points(fault: &dyn Fn(&Call, &mut Value)) -> [f64; 5] {
    let grade = grade(fault);
    std::array::from_fn(|index| grade.points(grade.weights[index]).into())
}

#[test]
fn right_values_earn_everything_and_compare_as_in_python() {
    assert_eq!(points(&|_, _| ()), [4.0, 9.0, 7.0, 7.0, 5.0]);
    let as_floats = |_: &Call, reply: &mut Value| {
        if let Some(number) = reply["value"]
            .as_bool()
            .map(f64::from)
            .or(reply["value"].as_f64())
        {
            reply["value"] = number.into();
        }
    };
    assert_eq!(points(&as_floats), [4.0, 9.0, 7.0, 7.0, 5.0]);
    for (a, b) in [
        (json!(null), json!(false)),
        (json!("6"), json!(6)),
        (json!([0]), json!([0, 0])),
    ] {
        assert!(!equal(&a, &b), "{a} and {b}");
    }
}

#[test]
fn a_stub_earns_nothing() {
    for value in json!([null, false, true, 6, "full", "draw", "black", []])
        .as_array()
        .unwrap()
    {
        let stub = |call: &Call, reply: &mut Value| {
            *reply = json!({ "value": value, "board": call.board().map(|it| to_python(&it)) });
        };
        assert_eq!(points(&stub), [0.0; 5], "{value}");
    }
    for recorded in [
        json!({ "missing": true }),
        json!({ "stopped": "loop", "output": "" }),
        json!({ "raised": "SystemExit: None\nline 40: exit()", "checks": [] }),
    ] {
        assert_eq!(
            points(&|_, reply| *reply = recorded.clone()),
            [0.0; 5],
            "{recorded}"
        );
    }
}

#[test]
fn one_slip_costs_a_part_of_one_item() {
    let shared_rows =
        |_: &Call, reply: &mut Value| reply["addresses"][2] = reply["addresses"][1].clone();
    assert_eq!(points(&shared_rows), [3.0, 9.0, 7.0, 7.0, 5.0]);
    let one_board = |_: &Call, reply: &mut Value| reply["addresses"][0] = 1.into();
    assert_eq!(points(&one_board), [3.0, 9.0, 7.0, 7.0, 5.0]);
    let column_0 = |call: &Call, reply: &mut Value| {
        if let Call::DropDisc(_, 0, _) = call {
            reply["board"][5][6] = "b".into();
        }
    };
    assert_eq!(points(&column_0), [4.0, 8.0, 7.0, 7.0, 5.0]);
    let none_for_false = |_: &Call, reply: &mut Value| {
        if reply["value"] == false {
            reply["value"] = Value::Null;
        }
    };
    assert_eq!(points(&none_for_false), [4.0, 9.0, 4.0, 4.0, 5.0]);
}

#[test]
fn is_game_over_pays_for_its_own_faults_and_not_for_those_of_check_disc() {
    let misses_the_corner = |call: &Call, reply: &mut Value| match call {
        Call::CheckDisc(_, 1, 1) if reply["value"] == true => reply["value"] = false.into(),
        _ => {}
    };
    let is_corner_win = |board: &Board| {
        board[0].contains(&None) && Call::CheckDisc(*board, 1, 1).expected().0 == true
    };
    let with_checks = |checks: Value, faulty_check_disc: &dyn Fn(&Call, &mut Value)| {
        points(&|call, reply| match call {
            Call::IsGameOver(board) if is_corner_win(board) => {
                *reply = json!({ "value": null, "checks": checks });
            }
            _ => faulty_check_disc(call, reply),
        })[4]
    };
    assert_eq!(with_checks(json!([[1, 1, false]]), &misses_the_corner), 5.0);
    assert_eq!(with_checks(json!([[1, 1, true]]), &misses_the_corner), 3.0);
    assert_eq!(with_checks(json!([]), &misses_the_corner), 3.0);
    assert_eq!(with_checks(json!([[1, 1, false]]), &|_, _| ()), 3.0);
}

#[test]
fn the_boards_keep_the_items_apart_and_no_answer_is_a_matter_of_taste() {
    for behaviour in &RUBRIC.behaviours {
        assert!(!behaviour.probes.is_empty(), "{}", behaviour.name);
        for probe in behaviour.probes.iter().chain(&behaviour.proofs) {
            let board = probe.call.board().unwrap_or_default();
            let has = |ways: [_; 2]| ways.iter().any(|&way| boards::has_line(&board, way));
            match behaviour.item {
                Item::CheckDiscStraight => assert!(!has(boards::DIAGONAL)),
                Item::CheckDiscDiagonal => assert!(!has(boards::STRAIGHT)),
                _ => {
                    let floats = |row: usize, it: usize| {
                        board[row][it].is_some() && board[row + 1][it].is_none()
                    };
                    assert!(!(0..35).any(|index| floats(index / 7, index % 7)));
                }
            }
            if let Some(Outcome::Winner(winner)) = is_game_over(&board) {
                let others = board.map(|row| row.map(|disc| disc.filter(|&it| it != winner)));
                assert_eq!(is_game_over(&others), None);
            }
        }
    }
    assert_eq!(is_game_over(&boards::drawn()), Some(Outcome::Draw));
}

#[test]
fn feedback_shows_the_call_the_board_and_the_students_line_with_the_costliest_first() {
    let grade = grade(&|call, reply| match call {
        Call::CheckDisc(_, 7, _) => {
            *reply = json!({ "raised": "IndexError: \x1b[2J\nline 52: disc = board[row - 1][column - 1]" });
        }
        Call::DropDisc(_, 3, _) if reply["value"] == 4 => reply["board"][3][2] = 0.into(),
        _ => {}
    });
    let report = grade.report().to_string();
    insta::assert_snapshot!(anstream::adapter::strip_str(&report).to_string(), @r"
    pass  initialize              4 of 4
    FAIL  drop_disc               7 of 9
    FAIL  check_disc_straight     6 of 7
    pass  check_disc_diagonal     7 of 7
    pass  is_game_over            5 of 5
    pass  test1                   6 of 6
    pass  test2                   7 of 7
    pass  game_logic              0 of 0

    drop_disc should put the disc on top of those in its column (-2)
      Call: drop_disc(board, 3, 'black')
      The board:
          1   2   3   4   5   6   7
      1 |   |   |   |   |   |   |   |
      2 |   |   |   |   |   |   |   |
      3 |   |   |   |   |   |   |   |
      4 |   |   |   |   |   |   |   |
      5 |   |   | b |   |   |   |   |
      6 |   |   | w |   |   |   |   |
      The board afterwards should be:     It is:
          1   2   3   4   5   6   7           1   2   3   4   5   6   7
      1 |   |   |   |   |   |   |   |     1 |   |   |   |   |   |   |   |
      2 |   |   |   |   |   |   |   |     2 |   |   |   |   |   |   |   |
      3 |   |   |   |   |   |   |   |     3 |   |   |   |   |   |   |   |
      4 |   |   | b |   |   |   |   |     4 |   |   |   |   |   |   |   |
      5 |   |   | b |   |   |   |   |     5 |   |   | b |   |   |   |   |
      6 |   |   | w |   |   |   |   |     6 |   |   | w |   |   |   |   |

    check_disc_straight should return None off the board (-1)
      Call: check_disc(board, 7, 1), on an empty board
        expected: None
        actual:   IndexError: \u{1b}[2J
                  line 52: disc = board[row - 1][column - 1]

    Total: 42 of 45. Style is graded apart, by a person.
    ");
}
