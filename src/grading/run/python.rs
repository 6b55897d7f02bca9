//! The interpreter that runs the harness.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use anyhow::{Context, bail, ensure};

use super::outcome::readable;
use super::process::{Exit, Process};
use super::process_group::Folder;
use super::program::Program;
use super::scratch::{Template, Workspace, no_scratch};
use super::submission::Submission;

/// What Python, and the tools that choose one, may need to start. A confined one gets no others.
const VARIABLES: &str = "PATH HOME LANG LC_ALL LC_CTYPE LD_LIBRARY_PATH PYTHONHOME PYTHONPATH \
    PYTHONUSERBASE PYTHONNOUSERSITE PYENV_ROOT PYENV_VERSION VIRTUAL_ENV CONDA_PREFIX";

/// Starting Python is no part of a student's time, and can be slow on a cold machine.
pub const START_TIME: Duration = Duration::from_secs(60);
const SCRIPT_TIME: Duration = Duration::from_secs(3600);
const MESSAGE_BYTES: usize = 1024;
/// The status with which `unzip.py` says that the zip is not to blame.
const DISK_IS_FULL: i32 = 3;

macro_rules! module {
    ($folder:literal, $name:literal) => {
        (
            concat!("connect4_harness/", $name),
            include_str!(concat!($folder, $name)),
        )
    };
}

/// The harness is a package beside each copy of a student's folder.
const HARNESS: &[(&str, &str)] = &[
    ("start.py", include_str!("harness/start.py")),
    module!("harness/", "confine.py"),
    module!("harness/", "loops.py"),
    module!("harness/", "main.py"),
    module!("harness/", "stand_ins.py"),
    module!("harness/", "student.py"),
    module!("harness/", "survey.py"),
    module!("harness/", "wire.py"),
    module!("harness/", "worker.py"),
    module!("../locate/", "edits.py"),
    module!("../locate/", "replacements.py"),
    module!("../locate/", "search.py"),
    module!("../locate/", "seen.py"),
    module!("../locate/", "statements.py"),
    module!("../locate/", "trials.py"),
];

/// Whether students' code is kept to its own folder, which `harness/confine.py` does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confinement<'a> {
    Off,
    WherePossible,
    /// And none of these paths may be readable.
    Required(&'a [&'a Path]),
}

/// How much a zip may unpack to.
#[derive(Clone, Copy)]
pub struct Limit {
    pub entries: usize,
    pub mib: u64,
}

/// An interpreter that is known to work.
pub struct Python {
    program: Program,
    /// As in `3.11.7`.
    pub version: String,
    /// What a student on this system types to run Python.
    pub usual_command: &'static str,
    pub is_confined: bool,
}

impl Python {
    /// `command` is a program, or a program and its arguments with spaces between.
    pub fn find(
        command: Option<&OsStr>,
        timeout: Duration,
        confinement: Confinement,
    ) -> anyhow::Result<Python> {
        // Anaconda has no `py`.
        let has_launcher = || Command::new("py").arg("-V").output().is_ok();
        let usual = if !cfg!(windows) {
            "python3"
        } else if has_launcher() {
            "py"
        } else {
            "python"
        };
        let command = command.unwrap_or(usual.as_ref());
        let shown = command.to_string_lossy();
        let mut words: Vec<_> = shown.split_whitespace().map(OsString::from).collect();
        if Path::new(command).is_file() || words.is_empty() {
            words = vec![command.to_owned()];
        }
        let (name, arguments) = (words.remove(0), words);
        let mut python = Python {
            program: Program {
                name,
                arguments,
                timeout,
            },
            usual_command: usual,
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
            "the programs cannot be confined: {cause}. That takes Linux or WSL 2. Or add --unconfined to run them as yourself"
        );
        Ok(python)
    }

    /// Starts the harness as for a student, learns the version, and tries to read what is private.
    fn probe(&mut self, confinement: Confinement) -> anyhow::Result<()> {
        let (mut command, witness) = (self.harness(), tempfile::NamedTempFile::new()?);
        command.arg("--probe");
        command.args(self.is_confined.then_some(witness.path()));
        if let Confinement::Required(private) = confinement {
            command.args(private.iter().flat_map(path::absolute));
        }
        let folder = Template::empty(Path::new(""));
        let mut process = match Process::start(command, Folder::CopyOf(&folder, HARNESS)) {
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
        // A relative entry would lead into the student's folder before it is confined.
        for name in ["PATH", "PYTHONPATH", "LD_LIBRARY_PATH"]
            .iter()
            .filter(|_| self.is_confined)
        {
            let list = env::var_os(name).unwrap_or_default();
            let absolute = env::split_paths(&list).filter(|entry| entry.is_absolute());
            command.env(name, env::join_paths(absolute).unwrap_or_default());
        }
        let mode = if self.is_confined { "confined" } else { "free" };
        command.args(["-B", "../start.py", mode]);
        command
    }

    pub fn timeout(&self) -> Duration {
        self.program.timeout
    }

    /// The flags of `grade` that give this way of running a program.
    pub fn flags(&self) -> String {
        let unconfined = if self.is_confined {
            ""
        } else {
            " --unconfined"
        };
        format!("--timeout {}{unconfined}", self.timeout().as_secs_f64())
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
        let [texts, zip] = ["texts.json", "made.zip"].map(|name| folder.join(name));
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
        let mut process = Process::start(command, Folder::CopyOf(&nothing, &[]))?;
        let (exit, stdout) = process.finish(SCRIPT_TIME, MESSAGE_BYTES)?;
        let cause: String = readable(&stdout).trim().chars().take(200).collect();
        if matches!(exit, Exit::Status(status) if status.code() == Some(DISK_IS_FULL)) {
            return Err(no_scratch(io::Error::other(cause)).into());
        }
        ensure!(cause.is_empty(), "{cause}");
        ensure!(exit.is_success(), "Python did not finish with the zip");
        Ok(())
    }

    pub fn start(&self, submission: &Submission) -> io::Result<Process> {
        let mut command = self.harness();
        command.arg(&submission.name);
        Process::start(command, Folder::CopyOf(&submission.folder, HARNESS))
    }
}
