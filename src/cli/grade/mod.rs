//! `connect4 grade`: the handout's points, for one student or a class.

mod class;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::check_and_grade::{Flags, print, status};
use crate::cli::signals;
use crate::grading::class::upload::{self, is_zip};
use crate::grading::grader::Grader;
use crate::grading::item::Weight;
use crate::grading::points::Points;
use crate::grading::report::{Report, gradescope};
use crate::grading::rubric::Rubric;
use crate::grading::run::process_group;
use crate::grading::run::python::{Confinement, Python};
use crate::grading::run::submission::Submission;
use crate::grading::run::workspace::Workspace;
use crate::grading::{starter, student};
use crate::system::files::expand_home;
use crate::system::threads::Threads;

#[derive(clap::Args)]
#[command(mut_arg("gradescope", |flag| flag.conflicts_with("out")))]
#[command(mut_arg("threads", |flag| flag.help("Grade this many students at once, up to 256 [default: all cores]")))]
pub struct Options {
    /// A student's proj07.py, or a class: a course system's zip, or a folder
    #[arg(value_name = "FILE|FOLDER", required_unless_present_any = ["starter", "update"])]
    path: Option<PathBuf>,
    /// For a class: where gradebook.csv, summary.txt and each student's feedback go [default: graded]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Grade these students into the gradebook that is there, or with none, every row again
    #[arg(long, conflicts_with = "gradescope")]
    update: bool,
    /// Print a proj07.py to start from, with the exact texts and board_display
    #[arg(long, exclusive = true)]
    starter: bool,
    /// Change an item's points, as in game_logic=5; give it once for each item
    #[arg(long = "weight", value_name = "ITEM=POINTS")]
    weights: Vec<Weight>,
    /// Take at most this from a transcript whose game is right and whose text alone differs
    #[arg(long, value_name = "POINTS")]
    wording_cost: Option<Points>,
    /// The interpreter, Python 3.9 or later [default: python3; on Windows py, or else python]
    #[arg(long, value_name = "COMMAND")]
    python: Option<OsString>,
    /// Run the programs as yourself, with your files and your network
    #[arg(long)]
    unconfined: bool,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    threads: Threads,
}

impl Options {
    fn find_python(&self, wanted: Confinement) -> anyhow::Result<Python> {
        let confinement = if self.unconfined {
            Confinement::Off
        } else {
            wanted
        };
        Python::find(self.python.as_deref(), self.flags.timeout, confinement)
    }

    /// What the flags set, if there are any.
    fn rubric(&self) -> Option<Rubric> {
        let is_given =
            !self.weights.is_empty() || self.wording_cost.is_some() || self.flags.ignore_spacing;
        is_given.then(|| Rubric {
            weights: Weight::all(&self.weights),
            wording_cost: self.wording_cost,
            spacing: self.flags.spacing(),
        })
    }
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    if options.starter {
        print(&starter::source())?;
        return Ok(ExitCode::SUCCESS);
    }
    let (path, results) = (options.path.as_deref(), options.flags.gradescope.as_deref());
    let is_class = |path: &PathBuf| results.is_none() && (path.is_dir() || is_zip(path));
    let path = match path.map(expand_home) {
        Some(path) if !options.update && !is_class(&path) => path,
        path => return class::run(path.as_deref(), options).map(|()| ExitCode::SUCCESS),
    };
    let rubric = options.rubric().unwrap_or_default();
    let report = gradescope::with_results(results, rubric.most(), || {
        grade_one(&path, &rubric, options)
            .with_context(|| format!("cannot grade {}", path.display()))
    })?;
    print(&report.to_string())?;
    Ok(status(report.is_full()))
}

fn grade_one(path: &Path, rubric: &Rubric, options: &Options) -> anyhow::Result<Report> {
    signals::on_interrupt(process_group::kill_all)?;
    ensure!(
        options.out.is_none(),
        "--out is for a folder of submissions. With --update, it takes one file too"
    );
    let grader = || {
        options
            .find_python(Confinement::WherePossible)
            .map(Grader::new)
    };
    if !path.is_dir() && !is_zip(path) {
        let submission = Submission::open(path)?;
        let is_upload = options.flags.gradescope.is_some();
        let name = if is_upload { &submission.name } else { path };
        return Ok(grader()?.grade(&submission, rubric, name)?);
    }
    // Gradescope's results are for one student, so there a folder or a zip is one student's upload.
    let (grader, folder) = (grader()?, Workspace::new()?);
    let unzip = |zip: &Path, folder: &Path, limit| grader.python.unzip(zip, folder, limit);
    let unpacked = upload::unpack(&[upload::plain_entry(path)], folder.path(), &unzip);
    student::report(&grader, folder.path(), rubric)?.or_else(|error| unpacked.and(Err(error)))
}
