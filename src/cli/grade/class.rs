//! `connect4 grade` for a class: grading each student, and writing what comes of it.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, anyhow, ensure};

use super::{Options, context, grader};
use crate::cli::testing::print;
use crate::grading::Grader;
use crate::grading::class::is_later;
use crate::grading::class::roster::{self, Student};
use crate::grading::class::upload::{self, Chosen};
use crate::grading::report::earlier::Earlier;
use crate::grading::report::gradebook::{Gradebook, Row};
use crate::grading::report::{feedback, summary};
use crate::grading::run::process_group;
use crate::grading::run::scratch::Workspace;
use crate::grading::run::submission::Submission;
use crate::system::errors::{complain, describe};
use crate::system::escape::escape;
use crate::system::files::{self, expand_home};
use crate::system::lock::lock;
use crate::system::{progress, signals, threads};

const GRADEBOOK: &str = "gradebook.csv";
const SUMMARY: &str = "summary.txt";
const GRADEBOOK_LIMIT_KIB: u64 = 64 * 1024;
const FEEDBACK_LIMIT_KIB: u64 = 1024;

pub fn run(path: &Path, options: &Options) -> anyhow::Result<()> {
    let out = expand_home(options.out.as_deref().unwrap_or("graded".as_ref()));
    let book_path = out.join(GRADEBOOK);
    open_gradebook(&book_path, options)?;

    let is_written = Arc::new(Mutex::new(false));
    let was_written = Arc::clone(&is_written);
    signals::on_interrupt(move || {
        let was_written = lock(&was_written);
        process_group::kill_all();
        if !*was_written {
            complain(&anyhow!("interrupted, so no gradebook was written"));
        }
        // The lock is kept, so that this stays true.
        std::mem::forget(was_written);
    })?;

    let (grader, download) = (grader(options)?, Workspace::new()?);
    let unzip = |zip: &Path, limit| grader.python.unzip(zip, &download, limit);
    let roster = roster::read(path, &out, &unzip)
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        !roster.students.is_empty(),
        "there are no submissions in {}",
        path.display()
    );
    let cannot_write = || format!("cannot write in {}", out.display());
    fs::create_dir_all(&out)
        .and_then(|()| tempfile::tempfile_in(&out))
        .with_context(cannot_write)?;
    ensure!(
        fs::canonicalize(&out)? != fs::canonicalize(path)?,
        "--out must not be the folder of submissions"
    );
    let results = grade_all(&grader, options, &roster.students)?;

    // It is read again, as someone may have typed in it meanwhile.
    let mut book = open_gradebook(&book_path, options)?;
    let mut is_written = lock(&is_written);
    let changes = enter(results, &mut book, &out);
    files::write_atomically(&book_path, &book.sheet.encode()?)
        .with_context(|| format!("cannot write {}", book_path.display()))?;
    *is_written = true;
    drop(is_written);

    let most = grader.rubric.weights.iter().map(|it| it.points).sum();
    let mut summary = summary::of_download(&roster);
    summary.extend(options.update.then_some(changes));
    summary += &summary::of_class(&book.sheet, most);
    files::write_atomically(&out.join(SUMMARY), summary.as_bytes()).with_context(cannot_write)?;
    let book_path = escape(&book_path.to_string_lossy());
    Ok(print(&format!(
        "{summary}\nWrote {book_path}, with {SUMMARY} and each student's feedback beside it.\n"
    ))?)
}

fn open_gradebook(path: &Path, options: &Options) -> anyhow::Result<Gradebook> {
    let shown = path.display();
    if !options.update {
        let advice =
            "It may hold style points, so grade into it with --update, or choose another --out";
        ensure!(path.symlink_metadata().is_err(), "{shown} exists. {advice}");
        return Ok(Gradebook::new());
    }
    let open = || {
        let book = Gradebook::decode(&files::read_bytes(path, GRADEBOOK_LIMIT_KIB)?)?;
        // On Windows this fails while a spreadsheet has it open, which is best known before grading.
        fs::File::options().append(true).open(path)?;
        anyhow::Ok(book)
    };
    open().with_context(|| format!("cannot update {shown}"))
}

fn grade_all(grader: &Grader, options: &Options, students: &[Student]) -> io::Result<Vec<Row>> {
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
fn grade(grader: &Grader, options: &Options, student: &Student) -> Row {
    let mut row = Row {
        student: student.entries[0].label.clone(),
        name: student.name.clone(),
        id: student.id.clone(),
        submitted: student.submitted.clone(),
        ..Row::default()
    };
    let mut try_grading = || {
        let scratch = Workspace::new()?;
        let unzip = |zip: &Path, limit| grader.python.unzip(zip, &scratch, limit);
        let Chosen { file, doubt } =
            upload::choose(&student.entries, &scratch.new_folder()?, &unzip)?;
        row.student.clone_from(&file.label);
        let submission = Submission::open(&file.path, file.neighbours)?;
        let mut grade = grader.grade(&submission)?;
        grade.doubt_unless_full(doubt);
        row.points = Some(grade.weights.map(|weight| grade.points(weight)));
        row.causes = feedback::causes(&grade);
        row.notes.extend(feedback::note(&grade));
        let report = feedback::report(
            &grade,
            &context(grader, options, file.shown.as_ref(), &submission.name),
        );
        anyhow::Ok(anstream::adapter::strip_str(&report.to_string()).to_string())
    };
    let text = try_grading().unwrap_or_else(|error| {
        row.notes.push(describe(&error));
        format!("{}{}.\n", feedback::NOT_GRADED, describe(&error))
    });
    row.feedback = format!("{}\n\n{text}", row.student);
    row
}

/// Puts the results into the gradebook and writes their feedback. Returns what changed, in words.
fn enter(results: Vec<Row>, book: &mut Gradebook, out: &Path) -> String {
    // All that we wrote earlier is read before any of it is replaced.
    let own_rows = book.find(&results).into_iter();
    let own_rows =
        Vec::from_iter(own_rows.map(|row| Some((row?, earlier_feedback(book, row?, out)))));
    let (mut taken, mut updated, mut added, mut kept) =
        (HashSet::from([SUMMARY.to_owned()]), 0, 0, Vec::new());
    for (mut result, own) in results.into_iter().zip(own_rows) {
        match own {
            Some((row, _)) if is_later(book.sheet.get(row, "student"), &result.student) => {
                kept.push(result.student);
                continue;
            }
            Some(_) => updated += 1,
            None => added += 1,
        }
        if let Err(error) = write_feedback(&result.student, &result.feedback, out, &mut taken) {
            result.notes.push(format!(
                "cannot write the feedback: {}",
                describe(&error.into())
            ));
        }
        book.put(&result, own.as_ref().map(|(row, earlier)| (*row, earlier)));
    }
    summary::of_update(updated, added, kept)
}

fn earlier_feedback(book: &Gradebook, row: usize, out: &Path) -> Earlier {
    let student = book.sheet.get(row, "student");
    let read = |name: &str| {
        let lines = files::read_lines(&out.join(format!("{name}.txt")), FEEDBACK_LIMIT_KIB).ok()?;
        (lines.first()? == name).then(|| lines.join("\n"))
    };
    Earlier(
        read(student)
            .or_else(|| read(student.strip_prefix('\'')?))
            .unwrap_or_default(),
    )
}

/// No two files get the same name, even where letter case does not count.
fn write_feedback(
    student: &str,
    text: &str,
    out: &Path,
    taken: &mut HashSet<String>,
) -> io::Result<()> {
    let (mut name, mut number) = (format!("{student}.txt"), 1);
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{student}.txt.{number}");
    }
    let path = out.join(name);
    path.metadata()
        .map_or(Ok(()), |it| files::require_ordinary(&it))?;
    fs::write(path, text)
}
