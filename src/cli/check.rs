//! `connect4 check`: tests a student's program against the port, and explains what is wrong.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow};

use super::check_and_grade::{Flags, print, status};
use super::questions::shown;
use crate::cli::signals;
use crate::grading::cases::game::Group;
use crate::grading::cases::{self, export, scripts};
use crate::grading::judge::{self, Judgement};
use crate::grading::points::Points;
use crate::grading::report::groups::Checked;
use crate::grading::report::{self, Mark, Report, gradescope};
use crate::grading::run::games::Main;
use crate::grading::run::program::Program;
use crate::grading::run::{command_games, process_group};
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
    let mut groups = cases::built_in();
    let path = options.flags.gradescope.as_deref();
    let report = gradescope::guard(path, &shares(&groups, options.points), || {
        if let Some(folder) = &options.cases {
            let scripts = scripts::import(&expand_home(folder))?;
            groups.extend(scripts.groups);
            for note in scripts.notes {
                complain(&anyhow!(note));
            }
        }
        if let Some(folder) = &options.export {
            let echo = if options.no_echo { Echo::Off } else { Echo::On };
            let count = counted(export::export(&groups, &expand_home(folder), echo)?, "case");
            print(&format!("Wrote {count} to {}.\n", shown(folder)))?;
        }
        let Some((name, arguments)) = options.command.split_first() else {
            return Ok(None);
        };
        let program = Program {
            name: name.clone(),
            arguments: arguments.to_vec(),
            timeout: options.flags.timeout,
        };
        check(&groups, &program, options).map(Some)
    })?;
    let Some(report) = report else {
        return Ok(ExitCode::SUCCESS);
    };
    print(&report.to_string())?;
    Ok(status(
        report.rows.iter().all(|(mark, _)| *mark == Mark::Pass),
    ))
}

fn check(groups: &[Group], program: &Program, options: &Options) -> anyhow::Result<Report> {
    signals::on_interrupt(process_group::kill_all)?;
    let spacing = options.flags.spacing();
    let games = command_games::play(program, groups, spacing, options.threads.count())
        .with_context(|| cannot_run(Path::new(&program.name)))?;
    let mut judgement = Judgement::default();
    judgement.add_games(
        &games,
        &judge::games::reader(&games, spacing),
        &[],
        &Main::default(),
    );
    let checked = Checked {
        groups,
        games: &games,
        judgement: &judgement,
        context: &report::Context {
            command: options
                .command
                .iter()
                .map(|word| word.to_string_lossy().into())
                .collect(),
            provenance: String::new(),
        },
    };
    let tests = checked.gradescope_tests(shares(groups, options.points));
    gradescope::write(options.flags.gradescope.as_deref(), &tests)?;
    Ok(checked.report())
}

fn cannot_run(program: &Path) -> String {
    let advice = if program.is_file() {
        " (a script needs its interpreter, as in python3 proj07.py, and a program its ./)"
    } else {
        ""
    };
    format!("cannot run {}{advice}", program.display())
}

/// Each group's name and its even part of the points.
fn shares(groups: &[Group], points: Points) -> Vec<(String, Points)> {
    let before = |index| points.share(index, groups.len());
    let share =
        |(index, group): (usize, &Group)| (group.name.clone(), before(index + 1) - before(index));
    groups.iter().enumerate().map(share).collect()
}
