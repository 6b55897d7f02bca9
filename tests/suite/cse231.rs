//! The CSE 231 dialogue.

use std::fs;
use std::io::Write;

use crate::common::{
    self, DRAWN_GAME, Driver, LAST_DISC_WIN, assert_has, connect4, fixture, moves, script, stderr,
    stdout,
};
use connect4::repl::{self, Echo};

const GOODBYE: &str = "\nThanks for playing! See you again soon!\n";

fn transcript(input: impl Into<Vec<u8>>) -> String {
    stdout(&connect4().write_stdin(input).assert().success().stderr(""))
}

fn golden(name: &str) -> String {
    fs::read_to_string(fixture("cse231").join(name)).unwrap()
}

#[test]
fn golden_transcripts_match_byte_for_byte() {
    for name in [
        "test1",
        "test2",
        "draw",
        "last-disc-win",
        "full-column",
        "bad-input",
    ] {
        assert_eq!(
            transcript(golden(&format!("{name}.in"))),
            golden(&format!("{name}.out")),
            "{name}"
        );
    }
}

#[test]
fn games_that_real_programs_get_wrong_end_rightly() {
    for (game, ending) in [
        (LAST_DISC_WIN, "white wins!\nWould you like to play again? "),
        (
            DRAWN_GAME,
            "The board is full so this game ends in a draw.\nWould you like to play again? ",
        ),
        ("1122337", "white's turn :> "),
        ("112244553", "black wins!\nWould you like to play again? "),
        (
            "1111111",
            "black's turn :> 1\nThis column is full. Please try again.\nblack's turn :> ",
        ),
        ("11111112", "white's turn :> "),
    ] {
        let output = transcript(format!("black\n{}", moves(game)));
        assert!(
            output.ends_with(&format!("---+\n\n{ending}\n{GOODBYE}")),
            "{game}:\n{output}"
        );
    }
}

#[test]
fn end_of_input_at_any_prompt_says_goodbye() {
    for (input, prompt) in [
        ("", "Pick a color: "),
        ("white\n", "white's turn :> "),
        ("white\npass\n", "again? "),
    ] {
        assert!(
            transcript(input).ends_with(&format!("{prompt}\n{GOODBYE}")),
            "{prompt}"
        );
    }
}

#[test]
fn every_encoding_reads_as_the_clean_file() {
    for name in ["test2", "bad-input"] {
        for (encoding, bytes) in common::encodings(&golden(&format!("{name}.in"))) {
            assert_eq!(
                transcript(bytes),
                golden(&format!("{name}.out")),
                "{name} in {encoding}"
            );
        }
    }
}

#[test]
fn spaces_around_an_answer_are_dropped_before_the_echo() {
    assert_eq!(
        transcript(golden("test1.in").replace('\n', " \t\n ").trim_end()),
        golden("test1.out")
    );
}

#[test]
fn invalid_text_is_a_wrong_answer_and_is_echoed_harmlessly() {
    assert_has(
        &transcript(*b"\xff\x1b[2J\n"),
        "Pick a color: \u{fffd}\\u{1b}[2J\nWrong color;",
    );
}

#[test]
fn no_echo_prints_what_piped_python_prints() {
    let input = script("black pass no");
    let run = connect4().arg("--no-echo").write_stdin(input).assert();
    let output = stdout(&run.success());
    assert_has(&output, "Pick a color: You are 'black'");
    assert!(output.ends_with(&format!("yay!!!\nWould you like to play again? {GOODBYE}")));
}

#[test]
fn y_leaves_and_says_why_on_stderr() {
    let run = connect4()
        .write_stdin(script("black pass y"))
        .assert()
        .success();
    assert!(stdout(&run).ends_with(&format!("again? y\n{GOODBYE}")));
    assert_eq!(
        stderr(&run),
        "Only 'yes' plays again; 'y' ends the program.\n"
    );
}

#[test]
fn the_line_limit_is_exactly_64_kib_in_every_encoding() {
    for (length, status) in [(65536, 0), (65537, 1)] {
        for (_, bytes) in common::encodings(&format!("é{}\n", "x".repeat(length - 2))) {
            connect4().write_stdin(bytes).assert().code(status);
        }
    }
}

#[test]
fn an_endless_line_stops_the_program() {
    let mut child = common::spawn(&[]);
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(&[b'x'; 4096]).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&output.stderr), "64 KiB");
}

#[test]
fn a_closed_stdout_ends_it_quietly() {
    let mut child = common::spawn(&[]);
    drop(child.stdout.take());
    while child.stdin.as_mut().unwrap().write_all(b"green\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let output = std::process::Command::new(common::BINARY)
        .stdout(full)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(
        &String::from_utf8_lossy(&output.stderr),
        "cannot write the output: No space left",
    );
}

#[test]
fn each_prompt_shows_before_the_program_waits() {
    let mut driver = Driver::start(&[]);
    // One byte is too few for a byte order mark, and a CR may or may not have an LF behind it.
    driver.expect("Pick a color: ").send("\n");
    driver.expect("try again.\nPick a color: ").send("black\r");
    driver.expect("black's turn :> ").send("\n4\npa");
    driver.expect("white's turn :> ").send("ss\n");
    driver.expect("again? ").send("no\n").expect(GOODBYE);
    assert!(driver.child.wait().unwrap().success());
}

#[test]
fn any_bytes_end_in_a_goodbye_with_no_control_codes() {
    for mut dice in common::seeded(300) {
        let marks = [&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"];
        let mut input = dice.pick(&marks).unwrap().to_vec();
        for _ in 0..dice.below(200) {
            match dice.below(8) {
                0 => input.extend(
                    common::jumble(&mut dice, &["black\n", "yes\n", "pass\r\n"], 1).bytes(),
                ),
                1 => input.extend((0..=dice.below(6)).map(|_| dice.below(256) as u8)),
                _ => input.extend([b'0' + dice.below(9) as u8, b'\n']),
            }
        }
        let mut output = Vec::new();
        repl::run(input.as_slice(), &mut output, std::io::sink(), Echo::On).unwrap();
        let output = String::from_utf8(output).unwrap();
        assert!(output.ends_with(GOODBYE));
        assert!(output.chars().all(|c| c == '\n' || !c.is_control()));
    }
}
