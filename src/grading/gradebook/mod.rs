//! The gradebook: its columns, and which row is whose.

pub mod folder;
pub mod merge;
pub mod sheet;
pub mod summary;

use std::collections::HashMap;

use self::sheet::Sheet;
use crate::grading::class::entry_names::{is_later, is_someone_else, owner};
use crate::grading::item::Weight;
use crate::grading::judge::finding::Cause;
use crate::grading::points::Points;

/// What is kept of a student once they are graded.
#[derive(Default)]
pub struct Graded {
    pub student: String,
    pub name: String,
    pub id: String,
    pub submitted: String,
    /// Each item's points, unless there was nothing to grade.
    pub points: Option<[Points; 8]>,
    pub causes: Vec<Cause>,
    pub notes: Vec<String>,
    pub feedback: String,
}

pub fn empty() -> Sheet {
    with_our_columns(Sheet::new())
}

/// Opens a gradebook of any release, and adds the columns that it lacks.
pub fn decode(bytes: &[u8]) -> anyhow::Result<Sheet> {
    Sheet::decode(bytes, &["student", "total"]).map(with_our_columns)
}

fn with_our_columns(mut sheet: Sheet) -> Sheet {
    let after = ["style", "note", "name", "id", "submitted", "causes"].map(String::from);
    sheet.add_columns(&[&["student".to_owned()], &point_columns()[..], &after].concat());
    sheet.adopt_decimal_mark(&point_columns());
    sheet
}

/// The items, and then the total.
pub fn point_columns() -> Vec<String> {
    let items = Weight::all(&[]).map(|weight| weight.item.to_string());
    [&items[..], &["total".to_owned()]].concat()
}

/// The cells that say whose a row is.
struct Identity<'a> {
    student: &'a str,
    id: &'a str,
    name: &'a str,
}

/// What a student and their row have in common, the surest first. An empty key matches nothing.
const KEYS: [fn(&Identity) -> String; 5] = [
    |it| owner(it.student).unwrap_or_default(),
    |it| without_zeros(it.id).to_owned(),
    |it| it.student.to_owned(),
    |it| {
        without_zeros(it.student.trim_start_matches('\''))
            .trim_end_matches(".zip")
            .to_owned()
    },
    // A spreadsheet saves a long id as `1.23457E+11`.
    |it| {
        if it.id.is_empty() || it.id.len() > 11 || it.id.contains("E+") {
            it.name
        } else {
            ""
        }
        .to_owned()
    },
];

/// The row that each student already has. No row goes to two of them.
pub fn find(sheet: &Sheet, students: &[Graded]) -> Vec<Option<usize>> {
    let (mut found, mut is_taken) = (vec![None; students.len()], vec![false; sheet.rows.len()]);
    for key in KEYS {
        let mut rows = HashMap::<String, Vec<usize>>::new();
        for row in 0..sheet.rows.len() {
            let [student, id, name] = ["student", "id", "name"].map(|it| sheet.get(row, it));
            rows.entry(key(&Identity { student, id, name }))
                .or_default()
                .push(row);
        }
        rows.remove("");
        for (
            Graded {
                student, id, name, ..
            },
            found,
        ) in students.iter().zip(&mut found)
        {
            let is_free = |&&row: &&usize| {
                !is_taken[row]
                    && !is_someone_else(sheet.get(row, "student"), sheet.get(row, "id"), student)
            };
            let rows = rows
                .get(&key(&Identity { student, id, name }))
                .filter(|_| found.is_none());
            if let Some(row) = the_one_in_use(sheet, rows.into_iter().flatten().filter(is_free)) {
                (*found, is_taken[row]) = (Some(row), true);
            }
        }
    }
    found
}

/// The first release gave a row to each attempt, and to each file of a download.
fn the_one_in_use<'a>(sheet: &Sheet, rows: impl Iterator<Item = &'a usize>) -> Option<usize> {
    let student = |row| sheet.get(row, "student");
    let signs = |row| {
        (
            !sheet.get(row, "style").is_empty(),
            student(row).contains("proj07"),
        )
    };
    rows.copied().reduce(|best, row| {
        let is_better = (signs(row), is_later(student(row), student(best))) > (signs(best), false);
        if is_better { row } else { best }
    })
}

/// A spreadsheet saves `0042` as `42`.
fn without_zeros(text: &str) -> &str {
    let is_number = text.bytes().all(|it| it.is_ascii_digit());
    Some(text.trim_start_matches('0'))
        .filter(|it| is_number && !it.is_empty())
        .unwrap_or(text)
}

/// Puts an apostrophe before what would start a formula, also where a spreadsheet splits at `;`.
pub fn as_text(text: &str) -> String {
    let defuse = |part: &str| match part.trim_start_matches([' ', '"']).chars().next() {
        Some('=' | '+' | '-' | '@') => format!("'{part}"),
        _ => part.to_owned(),
    };
    text.split_inclusive(';').map(defuse).collect()
}
