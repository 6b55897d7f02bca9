//! How a class did, for whoever teaches it. It is made from the whole gradebook.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use super::book::Gradebook;
use crate::grading::class::identity::System;
use crate::grading::class::roster::Roster;
use crate::grading::points::Points;
use crate::system::english::counted;
use crate::system::escape::escape;

const BANDS: usize = 9;
const LONGEST_BAR: usize = 40;
const WIDTH: usize = 80;

#[derive(Default)]
pub struct Summary {
    /// The few lines that are printed too.
    pub head: String,
    pub lists: String,
    /// How many rows need a person.
    pub doubts: usize,
}

impl Summary {
    /// Which course system was recognised, and what was passed over.
    pub fn add_download(&mut self, roster: &Roster) {
        self.head += &match roster.system {
            System::Plain => "Read as a plain folder: each entry is a student.\n".into(),
            system => format!("Read as a download from {}.\n", system.name()),
        };
        if let Some((entry, system)) = &roster.nearly {
            let like = format!("{entry} looks like an entry of {}", system.name());
            let _ = writeln!(self.head, "Warning: {like}, but the rest do not.");
        }
        let heading = "Skipped, as no student's file, or of an earlier attempt";
        self.lists += &list(heading, &roster.skipped);
    }

    pub fn of_update(all: usize, added: &[String], changed: &[String], older: &[String]) -> Self {
        let (updated, mut summary) = (counted(all - added.len(), "row"), Summary::default());
        summary.head = format!("Updated {updated} and added {}.\n", added.len());
        if !older.is_empty() {
            let uploads = counted(older.len(), "upload");
            let _ = writeln!(summary.head, "Skipped {uploads}, as older than the row's.");
        }
        summary.lists = list("Added", added) + &list("Changed", changed);
        summary.lists += &list("Skipped, as older than the row's", older);
        summary
    }

    pub fn add_class(&mut self, book: &Gradebook) {
        let (rubric, mut totals) = (book.rubric.unwrap_or_default(), Vec::new());
        let (mut causes, mut doubts) = (BTreeMap::<_, Vec<_>>::new(), String::new());
        for (row, name) in book.rows.iter().zip(book.names()) {
            totals.extend(book.total(row));
            for cause in book.cell(row, "causes").split_whitespace() {
                causes.entry(escape(cause)).or_default().push(name.clone());
            }
            let doubt = book.doubt(row);
            if !doubt.is_empty() {
                let _ = writeln!(doubts, "  {name}: {doubt}");
                self.doubts += 1;
            }
        }
        let (count, class) = (totals.len(), counted(book.rows.len(), "student"));
        let flags = rubric.flags().join(" ");
        let with = if flags.is_empty() { "" } else { ", with " };
        let _ = writeln!(self.head, "Graded {count} of {class}{with}{flags}.");
        self.head += &spread(totals, rubric.most());
        let mut causes: Vec<_> = causes.into_iter().collect();
        causes.sort_by_key(|(_, names)| Reverse(names.len()));
        for (cause, names) in causes {
            self.lists += &list(&format!("{} with {cause}", names.len()), &names);
        }
        if self.doubts > 0 {
            self.lists = format!("\nRows that need a person:\n{doubts}{}", self.lists);
        }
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
        let label = match band {
            BANDS => most.to_string(),
            _ => format!("{} to <{}", floor(band), floor(band + 1)),
        };
        let bar = "#".repeat((bands[band] * LONGEST_BAR).div_ceil(fullest));
        let _ = writeln!(text, "{label:>15} {:4}  {bar}", bands[band]);
    }
    text
}

/// The names under their heading, in lines that fit a terminal, or nothing. A name may hold a comma.
pub(super) fn list(heading: &str, names: &[String]) -> String {
    let mut lines = Vec::<String>::new();
    for name in names {
        let has_room = |line: &&mut String| line.chars().count() + name.chars().count() + 2 < WIDTH;
        match lines.last_mut().filter(has_room) {
            Some(line) => *line += &format!("; {name}"),
            None => lines.push(format!("  {name}")),
        }
    }
    let list = format!("\n{heading}:\n{}\n", lines.join(";\n"));
    if names.is_empty() { "".into() } else { list }
}
