//! A student's program, as a command that runs alike for every grader.

use std::ffi::OsString;
use std::io;
use std::num::NonZeroUsize;
use std::path::{self, Component, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use indicatif::ProgressBar;

use super::outcome::{Failure, FailureKind, Outcome, SourceLine, readable};
use super::process::{Exit, KEPT_BYTES, Process};
use super::process_group::Folder;
use super::runner::{self, Runner};
use super::scratch::{Template, Workspace};
use crate::grading::cases::accepted::Spacing;
use crate::grading::cases::game::GameCase;
use crate::system::{progress, threads};

/// How much more than the expected output a program may print.
const EXTRA_OUTPUT_KIB: usize = 256;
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
    pub fn play_all(
        &self,
        cases: &[GameCase],
        spacing: Spacing,
        threads: NonZeroUsize,
    ) -> io::Result<Vec<Outcome>> {
        let mut games = Plays {
            program: self,
            cases,
            threads,
            surroundings: self.surroundings(),
            workspace: Workspace::new()?,
            full_copy: None,
            progress: progress::bar(cases.len(), "cases"),
        };
        let families: Vec<_> = cases.iter().map(|case| case.group).collect();
        runner::run_all(&mut games, &families, |index, outcome| {
            outcome.is_right(&cases[index], spacing)
        })
    }

    fn play(&self, case: &GameCase, folder: Folder) -> io::Result<Outcome> {
        let mut process = Process::start(self.command(), folder)?;
        process.send(case.script());
        let expected: usize = case
            .responses
            .iter()
            .chain(&case.answers)
            .map(String::len)
            .sum();
        let (exit, mut stdout) =
            process.finish(self.timeout, expected + EXTRA_OUTPUT_KIB * 1024)?;
        let (stderr, mut outcome) = (process.stderr_tail(), Outcome::default());
        match exit {
            Exit::Stopped(mut failure) => {
                if failure.kind == FailureKind::Flooded {
                    failure.message = format!("{EXTRA_OUTPUT_KIB} KiB too much");
                }
                stdout.truncate(KEPT_BYTES);
                outcome.failure = Some(failure);
            }
            Exit::Status(status) if status.success() => {}
            Exit::Status(status) => {
                if let Some(script) = self.missing_script(&stderr).filter(|_| stdout.is_empty()) {
                    return Err(io::Error::other(format!("{script} does not exist")));
                }
                let message = format!("{status}\n{}", last_lines(&stderr));
                match (status.code(), python_error(&stderr)) {
                    (None, _) => outcome.failure = Some(Failure::new(FailureKind::Crash, message)),
                    (_, None) => outcome.bad_status = Some(message),
                    (_, failure) => outcome.failure = failure,
                }
            }
        }
        outcome.output = readable(&stdout);
        Ok(outcome)
    }

    /// The current folder, with the files that the arguments name.
    fn surroundings(&self) -> Template {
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
        let is_complaint = |line: &&str| {
            NOT_FOUND
                .iter()
                .any(|words| line.to_lowercase().contains(words))
        };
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

/// The games of one program.
struct Plays<'a> {
    program: &'a Program,
    cases: &'a [GameCase],
    threads: NonZeroUsize,
    surroundings: Template,
    workspace: Workspace,
    full_copy: Option<PathBuf>,
    progress: ProgressBar,
}

impl Runner for Plays<'_> {
    /// Side by side, each in a small copy of the current folder.
    fn together(&mut self, cases: &[usize]) -> io::Result<Vec<Outcome>> {
        let (folder, mut outcomes) = (Folder::CopyOf(&self.surroundings, &[]), Vec::new());
        let play = |&case: &usize| self.program.play(&self.cases[case], folder);
        let played = threads::map_in_order(
            self.threads,
            cases.iter(),
            || play,
            |outcome| {
                self.progress.set_position(cases[outcomes.len()] as u64);
                // What is missing may be in the full copy.
                let outcome = outcome.unwrap_or_else(|_| Outcome::failed(FailureKind::Died));
                let is_dear = outcome.is_dear();
                outcomes.push(outcome);
                if is_dear {
                    Err(io::ErrorKind::Interrupted.into())
                } else {
                    Ok(())
                }
            },
        );
        played.or_else(|error| {
            if outcomes.is_empty() {
                Err(error)
            } else {
                Ok(())
            }
        })?;
        Ok(outcomes)
    }

    fn by_itself(&mut self, case: usize) -> io::Result<Outcome> {
        let folder = match &self.full_copy {
            Some(folder) => folder,
            None => self.full_copy.insert(self.workspace.full_copy()?),
        };
        self.program.play(&self.cases[case], Folder::At(folder))
    }
}

/// The exception that ended a Python program, with the last line that its traceback quotes.
fn python_error(stderr: &str) -> Option<Failure> {
    let lines: Vec<_> = stderr.lines().collect();
    let is_start =
        |line: &&str| line.starts_with("  File \"") || line.starts_with("Traceback (most recent");
    let start = lines.iter().rposition(is_start)?;
    let message = lines[start + 1..]
        .iter()
        .find(|line| !line.starts_with(' '))?;
    let kind = match message.split(':').next()? {
        "EOFError" => FailureKind::AskedForInput,
        "SyntaxError" | "IndentationError" | "TabError" => FailureKind::Syntax,
        "MemoryError" => FailureKind::Died,
        _ => FailureKind::Crash,
    };
    let (place, message) = (
        quoted_line(lines[start], lines[start + 1]),
        message.chars().take(200).collect(),
    );
    Some(Failure {
        kind,
        place,
        message,
    })
}

fn quoted_line(frame: &str, next: &str) -> Option<SourceLine> {
    let (file, rest) = frame.strip_prefix("  File \"")?.split_once("\", line ")?;
    Some(SourceLine {
        file: file.into(),
        number: rest.split([',', ' ']).next()?.parse().ok()?,
        text: next.strip_prefix("    ").unwrap_or_default().into(),
    })
}

fn last_lines(stderr: &str) -> String {
    let lines = stderr.trim_end().lines();
    let lines: Vec<String> = lines.map(|line| line.chars().take(200).collect()).collect();
    lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n")
}
