//! `connect4 hand-back`: marks and feedback go back into the course system.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};

use super::check_and_grade::{print, status};
use super::questions::shown;
use crate::grading::gradebook::book::Gradebook;
use crate::grading::gradebook::hand_back::export::Export;
use crate::grading::gradebook::hand_back::round::{FOLDER, Round, ZIP};
use crate::grading::gradebook::hand_back::sent::SENT;
use crate::grading::gradebook::shelf::GRADEBOOK;
use crate::grading::points::Points;
use crate::grading::run::python::{Confinement, Python, START_TIME};
use crate::system::english::counted;
use crate::system::files::expand_home;
use crate::system::folders::{file_name, is_inside};

#[derive(clap::Args)]
pub struct Options {
    /// Canvas's gradebook, Moodle's grading worksheet, or the grades of D2L or Blackboard
    export: PathBuf,
    /// The folder that grade wrote
    #[arg(long, value_name = "DIR", default_value = "graded")]
    from: PathBuf,
    /// The assignment, if the export has several, or one with another number than 7
    #[arg(long, value_name = "TITLE")]
    column: Option<String>,
    /// What the marks are out of; they are scaled to the column's maximum
    #[arg(long, value_name = "POINTS")]
    out_of: Option<Points>,
    /// Replace marks and comments that someone else has put on the site
    #[arg(long)]
    replace: bool,
    /// The interpreter that makes the zip [default: python3; on Windows py, or else python]
    #[arg(long, value_name = "COMMAND")]
    python: Option<OsString>,
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let (from, path) = (expand_home(&options.from), expand_home(&options.export));
    let folder = from.join(FOLDER);
    let cannot_fill = format!("cannot fill in {}", shown(&path));
    let mut book = Gradebook::open(&from)
        .with_context(|| format!("cannot read {}", from.join(GRADEBOOK).display()))?;
    let export = Export::open(&path, options.column.as_deref()).context(cannot_fill.clone())?;
    ensure!(
        !is_inside(&path, &folder),
        "{cannot_fill}: keep the export outside that folder, as each round replaces it"
    );
    let round = Round::new(&book, &export, options.out_of, options.replace).context(cannot_fill)?;
    if round.marks.is_empty() && round.unchanged == 0 {
        print(round.to_do().trim_start())?;
        bail!("every row is held back, so there is nothing new to upload");
    }
    let python = || Python::find(options.python.as_deref(), START_TIME, Confinement::Off);
    let sheet = file_name(&path.with_extension("csv"));
    let is_taken = sheet.eq_ignore_ascii_case(SENT);
    let sheet = if is_taken { "marks.csv".into() } else { sheet };
    let add = |draft: &Path| {
        if !round.zip.is_empty() {
            python()?.zip(&draft.join(ZIP), &round.zip)?;
        }
        if !round.marks.is_empty() {
            std::fs::write(draft.join(&sheet), export.with_marks(&round.marks)?)?;
        }
        Ok(())
    };
    (round.write(&mut book.shelf, add))
        .with_context(|| format!("cannot write {}", folder.display()))?;

    let (marks, format) = (counted(round.marks.len(), "mark"), export.format);
    let mut text = format!("Filled in {marks} for {}.", export.column.title);
    if round.unchanged > 0 {
        let _ = write!(text, " The site has {} already.", round.unchanged);
    }
    if !round.marks.is_empty() {
        let (system, upload) = (format.system.name(), format.upload);
        let _ = write!(
            text,
            " In {system}:\n  1. {upload}: {}",
            shown(&folder.join(sheet))
        );
    }
    if !round.zip.is_empty() {
        let zip = shown(&folder.join(ZIP));
        let _ = write!(text, "\n  2. {}: {zip}", format.zip_upload);
    }
    if !round.has_style {
        text += "\nNo row has points for style.";
    }
    let rest = format!(
        "In {}, read summary.txt first. sent.csv has each mark.",
        shown(&folder)
    );
    print(&format!("{text}\n{rest}\n{}", round.to_do()))?;
    Ok(status(round.held_back.is_empty()))
}
