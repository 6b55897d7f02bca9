//! The gradebook: a sheet that people type in, whose rows each carry a [`record`] of what we wrote.
//!
#![doc = include_str!("README.md")]

mod convert;
mod feedback;
pub mod hand_back;
pub mod lock;
mod merge;
pub mod record;
#[cfg(test)]
mod sequences;
mod sheet;
pub mod summary;
mod twins;
pub mod update;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use self::convert::Age;
use self::record::Record;
use self::sheet::Sheet;
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::grading::rubric::Rubric;
use crate::system::files;

pub const GRADEBOOK: &str = "gradebook.csv";
pub const SUMMARY: &str = "summary.txt";
const RECORD: &str = "connect4_record";
const LIMIT_KIB: u64 = 64 * 1024;

pub struct Gradebook {
    folder: PathBuf,
    sheet: Sheet,
    /// The sheet may have other rows too, such as an average.
    rows: Vec<Row>,
    feedback_names: feedback::Names,
}

/// A student's row.
#[derive(Clone)]
struct Row {
    place: usize,
    record: Record,
}

impl Gradebook {
    pub fn new(folder: &Path) -> Gradebook {
        Gradebook::of_sheet(folder, Sheet::new())
    }

    /// Opens one of any release, and changes no file.
    pub fn open(folder: &Path) -> anyhow::Result<Gradebook> {
        let book = Gradebook::of_sheet(folder, read_sheet(&folder.join(GRADEBOOK))?);
        let entries =
            HashSet::<&str>::from_iter(book.rows.iter().map(|it| &*it.record.attempt.entry));
        for row in &book.rows {
            let (student, entry) = (book.cell(row, "student"), &row.record.attempt.entry);
            if student != entry && entries.contains(student) {
                bail!(
                    "the row of {student} has the {RECORD} of {entry}, as if only some columns were \
                     sorted. Undo that, or clear the column"
                );
            }
        }
        Ok(book)
    }

    fn of_sheet(folder: &Path, mut sheet: Sheet) -> Gradebook {
        let age = if sheet.has_column(RECORD) {
            Age::Current
        } else {
            Age::Older
        };
        let later = [
            "style",
            "note",
            "name",
            "id",
            "submitted",
            "causes",
            "penalty",
            "comment",
            RECORD,
        ];
        sheet.add_columns(&[&["student"], &point_columns()[..], &later].concat());
        sheet.adopt_decimal_mark(&point_columns());
        let mut rows = Vec::new();
        let mut others = Vec::new();
        for place in 0..sheet.rows.len() {
            match Record::decode(sheet.get(place, RECORD)) {
                Some(record) => rows.push(Row { place, record }),
                None => others.push(place),
            }
        }
        let mut feedback_names =
            feedback::Names::new(rows.iter().map(|it| &*it.record.feedback_name));
        rows.extend(convert::rows(
            &mut sheet,
            others,
            age,
            folder,
            &mut feedback_names,
        ));
        Gradebook {
            folder: folder.to_owned(),
            sheet,
            rows,
            feedback_names,
        }
    }

    pub fn save(&self) -> anyhow::Result<()> {
        let path = self.folder.join(GRADEBOOK);
        files::write_atomically(&path, &self.sheet.encode()?)
            .with_context(|| format!("cannot write {}", path.display()))?;
        // It would mislead a later conversion, as it is no longer kept in step.
        let _ = fs::remove_file(self.folder.join(convert::HIDDEN_COPY));
        Ok(())
    }

    fn cell(&self, row: &Row, column: &str) -> &str {
        self.sheet.get(row.place, column)
    }

    /// What a person has typed over our own text.
    fn typed(&self, row: &Row, column: &str) -> Option<&str> {
        let (_, ours) = row.record.cells().into_iter().find(|it| it.0 == column)?;
        Some(self.cell(row, column)).filter(|cell| !cell.is_empty() && !merge::shows(cell, &ours))
    }

    fn has_style(&self) -> bool {
        self.rows
            .iter()
            .any(|row| !self.cell(row, "style").is_empty())
    }

    fn is_renamed(&self, row: &Row) -> bool {
        ["student", "name", "id"]
            .iter()
            .any(|column| self.typed(row, column).is_some())
    }

    fn usual_rubric(&self) -> Option<Rubric> {
        commonest(self.rows.iter().filter_map(|it| it.record.rubric))
    }
}

fn read_sheet(path: &Path) -> anyhow::Result<Sheet> {
    let sheet = Sheet::decode(&files::read_bytes(path, LIMIT_KIB)?, &["student", "total"])?;
    let mut sheet = sheet.context("no row has the columns student and total")?;
    ensure!(
        !sheet.has_runaway_cell(),
        "a cell opens a quote (\") and does not close it"
    );
    // Without it, Excel garbles accents.
    sheet.has_byte_order_mark = true;
    Ok(sheet)
}

/// The items, and then the total.
fn point_columns() -> [&'static str; 9] {
    let mut columns = ["total"; 9];
    columns[..8].copy_from_slice(&Item::ALL.map(Item::name));
    columns
}

fn item_points(sheet: &Sheet, row: usize) -> Option<[Points; 8]> {
    let items = Item::ALL.map(|item| sheet.points(row, item.name()));
    Vec::from_iter(items.into_iter().flatten()).try_into().ok()
}

/// For values of few kinds. Of two that are as common, it takes the first.
fn commonest<T: PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = Vec::<(T, usize)>::new();
    for value in values {
        match counts.iter_mut().find(|it| it.0 == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    Some(counts.into_iter().rev().max_by_key(|it| it.1)?.0)
}
