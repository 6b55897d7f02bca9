//! A student's program, as a command that runs alike for every grader.

use std::ffi::OsString;
use std::io;
use std::path::{self, Component, Path};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use super::process::{Exit, Process};
use super::process_group::Folder;
use super::scratch::Template;
use super::trial::{Failure, FailureKind, SourceLine, Trial, readable};
use crate::grading::cases::game::Case;

/// How much more than the expected output a program may print.
pub const EXTRA_OUTPUT_KIB: usize = 256;

/// So much of a stopped program's output shows all that there is to see.
pub const KEPT_BYTES: usize = 32 * 1024;
const STDERR_LINES: usize = 8;

/// How many of the current folder's entries are copied for each game. A game that fails in its copy
/// is played again in a fuller one.
const NEIGHBOUR_LIMIT: usize = 100;

/// A maths library takes memory for each thread, so more cores would bring it over our limit.
const PINNED: [(&str, &str); 7] = [
    ("MKL_NUM_THREADS", "1"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    ("PYTHONUTF8", "1"),
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONHASHSEED", "0"),
    ("NO_COLOR", "1"),
];

/// These would overrule the pinned ones, or change what a program does.
const UNSET: [&str; 10] = [
    "CLICOLOR_FORCE",
    "FORCE_COLOR",
    "PYTHON_COLORS",
    "PYTHONDEVMODE",
    "PYTHONINSPECT",
    "PYTHONINTMAXSTRDIGITS",
    "PYTHONIOENCODING",
    "PYTHONOPTIMIZE",
    "PYTHONSAFEPATH",
    "PYTHONWARNINGS",
];

/// How interpreters say that they have no script to run, in lower case.
const NOT_FOUND: [&str; 6] = [
    "no such file",
    "cannot open",
    "cannot find",
    "could not find",
    "no module named",
    "unable to access",
];

#[derive(Clone)]
pub struct Program {
    pub name: OsString,
    pub arguments: Vec<OsString>,
    pub timeout: Duration,
}

impl Program {
    pub fn command(&self) -> Command {
        // A path must still lead to the program from another working folder.
        let is_path = self.name.to_string_lossy().contains(path::is_separator);
        let name = path::absolute(&self.name).ok().filter(|_| is_path);
        let mut command = Command::new(name.map_or(self.name.clone(), Into::into));
        for word in self.arguments.iter().map(Path::new) {
            let is_outside = word.starts_with("..") && word.exists();
            command.arg(
                path::absolute(word)
                    .ok()
                    .filter(|_| is_outside)
                    .unwrap_or(word.into()),
            );
        }
        for name in UNSET {
            command.env_remove(name);
        }
        for (name, value) in PINNED {
            command.env(name, value);
        }
        command
    }

    /// Fails only if the program cannot be started or watched.
    pub fn play(&self, case: &Case, folder: Folder) -> io::Result<Trial> {
        let mut process = Process::start(self.command(), folder)?;
        process.send(case.script());
        let (exit, mut stdout) = process.finish(self.timeout, output_limit(case))?;
        let stderr = process.stderr_tail();
        let mut trial = Trial::default();
        match exit {
            Exit::Stopped(kind) => {
                stdout.truncate(KEPT_BYTES);
                trial.failure = Some(Failure::new(kind));
            }
            Exit::Status(status) if status.success() => {}
            Exit::Status(status) => {
                if let Some(script) = self.missing_script(&stderr).filter(|_| stdout.is_empty()) {
                    return Err(io::Error::other(format!("{script} does not exist")));
                }
                let message = format!("{status}\n{}", last_lines(&stderr));
                trial.failure = python_error(&stderr);
                if status.code().is_none() {
                    trial.failure = Some(Failure {
                        message,
                        ..Failure::new(FailureKind::Crash)
                    });
                } else if trial.failure.is_none() {
                    trial.bad_status = Some(message);
                }
            }
        }
        trial.output = readable(&stdout);
        Ok(trial)
    }

    /// The current folder, with the files that the arguments name.
    pub fn surroundings(&self) -> Template {
        let is_inside = |part: Component| matches!(part, Component::Normal(_) | Component::CurDir);
        let mut folder = Template::empty(Path::new(""));
        for path in self.arguments.iter().map(Path::new) {
            if path.is_file() && path.components().all(is_inside) {
                folder.add(path, path);
            }
        }
        folder.add_neighbours(NEIGHBOUR_LIMIT);
        folder
    }

    /// An argument that is no file, if stderr is a complaint about that.
    fn missing_script(&self, stderr: &str) -> Option<String> {
        let is_complaint =
            |line: &&str| NOT_FOUND.iter().any(|it| line.to_lowercase().contains(it));
        // Python doubles each backslash in the path.
        let line = stderr.lines().find(is_complaint)?.replace(r"\\", r"\");
        let is_in_name = |c: char| c.is_alphanumeric() || "_-.".contains(c);
        let is_named = |word: &str| {
            line.match_indices(word).any(|(at, _)| {
                !line[..at].ends_with(is_in_name)
                    && !line[at + word.len()..].starts_with(is_in_name)
            })
        };
        let mut words = self
            .arguments
            .iter()
            .map(|word| word.to_string_lossy().into_owned());
        words.find(|word| {
            let name = word.trim_start_matches("./");
            name.contains(char::is_alphanumeric) && !Path::new(word).exists() && is_named(name)
        })
    }
}

fn output_limit(case: &Case) -> usize {
    let expected = case.responses.iter().chain(&case.answers).map(String::len);
    expected.sum::<usize>() + EXTRA_OUTPUT_KIB * 1024
}

/// The exception that ended a Python program, with the last line that its traceback quotes.
fn python_error(stderr: &str) -> Option<Failure> {
    let lines = Vec::from_iter(stderr.lines());
    let is_frame = |line: &&str| line.starts_with("  File \"");
    let start = lines
        .iter()
        .rposition(|it| is_frame(it) || it.starts_with("Traceback (most recent"))?;
    let message = lines[start + 1..]
        .iter()
        .find(|line| !line.starts_with(' '))?;
    let kind = match message.split(':').next()? {
        "EOFError" => FailureKind::AskedForInput,
        "SyntaxError" | "IndentationError" | "TabError" => FailureKind::Syntax,
        "MemoryError" => FailureKind::OutOfMemory,
        _ => FailureKind::Crash,
    };
    let place = frame(lines[start]).map(|(file, number)| {
        let text = lines[start + 1]
            .strip_prefix("    ")
            .unwrap_or_default()
            .to_owned();
        Arc::new(SourceLine {
            file: file.to_owned(),
            number,
            text,
        })
    });
    Some(Failure {
        kind,
        place,
        message: message.chars().take(200).collect(),
    })
}

/// The file and the line number in a line of a Python traceback.
fn frame(line: &str) -> Option<(&str, usize)> {
    let (file, rest) = line.strip_prefix("  File \"")?.split_once("\", line ")?;
    Some((file, rest.split([',', ' ']).next()?.parse().ok()?))
}

fn last_lines(stderr: &str) -> String {
    let lines = stderr.trim_end().lines();
    let lines = Vec::from_iter(lines.map(|line| String::from_iter(line.chars().take(200))));
    lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n")
}
