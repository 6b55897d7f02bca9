//! `connect4 hand-back`: marks and feedback go back into the course system.

use std::ffi::OsString;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};

use super::check_and_grade::{print, status};
use super::questions::shown;
use crate::grading::gradebook::hand_back::{self, Export, HandBack};
use crate::grading::gradebook::{GRADEBOOK, Gradebook};
use crate::grading::run::python::{Confinement, Python, START_TIME};
use crate::system::english::{counted, listed};
use crate::system::escape::escape;
use crate::system::files::{self, expand_home};
use crate::system::folders::{file_name, visible_entries};

const ZIP: &str = "feedback.zip";

#[derive(clap::Args)]
pub struct Options {
    /// Canvas's gradebook, Moodle's grading worksheet, or the grades of D2L or Blackboard
    export: PathBuf,
    /// The folder that grade wrote
    #[arg(long, value_name = "DIR", default_value = "graded")]
    from: PathBuf,
    /// The assignment, if the export has several
    #[arg(long, value_name = "TITLE")]
    column: Option<String>,
    /// The interpreter that makes the zip [default: python3; on Windows py, or else python]
    #[arg(long, value_name = "COMMAND")]
    python: Option<OsString>,
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let from = expand_home(&options.from);
    let path = expand_home(&options.export);
    let book = Gradebook::open(&from)
        .with_context(|| format!("cannot read {}", from.join(GRADEBOOK).display()))?;
    let export = Export::open(&path, options.column.as_deref())
        .with_context(|| format!("cannot fill in {}", path.display()))?;
    let format = export.format;
    let title = escape(&export.title);
    let result = hand_back::prepare(&book, export)?;
    let folder = from.join("hand-back");
    if result.count == 0 {
        print(&(held_back(&result) + &left_over(&folder, &[])))?;
        bail!("every row is held back, so nothing was written. Is it this assignment's export?");
    }

    let sheet = folder.join(path.file_name().unwrap_or_default());
    let zip = folder.join(ZIP);
    ensure!(
        fs::canonicalize(&sheet).ok() != fs::canonicalize(&path).ok(),
        "{} would be replaced. Keep the export outside that folder",
        sheet.display()
    );
    write(&result, &sheet, &zip, options)
        .with_context(|| format!("cannot write in {}", folder.display()))?;

    let marks = counted(result.count, "mark");
    let mut text = format!(
        "Filled in {marks} for {title}. In {}:\n",
        format.system.name()
    );
    let _ = writeln!(text, "  1. {}: {}", format.upload, shown(&sheet));
    if let Some(way) = format.zip.as_ref().filter(|_| !result.zip.is_empty()) {
        let _ = writeln!(text, "  2. {}: {}", way.upload, shown(&zip));
    }
    text += &left_over(&folder, &[sheet, zip]);
    print(&(text + &held_back(&result) + &result.remarks))?;
    Ok(status(result.held_back.is_empty()))
}

fn write(result: &HandBack, sheet: &Path, zip: &Path, options: &Options) -> anyhow::Result<()> {
    let mut zipped = None;
    if !result.zip.is_empty() {
        zipped = Some(
            Python::find(options.python.as_deref(), START_TIME, Confinement::Off)?
                .zip(&result.zip)?,
        );
    }
    fs::create_dir_all(sheet.parent().unwrap_or(sheet))?;
    files::write_atomically(sheet, &result.sheet)?;
    match zipped {
        Some(bytes) => files::write_atomically(zip, &bytes)?,
        None if zip.exists() => fs::remove_file(zip)?,
        None => {}
    }
    Ok(())
}

fn held_back(result: &HandBack) -> String {
    if result.held_back.is_empty() {
        return String::new();
    }
    let rows = result.held_back.join("\n  ");
    format!("Held back, until you mend the row in {GRADEBOOK}:\n  {rows}\n")
}

/// Names the files that this run did not write. They may be anyone's, so they stay.
fn left_over(folder: &Path, written: &[PathBuf]) -> String {
    let mut others = visible_entries(folder).unwrap_or_default();
    others.retain(|path| !written.contains(path));
    if others.is_empty() {
        return String::new();
    }
    let names: Vec<_> = others.iter().map(|path| escape(&file_name(path))).collect();
    format!(
        "Do not upload what is left from before: {}.\n",
        listed(&names, "and")
    )
}
