//! `connect4 grade`: the handout's points, for one student or a class.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::testing::{Flags, print, status};
use crate::grading::Grader;
use crate::grading::class::upload::{self, Student};
use crate::grading::item::Weight;
use crate::grading::points::Points;
use crate::grading::report::gradebook::{self, Row};
use crate::grading::report::shell::Shell;
use crate::grading::report::summary::summarize;
use crate::grading::report::{self, feedback, gradescope};
use crate::grading::rubric::{Grade, Rubric};
use crate::grading::run::process_group;
use crate::grading::run::python::Python;
use crate::grading::run::submission::{Neighbours, Submission};
use crate::system::errors::describe;
use crate::system::escape::escape;
use crate::system::files::{self, expand_home};
use crate::system::threads::{self, Threads};
use crate::system::{progress, signals};

#[derive(clap::Args)]
#[command(mut_arg("gradescope", |flag| flag.conflicts_with("out")))]
#[command(mut_arg("threads", |flag| flag.help("Grade this many students at once, up to 256 [default: all cores]")))]
pub struct Options {
    /// A student's proj07.py, or a folder with a folder or .py file for each student
    #[arg(value_name = "FILE|FOLDER")]
    path: PathBuf,
    /// For a folder: where gradebook.csv and each student's feedback go [default: graded]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Change an item's points, as in game_logic=5; give it once for each item
    #[arg(long = "weight", value_name = "ITEM=POINTS")]
    weights: Vec<Weight>,
    /// Take at most this from a transcript whose game is right and whose text alone differs
    #[arg(long, value_name = "POINTS")]
    wording_cost: Option<Points>,
    /// The interpreter, Python 3.9 or later [default: python3; on Windows py, or else python]
    #[arg(long, value_name = "COMMAND")]
    python: Option<OsString>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let (path, results) = (
        expand_home(&options.path),
        options.flags.gradescope.as_deref(),
    );
    if path.is_dir() && results.is_none() {
        return grade_class(&path, options).map(|()| ExitCode::SUCCESS);
    }
    let items = Weight::all(&options.weights).map(|it| (it.item.to_string(), it.points));
    let (grade, context) = gradescope::guard(results, &items, || {
        let (grade, context) = grade_one(&path, options)
            .with_context(|| format!("cannot grade {}", path.display()))?;
        gradescope::write(results, &feedback::gradescope_tests(&grade, &context))?;
        Ok((grade, context))
    })?;
    print(&feedback::report(&grade, &context).to_string())?;
    Ok(status(grade.total() == grade.most()))
}

fn grade_one(path: &Path, options: &Options) -> anyhow::Result<(Grade, report::Context)> {
    // Gradescope's results are for one student, so there a folder is one student's upload.
    let file = if path.is_dir() {
        &upload::file_in(path)?
    } else {
        path
    };
    let submission = Submission::open(file, Neighbours::Own)?;
    ensure!(
        options.out.is_none(),
        "--out is for a folder of submissions, and this is a file"
    );
    let shown = if options.flags.gradescope.is_some() {
        &submission.name
    } else {
        file
    };
    let grader = grader(options)?;
    Ok((
        grader.grade(&submission)?,
        context(&grader, options, shown, shown),
    ))
}

fn grade_class(folder: &Path, options: &Options) -> anyhow::Result<()> {
    let out = expand_home(options.out.as_deref().unwrap_or("graded".as_ref()));
    let book = out.join("gradebook.csv");
    let require_no_book = || {
        let advice = "It may hold style points, so move it or choose another --out";
        ensure!(
            book.symlink_metadata().is_err(),
            "{} exists. {advice}",
            book.display()
        );
        Ok(())
    };
    require_no_book()?;
    let students =
        upload::read(folder, &out).with_context(|| format!("cannot read {}", folder.display()))?;
    ensure!(
        !students.is_empty(),
        "there are no submissions in {}",
        folder.display()
    );
    let grader = grader(options)?;
    let cannot_write = || format!("cannot write in {}", out.display());
    fs::create_dir_all(&out)
        .and_then(|()| tempfile::tempfile_in(&out))
        .with_context(cannot_write)?;
    ensure!(
        fs::canonicalize(&out)? != fs::canonicalize(folder)?,
        "--out must not be the folder of submissions"
    );

    let (mut rows, progress) = (Vec::new(), progress::bar(students.len(), "students"));
    progress.tick();
    let worker = || |student| row(&grader, options, student, folder, &out);
    threads::map_in_order(options.threads.count(), students.iter(), worker, |row| {
        rows.push(row);
        progress.inc(1);
        Ok(())
    })?;
    drop(progress);

    require_no_book()?;
    files::write_atomically(&book, &gradebook::encode(&rows)?).with_context(cannot_write)?;
    let most = grader.rubric.weights.iter().map(|it| it.points).sum();
    let book = escape(&book.to_string_lossy());
    let summary = summarize(&rows, most);
    Ok(print(&format!(
        "{summary}\nWrote {book}, with each student's feedback beside it.\n"
    ))?)
}

fn grader(options: &Options) -> anyhow::Result<Grader> {
    signals::on_interrupt(process_group::kill_all)?;
    let python = Python::find(options.python.as_deref(), options.flags.timeout)?;
    let rubric = Rubric {
        weights: Weight::all(&options.weights),
        wording_cost: options.wording_cost,
    };
    Ok(Grader::new(python, rubric, options.flags.spacing()))
}

/// `graded` is the file, and `run` its name in commands for the student, who has their own Python.
fn context(grader: &Grader, options: &Options, graded: &Path, run: &Path) -> report::Context {
    let mut flags = format!("--timeout {}", options.flags.timeout.as_secs_f64());
    for Weight { item, points } in &options.weights {
        flags += &format!(" --weight {item}={points}");
    }
    flags.extend(
        options
            .wording_cost
            .map(|cost| format!(" --wording-cost {cost}")),
    );
    flags.extend(options.flags.ignore_spacing.then_some(" --ignore-spacing"));
    let file = Shell::of_user().quote(&graded.to_string_lossy());
    let (ours, python) = (env!("CARGO_PKG_VERSION"), &grader.python);
    report::Context {
        command: vec![python.usual_command().into(), run.to_string_lossy().into()],
        unset: Vec::new(),
        python_version: Some(python.version.clone()),
        provenance: format!(
            "Graded {file} with connect4 {ours}, Python {} and {flags}",
            python.version
        ),
    }
}

/// Grades a student and writes the feedback. Whatever goes wrong becomes the row's note.
fn row(grader: &Grader, options: &Options, student: &Student, folder: &Path, out: &Path) -> Row {
    let graded = student.file().and_then(|(file, neighbours)| {
        let submission = Submission::open(&file, neighbours)?;
        let in_class = file.strip_prefix(folder).unwrap_or(&file);
        Ok((
            grader.grade(&submission)?,
            context(grader, options, in_class, &submission.name),
        ))
    });
    let (mut row, feedback) = match graded {
        Ok((grade, context)) => {
            let report = feedback::report(&grade, &context).to_string();
            (
                Row::graded(&student.name, &grade),
                anstream::adapter::strip_str(&report).to_string(),
            )
        }
        Err(error) => {
            let cause = describe(&error);
            let feedback = format!("Not graded: {cause}.\n");
            (Row::ungraded(&student.name, cause), feedback)
        }
    };
    let feedback = format!("{}\n\n{feedback}", student.name);
    if let Err(error) =
        files::write_atomically(&out.join(&student.feedback_file), feedback.as_bytes())
    {
        let earlier = row.note.map(|note| note + "; ").unwrap_or_default();
        row.note = Some(format!(
            "{earlier}cannot write the feedback: {}",
            describe(&error.into())
        ));
    }
    row
}
