//! `connect4 check`, on `fixtures/submission.rs` and on the port itself.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::common::{self, BINARY, Home, assert_has, connect4, fixture, script, stderr, stdout};
use assert_cmd::assert::Assert;
use serde_json::Value;

const GROUPS: usize = 14;
const ALL_PASSED: &str = "14 of 14 groups passed.";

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
        .args(habit.split(' '))
        .assert()
}

/// The report on a submission that passes.
fn passing_report(home: &Home, flags: &str, habit: &str) -> String {
    stdout(&check(home, flags, habit).success())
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

/// The name at the end of each heading. One that has none is unexplained.
fn causes(report: &str) -> Vec<&str> {
    let headings = report
        .lines()
        .filter(|line| line.starts_with("The program"));
    let names = headings.map(|heading| heading.strip_suffix(']')?.rsplit('[').next());
    names.map(|name| name.unwrap_or("unexplained")).collect()
}

fn results(home: &Home) -> Value {
    serde_json::from_str(&home.read("results.json")).unwrap()
}

#[test]
fn correct_programs_pass_everything() {
    for habit in ["correct", "echo", "crlf", "short-draw"] {
        assert_has(&passing_report(&Home::new(), "", habit), ALL_PASSED);
    }
    connect4().args(["check", "--", BINARY]).assert().success();
}

#[test]
#[ignore = "slow"]
fn each_fault_is_caught_in_its_own_group_and_named_once() {
    let near_misses = &["Near misses and wrap-around"][..];
    for (fault, cause, groups) in [
        ("wraps-side", "wraps-around", near_misses),
        ("wraps-top", "wraps-around", near_misses),
        ("misses-row", "missed-edge", &["Horizontal wins"]),
        ("misses-column", "missed-edge", &["Vertical wins"]),
        ("misses-diagonal", "plays-on", &["Test 2", "Diagonal wins"]),
        (
            "no-columns",
            "missing-direction",
            &["Vertical wins", "Last-disc win", "Playing again"],
        ),
        (
            "exactly-four",
            "exactly-four",
            &["Five in a row and two lines at once"],
        ),
        ("draw-before-win", "draw-before-win", &["Last-disc win"]),
        ("endless-draw", "plays-on", &["Draw"]),
        ("full-column-loses-turn", "turn-lost", &["Full column"]),
        ("second-mistake-loses-turn", "turn-lost", &["Bad input"]),
        ("crashes-on-word", "crashes", &["Bad input"]),
        ("loops-on-empty", "hangs", &["Bad input"]),
        ("wrong-starter", "unexplained", &["Playing again"]),
        ("exit-asks-again", "extra-input", &["Test 1", "Commands"]),
    ] {
        let report = report("", fault);
        assert_eq!(failed_groups(&report), groups, "{report}");
        assert_eq!(causes(&report), [cause], "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn a_game_that_gets_out_of_step_has_one_cause() {
    assert_eq!(causes(&report("", "no-top-row")), ["unexplained"]);
    assert_eq!(causes(&report("", "asks-a-name")), ["extra-input"]);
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
        .find_map(|line| line.strip_prefix("    Reproduce: "))
        .unwrap();
    let again = Command::new("sh")
        .current_dir(folder)
        .args(["-c", command])
        .output()
        .unwrap();
    assert_has(&String::from_utf8_lossy(&again.stderr), "ValueError");
}

#[test]
#[ignore = "slow"]
fn a_difference_that_every_case_shares_is_reported_once_and_marked() {
    let report = report("", "wrong-banner");
    assert_eq!(failed_groups(&report).len(), GROUPS);
    assert_eq!(report.matches("expected:").count(), 1);
    assert_has(&report, "      actual:   ····Connect·Four·is·a·2-player");
    assert_has(&report, &format!("…\n{:38}^\n", ""));
}

#[test]
#[ignore = "slow"]
fn wording_hides_no_fault_of_logic_and_logic_comes_first() {
    let report = report("", "wide-wins draw-before-win");
    let logic =
        report.find("it should next say that white wins, but it says that the game is a draw");
    assert!(
        logic.is_some() && logic < report.find("white··wins!"),
        "{report}"
    );
    assert_eq!(report.matches("··wins!").count(), 1);
    assert_has(&report, "FAIL  Playing again (6 of 13 cases failed)");
    assert!(!report.contains("--ignore-spacing"));
}

#[test]
#[ignore = "slow"]
fn a_prompt_is_never_run_into_the_next_line() {
    let report = report("", "short-prompt");
    assert_has(
        &report,
        "expected: black's·turn·:>·\n      actual:   black's·turn:·\n",
    );
    assert_eq!(report.matches("expected:").count(), 1, "{report}");
}

#[test]
fn what_the_handout_leaves_open_is_a_remark() {
    let report = passing_report(&Home::new(), "", "redraws crashes-on-empty exits-with-3");
    assert_has(&report, "ends with an exit status other than 0");
    assert_has(&report, "The program crashes after an empty line.");
    assert_has(
        &report,
        "The program draws the board again after a full column.",
    );
}

#[test]
#[ignore = "slow"]
fn runs_do_not_disturb_each_other_and_still_find_their_files() {
    let home = Home::new();
    fs::create_dir(home.path("data")).unwrap();
    home.write("data/rules.txt", "");
    // A hidden file is not copied, and a full path leads every run to the same file.
    home.write(".rules", "");
    let shared = format!("shares-a-file {}", home.path(".scratch").display());
    for habit in [
        "keeps-a-lock",
        "reads-a-file data/rules.txt",
        "reads-a-file ./data/../.rules",
        &shared,
    ] {
        assert_has(&passing_report(&home, "--threads 4", habit), ALL_PASSED);
    }
    assert!(!home.path("lock").exists());
}

#[test]
fn a_failed_case_is_never_run_in_the_real_folder() {
    let home = Home::new();
    home.write("log", "mine");
    check(&home, "", "shares-a-file log endless-draw").code(1);
    assert_eq!(home.read("log"), "mine");
}

#[test]
fn the_graders_environment_does_not_reach_the_program() {
    let mut command = Home::new().command("check --");
    command
        .current_dir(fixture("saves"))
        .env("FORCE_COLOR", "1")
        .env_remove("NO_COLOR");
    command
        .arg(&*SUBMISSION)
        .arg("minds-the-environment")
        .assert()
        .success();
}

#[test]
#[ignore = "slow"]
fn spacing_can_be_ignored_but_columns_cannot() {
    assert_has(&report("", "loose-spacing"), "Only the spacing differs");
    check(&Home::new(), "--ignore-spacing", "loose-spacing").success();
    let shifted = report("--ignore-spacing", "shifted-discs");
    assert!(failed_groups(&shifted).contains(&"Test 2") && !shifted.contains("Only the spacing"));
}

#[test]
#[ignore = "slow"]
fn programs_that_misbehave_get_a_clear_verdict() {
    for (flags, habit, verdict) in [
        (
            "--timeout 0.1 --threads 8",
            "hangs",
            "timed out: it was still running after 0.1 s",
        ),
        ("--timeout 0.1 --threads 8", "floods-stderr", "timed out"),
        ("", "floods", "printed over 256 KiB too much"),
        ("", "never-reads", "[no-main]"),
        ("", "prints-garbage", r"extra: \u{1b}[2J\xff"),
        ("", "crashes-at-the-end", "NameError"),
    ] {
        let first = report(flags, habit);
        assert_has(&first, verdict);
        assert!(first.len() < 4000 && !first.contains('\x1b'));
        assert_eq!(report(flags, habit), first, "a second run differs");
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
    let home = Home::new();
    let mut check = home.command("check --timeout=0.1 --threads=8 -- sh -c");
    let run = check.arg("exec <&- >&- 2>&-; sleep 100").assert();
    assert_has(&stdout(&run.code(1)), "timed out");
}

#[cfg(unix)]
mod unix {
    use std::io::{Read, Write};
    use std::process::{Child, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// Starts `check` behind `prefix`, on a script whose `$0` is a named pipe and `$1` the port.
    fn start(home: &Home, prefix: &str, timeout: &str, script: &str) -> Child {
        let mut command = Command::new(prefix);
        command.args([BINARY, "check", "--threads=1", "--timeout", timeout]);
        command.args(["--", "sh", "-c", script]).arg(home.fifo());
        command.arg(BINARY).current_dir(home.path(""));
        command.env("TMPDIR", home.path(""));
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().unwrap()
    }

    fn send(child: &Child, signal: Signal) {
        kill_process(Pid::from_child(child), signal).unwrap();
    }

    #[test]
    fn a_fatal_signal_kills_the_whole_process_group_and_leaves_no_folder() {
        for signal in [Signal::INT, Signal::QUIT, Signal::TERM, Signal::HUP] {
            let home = Home::new();
            let script = r#"(sleep 30; echo survived) > "$0" & wait"#;
            let mut checker = start(&home, "env", "60", script);
            // Opening waits until a grandchild has started, and reading waits until the last one is gone.
            let mut grandchildren = fs::File::open(home.path("fifo")).unwrap();
            send(&checker, signal);
            // A test runner may itself ignore some of them.
            send(&checker, Signal::TERM);
            assert!(!checker.wait().unwrap().success());
            let mut last_words = String::new();
            grandchildren.read_to_string(&mut last_words).unwrap();
            assert_eq!(last_words, "", "{signal:?}");
            let mut entries = fs::read_dir(home.path("")).unwrap();
            assert!(!entries.any(|entry| entry.unwrap().path().is_dir()));
        }
    }

    /// The first run waits for a line on the pipe. Any other plays at once. All are counted.
    const WAITS_ONCE: &str =
        r#"if [ -p "$0" ]; then read -r _ < "$0"; rm "$0"; fi; echo >> "$0.runs"; exec "$1""#;

    #[test]
    fn nohup_keeps_it_running() {
        let home = Home::new();
        let mut checker = start(&home, "nohup", "60", WAITS_ONCE);
        let mut go = fs::File::create(home.path("fifo")).unwrap();
        send(&checker, Signal::HUP);
        go.write_all(b"\n").unwrap();
        assert!(checker.wait().unwrap().success());
    }

    #[test]
    #[ignore = "slow"]
    fn time_spent_suspended_is_not_the_programs() {
        let home = Home::new();
        let mut checker = start(&home, "env", "1", WAITS_ONCE);
        let mut go = fs::File::create(home.path("fifo")).unwrap();
        send(&checker, Signal::STOP);
        std::thread::sleep(std::time::Duration::from_millis(1200));
        send(&checker, Signal::CONT);
        std::thread::sleep(std::time::Duration::from_millis(100));
        go.write_all(b"\n").unwrap();
        assert!(checker.wait().unwrap().success());
        assert_eq!(home.read("fifo.runs").len(), 133);
    }

    #[test]
    fn a_script_that_does_not_exist_is_the_graders_mistake() {
        Home::new().fails("check -- sh proj07.sh", 2, "proj07.sh does not exist");
    }
}

#[test]
fn gradescope_results_share_the_points_among_the_groups() {
    let home = Home::new();
    check(&home, "--gradescope results.json", "correct").success();
    assert_eq!(results(&home)["score"], 50.0);

    let flags = "--gradescope results.json --points 28";
    check(&home, flags, "endless-draw").code(1);
    let results = results(&home);
    assert_eq!(results["score"], 26.0);
    assert_eq!(results["tests"].as_array().unwrap().len(), GROUPS);
    let draw = &results["tests"][11];
    let fields = ["name", "score", "max_score", "status", "output_format"]
        .map(|field| draw[field].to_string());
    assert_eq!(fields, ["\"Draw\"", "0.0", "2.0", "\"failed\"", "\"text\""]);
    assert_has(
        draw["output"].as_str().unwrap(),
        "should next ask whether to play again",
    );
}

#[test]
#[ignore = "slow"]
fn a_timeout_earns_no_points_even_after_the_right_output() {
    let home = Home::new();
    let flags = "--gradescope results.json --timeout 1 --threads 8";
    check(&home, flags, "hangs-at-the-end").code(1);
    let test_2 = results(&home)["tests"][1]["output"].to_string();
    assert_has(&test_2, "timed out");
    assert!(!test_2.contains("differs"), "{test_2}");
    assert_eq!(results(&home)["score"], 0.0);
}

#[test]
fn a_command_that_cannot_start_is_status_2_and_still_has_results() {
    let home = Home::new();
    home.fails(
        "check --gradescope results.json -- ./no-such-program",
        2,
        "cannot run ./no-such-program: ",
    );
    assert_eq!(results(&home)["score"], 0.0);

    home.write("proj07.py", "");
    home.fails("check -- proj07.py", 2, "a script needs its interpreter");
}

#[test]
fn a_failed_set_up_replaces_old_results() {
    let home = Home::new();
    home.write("results.json", r#"{"score": 50}"#);
    let flags = "--gradescope ~/results.json --cases missing";
    check(&home, flags, "correct").code(2);
    assert_eq!(results(&home)["score"], 0.0);
    let output = results(&home)["tests"][0]["output"].to_string();
    assert_has(&output, "cannot read the folder missing");
}

#[test]
fn an_export_can_leave_out_the_echo_and_be_tried_again() {
    let home = Home::new();
    home.write(&format!("{}.in", "x".repeat(252)), "black\n");
    home.output("check --export ~/out --cases .", 2);
    assert_eq!(fs::read_dir(home.path("out")).unwrap().count(), 0);

    home.output("check --export ~/out --no-echo", 0);
    let piped = connect4()
        .arg("--no-echo")
        .pipe_stdin(fixture("cse231/test1.in"))
        .unwrap()
        .assert();
    piped.stdout(home.read("out/01-test-1-01.out"));
    assert!(!home.path("~").exists());
}

#[test]
fn a_graders_script_demands_only_what_the_handout_settles() {
    let home = Home::new();
    home.write("spaces.in", "black \n 4\t\n\n \n");
    home.write("open.in", script("white -1 1 1 1 1 1 1 1 2 PASS no"));
    home.write("._open.in", b"\0\x05\x16\x07");
    home.write("open.out", "something else\n");
    let run = check(&home, "--cases .", "correct").success();
    assert_has(&stdout(&run), "goes its own way after the answer -1.");
    assert_has(&stdout(&run), "pass  spaces.in (1 case)");
    assert_has(&stdout(&run), "16 of 16");
    assert_has(&stderr(&run), "open.out is not what the port prints");

    let report = stdout(&check(&home, "--cases .", "full-column-loses-turn").code(1));
    assert_eq!(failed_groups(&report), ["Full column", "open.in"]);
}

#[test]
fn exported_cases_replay_through_the_port_and_are_never_overwritten() {
    let home = Home::new();
    let said = home.output("check --export out", 0);
    assert_eq!(said, "Wrote 133 cases to out.\n");
    let files = fs::read_dir(home.path("out")).unwrap();
    let mut inputs: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    inputs.retain(|path| path.extension().unwrap() == "in");
    assert_eq!(inputs.len(), 133);
    for input in inputs {
        let run = connect4().pipe_stdin(&input).unwrap().assert();
        run.stdout(fs::read(input.with_extension("out")).unwrap());
    }
    assert_eq!(
        home.read("out/02-test-2-01.out"),
        fs::read_to_string(fixture("cse231/test2.out")).unwrap()
    );

    fs::remove_file(home.path("out/01-test-1-01.in")).unwrap();
    home.write("out/01-test-1-01.out", "mine");
    home.fails("check --export out", 2, "nothing was exported");
    assert_eq!(home.read("out/01-test-1-01.out"), "mine");
    assert!(!home.path("out/01-test-1-01.in").exists());
}

#[test]
#[ignore = "slow"]
fn a_graders_scripts_run_in_any_encoding() {
    let home = Home::new();
    assert_has(
        &stderr(&check(&home, "--cases .", "correct").code(2)),
        "no *.in files",
    );
    for (encoding, bytes) in common::encodings(&script("white 1 1 1 1 1 1 1 2")) {
        home.write(&format!("{encoding}.in"), bytes);
    }
    assert_has(&passing_report(&home, "--cases .", "correct"), "20 of 20");
    let report = stdout(&check(&home, "--cases .", "full-column-loses-turn").code(1));
    assert_eq!(failed_groups(&report).len(), 1 + 6);

    home.write("long.in", "\n".repeat(1001));
    assert_has(
        &stderr(&check(&home, "--cases .", "correct").code(2)),
        "limit of 1000 lines",
    );
}
