//! A student's program, as a command that runs alike for every grader.

use std::ffi::OsString;
use std::io;
use std::path::{self, Component, Path};
use std::process::Command;
use std::time::Duration;

use crate::grading::cases::game::Case;
use crate::grading::report::shell::{Shell, Variable};
use crate::grading::run::process::{Ending, Process, Run};
use crate::grading::run::process_group::Place;
use crate::grading::run::scratch::Template;

/// How much more than the expected output a program may print.
pub const EXTRA_OUTPUT_KIB: usize = 256;

/// Every case copies these. A program that misses one gets the real folder instead.
const NEIGHBOUR_LIMIT: usize = 100;

const PINNED: [Variable; 4] = [
    ("PYTHONUTF8", Some("1")),
    ("PYTHONUNBUFFERED", Some("1")),
    ("PYTHONHASHSEED", Some("0")),
    ("NO_COLOR", Some("1")),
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
        command.args(&self.arguments);
        for name in UNSET {
            command.env_remove(name);
        }
        for (name, value) in PINNED {
            command.env(name, value.unwrap_or_default());
        }
        command
    }

    /// Fails only if the program cannot be started or watched.
    pub fn run(&self, case: &Case, place: Place) -> io::Result<Run> {
        let run = Process::start(self.command(), place, output_limit(case))?
            .finish(case.script(), self.timeout)?;
        match self.missing_script(&run) {
            Some(script) => Err(io::Error::other(format!("{script} does not exist"))),
            None => Ok(run),
        }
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

    /// An argument that is no file, if the program printed nothing but a complaint about that.
    fn missing_script(&self, run: &Run) -> Option<String> {
        if !run.stdout.is_empty() || !matches!(run.ending, Ending::Crash(_)) {
            return None;
        }
        let is_complaint =
            |line: &&str| NOT_FOUND.iter().any(|it| line.to_lowercase().contains(it));
        // Python doubles each backslash in the path.
        let line = run
            .stderr_tail
            .lines()
            .find(is_complaint)?
            .replace(r"\\", r"\");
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

    /// How whoever is at this terminal can run the program as it was run here.
    pub fn recipe(&self) -> Recipe {
        let is_set = |name: &&str| std::env::var_os(name).is_some();
        let words = [&self.name].into_iter().chain(&self.arguments);
        Recipe {
            unset: UNSET.into_iter().filter(is_set).collect(),
            words: words.map(|word| word.to_string_lossy().into()).collect(),
        }
    }
}

pub fn output_limit(case: &Case) -> usize {
    let expected = case.responses.iter().chain(&case.answers).map(String::len);
    expected.sum::<usize>() + EXTRA_OUTPUT_KIB * 1024
}

/// A command as a report shows it.
pub struct Recipe {
    pub unset: Vec<&'static str>,
    pub words: Vec<String>,
}

impl Recipe {
    pub fn feeding(&self, input: &[String]) -> String {
        let unset = self.unset.iter().map(|&name| (name, None));
        Shell::of_user().pipeline(input, &Vec::from_iter(unset.chain(PINNED)), &self.words)
    }
}
