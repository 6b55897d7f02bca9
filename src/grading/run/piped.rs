//! Playing games with any command, by piping their answers in.

use std::env;
use std::io::{self, ErrorKind::Interrupted};
use std::num::NonZeroUsize;
use std::path::{Component, Path};

use indicatif::ProgressBar;

use super::outcome::{Failure, FailureKind, Outcome, SourceLine, readable};
use super::process::{KEPT_BYTES, Process};
use super::program::Program;
use super::runner::{self, Runner};
use super::scratch::{Entry, FOLDER, Limit, Scratch, Template, is_ordinary, limit};
use crate::grading::cases::accepted::Spacing;
use crate::grading::cases::game::GameCase;
use crate::system::{folders, progress, threads};

/// How much more than the expected output a program may print.
const EXTRA_KIB: usize = 256;
const STDERR_LINES: usize = 8;

/// How much of the current folder is copied for each game, and once for those that then fail.
const SMALL: Limit = limit(100, 4);
const FULL: Limit = limit(20_000, 256);

/// How interpreters say that they have no script to run, in lower case.
const NOT_FOUND: &str =
    "no such file|cannot open|cannot find|could not find|no module named|unable to access";

struct Piped<'a> {
    program: &'a Program,
    cases: &'a [GameCase],
    threads: NonZeroUsize,
    folder: Template,
    full_copy: Option<Scratch>,
    progress: ProgressBar,
}

/// Fails only if the program cannot be started or watched.
pub fn play_all(
    program: &Program,
    cases: &[GameCase],
    spacing: Spacing,
    threads: NonZeroUsize,
) -> io::Result<Vec<Outcome>> {
    let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let mut folder = Template::default();
    for path in program.words[1..].iter().map(Path::new) {
        if path.is_file() && path.components().all(is_inside) {
            let name = path.strip_prefix(".").unwrap_or(path);
            folder.add(name, Entry::CopyOf(path.into()));
        }
    }
    folder.add_all(&env::current_dir()?, SMALL, is_ordinary);
    let mut piped = Piped {
        program,
        cases,
        threads,
        folder,
        full_copy: None,
        progress: progress::bar(cases.len(), "cases"),
    };
    let families: Vec<_> = cases.iter().map(|case| case.group).collect();
    let is_right = |index: usize, outcome: &Outcome| outcome.is_right(&cases[index], spacing);
    runner::run_all(&mut piped, &families, is_right)
}

impl Runner for Piped<'_> {
    fn together(&mut self, cases: &[usize]) -> io::Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        let play = |&case: &usize| play(self.program, &self.cases[case], &self.folder.copy()?);
        let keep = |outcome: io::Result<Outcome>| {
            self.progress.set_position(cases[outcomes.len()] as u64);
            // What is missing may be in the full copy.
            let outcome = outcome.unwrap_or_else(|_| Outcome::failed(FailureKind::Died));
            let goes_on = (!outcome.was_stopped()).then_some(());
            outcomes.push(outcome);
            goes_on.ok_or(Interrupted.into())
        };
        match threads::map_in_order(self.threads, cases.iter(), || play, keep) {
            Err(error) if outcomes.is_empty() => Err(error),
            _ => Ok(outcomes),
        }
    }

    fn by_itself(&mut self, case: usize) -> io::Result<Outcome> {
        let clean = self.full_copy.take().filter(Scratch::is_untouched);
        let copy = self.full_copy.insert(clean.map_or_else(full_copy, Ok)?);
        play(self.program, &self.cases[case], copy)
    }
}

fn full_copy() -> io::Result<Scratch> {
    let (mut folder, source) = (Template::default(), env::current_dir()?);
    folder.add_all(&source, FULL, |_| true);
    // What lies beside the folder is not the user's work, and is only linked to.
    for path in folders::entries(Path::new("..")).unwrap_or_default() {
        let target = path.canonicalize().ok().filter(|target| *target != source);
        folder.add(path, Entry::LinkTo(target.unwrap_or(FOLDER.into())));
    }
    folder.copy()
}

fn play(program: &Program, case: &GameCase, copy: &Scratch) -> io::Result<Outcome> {
    // A script may go to the folder that it lies in, so the copy's is run if there is one.
    let (mut words, timeout) = (program.words.clone(), program.timeout);
    let copied = copy.folder().join(&words[0]);
    if Path::new(&words[0]).components().count() > 1 && copied.is_file() {
        words[0] = copied.into();
    }
    let mut process = Process::start(Program { words, timeout }.command(), copy.folder())?;
    process.send(case.script());
    let limit = case.responses.concat().len() + case.script().len() + EXTRA_KIB * 1024;
    let (exit, mut stdout) = process.finish(timeout, limit)?;
    let (stderr, mut outcome) = (process.stderr(), Outcome::default());
    match exit {
        Ok(status) if status.success() => {}
        Ok(status) => {
            if let Some(script) = missing_script(program, &stderr).filter(|_| stdout.is_empty()) {
                return Err(io::Error::other(format!("{script} does not exist")));
            }
            let last_lines = &stderr[stderr.len().saturating_sub(STDERR_LINES)..];
            let message = format!("{status}\n{}", last_lines.join("\n"));
            match (status.code(), python_error(&stderr)) {
                (None, _) => outcome.failure = Some(Failure::new(FailureKind::Crash, message)),
                (_, None) => outcome.bad_status = Some(message),
                (_, failure) => outcome.failure = failure,
            }
        }
        Err(mut failure) => {
            if failure.kind == FailureKind::Flooded {
                failure.message = format!("{EXTRA_KIB} KiB too much");
            }
            stdout.truncate(KEPT_BYTES);
            outcome.failure = Some(failure);
        }
    }
    outcome.output = readable(&stdout);
    Ok(outcome)
}

/// An argument that is no file, if stderr is a complaint about that.
fn missing_script(program: &Program, stderr: &[String]) -> Option<String> {
    let has = |line: &str, words| line.to_lowercase().contains(words);
    let is_complaint = |line: &&String| NOT_FOUND.split('|').any(|words| has(line, words));
    let line = stderr.iter().find(is_complaint)?;
    let is_in_name = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    let named: Vec<_> = line.split(|c| !is_in_name(c)).collect();
    let is_missing = |path: &&Path| {
        let name = folders::file_name(path);
        let last_word = name.rsplit(|c| !is_in_name(c)).next().unwrap_or_default();
        !path.exists() && !last_word.is_empty() && named.contains(&last_word)
    };
    let script = program.words[1..].iter().map(Path::new).find(is_missing)?;
    Some(script.display().to_string())
}

/// The exception that ended a Python program, with the last line that its traceback quotes.
fn python_error(lines: &[String]) -> Option<Failure> {
    let is_start = |line: &String| line.starts_with("  File \"") || line.starts_with("Traceback (");
    let (frame, rest) = lines[lines.iter().rposition(is_start)?..].split_first()?;
    let message = rest.iter().find(|line| !line.starts_with(' '))?;
    let kind = match message.split(':').next()? {
        "EOFError" => FailureKind::AskedForInput,
        "SyntaxError" | "IndentationError" | "TabError" => FailureKind::Syntax,
        "MemoryError" => FailureKind::Died,
        _ => FailureKind::Crash,
    };
    let mut failure = Failure::new(kind, message);
    failure.place = quoted_line(frame, &rest[0]);
    Some(failure)
}

fn quoted_line(frame: &str, next: &str) -> Option<SourceLine> {
    let (file, rest) = frame.strip_prefix("  File \"")?.split_once("\", line ")?;
    let number = rest.split([',', ' ']).next()?.parse().ok()?;
    let [file, text] = [file, next.strip_prefix("    ").unwrap_or("")].map(String::from);
    Some(SourceLine { file, number, text })
}
