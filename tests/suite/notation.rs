//! Every way of writing a position, through each command that reads one.

use connect4::solver::Position;

use crate::common::{Home, assert_has, board_rows, stderr, stdout};

/// The rows after 4453, with these symbols for an empty cell, black and red.
fn rows([empty, black, red]: [&str; 3], separator: &str) -> Vec<String> {
    let symbol = |cell| match cell {
        'b' => black,
        'r' => red,
        _ => empty,
    };
    let rows = ["......."; 4].into_iter().chain(["...r...", "..rbb.."]);
    let written = |row: &str| row.chars().map(symbol).collect::<Vec<_>>().join(separator);
    rows.map(written).collect()
}

fn one_line_forms() -> Vec<String> {
    let mut forms = Vec::from(
        [
            "4453",
            "4 4 5 3",
            "[4, 4, 5, 3]",
            "(4,4,5,3)",
            "https://example.com/?a=1&pos=4453",
        ]
        .map(String::from),
    );
    forms.extend([
        format!("[[{}]]", rows(["0", "'b'", "'w'"], ", ").join("], [")),
        format!("[[{}]]", rows(["0", "1", "2"], ",").join("],[")),
        format!("[{}]", rows(["0", "1", "2"], ", ").join(", ")),
        rows(["0", "1", "2"], "").concat(),
        rows(["0", "1", "2"], " ").join(" / "),
        rows([".", "X", "O"], "").join("/"),
        format!("['{}']", rows([".", "b", "w"], "").join("', '")),
        format!("(({}))", rows(["0", "1", "2"], ", ").join("), (")),
        format!("[[{}]]", rows(["' '", "'X'", "'O'"], ", ").join("], [")),
    ]);
    forms
}

/// The board that `analyze` draws, in black and red.
fn analyzed(home: &Home, flags: &str, argument: &str) -> String {
    let run = home
        .command(&format!("analyze {flags}"))
        .arg(argument)
        .assert();
    let report = stdout(&run.success()).replace('w', "r");
    board_rows(&report)[..6].join("/")
}

const BOARD: &str = "OOOOOOO/OOOOOOO/OOOOOOO/OOOOOOO/OOOrOOO/OOrbbOO";

#[test]
#[ignore = "slow"]
fn each_form_is_the_same_position_everywhere() {
    let (home, forms) = (Home::new(), one_line_forms());
    let run = home
        .command("solve")
        .write_stdin(forms.join("\n"))
        .assert()
        .success()
        .stderr("");
    let json = stdout(
        &home
            .command("solve --json")
            .write_stdin(forms.join("\n"))
            .assert(),
    );
    assert_eq!(json.matches("\"score\":-2,").count(), forms.len());
    for (form, answer) in forms.iter().zip(stdout(&run).lines()) {
        assert_eq!(form.parse::<Position>(), "4453".parse(), "{form}");
        assert!(
            answer.ends_with(" -2") && answer.parse::<Position>() == form.parse(),
            "{answer}"
        );
        home.write("file", format!("My game\n\n{form}\n"));
        assert_eq!(analyzed(&home, "", "file"), BOARD, "{form}");
    }
    for (before, last) in [("", &*forms[5]), ("", " 4, 4, 5, 3,\r\n"), ("4 4 5", "3")] {
        assert_eq!(analyzed(&home, before, last), BOARD, "{last}");
    }
    for moves in forms[..5]
        .iter()
        .map(String::as_str)
        .chain(["44 53", "04,04,05,03"])
    {
        let run = home
            .command("play --name A --name B --moves")
            .arg(moves)
            .assert();
        assert_eq!(board_rows(&stdout(&run)).join("/"), BOARD, "{moves}");
    }
}

#[test]
#[ignore = "slow"]
fn a_file_may_draw_its_board_in_any_symbols() {
    let home = Home::new();
    for text in [
        rows([".", "x", "o"], "").join("\n"),
        format!(
            "Board:\n1 2 3 4 5 6 7\n{}\n-------",
            rows([".", "X", "O"], " ").join("\n")
        ),
        format!("|{}|", rows([" ", "x", "o"], "|").join("|\n|")),
        format!("[[{}]]", rows(["0", "1", "2"], " ").join("]\n [")),
        format!(
            "0;1;2;3;4;5;6\n{}\n;;;;;;",
            rows(["0", "1", "2"], ";").join("\n")
        ),
        format!(
            "array([[{}]], dtype=float)",
            rows(["0.", "1.", "2."], ", ").join("],\n  [")
        ),
        format!("[\n{}\n]", rows(["0", "1", "2"], ",\n").join(",\n")),
        format!(
            "Board 1:\n2021\nRobert:\n{}\n....",
            rows(["O", "b", "r"], "").join("\n")
        ),
        format!("2024-05-01\n{BOARD}/"),
        "\"4,4,5,3\",-2".into(),
        "4453 -2".into(),
    ] {
        home.write("file", &text);
        assert_eq!(analyzed(&home, "", "file"), BOARD, "{text}");
    }
    home.write("file", ".......\n".repeat(5) + "...o...");
    assert!(analyzed(&home, "", "file").ends_with("OOOrOOO"));
}

#[test]
fn columns_count_from_zero_only_with_the_flag() {
    let home = Home::new();
    home.command("solve --from-zero")
        .write_stdin("[3, 3, 4, 2]\nx?pos=4453")
        .assert()
        .stdout("3342 -2\n3342 -2\n");
    assert_eq!(analyzed(&home, "--from-zero", "[3, 3, 4, 2]"), BOARD);
    assert_eq!(
        board_rows(&home.play("--name A --name B --from-zero --moves 3342", "")).join("/"),
        BOARD
    );
    for command in ["solve", "analyze 3,0", "play --moves 3,0"] {
        let run = home
            .command(command)
            .write_stdin("[3, 0]")
            .assert()
            .failure();
        assert_has(&stderr(&run), "add --from-zero");
    }
}

#[test]
fn what_could_be_two_positions_or_none_is_refused_with_its_cause() {
    let (home, cells) = (Home::new(), rows(["0", "1", "2"], ",").join(","));
    for (flags, text, cause) in [
        (
            "",
            format!("{cells},1"),
            "needs 42 and nothing else, not 43",
        ),
        ("", format!("{cells},win"), "not a digit"),
        ("", "b,".repeat(41) + "x,win", "not a saved game"),
        (
            "",
            rows([".", "r", "y"], "").join("\n"),
            "line 6: 'y' is not a cell",
        ),
        (
            "",
            rows([".", "x", "o"], "")[1..].join("\n"),
            "it has 5 in all",
        ),
        (
            "",
            rows([".", "x", "o"], "").join(".\n"),
            "a row needs 7 cells, not 8",
        ),
        (
            "",
            format!("1 2 3 4 5 6 7\n{}", rows(["-", "X", "O"], " ").join("\n")),
            "'-' is not a cell",
        ),
        ("", "3 apples".into(), "it has no moves"),
        ("", "4453 2".into(), "could be a score or more moves"),
        (
            "",
            "4\n4\n5\n3".into(),
            "4 lines that could each be a position",
        ),
        (
            "--size 2x3 --from-zero",
            "0,0,1,1,2,2".into(),
            "could be moves or cells",
        ),
        (
            "--size 3x3 --from-zero",
            "[000 000 120]".into(),
            "could be moves or cells",
        ),
        ("--size 4x5", BOARD.into(), "a row needs 5 cells, not 7"),
    ] {
        home.write("file", &text);
        home.fails(&format!("analyze file {flags}"), 1, cause);
    }
    let short_row = rows(["0", "1", "2"], "")
        .join("/")
        .replace("0021100", "002110 1");
    for line in [
        format!("{cells},1"),
        format!("{cells},win"),
        "b,".repeat(41) + "x,win",
        short_row,
        "[12, 3]".into(),
        "44 53".into(),
        "4,4".into(),
        format!("[[{}]]", rows(["0", "1", "-1"], ", ").join("], [")),
        "\"4\",\"4\"".into(),
        "44,25".into(),
        "000000 ".repeat(6) + "000021",
    ] {
        assert!(line.parse::<Position>().is_err(), "{line}");
    }
    home.fails(
        &format!("play --moves {BOARD}"),
        2,
        "does not tell the order of its moves",
    );
}
