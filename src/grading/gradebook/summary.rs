//! How a class did, for whoever teaches it. It is made from the whole gradebook.

use std::fmt::Write;

use super::sheet::Sheet;
use crate::grading::class::entry_names::name_in;
use crate::grading::class::roster::Roster;
use crate::grading::item::Weight;
use crate::grading::points::Points;
use crate::system::english::{counted, first_few, listed};
use crate::system::escape::escape;
use crate::system::sort::{sort_by, sort_by_key};

/// What a person calls the rows that they add below the class.
const NO_STUDENTS: [&str; 6] = ["", "total", "sum", "average", "mean", "median"];
const BANDS: usize = 9;
const LONGEST_BAR: usize = 40;
const SHOWN_ENTRIES: usize = 8;
const WIDTH: usize = 80;

/// Which course system was recognised, and what was passed over.
pub fn of_download(roster: &Roster) -> String {
    let Some(system) = roster.system else {
        return "Read as a plain folder: each entry is a student.\n".into();
    };
    let mut text = format!("Read as a download from {system}.\n");
    if roster.earlier_attempts > 0 {
        let _ = writeln!(
            text,
            "Skipped {}.",
            counted(roster.earlier_attempts, "earlier attempt")
        );
    }
    if !roster.skipped.is_empty() {
        let names = listed(&first_few(roster.skipped.clone(), SHOWN_ENTRIES), "and");
        let _ = writeln!(text, "Skipped, as no student's file: {names}.");
    }
    text
}

/// What `--update` did to the rows.
#[derive(Default)]
pub struct Changes {
    pub updated: usize,
    pub added: usize,
    /// The entries that are older than what the gradebook has.
    pub outdated: Vec<String>,
    /// What other rows were graded with, if that is not the same.
    pub other_flags: Option<String>,
}

pub fn of_update(
    Changes {
        updated,
        added,
        outdated,
        other_flags,
    }: Changes,
) -> String {
    let mut text = format!("Updated {} and added {added}.\n", counted(updated, "row"));
    if !outdated.is_empty() {
        let names = listed(&first_few(outdated, SHOWN_ENTRIES), "and");
        let _ = writeln!(
            text,
            "Skipped, as the gradebook has a later attempt: {names}."
        );
    }
    if let Some(flags) = other_flags {
        let flags = if flags.is_empty() {
            "none".into()
        } else {
            escape(&flags)
        };
        let _ = writeln!(
            text,
            "Warning: other rows were graded with other flags for the rubric ({flags})."
        );
    }

    text
}

pub fn of_class(sheet: &Sheet, most: Points) -> String {
    let is_student = |&row: &usize| {
        !NO_STUDENTS
            .iter()
            .any(|it| sheet.get(row, "student").eq_ignore_ascii_case(it))
    };
    let rows = Vec::from_iter((0..sheet.rows.len()).filter(is_student));
    let name = |row| {
        let cell = [sheet.get(row, "name"), sheet.get(row, "student")]
            .into_iter()
            .find(|it| !it.is_empty());
        escape(cell.unwrap_or_default().trim_start_matches('\''))
    };
    let totals = Vec::from_iter(rows.iter().filter_map(|&row| total(sheet, row)));
    let mut text = format!(
        "Graded {} of {}.\n",
        totals.len(),
        counted(rows.len(), "student")
    );
    text += &spread(totals, most);

    let mut named = Vec::new();
    for &row in &rows {
        named.extend(
            sheet
                .get(row, "causes")
                .split_whitespace()
                .map(|cause| (escape(cause), name(row))),
        );
    }
    sort_by(&mut named, &|a, b| a.0.cmp(&b.0));
    let mut causes = Vec::from_iter(named.chunk_by(|a, b| a.0 == b.0));
    sort_by_key(&mut causes, |students| usize::MAX - students.len());
    text.extend((!causes.is_empty()).then_some("\nCauses, with the students who have each:\n"));
    for students in causes {
        let _ = writeln!(text, "{:5}  {}", students.len(), students[0].0);
        text += &filled(students.iter().map(|it| it.1.as_str()));
    }

    let twins = twins(sheet, &rows);
    text.extend((!twins.is_empty()).then_some("\nRows that may be one student's:\n"));
    for rows in twins {
        text += &filled(
            Vec::from_iter(rows.iter().map(|&it| escape(sheet.get(it, "student"))))
                .iter()
                .map(String::as_str),
        );
    }

    let noted = Vec::from_iter(
        rows.into_iter()
            .filter(|&row| !sheet.get(row, "note").is_empty()),
    );
    text.extend((!noted.is_empty()).then_some("\nRows that need a person:\n"));
    for row in noted {
        let _ = writeln!(text, "  {}: {}", name(row), escape(sheet.get(row, "note")));
    }
    text
}

/// The items' sum stands in for a formula.
fn total(sheet: &Sheet, row: usize) -> Option<Points> {
    let items = Weight::all(&[]).map(|it| sheet.points(row, &it.item.to_string()));
    sheet.points(row, "total").or(items.into_iter().sum())
}

/// Groups of rows that seem to be the same student's, by their names.
fn twins(sheet: &Sheet, rows: &[usize]) -> Vec<Vec<usize>> {
    let key = |row| {
        let [student, name] = ["student", "name"].map(|it| sheet.get(row, it));
        name_in(student)
            .unwrap_or_else(|| if name.is_empty() { student } else { name }.to_owned())
            .to_lowercase()
    };
    let mut keyed = Vec::from_iter(rows.iter().map(|&row| (key(row), row)));
    sort_by(&mut keyed, &Ord::cmp);
    let alike = keyed.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() > 1);
    alike.map(|it| it.iter().map(|it| it.1).collect()).collect()
}

fn spread(mut totals: Vec<Points>, most: Points) -> String {
    sort_by(&mut totals, &Ord::cmp);
    let (Some(lowest), Some(highest), count) = (totals.first(), totals.last(), totals.len()) else {
        return String::new();
    };
    let median = (totals[(count - 1) / 2] + totals[count / 2]).share(1, 2);
    let mean = totals.iter().copied().sum::<Points>().share(1, count);
    let full = totals.iter().filter(|&&total| total == most).count();
    let mut text = format!(
        "Totals, of {most}: lowest {lowest}, median {median}, mean {mean}, highest {highest}; {full} with full points.\n"
    );
    // Full points are a band of their own.
    let floor = |band| most.share(band, BANDS);
    let mut bands = [0; BANDS + 1];
    for &total in &totals {
        bands[(1..=BANDS).filter(|&band| floor(band) <= total).count()] += 1;
    }
    let fullest = bands.into_iter().max().unwrap_or_default().max(LONGEST_BAR);
    for band in (0..=BANDS).rev().filter(|&band| bands[band] > 0) {
        let label = if band == BANDS {
            most.to_string()
        } else {
            format!("{} to <{}", floor(band), floor(band + 1))
        };
        let bar = "#".repeat((bands[band] * LONGEST_BAR).div_ceil(fullest));
        let _ = writeln!(text, "{label:>15} {:4}  {bar}", bands[band]);
    }
    text
}

/// The names, indented, in lines that fit a terminal. A name may hold a comma.
fn filled<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut lines = Vec::<String>::new();
    for name in names {
        match lines.last_mut() {
            Some(line) if line.chars().count() + name.chars().count() + 2 < WIDTH => {
                *line += &format!("; {name}")
            }
            _ => lines.push(format!("       {name}")),
        }
    }
    lines.join(";\n") + "\n"
}
