//! A command that runs alike for every grader.

use std::ffi::OsString;
use std::path::{self, Path};
use std::process::Command;
use std::time::Duration;

/// A maths library takes memory for each thread, so more cores would bring it over our limit.
const PINNED: &str = "MKL_NUM_THREADS=1 OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 \
    PYTHONUTF8=1 PYTHONUNBUFFERED=1 PYTHONHASHSEED=0 PYTHONDONTWRITEBYTECODE=1 NO_COLOR=1";

/// These would overrule the pinned ones, or change what a program does.
const UNSET: &str = "CLICOLOR_FORCE FORCE_COLOR PYTHON_COLORS PYTHONDEVMODE PYTHONINSPECT \
    PYTHONINTMAXSTRDIGITS PYTHONIOENCODING PYTHONOPTIMIZE PYTHONSAFEPATH PYTHONWARNINGS";

pub struct Program {
    /// Its name, and then its arguments.
    pub words: Vec<OsString>,
    pub timeout: Duration,
}

impl Program {
    pub fn command(&self) -> Command {
        // A path must still lead to its file from a copy of the folder.
        let absolute = |word: &OsString| path::absolute(word).map_or(word.clone(), Into::into);
        let mut words = self.words.clone();
        for (index, word) in words.iter_mut().enumerate() {
            let is_program = index == 0 && word.to_string_lossy().contains(path::is_separator);
            if is_program || (Path::new(word).starts_with("..") && Path::new(word).exists()) {
                *word = absolute(word);
            }
        }
        let mut command = Command::new(words.remove(0));
        for name in UNSET.split(' ') {
            command.env_remove(name);
        }
        let pinned = PINNED.split(' ').filter_map(|pair| pair.split_once('='));
        command.args(words).envs(pinned);
        command
    }
}
