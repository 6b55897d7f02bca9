//! `connect4 grade`, on `fixtures/proj07.py` and on copies of it with one fault each.

use std::fs;

use serde_json::Value;

use crate::causes::{self, Fault, table};
use crate::common::{Home, assert_has, fixture, stdout};

pub const GUARD: &str = "if __name__ == \"__main__\":\n    main()\n";
const INITIALIZE: &str = "def initialize() -> Board:\n";
const DROP_DISC: &str = "color: str) -> int | str | None:\n";
const CHECK_DISC: &str = "-> bool | None:\n";
const IS_GAME_OVER: &str = "-> str | None:\n";
const MAIN: &str = "def main() -> None:\n";

/// In Python, the path that a test passes to its submission.
const GIVEN: &str = "__import__('os').environ['GIVEN']";

#[derive(Clone, Copy)]
pub enum Edit<'a> {
    Replace(&'a str, &'a str),
    /// Puts a line at the start of a function.
    Start(&'a str, &'a str),
}
use Edit::{Replace, Start};

pub fn submission(edits: &[Edit]) -> String {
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

pub fn class(files: &[(&str, &str)]) -> Home {
    let home = Home::new();
    for (name, text) in files {
        home.write(&format!("class/{name}"), text);
    }
    home
}

/// Grades the variants as one class, and checks the points of every item. `game_logic` is worth 14.
#[track_caller]
fn assert_points(variants: &[(&str, &[Edit], &str)]) -> Home {
    let home = Home::new();
    for (name, edits, _) in variants {
        home.write(&format!("class/{name}.py"), submission(edits));
    }
    home.output("grade class --weight game_logic=14 --timeout 1", 0);
    let gradebook = home.read("graded/gradebook.csv");
    for (name, _, points) in variants {
        assert_has(&gradebook, &format!("\n{name},{points},"));
    }
    home
}

#[test]
#[ignore = "needs Python"]
fn the_habits_of_real_files_cost_nothing() {
    let (home, habits) = (class(&[]), Fault::all(table("walks", "habits")));
    fs::create_dir(home.path("class")).unwrap();
    for habit in &habits {
        let mut files = causes::submission("walks");
        habit.put_into(&mut files);
        home.write(&format!("class/{}.py", habit.title), &files["proj07.py"]);
    }
    let run = home.command("grade class --weight game_logic=14").assert();
    assert_has(&stdout(&run), "; 19 with full points");
    let remark = "choose_color does not return ('white', 'black')";
    assert_has(&home.read("graded/one-color.txt"), remark);
    assert!(!home.read("graded/correct.txt").contains("choose_color"));
}

const PRINTS_WINNER: &str = "print(result, \"wins!\")";
const OWN_WORDS: [Edit; 3] = [
    Replace(
        "color + \"'s turn :> \"",
        "color + ', whoever has four wins. Column? '",
    ),
    Replace("Would you like to play again? ", "Once more? "),
    Replace(PRINTS_WINNER, "print(f'Sorry {other}, you lose!')"),
];

#[test]
#[ignore = "takes a minute"]
fn full_games_in_own_words_show_a_wrong_rule() {
    let with = |from, to| [&OWN_WORDS[..], &[Replace(from, to)]].concat();
    assert_points(&[
        ("no-columns", &with(" (1, 0),", ""), "4,9,3.5,7,5,0,0,11"),
        ("three", &with(">= 4", ">= 3"), "4,9,5,5,5,0,0,5"),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn game_logic_judges_the_game_and_guesses_at_no_words() {
    let ([own_prompt, _, sorry], wins) = (OWN_WORDS, PRINTS_WINNER);
    let no_pass = Replace("answer == \"pass\"", "False");
    let no_first_board = Replace("initialize()\n    board_display(board)", "initialize()");
    let home = assert_points(&[
        (
            "beat",
            &[Replace(wins, "print(other, 'beat', color)")],
            "4,9,7,7,5,6,0,14",
        ),
        ("no-main", &[Replace(GUARD, "")], "4,9,7,7,5,0,0,0"),
        ("sorry", &[sorry], "4,9,7,7,5,6,0,14"),
        (
            "shouts",
            &[Replace(wins, "print(result.upper(), ' WINS.')")],
            "4,9,7,7,5,6,0,14",
        ),
        (
            "wrong-winner",
            &[Replace(wins, "print(other, 'wins!')")],
            "4,9,7,7,5,6,0,7",
        ),
        ("own-prompt", &[own_prompt], "4,9,7,7,5,0,0,14"),
        (
            "chatty",
            &[Start(CHECK_DISC, "print(board)")],
            "4,9,7,7,5,6,0,14",
        ),
        (
            "runs-echo",
            &[Replace(
                "    rule =",
                "    __import__('os').system('echo hello')\n    rule =",
            )],
            "4,9,7,7,5,0,0,14",
        ),
        ("no-first-board", &[no_first_board], "4,9,7,7,5,0,0,14"),
        ("no-pass", &[no_pass], "4,9,7,7,5,0,7,11"),
        ("own-words", &OWN_WORDS, "4,9,7,7,5,0,0,14"),
        (
            "own-words-no-pass",
            &[&OWN_WORDS[..], &[no_pass]].concat(),
            "4,9,7,7,5,0,0,11",
        ),
    ]);
    for (student, needs_a_person) in [
        ("beat", true),
        ("sorry", true),
        ("shouts", false),
        ("own-prompt", false),
    ] {
        let feedback = home.read(&format!("graded/{student}.txt"));
        assert_eq!(
            feedback.contains("needs a person"),
            needs_a_person,
            "{feedback}"
        );
    }
    assert!(!home.read("graded/chatty.txt").contains("[hangs]"));
    assert_has(&home.read("graded/own-words-no-pass.txt"), "[plays-on]");
}

#[test]
#[ignore = "needs Python"]
fn wording_cost_spares_only_a_transcript_whose_game_is_right() {
    let home = Home::new();
    for wrong_game in [
        Replace("!= \"yes\"", "!= \"sure\""),
        Replace("color: \").lower()", "color: \").replace('green', 'black')"),
    ] {
        home.write("proj07.py", submission(&[wrong_game]));
        let report = home.output("grade proj07.py --wording-cost 1.5", 1);
        assert_has(&report, "test1                   0 of 6");
    }
    let edits = [
        Replace("Pick a color", "Pick a colour"),
        Replace(", (1, -1)]", "]"),
    ];
    home.write("proj07.py", submission(&edits));
    let report = home.output("grade proj07.py --wording-cost 1.5", 1);
    for part in [
        "test1                 4.5 of 6",
        "test2                   0 of 7",
        "--wording-cost 1.5\n",
    ] {
        assert_has(&report, part);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_mark_depends_on_the_file_alone() {
    let at_the_top = |code: &str| submission(&[Replace("ROWS = 6", &format!("{code}\nROWS = 6"))]);
    let right = submission(&[]);
    let spyder = [b"# -*- coding: utf-8 -*-\n# don\x92t\n", right.as_bytes()].concat();
    let logs = "import logging, sys\nlog = logging.getLogger()\nlog.addHandler(logging.StreamHandler(sys.stdout))";
    let logs = at_the_top(logs).replace("print(BANNER)", "log.error(BANNER)");
    let home = class(&[
        ("bom/proj07.py", &format!("\u{feff}{right}")),
        ("bom/token.py", "raise SystemExit"),
        (
            "builtins/proj07.py",
            &at_the_top("import builtins\nbuiltins.isinstance = 3"),
        ),
        (
            "crowded/proj07.py",
            &at_the_top("from zoo.rules import SIX"),
        ),
        (
            "crowded/zoo/rules.py",
            "SIX = int(open('zoo/zz.txt').read())",
        ),
        ("crowded/zoo/zz.txt", "6"),
        ("crowded/handout.pdf", &"x".repeat(4 << 20)),
        ("json/proj07.py", &at_the_top("from json import SIX")),
        ("json/json.py", "SIX = 6"),
        ("logs/proj07.py", &logs),
        ("spyder/proj07.py", ""),
        (
            "table/proj07.py",
            &at_the_top("T = []\nwhile len(T) < 222_000: T.append(len(T))"),
        ),
    ]);
    home.write("class/spyder/proj07.py", spyder);
    (0..1100).for_each(|number| home.write(&format!("class/crowded/a{number}.py"), ""));
    let summary = home.output("grade class", 0);
    assert_has(&summary, "7 with full points");
}

#[test]
#[ignore = "needs Python"]
fn a_stop_by_the_clock_costs_points_only_if_it_recurs() {
    let home = Home::new();
    let stalls = format!(
        "import os, threading\n    if not os.path.exists({GIVEN}): open({GIVEN}, 'w'); threading.Event().wait()"
    );
    for function in [CHECK_DISC, MAIN] {
        home.write("proj07.py", submission(&[Start(function, &stalls)]));
        let mut grade = home.command("grade proj07.py --timeout 0.5 --unconfined");
        grade.env("GIVEN", home.path("starts")).assert().success();
        fs::remove_file(home.path("starts")).unwrap();
    }
    home.write(
        "proj07.py",
        submission(&[Start(
            CHECK_DISC,
            "if row == 8: import threading; threading.Event().wait()",
        )]),
    );
    let report = home.output("grade proj07.py --timeout 0.5", 1);
    for part in [
        "-1  check_disc does not finish  [hangs]",
        "line 60:  if row == 8",
        "after 0.5 s.",
    ] {
        assert_has(&report, part);
    }
}

#[test]
#[ignore = "takes a minute"]
fn full_allowance_used_up_leaves_no_total() {
    let waits = Start(CHECK_DISC, "__import__('threading').Event().wait(0.1)");
    let home = assert_points(&[("slow", &[waits], ",,,,,,,")]);
    assert_has(&home.read("graded/slow.txt"), "it is so slow");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn a_loop_ends_by_itself_once_grade_is_killed() {
    let home = Home::new();
    let fifo = home.fifo();
    let spins = format!("pipe = open({GIVEN}, 'w')\n    for _ in iter(int, 1): pass");
    home.write("proj07.py", submission(&[Start(INITIALIZE, &spins)]));
    let mut grade = std::process::Command::new(crate::common::BINARY);
    grade
        .args(["grade", "proj07.py", "--timeout=100", "--unconfined"])
        .current_dir(home.path(""));
    let mut grade = grade
        .env("GIVEN", &fifo)
        .env("TMPDIR", home.path(""))
        .spawn()
        .unwrap();
    // Opening waits until the loop has started, and reading until Python is gone.
    let pipe = crate::common::forward(fs::File::open(fifo).unwrap());
    grade.kill().unwrap();
    grade.wait().unwrap();
    let end = pipe.recv_timeout(std::time::Duration::from_secs(60));
    assert_eq!(end, Err(std::sync::mpsc::RecvTimeoutError::Disconnected));
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn clearing_up_after_a_game_follows_no_link() {
    let home = class(&[("notes.txt", "mine")]);
    let links = format!(
        "__import__('os').symlink({:?}, 'saves')",
        home.path("class")
    );
    home.write("proj07.py", submission(&[Start(MAIN, &links)]));
    home.command("grade proj07.py").assert().success();
    assert_eq!(home.read("class/notes.txt"), "mine");
}

#[test]
#[ignore = "needs Python"]
fn a_file_in_another_encoding_is_told_to_save_as_utf_8() {
    let (home, right) = (Home::new(), submission(&[]));
    let utf16 = format!("\u{feff}{right}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (bytes, line) in [
        ([b"# don\x92t\n", right.as_bytes()].concat(), 1),
        ([right.as_bytes(), b"# don\x92t\n"].concat(), 155),
        (
            [b"# coding: utf-8\n", right.as_bytes(), b"x = '\xe9'\n"].concat(),
            156,
        ),
        (utf16, 1),
    ] {
        home.write("proj07.py", bytes);
        let report = home.output("grade proj07.py", 1);
        for part in [
            "[syntax-error]",
            "save it as UTF-8",
            &format!("proj07.py, line {line}:"),
            "Total: 0 of",
        ] {
            assert_has(&report, part);
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_broken_function_loses_only_its_own_points() {
    let stubs =
        [INITIALIZE, DROP_DISC, CHECK_DISC, IS_GAME_OVER].map(|head| Start(head, "return None"));
    let home = assert_points(&[
        ("stubs", &stubs, "0,0,0,0,0,0,0,0"),
        (
            "missing",
            &[Replace("def drop_disc", "def drop_disk")],
            "4,0,7,7,5,0,0,1",
        ),
        ("asks", &[Start(INITIALIZE, "input()")], "0,9,7,7,5,0,0,1"),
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
    let no_colon = home.read("graded/no-colon.txt");
    assert_has(&no_colon, "line 141:  def main()");
    assert_has(&no_colon, "it does not compile on Python 3.");
    assert_has(
        &home.read("graded/gradebook.csv"),
        "another machine: ModuleNotFoundError: No module named 'nowhere'",
    );
    assert_has(
        &home.read("graded/main-hoards.txt"),
        "some games were not played",
    );
}

#[test]
#[ignore = "needs Python"]
fn one_file_gets_a_report_a_status_and_gradescope_results() {
    let home = Home::new();
    home.write("rules.py", "ROWS = 6\n");
    home.write(
        "proj07.py",
        submission(&[
            Replace("ROWS = 6", "from rules import ROWS"),
            Start(MAIN, "open('log', 'w')"),
        ]),
    );
    assert_has(&home.output("grade proj07.py", 0), "Total: 45 of 45.");
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 2);

    home.write(
        "proj07.py",
        submission(&[
            Replace("\"wins!\"", "\" wins!\""),
            Replace("if column < 1 or column", "if column"),
        ]),
    );
    let report = home.output("grade proj07.py", 1);
    let (feedback, versions) = report.split_once(", Python 3.").unwrap();
    assert!(versions.ends_with(" and --timeout 5\n"));
    if cfg!(unix) {
        insta::assert_snapshot!(feedback);
    }
    home.command("grade proj07.py").assert().stdout(report);

    fs::remove_file(home.path("rules.py")).unwrap();
    home.output(
        "grade . --gradescope results.json --ignore-spacing --weight drop_disc=1",
        1,
    );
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
    let summary = home.output("grade class --out class/out", 0);
    let gradebook = crate::course::without_records(&home.read("class/out/gradebook.csv"));
    insta::assert_snapshot!(
        gradebook.strip_prefix('\u{feff}').unwrap().to_owned() + "\n" + &summary.replace('\\', "/")
    );
    assert_has(&home.read("class/out/Zoë, A.txt"), "Total: 45 of 45.");
    assert_has(&home.read("class/out/late.zip.txt"), "Not graded: ");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn a_temporary_folder_that_takes_nothing_is_our_failure() {
    let home = class(&[("ann.py", &submission(&[]))]);
    let mut grade = home.command("grade class");
    let run = grade.env("TMPDIR", "/dev/null").assert().code(2);
    let error = crate::common::stderr(&run);
    assert_has(&error, "connect4: cannot write in /dev/null");
    assert!(!home.path("graded/gradebook.csv").exists());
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
        ("class --out new --update", "cannot update new"),
        (
            "class --out done --update",
            "no row has the columns student and total",
        ),
        ("class/ann.py --out done", "--out is for a folder"),
        (
            "x --weight style=5 --gradescope=other.json",
            "the items are",
        ),
        ("done --gradescope results.json", "there is no .py file"),
    ] {
        home.fails(&format!("grade {arguments}"), 2, cause);
    }
    assert_eq!(home.read("done/gradebook.csv"), "style points");
    assert_has(&home.read("results.json"), "there is no .py file");
    assert_has(&home.read("other.json"), "the items are");
    assert!(!home.path("graded").exists());
}
