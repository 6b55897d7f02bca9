//! From one student of a class to their row and feedback.

use std::io;

use super::class::roster::Student;
use super::class::upload::{self, Chosen};
use super::gradebook::record::Record;
use super::gradebook::update::Graded;
use super::grader::Grader;
use super::report::feedback;
use super::rubric::Rubric;
use super::run::submission::Submission;
use super::run::workspace::Workspace;
use crate::system::errors::describe;

/// What is wrong with the student's upload becomes the row's note. A failure of ours is an error.
pub fn grade(grader: &Grader, student: &Student, rubric: Rubric) -> io::Result<Graded> {
    let mut record = Record {
        identity: student.identity.clone(),
        attempt: student.attempt.clone(),
        rubric: Some(rubric),
        ..Record::default()
    };
    let scratch = Workspace::new()?;
    let unzip = |zip: &_, limit| grader.python.unzip(zip, &scratch, limit);
    let opened = upload::choose(&student.entries, &scratch.new_folder()?, &unzip).and_then(
        |Chosen { file, doubt }| {
            record.attempt.entry.clone_from(&file.label);
            Ok((
                Submission::open(&file.path, file.neighbours)?,
                file.shown,
                doubt,
            ))
        },
    );
    let (mut notes, text) = match opened {
        Ok((submission, shown, doubt)) => {
            let mut report =
                grader.grade(&submission, &rubric, shown.as_ref(), &submission.name)?;
            report.doubt_unless_full(doubt);
            report.doubt_unless_full(student.doubt.clone());
            record.points = report.points().and_then(|points| points.try_into().ok());
            record.causes = report.causes();
            (
                report.note().into_iter().collect(),
                console::strip_ansi_codes(&report.to_string()).into(),
            )
        }
        Err(error)
            if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::StorageFull) =>
        {
            return Err(io::Error::other(describe(&error)));
        }
        Err(error) => {
            let notes: Vec<_> = [describe(&error)]
                .into_iter()
                .chain(student.doubt.clone())
                .collect();
            (
                notes,
                format!("{}{}.\n", feedback::NOT_GRADED, describe(&error)),
            )
        }
    };
    notes.extend(student.note.clone());
    record.notes = notes.join("; ");
    let feedback = format!("{}\n\n{text}", record.attempt.entry);
    Ok(Graded { record, feedback })
}
