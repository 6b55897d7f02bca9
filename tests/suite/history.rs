//! History files.

use std::collections::BTreeSet;
use std::fs;

use crate::common::{
    ANN_AND_BOB, Driver, Home, assert_has, board_rows, fixture, moves, script, stderr, stdout,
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
    let entries = fs::read_dir(home.path("connect4-games")).unwrap();
    let texts = entries.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    let texts: Vec<_> = texts.collect();
    assert_eq!((texts.len(), BTreeSet::from_iter(&texts).len()), (100, 100));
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

fn recorded(version: u8) -> String {
    fs::read_to_string(fixture(&format!("histories/version-{version}.txt"))).unwrap()
}

#[test]
fn a_history_keeps_the_score_and_an_older_one_asks_for_it() {
    let home = Home::new();
    home.play(ANN_AND_BOB, moves("1212121y1212121"));
    let output = home.play("", script("c connect4-games/game-0002.txt u 3 2"));
    assert_has(&output, "Score: Ann 2, Bob 0, draws 0\n");
    assert_has(&output, "Final score: Ann 1, Bob 1, draws 0\n");

    home.write("old", recorded(1));
    let output = home.play("--load old", "2\n2, 1, 3\ns\nold\n");
    assert_has(&output, "Sorry, a score is three whole numbers");
    assert_has(&output, "old exists. Replace it?");
    assert_has(&output, "Final score: Zoë \"Z\" 2, Computer 1, draws 3\n");
}

#[test]
fn an_older_history_tells_the_computer_from_a_person_of_its_name() {
    let whole = recorded(1);
    let unplayed = &whole[..whole.find("Move 2").unwrap()];
    let person = whole.replace("by Computer", "by Computer (hard)");
    for (text, answers, is_computer) in [
        (whole.as_str(), "", true),
        (&person, "", false),
        (&unplayed.replace("Zoë \"Z\"", "Computer (hard)"), "", true),
        (unplayed, "yes ", true),
        (unplayed, "no ", false),
    ] {
        let home = Home::new();
        home.write("old", text);
        let output = home.play("--load old", script(answers));
        assert_eq!(output.contains("the computer?"), !answers.is_empty());
        let red = if is_computer {
            "Computer"
        } else {
            "Computer (hard)"
        };
        assert_has(&output, &format!("and {red} is red"));
    }
}

#[test]
fn a_long_history_is_read() {
    let home = Home::new();
    home.play(
        "--name Ann --name Bob --size 99x99",
        script("1 u").repeat(60) + "99\n",
    );
    let file = "connect4-games/game-0001.txt";
    assert!(home.read(file).len() > 1 << 20);
    let output = home.play(&format!("--load {file}"), "");
    assert!(board_rows(&output)[98].ends_with("Ob"));
}
