//! `connect4 grade` for a class: grading each student, and writing what comes of it.

use std::fs;
use std::io;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, anyhow, ensure};

use super::Options;
use crate::cli::check_and_grade::print;
use crate::cli::signals;
use crate::grading::class::roster::{self, Student};
use crate::grading::gradebook::lock::lock_folder;
use crate::grading::gradebook::update::Graded;
use crate::grading::gradebook::{GRADEBOOK, Gradebook, SUMMARY, summary};
use crate::grading::grader::Grader;
use crate::grading::rubric::Rubric;
use crate::grading::run::process_group;
use crate::grading::run::python::Confinement;
use crate::grading::run::workspace::Workspace;
use crate::grading::student;
use crate::system::errors::complain;
use crate::system::escape::escape;
use crate::system::files::{self, expand_home};
use crate::system::threads::lock;
use crate::system::{progress, threads};

/// Whether the gradebook is written. It is locked while that happens.
static IS_WRITTEN: Mutex<bool> = Mutex::new(false);

pub fn run(path: &Path, options: &Options) -> anyhow::Result<()> {
    let folder = expand_home(options.out.as_deref().unwrap_or("graded".as_ref()));
    let book = open(&folder, options)?;
    signals::on_interrupt(give_up)?;

    let grader = Grader::new(options.find_python(Confinement::Required(&[path, &folder]))?);
    let download = Workspace::new()?;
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
    let _lock = lock_folder(&folder)
        .with_context(cannot_write)?
        .with_context(|| {
            format!(
                "another run is grading into {}. Try again when it has ended",
                folder.display()
            )
        })?;
    let rubrics = match options.rubric() {
        Some(given) => vec![given; roster.students.len()],
        None => book.rubrics(&roster.students),
    };
    let results = grade_all(&grader, options, &roster.students, rubrics)
        .context("grading failed, so no gradebook was written")?;

    // It is read again, as someone may have typed in it meanwhile.
    let mut book = open(&folder, options)?;
    let mut is_written = lock(&IS_WRITTEN);
    let changes = book.enter(results);
    book.save()?;
    *is_written = true;
    drop(is_written);

    let mut summary = summary::of_download(&roster);
    if options.update {
        summary += &summary::of_update(changes, &book, options.rubric());
    }
    summary += &summary::of_class(&book);
    files::write_atomically(&folder.join(SUMMARY), summary.as_bytes())
        .with_context(cannot_write)?;
    let gradebook = escape(&folder.join(GRADEBOOK).to_string_lossy());
    Ok(print(&format!(
        "{summary}\nWrote {gradebook}, with {SUMMARY} and each student's feedback beside it.\n"
    ))?)
}

fn open(folder: &Path, options: &Options) -> anyhow::Result<Gradebook> {
    let path = folder.join(GRADEBOOK);
    if !options.update {
        let advice =
            "It may hold style points, so grade into it with --update, or choose another --out";
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists. {advice}",
            path.display()
        );
        return Ok(Gradebook::new(folder));
    }
    let cannot_update = || format!("cannot update {}", path.display());
    let book = Gradebook::open(folder).with_context(cannot_update)?;
    // On Windows this fails while a spreadsheet has it open, which is best known before grading.
    fs::File::options()
        .append(true)
        .open(&path)
        .with_context(cannot_update)?;
    Ok(book)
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

fn grade_all(
    grader: &Grader,
    options: &Options,
    students: &[Student],
    rubrics: Vec<Rubric>,
) -> io::Result<Vec<Graded>> {
    let (mut results, progress) = (Vec::new(), progress::bar(students.len(), "students"));
    progress.tick();
    let worker = || |(student, rubric)| student::grade(grader, student, rubric);
    threads::map_in_order(
        options.threads.count(),
        students.iter().zip(rubrics),
        worker,
        |result| {
            results.push(result?);
            progress.inc(1);
            Ok(())
        },
    )?;
    Ok(results)
}
