//! A gradebook as it stands: its students' rows, and what is doubtful in each.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::convert::{self, HIDDEN_COPY};
use super::merge::{shows, sum_of_items, uncleared};
use super::record::{RECORD, Record, joined, point_columns};
use super::sheet::{LIMIT_KIB, Sheet};
use super::shelf::{GRADEBOOK, Shelf};
use crate::grading::distinct::distinct;
use crate::grading::points::Points;
use crate::grading::rubric::Rubric;
use crate::system::escape::escape;
use crate::system::files;

/// The grader's own columns.
pub(super) const TYPED: [&str; 3] = ["style", "penalty", "comment"];
const LATER_COLUMNS: &str = "style note name id submitted causes penalty comment";

/// A line with this many is a row of a gradebook, and no part of a note.
const SEPARATORS_IN_A_ROW: usize = 10;

pub struct Gradebook {
    pub(super) sheet: Sheet,
    /// The sheet may have other rows too, such as an average.
    pub(super) rows: Vec<Row>,
    pub shelf: Shelf,
    /// That of most rows, as older releases let them differ. None if no row says.
    pub(super) rubric: Option<Rubric>,
}

/// A student's place in the sheet, and their record.
pub(super) type Row = (usize, Record);

impl Gradebook {
    pub fn new(folder: &Path) -> Gradebook {
        Gradebook::of_sheet(folder, Sheet::new(&[]))
    }

    /// Opens one of any release, and changes no file.
    pub fn open(folder: &Path) -> anyhow::Result<Gradebook> {
        let text = files::decode(&files::read_bytes(&folder.join(GRADEBOOK), LIMIT_KIB)?);
        let sheet = Sheet::read(&text, &["student", "total"])?;
        let sheet = sheet.context("no row has the columns student and total")?;
        let separator = char::from(sheet.separator);
        let is_row = |line: &str| line.matches(separator).count() >= SEPARATORS_IN_A_ROW;
        let mut cells = sheet.rows.iter().flatten();
        let runs_on = cells.any(|cell| cell.lines().skip(1).any(is_row));
        ensure!(!runs_on, "a cell opens a quote (\") and does not close it");
        for column in TYPED {
            let is_like = |own: &&String| own.to_lowercase().contains(column);
            let like = sheet.header.iter().find(is_like);
            if let (None, Some(other)) = (sheet.position(column), like) {
                bail!("it has no column {column}. Call '{other}' that, or add an empty one");
            }
        }
        let book = Gradebook::of_sheet(folder, sheet);
        let entries: HashSet<_> = book.records().map(|row| &*row.attempt.entry).collect();
        for row in &book.rows {
            let (student, entry) = (book.cell(row, "student"), &row.1.attempt.entry);
            ensure!(
                student == entry || !entries.contains(student),
                "the row of {student} has the {RECORD} of {entry}, as if only some columns were \
                 sorted. Undo that, or clear the column"
            );
        }
        Ok(book)
    }

    fn of_sheet(folder: &Path, mut sheet: Sheet) -> Gradebook {
        let (has_records, mut shelf) = (sheet.position(RECORD).is_some(), Shelf::new(folder));
        let later = LATER_COLUMNS.split(' ').chain([RECORD]).collect();
        sheet.add_columns(&[vec!["student"], point_columns(), later].concat());
        sheet.adopt_decimal_mark(&point_columns());
        let rows = convert::records(&mut sheet, has_records, &mut shelf);
        let all = || rows.iter().filter_map(|(_, record)| record.rubric);
        let count = |rubric: &Rubric| all().filter(|other| other == rubric).count();
        let rubric = distinct(all()).into_iter().rev().max_by_key(count);
        Gradebook {
            sheet,
            rows,
            shelf,
            rubric,
        }
    }

    pub(super) fn save(&mut self) -> anyhow::Result<()> {
        let path = self.shelf.folder.join(GRADEBOOK);
        files::write_atomically(&path, &self.sheet.encode(csv::QuoteStyle::Necessary)?)?;
        // It would mislead a later conversion, as it is no longer kept in step.
        Ok(self.shelf.put_aside(&path.with_file_name(HIDDEN_COPY))?)
    }

    pub(super) fn records(&self) -> impl Iterator<Item = &Record> {
        self.rows.iter().map(|(_, record)| record)
    }

    pub(super) fn cell(&self, (place, _): &Row, column: &str) -> &str {
        self.sheet.get(*place, column)
    }

    /// What a person has typed over our own text.
    pub(super) fn typed(&self, row: &Row, column: &str) -> Option<&str> {
        let ours = row.1.cells().into_iter().find(|(own, _)| *own == column);
        let (cell, ours) = (self.cell(row, column), ours.unwrap_or_default().1);
        (!cell.is_empty() && !shows(cell, &ours)).then_some(cell)
    }

    pub(super) fn is_renamed(&self, row: &Row) -> bool {
        let is_typed = |column| self.typed(row, column).is_some();
        ["student", "name", "id"].into_iter().any(is_typed)
    }

    pub(super) fn total(&self, row: &Row) -> Option<Points> {
        self.sheet.points(row.0, "total")
    }

    /// Why the row needs a person, or nothing.
    pub(super) fn doubt(&self, row @ (place, record): &Row) -> String {
        let ours = joined([&*record.note, &record.warnings]);
        let mut doubts = vec![uncleared(&ours, self.cell(row, "note"))];
        doubts.push(match (sum_of_items(&self.sheet, *place), self.total(row)) {
            (Some(sum), Some(all)) if sum != all => format!("the items add up to {sum}, not {all}"),
            (_, None) => "it has no number as its total".into(),
            (None, _) if record.points.is_some() => "one of its items is no number".into(),
            _ => String::new(),
        });
        if record.points.and(record.rubric).or(self.rubric) != self.rubric {
            doubts.push("it was graded with other flags than the rest, so grade it again".into());
        }
        if self.shelf.is_overtaken(record, self.total(row)) {
            doubts.push(
                "its feedback has another total or place, so update with the latest work".into(),
            );
        }
        escape(&joined(doubts.iter().map(String::as_str)))
    }

    /// What to call each row's student: their name, with their id if another has that name too.
    pub(super) fn names(&self) -> Vec<String> {
        let name = |row: &Row| {
            let names = [self.cell(row, "name"), self.cell(row, "student")];
            let name = names.into_iter().find(|name| !name.is_empty());
            let name = name.unwrap_or(&row.1.attempt.entry);
            escape(name.trim_start_matches('\''))
        };
        let mut counts = HashMap::<String, usize>::new();
        for row in &self.rows {
            *counts.entry(name(row)).or_default() += 1;
        }
        let with_id = |row @ (_, record): &Row| {
            let (name, others) = (name(row), [&record.identity.id, &record.attempt.entry]);
            match others.iter().find(|id| !id.is_empty() && ***id != name) {
                Some(id) if counts[&name] > 1 => format!("{name} ({id})"),
                _ => name,
            }
        };
        self.rows.iter().map(with_id).collect()
    }
}
