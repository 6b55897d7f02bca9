//! From one student's folder to their result.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::class::upload;
use super::gradebook::update::Graded;
use super::grader::Grader;
use super::report::{Report, feedback::NOT_GRADED};
use super::rubric::Rubric;
use super::run::submission::Submission;
use crate::system::errors::describe;

/// The inner error says what is wrong with the upload. The outer one is a failure of ours.
pub fn report(grader: &Grader, folder: &Path, rubric: &Rubric) -> io::Result<Result<Report>> {
    let open = |(file, doubt): (PathBuf, _)| Ok((Submission::open(&file)?, doubt));
    let (submission, doubt) = match upload::choose(folder).and_then(open) {
        Ok(opened) => opened,
        Err(error) => return Ok(Err(error)),
    };
    let mut report = grader.grade(&submission, rubric, &submission.name)?;
    report.doubt_unless_full(doubt);
    Ok(Ok(report))
}

pub fn grade(grader: &Grader, folder: &Path, rubric: &Rubric) -> io::Result<Graded> {
    let mut graded = Graded::default();
    match report(grader, folder, rubric)? {
        Ok(report) => {
            graded.points = report.points().and_then(|points| points.try_into().ok());
            (graded.causes, graded.note) = (report.causes(), report.note().unwrap_or_default());
            graded.feedback = console::strip_ansi_codes(&report.to_string()).into();
        }
        Err(error) => {
            graded.note = describe(&error);
            graded.feedback = format!("{NOT_GRADED}{}.\n", graded.note);
        }
    }
    Ok(graded)
}
