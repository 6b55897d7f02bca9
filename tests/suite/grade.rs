//! `connect4 grade`, on `fixtures/proj07.py` and on copies of it with one fault each.

use std::fs;

use serde_json::Value;

use crate::common::{Home, assert_has, fixture, stderr, stdout};

const GUARD: &str = "if __name__ == \"__main__\":\n    main()\n";
const INITIALIZE: &str = "def initialize() -> Board:\n";
const DROP_DISC: &str = "color: str) -> int | str | None:\n";
const CHECK_DISC: &str = "-> bool | None:\n";
const IS_GAME_OVER: &str = "-> str | None:\n";
const MAIN: &str = "def main() -> None:\n";

/// The points of each item. `game_logic` is worth 14 here, one for each group.
const FULL: &str = "4,9,7,7,5,6,7,14";

#[derive(Clone, Copy)]
enum Edit<'a> {
    Replace(&'a str, &'a str),
    /// Puts a line at the start of a function.
    Start(&'a str, &'a str),
}
use Edit::{Replace, Start};

fn submission(edits: &[Edit]) -> String {
    let mut source = fs::read_to_string(fixture("proj07.py")).unwrap();
    for edit in edits {
        let (from, to) = match *edit {
            Replace(from, to) => (from, to.to_owned()),
            Start(head, line) => (head, format!("{head}    {line}\n")),
        };
        assert_eq!(source.matches(from).count(), 1, "{from}");
        source = source.replace(from, &to);
    }
    source
}

fn class(files: &[(&str, &str)]) -> Home {
    let home = Home::new();
    for (name, text) in files {
        let path = home.path("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    home
}

/// Grades the variants as one class, and checks the points of every item.
#[track_caller]
fn assert_points(variants: &[(&str, &[Edit], &str)]) -> Home {
    let home = class(&[]);
    fs::create_dir(home.path("class")).unwrap();
    for (name, edits, _) in variants {
        home.write(&format!("class/{name}.py"), submission(edits));
    }
    home.command("grade class --weight game_logic=14 --timeout 3")
        .assert()
        .success();
    let gradebook = home.read("graded/gradebook.csv");
    let points = |name: &str| {
        let row = gradebook
            .lines()
            .find(|row| row.starts_with(&format!("{name},")));
        Vec::from_iter(row.unwrap().split(',').take(9)).join(",")
    };
    let wrong = variants
        .iter()
        .filter(|(name, _, right)| points(name) != format!("{name},{right}"));
    assert_eq!(
        Vec::from_iter(wrong.map(|variant| points(variant.0))),
        [""; 0]
    );
    home
}

#[test]
#[ignore = "needs Python"]
fn the_habits_of_real_files_cost_nothing() {
    let retries =
        "while True:\n    try:\n        main()\n        break\n    except:\n        pass\n";
    let table = "DIRECTIONS = []\nfor step in (0, 1), (1, 0), (1, 1), (1, -1):\n    DIRECTIONS.append(step)";
    let full = "            print(\"This column is full. Please try again.\")\n";
    assert_points(&[
        ("correct", &[], FULL),
        ("unguarded", &[Replace(GUARD, "main()\n")], FULL),
        ("bare-except", &[Replace(GUARD, retries)], FULL),
        ("exits-after", &[Replace(GUARD, "main()\nexit(1)\n")], FULL),
        (
            "builds-a-table",
            &[Replace(
                "DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]",
                table,
            )],
            FULL,
        ),
        ("syntax-warning", &[Replace("disc == 0", "disc is 0")], FULL),
        (
            "ones-for-true",
            &[Replace(
                ">= 4:\n            return True",
                ">= 4:\n            return 1",
            )],
            FULL,
        ),
        (
            "prints-inside",
            &[
                Replace(full, "            pass\n"),
                Replace(
                    "    return \"full\"",
                    &format!("{}    return \"full\"", &full[8..]),
                ),
            ],
            FULL,
        ),
        (
            "redraws",
            &[Replace(
                full,
                &format!("{full}            board_display(board)\n"),
            )],
            FULL,
        ),
        (
            "crashes-on-empty",
            &[Replace("answer.isdigit", "answer[0].isdigit")],
            FULL,
        ),
        (
            "pauses",
            &[Start(DROP_DISC, "import time; time.sleep(1)")],
            FULL,
        ),
        ("keeps-a-lock", &[Start(MAIN, "open('lock', 'x')")], FULL),
        (
            "colour",
            &[Replace("Wrong color", "Wrong colour")],
            "4,9,7,7,5,0,7,14",
        ),
        ("no-main", &[Replace(GUARD, "")], "4,9,7,7,5,0,0,0"),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn one_slip_costs_a_part_of_one_function() {
    let from_zero = [
        Start(DROP_DISC, "column += 1"),
        Start(CHECK_DISC, "row, column = row + 1, column + 1"),
        Replace("return row\n", "return row - 1\n"),
        Replace("int(answer)", "int(answer) - 1"),
        Replace(
            "if check_disc(board, row, column)",
            "if check_disc(board, row - 1, column - 1)",
        ),
    ];
    let row_anywhere = "if 0 < row < 7 and 0 < column < 8 and 'bbbb' in ''.join(map(str, board[row - 1])) and board[row - 1][column - 1] == 'b': return True";
    let home = assert_points(&[
        ("from-zero", &from_zero, "4,0,0,2,5,6,7,14"),
        (
            "shared-rows",
            &[Replace(
                "[[0] * COLUMNS for _ in range(ROWS)]",
                "[[0] * 7] * 6",
            )],
            "3,9,7,7,5,6,0,2",
        ),
        (
            "column-0",
            &[Replace("if column < 1 or column", "if column")],
            "4,8,7,7,5,6,7,13",
        ),
        (
            "top-row",
            &[Replace("range(ROWS, 0, -1)", "range(ROWS, 1, -1)")],
            "4,7,7,7,5,6,7,6",
        ),
        (
            "no-column-7",
            &[Replace(
                "if column < 1 or column > COLUMNS",
                "if column < 1 or column >= 7",
            )],
            "4,7,7,7,5,6,0,5",
        ),
        (
            "no-row-6",
            &[Replace("row > ROWS", "row >= ROWS")],
            "4,9,6,5.5,5,6,7,12",
        ),
        (
            "row-anywhere",
            &[Start(CHECK_DISC, row_anywhere)],
            "4,9,6,7,5,6,7,14",
        ),
        (
            "row-7",
            &[Replace("row > ROWS", "row > 7")],
            "4,9,6,7,5,6,7,14",
        ),
        ("no-columns", &[Replace(" (1, 0),", "")], "4,9,5,7,5,6,7,11"),
        (
            "one-diagonal",
            &[Replace(", (1, -1)]", "]")],
            "4,9,7,4.5,5,6,0,11",
        ),
        (
            "no-diagonals",
            &[Replace(", (1, 1), (1, -1)]", "]")],
            "4,9,7,0,5,6,0,11",
        ),
        (
            "exactly-four",
            &[Replace("count >= 4", "count == 4")],
            "4,9,6,6,5,6,7,13",
        ),
        (
            "wraps",
            &[Replace("0 <= x <", "-7 <= x <")],
            "4,9,5,5,5,6,7,13",
        ),
        (
            "early-draw",
            &[Replace("all(board[0])", "any(board[0])")],
            "4,9,7,7,4,6,7,7",
        ),
        (
            "draw-first",
            &[Start(IS_GAME_OVER, "if all(board[0]): return 'draw'")],
            "4,9,7,7,4,6,7,13",
        ),
    ]);
    assert_has(
        &home.read("graded/row-7.txt"),
        "line 62: disc = board[row - 1][column - 1]",
    );
}

#[test]
#[ignore = "needs Python"]
fn a_broken_function_loses_only_its_own_points() {
    let stubs =
        [INITIALIZE, DROP_DISC, CHECK_DISC, IS_GAME_OVER].map(|it| Start(it, "return None"));
    let home = assert_points(&[
        ("stubs", &stubs, "0,0,0,0,0,0,0,0"),
        (
            "missing",
            &[Replace("def drop_disc", "def drop_disk")],
            "4,0,7,7,5,0,0,1",
        ),
        ("asks", &[Start(INITIALIZE, "input()")], "0,9,7,7,5,0,0,2"),
        ("exits", &[Start(IS_GAME_OVER, "exit()")], "4,9,7,7,0,6,0,2"),
        (
            "dies",
            &[Start(IS_GAME_OVER, "import os; os.kill(os.getpid(), 9)")],
            "4,9,7,7,0,6,0,2",
        ),
        (
            "spins",
            &[Start(DROP_DISC, "while column == -1: pass")],
            "4,8,7,7,5,6,7,14",
        ),
        (
            "blocks",
            &[Start(
                CHECK_DISC,
                "if row == 7: import threading; threading.Event().wait()",
            )],
            "4,9,6,7,5,6,7,14",
        ),
        (
            "main-spins",
            &[Replace(GUARD, "while True: pass\n")],
            "4,9,7,7,5,0,0,0",
        ),
        (
            "main-floods",
            &[Start(MAIN, "while True: print('x' * 999)")],
            "4,9,7,7,5,0,0,0",
        ),
        (
            "main-hoards",
            &[Start(MAIN, "'x' * 2**60")],
            "4,9,7,7,5,0,0,0",
        ),
        (
            "bad-import",
            &[Replace("ROWS = 6", "import nowhere\nROWS = 6")],
            "4,9,7,7,5,0,0,0",
        ),
        (
            "no-colon",
            &[Replace(MAIN, "def main()\n")],
            "0,0,0,0,0,0,0,0",
        ),
    ]);
    assert_has(&home.read("graded/no-colon.txt"), "line 141: def main()");
    assert_has(&home.read("graded/gradebook.csv"), "it imports nowhere");
    assert_has(
        &home.read("graded/main-hoards.txt"),
        "Draw (1 of 3 cases failed, 2 not run)",
    );
}

#[test]
#[ignore = "needs Python"]
fn one_file_gets_a_report_a_status_and_gradescope_results() {
    let home = Home::new();
    home.write("rules.py", "ROWS = 6\n");
    home.write(
        "old.py",
        [submission(&[]).as_bytes(), b"# don\x92t touch\n"].concat(),
    );
    assert_has(
        &stdout(&home.command("grade old.py").assert().code(1)),
        "Total: 0 of 45.",
    );
    fs::remove_file(home.path("old.py")).unwrap();

    home.write(
        "proj07.py",
        submission(&[
            Replace("ROWS = 6", "from rules import ROWS"),
            Start(MAIN, "open('log', 'w')"),
        ]),
    );
    assert_has(
        &stdout(&home.command("grade proj07.py").assert().success()),
        "Total: 45 of 45.",
    );
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 2);

    home.write(
        "proj07.py",
        submission(&[
            Replace("\"wins!\"", "\" wins!\""),
            Replace("if column < 1 or column", "if column"),
        ]),
    );
    let report = stdout(&home.command("grade proj07.py").assert().code(1));
    #[cfg(unix)]
    insta::assert_snapshot!(report);
    home.command("grade proj07.py").assert().stdout(report);

    fs::remove_file(home.path("rules.py")).unwrap();
    home.command("grade . --gradescope results.json --ignore-spacing --weight drop_disc=1")
        .assert()
        .code(1);
    let results: Value = serde_json::from_str(&home.read("results.json")).unwrap();
    let tests = results["tests"].as_array().unwrap();
    let drop_disc = ["name", "score", "max_score"].map(|field| tests[1][field].to_string());
    assert_eq!(drop_disc, ["\"drop_disc\"", "0.89", "1.0"]);
    assert_eq!((results["score"].as_f64(), tests.len()), (Some(36.89), 8));
}

#[test]
#[ignore = "needs Python"]
fn a_class_gets_a_gradebook_that_guesses_nothing() {
    let (right, wrong) = (&submission(&[]), &submission(&[Replace(GUARD, "")]));
    let imports = &submission(&[Start(MAIN, "import random")]);
    let home = class(&[
        ("Zoë, A/unzipped/PROJ07.PY", right),
        ("Zoë, A/notes.py", ""),
        ("Zoë, A/__MACOSX/proj07.py", ""),
        ("bob/connect.py", wrong),
        ("bob/._connect.py", ""),
        ("=1+1.py", imports),
        ("random.py", "raise SystemExit"),
        ("empty/readme.txt", ""),
        ("two/a/proj07.py", right),
        ("two/b/proj07.py", right),
        ("twice/proj07.py", right),
        ("twice.py", right),
        ("late.zip", ""),
        (".DS_Store", ""),
        ("out/left-over.txt", ""),
    ]);
    let summary = stdout(
        &home
            .command("grade class --out class/out")
            .assert()
            .success(),
    );
    let gradebook = home.read("class/out/gradebook.csv");
    insta::assert_snapshot!(
        gradebook.strip_prefix('\u{feff}').unwrap().to_owned() + "\n" + &summary.replace('\\', "/")
    );
    assert_has(&home.read("class/out/Zoë, A.txt"), "Total: 45 of 45.");
    assert_has(
        &home.read("class/out/late.zip.txt"),
        "Not graded: it is a zip",
    );
}

#[test]
fn what_keeps_it_from_grading_is_status_2() {
    let home = class(&[("ann.py", "")]);
    fs::create_dir(home.path("done")).unwrap();
    home.write("done/gradebook.csv", "style points");
    home.write("results.json", r#"{"score": 45}"#);
    for (arguments, cause) in [
        ("gone.py", "cannot grade gone.py"),
        (
            "class/ann.py --python no-such-python",
            "needs Python 3.9 or later",
        ),
        ("class --python no-such-python", "there is no such command"),
        (
            "class --out done --python no-such-python",
            "gradebook.csv exists",
        ),
        ("class/ann.py --out done", "--out is for a folder"),
        (
            "x --weight style=5 --gradescope=other.json",
            "the items are",
        ),
        (
            "done --gradescope results.json",
            "the folder has no .py file",
        ),
    ] {
        let run = home
            .command(&format!("grade {arguments}"))
            .assert()
            .code(2)
            .stdout("");
        assert_has(&stderr(&run), cause);
    }
    assert_eq!(home.read("done/gradebook.csv"), "style points");
    assert_has(&home.read("results.json"), "the folder has no .py file");
    assert_has(&home.read("other.json"), "the items are");
    assert!(!home.path("graded").exists());
}
