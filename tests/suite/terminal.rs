//! What a person at a terminal sees, through a pseudo-terminal.

use std::fs::File;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::Receiver;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};

use crate::common::{self, ANN_AND_BOB, BINARY, Home, assert_has, fixture, script, stdout};

const CTRL_D: &str = "\x04";
const ERASE_LINE: &str = "\x1b[2K";
const RED_INK: &str = "\x1b[38;5;160m";

struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    seen: Vec<u8>,
}

impl Terminal {
    fn start(home: &Home, arguments: &str, environment: &[(&str, &str)]) -> Terminal {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&master).unwrap();
        pty::unlockpt(&master).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = rustix::fs::open(name.as_c_str(), flags, Mode::empty()).unwrap();
        let child = Command::new(BINARY)
            .args(arguments.split_whitespace())
            .current_dir(home.path(""))
            .env_clear()
            .env("TERM", "xterm")
            .envs(environment.iter().copied())
            .stdin(slave.try_clone().unwrap())
            .stdout(slave.try_clone().unwrap())
            .stderr(slave)
            .spawn()
            .unwrap();
        let keyboard = File::from(master);
        let output = common::forward(keyboard.try_clone().unwrap());
        Terminal {
            child,
            keyboard,
            output,
            seen: Vec::new(),
        }
    }

    fn play(home: &Home, flags: &str) -> Terminal {
        Terminal::start(home, &format!("play {flags}"), &[])
    }

    /// Waits for a prompt, and then types.
    fn answer(&mut self, prompt: &str, keys: &str) -> &mut Self {
        common::wait_for(&self.output, &mut self.seen, prompt);
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits for the last words. Returns what stays on the screen, which is the same on a slow
    /// machine, where "Thinking..." comes and goes.
    fn finish(&mut self, last_line: &str) -> (String, ExitStatus) {
        self.answer(&format!("{last_line}\r\n"), "");
        let screen = String::from_utf8_lossy(&self.seen)
            .replace("\r\n", "\n")
            .split_inclusive('\n')
            .filter_map(|line| line.rsplit(ERASE_LINE).next())
            .collect();
        (screen, self.child.wait().unwrap())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn the_port_leaves_the_echo_to_the_terminal_and_has_no_color() {
    let read = |name| std::fs::read_to_string(fixture(name)).unwrap();
    let home = Home::new();
    let mut terminal = Terminal::start(&home, "", &[]);
    let prompts = [
        "color: ", "color: ", ":> ", ":> ", "again? ", "color: ", ":> ", ":> ",
    ];
    for (prompt, answer) in prompts.into_iter().zip(read("cse231/test1.in").lines()) {
        terminal.answer(prompt, &format!("{answer}\n"));
    }
    assert_eq!(terminal.finish("soon!").0, read("cse231/test1.out"));
}

#[test]
fn ctrl_d_says_goodbye_in_both_games() {
    let home = Home::new();
    let (_, status) = Terminal::start(&home, "", &[])
        .answer("color: ", CTRL_D)
        .finish("soon!");
    assert!(status.success());
    let (screen, status) = Terminal::play(&home, ANN_AND_BOB)
        .answer("(1-7) ", CTRL_D)
        .finish("Goodbye!");
    assert_has(&screen, "Final score: Ann 0, Bob 0, draws 0\n");
    assert!(status.success());
}

#[test]
fn ctrl_c_closes_the_history_names_it_and_prints_the_score() {
    let home = Home::new();
    let mut terminal = Terminal::play(&home, "--name Ann --name Bob --moves 445");
    // The key reaches only a terminal's own session, which takes unsafe code to start.
    common::interrupt(&terminal.answer("(1-7) ", "").child);
    let (screen, status) = terminal.finish("Final score: Ann 0, Bob 0, draws 0");
    assert_eq!(status.signal(), Some(2));
    let file = "connect4-games/game-0001.txt";
    assert_has(&screen, file);
    assert!(
        home.read(file)
            .ends_with("\nMoves: 4 4 5\nResult: unfinished\n")
    );
}

fn screen_after_two_moves(environment: &[(&str, &str)]) -> String {
    let home = Home::new();
    Terminal::start(&home, "play --name Ann --name Bob --moves 4", environment)
        .answer("(1-7) ", "5\n")
        .answer("(1-7) ", "q\n")
        .finish("Goodbye!")
        .0
}

#[test]
fn in_color_a_disc_has_its_ink_and_its_shape_on_the_board_and_in_the_prompt() {
    let screen = screen_after_two_moves(&[]);
    for start in ["Bob \x1b", "\x1b[38;5;94m"] {
        let has_red_disc = |line: &str| line.contains(RED_INK) && line.contains("(▲)");
        assert!(
            screen
                .lines()
                .any(|line| line.starts_with(start) && has_red_disc(line))
        );
    }
}

#[test]
fn under_no_color_the_shapes_differ() {
    let screen = screen_after_two_moves(&[("NO_COLOR", "1")]);
    assert_has(&screen, "Bob (▲), which column?");
    assert_has(&screen, " ● (▲)");
    assert!(!screen.contains("\x1b[38"));
}

#[test]
fn piped_output_has_no_color_whatever_the_environment_says() {
    let forced = [("CLICOLOR_FORCE", "1"), ("TERM", "dumb")];
    assert_has(&screen_after_two_moves(&forced), RED_INK);
    let home = Home::new();
    let mut command = home.command("play --name Ann --name Bob --moves 45");
    let output = stdout(&command.envs(forced).assert().success());
    assert!(output.contains("OOObrOO") && !output.contains('\x1b'));
}

/// A terminal that does not tell its size is taken to be 80 by 24.
#[test]
fn a_review_fits_the_screen_with_its_lines_broken_between_words() {
    let names = "--name Bartholomew --name Maximiliana";
    let flags = format!("{names} --moves 14413333575355445527741177673146");
    let (screen, _) = Terminal::start(&Home::new(), &format!("play {flags}"), &[("NO_COLOR", "1")])
        .answer("(1-7) ", "6\n")
        .answer("save) ", "review\n")
        .answer("save) ", "n\n")
        .finish("Goodbye!");
    assert!(
        screen.lines().all(|line| line.chars().count() <= 80),
        "{screen}"
    );
    let review = &screen[screen.find("Review of").unwrap()..screen.rfind("Play again").unwrap()];
    assert!(review.lines().count() < 24);
    insta::assert_snapshot!(review);
}

#[test]
fn the_history_file_is_named_once() {
    let (screen, _) = Terminal::play(&Home::new(), "--name Ann --name Bob --size 1x1")
        .answer("(1-1) ", "1\n")
        .answer("save) ", "u\n")
        .answer("(1-1) ", "1\n")
        .answer("save) ", "n\n")
        .finish("Goodbye!");
    assert_eq!(screen.matches("game-0001.txt").count(), 1);
}

#[test]
fn a_save_has_a_default_name_and_is_listed_when_continuing() {
    let home = Home::new();
    home.write("save-1.json", "{}");
    Terminal::play(&home, "--name Ann --name Bob --moves 4")
        .answer("(1-7) ", "s\n")
        .answer("[save-2.json] ", "cancel\n")
        .answer("(1-7) ", "s\n")
        .answer("[save-2.json] ", "\n")
        .finish("Goodbye!");
    let (screen, _) = Terminal::play(&home, "")
        .answer("[new] ", "c\n")
        .answer("cancels) ", "1\n")
        .answer("(1-7) ", "s\n")
        .answer("[save-2.json] ", "\n")
        .finish("Goodbye!");
    assert_has(
        &screen,
        "name:\n   1. save-2.json  (Ann and Bob, 1 move)\n   2. connect4-games/game-0001.txt",
    );
    assert!(!home.play("", script("c")).contains("save-2"));
}

#[test]
fn the_lesson_of_an_opening_fits_the_screen_under_its_verdicts() {
    let (screen, _) = Terminal::start(&Home::new(), "analyze 44556", &[("NO_COLOR", "1")])
        .finish("each mistake.");
    assert!(screen.trim().lines().count() < 24, "{screen}");
}

#[test]
fn a_search_that_will_not_end_shows_its_progress_and_says_once_why() {
    let home = Home::new();
    home.write("opening", "# hard\n-");
    let terminal = Terminal::start(&home, "solve opening --size 7x8 --threads 1", &[]);
    let mut seen = String::new();
    while !seen.contains("Thinking about line 2: 3 s and ") {
        seen += &String::from_utf8_lossy(&terminal.output.recv().unwrap());
        assert!(seen.len() < 1 << 16, "{seen}");
    }
    assert_eq!(seen.matches("larger than 6x7 are out of reach").count(), 1);
    let is_unoptimised = cfg!(debug_assertions);
    assert_eq!(
        seen.matches("--release").count(),
        usize::from(is_unoptimised)
    );
}
