//! A game that any release stored opens whole.

use std::fs;

use serde_json::{Value, json};

use crate::common::{self, Home, fixture, script};

/// Loads the fixture in each encoding, gives the answers, and holds the new save against `expected`.
#[track_caller]
fn assert_opens_as(name: &str, answers: &str, expected: &Value) {
    let text = fs::read_to_string(fixture(name)).unwrap();
    for (encoding, bytes) in common::encodings(&text) {
        let home = Home::new();
        home.write("old", bytes);
        home.play("--load old", answers.to_owned() + &script("s new"));
        let saved: Value = home.read("new").parse().unwrap();
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&saved[field], value, "{field} of {name} in {encoding}");
        }
    }
}

#[test]
fn a_version_1_save_opens_whole() {
    let expected = json!({
        "black": { "name": "Zoë \"Z\" O'Neil", "level": null, "wins": 0 },
        "red": { "name": "Computer", "level": "medium", "wins": 1 },
        "draws": 0,
        "seed": 111,
        "next_starter": "black",
        "size": "5x6",
        "moves": [3, 3, 4, 4],
    });
    assert_opens_as("saves/version-1.json", "", &expected);
}

#[test]
fn a_version_2_save_and_a_version_3_history_keep_a_swap_and_a_new_level() {
    let expected = json!({
        "black": { "name": "Ann", "level": null, "wins": 0 },
        "red": { "name": "Computer", "level": "hard", "wins": 0 },
        "draws": 1,
        "seed": 5,
        "next_starter": "red",
        "size": "1x2",
        "moves": [1, 2],
    });
    assert_opens_as("saves/version-2.json", "", &expected);
    assert_opens_as("histories/version-3.txt", "", &expected);
}

#[test]
fn a_version_1_history_opens_whole_with_the_score_that_is_typed() {
    let expected = json!({
        "black": { "name": "Zoë \"Z\"", "level": null, "wins": 2 },
        "red": { "name": "Computer", "level": "hard", "wins": 1 },
        "draws": 3,
        "next_starter": "black",
        "size": "5x6",
        "moves": [3, 4, 4, 4, 2, 4],
    });
    assert_opens_as("histories/version-1.txt", "2 1 3\n", &expected);
}

#[test]
fn a_version_2_history_opens_whole() {
    let expected = json!({
        "black": { "name": "Zoë \"Z\"", "level": null, "wins": 0 },
        "red": { "name": "Computer", "level": "hard", "wins": 0 },
        "draws": 0,
        "seed": 111,
        "next_starter": "black",
        "size": "5x6",
        "moves": [3, 4, 4, 4, 2, 4],
    });
    assert_opens_as("histories/version-2.txt", "", &expected);
}
