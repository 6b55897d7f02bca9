//! The interpreter that runs the harness.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use anyhow::{Context, bail, ensure};

use super::process::Process;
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

/// What Python, and the tools that choose one, may need to start. A confined one gets no others.
const VARIABLES: &str = "PATH HOME LANG LC_ALL LC_CTYPE LD_LIBRARY_PATH PYTHONHOME PYTHONPATH \
    PYTHONUSERBASE PYTHONNOUSERSITE PYENV_ROOT PYENV_VERSION VIRTUAL_ENV CONDA_PREFIX";

/// Starting Python is no part of a student's time, and can be slow on a cold machine.
pub const START_TIME: Duration = Duration::from_secs(60);
const SCRIPT_TIME: Duration = Duration::from_secs(3600);
const MESSAGE_BYTES: usize = 1024;

macro_rules! module {
    ($folder:literal, $name:literal) => {
        (
            concat!("connect4_harness/", $name),
            include_str!(concat!($folder, $name)),
        )
    };
}

/// The harness is a package beside each copy of a student's folder.
pub const HARNESS: [(&str, &str); 10] = [
    ("start.py", include_str!("harness/start.py")),
    module!("harness/", "confine.py"),
    module!("harness/", "main.py"),
    module!("harness/", "stand_ins.py"),
    module!("harness/", "student.py"),
    module!("harness/", "tracing.py"),
    module!("harness/", "wire.py"),
    module!("harness/", "worker.py"),
    module!("../locate/", "edits.py"),
    module!("../locate/", "replacements.py"),
];

/// Whether students' code is kept to its own folder, which `harness/confine.py` does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confinement<'a> {
    Off,
    WherePossible,
    /// And none of these paths may be readable.
    Required(&'a [&'a Path]),
}

/// An interpreter that is known to work.
pub struct Python {
    program: Program,
    /// As in `3.11.7`.
    pub version: String,
    is_confined: bool,
}

impl Python {
    /// `command` is a program, or a program and its arguments with spaces between.
    pub fn find(
        command: Option<&OsStr>,
        timeout: Duration,
        confinement: Confinement,
    ) -> anyhow::Result<Python> {
        let find = |command: &OsStr| Python::try_command(command, timeout, confinement);
        match (command, USUAL_COMMANDS) {
            (Some(command), _) => find(command),
            (None, [first, second]) => {
                find(first.as_ref()).or_else(|error| find(second.as_ref()).or(Err(error)))
            }
            (None, usual) => find(usual[0].as_ref()),
        }
    }

    fn try_command(
        command: &OsStr,
        timeout: Duration,
        confinement: Confinement,
    ) -> anyhow::Result<Python> {
        let shown = command.to_string_lossy();
        let mut words = Vec::from_iter(shown.split_whitespace().map(OsString::from));
        if Path::new(command).is_file() || words.is_empty() {
            words = vec![command.to_owned()];
        }
        let name = words.remove(0);
        let mut python = Python {
            program: Program {
                name,
                arguments: words,
                timeout,
            },
            version: String::new(),
            is_confined: confinement != Confinement::Off,
        };
        let Err(cause) = python.probe(confinement) else {
            return Ok(python);
        };
        python.is_confined = false;
        python.probe(Confinement::Off).with_context(|| {
            format!("grading needs Python 3.9 or later, and '{shown}' is not that (--python names another)")
        })?;
        ensure!(
            !matches!(confinement, Confinement::Required(_)),
            "the programs cannot be confined: {cause}. Grade on Linux or in WSL 2, or add --unconfined to run them as yourself"
        );
        Ok(python)
    }

    /// Starts the harness as for a student, learns the version, and tries to read what is private.
    fn probe(&mut self, confinement: Confinement) -> anyhow::Result<()> {
        let (mut command, witness) = (self.harness(), tempfile::NamedTempFile::new()?);
        command.arg("--probe");
        if let Confinement::Required(private) = confinement {
            for path in private.iter().copied().chain([witness.path()]) {
                // A folder that is still to be made will be as readable as the one around it.
                command.args(path::absolute(path)?.ancestors().find(|path| path.exists()));
            }
        }
        let mut folder = Template::empty(Path::new(""));
        folder.tools = &HARNESS;
        let mut process = match Process::start(command, Folder::CopyOf(&folder)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                bail!("there is no such command")
            }
            process => process?,
        };
        let (_, stdout) = process.finish(START_TIME, MESSAGE_BYTES)?;
        let (said, stderr) = (readable(&stdout), process.stderr_tail());
        let cause = stderr
            .trim()
            .lines()
            .last()
            .unwrap_or("it does not give its version");
        let version = said
            .trim()
            .strip_prefix("Ready: ")
            .context(cause.to_owned())?;
        self.version = version.into();
        Ok(())
    }

    /// Every process that runs a student's code starts with this command.
    fn harness(&self) -> Command {
        let mut command = self.program.command();
        for (name, _) in env::vars_os().filter(|_| self.is_confined) {
            let is_pinned = command.get_envs().any(|(pinned, _)| pinned == name);
            if !is_pinned && !VARIABLES.split(' ').any(|needed| name == needed) {
                command.env_remove(name);
            }
        }
        let mode = if self.is_confined { "confined" } else { "free" };
        command.args(["-B", "../start.py", mode]);
        command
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
        let cause = String::from_iter(readable(&stdout).trim().chars().take(200));
        ensure!(cause.is_empty(), "{cause}");
        ensure!(exit.is_success(), "Python did not finish with the zip");
        Ok(())
    }

    pub fn start(&self, submission: &Submission) -> io::Result<Process> {
        let mut command = self.harness();
        command.arg(&submission.name);
        Process::start(command, Folder::CopyOf(&submission.folder))
    }
}
