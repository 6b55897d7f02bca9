//! How a class did, for whoever teaches it. It is made from the whole gradebook.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::Write;

use super::update::Changes;
use super::{Gradebook, Row, feedback, item_points, point_columns, twins};
use crate::grading::class::identity::System;
use crate::grading::class::roster::Roster;
use crate::grading::points::Points;
use crate::grading::rubric::Rubric;
use crate::system::english::{counted, first_few, listed};
use crate::system::escape::escape;

const BANDS: usize = 9;
const LONGEST_BAR: usize = 40;
const SHOWN_ENTRIES: usize = 8;
const WIDTH: usize = 80;

/// Which course system was recognised, and what was passed over.
pub fn of_download(roster: &Roster) -> String {
    let mut text = match roster.system {
        System::Plain => "Read as a plain folder: each entry is a student.\n".into(),
        system => format!("Read as a download from {}.\n", system.name()),
    };
    if let Some((entry, system)) = &roster.nearly {
        let system = system.name();
        let _ = writeln!(
            text,
            "Warning: {entry} looks like an entry of {system}, but the folder does not fit its download."
        );
    }
    if roster.earlier_attempts > 0 {
        let _ = writeln!(
            text,
            "Skipped {}.",
            counted(roster.earlier_attempts, "earlier attempt")
        );
    }
    text + &sentence("Skipped, as no student's file", roster.skipped.clone())
}

fn sentence(heading: &str, entries: Vec<String>) -> String {
    match first_few(entries, SHOWN_ENTRIES) {
        entries if entries.is_empty() => String::new(),
        entries => format!("{heading}: {}.\n", listed(&entries, "and")),
    }
}

/// `given` is the rubric that the command's flags set, if it has any.
pub fn of_update(changes: Changes, book: &Gradebook, given: Option<Rubric>) -> String {
    let updated = counted(changes.updated, "row");
    let mut text = format!("Updated {updated} and added {}.\n", changes.added.len());
    text += &sentence("Added", changes.added);
    text += &sentence("Changed", changes.regraded);
    text += &sentence(
        "Skipped, as the gradebook has a later attempt",
        changes.outdated,
    );
    let mut all_flags = Vec::new();
    for Row { record, .. } in book.rows.iter().filter(|row| book.total(row).is_some()) {
        let flags = match record.rubric {
            None => "unknown flags".into(),
            Some(rubric) if rubric == Rubric::default() => "no flags".into(),
            Some(rubric) => rubric.flags().join(" "),
        };
        if !all_flags.contains(&flags) {
            all_flags.push(flags);
        }
    }
    let flags = listed(&all_flags, "or with");
    if all_flags.len() > 1 {
        let _ = writeln!(
            text,
            "Warning: the rows may not share a rubric. They were graded with {flags}. \
            To be sure, grade the whole class again with --update and its flags."
        );
    } else if given.is_none() && book.usual_rubric().unwrap_or_default() != Rubric::default() {
        let _ = writeln!(text, "Graded with {flags}, as before.");
    }
    text
}

pub fn of_class(book: &Gradebook) -> String {
    let rows = Vec::from_iter(book.rows.iter().zip(book.names()));
    let totals = Vec::from_iter(book.rows.iter().filter_map(|row| book.total(row)));
    let mut text = format!(
        "Graded {} of {}.\n",
        totals.len(),
        counted(rows.len(), "student")
    );
    text += &spread(totals, book.usual_rubric().unwrap_or_default().most());

    let mut named = Vec::new();
    for (row, name) in &rows {
        let causes = book.cell(row, "causes").split_whitespace();
        named.extend(causes.map(|cause| (escape(cause), name)));
    }
    named.sort_by(|a, b| a.0.cmp(&b.0));
    let mut causes = Vec::from_iter(named.chunk_by(|a, b| a.0 == b.0));
    causes.sort_by_key(|students| Reverse(students.len()));
    if !causes.is_empty() {
        text += "\nCauses, with the students who have each:\n";
    }
    for students in causes {
        let _ = writeln!(text, "{:5}  {}", students.len(), students[0].0);
        text += &filled(students.iter().map(|it| it.1.as_str()));
    }

    let mut heading = "\nRows that need a person:\n";
    for ((row, name), repeat) in rows.iter().zip(twins::repeats(book)) {
        let mut notes = vec![escape(book.cell(row, "note"))];
        notes.extend(book.miscount(row));
        notes.extend(repeat);
        notes.extend(feedback::outdated(
            &book.folder,
            &row.record,
            book.total(row),
        ));
        notes.retain(|note| !note.is_empty());
        if !notes.is_empty() {
            let _ = writeln!(
                text,
                "{}  {name}: {}",
                std::mem::take(&mut heading),
                notes.join("; ")
            );
        }
    }
    text
}

impl Gradebook {
    /// What to call each row's student: their name, with their id if another has that name too.
    pub(super) fn names(&self) -> Vec<String> {
        let name = |row: &Row| {
            let names = [
                self.cell(row, "name"),
                self.cell(row, "student"),
                &row.record.attempt.entry,
            ];
            escape(
                names
                    .into_iter()
                    .find(|it| !it.is_empty())
                    .unwrap_or_default()
                    .trim_start_matches('\''),
            )
        };
        let mut counts = HashMap::<String, usize>::new();
        self.rows
            .iter()
            .for_each(|row| *counts.entry(name(row)).or_default() += 1);
        let distinct = |row: &Row| {
            let name = name(row);
            let others = [&row.record.identity.id, &row.record.attempt.entry];
            match others.into_iter().find(|it| !it.is_empty() && **it != name) {
                Some(other) if counts[&name] > 1 => format!("{name} ({other})"),
                _ => name,
            }
        };
        self.rows.iter().map(distinct).collect()
    }

    /// The items' sum stands in for a formula.
    fn total(&self, row: &Row) -> Option<Points> {
        match self.cell(row, "total").starts_with('=') {
            true => self.sum_of_items(row),
            false => self.sheet.points(row.place, "total"),
        }
    }

    /// Says so, if a person has typed over an item or the total, and not the other.
    pub(super) fn miscount(&self, row: &Row) -> Option<String> {
        if let Some((sum, total)) = self.sum_of_items(row).zip(self.total(row)) {
            return (sum != total)
                .then(|| format!("the items add up to {sum}, and the total is {total}"));
        }
        let is_broken = |column: &&str| self.sheet.points(row.place, column).is_none();
        let broken = row
            .record
            .points
            .and(point_columns().into_iter().find(is_broken))?;
        Some(format!("{broken} is no number"))
    }

    fn sum_of_items(&self, row: &Row) -> Option<Points> {
        Some(item_points(&self.sheet, row.place)?.into_iter().sum())
    }
}

fn spread(mut totals: Vec<Points>, most: Points) -> String {
    totals.sort();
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
pub(super) fn filled<'a>(names: impl Iterator<Item = &'a str>) -> String {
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
