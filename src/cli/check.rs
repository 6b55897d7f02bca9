//! `connect4 check`: tests a student's program against the port, and explains what is wrong.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow};

use super::check_and_grade::{Flags, print, status};
use super::questions::shown;
use crate::cli::signals;
use crate::grading::cases::games::Games;
use crate::grading::cases::{export, scripts};
use crate::grading::grader;
use crate::grading::points::Points;
use crate::grading::report::gradescope;
use crate::grading::run::process_group;
use crate::grading::run::program::Program;
use crate::repl::Echo;
use crate::system::english::counted;
use crate::system::errors::complain;
use crate::system::files::expand_home;
use crate::system::threads::Threads;

#[derive(clap::Args)]
#[command(mut_arg("gradescope", |flag| flag.requires("command")))]
#[command(mut_arg("threads", |flag| flag.help("Run this many cases at once, up to 256 [default: all cores]")))]
pub struct Options {
    #[command(flatten)]
    flags: Flags,
    /// The points that the groups share in Gradescope's results
    #[arg(long, value_name = "N", default_value = "50", requires = "gradescope")]
    points: Points,
    /// Also run each *.in script in this folder, as a group of its own
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Write every case to this folder as a .in and .out pair, for any grader that compares input and output; needs no command, and overwrites nothing
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// Export the output without the answers, as a piped Python program prints it
    #[arg(long, requires = "export")]
    no_echo: bool,
    #[command(flatten)]
    threads: Threads,
    /// The program to test, with its arguments
    #[arg(required_unless_present = "export", last = true)]
    command: Vec<OsString>,
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let Some(name) = options.command.first() else {
        return prepare_games(options).map(|_| ExitCode::SUCCESS);
    };
    let Flags {
        timeout,
        gradescope,
        ..
    } = &options.flags;
    let program = Program {
        words: options.command.clone(),
        timeout: *timeout,
    };
    let report = gradescope::with_results(gradescope.as_deref(), options.points, || {
        let (games, threads) = (prepare_games(options)?, options.threads.count());
        signals::on_interrupt(process_group::kill_all)?;
        grader::check(
            &program,
            &games,
            options.flags.spacing(),
            threads,
            options.points,
        )
        .with_context(|| cannot_run(Path::new(name)))
    })?;
    print(&report.to_string())?;
    Ok(status(report.is_full()))
}

/// Adds the grader's own games to ours, and exports them, as the flags say.
fn prepare_games(options: &Options) -> anyhow::Result<Games> {
    let mut games = Games::built_in();
    if let Some(folder) = &options.cases {
        for note in scripts::import(&expand_home(folder), &mut games)? {
            complain(&anyhow!(note));
        }
    }
    if let Some(folder) = &options.export {
        let echo = if options.no_echo { Echo::Off } else { Echo::On };
        let count = counted(export::export(&games, &expand_home(folder), echo)?, "case");
        print(&format!("Wrote {count} to {}.\n", shown(folder)))?;
    }
    Ok(games)
}

fn cannot_run(program: &Path) -> String {
    let advice = if program.is_file() {
        " (a script needs its interpreter, as in python3 proj07.py, and a program its ./)"
    } else {
        ""
    };
    format!("cannot run {}{advice}", program.display())
}
