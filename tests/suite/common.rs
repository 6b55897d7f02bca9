//! Ways to run the binary, shared by the test files.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::Assert;

use crate::dice::Dice;

pub const BINARY: &str = env!("CARGO_BIN_EXE_connect4");
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
pub const DRAWN_GAME: &str = "743231761644667167674247114225123355352553";
pub const LAST_DISC_WIN: &str = "677314565456643161262331447577132255172234";

/// Only a hung program takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

pub fn connect4() -> Command {
    let mut command = Command::new(BINARY);
    command.timeout(PATIENCE);
    command
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("fixtures")
        .join(name)
}

/// One answer a line, from answers separated by spaces.
pub fn script(answers: &str) -> String {
    answers.replace(' ', "\n") + "\n"
}

/// One answer a line, from one digit a move.
pub fn moves(digits: &str) -> String {
    digits.chars().flat_map(|digit| [digit, '\n']).collect()
}

pub fn stdout(assert: &Assert) -> String {
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

pub fn stderr(assert: &Assert) -> String {
    String::from_utf8(assert.get_output().stderr.clone()).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// The same text as editors and shells on each system save it.
pub fn encodings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{crlf}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    vec![
        ("CRLF", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last newline", text.trim_end().into()),
        ("UTF-8 BOM", format!("\u{feff}{text}").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
    ]
}

/// Dice for each of `count` cases of a property, the same on every run.
pub fn seeded(count: u64) -> impl Iterator<Item = Dice> {
    (0..count).map(|case| Dice::new(231, case))
}

/// `count` of the pieces, picked by chance and joined.
pub fn jumble(dice: &mut Dice, pieces: &[&str], count: usize) -> String {
    (0..count).filter_map(|_| dice.pick(pieces)).collect()
}

/// The binary with all three streams piped.
pub fn spawn(args: &[&str]) -> Child {
    let mut command = std::process::Command::new(BINARY);
    command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Reads on a thread of its own, so that waiting for output can time out.
pub fn forward(mut stream: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, output) = mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = stream.read(&mut buffer) {
            let _ = sender.send(buffer[..length].to_vec());
        }
    });
    output
}

/// Adds new output to `seen` until it ends with `text`.
pub fn wait_for(output: &Receiver<Vec<u8>>, seen: &mut Vec<u8>, text: &str) {
    loop {
        let Ok(more) = output.recv_timeout(PATIENCE) else {
            panic!(
                "{text:?} never came after:\n{}",
                String::from_utf8_lossy(seen)
            );
        };
        seen.extend(more);
        if seen.ends_with(text.as_bytes()) {
            return;
        }
    }
}

/// Talks to the binary as a person does: it waits for each prompt before it answers.
pub struct Driver {
    pub child: Child,
    pub seen: Vec<u8>,
    output: Receiver<Vec<u8>>,
}

impl Driver {
    pub fn start(args: &[&str]) -> Driver {
        let mut child = spawn(args);
        let output = forward(child.stdout.take().unwrap());
        Driver {
            child,
            seen: Vec::new(),
            output,
        }
    }

    /// Waits for new output that ends with `text`.
    pub fn expect(&mut self, text: &str) -> &mut Self {
        wait_for(&self.output, &mut self.seen, text);
        self
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(bytes.as_ref())
            .unwrap();
        self
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A scratch folder that serves as both the current folder and the home folder.
pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// Makes a named pipe, `fifo`.
    #[cfg(unix)]
    pub fn fifo(&self) -> PathBuf {
        let path = self.path("fifo");
        Command::new("mkfifo").arg(&path).assert().success();
        path
    }

    /// The binary with these arguments, separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = connect4();
        command
            .current_dir(&self.0)
            .env("HOME", self.0.path())
            .env("USERPROFILE", self.0.path());
        command.args(arguments.split_whitespace());
        command
    }

    /// The stdout of a run with no input that ends with this status.
    #[track_caller]
    pub fn output(&self, arguments: &str, status: i32) -> String {
        stdout(&self.command(arguments).assert().code(status))
    }

    /// Asserts that a run prints only an error, with this cause, and returns the error.
    #[track_caller]
    pub fn fails(&self, arguments: &str, status: i32, cause: &str) -> String {
        let error = stderr(&self.command(arguments).assert().code(status).stdout(""));
        assert_has(&error, cause);
        error
    }

    /// What `connect4 play` prints, when it ends well and warns of nothing.
    #[track_caller]
    pub fn play(&self, flags: &str, input: impl Into<Vec<u8>>) -> String {
        stdout(
            &self
                .command(&format!("play {flags}"))
                .write_stdin(input)
                .assert()
                .success()
                .stderr(""),
        )
    }
}

/// Flags that leave `play` nothing to ask but the moves.
pub const ANN_AND_BOB: &str = "--name Ann --name Bob --size 6x7";

/// The rows of every board in the output of `play`.
pub fn board_rows(output: &str) -> Vec<&str> {
    output
        .lines()
        .filter(|line| !line.is_empty() && line.chars().all(|c| "Obr".contains(c)))
        .collect()
}

/// Sends Ctrl-C's signal.
#[cfg(unix)]
pub fn interrupt(child: &Child) {
    rustix::process::kill_process(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::INT,
    )
    .unwrap();
}
