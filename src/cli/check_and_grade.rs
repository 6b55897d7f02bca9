//! What `check` and `grade` have in common: flags, exit statuses and printing.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use crate::grading::cases::accepted::Spacing;
use crate::grading::points::Points;
use crate::grading::report::gradescope;
use crate::system::console::cannot_write;
use crate::system::folders;

#[derive(clap::Args)]
pub struct Flags {
    /// Disregard spaces and blank lines; a disc in the wrong column still fails
    #[arg(long)]
    pub ignore_spacing: bool,
    /// Stop a program after this much of its own time on one game or call, up to 3600
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub timeout: Duration,
    /// Write Gradescope's results.json to this file
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
}

impl Flags {
    pub fn spacing(&self) -> Spacing {
        if self.ignore_spacing {
            Spacing::Ignored
        } else {
            Spacing::Exact
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 0.001..=3600.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("it must be a number from 0.001 to 3600"),
    }
}

/// After a usage error there are no flags to read, but old results must not stay behind.
pub fn void_results(cause: &str) {
    let words: Vec<_> = std::env::args_os()
        .skip(1)
        .take_while(|word| word != "--")
        .collect();
    if !words
        .first()
        .is_some_and(|command| command == "check" || command == "grade")
    {
        return;
    }
    for (index, word) in words.iter().enumerate() {
        let path = match word.to_str().unwrap_or_default() {
            "--gradescope" => words.get(index + 1).map(Path::new),
            word => word.strip_prefix("--gradescope=").map(Path::new),
        };
        let path = path.filter(|path| folders::has_extension(path, "json"));
        let _ = gradescope::fail(path, Points::ZERO, cause);
    }
}

pub fn status(passed: bool) -> ExitCode {
    ExitCode::from(u8::from(!passed))
}

/// A reader that has left, as `head` does, must not change the exit status.
pub fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(cannot_write),
    }
}
