//! Saving and continuing.

use std::fs;

use crate::common::{
    self, ANN_AND_BOB, Driver, Home, assert_has, board_rows, fixture, moves, script,
};

fn version_1() -> String {
    fs::read_to_string(fixture("saves/version-1.json")).unwrap()
}

#[test]
fn a_version_1_save_plays_on_with_undo() {
    let home = Home::new();
    home.write("old", version_1());
    insta::assert_snapshot!(home.play("", script("continue old undo 2")));
}

#[test]
fn a_swap_and_a_new_level_come_back_from_a_save_and_from_a_history() {
    let home = Home::new();
    let flags = "--name Ann --computer easy --size 1x2 --seed 5";
    home.play(flags, "1\nswap\nlevel hard\ns save\n");
    for (file, recorded) in [
        ("save", "saves/version-2.json"),
        ("connect4-games/game-0001.txt", "histories/version-3.txt"),
    ] {
        let recorded = fs::read_to_string(fixture(recorded)).unwrap();
        assert_eq!(home.read(file), recorded);
    }
}

#[test]
fn a_renamed_computer_is_still_one_in_its_history() {
    let home = Home::new();
    home.write("old", version_1().replace("Computer", "HAL (9000)"));
    let saved = home.play("--load old", script("2"));
    assert_has(&saved, "HAL (9000) plays column");
    let history = home.read("connect4-games/game-0001.txt");
    for text in [history.clone(), history.replace("Computer: red\n", "")] {
        home.write("history", text);
        assert_has(
            &home.play("--load history", script("2")),
            "HAL (9000) plays column",
        );
    }
}

#[test]
fn a_save_is_found_without_its_extension_unless_a_file_has_that_name() {
    let home = Home::new();
    home.play(ANN_AND_BOB, script("s game.json"));
    assert_has(&home.play("", script("c game")), "back, Ann and Bob");
    home.play("--name Cy --name Di --size 6x7", script("s game"));
    assert_has(&home.play("--load game", ""), "back, Cy and Di");
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = version_1();
    let edit = |from: &str, to: &str| {
        assert_has(&good, from);
        good.replacen(from, to, 1)
    };
    for (text, cause) in [
        (String::new(), "it is empty"),
        ("hello".into(), "not a saved game"),
        (good[..good.len() / 2].into(), "it is cut off"),
        (good.clone() + &"\n".repeat(1 << 20), "limit of 1024 KiB"),
        (
            edit("\"version\": 1", "\"version\": 3, \"extra\": 0"),
            "a newer connect4 saved it, in format version 3",
        ),
        (
            edit("OOOOOO", "bOOOOO"),
            "the board is not what the size and the moves give",
        ),
        (edit("5x6", "5x600"), "1 to 99"),
        (
            edit("\"moves\": [", "\"moves\": [9,"),
            "move 1 is in column 9: there is no such column",
        ),
        (
            edit("\"moves\": [", "\"moves\": [1,1,1,1,1,1,"),
            "move 6 is in column 1: the column is full",
        ),
        (
            edit("\"moves\": [", "\"moves\": [1,2,1,2,1,2,1,"),
            "move 8 comes after the end of the game",
        ),
        (edit("Zoë", "\\u001b[2J"), "control characters"),
        (edit("null", "\"easy\""), "both players are the computer"),
        (edit("\"seed\"", "\"\\u001b\""), "unknown field `\\u{1b}`"),
    ] {
        let home = Home::new();
        home.write("bad", text);
        home.fails("play --load bad", 1, cause);
        let output = home.play("", script("continue bad"));
        assert_has(&output, cause);
        assert_eq!(output.matches("Which file").count(), 2);
    }
    Home::new().fails("play --load .", 1, "it is a folder");
}

#[test]
fn a_missing_file_is_named_and_an_empty_name_goes_back() {
    let home = Home::new();
    let message = home.fails("play --load gone", 1, "cannot load gone: ");
    assert!(!message.contains("os error"), "{message}");
    let output = home.play("", "continue\ngone\n\n");
    assert_has(&output, "cannot load gone: ");
    assert_eq!(output.matches("New game, or continue").count(), 2);
}

#[test]
fn replacing_asks_first_unless_the_file_was_loaded() {
    let home = Home::new();
    home.write("notes", "precious");
    let output = home.play(ANN_AND_BOB, script("4 s notes  notes no cancel 5"));
    assert_eq!(home.read("notes"), "precious");
    assert_eq!(board_rows(&output).last(), Some(&"OOObrOO"));

    home.play(ANN_AND_BOB, script("4 SAVE notes yes"));
    let output = home.play("--load notes", script("5 s ./notes"));
    assert!(!output.contains("Replace"));
    assert_has(&home.read("notes"), "OOObrOO");
}

#[test]
fn replacing_a_save_that_changed_since_it_was_loaded_asks_first() {
    let home = Home::new();
    home.play(ANN_AND_BOB, script("4 s game"));
    let (game, copy) = (home.path("game"), home.path("copy"));
    let mut slow = Driver::start(&["play", "--no-history", "--load", game.to_str().unwrap()]);
    slow.expect("(1-7) ");
    home.play("--load game", script("5 s game"));
    slow.send(format!("3\nsave {}\n", game.display()))
        .expect("has changed since it was loaded. Replace it? (yes, no) [no] ")
        .send(format!("\n{}\n", copy.display()))
        .expect("Goodbye!\n");
    assert_has(&home.read("game"), "OOObrOO");
    assert_has(&home.read("copy"), "OOrbOOO");
}

#[test]
fn a_save_takes_its_name_as_a_shell_does_on_the_same_line_or_the_next() {
    for (answers, name) in [
        ("save My Game", "My Game"),
        ("1\nS  'a b'", "a b"),
        ("s\n\"a b\"", "a b"),
        ("s\n'~/c d'", "c d"),
        ("s\nit's", "it's"),
        ("s\nq", "q"),
        ("save u", "u"),
        ("s\ncancel\nsave cancel", "cancel"),
        ("s\n\n", "save-1.json"),
        ("save quit\nsave ./quit", "quit"),
    ] {
        let home = Home::new();
        home.play("--name Ann --name Bob --size 1x1 --no-history", answers);
        assert_has(&home.read(name), "Ann");
        assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 1);
        for typed in [format!("./{name}"), format!("\"~/{name}\"")] {
            assert_has(&home.play("", format!("c\n{typed}\n")), "back, Ann");
        }
    }
}

#[test]
fn a_failed_save_says_why_and_the_game_goes_on() {
    let home = Home::new();
    let output = home.play(
        &format!("{ANN_AND_BOB} --no-history"),
        script("4 s nowhere/game s . 5"),
    );
    assert_has(&output, "cannot write nowhere/game: ");
    assert_has(&output, "cannot write .: it is a folder.");
    assert_eq!(board_rows(&output).last(), Some(&"OOObrOO"));
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn saving_through_links_keeps_them_even_if_they_dangle() {
    let home = Home::new();
    fs::create_dir(home.path("saves")).unwrap();
    for (link, target) in [
        ("link", "saves/next"),
        ("saves/next", "real"),
        ("loop", "loop"),
    ] {
        std::os::unix::fs::symlink(target, home.path(link)).unwrap();
    }
    for (answers, row) in [("1 s link", "bOOOOOO"), ("2 s link y", "ObOOOOO")] {
        home.play(ANN_AND_BOB, script(answers));
        assert_has(&home.read("saves/real"), row);
        assert!(home.path("link").is_symlink() && home.path("saves/next").is_symlink());
    }
    assert_has(&home.play(ANN_AND_BOB, script("s loop")), "in a circle");
}

#[test]
fn a_save_after_the_game_counts_its_win_once() {
    let home = Home::new();
    home.play(ANN_AND_BOB, moves("1212121") + "s\ngame\n");
    let output = home.play("--load game", format!("y\n\n{}n\n", moves("1212121")));
    assert_has(&output, "Final score: Ann 2, Bob 0, draws 0");
}

/// Each of these answers is harmless at the wrong prompt, so any list of them can be played.
#[test]
fn saving_and_loading_at_any_point_changes_nothing() {
    for mut dice in common::seeded(24) {
        let kinds = [
            "1\n",
            "2\n",
            "3\n",
            "4\n",
            "5\n",
            "undo\n",
            "swap\n",
            "level easy\n",
            "y\n4x5\n",
        ];
        let count = dice.below(40);
        let answers: Vec<_> = (0..count).filter_map(|_| dice.pick(&kinds)).collect();
        let level = dice.pick(&["easy", "casual", "medium"]).unwrap();
        let seed = u64::MAX - dice.below(1000) as u64;
        let home = Home::new();
        let flags = format!("--name Ann --computer {level} --seed {seed}");
        let (before, after) = answers.split_at(dice.below(answers.len() + 1));
        home.play(&flags, format!("4x5\n{}s\nstraight\n", answers.concat()));
        home.play(&flags, format!("4x5\n{}s\npaused\n", before.concat()));
        home.play("--load paused", format!("{}s\npaused\n", after.concat()));
        assert_eq!(home.read("paused"), home.read("straight"));
    }
}
