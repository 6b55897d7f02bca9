//! `connect4 grade` for a class: grading each student, and writing what comes of it.

use std::fs;
use std::io;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, anyhow, ensure};

use super::{Options, context, grader};
use crate::cli::check_and_grade::print;
use crate::cli::signals;
use crate::grading::Grader;
use crate::grading::class::roster::{self, Student};
use crate::grading::class::upload::{self, Chosen};
use crate::grading::gradebook::folder::{GRADEBOOK, Out, SUMMARY};
use crate::grading::gradebook::{Graded, summary};
use crate::grading::report::feedback;
use crate::grading::run::process_group;
use crate::grading::run::scratch::Workspace;
use crate::grading::run::submission::Submission;
use crate::system::errors::{complain, describe};
use crate::system::escape::escape;
use crate::system::files::{self, expand_home};
use crate::system::threads::lock;
use crate::system::{progress, threads};

/// Whether the gradebook is written. It is locked while that happens.
static IS_WRITTEN: Mutex<bool> = Mutex::new(false);

pub fn run(path: &Path, options: &Options) -> anyhow::Result<()> {
    let folder = expand_home(options.out.as_deref().unwrap_or("graded".as_ref()));
    let open = if options.update {
        Out::with_gradebook
    } else {
        Out::without_gradebook
    };
    open(&folder)?;
    signals::on_interrupt(give_up)?;

    let (grader, download) = (grader(options)?, Workspace::new()?);
    let unzip = |zip: &Path, limit| grader.python.unzip(zip, &download, limit);
    let roster = roster::read(path, &folder, &unzip)
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        !roster.students.is_empty(),
        "there are no submissions in {}",
        path.display()
    );
    let cannot_write = || format!("cannot write in {}", folder.display());
    fs::create_dir_all(&folder)
        .and_then(|()| tempfile::tempfile_in(&folder))
        .with_context(cannot_write)?;
    ensure!(
        fs::canonicalize(&folder)? != fs::canonicalize(path)?,
        "--out must not be the folder of submissions"
    );
    let results = grade_all(&grader, options, &roster.students)?;

    // It is read again, as someone may have typed in it meanwhile.
    let mut out = open(&folder)?;
    let mut is_written = lock(&IS_WRITTEN);
    let changes = out.write(results, &options.rubric_flags())?;
    *is_written = true;
    drop(is_written);

    let most = grader.rubric.weights.iter().map(|it| it.points).sum();
    let mut summary = summary::of_download(&roster);
    summary.extend(options.update.then(|| summary::of_update(changes)));
    summary += &summary::of_class(&out.gradebook, most);
    files::write_atomically(&folder.join(SUMMARY), summary.as_bytes())
        .with_context(cannot_write)?;
    let gradebook = escape(&folder.join(GRADEBOOK).to_string_lossy());
    Ok(print(&format!(
        "{summary}\nWrote {gradebook}, with {SUMMARY} and each student's feedback beside it.\n"
    ))?)
}

fn give_up() {
    let is_written = lock(&IS_WRITTEN);
    process_group::kill_all();
    if !*is_written {
        complain(&anyhow!("interrupted, so no gradebook was written"));
    }
    // Keep the lock for ever, so that no gradebook can be written after this message.
    std::mem::forget(is_written);
}

fn grade_all(grader: &Grader, options: &Options, students: &[Student]) -> io::Result<Vec<Graded>> {
    let (mut results, progress) = (Vec::new(), progress::bar(students.len(), "students"));
    progress.tick();
    let worker = || |student| grade(grader, options, student);
    threads::map_in_order(options.threads.count(), students.iter(), worker, |result| {
        results.push(result);
        progress.inc(1);
        Ok(())
    })?;
    Ok(results)
}

/// Whatever goes wrong becomes the row's note.
fn grade(grader: &Grader, options: &Options, student: &Student) -> Graded {
    let mut result = Graded {
        student: student.entries[0].label.clone(),
        name: student.name.clone(),
        id: student.id.clone(),
        submitted: student.submitted.clone(),
        ..Graded::default()
    };
    let mut try_grading = || {
        let scratch = Workspace::new()?;
        let unzip = |zip: &Path, limit| grader.python.unzip(zip, &scratch, limit);
        let Chosen { file, doubt } =
            upload::choose(&student.entries, &scratch.new_folder()?, &unzip)?;
        result.student.clone_from(&file.label);
        let submission = Submission::open(&file.path, file.neighbours)?;
        let mut grade = grader.grade(&submission)?;
        grade.doubt_unless_full(doubt);
        grade.doubt_unless_full(student.doubt.clone());
        result.points = Some(grade.weights.map(|weight| grade.points(weight)));
        result.causes = feedback::causes(&grade);
        result.notes.extend(feedback::note(&grade));
        let report = feedback::report(
            &grade,
            &context(grader, options, file.shown.as_ref(), &submission.name),
        );
        anyhow::Ok(anstream::adapter::strip_str(&report.to_string()).to_string())
    };
    let text = try_grading().unwrap_or_else(|error| {
        result.notes.push(describe(&error));
        result.notes.extend(student.doubt.clone());
        format!("Not graded: {}.\n", describe(&error))
    });
    result.feedback = format!("{}\n\n{text}", result.student);
    result
}
