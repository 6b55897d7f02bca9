//! From one student of a class to their row and feedback.

use std::path::Path;

use super::Grader;
use super::class::roster::Student;
use super::class::upload::{self, Chosen};
use super::gradebook::record::Record;
use super::gradebook::update::Graded;
use super::report::{self, feedback};
use super::rubric::Rubric;
use super::run::python::Python;
use super::run::scratch::Workspace;
use super::run::submission::Submission;
use crate::system::errors::describe;
use crate::system::shell::Shell;

/// Whatever goes wrong becomes the row's note.
pub fn grade(grader: &Grader, student: &Student, rubric: Rubric) -> Graded {
    let mut record = Record {
        identity: student.identity.clone(),
        attempt: student.attempt.clone(),
        rubric: Some(rubric),
        ..Record::default()
    };
    let mut notes = Vec::new();
    let mut try_grading = || {
        let scratch = Workspace::new()?;
        let unzip = |zip: &Path, limit| grader.python.unzip(zip, &scratch, limit);
        let Chosen { file, doubt } =
            upload::choose(&student.entries, &scratch.new_folder()?, &unzip)?;
        record.attempt.entry.clone_from(&file.label);
        let submission = Submission::open(&file.path, file.neighbours)?;
        let mut grade = grader.grade(&submission, &rubric)?;
        grade.doubt_unless_full(doubt);
        grade.doubt_unless_full(student.doubt.clone());
        record.points = Some(grade.weights.map(|weight| grade.points(weight)));
        let causes = feedback::causes(&grade);
        let causes: Vec<_> = causes.iter().map(|cause| format!("[{cause}]")).collect();
        record.causes = causes.join(" ");
        notes.extend(feedback::note(&grade));
        let report = feedback::report(
            &grade,
            &context(
                &grader.python,
                &rubric,
                file.shown.as_ref(),
                &submission.name,
            ),
        );
        anyhow::Ok(console::strip_ansi_codes(&report.to_string()).to_string())
    };
    let text = try_grading().unwrap_or_else(|error| {
        notes.push(describe(&error));
        notes.extend(student.doubt.clone());
        format!("{}{}.\n", feedback::NOT_GRADED, describe(&error))
    });
    notes.extend(student.note.clone());
    record.notes = notes.join("; ");
    let feedback = format!("{}\n\n{text}", record.attempt.entry);
    Graded { record, feedback }
}

/// `graded` is the file, and `run` its name in commands for the student, who has their own Python.
pub fn context(python: &Python, rubric: &Rubric, graded: &Path, run: &Path) -> report::Context {
    let flags = format!("--timeout {} {rubric}", python.timeout().as_secs_f64());
    let file = Shell::of_user().quote(&graded.to_string_lossy());
    let ours = env!("CARGO_PKG_VERSION");
    report::Context {
        command: vec![python.usual_command().into(), run.to_string_lossy().into()],
        provenance: format!(
            "Graded {file} with connect4 {ours}, Python {} and {}",
            python.version,
            flags.trim_end()
        ),
    }
}
