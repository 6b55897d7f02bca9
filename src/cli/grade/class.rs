//! `connect4 grade` for a class: grading each student, and writing what comes of it.

use std::fs;
use std::io;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, anyhow, ensure};

use super::Options;
use crate::cli::check_and_grade::print;
use crate::cli::questions::shown;
use crate::cli::signals;
use crate::grading::class::identity::System;
use crate::grading::class::roster;
use crate::grading::gradebook::book::Gradebook;
use crate::grading::gradebook::lock::lock_folder;
use crate::grading::gradebook::plan::{self, Plan, Task};
use crate::grading::gradebook::shelf::{GRADEBOOK, SUMMARY, WORK};
use crate::grading::gradebook::summary::Summary;
use crate::grading::gradebook::update::Graded;
use crate::grading::grader::Grader;
use crate::grading::run::process_group;
use crate::grading::run::python::Confinement;
use crate::grading::run::workspace::Workspace;
use crate::grading::student;
use crate::system::english::counted;
use crate::system::errors::complain;
use crate::system::files::{self, expand_home};
use crate::system::folders::is_inside;
use crate::system::threads::lock;
use crate::system::{progress, threads};

/// Whether the gradebook is written. It is locked while that happens.
static IS_WRITTEN: Mutex<bool> = Mutex::new(false);

/// With no `path`, or one among the students' folders, every row is graded again.
pub fn run(path: Option<&Path>, options: &Options) -> anyhow::Result<()> {
    let folder = expand_home(options.out.as_deref().unwrap_or("graded".as_ref()));
    let (book, mut summary) = (open(&folder, options)?, Summary::default());
    let path = path.filter(|path| !is_inside(path, &folder.join(WORK)));
    signals::on_interrupt(give_up)?;
    let private = [path.unwrap_or(&folder), &folder];
    let grader = Grader::new(options.find_python(Confinement::Required(&private))?);
    let unzip = |zip: &Path, folder: &Path, limit| grader.python.unzip(zip, folder, limit);
    let (download, mut students, mut time) = (Workspace::new()?, Vec::new(), String::new());
    if let Some(path) = path {
        let name = shown(path);
        let is_out = is_inside(path, &folder) && is_inside(&folder, path);
        ensure!(!is_out, "--out must not be the folder of submissions");
        let roster = roster::read(path, &folder, &download, &unzip);
        let roster = roster.context(format!("cannot read {name}"))?;
        ensure!(
            !roster.students.is_empty(),
            "there are no submissions in {name}"
        );
        if roster.system == System::Moodle {
            time = grader.python.time_of(path)?;
        }
        summary.add_download(&roster);
        students = roster.students;
    }

    let name = shown(&folder);
    let cannot_write = format!("cannot write in {name}");
    let locked = fs::create_dir_all(&folder).and_then(|()| lock_folder(&folder));
    let busy = format!("another run is grading into {name}. Try again when it has ended");
    let _lock = locked.context(cannot_write.clone())?.context(busy)?;
    let arrivals = Workspace::within(&folder, |_| Ok(()))?;
    let unpack = |student| plan::unpack(student, &arrivals, &unzip);
    let uploads: anyhow::Result<_> = students.into_iter().map(unpack).collect();
    let uploads = uploads.context(cannot_write.clone())?;
    let plan = book.plan(uploads, &time, options.rubric());
    let plan = plan.context(format!("cannot update {name}, so nothing was changed"))?;
    let results = grade_all(&grader, options, &plan);
    let results = results.context("grading failed, so no gradebook was written")?;

    // It is read again, as someone may have typed in it meanwhile.
    let (mut book, mut is_written) = (open(&folder, options)?, lock(&IS_WRITTEN));
    let changes = book.enter(plan, results).context(cannot_write.clone())?;
    *is_written = true;
    drop(is_written);
    if options.update {
        summary.head += &changes.head;
        summary.lists += &changes.lists;
    }
    summary.add_class(&book);
    let text = summary.head.clone() + &summary.lists;
    files::write_atomically(&folder.join(SUMMARY), text.as_bytes()).context(cannot_write)?;
    let (head, rows) = (summary.head, counted(summary.doubts, "row"));
    Ok(print(&format!(
        "{head}\nNext, in {name}:\n  \
         1. Read {SUMMARY}, where a person is needed for {rows}. Clear a note once it is settled.\n  \
         2. Read the code in {WORK}, and type style into {GRADEBOOK}.\n  \
         3. Run hand-back on the course system's export.\n"
    ))?)
}

fn open(folder: &Path, options: &Options) -> anyhow::Result<Gradebook> {
    let path = folder.join(GRADEBOOK);
    if !options.update {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists. It may hold style points, so add --update, or choose another --out",
            path.display()
        );
        return Ok(Gradebook::new(folder));
    }
    let cannot_update = || format!("cannot update {}", path.display());
    let book = Gradebook::open(folder).with_context(cannot_update)?;
    // On Windows this fails while a spreadsheet has it open, which is best known before grading.
    let file = fs::File::options().append(true).open(&path);
    file.with_context(cannot_update)?;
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

fn grade_all(grader: &Grader, options: &Options, plan: &Plan) -> io::Result<Vec<Graded>> {
    let (mut results, progress) = (Vec::new(), progress::bar(plan.tasks.len(), "students"));
    progress.tick();
    let worker = || |task: &Task| student::grade(grader, &task.code, &plan.rubric);
    let keep = |result: io::Result<_>| {
        progress.inc(1);
        result.map(|graded| results.push(graded))
    };
    threads::map_in_order(options.threads.count(), plan.tasks.iter(), worker, keep)?;
    Ok(results)
}
