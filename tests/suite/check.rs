//! `connect4 check`, on `fixtures/submission.rs` and on the port itself.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::common::{self, BINARY, Home, assert_has, connect4, fixture, script, stderr, stdout};
use assert_cmd::assert::Assert;
use serde_json::Value;

const GROUPS: usize = 14;

static SUBMISSION: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let name = format!("submission{}", std::env::consts::EXE_SUFFIX);
    // Built aside and then moved, because several test processes may be doing this at once.
    let aside = tempfile::tempdir_in(folder).unwrap();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc
        .args(["--edition", "2024", "-o"])
        .arg(aside.path().join(&name))
        .arg(fixture("submission.rs"));
    assert!(rustc.status().unwrap().success());
    fs::rename(aside.path().join(&name), folder.join(&name)).unwrap();
    folder.join(name)
});

fn check(home: &Home, flags: &str, habit: &str) -> Assert {
    home.command(&format!("check {flags} --"))
        .arg(&*SUBMISSION)
        .arg(habit)
        .assert()
}

/// The report on a submission that fails.
fn report(flags: &str, habit: &str) -> String {
    stdout(&check(&Home::new(), flags, habit).code(1))
}

fn failed_groups(report: &str) -> Vec<&str> {
    report
        .lines()
        .filter_map(|line| Some(line.strip_prefix("FAIL  ")?.rsplit_once(" (")?.0))
        .collect()
}

fn results(home: &Home) -> Value {
    serde_json::from_str(&home.read("results.json")).unwrap()
}

#[test]
fn correct_programs_pass_everything() {
    for habit in ["correct", "echo", "crlf", "short-draw"] {
        assert_has(
            &stdout(&check(&Home::new(), "", habit).success()),
            "14 of 14 groups passed.",
        );
    }
    connect4().args(["check", "--", BINARY]).assert().success();
}

#[test]
fn each_fault_is_caught_in_its_own_group() {
    for (fault, groups) in [
        ("wraps-side", &["Near misses and wrap-around"][..]),
        ("wraps-top", &["Near misses and wrap-around"]),
        ("misses-row", &["Horizontal wins"]),
        ("misses-column", &["Vertical wins"]),
        ("misses-diagonal", &["Test 2", "Diagonal wins"]),
        ("exactly-four", &["Five in a row and two lines at once"]),
        ("draw-before-win", &["Last-disc win"]),
        ("endless-draw", &["Draw"]),
        ("full-column-loses-turn", &["Full column"]),
        ("second-mistake-loses-turn", &["Bad input"]),
        ("crashes-on-word", &["Bad input"]),
        ("loops-on-empty", &["Bad input"]),
        ("wrong-starter", &["Playing again"]),
        ("exit-asks-again", &["Test 1", "Commands"]),
    ] {
        assert_eq!(failed_groups(&report("", fault)), groups, "{fault}");
    }
}

#[cfg(unix)]
#[test]
fn a_report_explains_the_failure_and_its_command_reproduces_it() {
    let folder = SUBMISSION.parent().unwrap();
    let run = connect4()
        .current_dir(folder)
        .args(["check", "--", "./submission", "crashes-on-word"])
        .assert()
        .code(1);
    let report = stdout(&run);
    insta::assert_snapshot!(report);

    let command = report
        .lines()
        .find_map(|line| line.strip_prefix("  Reproduce: "))
        .unwrap();
    let again = Command::new("sh")
        .current_dir(folder)
        .args(["-c", command])
        .output()
        .unwrap();
    assert_has(&String::from_utf8_lossy(&again.stderr), "ValueError");
}

#[test]
fn a_difference_that_every_case_shares_is_reported_once_and_whole() {
    let report = report("", "wrong-banner");
    assert_eq!(
        (
            failed_groups(&report).len(),
            report.matches("expected:").count()
        ),
        (GROUPS, 1)
    );
    assert_has(&report, "is·a·2-player");
    assert_eq!(report.matches("one's·own·discs.·\n").count(), 2);
}

#[test]
fn spacing_can_be_ignored_but_columns_cannot() {
    assert_has(&report("", "loose-spacing"), "Only the spacing differs");
    check(&Home::new(), "--ignore-spacing", "loose-spacing").success();
    let shifted = report("--ignore-spacing", "shifted-discs");
    assert!(failed_groups(&shifted).contains(&"Test 2") && !shifted.contains("Only the spacing"));
}

#[test]
fn programs_that_misbehave_get_a_clear_verdict() {
    for (flags, habit, verdict) in [
        (
            "--timeout 0.1",
            "hangs",
            "timed out: it was still running after 0.1 s",
        ),
        ("--timeout 0.1", "floods-stderr", "timed out"),
        ("", "floods", "printed over 256 KiB too much"),
        ("", "never-reads", "actual:   (the end of the output)"),
        ("", "prints-garbage", r"actual:   \u{1b}[2J\xff"),
        ("", "crashes-at-the-end", "NameError"),
    ] {
        let first = report(flags, habit);
        assert_has(&first, verdict);
        assert!(first.len() < 4000 && !first.contains('\x1b'));
        assert_eq!(
            report(flags, habit),
            first,
            "the report should be the same on every run"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_child_left_holding_the_pipe_does_not_hold_up_the_verdict() {
    check(&Home::new(), "", "leaves-child").success();
}

#[cfg(unix)]
#[test]
fn closing_its_pipes_does_not_hide_a_program_from_the_timeout() {
    let run = connect4()
        .args([
            "check",
            "--timeout=0.1",
            "--",
            "sh",
            "-c",
            "exec <&- >&- 2>&-; sleep 100",
        ])
        .assert();
    assert_has(&stdout(&run.code(1)), "timed out");
}

#[cfg(unix)]
#[test]
fn ctrl_c_kills_the_whole_process_group() {
    use std::io::Read;

    let home = Home::new();
    let fifo = home.path("fifo");
    assert!(
        Command::new("mkfifo")
            .arg(&fifo)
            .status()
            .unwrap()
            .success()
    );
    let program = r#"(sleep 30; echo survived) > "$0" & wait"#;
    let mut checker = common::spawn(&[
        "check",
        "--timeout=60",
        "--",
        "sh",
        "-c",
        program,
        fifo.to_str().unwrap(),
    ]);
    // Opening waits until a grandchild has started, and reading waits until the last one is gone.
    let mut grandchildren = fs::File::open(&fifo).unwrap();
    common::interrupt(&checker);
    assert!(!checker.wait().unwrap().success());
    let mut last_words = String::new();
    grandchildren.read_to_string(&mut last_words).unwrap();
    assert_eq!(last_words, "");
}

#[test]
fn gradescope_results_share_the_points_among_the_groups() {
    let home = Home::new();
    check(&home, "--gradescope results.json", "correct").success();
    assert_eq!(results(&home)["score"], 50.0);

    check(
        &home,
        "--gradescope results.json --points 28",
        "endless-draw",
    )
    .code(1);
    let results = results(&home);
    assert_eq!(
        (
            &results["score"],
            results["tests"].as_array().unwrap().len()
        ),
        (&26.0.into(), GROUPS)
    );
    let draw = &results["tests"][11];
    let fields = ["name", "score", "max_score", "status", "output_format"]
        .map(|field| draw[field].to_string());
    assert_eq!(fields, ["\"Draw\"", "0.0", "2.0", "\"failed\"", "\"text\""]);
    assert_has(
        draw["output"].as_str().unwrap(),
        "should end the game in a draw",
    );
}

#[test]
fn a_timeout_earns_no_points_even_after_the_right_output() {
    let home = Home::new();
    check(
        &home,
        "--gradescope results.json --timeout 0.2",
        "hangs-at-the-end",
    )
    .code(1);
    assert_eq!(results(&home)["score"], 0.0);
}

#[test]
fn a_command_that_cannot_start_is_status_2_and_still_has_results() {
    let home = Home::new();
    let run = home
        .command("check --gradescope results.json -- ./no-such-program")
        .assert()
        .code(2)
        .stdout("");
    assert_has(&stderr(&run), "cannot run ./no-such-program");
    assert_eq!(results(&home)["score"], 0.0);
}

#[test]
fn exported_cases_replay_through_the_port_and_are_never_overwritten() {
    let home = Home::new();
    home.command("check --export out")
        .assert()
        .success()
        .stdout("Wrote 133 cases to out.\n");
    let mut inputs = Vec::from_iter(
        fs::read_dir(home.path("out"))
            .unwrap()
            .map(|entry| entry.unwrap().path()),
    );
    inputs.retain(|path| path.extension().unwrap() == "in");
    assert_eq!(inputs.len(), 133);
    for input in inputs {
        connect4()
            .pipe_stdin(&input)
            .unwrap()
            .assert()
            .stdout(fs::read(input.with_extension("out")).unwrap());
    }
    assert_eq!(
        home.read("out/02-test-2-01.out"),
        fs::read_to_string(fixture("cse231/test2.out")).unwrap()
    );

    fs::remove_file(home.path("out/01-test-1-01.in")).unwrap();
    home.write("out/01-test-1-01.out", "mine");
    assert_has(
        &stderr(&home.command("check --export out").assert().code(2)),
        "nothing was exported",
    );
    assert!(
        home.read("out/01-test-1-01.out") == "mine" && !home.path("out/01-test-1-01.in").exists()
    );
}

#[test]
fn a_graders_scripts_run_in_any_encoding() {
    let home = Home::new();
    assert_has(
        &stderr(&check(&home, "--cases .", "correct").code(2)),
        "no *.in files",
    );
    for (encoding, bytes) in common::encodings(&script("white 1 1 1 1 1 1 1 2")) {
        home.write(&format!("{encoding}.in"), bytes);
    }
    assert_has(
        &stdout(&check(&home, "--cases .", "correct").success()),
        "20 of 20",
    );
    let report = stdout(&check(&home, "--cases .", "full-column-loses-turn").code(1));
    assert_eq!(failed_groups(&report).len(), 1 + 6);

    home.write("long.in", "\n".repeat(1001));
    assert_has(
        &stderr(&check(&home, "--cases .", "correct").code(2)),
        "limit of 1000 lines",
    );
}
