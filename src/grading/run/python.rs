//! The interpreter that runs the harness.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs, io};

use anyhow::{Context, Result, bail, ensure};

use super::outcome::readable;
use super::process::Process;
use super::program::Program;
use super::scratch::{Entry, Limit, Scratch, Template};
use super::submission::Submission;

/// What Python, and the tools that choose one, may need to start. A confined one gets no others.
const VARIABLES: &str = "PATH HOME LANG LC_ALL LC_CTYPE LD_LIBRARY_PATH PYTHONHOME PYTHONPATH \
    PYTHONUSERBASE PYTHONNOUSERSITE PYENV_ROOT PYENV_VERSION VIRTUAL_ENV CONDA_PREFIX";

/// Starting Python is no part of a student's time, and can be slow on a cold machine.
pub const START_TIME: Duration = Duration::from_secs(60);
const ZIP_TIME: Duration = Duration::from_secs(3600);
const MESSAGE_BYTES: usize = 1024;
/// The status with which `files.py` says that the zip is not to blame.
const DISK_IS_FULL: i32 = 3;

macro_rules! module {
    ($path:literal) => {
        ($path, include_str!($path))
    };
}

/// The harness is one package, beside each copy of a student's folder.
const HARNESS: &[(&str, &str)] = &[
    module!("harness/confine.py"),
    module!("harness/loops.py"),
    module!("harness/main.py"),
    module!("harness/stand_ins.py"),
    module!("harness/student.py"),
    module!("harness/survey.py"),
    module!("harness/wire.py"),
    module!("harness/worker.py"),
    module!("../locate/edits.py"),
    module!("../locate/replacements.py"),
    module!("../locate/search.py"),
    module!("../locate/seen.py"),
    module!("../locate/statements.py"),
    module!("../locate/trials.py"),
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
    pub program: Program,
    /// As in `3.11.7`.
    pub version: String,
    pub is_confined: bool,
}

/// What a student on this system types to run Python. Anaconda has no `py`.
pub static USUAL_COMMAND: LazyLock<&str> =
    LazyLock::new(
        || match cfg!(windows).then(|| Command::new("py").arg("-V").output()) {
            None => "python3",
            Some(Ok(_)) => "py",
            Some(Err(_)) => "python",
        },
    );

impl Python {
    /// `command` is a program, or a program and its arguments with spaces between.
    pub fn find(command: Option<&OsStr>, timeout: Duration, wanted: Confinement) -> Result<Python> {
        let command = command.unwrap_or_else(|| USUAL_COMMAND.as_ref());
        let shown = command.to_string_lossy();
        let mut words: Vec<_> = shown.split_whitespace().map(OsString::from).collect();
        if Path::new(command).is_file() || words.is_empty() {
            words = vec![command.to_owned()];
        }
        let mut python = Python {
            program: Program { words, timeout },
            version: String::new(),
            is_confined: wanted != Confinement::Off,
        };
        let copy = with_harness(Template::default())?;
        if let Err(cause) = python.probe(&copy, wanted) {
            python.is_confined = false;
            python.probe(&copy, Confinement::Off).context(format!(
                "grading needs Python 3.9 or later, and '{shown}' is not that (--python names another)"
            ))?;
            ensure!(
                !matches!(wanted, Confinement::Required(_)),
                "the programs cannot be confined: {cause}. That takes Linux or WSL 2. Or add --unconfined to run them as yourself"
            );
        }
        Ok(python)
    }

    /// Starts the harness as for a student, learns the version, and tries to read what is private.
    fn probe(&mut self, copy: &Scratch, confinement: Confinement) -> Result<()> {
        let (mut command, witness) = (self.harness(), tempfile::NamedTempFile::new()?);
        command.arg("--probe");
        command.args(self.is_confined.then_some(witness.path()));
        if let Confinement::Required(private) = confinement {
            command.args(private.iter().flat_map(path::absolute));
        }
        let said = run(command, copy, START_TIME)?;
        let version = said.trim().strip_prefix("Ready: ");
        self.version = version.context("it does not give its version")?.into();
        Ok(())
    }

    /// Every process that runs a student's code starts with this command.
    fn harness(&self) -> Command {
        let mut command = self.program.command();
        for (name, value) in env::vars_os().filter(|_| self.is_confined) {
            let is_pinned = command.get_envs().any(|(pinned, _)| pinned == name);
            if !is_pinned && !VARIABLES.split(' ').any(|needed| name == needed) {
                command.env_remove(name);
            } else if name.as_encoded_bytes().ends_with(b"PATH") {
                // A relative entry would lead into the student's folder before it is confined.
                let absolute = env::split_paths(&value).filter(|entry| entry.is_absolute());
                command.env(name, env::join_paths(absolute).unwrap_or_default());
            }
        }
        let mode = if self.is_confined { "confined" } else { "free" };
        command.args(["../start.py", mode]);
        command
    }

    pub fn start(&self, submission: &Submission) -> io::Result<(Process, Scratch)> {
        let (mut command, copy) = (self.harness(), with_harness(submission.folder.clone())?);
        command.arg(&submission.name);
        Ok((Process::start(command, copy.folder())?, copy))
    }

    pub fn unzip(&self, zip: &Path, folder: &Path, limit: Limit) -> Result<()> {
        let limits = [limit.entries.to_string(), limit.mib.to_string()];
        self.files("unpack", &[zip, folder], &limits).map(drop)
    }

    /// When it was last changed, in local time, as in `20190318210500`.
    pub fn time_of(&self, path: &Path) -> Result<String> {
        self.files("date", &[path], &[])
    }

    /// Makes a zip with these entries and their texts.
    pub fn zip(&self, zip: &Path, entries: &BTreeMap<String, String>) -> Result<()> {
        let texts = tempfile::NamedTempFile::new()?;
        fs::write(&texts, serde_json::to_vec(entries)?)?;
        self.files("pack", &[zip, texts.path()], &[]).map(drop)
    }

    fn files(&self, task: &str, paths: &[&Path], limits: &[String]) -> Result<String> {
        let (mut command, mut folder) = (self.program.command(), Template::default());
        folder.add("files.py", Entry::Text(include_str!("files.py")));
        command.args(["files.py", task]);
        command.args(paths.iter().flat_map(path::absolute));
        command.args(limits);
        run(command, &folder.copy()?, ZIP_TIME)
    }
}

fn with_harness(mut folder: Template) -> io::Result<Scratch> {
    folder.add("../start.py", Entry::Text(include_str!("harness/start.py")));
    for (path, text) in HARNESS {
        let name = path.rsplit('/').next().unwrap_or(path);
        folder.add(format!("../connect4_harness/{name}"), Entry::Text(text));
    }
    folder.copy()
}

/// What a script of ours prints. If it fails, the cause is its last line on stderr.
fn run(command: Command, copy: &Scratch, time: Duration) -> Result<String> {
    let mut process = match Process::start(command, copy.folder()) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => bail!("there is no such command"),
        process => process?,
    };
    let (exit, stdout) = process.finish(time, MESSAGE_BYTES)?;
    let cause = process.stderr().pop().unwrap_or("it gives no cause".into());
    match exit.ok().and_then(|status| status.code()) {
        Some(0) => Ok(readable(&stdout)),
        Some(DISK_IS_FULL) => Err(io::Error::new(io::ErrorKind::StorageFull, cause).into()),
        _ => bail!(cause),
    }
}
