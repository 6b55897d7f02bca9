//! How a class did, for whoever teaches it. It is made from the whole gradebook.

use std::collections::HashMap;
use std::fmt::Write;

use super::update::Changes;
use super::{Gradebook, Row, item_points};
use crate::grading::class::identity::System;
use crate::grading::class::roster::Roster;
use crate::grading::points::Points;
use crate::grading::rubric::Rubric;
use crate::system::english::{counted, first_few, listed};
use crate::system::escape::escape;
use crate::system::sort::{sort_by, sort_by_key};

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
    if !roster.skipped.is_empty() {
        let names = listed(&first_few(roster.skipped.clone(), SHOWN_ENTRIES), "and");
        let _ = writeln!(text, "Skipped, as no student's file: {names}.");
    }
    text
}

/// `given` is the rubric that the command's flags set, if it has any.
pub fn of_update(changes: Changes, book: &Gradebook, given: Option<Rubric>) -> String {
    let Changes {
        updated,
        added,
        outdated,
    } = changes;
    let mut text = format!("Updated {} and added {added}.\n", counted(updated, "row"));
    if !outdated.is_empty() {
        let names = listed(&first_few(outdated, SHOWN_ENTRIES), "and");
        let _ = writeln!(
            text,
            "Skipped, as the gradebook has a later attempt: {names}."
        );
    }
    let mut all_flags = Vec::new();
    for Row { record, .. } in book.rows.iter().filter(|it| it.record.points.is_some()) {
        let flags = match record.rubric {
            None => "unknown flags".into(),
            Some(rubric) if rubric == Rubric::default() => "no flags".into(),
            Some(rubric) => rubric.to_string(),
        };
        if !all_flags.contains(&flags) {
            all_flags.push(flags);
        }
    }
    let flags = listed(&all_flags, "or with");
    if all_flags.len() > 1 {
        let _ = writeln!(
            text,
            "Warning: the rows may not share a rubric. They were graded with {flags}."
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
    sort_by(&mut named, &|a, b| a.0.cmp(&b.0));
    let mut causes = Vec::from_iter(named.chunk_by(|a, b| a.0 == b.0));
    sort_by_key(&mut causes, |students| usize::MAX - students.len());
    if !causes.is_empty() {
        text += "\nCauses, with the students who have each:\n";
    }
    for students in causes {
        let _ = writeln!(text, "{:5}  {}", students.len(), students[0].0);
        text += &filled(students.iter().map(|it| it.1.as_str()));
    }

    let mut heading = "\nRows that need a person:\n";
    let mut first_rows = HashMap::new();
    for (row, name) in &rows {
        let mut notes = vec![escape(book.cell(row, "note"))];
        notes.extend(book.miscount(row));
        let first = *first_rows
            .entry(row.record.identity.whole_key())
            .or_insert(*row);
        if first.place != row.place {
            notes.push(format!(
                "{} is the same student's",
                first.record.attempt.entry
            ));
        }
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
        let distinct = |row: &Row| match (name(row), &*row.record.identity.id) {
            (name, _) if counts[&name] == 1 => name,
            (name, "") => format!("{name} ({})", row.record.attempt.entry),
            (name, id) => format!("{name} ({id})"),
        };
        self.rows.iter().map(distinct).collect()
    }

    /// The items' sum stands in for a formula.
    pub(super) fn total(&self, row: &Row) -> Option<Points> {
        match self.cell(row, "total").starts_with('=') {
            true => self.sum_of_items(row),
            false => self.sheet.points(row.place, "total"),
        }
    }

    /// Says so, if a person has typed over an item or the total, and not the other.
    pub(super) fn miscount(&self, row: &Row) -> Option<String> {
        match (self.sum_of_items(row), self.total(row)?) {
            (Some(sum), total) if sum != total => Some(format!(
                "the items add up to {sum}, and the total is {total}"
            )),
            (None, _) if row.record.points.is_some() => Some("an item is no number".into()),
            _ => None,
        }
    }

    fn sum_of_items(&self, row: &Row) -> Option<Points> {
        Some(item_points(&self.sheet, row.place)?.into_iter().sum())
    }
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
