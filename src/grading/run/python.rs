//! The interpreter that runs the harness.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use super::process::{Exit, Process};
use super::process_group::Folder;
use super::program::Program;
use super::scratch::{Template, Workspace};
use super::submission::Submission;
use super::trial::readable;
use crate::grading::class::upload::Limit;

/// The first that works is taken. Anaconda has no `py`.
const USUAL_COMMANDS: &[&str] = if cfg!(windows) {
    &["py", "python"]
} else {
    &["python3"]
};
const OLDEST: (u32, u32) = (3, 9);

/// Starting Python is no part of a student's time, and can be slow on a cold machine.
pub const START_TIME: Duration = Duration::from_secs(60);
const SCRIPT_TIME: Duration = Duration::from_secs(3600);
const MESSAGE_BYTES: usize = 1024;

/// The harness is a package beside each copy of a student's folder.
pub const HARNESS: [(&str, &str); 8] = [
    (
        "connect4_harness/edits.py",
        include_str!("../locate/edits.py"),
    ),
    ("connect4_harness/main.py", include_str!("harness/main.py")),
    (
        "connect4_harness/replacements.py",
        include_str!("../locate/replacements.py"),
    ),
    (
        "connect4_harness/stand_ins.py",
        include_str!("harness/stand_ins.py"),
    ),
    (
        "connect4_harness/student.py",
        include_str!("harness/student.py"),
    ),
    (
        "connect4_harness/tracing.py",
        include_str!("harness/tracing.py"),
    ),
    ("connect4_harness/wire.py", include_str!("harness/wire.py")),
    (
        "connect4_harness/worker.py",
        include_str!("harness/worker.py"),
    ),
];
const START: &str = "import os, sys; modules = set(sys.modules); sys.path[0] = os.path.abspath('..'); \
    from connect4_harness.main import main; main(modules)";

/// An interpreter that is known to work.
pub struct Python {
    program: Program,
    /// As in `3.11.7`.
    pub version: String,
}

impl Python {
    /// `command` is a program, or a program and its arguments with spaces between.
    pub fn find(command: Option<&OsStr>, timeout: Duration) -> anyhow::Result<Python> {
        let usual = Vec::from_iter(USUAL_COMMANDS.iter().map(OsStr::new));
        let commands = if command.is_some() {
            command.as_slice()
        } else {
            &usual
        };
        Python::try_command(commands[0], timeout).or_else(|error| {
            let mut others = commands[1..].iter();
            others
                .find_map(|it| Python::try_command(it, timeout).ok())
                .ok_or(error)
        })
    }

    fn try_command(command: &OsStr, timeout: Duration) -> anyhow::Result<Python> {
        let shown = command.to_string_lossy();
        let mut words = Vec::from_iter(shown.split_whitespace().map(OsString::from));
        if Path::new(command).is_file() || words.is_empty() {
            words = vec![command.to_owned()];
        }
        let program = Program {
            name: words.remove(0),
            arguments: words,
            timeout,
        };
        let (major, minor) = OLDEST;
        let version = version(&program).with_context(|| {
            format!("grading needs Python {major}.{minor} or later, and '{shown}' is not that (--python names another)")
        })?;
        Ok(Python { program, version })
    }

    /// What a student on this system types to run Python.
    pub fn usual_command(&self) -> &'static str {
        let in_use = USUAL_COMMANDS.iter().find(|&&it| self.program.name == it);
        in_use.unwrap_or(&USUAL_COMMANDS[0])
    }

    pub fn timeout(&self) -> Duration {
        self.program.timeout
    }

    /// Unpacks a zip into a new folder of the workspace, and returns that.
    pub fn unzip(
        &self,
        zip: &Path,
        workspace: &Workspace,
        limit: Limit,
    ) -> anyhow::Result<PathBuf> {
        let folder = workspace.new_folder()?;
        let arguments = [
            path::absolute(zip)?.into(),
            folder.clone().into(),
            limit.entries.to_string().into(),
            limit.mib.to_string().into(),
        ];
        self.run_script(include_str!("unzip.py"), &arguments)?;
        Ok(folder)
    }

    /// The bytes of a zip with these entries and their texts.
    pub fn zip(&self, entries: &BTreeMap<String, String>) -> anyhow::Result<Vec<u8>> {
        let workspace = Workspace::new()?;
        let folder = workspace.new_folder()?;
        let [texts, zip] = ["texts.json", "made.zip"].map(|it| folder.join(it));
        fs::write(&texts, serde_json::to_vec(entries)?)?;
        self.run_script(include_str!("zip.py"), &[texts.into(), zip.clone().into()])?;
        Ok(fs::read(zip)?)
    }

    /// The script prints nothing, or else why it failed.
    fn run_script(&self, source: &str, arguments: &[OsString]) -> anyhow::Result<()> {
        let nothing = Template::empty(Path::new(""));
        let mut command = self.program.command();
        command.env("CONNECT4_SCRIPT", source);
        command.args(["-c", "import os; exec(os.environ['CONNECT4_SCRIPT'])"]);
        command.args(arguments);
        let mut process = Process::start(command, Folder::CopyOf(&nothing))?;
        let (exit, stdout) = process.finish(SCRIPT_TIME, MESSAGE_BYTES)?;
        let has_ended = matches!(exit, Exit::Status(status) if status.success());
        let cause = String::from_iter(readable(&stdout).trim().chars().take(200));
        ensure!(cause.is_empty(), "{cause}");
        ensure!(has_ended, "Python did not finish with the zip");
        Ok(())
    }

    pub fn start(&self, submission: &Submission) -> io::Result<Process> {
        let mut command = self.program.command();
        command.args(["-B", "-c", START]).arg(&submission.name);
        Process::start(command, Folder::CopyOf(&submission.folder))
    }
}

fn version(program: &Program) -> anyhow::Result<String> {
    let nothing = Template::empty(Path::new(""));
    let mut command = program.command();
    command.args(["-c", "import sys; print('%d.%d.%d' % sys.version_info[:3])"]);
    let mut process = match Process::start(command, Folder::CopyOf(&nothing)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => bail!("there is no such command"),
        process => process?,
    };
    let (_, stdout) = process.finish(START_TIME, MESSAGE_BYTES)?;
    let said = String::from_utf8_lossy(&stdout).trim().to_owned();
    let numbers = Vec::from_iter(said.split('.').map(|it| it.parse::<u32>().ok()));
    match (&numbers[..], process.stderr_tail().lines().next()) {
        (&[Some(major), Some(minor), Some(_)], _) => {
            ensure!((major, minor) >= OLDEST, "it is {major}.{minor}");
        }
        (_, Some(complaint)) => bail!("it says: {complaint}"),
        _ => bail!("it does not give its version"),
    }
    Ok(said)
}
