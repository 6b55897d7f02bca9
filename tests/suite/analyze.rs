//! `connect4 analyze`.

use crate::common::{self, ANN_AND_BOB, Home, assert_has, moves, script, stderr, stdout};

fn analyze(home: &Home, game: &str) -> String {
    stdout(
        &home
            .command("analyze")
            .arg(game)
            .assert()
            .success()
            .stderr(""),
    )
}

#[test]
fn analyze_gives_verdicts_and_a_review() {
    let reports =
        ["-", "4444443", "1212123", "44556", "1212121"].map(|game| analyze(&Home::new(), game));
    insta::assert_snapshot!(reports.join("========"));
}

#[test]
fn analyze_reads_saves_and_histories_in_every_encoding() {
    let home = Home::new();
    home.play(ANN_AND_BOB, moves("4471") + &script("undo undo 5 3 s save"));
    let expected = analyze(&home, "4453");
    for file in ["save", "connect4-games/game-0001.txt"] {
        for (encoding, bytes) in common::encodings(&home.read(file)) {
            home.write("copy", bytes);
            assert_eq!(analyze(&home, "copy"), expected, "{file} in {encoding}");
        }
    }
}

#[test]
fn analyze_refuses_what_is_not_a_6x7_game() {
    let home = Home::new();
    home.play("--name Ann --name Bob --size 5x5", script("s small"));
    home.play(ANN_AND_BOB, moves("445"));
    let history = home.read("connect4-games/game-0002.txt");
    home.write(
        "edited",
        history.replace("Move 2: column 4", "Move 2: column 1"),
    );
    home.write("gap", history.replace("Move 2", "Move 3"));
    for (game, cause) in [
        ("small", "its board is 5x5"),
        ("448", "move 3 is in column 8"),
        ("44x", "no such file"),
        ("edited", "the list of moves is not the moves above it"),
        ("gap", "line 14: move 2 should come next"),
    ] {
        assert_has(
            &stderr(
                &home
                    .command("analyze")
                    .arg(game)
                    .assert()
                    .code(1)
                    .stdout(""),
            ),
            cause,
        );
    }
}
