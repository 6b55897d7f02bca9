//! History files.

use std::collections::BTreeSet;
use std::fs;

use crate::common::{
    ANN_AND_BOB, Driver, Home, assert_has, board_rows, moves, script, stderr, stdout,
};

#[test]
fn each_game_gets_a_file_with_its_boards_moves_and_result() {
    let home = Home::new();
    let output = home.play(
        "--name Ann --name Bob --size 2x4",
        script("1 2 undo 1 2 2 3 3 4 y 4"),
    );
    let files = [1, 2]
        .map(|number| home.read(&format!("connect4-games/game-000{number}.txt")))
        .join("========\n");
    assert_eq!(board_rows(&files), board_rows(&output));
    assert!(!output.contains("game-"));
    insta::assert_snapshot!(files);
}

#[test]
fn a_killed_program_keeps_what_was_played() {
    let home = Home::new();
    let folder = home.path("kept");
    let mut driver = Driver::start(&[
        "play",
        "--name=A",
        "--name=B",
        "--size=1x3",
        "--history-dir",
        folder.to_str().unwrap(),
    ]);
    driver
        .expect("(1-3) ")
        .send("2\n")
        .expect("B (r), which column? (1-3) ");
    drop(driver);
    assert!(
        home.read("kept/game-0001.txt")
            .ends_with("Move 1: column 2 by A\nObO\n")
    );
}

#[test]
fn fifty_programs_in_one_folder_overwrite_nothing() {
    let home = &Home::new();
    std::thread::scope(|scope| {
        for number in 0..50 {
            scope.spawn(move || {
                home.play(
                    &format!("--name P{number} --name Bob --size 1x1"),
                    script("1 y 1"),
                )
            });
        }
    });
    let files = Vec::from_iter(
        fs::read_dir(home.path("connect4-games"))
            .unwrap()
            .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()),
    );
    assert_eq!((files.len(), BTreeSet::from_iter(&files).len()), (100, 50));
}

#[test]
fn a_resumed_games_file_starts_from_its_first_move() {
    let home = Home::new();
    home.play(
        &format!("{ANN_AND_BOB} --no-history"),
        moves("443") + "s\ngame\n",
    );
    assert!(!home.path("connect4-games").exists());
    home.play("--load game --history-dir resumed", moves("5"));
    home.play(
        &format!("{ANN_AND_BOB} --history-dir straight"),
        moves("4435"),
    );
    assert_eq!(
        home.read("resumed/game-0001.txt"),
        home.read("straight/game-0001.txt")
    );
}

#[test]
fn a_folder_that_cannot_be_written_gets_one_warning() {
    let home = Home::new();
    home.write("connect4-games", "a file is in the way");
    let run = home
        .command("play --name Ann --name Bob --size 1x1")
        .write_stdin(script("1 y 1 n"))
        .assert()
        .success();
    assert_has(&stdout(&run), "draws 2");
    assert_has(
        &stderr(&run),
        "playing on without history: cannot write in connect4-games",
    );
    assert_eq!(stderr(&run).lines().count(), 1);
}
