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
    rows.map(|row| Vec::from_iter(row.chars().map(symbol)).join(separator))
        .collect()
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
        rows(["O", "b", "r"], "").join(" "),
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
    assert_eq!(analyzed(&home, "", &forms[5]), BOARD);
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
            "row 5, column 4 is 'y'",
        ),
        (
            "",
            rows([".", "x", "o"], "")[1..].join("\n"),
            "the last one has 5",
        ),
        (
            "",
            rows([".", "x", "o"], "").join(".\n"),
            "row 1 needs 7 cells, not 8",
        ),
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
        ("--size 4x5", BOARD.into(), "needs 4 rows of 5 cells"),
    ] {
        home.write("file", &text);
        let run = home.command(&format!("analyze file {flags}")).assert();
        assert_has(&stderr(&run.code(1)), cause);
        assert!(
            text.len() < 80 || text.parse::<Position>().is_err(),
            "{text}"
        );
    }
    let run = home.command(&format!("play --moves {BOARD}")).assert();
    assert_has(
        &stderr(&run.code(2)),
        "does not tell the order of its moves",
    );
}
