//! Running a Python submission through `harness.py`.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use super::program::{Program, output_limit};
pub use super::reply::{Check, Reply, Returned, Stop};
pub use super::session::Session;
use crate::grading::cases::game::Case;
use crate::grading::run::process::{Process, Run};
use crate::grading::run::process_group::Place;
use crate::grading::run::scratch::Template;

pub const USUAL_COMMAND: &str = if cfg!(windows) { "py" } else { "python3" };
const OLDEST: (u32, u32) = (3, 9);
pub const FILE_NAME: &str = "proj07.py";
const FILE_LIMIT_KIB: u64 = 1024;
const NEIGHBOUR_LIMIT: usize = 1000;

/// Starting Python is no part of a student's time, and can be slow on a cold machine.
pub const START_TIME: Duration = Duration::from_secs(30);

const HARNESS: &str = include_str!("harness.py");
/// The harness comes through the environment, which needs no quoting and no file. The student's
/// folder leaves the path until the harness has its imports.
const START: &str = "import sys; del sys.path[0]; import os; exec(os.environ.pop('HARNESS'), {})";

/// An interpreter that is known to work.
pub struct Python(Program);

impl Python {
    /// `command` is a program, or a program and its arguments with spaces between.
    pub fn find(command: &OsStr, timeout: Duration) -> anyhow::Result<Python> {
        let shown = command.to_string_lossy();
        let mut words = Vec::from_iter(shown.split_whitespace().map(OsString::from));
        if Path::new(command).is_file() || words.is_empty() {
            words = vec![command.to_owned()];
        }
        let python = Python(Program {
            name: words.remove(0),
            arguments: words,
            timeout,
        });
        let (major, minor) = OLDEST;
        python.check_version().with_context(|| {
            format!("grading needs Python {major}.{minor} or later, and '{shown}' is not that (--python names another)")
        })?;
        Ok(python)
    }

    fn check_version(&self) -> anyhow::Result<()> {
        let ask = ["-c", "import sys; print('%d.%d' % sys.version_info[:2])"];
        let nothing = Template::empty(Path::new(""));
        let mut command = self.0.command();
        command.args(ask);
        let process = match Process::start(command, Place::CopyOf(&nothing), 1024) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                bail!("there is no such command")
            }
            process => process?,
        };
        let run = process.finish(String::new(), START_TIME)?;
        let said = String::from_utf8_lossy(&run.stdout);
        let (major, minor) = said.trim().split_once('.').unwrap_or_default();
        match (major.parse(), minor.parse(), run.stderr_tail.lines().next()) {
            (Ok(major), Ok(minor), _) => ensure!((major, minor) >= OLDEST, "it is {major}.{minor}"),
            (_, _, Some(complaint)) => bail!("it says: {complaint}"),
            _ => bail!("it does not give its version"),
        }
        Ok(())
    }

    pub fn timeout(&self) -> Duration {
        self.0.timeout
    }

    /// Plays a case in an interpreter of its own.
    pub fn run(&self, submission: &Submission, case: &Case) -> io::Result<Run> {
        let process = self.start("run", submission, output_limit(case))?;
        process.finish(case.script(), self.timeout())
    }

    pub fn start(
        &self,
        mode: &str,
        submission: &Submission,
        output_limit: usize,
    ) -> io::Result<Process> {
        let mut command = self.0.command();
        command
            .env("HARNESS", HARNESS)
            .args(["-c", START, mode])
            .arg(&submission.name);
        Process::start(command, Place::CopyOf(&submission.folder), output_limit)
    }
}

/// A student's file. It only ever runs in a copy of its folder.
pub struct Submission {
    pub name: PathBuf,
    folder: Template,
}

/// Whose are the other files in a submission's folder.
#[derive(Clone, Copy)]
pub enum Neighbours {
    Own,
    OtherStudents,
}

impl Submission {
    pub fn open(path: &Path, neighbours: Neighbours) -> anyhow::Result<Submission> {
        let file = path.metadata()?;
        ensure!(file.is_file(), "it is not an ordinary file");
        ensure!(
            file.len() <= FILE_LIMIT_KIB * 1024,
            "it is larger than the limit of {FILE_LIMIT_KIB} KiB"
        );
        let file = Path::new(path.file_name().unwrap_or_default());
        let mut folder = Template::empty(path.parent().unwrap_or(Path::new("")));
        let name = match neighbours {
            Neighbours::Own => file.to_owned(),
            // Under a student's name, such as `copy.py`, it could hide a module that it imports.
            Neighbours::OtherStudents => FILE_NAME.into(),
        };
        folder.add(file, &name);
        if let Neighbours::Own = neighbours {
            folder.add_neighbours(NEIGHBOUR_LIMIT);
        }
        Ok(Submission { name, folder })
    }
}
