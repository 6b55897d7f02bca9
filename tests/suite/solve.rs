//! `connect4 solve`.

use crate::common::{self, DRAWN_GAME, Driver, Home, assert_has, connect4, stderr, stdout};

#[test]
fn solve_scores_each_line_in_every_encoding() {
    for (_, bytes) in common::encodings("- the empty board\n\n  1\t7\n121212\n44556\n") {
        connect4()
            .arg("solve")
            .write_stdin(bytes)
            .assert()
            .success()
            .stdout("- 1\n1 2\n121212 18\n44556 -18\n");
    }
}

#[test]
fn solve_names_each_bad_line_and_goes_on() {
    let input = format!("48\n\n4x\x1b\n1111111\n1212121\n12121212\n{DRAWN_GAME}\n\x1b\n4\n");
    let run = connect4()
        .arg("solve")
        .write_stdin(input)
        .assert()
        .code(1)
        .stdout("4 -1\n");
    insta::assert_snapshot!(stderr(&run), @r"
    connect4: line 1: move 2 is in column 8: there is no such column
    connect4: line 3: move 2 is 'x', not a digit
    connect4: line 4: move 7 is in column 1: the column is full
    connect4: line 5: the game is over: move 7 won it
    connect4: line 6: move 8 comes after the end of the game
    connect4: line 7: the game is over: the board is full
    connect4: line 8: move 1 is '\u{1b}', not a digit
    ");
}

#[test]
fn solve_stops_at_an_overlong_line() {
    let run = connect4()
        .arg("solve")
        .write_stdin(format!("4\n{}\n4\n", "1".repeat(70_000)))
        .assert()
        .code(1)
        .stdout("4 -1\n");
    assert_has(
        &stderr(&run),
        "line 2: a line is longer than the limit of 64 KiB",
    );
}

#[test]
fn threads_and_the_book_change_neither_order_nor_scores() {
    let home = Home::new();
    home.write(
        "positions",
        String::from_iter((8..42).map(|length| format!("{}\n", &DRAWN_GAME[..length]))),
    );
    let one = home
        .command("solve positions --threads 1 --no-book --stats")
        .assert()
        .success();
    assert_has(&stderr(&one), "34 positions, ");
    home.command("solve positions --threads 5")
        .assert()
        .success()
        .stdout(stdout(&one))
        .stderr("");
}

#[test]
fn solve_names_a_file_that_it_cannot_read() {
    for (command, cause) in [
        ("solve missing", "cannot read missing"),
        ("solve .", "cannot read .: it is a folder"),
    ] {
        assert_has(
            &stderr(&Home::new().command(command).assert().code(1)),
            cause,
        );
    }
}

#[test]
fn solve_answers_a_line_before_the_next_one_comes() {
    Driver::start(&["solve", "--threads=2"])
        .send("4\n")
        .expect("4 -1\n")
        .send("3\n")
        .expect("3 0\n");
}
